package svg

import (
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// frame returns the matrix from a piece's own coordinates, which start on its baseline.
func (c *piece) frame() display.Matrix {
	s := c.span.style
	drop := baselineDrop(s, c.metrics) - c.span.rise
	if s.isVertical {
		drop = display.Pt(fonts.Centre)*s.fontSize - c.span.rise
	}
	m := display.Scale(float64(c.stretch), 1).Then(display.Translate(0, drop))
	m = m.Then(display.Rotate(float64(c.rotate.Value)))
	if along := c.span.along; along != nil {
		half := c.advance() / 2
		middle, degrees := along.track.at(c.at.X + half)
		m = m.Then(display.Translate(-half, c.at.Y))
		return m.Then(display.Rotate(degrees)).Then(display.Translate(middle.X, middle.Y))
	}
	m = m.Then(display.Translate(c.at.X, c.at.Y))
	if s.isVertical {
		return m.Then(display.Rotate(90))
	}
	return m
}

func cellOf(l *content.Lettering) display.Rect {
	m := &l.Word.Runs[0].Face.Metrics
	return display.Rect{
		X: l.At.X, Y: l.At.Y - display.Pt(m.Ascent)*l.Size,
		Width:  display.Pt(l.Word.Advance)*l.Size + l.Tracking*glyphCount(l.Word),
		Height: display.Pt(m.Ascent+m.Descent) * l.Size,
	}
}

// lettering returns a piece as real text.
func (c *piece) lettering(color display.Color) []content.Mark {
	return c.place(&content.Lettering{Word: c.word, Size: c.span.style.fontSize, Tracking: c.tracking, Color: color})
}

// letteringUnderOutlines returns a piece as real text that is not seen, except for its emoji, which have no outlines.
func (c *piece) letteringUnderOutlines() (marks []content.Mark) {
	if !slices.ContainsFunc(c.word.Runs, func(run fonts.Run) bool { return run.Face.HasPictures() }) {
		return faded(0, c.lettering(display.Color{}))
	}
	var pen display.Point
	size := c.span.style.fontSize
	for i, run := range c.word.Runs {
		part := &fonts.Word{Text: c.word.Text, Runs: c.word.Runs[i : i+1], Advance: run.Advance}
		text := c.place(&content.Lettering{Word: part, Size: size, Tracking: c.tracking, At: pen})
		if !run.Face.HasPictures() {
			text = faded(0, text)
		}
		marks = append(marks, text...)
		pen.X += display.Pt(run.Advance)*size + c.tracking*glyphCount(part)
	}
	return marks
}

// place puts lettering where the piece stands.
func (c *piece) place(l *content.Lettering) []content.Mark {
	m := c.frame()
	if shift := display.Translate(display.Pt(m[4]), display.Pt(m[5])); m == shift {
		l.At = shift.Apply(l.At)
		m = display.Identity()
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
	pieces = slices.DeleteFunc(pieces, func(c piece) bool {
		return c.span.style.isInvisible || c.span.style.fontSize == 0 || p.isOffPath(&c)
	})
	var whole []content.Mark
	for i := range pieces {
		whole = append(whole, pieces[i].lettering(display.Color{})...)
	}
	for i := range pieces {
		c := &pieces[i]
		own := slices.Concat(
			p.decoration(c, underline, whole),
			p.decoration(c, overline, whole),
			p.paintPiece(c, whole),
			p.decoration(c, lineThrough, whole),
		)
		if c.span.name != "text" {
			own = p.clipped(c.span.element, c.span.style, p.masked(c.span.element, c.span.style, own, whole), whole)
		}
		marks = append(marks, p.linked(c.span.link, faded(c.span.opacity, own), c.from)...)
	}
	return marks
}

func (p *painter) isOffPath(c *piece) bool {
	if middle := c.at.X + c.advance()/2; c.span.along == nil || middle >= 0 && middle <= c.span.along.track.length() {
		return false
	}
	if c.char != ' ' {
		p.unsupported(c.from.PosAt(c.offset), "text beyond the ends of its path")
	}
	return true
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
		return append(outlined(), c.letteringUnderOutlines()...)
	}
	text := faded(fill.color.Opacity*s.fillOpacity, c.lettering(fill.color.Color))
	s.fill = (paint{})
	if stroke.color.Opacity == 0 && stroke.server.address == "" || s.strokeWidth.value <= 0 {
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
	line := c.metrics.Underline
	switch kind {
	case overline:
		line.Offset = c.metrics.Ascent
	case lineThrough:
		line = c.metrics.Strikeout
	}
	bar := display.Rect{
		Y:      -display.Pt(line.Offset) * size,
		Width:  c.advance() / c.stretch,
		Height: display.Pt(line.Thickness) * size,
	}
	return p.paintPath(c.span.element, s, outlineOf(bar).Transformed(c.frame()), whole, nil)
}

// glyphMatrix leads from the ems of a run's outlines to where they are drawn about their origins.
func glyphMatrix(run *fonts.Run, size display.Pt) display.Matrix {
	if run.Small {
		size *= fonts.SmallCapital
	}
	m := display.Scale(float64(size), float64(size))
	if run.Slanted {
		m[2] = -fonts.Slant * float64(size)
	}
	if run.Upright {
		return m.Then(display.Rotate(-90))
	}
	return m
}

func (p *painter) outline(c *piece) (path display.Path) {
	size, frame := c.span.style.fontSize, c.frame()
	var pen display.Pt
	for _, run := range c.word.Runs {
		form := glyphMatrix(&run, size)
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
			path.Append(display.Trace(outlines[0]).Transformed(form.Then(origin).Then(frame)))
			pen += display.Pt(glyph.Advance) * size
			if glyph.Advance != 0 && !run.Joins {
				pen += c.tracking
			}
		}
	}
	return path
}

// The lines that may decorate text, as indexes into a style's decorations.
const (
	underline = iota
	overline
	lineThrough
)
