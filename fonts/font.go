package fonts

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// Font is a face chosen for a query, with others behind it for the characters that it lacks.
type Font struct {
	Face *Face
	// Mismatch is a warning for the user if the family lacks the bold or italic that was asked for,
	// or if a declared face cannot be read.
	Mismatch string

	library *Library
	style   style
	// named has the best faces of each family of the query, and first is the first of them that exists.
	named []namedFace
	first *entry
	// lacksDeclaredFace says that one before that could not be read.
	lacksDeclaredFace bool
	fallbacks         memo[need, *entry]
	ranked            [sourceCount]lazy[[]*entry]
	shapers           memo[Shaping, *Shaper]
}

// need is characters that one face is to supply.
type need struct {
	text   string
	script language.Script
	region Region
}

// fallback returns the best face that has all the characters of a need, or nil. A face that was not named is passed
// over if it lacks the rules of their script, unless all do.
func (f *Font) fallback(wanted need) *entry {
	const firstEastAsian = 0x1100
	if first, _ := utf8.DecodeRuneInString(wanted.text); first < firstEastAsian {
		wanted.region = 0
	}
	wanted.text = strings.Clone(wanted.text) // It is kept, and may be a slice of a whole document.
	found, _ := f.fallbacks.get(wanted, func() (*entry, error) {
		spellings := slices.Compact([]string{norm.NFC.String(wanted.text), wanted.text, norm.NFD.String(wanted.text)})
		var withoutRules *entry
		for e := range f.candidates(wanted) {
			if !slices.ContainsFunc(spellings, e.hasAll) {
				continue
			}
			if f.isNamed(e, wanted.text) {
				return e, nil
			}
			e = e.instance(f.style)
			if e.hasRulesFor(wanted.script) {
				return e, nil
			}
			withoutRules = cmp.Or(withoutRules, e)
		}
		return withoutRules, nil
	})
	return found
}

// candidates yields the faces to try for text that is not an emoji: the families of the query, and then the others.
func (f *Font) candidates(wanted need) iter.Seq[*entry] {
	return func(yield func(*entry) bool) {
		for e := range f.namedFor(wanted.text) {
			if (!e.hasPictures || wanted.welcomesPictures()) && !yield(e) {
				return
			}
		}
		for _, search := range wanted.searches() {
			for _, e := range f.rank(search.source) {
				isWanted := e.hasPictures == search.inColor && e.regions&search.region == search.region
				if isWanted && !yield(e) {
					return
				}
			}
		}
	}
}

// welcomesPictures is false of ASCII too, since emoji fonts have digits only to make keycaps of.
func (n need) welcomesPictures() bool {
	return n.text[0] >= utf8.RuneSelf && !strings.ContainsRune(n.text, textSelector)
}

// search is some of the faces of a source.
type search struct {
	source int
	// region, unless it is 0, admits only the faces that are made for it.
	region  Region
	inColor bool
}

// searches returns where to look, in order.
func (n need) searches() (all []search) {
	if strings.ContainsFunc(n.text, func(char rune) bool { return unicode.Is(unicode.Co, char) }) {
		// A character for private use means something else in every font, so only the user's own can be right.
		return []search{{source: userSource}, {source: userSource, inColor: true}}
	}
	if n.region != 0 {
		for source := range sourceCount {
			all = append(all, search{source: source, region: n.region})
		}
	}
	plain := []search{{source: userSource}, {source: bundledSource}}
	inColor := []search{{source: userSource, inColor: true}, {source: bundledSource, inColor: true}}
	system := []search{{source: systemSource}}
	if n.welcomesPictures() {
		// A symbol that only the emoji font has here then looks the same whatever is installed.
		all = slices.Concat(all, plain, inColor, system)
	} else {
		all = slices.Concat(all, plain, system, inColor)
	}
	return append(all, search{source: systemSource, inColor: true})
}

// rank orders the faces of a source by how well their families go with the font, and then by nearness of style.
func (f *Font) rank(source int) []*entry {
	entries, _ := f.ranked[source].get(f.first, func() ([]*entry, error) {
		entries := slices.SortedStableFunc(slices.Values(f.library.source(source)), byDistance(f.style))
		if source == bundledSource {
			return entries, nil // Their families are in order already.
		}
		kinship := make(map[*entry]int, len(entries))
		for _, e := range entries {
			kinship[e] = e.kinship(f.first)
		}
		slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(kinship[a], kinship[b]) })
		return entries, nil
	})
	return entries
}

func (e *entry) hasAll(text string) bool {
	isLacking := func(char rune) bool { return !harfbuzz.IsDefaultIgnorable(char) && !e.has(char) }
	return !strings.ContainsFunc(text, isLacking)
}
