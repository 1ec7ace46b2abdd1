package inline

import (
	"math"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
	"github.com/kitty-typeset/kitty/layout/internal/pen"
)

// item is a token of a line that is being painted.
type item struct {
	*token
	shaped *fonts.Word
	linebreak.Totals
	x Pt
	// widening is the share by which its letters are made wider.
	widening float32
}

// Draw paints the line with the top left corner of its paragraph's measure at x, y.
func (l *Line) Draw(list *display.List, x, y Pt) {
	if list.Detail == display.PassagesOnly {
		l.addPassages(list, x, y)
		return
	}
	b := l.setting.factory.takeBuffers()
	defer l.setting.factory.releaseBuffers(b)
	l = l.withTokens(b)
	l.draw(b, list, x, y)
	if l.setting.Style.WrapMark {
		l.drawWrapMark(list, x, y)
	}
}

// arrange returns the line's items from left to right, at their places, in scratch memory.
func (l *Line) arrange(b *buffers, x Pt) []item {
	b.items = l.items(b.items[:0])
	l.setting.putInVisualOrder(b.items)
	l.position(b.items, x+l.slot.X)
	return b.items
}

// linePainter is a line that is being painted.
type linePainter struct {
	*Line
	list *display.List
	// all is the whole line's items.
	all      []item
	baseline Pt
}

func (l *Line) draw(b *buffers, list *display.List, x, y Pt) {
	s := l.setting
	items := l.arrange(b, x)

	baseline := y + l.Above
	if list.HasGuides {
		whole := display.Rect{X: x + l.slot.X, Y: y, Width: l.slot.Width, Height: l.Above + l.Below}
		list.AddGuide(display.LineGuide, whole)
		list.AddGuide(display.BaselineGuide, display.Rect{X: x + l.slot.X, Y: baseline, Width: l.slot.Width})
	}
	if s.objects != nil {
		l.drawReadings(list, items, baseline)
	}
	if list.Detail == display.WordsOnly {
		l.addWords(list, items, baseline)
		return
	}
	p := linePainter{Line: l, list: list, all: items, baseline: baseline}
	if s.tree != nil && s.tree.isDecorated {
		p.drawWithin(0, items)
	} else {
		p.drawText(items)
	}
}

// drawText paints items without the boxes around them.
func (p linePainter) drawText(items []item) {
	s := p.setting
	for len(items) > 0 {
		n := 1
		for n < len(items) && (items[n].span == items[0].span || s.lookAlike(items[0].span, items[n].span)) {
			n++
		}
		if !items[0].kind.isEdge() {
			p.drawAlike(items[:n])
		}
		items = items[n:]
	}
}

// drawReadings keeps them apart, so that the text can be searched without them.
func (l *Line) drawReadings(list *display.List, items []item, baseline Pt) {
	s := l.setting
	for i := range items {
		if it := &items[i]; it.kind == objectToken && s.objects[it.span].reading != nil {
			reading := s.objects[it.span].reading
			x := it.x
			y := baseline - s.spans[it.span].Object.(*Ruby).rise()
			list.Later(func() { reading.Draw(list, x, y-reading.Above) })
		}
	}
}

// lookAlike reports whether two spans can be painted together.
func (s *Setting) lookAlike(first, second int32) bool {
	a, b := &s.spans[first], &s.spans[second]
	hasBoxes := s.Style.CSSModel || s.tree != nil
	if hasBoxes && (a.Kind != Text || b.Kind != Text || s.tree.boxAround(first) != s.tree.boxAround(second)) {
		return false
	}
	return a.Style == b.Style && a.Link == b.Link && a.Tag == b.Tag
}

// items lists the line's tokens with their exact natural sizes.
func (l *Line) items(items []item) []item {
	s := l.setting
	addPart := func(tok *token, shaped *fonts.Word) {
		items = append(items, item{token: tok, shaped: shaped})
		s.addWord(&items[len(items)-1].Totals, tok.word, extentOf(shaped).width(s.spans[tok.span].Style))
	}
	head, tail := l.cutWords(func(*diag.Diagnostic) {}) // Breaking has reported any fault.
	i := l.Start.token
	if head != nil {
		addPart(&s.tokens[i], head)
		i++
	}
	for ; i < l.end.token; i++ {
		items = append(items, item{})
		it := &items[len(items)-1]
		it.token = &s.tokens[i]
		s.advance(&it.Totals, i)
		if it.kind == wordToken || it.kind == spaceToken || it.kind == rigidSpaceToken || it.kind == hardSpaceToken {
			it.shaped = &it.word.Word
		}
	}
	if s.tree != nil && tail == nil {
		items = dropSpacesAtEnd(items)
	}
	if tail != nil {
		addPart(&s.tokens[l.end.token], tail)
	}
	if l.hyphen != nil {
		addPart(l.hyphen, &l.hyphen.word.Word)
	}
	return items
}

