// Package reach reads a font's OpenType lookups to find the characters of a small alphabet whose
// shaping cannot depend on more than their next neighbour. It errs towards dependence, and shapes nothing.
package reach

import (
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// Size is that of an alphabet.
const Size = 128

// Tangles says where text of an alphabet needs the whole shaper. Anywhere else, each letter has one
// glyph that depends on it alone, and an advance that depends on it and the next.
type Tangles struct {
	// Letter is true of those that need it wherever they stand.
	Letter [Size]bool
	// Pair is true of neighbours that may begin a ligature.
	Pair [Size][Size]bool
}

// survey finds the tangles of one font with some features.
type survey struct {
	Tangles
	// letters maps each glyph that the alphabet can come to on to the letters that it may stand for.
	letters map[tables.GlyphID][]int
}

// defaultFeatures are those that HarfBuzz applies to left-to-right Latin text.
const defaultFeatures = "rvrnltraltrmrandHarfHARFBuzzBUZZabvmblwmccmploclmarkmkmkrligcaltcligcursdistkernligarclt"

// Find returns the tangles of an alphabet under the default features and some more, in any language.
// It returns nil for a font that shapes by other means than plain lookups.
// isMark is true of the glyphs that are attached by lookups which have been left out of the font.
func Find(f *font.Font, isMark func(tables.GlyphID) bool, alphabet *[Size]rune, features []opentype.Tag) *Tangles {
	isMachine := func(table font.KernSubtable) bool { _, is := table.Data.(font.Kern1); return is }
	if len(f.Morx)+len(f.Kerx)+len(f.GSUB.FeatureVariations)+len(f.GPOS.FeatureVariations) > 0 ||
		slices.ContainsFunc(f.Kern, isMachine) {
		return nil
	}
	for i := 0; i < len(defaultFeatures); i += 4 {
		features = append(features, opentype.MustNewTag(defaultFeatures[i:i+4]))
	}
	s := &survey{letters: map[tables.GlyphID][]int{}}
	for letter, char := range alphabet {
		if glyph, ok := f.NominalGlyph(char); ok && char != 0 && glyph != 0 {
			s.add(tables.GlyphID(glyph), letter)
		} else {
			s.Letter[letter] = true
		}
	}
	substitutions := active(&f.GSUB.Layout, f.GSUB.Lookups, features)
	for s.followSingles(substitutions) {
	}
	for glyph := range s.letters {
		if isMark(glyph) {
			s.tangle(glyph)
		}
		// Lookups can be told to look past such glyphs.
		if f.GDEF.GlyphClassDef != nil && f.GDEF.GlyphProps(glyph)&(tables.GPMark|tables.GPLigature) != 0 {
			s.tangle(glyph)
		}
	}
	for _, lookup := range substitutions {
		for _, table := range lookup.Subtables {
			s.each(table.Cov(), func(glyph tables.GlyphID, index int) bool {
				return skipsLetters(lookup.Flag) || s.substitutes(table, glyph, index)
			})
		}
	}
	for _, lookup := range active(&f.GPOS.Layout, f.GPOS.Lookups, features) {
		for _, table := range lookup.Subtables {
			s.each(table.Cov(), func(glyph tables.GlyphID, index int) bool {
				return skipsLetters(lookup.Flag) || s.positions(table, glyph, index)
			})
		}
	}
	return &s.Tangles
}

func skipsLetters(flag uint16) bool {
	const ignoreBaseGlyphs = 2
	return flag&ignoreBaseGlyphs != 0
}

// active returns the lookups of the features, and of any feature that a language requires.
func active[Lookup any](layout *font.Layout, all []Lookup, features []opentype.Tag) (lookups []Lookup) {
	required := map[uint16]bool{}
	for _, script := range layout.Scripts {
		if script.DefaultLangSys != nil {
			required[script.DefaultLangSys.RequiredFeatureIndex] = true
		}
		for _, language := range script.LangSys {
			required[language.RequiredFeatureIndex] = true
		}
	}
	taken := make([]bool, len(all))
	for i, feature := range layout.Features {
		if !required[uint16(i)] && !slices.Contains(features, feature.Tag) {
			continue
		}
		for _, index := range feature.LookupListIndices {
			if int(index) < len(all) && !taken[index] {
				taken[index] = true
				lookups = append(lookups, all[index])
			}
		}
	}
	return lookups
}

func (s *survey) add(glyph tables.GlyphID, letter int) (isNew bool) {
	isNew = !slices.Contains(s.letters[glyph], letter)
	if isNew {
		s.letters[glyph] = append(s.letters[glyph], letter)
	}
	return isNew
}

func (s *survey) tangle(glyph tables.GlyphID) {
	for _, letter := range s.letters[glyph] {
		s.Letter[letter] = true
	}
}

// each tangles the alphabet's glyphs in a coverage for which a test holds.
func (s *survey) each(coverage tables.Coverage, tangles func(glyph tables.GlyphID, index int) bool) {
	if coverage == nil {
		return
	}
	for glyph := range s.letters {
		if index, covered := coverage.Index(glyph); covered && tangles(glyph, index) {
			s.tangle(glyph)
		}
	}
}

// followSingles adds the glyphs that one-to-one substitutions lead to, and reports whether any were new.
func (s *survey) followSingles(lookups []font.GSUBLookup) (grew bool) {
	for _, lookup := range lookups {
		for _, table := range lookup.Subtables {
			single, ok := table.(tables.SingleSubs)
			if !ok {
				continue
			}
			s.each(single.Cov(), func(glyph tables.GlyphID, index int) bool {
				to := glyph
				switch data := single.Data.(type) {
				case tables.SingleSubstData1:
					to += tables.GlyphID(data.DeltaGlyphID)
				case tables.SingleSubstData2:
					to = at(data.SubstituteGlyphIDs, index)
				}
				for _, letter := range s.letters[glyph] {
					grew = s.add(to, letter) || grew
				}
				return false
			})
		}
	}
	return grew
}

// at returns the zero value for an index that a damaged font gives.
func at[T any](list []T, index int) (item T) {
	if index < len(list) {
		return list[index]
	}
	return item
}
