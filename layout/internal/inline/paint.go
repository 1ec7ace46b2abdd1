package inline

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// item is a piece of a line that is being painted.
type item struct {
	*piece
	shaped *fonts.Word
	linebreak.Totals
	x Pt
}

// Draw paints the line with the top left corner of its paragraph's measure at x, y.
func (l *Line) Draw(list *display.List, x, y Pt) {
	b := l.setting.shop.take()
	defer l.setting.shop.release(b)
	l.draw(b, list, x, y)
}

func (l *Line) draw(b *bench, list *display.List, x, y Pt) {
	s := l.setting
	b.items = l.items(b.items[:0])
	items := b.items
	putInVisualOrder(items)
	l.position(items, x+l.slot.X)

	baseline := y + l.Above
	for len(items) > 0 {
		span := &s.spans[items[0].span]
		n := 1
		for n < len(items) && (items[n].span == items[0].span || s.spans[items[n].span].looksLike(span)) {
			n++
		}
		l.drawAlike(list, items[:n], baseline)
		items = items[n:]
	}
}

// Slot returns the place that the line was set for.
func (l *Line) Slot() Slot { return l.slot }

// Text returns the place from the line's first word to its last, or false if it has no words.
func (l *Line) Text() (Slot, bool) {
	items := l.items(nil)
	l.position(items, l.slot.X)
	if items = slices.DeleteFunc(items, func(it item) bool { return it.kind != wordPiece }); len(items) == 0 {
		return Slot{}, false
	}
	last := items[len(items)-1]
	return Slot{items[0].x, last.x + last.Width - items[0].x}, true
}

func (s *Span) looksLike(other *Span) bool { return s.Style == other.Style && s.Link == other.Link }

// items lists the line's pieces with their exact natural sizes.
func (l *Line) items(items []item) []item {
	s := l.setting
	addPart := func(pc *piece, shaped *fonts.Word) {
		items = append(items, item{piece: pc, shaped: shaped})
		items[len(items)-1].Width = extentOf(shaped).width(s.spans[pc.span].Style)
	}
	i := l.Start.piece
	if l.head != nil {
		addPart(&s.pieces[i], l.head)
		i++
	}
	for ; i < l.end.piece; i++ {
		items = append(items, item{piece: &s.pieces[i]})
		it := &items[len(items)-1]
		s.advance(&it.Totals, i)
		if it.kind == wordPiece || it.kind == spacePiece || it.kind == rigidSpacePiece {
			it.shaped = &it.word.Word
		}
	}
	if l.tail != nil {
		addPart(&s.pieces[l.end.piece], l.tail)
	}
	if l.hyphen != nil {
		addPart(l.hyphen, &l.hyphen.word.Word)
	}
	return items
}

// putInVisualOrder reverses each stretch that runs from one right-to-left word to another with no
// left-to-right letters between.
func putInVisualOrder(items []item) {
	first, last := -1, -1
	flush := func() {
		if first >= 0 {
			slices.Reverse(items[first : last+1])
			first = -1
		}
	}
	for i := range items {
		switch shaped := items[i].shaped; {
		case shaped == nil || len(shaped.Runs) == 0:
		case shaped.Runs[0].RightToLeft:
			if last = i; first < 0 {
				first = i
			}
		case first >= 0 && strings.ContainsFunc(shaped.Text, unicode.IsLetter):
			flush()
		}
	}
	flush()
}

// position gives the items their final widths and places.
func (l *Line) position(items []item, x Pt) {
	s := l.setting
	var natural, stretch, shrink, fill Pt
	fillOf := func(it *item) Pt { return Pt(s.spans[it.span].Node.(*content.Glue).Fill) }
	for i := range items {
		it := &items[i]
		natural, stretch, shrink = natural+it.Width, stretch+it.Stretch, shrink+it.Shrink
		if it.Fills > 0 {
			fill += fillOf(it)
		}
	}
	spare := l.slot.Width - natural
	var perStretch, perShrink, perFill Pt
	align := s.Style.Align
	if l.ragged {
		align = s.Style.AlignLast
	}
	switch {
	case spare < 0:
		if shrink > 0 {
			// Shaping the parts of a cut word can add a trifle to what the breaker allowed for.
			const mostShrinkage = 1.2
			perShrink = max(spare/shrink, -mostShrinkage)
		}
	case fill > 0:
		perFill = spare / fill
	case stretch > 0 && (!l.ragged || align == content.Justify):
		perStretch = spare / stretch
	case align == content.Center:
		x += spare / 2
	case align == content.Right:
		x += spare
	}
	for i := range items {
		it := &items[i]
		it.Width += it.Stretch*perStretch + it.Shrink*perShrink
		if it.Fills > 0 {
			it.Width += fillOf(it) * perFill
		}
		it.x = x
		x += it.Width
	}
}

