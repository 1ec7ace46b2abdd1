package fonts

import (
	"cmp"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// Metrics is the dimensions of a face as a whole. Where the font gives none, a usual value stands in.
type Metrics struct {
	// Ascent and Descent reach up and down from the baseline, and are both positive.
	Ascent, Descent Em
	// LineGap is the room that the font asks for between one line's descent and the next one's ascent.
	LineGap              Em
	XHeight, CapHeight   Em
	Underline, Strikeout Stroke
	// Bounds holds every glyph.
	Bounds Bounds
	// ItalicAngle is in degrees anticlockwise from the vertical, so negative for the usual slant.
	ItalicAngle float32
	Weight      Weight
	Italic      bool
	FixedPitch  bool
}

// Stroke is a line along text. Offset is the height of its top edge above the baseline.
type Stroke struct{ Offset, Thickness Em }

// Bounds is a rectangle about a glyph's origin.
type Bounds struct{ Left, Bottom, Right, Top Em }

func (f *Face) readMetrics(raw sfnt.Font) Metrics {
	head := raw.Table("head")
	hhea := raw.Table("hhea")
	os2 := raw.Table("OS/2")
	post := raw.Table("post")
	field := func(table sfnt.Table, at int) Em { return f.em(table.I16(at)) }
	magnitude := func(table sfnt.Table, at int) Em { return max(field(table, at), -field(table, at)) }

	const useTypoMetrics = 1 << 7
	line, at := hhea, 4
	if os2.U16(62)&useTypoMetrics != 0 || hhea.I16(4) == 0 {
		line, at = os2, 68
	}
	m := Metrics{
		Ascent:      cmp.Or(magnitude(line, at), 0.8),
		Descent:     magnitude(line, at+2),
		LineGap:     max(field(line, at+4), 0),
		XHeight:     cmp.Or(field(os2, 86), f.height(raw, 'x'), 0.45),
		CapHeight:   cmp.Or(field(os2, 88), f.height(raw, 'H'), 0.7),
		Underline:   Stroke{cmp.Or(field(post, 8), -0.1), cmp.Or(magnitude(post, 10), 0.05)},
		Bounds:      Bounds{field(head, 36), field(head, 38), field(head, 40), field(head, 42)},
		ItalicAngle: float32(int32(post.U32(4))) / (1 << 16),
		Weight:      f.entry.weight,
		Italic:      f.entry.italic,
		FixedPitch:  post.U32(12) != 0,
	}
	m.Strikeout = Stroke{cmp.Or(field(os2, 28), 0.6*m.XHeight), cmp.Or(magnitude(os2, 26), m.Underline.Thickness)}
	return m
}

// height returns the top of a character's TrueType outline, or 0. Older fonts record no x-height or cap height.
func (f *Face) height(raw sfnt.Font, char rune) Em {
	glyph, found := f.layout.NominalGlyph(char)
	if !found {
		return 0
	}
	outline, _ := raw.Outlines().Of(int(glyph))
	return f.em(outline.I16(8))
}
