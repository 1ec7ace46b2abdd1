package fonts

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// Point is a place about a glyph's origin.
type Point struct{ X, Y Em }

// Outline returns the steps that trace a glyph. One of a single point begins a contour, and the others are
// Bézier curves with their starts: two points for a straight line, three or four for a curve. The error is for a damaged font.
func (f *Face) Outline(glyph GlyphID) (steps [][]Point, err error) {
	err = f.entry.guard(func() error {
		parsed, err := f.outlined()
		if err != nil {
			return err
		}
		outline, _ := font.NewFace(parsed).GlyphData(font.GID(glyph)).(font.GlyphOutline)
		var pen Point
		for _, segment := range outline.Segments {
			var step []Point
			if segment.Op != opentype.SegmentOpMoveTo {
				step = append(step, pen)
			}
			for _, p := range segment.ArgsSlice() {
				pen = Point{Em(p.X) / f.unitsPerEm, Em(p.Y) / f.unitsPerEm}
				step = append(step, pen)
			}
			steps = append(steps, step)
		}
		return nil
	})
	if err != nil {
		return nil, fileError(f.entry.path, err)
	}
	return steps, nil
}

func (f *Face) outlined() (*font.Font, error) {
	return f.withOutlines.get(f.entry, func() (*font.Font, error) {
		return f.entry.parse(append(layoutTables(), "glyf", "loca", "CFF ")...)
	})
}
