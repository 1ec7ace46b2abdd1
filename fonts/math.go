package fonts

import (
	"cmp"
	"slices"
	"sort"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// Math is what a face's OpenType MATH table says of how to set formulas in it.
type Math struct {
	Face      *Face
	Constants [mathConstantCount]Em
	// ScriptScale and ScriptScriptScale are the sizes of scripts, and of their scripts.
	ScriptScale, ScriptScriptScale Em
	DisplayOperatorMinHeight       Em
	// RadicalDegreeRaise is the share of the radical sign's height that lies below its degree.
	RadicalDegreeRaise  Em
	MinConnectorOverlap Em

	glyphInfo, variants sfnt.Table
	glyphs              memo[GlyphID, *MathGlyph]
	forms               memo[MathForm, *MathGlyph]
}

// MathForm chooses among the glyphs for a character.
type MathForm struct {
	Char rune
	// Selector is a variation selector, or 0.
	Selector rune
	// Level is 1 in a script and 2 in a script's script.
	Level uint8
	// Dotless is for a letter under an accent, and Flattened for an accent over a capital.
	Dotless, Flattened bool
}

// RoundhandSelector is Unicode's variation selector for the roundhand form of a script capital.
const RoundhandSelector = '\ufe01'

// Corner is where a script is attached to a glyph.
type Corner uint8

// The corners, in the table's order.
const (
	TopRight Corner = iota
	TopLeft
	BottomRight
	BottomLeft
)

// MathGlyph is a glyph with its measurements.
type MathGlyph struct {
	ID      GlyphID
	Advance Em
	Ink     Bounds
	// Italic is how far a slanted glyph's top reaches past its foot, and Accent where an accent is centred.
	Italic, Accent Em
	// Extended marks a tall form, whose scripts go by its height rather than by the baseline.
	Extended bool
	// Taller and Wider are how the glyph grows.
	Taller, Wider Construction

	kerns [4][]kernStep
}

// Construction is a glyph's larger forms, smallest first, and the parts from which any size can be built.
type Construction struct {
	Sizes []Size
	// Parts run from the bottom or from the left.
	Parts []Part
}

// Size is a form of a glyph, with its length in the direction of growth.
type Size struct {
	ID     GlyphID
	Length Em
}

// Part is a piece of a built glyph. It may overlap its neighbours by up to Start and End.
type Part struct {
	Size
	Start, End Em
	Repeats    bool
}

// kernStep holds below a height.
type kernStep struct{ below, kern Em }

// Kern returns the change in the distance to a script that touches a corner at some height.
func (g *MathGlyph) Kern(corner Corner, height Em) Em {
	steps := g.kerns[corner]
	for i, step := range steps {
		if height < step.below || i == len(steps)-1 {
			return step.kern
		}
	}
	return 0
}

// Math returns the face's MATH table. Its error is a new [*diag.Diagnostic].
func (f *Face) Math() (*Math, error) {
	m, err := f.math.get(f.entry, f.readMath)
	if err != nil {
		return nil, fileError(f.entry.path, err)
	}
	if m == nil {
		return nil, diag.Errorf(diag.Pos{}, "the font %q cannot set formulas: it has no OpenType MATH table",
			f.entry.family).
			WithHint(`name a math font, such as "` + MathFamily + `"`)
	}
	return m, nil
}

func (f *Face) readMath() (*Math, error) {
	raw, err := f.entry.load()
	// A copy can be read without the guard, and it reads zero wherever the table is damaged.
	table := slices.Clone(raw.Table("MATH"))
	constants := subtable(table, 4)
	if err != nil || constants == nil {
		return nil, err
	}
	const firstRecord, recordSize = 8, 4
	m := &Math{
		Face: f, glyphInfo: subtable(table, 6), variants: subtable(table, 8),
		ScriptScale:              Em(cmp.Or(max(constants.I16(0), 0), 70)) / 100,
		ScriptScriptScale:        Em(cmp.Or(max(constants.I16(2), 0), 50)) / 100,
		DisplayOperatorMinHeight: f.em(constants.U16(6)),
		RadicalDegreeRaise:       Em(constants.I16(firstRecord+recordSize*int(mathConstantCount))) / 100,
	}
	m.MinConnectorOverlap = f.em(m.variants.U16(0))
	for i := range m.Constants {
		m.Constants[i] = f.em(constants.I16(firstRecord + recordSize*i))
	}
	return m, nil
}

// subtable follows the offset at some place in a table. A null offset gives nil.
func subtable(table sfnt.Table, at int) sfnt.Table {
	if offset := table.U16(at); offset > 0 && offset < len(table) {
		return table[offset:]
	}
	return nil
}

// coverageIndex finds a glyph in a coverage table of either format.
func coverageIndex(coverage sfnt.Table, id GlyphID) (int, bool) {
	glyph := int(id)
	count := coverage.U16(2)
	if isList := coverage.U16(0) == 1; isList {
		return sort.Find(count, func(i int) int { return glyph - coverage.U16(4+2*i) })
	}
	i := sort.Search(count, func(i int) bool { return coverage.U16(6+6*i) >= glyph })
	first := coverage.U16(4 + 6*i)
	return coverage.U16(8+6*i) + glyph - first, i < count && first <= glyph
}

// Char returns the glyph for a form of a character, or nil if the face lacks the character.
func (m *Math) Char(form MathForm) (*MathGlyph, error) {
	return m.forms.get(form, func() (*MathGlyph, error) {
		var id GlyphID
		if err := m.Face.entry.guard(func() error {
			id = m.choose(form)
			return nil
		}); err != nil {
			return nil, fileError(m.Face.entry.path, err)
		}
		if id == 0 {
			return nil, nil
		}
		return m.Glyph(id)
	})
}

func (m *Math) choose(form MathForm) GlyphID {
	glyph, found := m.Face.layout.VariationGlyph(form.Char, form.Selector)
	if !found {
		glyph, _ = m.Face.layout.NominalGlyph(form.Char)
	}
	id := tables.GlyphID(glyph)
	if !found && form.Selector == RoundhandSelector {
		// Fonts that are older than the selector have the form as their first stylistic set.
		id = m.substitute(id, "ss01", 0)
	}
	if form.Dotless {
		id = m.substitute(id, "dtls", 0)
	}
	if form.Flattened {
		id = m.substitute(id, "flac", 0)
	}
	if form.Level > 0 {
		id = m.substitute(id, "ssty", int(form.Level)-1)
	}
	return GlyphID(id)
}

// substitute applies a feature that replaces one glyph, choosing among its alternatives.
func (m *Math) substitute(id tables.GlyphID, tag string, choice int) tables.GlyphID {
	gsub := &m.Face.layout.GSUB
	wanted := opentype.MustNewTag(tag)
	for _, feature := range gsub.Features {
		if feature.Tag != wanted {
			continue
		}
		for _, lookup := range feature.LookupListIndices {
			for _, rule := range gsub.Lookups[lookup].Subtables {
				if i, covered := rule.Cov().Index(id); covered {
					return replacement(rule, id, i, choice)
				}
			}
		}
	}
	return id
}

func replacement(rule tables.GSUBLookup, id tables.GlyphID, index, choice int) tables.GlyphID {
	switch rule := rule.(type) {
	case tables.AlternateSubs:
		if all := rule.AlternateSets[index].AlternateGlyphIDs; len(all) > 0 {
			return all[min(choice, len(all)-1)]
		}
	case tables.SingleSubs:
		switch data := rule.Data.(type) {
		case tables.SingleSubstData1:
			return id + tables.GlyphID(data.DeltaGlyphID)
		case tables.SingleSubstData2:
			return data.SubstituteGlyphIDs[index]
		}
	}
	return id
}

// Glyph measures a glyph. The error is for a damaged font.
func (m *Math) Glyph(id GlyphID) (*MathGlyph, error) {
	return m.glyphs.get(id, func() (*MathGlyph, error) {
		ink, err := m.Face.Ink(id)
		if err != nil {
			return nil, err
		}
		g := &MathGlyph{ID: id, Advance: m.Face.Advance(id), Ink: ink}
		g.Italic, _ = m.value(subtable(m.glyphInfo, 0), id)
		var isGiven bool
		g.Accent, isGiven = m.value(subtable(m.glyphInfo, 2), id)
		if !isGiven {
			g.Accent = (g.Advance + g.Italic) / 2
			if g.Advance == 0 {
				g.Accent = (ink.Left + ink.Right) / 2
			}
		}
		_, g.Extended = coverageIndex(subtable(m.glyphInfo, 4), id)
		m.readKerns(g)
		const firstConstruction = 10
		if i, ok := coverageIndex(subtable(m.variants, 2), id); ok {
			g.Taller = m.construction(subtable(m.variants, firstConstruction+2*i))
		}
		if i, ok := coverageIndex(subtable(m.variants, 4), id); ok {
			g.Wider = m.construction(subtable(m.variants, firstConstruction+2*(m.variants.U16(6)+i)))
		}
		return g, nil
	})
}

// value reads a table of one length for each glyph that it covers.
func (m *Math) value(table sfnt.Table, id GlyphID) (Em, bool) {
	if i, ok := coverageIndex(subtable(table, 0), id); ok {
		return m.Face.em(table.I16(4 + 4*i)), true
	}
	return 0, false
}

func (m *Math) readKerns(g *MathGlyph) {
	info := subtable(m.glyphInfo, 6)
	i, ok := coverageIndex(subtable(info, 0), g.ID)
	for corner := 0; ok && corner < len(g.kerns); corner++ {
		table := subtable(info, 4+8*i+2*corner)
		heights := min(table.U16(0), len(table)/8)
		for step := 0; table != nil && step <= heights; step++ {
			below := table.I16(2 + 4*step)
			kern := table.I16(2 + 4*(heights+step))
			g.kerns[corner] = append(g.kerns[corner], kernStep{m.Face.em(below), m.Face.em(kern)})
		}
	}
}

func (m *Math) construction(table sfnt.Table) (c Construction) {
	// Real fonts have a dozen sizes and five parts.
	const most = 64
	em := m.Face.em
	for i := range min(table.U16(2), most) {
		c.Sizes = append(c.Sizes, Size{GlyphID(table.U16(4 + 4*i)), em(table.U16(6 + 4*i))})
	}
	assembly := subtable(table, 0)
	for i := range min(assembly.U16(4), most) {
		at := 6 + 10*i
		c.Parts = append(c.Parts, Part{
			Size:  Size{GlyphID(assembly.U16(at)), em(assembly.U16(at + 6))},
			Start: em(assembly.U16(at + 2)), End: em(assembly.U16(at + 4)), Repeats: assembly.U16(at+8)&1 != 0,
		})
	}
	return c
}
