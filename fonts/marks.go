package fonts

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// markLookups are the lookups of a GPOS table that attach marks to letters. Decoding their anchors is most of the work
// of opening a face, and most text has no marks. So a face first hides them from the OpenType library. That changes
// nothing for a text whose glyphs they do not cover, and any other text is shaped again with [Face.withMarks].
type markLookups struct {
	// counts are the offsets in the table at which these lookups count their subtables.
	counts []int
	// marks are the glyphs that they attach, in ranges that are in order and do not overlap.
	marks []glyphRange
	// areDecoded spares the texts that follow from being shaped twice.
	areDecoded atomic.Bool
}

// glyphRange includes both its ends.
type glyphRange struct{ first, last GlyphID }

// find passes over a lookup that it cannot read, which the library then reports.
func (m *markLookups) find(gpos sfnt.Table) {
	list := gpos.U16(8)
	if list == 0 {
		return
	}
	for i := range gpos.U16(list) {
		lookup := list + gpos.U16(list+2+2*i)
		if marks, ok := marksOfLookup(gpos, lookup); ok {
			m.counts = append(m.counts, lookup+4)
			m.marks = append(m.marks, marks...)
		}
	}
	m.marks = mergeRanges(m.marks)
}

// marksOfLookup reports false unless all that the lookup at an offset does is to attach marks.
func marksOfLookup(gpos sfnt.Table, lookup int) (marks []glyphRange, ok bool) {
	const toBase, toLigature, toMark, extension = 4, 5, 6, 9
	for i := range gpos.U16(lookup + 4) {
		kind := gpos.U16(lookup)
		subtable := lookup + gpos.U16(lookup+6+2*i)
		if kind == extension {
			kind = gpos.U16(subtable + 2)
			subtable += gpos.U32(subtable + 4)
		}
		if kind != toBase && kind != toLigature && kind != toMark {
			return nil, false
		}
		// All three kinds begin with their format and the offset of their marks.
		data, _ := gpos.Slice(subtable+gpos.U16(subtable+2), len(gpos))
		coverage, _, err := tables.ParseCoverage(data)
		if err != nil {
			return nil, false
		}
		marks = appendRanges(marks, coverage)
	}
	return mergeRanges(marks), len(marks) > 0
}

func appendRanges(ranges []glyphRange, coverage tables.Coverage) []glyphRange {
	switch coverage := coverage.(type) {
	case tables.Coverage1:
		for _, glyph := range coverage.Glyphs {
			ranges = append(ranges, glyphRange{GlyphID(glyph), GlyphID(glyph)})
		}
	case tables.Coverage2:
		for _, record := range coverage.Ranges {
			ranges = append(ranges, glyphRange{GlyphID(record.StartGlyphID), GlyphID(record.EndGlyphID)})
		}
	}
	return ranges
}

// mergeRanges sorts them, and joins those that touch. It writes over its argument.
func mergeRanges(ranges []glyphRange) []glyphRange {
	slices.SortFunc(ranges, func(a, b glyphRange) int { return cmp.Compare(a.first, b.first) })
	merged := ranges[:0]
	for _, next := range ranges {
		end := len(merged) - 1
		if end >= 0 && int(next.first) <= int(merged[end].last)+1 {
			merged[end].last = max(merged[end].last, next.last)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func (m *markLookups) cover(glyph GlyphID) bool {
	i, _ := slices.BinarySearchFunc(m.marks, glyph, func(r glyphRange, glyph GlyphID) int {
		return cmp.Compare(r.last, glyph)
	})
	return i < len(m.marks) && m.marks[i].first <= glyph
}

func (m *markLookups) coverAny(glyphs []Glyph) bool {
	return slices.ContainsFunc(glyphs, func(glyph Glyph) bool { return m.cover(glyph.ID) })
}

// withMarks returns the face's layout with all its lookups.
func (f *Face) withMarks() (*font.Font, error) {
	return f.layoutWithMarks.get(f.entry, func() (*font.Font, error) {
		raw, err := f.entry.load()
		if err != nil {
			return nil, err
		}
		whole := *f.layout
		whole.GPOS = font.GPOS{}
		if err := restoreLookups(&whole, raw); err != nil {
			return nil, err
		}
		f.markLookups.areDecoded.Store(true)
		return &whole, nil
	})
}
