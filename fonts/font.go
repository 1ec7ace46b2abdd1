package fonts

import (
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
	if first, _ := utf8.DecodeRuneInString(cluster); first < 0x1100 {
		region = 0
	}
	found, _ := f.fallbacks.get(need{strings.Clone(cluster), region}, func() (*entry, error) {
		spellings := slices.Compact([]string{norm.NFC.String(cluster), cluster, norm.NFD.String(cluster)})
		covers := func(e *entry) bool { return slices.ContainsFunc(spellings, e.hasAll) }
		if i := slices.IndexFunc(f.named, covers); i >= 0 {
			return f.named[i], nil
		}
		for _, wanted := range slices.Compact([]Region{region, 0}) {
			for source := range f.ranked {
				entries := f.rank(source)
				if i := slices.IndexFunc(entries, func(e *entry) bool { return e.regions&wanted == wanted && covers(e) }); i >= 0 {
					return entries[i].instance(f.style), nil
				}
			}
		}
		return nil, nil
	})
	return found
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
