package display

import "github.com/kitty-typeset/kitty/fonts"

// Trace returns a glyph's outline as a path in ems about its origin, with y downward.
func Trace(outline []fonts.Segment) (path Path) {
	point := func(p [2]float32) Point { return Point{Pt(p[0]), -Pt(p[1])} }
	for i, s := range outline {
		switch {
		case s.Starts:
			path.MoveTo(point(s.To))
		case s.Curves:
			path.CurveTo(point(s.Controls[0]), point(s.Controls[1]), point(s.To))
		default:
			path.LineTo(point(s.To))
		}
		if i+1 == len(outline) || outline[i+1].Starts {
			path.Close()
		}
	}
	return path
}

// Outlines returns the shapes of all the list's glyphs, at their places. It leaves out those of a damaged font, which
// is reported where the font is embedded.
func (l *List) Outlines() (path Path) {
	for i := range l.Runs {
		run := &l.Runs[i]
		glyphs := l.GlyphsOf(run)
		ids := make([]fonts.GlyphID, len(glyphs))
		for g, glyph := range glyphs {
			ids[g] = fonts.GlyphID(glyph.ID)
		}
		outlines, _ := run.Face.Outlines(ids)
		for g, outline := range outlines {
			path.Append(Trace(outline).Transformed(run.placeOf(glyphs[g])))
		}
	}
	return path
}
