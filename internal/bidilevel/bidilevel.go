// Package bidilevel gives text the embedding levels of Unicode's Annex 9, and orders things by them.
// An odd level runs from right to left. It knows nothing of fonts or lines.
package bidilevel

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
)

// The controls that open and close a stretch with a direction of its own.
const (
	LeftToRightEmbedding, RightToLeftEmbedding = '\u202a', '\u202b'
	LeftToRightOverride, RightToLeftOverride   = '\u202d', '\u202e'
	EndEmbedding                               = '\u202c'
	LeftToRightIsolate, RightToLeftIsolate     = '\u2066', '\u2067'
	FirstStrongIsolate, EndIsolate             = '\u2068', '\u2069'
)

// MayRunLeftward reports whether a character is of a right-to-left script, or a control that starts one.
func MayRunLeftward(r rune) bool {
	switch {
	case r < 0x590:
		return false
	case r <= 0x8ff: // From Hebrew to the extensions of Arabic
		return true
	case r >= 0xfb1d && r <= 0xfdff, r >= 0xfe70 && r <= 0xfefc: // Their presentation forms
		return true
	case r >= 0x10800 && r <= 0x10fff, r >= 0x1e800 && r <= 0x1efff: // Ancient scripts, Adlam and others
		return true
	}
	const rightToLeftMark = '\u200f'
	switch r {
	case rightToLeftMark, RightToLeftEmbedding, RightToLeftOverride, RightToLeftIsolate, FirstStrongIsolate:
		return true
	}
	return false
}

// Resolver keeps its memory from one paragraph to the next.
type Resolver struct{ paragraph bidi.Paragraph }

// Levels returns the level of each character of a paragraph.
func (r *Resolver) Levels(text []rune, isRightToLeft bool) []uint8 {
	base := bidi.LeftToRight
	if isRightToLeft {
		base = bidi.RightToLeft
	}
	// The library's runs join all even levels, which would put a number on the wrong side of the text that it follows.
	// Its private field has the levels themselves. Reflection may read such a field, and nothing here writes to it.
	// If a release of the library renames it, this panics, and every test of text in both directions fails.
	resolved := reflect.ValueOf(r.paragraph.Segment(text, base)).FieldByName("levels")
	levels := make([]uint8, len(text))
	for i := range resolved.Len() {
		levels[i] = uint8(resolved.Index(i).Int())
	}
	return levels
}

// PutInVisualOrder reverses every stretch of each level and those above it, from the highest down.
func PutInVisualOrder[T any](items []T, levelOf func(*T) uint8) {
	var highest uint8
	for i := range items {
		highest = max(highest, levelOf(&items[i]))
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(items); start++ {
			end := start
			for end < len(items) && levelOf(&items[end]) >= level {
				end++
			}
			slices.Reverse(items[start:end])
			start = end
		}
	}
}