// position gives the items their final widths and places.
func (l *Line) position(items []item, x Pt) {
	s := l.setting
	var natural, stretch, shrink, fill Pt
	fillOf := func(it *item) Pt { return Pt(s.spans[it.span].Node.(*content.Glue).Fill) }
	for i := range items {
		it := &items[i]
		natural += it.Width
		stretch += it.Stretch
		shrink += it.Shrink
		if it.Fills > 0 {
			fill += fillOf(it)
		}
	}
	protrusion := s.protrusionAtStart(l.Start)
	spare := l.slot.Width + protrusion + Pt(l.protrusion) - natural
	x -= protrusion
	if s.Style.RightToLeft {
		x -= Pt(l.protrusion)
	}
	var perStretch, perShrink, perFill Pt
	align := s.Style.Align
	if l.ragged {
		align = s.Style.AlignLast
	}
	switch expand := s.Style.Expand; {
	case fill > 0 || l.ragged && spare >= 0 || stretch <= 0:
	case expand > 0:
		// The letters take their share of the spare room, as the breaker assumed, and the spaces take the rest.
		whole := stretch
		if spare < 0 {
			whole = max(shrink, -spare)
		}
		elastic := s.elastic(items) * Pt(expand)
		spare -= s.widen(items, min(spare/whole, 1)*Pt(expand))
		stretch -= elastic
		shrink -= elastic
	case expand == content.ExpandLoose && spare > stretch && s.justified:
		// The letters help only once the spaces have stretched as far as they should.
		const unnoticed = 0.02
		spare -= s.widen(items, min((spare-stretch)/s.elastic(items), unnoticed))
	}
	align = s.Style.Physical(align)
	switch {
	case l.overflows:
		if s.Style.RightToLeft {
			x += spare
		}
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
	case align == content.Right, align == content.Justify && s.Style.RightToLeft:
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

// writeSeparator writes a space where only a gap or a line's end is seen, for those who read by the structure.
func (s *Setting) writeSeparator(p *pen.Pen, span *Span, x Pt) {
	if span.Tag.Element == nil || s.Style.RightToLeft || span.Style.WhiteSpace == content.Preserve {
		return
	}
	if space, _, err := s.factory.word(span.Style.Shaper, " "); err == nil {
		p.Write(&space.Word, x)
	}
}

// endsBetweenWords reports whether a space or a line end of the source lies between the line and the next.
func (l *Line) endsBetweenWords() bool {
	rest := l.setting.tokens[l.end.token:]
	return len(rest) > 1 && (rest[0].kind == spaceToken || rest[0].kind == newlineToken)
}

// drawAlike paints items of one style and link.
func (p linePainter) drawAlike(items []item) {
	list, baseline := p.list, p.baseline
	lineStart := p.all[0].x
	isLast := &items[len(items)-1] == &p.all[len(p.all)-1]
	for len(items) > 1 && items[0].kind >= overhangBefore {
		items = items[1:]
	}
	s := p.setting
	span := &s.spans[items[0].span]
	own := span.Style
	last := &items[len(items)-1]
	if own.Overlap && list.Detail == display.OwnGlyphs {
		return
	}
	if own.Invisible {
		s.drawBoxesOnly(list, items, baseline)
		return
	}
	if span.Kind == Text && own.HasNoSize() {
		return
	}
	left := items[0].x
	width := last.x + last.Width - items[0].x
	y := baseline - own.Raise - p.raiseOfSpan(items[0].span)
	extent := display.Rect{X: left, Y: y - 0.85*own.Size, Width: width, Height: 1.1 * own.Size}
	if own.Highlight.IsSet {
		list.AddFill(display.Fill{Rect: extent, Color: own.Highlight.Value})
	}
	showsAll := list.Detail == display.Everything && span.Kind != Embedded
	if showsAll && own.Shadows != nil {
		p.drawShadows(own, items, y)
	}
	if showsAll && own.Rule != nil {
		p.drawRules(own.Rule, items, false)
	}
	writer := pen.Pen{List: list, Style: own, Y: y}
	hasMarks := false
	firstByte := int32(len(list.Text))
	list.Mark(span.Tag)
	for i := range items {
		switch it := &items[i]; {
		case it.kind == wordToken:
			writer.Widening = it.widening
			writer.IsMarked = takesEmphasis(own, it.token)
			hasMarks = hasMarks || writer.IsMarked
			writer.Write(it.shaped, it.x-own.Scale(it.word.blank))
		case it.shaped != nil:
			writer.Write(it.shaped, it.x)
		case it.kind == objectToken && list.Detail == display.OwnGlyphs && !s.spans[it.span].isPartOfText():
		case it.kind == objectToken:
			writer.EndRun()
			o := &s.objects[it.span]
			if e := span.Tag.Element; e == nil || e.Role == display.RoleFigure || e.Role == display.RoleFormula {
				frame.Sealed{What: o.frame, Tag: span.Tag}.Draw(list, it.x, baseline-o.above)
			} else {
				o.frame.Draw(list, it.x, baseline-o.above)
				list.Mark(span.Tag)
			}
			top := min(extent.Y, baseline-o.above)
			extent.Y, extent.Height = top, max(extent.Y+extent.Height, baseline-o.above+o.frame.Height)-top
		case it.word != nil && (it.kind == glueToken || it.kind == kernToken):
			writer.EndRun()
			list.Seal(display.Tag{}, func() {
				lead(&writer, it)
				writer.EndRun()
			})
			list.Mark(span.Tag)
		case (it.kind == glueToken || it.kind == kernToken) && it.Width > own.Size/4 && it.x > lineStart:
			s.writeSeparator(&writer, span, it.x)
		}
	}
	if isLast && p.endsBetweenWords() {
		s.writeSeparator(&writer, span, left+width)
	}
	writer.EndRun()
	rule := func(stroke fonts.Stroke) {
		r := display.Rect{X: left, Y: y - own.Scale(stroke.Offset), Width: width, Height: own.Scale(stroke.Thickness)}
		list.AddFill(display.Fill{Rect: r, Color: own.Color})
	}
	if hasMarks {
		drawEmphasis(list, own, items, y)
	}
	if own.Underline && own.Vertical {
		rule(fonts.Stroke{Offset: fonts.Centre + 0.6, Thickness: 0.04})
	} else if own.Underline {
		rule(own.Font.Face.Metrics.Underline)
	}
	if own.Strike {
		rule(own.Font.Face.Metrics.Strikeout)
	}
	if showsAll && own.Rule != nil {
		p.drawRules(own.Rule, items, true)
	}
	if link := span.Link; link != nil && width > 0 {
		text := display.Span{Start: firstByte, End: int32(len(list.Text))}
		area := display.Link{Rect: extent, URL: link.URL, Text: text}
		if link.URL == "" {
			area.Destination = link.To
		}
		list.AddLink(area)
	}
}

// drawBoxesOnly paints the inline boxes among invisible items, since what is within them may be visible again.
func (s *Setting) drawBoxesOnly(list *display.List, items []item, baseline Pt) {
	if list.Detail == display.OwnGlyphs {
		return
	}
	for i := range items {
		it := &items[i]
		if _, isBox := s.spans[it.span].Node.(*content.InlineBox); isBox && it.kind == objectToken {
			o := &s.objects[it.span]
			o.frame.Draw(list, it.x, baseline-o.above)
		}
	}
}

// lead repeats a leader across its glue, on a grid that all lines of the page share.
func lead(p *pen.Pen, it *item) {
	const narrowestLeader, mostRepeats = 0.5, 2000
	pitch := it.word.width(p.Style)
	if pitch < narrowestLeader {
		return
	}
	x := Pt(math.Ceil(float64(it.x/pitch))) * pitch
	for n := 0; x+pitch <= it.x+it.Width && n < mostRepeats; n++ {
		p.Write(&it.word.Word, x)
		x += pitch
	}
}
