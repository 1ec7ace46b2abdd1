package fonts

import (
	"cmp"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/fonts/internal/subset"
)

// Em is a length as a fraction of the font size. Vertical offsets grow upward.
type Em float32

// GlyphID numbers a glyph within its face. Glyph 0 is the mark for a missing character.
type GlyphID uint16

// Face is one style of a family, opened. A library has one Face for each, so pointers compare.
type Face struct {
	// Name is the PostScript name, such as STIXTwoText-Regular.
	Name    string
	Metrics Metrics
	// Restriction, unless it is empty, says how the font's licence stands in the way of embedding a subset.
	Restriction string

	entry      *entry
	unitsPerEm Em
	glyphCount int
	widths     sfnt.Widths
	// layout lacks the outlines, which take many times longer to decode and are seldom needed to shape.
	// It also lacks what markLookups has found.
	layout          *font.Font
	markLookups     markLookups
	layoutWithMarks lazy[*font.Font]
	withOutlines    lazy[*font.Font]
	// withPictures has only the tables of a colour font.
	withPictures lazy[*font.Font]
	pictures     memo[GlyphID, *Picture]
	// These hold an idle *engine over layout, layoutWithMarks and withOutlines.
	engines, attachingEngines, measuringEngines sync.Pool
	// outlineReaders holds an idle *font.Face over withOutlines.
	outlineReaders sync.Pool
	charstrings    subset.Cache

	measures
}

func layoutTables() []string {
	return []string{
		"hhea", "hmtx", "vhea", "vmtx", "VORG", "fvar",
		"GDEF", "GSUB", "GPOS", "kern",
		"morx", "kerx", "ankr", "feat", "ltag", // Apple's
	}
}

func newFace(e *entry) (*Face, error) {
	raw, err := e.load()
	if err != nil {
		return nil, err
	}
	names, _, _ := tables.ParseName(raw.Table("name"))
	face := &Face{
		Name:       e.instanceName(cmp.Or(names.Name(postScriptName), e.family)),
		entry:      e,
		unitsPerEm: Em(raw.UnitsPerEm()),
		glyphCount: raw.GlyphCount(),
		widths:     raw.Widths(),
	}
	if e.variations != nil {
		face.layout, err = e.parse(outlineTables()...) // Advances may vary only by way of the outlines.
	} else {
		face.markLookups.find(raw.Table("GPOS"))
		face.layout, err = e.parseTables(raw.Zeroing("GPOS", face.markLookups.counts), layoutTables())
	}
	if err != nil {
		return nil, err
	}
	if e.variations != nil {
		face.widths = face.variedWidths()
	}
	face.Metrics = face.readMetrics(raw)
	face.readRestriction(raw)
	return face, nil
}

func (f *Face) em(units int) Em { return Em(units) / f.unitsPerEm }

// Advance returns how far a glyph moves the pen before any kerning.
func (f *Face) Advance(glyph GlyphID) Em {
	if glyph == Blank {
		return 0
	}
	return f.em(f.widths.Advance(int(glyph)))
}
