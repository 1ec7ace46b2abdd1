package cascade

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// The records of a batch have much the same styles, so each is computed once for all documents. A style is found by
// what its declarations say, and not by where they stand. It holds no position and no part of any document.

// styleKey is all that a style depends on, but for the answers that its [sharedStyle] records.
type styleKey struct {
	parent       *Computed
	styled       *Look
	viewport     css.Viewport
	isOverLayout bool
	isQuirky     bool
	needsContent bool
	// declared spells out the matched declarations, with their precedence.
	declared string
}

// sharedStyle is a style, with all that passed between the cascade and the document that first needed it.
// Another document may take the style if it gives the same answers, and is then told the same things.
type sharedStyle struct {
	// style is nil for a pseudo-element without content.
	style *Computed

	addresses []resolvedAddress
	// faces counts only if the style has measured a font, as for the unit ex.
	faces        *fonts.Declared
	measuresFont bool

	refusals []recordedRefusal
	// spent is the memory that variables took.
	spent int
	// isCutShort says that the job was stopped meanwhile, which leaves the style wrong.
	isCutShort bool
}

// resolvedAddress is what a url() meant in one of Element.Matched.
type resolvedAddress struct {
	rule           int
	written, meant string
}

// recordedRefusal has the indexes of a declaration in Element.Matched.
type recordedRefusal struct {
	rule, declaration int
	isUnknown         bool
}

// largestSharedStyle is in bytes. It leaves room for a small picture in a data: address.
const largestSharedStyle = 512 << 10

// Compute returns an element's style. It runs the cascade unless a document has had the same style before.
func (c *Cascade) Compute(e Element) *Computed {
	hasOwnParent := e.Parent != nil && !e.Parent.isShared
	if hasOwnParent || e.Styled != nil && e.Styled.isLarge {
		return c.run(e)
	}
	key := c.keyOf(e)
	if known, ok := c.Looks.styles.Load(key); ok {
		if !known.holdsFor(c, e) {
			return c.run(e)
		}
		known.replay(c, e)
		return known.style
	}
	made := c.runAndRecord(e)
	size := made.size(key)
	if made.isCutShort || size > largestSharedStyle {
		return made.style
	}
	if made.style != nil {
		made.style.isShared = true
		made.style.sharedSize = size
	}
	c.Looks.styles.StoreSized(key, made, size)
	return made.style
}

// SharedSize reports whether other documents may find the style, and if so about how many bytes keeping it takes.
func (c *Computed) SharedSize() (bytes int, isShared bool) { return c.sharedSize, c.isShared }

func (c *Cascade) keyOf(e Element) styleKey {
	var room [1024]byte
	declared := room[:0]
	for _, m := range e.Matched {
		for _, number := range [...]int{len(m.Declarations), int(m.Origin), m.Layer, m.Specificity, m.Order} {
			declared = binary.AppendVarint(declared, int64(number))
		}
		declared = appendFlag(declared, m.IsAttached)
		declared = appendFlag(declared, m.Resolve != nil)
		for _, d := range m.Declarations {
			declared = appendText(declared, d.Name)
			declared = appendText(declared, d.Value)
			declared = appendFlag(declared, d.IsImportant)
		}
	}
	// All other styles descend from one without a parent, and so need not repeat what @property says.
	if e.Parent == nil {
		declared = binary.AppendVarint(declared, -1) // No rule has so many declarations.
		declared = appendRegistrations(declared, c.Variables.Registered)
	}
	return styleKey{
		parent:       e.Parent,
		styled:       e.Styled,
		viewport:     c.Viewport,
		isOverLayout: c.IsOverLayout,
		isQuirky:     c.IsQuirky,
		needsContent: e.NeedsContent,
		declared:     string(declared),
	}
}

func appendRegistrations(key []byte, registered map[string]css.Registration) []byte {
	for _, name := range slices.Sorted(maps.Keys(registered)) {
		key = appendText(key, name)
		key = appendText(key, registered[name].Initial)
		key = appendFlag(key, registered[name].HasInitial)
		key = appendFlag(key, registered[name].Inherits)
	}
	return key
}

func appendFlag(key []byte, flag bool) []byte {
	if flag {
		return append(key, 1)
	}
	return append(key, 0)
}

// runAndRecord runs the cascade with each of its ways to the document watched.
func (c *Cascade) runAndRecord(e Element) *sharedStyle {
	s := new(sharedStyle)
	e.Matched = slices.Clone(e.Matched)
	for i, m := range e.Matched {
		if m.Resolve == nil {
			continue
		}
		e.Matched[i].Resolve = func(written string) string {
			meant := m.Resolve(written)
			s.addresses = append(s.addresses, resolvedAddress{i, strings.Clone(written), strings.Clone(meant)})
			return meant
		}
	}
	watched := *c
	watched.Faces = func() *fonts.Declared {
		s.measuresFont = true
		s.faces = c.declaredFaces()
		return s.faces
	}
	watched.Variables.Spend = func(bytes int) bool {
		s.spent += bytes
		s.isCutShort = s.isCutShort || !c.Variables.Spend(bytes)
		return !s.isCutShort
	}
	watched.Unsupported = func(d Candidate, isUnknown bool) {
		rule := indexOf(e.Matched, d.From)
		s.refusals = append(s.refusals, recordedRefusal{rule, indexOf(d.From.Declarations, d.Declaration), isUnknown})
		c.Unsupported(d, isUnknown)
	}
	s.style = watched.run(e)
	return s
}

// indexOf returns the place of the item that a pointer leads to.
func indexOf[T any](items []T, item *T) int {
	for i := range items {
		if &items[i] == item {
			return i
		}
	}
	return -1
}

// holdsFor reports whether a document gives the answers that the style was computed with.
func (s *sharedStyle) holdsFor(c *Cascade, e Element) bool {
	if s.measuresFont && s.faces != c.declaredFaces() {
		return false
	}
	for _, address := range s.addresses {
		if e.Matched[address.rule].Resolve(address.written) != address.meant {
			return false
		}
	}
	return true
}

// replay tells a document what computing the style would have, with the positions that it has for the declarations.
func (s *sharedStyle) replay(c *Cascade, e Element) {
	if s.spent > 0 {
		c.Variables.Spend(s.spent)
	}
	for _, r := range s.refusals {
		from := &e.Matched[r.rule]
		c.Unsupported(Candidate{&from.Declarations[r.declaration], from}, r.isUnknown)
	}
}

// size is about how many bytes keeping the style takes.
func (s *sharedStyle) size(key styleKey) int {
	// A declaration's text is in the key, in a computed value and in the look.
	// The style also keeps its look alive, and the collector lets garbage grow with all that is kept.
	const styleSize, valueSize, copies = 8000, 100, 3
	size := styleSize + copies*(len(key.declared)+s.spent)
	for _, address := range s.addresses {
		size += len(address.written) + copies*len(address.meant)
	}
	if s.style == nil {
		return size
	}
	for _, value := range s.style.values {
		size += valueSize + len(value.text)
	}
	return size
}
