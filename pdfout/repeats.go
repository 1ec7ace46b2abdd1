package pdfout

import (
	"hash/maphash"
	"slices"
	"sync/atomic"
	"weak"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// The documents of a template often use a face only for fixed text, such as headings, and so have the same subset
// of it. Such an embedding is made twice, and then kept. All that it is made from is its key.

// These bound the memory of the embeddings that are kept, to about 4 MB.
const (
	repeatSlots   = 128
	largestRepeat = 32 << 10
)

// repeats is shared by all the short documents of a process. Each subset has one slot, where it may displace another.
var repeats [repeatSlots]repeatSlot

var repeatSeed = maphash.MakeSeed()

type repeatSlot struct {
	// lastMade is the hash of the last subset that was made for the slot. Most never come again, and are not copied.
	lastMade atomic.Uint64
	kept     atomic.Pointer[repeat]
}

// repeat is an embedding with what it was made from. It is immutable.
type repeat struct {
	// face is weak, so that a template's fonts can go when the template does.
	face      weak.Pointer[fonts.Face]
	glyphs    []fonts.GlyphID
	texts     []string
	embedding embedding
}

// embedOrRepeat is embed for a short document.
func (f *font) embedOrRepeat() (embedding, error) {
	hash := f.hash()
	slot := &repeats[hash%repeatSlots]
	if kept := slot.kept.Load(); kept != nil && kept.isOf(f) {
		return kept.embedding, nil
	}
	made, err := f.embed(pdf.Quick)
	if err != nil {
		return embedding{}, err
	}
	isRepeated := slot.lastMade.Swap(hash) == hash
	if isRepeated && len(made.program)+len(made.toUnicode) <= largestRepeat {
		slot.kept.Store(newRepeat(f, made))
	}
	return made, nil
}

func (f *font) hash() uint64 {
	const multiplier = 1099511628211 // FNV's
	hash := maphash.Comparable(repeatSeed, f.face)
	for _, glyph := range f.glyphs {
		hash = (hash ^ uint64(glyph)) * multiplier
	}
	return hash
}

func newRepeat(f *font, made embedding) *repeat {
	made.program = slices.Clone(made.program)
	made.toUnicode = slices.Clone(made.toUnicode)
	return &repeat{face: weak.Make(f.face), glyphs: slices.Clone(f.glyphs), texts: slices.Clone(f.texts), embedding: made}
}

func (r *repeat) isOf(f *font) bool {
	return slices.Equal(r.glyphs, f.glyphs) && slices.Equal(r.texts, f.texts) && r.face.Value() == f.face
}
