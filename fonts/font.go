package fonts

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/unicode/norm"
)

// Font is a face chosen for a query, with others behind it for the characters that it lacks.
type Font struct {
	Face *Face
	// Mismatch is a warning for the user if the family lacks the bold or italic that was asked for.
	Mismatch string

	library   *Library
	style     style
	named     []*entry
	fallbacks memo[need, *entry]
	ranked    [sourceCount]lazy[[]*entry]
	shapers   memo[Shaping, *Shaper]
}

type need struct {
	cluster string
	region  Region
}

// fallback returns the first face that has the whole of a cluster, or nil. The order is: the families of the query,
// the user's folders, the bundled fonts, the system. East Asian text first tries only the faces of its region.
func (f *Font) fallback(cluster string, region Region) *entry {
	const firstEastAsian = 0x1100
	if first, _ := utf8.DecodeRuneInString(cluster); first < firstEastAsian {
		region = 0
	}
	found, _ := f.fallbacks.get(need{strings.Clone(cluster), region}, func() (*entry, error) {
		spellings := slices.Compact([]string{norm.NFC.String(cluster), cluster, norm.NFD.String(cluster)})
		for e := range f.candidates(cluster, region) {
			if slices.ContainsFunc(spellings, e.hasAll) {
				return e.instance(f.style), nil
			}
		}
		return nil, nil
	})
	return found
}

// candidates yields the faces to try for some text that is not an emoji, best first.
func (f *Font) candidates(text string, region Region) iter.Seq[*entry] {
	// Emoji fonts have digits only to make keycaps of, and wide spaces.
	refusesPictures := text[0] < utf8.RuneSelf || strings.ContainsRune(text, textSelector)
	isPlain := func(e *entry) bool { return !e.hasPictures }
	isInColor := func(e *entry) bool { return e.hasPictures }
	type search struct {
		sources []int
		admits  func(*entry) bool
	}
	var searches []search
	if region != 0 {
		isOfRegion := func(e *entry) bool { return e.regions&region != 0 && isPlain(e) }
		searches = append(searches, search{[]int{userSource, bundledSource, systemSource}, isOfRegion})
	}
	searches = append(searches, search{[]int{userSource, bundledSource}, isPlain})
	if !refusesPictures {
		// A symbol that only the emoji font has here then looks the same whatever is installed.
		searches = append(searches, search{[]int{userSource, bundledSource}, isInColor})
	}
	searches = append(searches, search{[]int{systemSource}, isPlain})
	searches = append(searches, search{[]int{userSource, bundledSource, systemSource}, isInColor})

	return func(yield func(*entry) bool) {
		for _, e := range f.named {
			if (isPlain(e) || !refusesPictures) && !yield(e) {
				return
			}
		}
		for _, search := range searches {
			for _, source := range search.sources {
				for _, e := range f.rank(source) {
					if search.admits(e) && !yield(e) {
						return
					}
				}
			}
		}
	}
}

// rank orders the faces of a source by nearness of style, and then with serifs or without, as the font is.
func (f *Font) rank(source int) []*entry {
	entries, _ := f.ranked[source].get(f.named[0], func() (alike []*entry, _ error) {
		var others []*entry
		for _, e := range f.library.source(source) {
			if source == bundledSource || e.isSans() == f.named[0].isSans() {
				alike = append(alike, e)
			} else {
				others = append(others, e)
			}
		}
		return slices.SortedStableFunc(slices.Values(append(alike, others...)), byDistance(f.style)), nil
	})
	return entries
}

func (e *entry) hasAll(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return !harfbuzz.IsDefaultIgnorable(char) && !e.has(char) })
}
