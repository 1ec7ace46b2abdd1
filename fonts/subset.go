package fonts

import (
	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/fonts/internal/subset"
)

// Blank stands, in a subset, for a glyph with no outline and no advance.
const Blank GlyphID = subset.Blank

// Program is a font file cut down for embedding.
type Program struct {
	// CFF says that Data is a bare CID-keyed CFF font, each CID being its glyph's number. Otherwise it is a TrueType
	// file.
	CFF  bool
	Data []byte
}

// Subset returns a font whose glyph i is glyphs[i] of the face. The first should be glyph 0, and a glyph may come
// more than once. The same glyphs give the same bytes.
func (f *Face) Subset(glyphs []GlyphID) (Program, error) {
	var program Program
	if err := f.SubsetInto(&program, glyphs); err != nil {
		return Program{}, err
	}
	return program, nil
}

// SubsetInto is Subset, but uses the memory of an earlier program again.
func (f *Face) SubsetInto(program *Program, glyphs []GlyphID) error {
	ids := make([]int, len(glyphs))
	for i, glyph := range glyphs {
		ids[i] = int(glyph)
	}
	room := program.Data
	err := f.entry.guard(func() error {
		raw, err := f.entry.load()
		if err != nil {
			return err
		}
		isRedrawn := f.needsRedrawing(raw)
		program.CFF = isRedrawn || !raw.Has("glyf")
		switch {
		case isRedrawn:
			program.Data, err = subset.FromOutlines(room, f.Name, ids, f.redraw, &f.charstrings)
		case program.CFF:
			program.Data, err = subset.CFF(room, raw.Table("CFF "), ids, &f.charstrings)
		default:
			program.Data, err = subset.TrueType(room, raw, f.widths, ids)
		}
		return err
	})
	if err != nil {
		return fileError(f.entry.path, err)
	}
	return nil
}

func (f *Face) needsRedrawing(raw sfnt.Font) bool {
	return f.entry.variations != nil || raw.Has("CFF2") || f.HasPictures()
}

// redraw gives a glyph for a plain font that stands for a variable or a colour one, which PDF cannot hold.
func (f *Face) redraw(glyph int) (outline []Segment, advance float32, err error) {
	outlines, err := f.readOutlines([]GlyphID{GlyphID(glyph)})
	if err != nil {
		return nil, 0, err
	}
	return outlines[0], float32(f.Advance(GlyphID(glyph))), nil
}