// drawAlike paints items of one style and link.
func (l *Line) drawAlike(list *display.List, items []item, baseline Pt) {
	s := l.setting
	span := &s.spans[items[0].span]
	own, last := span.Style, &items[len(items)-1]
	left, width := items[0].x, last.x+last.Width-items[0].x
	y := baseline - own.Raise
	extent := display.Rect{X: left, Y: y - 0.85*own.Size, Width: width, Height: 1.1 * own.Size}
	if own.Highlight.IsSet {
		list.AddFill(display.Fill{Rect: extent, Color: own.Highlight.Value})
	}
	p := pen{list: list, style: own, y: y}
	for i := range items {
		switch it := &items[i]; {
		case it.shaped != nil:
			p.write(it.shaped, it.x)
		case it.kind == objectPiece:
			p.lift()
			o := &s.objects[it.span]
			o.frame.Draw(list, it.x, baseline-o.above)
			top := min(extent.Y, baseline-o.above)
			extent.Y, extent.Height = top, max(extent.Y+extent.Height, baseline-o.above+o.frame.Height)-top
		case it.word != nil && (it.kind == gluePiece || it.kind == kernPiece):
			p.lead(it)
		}
	}
	p.lift()
	rule := func(stroke fonts.Stroke) {
		r := display.Rect{X: left, Y: y - own.Scale(stroke.Offset), Width: width, Height: own.Scale(stroke.Thickness)}
		list.AddFill(display.Fill{Rect: r, Color: own.Color})
	}
	if own.Underline {
		rule(own.Font.Face.Metrics.Underline)
	}
	if own.Strike {
		rule(own.Font.Face.Metrics.Strikeout)
	}
	if link := span.Link; link != nil && width > 0 {
		area := display.Link{Rect: extent, URL: link.URL}
		if link.URL == "" {
			area.Destination = link.To
		}
		list.Links = append(list.Links, area)
	}
}

// pen writes glyphs, starting a new run when the face changes.
type pen struct {
	list  *display.List
	style *style.Computed
	y     Pt
	run   display.Run
}

// lift ends the current run.
func (p *pen) lift() {
	if p.run.Face == nil {
		return
	}
	p.run.Glyphs.End, p.run.Text.End = int32(len(p.list.Glyphs)), int32(len(p.list.Text))
	p.list.AddRun(p.run)
	p.run.Face = nil
}

func (p *pen) write(shaped *fonts.Word, x Pt) {
	list := p.list
	size, tracking := float32(p.style.Size), float32(p.style.Tracking)
	for r := range shaped.Runs {
		run := &shaped.Runs[r]
		if len(run.Glyphs) == 0 {
			continue
		}
		if run.Face != p.run.Face {
			p.lift()
			p.run = display.Run{Face: run.Face, Size: p.style.Size, Color: p.style.Color, Origin: display.Point{X: x, Y: p.y}}
			p.run.Glyphs.Start, p.run.Text.Start = int32(len(list.Glyphs)), int32(len(list.Text))
		}
		first := len(list.Glyphs)
		list.Glyphs = slices.Grow(list.Glyphs, len(run.Glyphs))[:first+len(run.Glyphs)]
		glyphs := list.Glyphs[first:]
		at := float32(x - p.run.Origin.X)
		for i := range run.Glyphs {
			g := &run.Glyphs[i]
			glyphs[i] = display.Glyph{X: at + float32(g.XOffset)*size, Y: -float32(g.YOffset) * size, ID: uint16(g.ID)}
			if g.Advance != 0 {
				at += float32(g.Advance)*size + tracking
			}
		}
		x = p.run.Origin.X + Pt(at)
		p.attachText(shaped.Text, run, glyphs)
	}
}

// attachText gives the first glyph of each cluster its characters.
func (p *pen) attachText(text string, run *fonts.Run, glyphs []display.Glyph) {
	end := run.End
	if run.RightToLeft {
		for i, g := range run.Glyphs {
			if start := int(g.Cluster); start < end {
				glyphs[i].TextLen = uint16(end - start)
				p.list.Text = append(p.list.Text, text[start:end]...)
				end = start
			}
		}
		return
	}
	p.list.Text = append(p.list.Text, text[run.Start:end]...)
	for i := len(glyphs) - 1; i > 0; i-- {
		if start := run.Glyphs[i].Cluster; start != run.Glyphs[i-1].Cluster {
			glyphs[i].TextLen = uint16(end - int(start))
			end = int(start)
		}
	}
	glyphs[0].TextLen = uint16(end - run.Start)
}

// lead repeats a leader across its glue, on a grid that all lines of the page share.
func (p *pen) lead(it *item) {
	const narrowestLeader, mostRepeats = 0.5, 2000
	pitch := it.word.width(p.style)
	if pitch < narrowestLeader {
		return
	}
	x := Pt(math.Ceil(float64(it.x/pitch))) * pitch
	for n := 0; x+pitch <= it.x+it.Width && n < mostRepeats; n++ {
		p.write(&it.word.Word, x)
		x += pitch
	}
}
