package reach

import (
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"
)

// substitutes reports whether a table tangles a glyph that it covers at an index.
func (s *survey) substitutes(table tables.GSUBLookup, glyph tables.GlyphID, index int) bool {
	switch table := table.(type) {
	case tables.SingleSubs:
		return false
	case tables.LigatureSubs:
		for _, ligature := range at(table.LigatureSets, index).Ligatures {
			rest := ligature.ComponentGlyphIDs
			if len(rest) == 0 {
				return true
			}
			if s.hasGlyphs(rest) {
				s.tanglePair(glyph, rest[0])
			}
		}
		return false
	case tables.ChainedContextualSubs:
		switch data := table.Data.(type) {
		case tables.ChainedContextualSubs1:
			return s.matchesGlyphs(tables.ChainedSequenceContextFormat1(data), index)
		case tables.ChainedContextualSubs2:
			return s.matchesClasses(tables.ChainedSequenceContextFormat2(data), glyph)
		case tables.ChainedContextualSubs3:
			return s.matchesCoverages(tables.ChainedSequenceContextFormat3(data))
		}
	}
	return true
}

// positions is like substitutes.
func (s *survey) positions(table tables.GPOSLookup, glyph tables.GlyphID, index int) bool {
	switch table := table.(type) {
	case tables.SinglePos:
		return false
	case tables.PairPos:
		// A pair that moves its second glyph uses it up, and so affects the next pair.
		switch data := table.Data.(type) {
		case tables.PairPosData1:
			return data.ValueFormat2 != 0
		case tables.PairPosData2:
			return data.ValueFormat2 != 0
		}
	case tables.ChainedContextualPos:
		switch data := table.Data.(type) {
		case tables.ChainedContextualPos1:
			return s.matchesGlyphs(tables.ChainedSequenceContextFormat1(data), index)
		case tables.ChainedContextualPos2:
			return s.matchesClasses(tables.ChainedSequenceContextFormat2(data), glyph)
		case tables.ChainedContextualPos3:
			return s.matchesCoverages(tables.ChainedSequenceContextFormat3(data))
		}
	}
	return true
}

func (s *survey) tanglePair(first, second tables.GlyphID) {
	for _, a := range s.letters[first] {
		for _, b := range s.letters[second] {
			s.Pair[a][b] = true
		}
	}
}

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

// some reports whether a test holds for any glyph of the alphabet.
func (s *survey) some(holds func(tables.GlyphID) bool) bool {
	for glyph := range s.letters {
		if holds(glyph) {
			return true
		}
	}
	return false
}

func (s *survey) hasGlyphs(glyphs []tables.GlyphID) bool {
	return every(glyphs, func(glyph tables.GlyphID) bool { return s.letters[glyph] != nil })
}

// The following report whether text of the alphabet could match a rule of each format.

func (s *survey) matchesGlyphs(context tables.ChainedSequenceContextFormat1, index int) bool {
	return slices.ContainsFunc(at(context.ChainedSeqRuleSet, index).ChainedSeqRules, func(rule tables.ChainedSequenceRule) bool {
		return s.hasGlyphs(rule.BacktrackSequence) && s.hasGlyphs(rule.InputSequence) && s.hasGlyphs(rule.LookaheadSequence)
	})
}

func (s *survey) matchesClasses(context tables.ChainedSequenceContextFormat2, first tables.GlyphID) bool {
	classOf := func(classes tables.ClassDef, glyph tables.GlyphID) (class uint16) {
		if classes != nil {
			class, _ = classes.Class(glyph)
		}
		return class
	}
	has := func(classes tables.ClassDef, sequence []uint16) bool {
		return every(sequence, func(class uint16) bool {
			return s.some(func(glyph tables.GlyphID) bool { return classOf(classes, glyph) == class })
		})
	}
	rules := at(context.ChainedClassSeqRuleSet, int(classOf(context.InputClassDef, first))).ChainedSeqRules
	return slices.ContainsFunc(rules, func(rule tables.ChainedSequenceRule) bool {
		return has(context.BacktrackClassDef, rule.BacktrackSequence) && has(context.InputClassDef, rule.InputSequence) &&
			has(context.LookaheadClassDef, rule.LookaheadSequence)
	})
}

func (s *survey) matchesCoverages(context tables.ChainedSequenceContextFormat3) bool {
	return every(slices.Concat(context.BacktrackCoverages, context.InputCoverages, context.LookaheadCoverages), func(coverage tables.Coverage) bool {
		return s.some(func(glyph tables.GlyphID) bool { _, covered := coverage.Index(glyph); return covered })
	})
}
