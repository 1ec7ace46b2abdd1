package fonts

import (
	"slices"
	"strings"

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
	fallbacks memo[string, *entry]
	shapers   memo[Shaping, *Shaper]
}

// fallback returns the first face that has the whole of a cluster, or nil. The order is: the families of the query,
// the user's folders, the bundled fonts, the system; and within each of the last three, by nearness of style.
func (f *Font) fallback(cluster string) *entry {
	found, _ := f.fallbacks.get(strings.Clone(cluster), func() (*entry, error) {
		spellings := slices.Compact([]string{norm.NFC.String(cluster), cluster, norm.NFD.String(cluster)})
		covers := func(e *entry) bool { return slices.ContainsFunc(spellings, e.hasAll) }
		if i := slices.IndexFunc(f.named, covers); i >= 0 {
			return f.named[i], nil
		}
		bundled := func() catalogue { return catalogue{entries: f.library.bundled} }
		for _, source := range [...]func() catalogue{f.library.user, bundled, f.library.system} {
			entries := slices.SortedStableFunc(slices.Values(source().entries), byDistance(f.style))
			if i := slices.IndexFunc(entries, covers); i >= 0 {
				return entries[i], nil
			}
		}
		return nil, nil
	})
	return found
}

func (e *entry) hasAll(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return !harfbuzz.IsDefaultIgnorable(char) && !e.has(char) })
}
