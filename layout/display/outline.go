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
