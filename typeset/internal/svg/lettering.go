package svg

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// piece is characters that are shaped and placed together.
type piece struct {
	*character
	index   int
	word    *fonts.Word
	metrics *fonts.Metrics
	// stretch widens the glyphs, and gap follows them all.
	tracking, stretch, gap display.Pt
	at                     display.Point
}

func glyphCount(word *fonts.Word) (count display.Pt) {
	for _, run := range word.Runs {
		for _, glyph := range run.Glyphs {
			if glyph.Advance != 0 {
				count++
			}
		}
	}
	return count
}

func (c *piece) advance() display.Pt {
	return (display.Pt(c.word.Advance)*c.span.style.fontSize+c.tracking*glyphCount(c.word))*c.stretch + c.gap
}

// begins reports whether a character cannot be shaped with the one before it.
func (c *character) begins(before *character) bool {
	if c.span != before.span {
		return true
	}
	isMoved := c.x.IsSet || c.y.IsSet || c.dx.Value != 0 || c.dy.Value != 0 || c.rotate.Value != 0 || before.rotate.Value != 0 || c.span.along != nil
	return isMoved && !unicode.IsMark(c.char) || before.char == ' ' && c.span.style.wordSpacing.value != 0
}

func (p *painter) shapeText(t *passage) (pieces []piece) {
	const longestPiece = 4000 // A longer one could fill a font's codes.
	for start, end, all := 0, 1, t.characters; start < len(all); start, end = end, end+1 {
		for end < len(all) && end-start < longestPiece && !all[end].begins(&all[end-1]) {
			end++
		}
		if !p.spend(elementWork, all[start].from) {
			return nil
		}
		if c, ok := p.shapePiece(all[start:end]); ok {
			c.index = start
			pieces = append(pieces, c)
		}
	}
	return pieces
}

func (p *painter) shapePiece(characters []character) (piece, bool) {
	first := &characters[0]
	s, at := first.span.style, first.from.PosAt(first.offset)
	font := p.font(s, at).font
	if font == nil {
		return piece{}, false
	}
	c := piece{character: first, metrics: &font.Face.Metrics, tracking: s.letterSpacing.of(s.fontSize), stretch: 1}
	var text strings.Builder
	for _, each := range characters {
		text.WriteRune(each.char)
	}
	if characters[len(characters)-1].char == ' ' {
		c.gap = s.wordSpacing.of(s.fontSize)
	}
	var features []string
	for feature, isOn := range map[string]bool{"-liga, -clig": c.tracking != 0, "smcp": s.isSmallCaps, "-kern": s.isUnkerned} {
		if isOn {
			features = append(features, feature)
		}
	}
	slices.Sort(features)
	shaper, err := font.Shaper(fonts.Shaping{Language: s.language, Features: strings.Join(features, ", ")})
	if err == nil {
		c.word, err = shaper.Shape(text.String())
	}
	if err != nil {
		p.report(diag.Errorf(at, "%w", err))
		return c, false
	}
	for _, missing := range c.word.Missing {
		lacking := characters[utf8.RuneCountInString(c.word.Text[:missing.Offset])]
		p.report(missing.Diagnostic(lacking.from.PosAt(lacking.offset)))
	}
	return c, true
}

func (f fitting) apply(pieces []piece) {
	byIndex := func(c piece, index int) int { return c.index - index }
	start, _ := slices.BinarySearchFunc(pieces, f.start, byIndex)
	end, _ := slices.BinarySearchFunc(pieces, f.end, byIndex)
	var natural, glyphs display.Pt
	for _, c := range pieces[start:end] {
		natural, glyphs = natural+c.advance(), glyphs+glyphCount(c.word)
	}
	for i := start; i < end && natural > 0; i++ {
		if c := &pieces[i]; f.stretchesGlyphs {
			c.stretch *= f.length / natural
		} else if glyphs > 1 {
			extra := (f.length - natural) / (glyphs - 1)
			if c.tracking += extra / c.stretch; i == end-1 {
				c.gap -= extra
			}
		}
	}
}

// place gives each piece its point. Vertical text is placed as if the page were turned, and text on a path by its distance along.
func place(pieces []piece, text *style) {
	var pen display.Point
	chunk := 0
	for i := range pieces {
		c := &pieces[i]
		x, y, dx, dy := c.x, c.y, c.dx.Value, c.dy.Value
		if text.isVertical && c.span.along == nil {
			x, y, dx, dy = c.y, content.Opt[display.Pt]{Value: -c.x.Value, IsSet: c.x.IsSet}, dy, -dx
		}
		var before *textPath
		if i > 0 {
			before = pieces[i-1].span.along
		}
		along := c.span.along
		if x.IsSet || y.IsSet || along != before {
			anchor(pieces[chunk:i])
			chunk = i
		}
		switch {
		case along == nil && before != nil:
			pen, _ = before.track.at(pen.X)
		case along != before:
			pen = display.Point{X: along.start}
		}
		if along != nil {
			x.Value, y.IsSet = x.Value+along.start, false
		}
		c.at = display.Point{X: x.Or(pen.X) + dx, Y: y.Or(pen.Y) + dy}
		pen = display.Point{X: c.at.X + c.advance(), Y: c.at.Y}
	}
	anchor(pieces[chunk:])
}

// anchor moves a chunk of text so that its start, middle or end is where it began.
func anchor(chunk []piece) {
	if len(chunk) == 0 {
		return
	}
	s, last := chunk[0].span.style, &chunk[len(chunk)-1]
	start := chunk[0].at.X
	shift := (last.at.X + last.advance() - start) * display.Pt(s.anchor) / 2
	for i := range chunk {
		c := &chunk[i]
		if c.at.X -= shift; s.isRightToLeft {
			c.at.X = 2*start - c.at.X - c.advance()
		}
	}
}

