package fonts

import (
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/kitty-typeset/kitty/fonts/internal/subset"
)

// Segment is a step of a glyph's outline in ems, with y upward. Each contour closes by itself.
type Segment = subset.Segment

func outlineTables() []string {
	return append(layoutTables(), "glyf", "loca", "CFF ", "CFF2", "avar", "gvar", "HVAR", "VVAR")
}

// outlined returns the font with its outlines decoded.
func (f *Face) outlined() (*font.Font, error) {
	if f.entry.variations != nil {
		return f.layout, nil
	}
	return f.withOutlines.get(f.entry, func() (*font.Font, error) { return f.entry.parse(outlineTables()...) })
}

// Outlines returns the shapes of some glyphs. The error is for a damaged font.
func (f *Face) Outlines(glyphs []GlyphID) (outlines [][]Segment, err error) {
	if err = f.entry.guard(func() error {
		outlines, err = f.readOutlines(glyphs)
		return err
	}); err != nil {
		return nil, fileError(f.entry.path, err)
	}
	return outlines, nil
}

func (f *Face) readOutlines(glyphs []GlyphID) ([][]Segment, error) {
	raw, err := f.entry.load()
	if err != nil {
		return nil, err
	}
	outlines := make([][]Segment, len(glyphs))
	for i, glyph := range glyphs {
		// The outline of a picture is a stand-in for programs without colour, and would show through it.
		if glyph == Blank || !raw.HasOutlines() || f.Picture(glyph) != nil {
			continue
		}
		outlines[i], err = f.readOutline(font.GID(glyph))
		if err != nil {
			return nil, err
		}
	}
	return outlines, nil
}

func (f *Face) readOutline(glyph font.GID) ([]Segment, error) {
	parsed, err := f.outlined()
	if err != nil {
		return nil, err
	}
	reader, isIdle := f.outlineReaders.Get().(*font.Face)
	if !isIdle {
		reader = f.entry.varied(parsed)
	}
	outline, ok := reader.GlyphDataOutline(glyph)
	f.outlineReaders.Put(reader)
	if !ok {
		return nil, fmt.Errorf("the outline of glyph %d is damaged", glyph)
	}
	return cubics(outline.Segments, float32(f.unitsPerEm)), nil
}

func cubics(segments []opentype.Segment, unitsPerEm float32) []Segment {
	out := make([]Segment, len(segments))
	var at [2]float32
	for i, s := range segments {
		var p [3][2]float32
		for j, point := range s.Args {
			p[j] = [2]float32{point.X / unitsPerEm, point.Y / unitsPerEm}
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo, opentype.SegmentOpLineTo:
			out[i] = Segment{Starts: s.Op == opentype.SegmentOpMoveTo, To: p[0]}
		case opentype.SegmentOpQuadTo:
			toward := func(end [2]float32) [2]float32 {
				return [2]float32{(end[0] + 2*p[0][0]) / 3, (end[1] + 2*p[0][1]) / 3}
			}
			out[i] = Segment{Curves: true, Controls: [2][2]float32{toward(at), toward(p[1])}, To: p[1]}
		case opentype.SegmentOpCubeTo:
			out[i] = Segment{Curves: true, Controls: [2][2]float32{p[0], p[1]}, To: p[2]}
		}
		at = out[i].To
	}
	return out
}
