package fonts

import "github.com/kitty-typeset/kitty/fonts/internal/subset"

// GlyphOf returns the glyph that a character has before any shaping, or 0 if the face lacks it.
func (f *Face) GlyphOf(char rune) GlyphID {
	glyph, _ := f.layout.NominalGlyph(char)
	if int(glyph) >= f.glyphCount {
		return 0
	}
	return GlyphID(glyph)
}

// IsPlainTrueType reports whether the face's subsets are TrueType files.
func (f *Face) IsPlainTrueType() bool {
	raw, err := f.entry.load()
	return err == nil && raw.Has("glyf") && !f.needsRedrawing(raw)
}

// SubsetOfCharacters returns a font file in which another program can look up those of some characters that the face
// has. They must lie below U+FFFF, and the face must be plain TrueType.
func (f *Face) SubsetOfCharacters(chars []rune) ([]byte, error) {
	glyphs := map[rune]int{}
	for _, char := range chars {
		if glyph := f.GlyphOf(char); glyph != 0 {
			glyphs[char] = int(glyph)
		}
	}
	var program []byte
	err := f.entry.guard(func() error {
		raw, err := f.entry.load()
		if err == nil {
			program, err = subset.ByCharacter(raw, f.widths, glyphs)
		}
		return err
	})
	if err != nil {
		return nil, fileError(f.entry.path, err)
	}
	return program, nil
}