// frame returns the matrix from a piece's own coordinates, which start on its baseline.
func (c *piece) frame() display.Matrix {
	s := c.span.style
	drop := baselineDrop(s, c.metrics) - c.span.rise
	if s.isVertical {
		drop = display.Pt(c.metrics.Ascent-c.metrics.Descent)/2*s.fontSize - c.span.rise
	}
	m := display.Scale(float64(c.stretch), 1).Then(display.Translate(0, drop)).Then(display.Rotate(float64(c.rotate.Value)))
	if along := c.span.along; along != nil {
		half := c.advance() / 2
		middle, degrees := along.track.at(c.at.X + half)
		return m.Then(display.Translate(-half, c.at.Y)).Then(display.Rotate(degrees)).Then(display.Translate(middle.X, middle.Y))
	}
	if m = m.Then(display.Translate(c.at.X, c.at.Y)); s.isVertical {
		return m.Then(display.Rotate(90))
	}
	return m
}

func cellOf(l *content.Lettering) display.Rect {
	if len(l.Word.Runs) == 0 {
		return display.Rect{X: l.At.X, Y: l.At.Y}
	}
	m := &l.Word.Runs[0].Face.Metrics
	return display.Rect{
		X: l.At.X, Y: l.At.Y - display.Pt(m.Ascent)*l.Size,
		Width: display.Pt(l.Word.Advance)*l.Size + l.Tracking*glyphCount(l.Word), Height: display.Pt(m.Ascent+m.Descent) * l.Size,
	}
}

// lettering returns a piece as real text.
func (c *piece) lettering(color display.Color) []content.Mark {
	l := &content.Lettering{Word: c.word, Size: c.span.style.fontSize, Tracking: c.tracking, Color: color}
	m := c.frame()
	if shift := display.Translate(display.Pt(m[4]), display.Pt(m[5])); m == shift {
		l.At, m = shift.Apply(l.At), display.Identity()
	}
	return transformed(m, []content.Mark{l})
}

func faded(opacity float64, marks []content.Mark) []content.Mark {
	if opacity == 1 {
		return marks
	}
	return layer(display.Group{Transform: display.Identity(), Transparency: 1 - opacity}, marks)
}

func (p *painter) paintText(pieces []piece) (marks []content.Mark) {
	pieces = slices.DeleteFunc(pieces, func(c piece) bool { return c.span.style.isInvisible || c.span.style.fontSize == 0 })
	var whole []content.Mark
	for i := range pieces {
		whole = append(whole, pieces[i].lettering(display.Color{})...)
	}
	for i := range pieces {
		c := &pieces[i]
		own := slices.Concat(p.decoration(c, 0, whole), p.decoration(c, 1, whole), p.paintPiece(c, whole), p.decoration(c, 2, whole))
		marks = append(marks, p.linked(c.span.link, faded(c.span.opacity, own), c.from)...)
	}
	return marks
}

// paintPiece draws the outlines of the glyphs for what real text cannot show, and still keeps the text for searching.
func (p *painter) paintPiece(c *piece, whole []content.Mark) []content.Mark {
	s := *c.span.style
	s.isEvenOdd, s.clipsEvenOdd = false, false
	fill, stroke := s.plain(s.fill), s.plain(s.stroke)
	outlined := func() []content.Mark { return p.paintPath(c.span.element, &s, p.outline(c), whole, nil) }
	switch {
	case s.isClip:
		return outlined()
	case fill.server.address != "":
		return append(outlined(), faded(0, c.lettering(display.Color{}))...)
	}
	text := faded(fill.color.Opacity*s.fillOpacity, c.lettering(fill.color.Color))
	if s.fill = (paint{}); stroke.color.Opacity == 0 && stroke.server.address == "" || s.strokeWidth.value <= 0 {
		return text
	}
	if order := paintOrder(s.paintOrder); slices.Index(order[:], "stroke") < slices.Index(order[:], "fill") {
		return append(outlined(), text...)
	}
	return append(text, outlined()...)
}

// decoration draws an underline, an overline or a line through, in the paint of the element that asks for it.
func (p *painter) decoration(c *piece, kind int, whole []content.Mark) []content.Mark {
	s, size := c.span.style.decorations[kind], c.span.style.fontSize
	if s == nil || c.span.style.isClip {
		return nil
	}
	line := [...]fonts.Stroke{c.metrics.Underline, {Offset: c.metrics.Ascent, Thickness: c.metrics.Underline.Thickness}, c.metrics.Strikeout}[kind]
	bar := display.Rect{Y: -display.Pt(line.Offset) * size, Width: c.advance() / c.stretch, Height: display.Pt(line.Thickness) * size}
	return p.paintPath(c.span.element, s, outlineOf(bar).Transformed(c.frame()), whole, nil)
}

func (p *painter) outline(c *piece) (path display.Path) {
	size, frame := c.span.style.fontSize, c.frame()
	var pen display.Pt
	for _, run := range c.word.Runs {
		for _, glyph := range run.Glyphs {
			outlines, err := run.Face.Outlines([]fonts.GlyphID{glyph.ID})
			if err != nil {
				p.report(diag.Errorf(c.from.Pos(), "%w", err))
				return display.Path{}
			}
			if !p.spend(3*len(outlines[0]), c.from) {
				return display.Path{}
			}
			origin := display.Translate(pen+display.Pt(glyph.XOffset)*size, -display.Pt(glyph.YOffset)*size)
			path.Append(display.Trace(outlines[0]).Transformed(display.Scale(float64(size), float64(size)).Then(origin).Then(frame)))
			if glyph.Advance != 0 {
				pen += display.Pt(glyph.Advance)*size + c.tracking
			}
		}
	}
	return path
}
