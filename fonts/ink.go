package fonts

import (
	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// measures is what a face works out only for mathematics.
type measures struct {
	outlines lazy[*cff.CFF]
	ink      memo[GlyphID, Bounds]
	math     lazy[*Math]
}

// Ink returns the rectangle that a glyph's outline fills. The error is for a damaged font.
func (f *Face) Ink(glyph GlyphID) (Bounds, error) {
	return f.ink.get(glyph, func() (ink Bounds, err error) {
		if err = f.entry.guard(func() (err error) {
			ink, err = f.readInk(glyph)
			return err
		}); err != nil {
			return ink, fileError(f.entry.path, err)
		}
		return ink, nil
	})
}

func (f *Face) readInk(glyph GlyphID) (Bounds, error) {
	raw, err := f.entry.load()
	if err != nil {
		return Bounds{}, err
	}
	if picture := f.Picture(glyph); picture != nil {
		return Bounds{Em(picture.Box.Left), Em(picture.Box.Bottom), Em(picture.Box.Right), Em(picture.Box.Top)}, nil
	}
	if glyph == Blank || !raw.HasOutlines() {
		return Bounds{}, nil
	}
	if raw.Has("glyf") {
		outline, err := raw.Outlines().Of(int(glyph))
		return Bounds{f.em(outline.I16(2)), f.em(outline.I16(4)), f.em(outline.I16(6)), f.em(outline.I16(8))}, err
	}
	outlines, err := f.outlines.get(f.entry, func() (*cff.CFF, error) { return cff.Parse(raw.Table("CFF ")) })
	if err != nil {
		return Bounds{}, err
	}
	_, box, err := outlines.LoadGlyph(tables.GlyphID(glyph))
	return Bounds{f.em(int(box.Min.X)), f.em(int(box.Min.Y)), f.em(int(box.Max.X)), f.em(int(box.Max.Y))}, err
}
