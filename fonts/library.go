// Package fonts finds, opens, shapes with and subsets fonts.
//
// A [Library] selects a [Font] for a family and style; the font gives a [Shaper] for a language and features;
// the shaper turns text into a [Word] of glyphs, each run of them from one [Face]. All of these are safe to share
// between goroutines. Every length is an [Em], so the package knows no sizes, and nothing of lines, pages or PDF.
package fonts

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/wordcache"
)

// Options says where a library looks, besides the bundled fonts.
type Options struct {
	// Dirs are searched, with their subfolders, before the bundled fonts.
	Dirs []string
	// NoSystemFonts makes results independent of what is installed on the machine.
	NoSystemFonts bool
}

// Library is the fonts that documents can use, and the words shaped with them. It reads no file until asked for a font.
type Library struct {
	bundled      []*entry
	user, system func() catalogue
	fonts        memo[Query, *Font]
	words        wordcache.Cache[Word]
}

// NewLibrary returns a library over the bundled fonts and those that options name.
func NewLibrary(options Options) *Library {
	dirs := slices.Clone(options.Dirs)
	return &Library{
		bundled: bundledEntries(),
		user:    sync.OnceValue(func() catalogue { return scan(dirs) }),
		system: sync.OnceValue(func() catalogue {
			if options.NoSystemFonts {
				return catalogue{}
			}
			return scan(systemDirs())
		}),
	}
}

// Weight is the boldness of a face, from 1 to 1000 as in CSS.
type Weight int

// The weights that most families have.
const (
	Regular Weight = 400
	Bold    Weight = 700
)

// Query asks for a font.
type Query struct {
	// Family is a name, or several between commas of which the later supply the characters that the earlier lack.
	// Letter case and spaces do not matter. The generic names serif (the default), sans-serif and monospace
	// are the bundled fonts.
	Family string
	// Weight is Regular if zero.
	Weight Weight
	Italic bool
}

// Select returns the font that best fits a query. Its error is a new [*diag.Diagnostic], for the caller to give a
// position.
func (l *Library) Select(query Query) (*Font, error) {
	query.Weight = min(max(cmp.Or(query.Weight, Regular), 1), 1000)
	query.Family = strings.Clone(query.Family) // It is kept, and may be a slice of a whole document.
	return l.fonts.get(query, func() (*Font, error) {
		font := &Font{library: l, style: style{weight: query.Weight, italic: query.Italic}}
		for _, family := range splitFamilies(query.Family) {
			best, err := l.find(family, font.style)
			if err != nil {
				return nil, err
			}
			font.named = append(font.named, best)
		}
		var err error
		if font.Face, err = font.named[0].open(); err != nil {
			return nil, err
		}
		font.Mismatch = font.named[0].mismatch(font.style)
		return font, nil
	})
}

func splitFamilies(list string) []string {
	var families []string
	for name := range strings.SplitSeq(list, ",") {
		name = strings.Trim(name, " \t\r\n\"'")
		if name != "" {
			families = append(families, name)
		}
	}
	if families == nil {
		return []string{"serif"}
	}
	return families
}

// find looks no further than it must: a generic name reads no folder, and the system is scanned only after a miss.
func (l *Library) find(family string, want style) (*entry, error) {
	key := foldName(family)
	if bundled := genericFamily(key); bundled != "" {
		return closest(l.bundled, foldName(bundled), want), nil
	}
	user := l.user()
	best := closest(slices.Concat(user.entries, l.bundled), key, want)
	if len(user.faults) > 0 && (best == nil || best.mismatch(want) != "") {
		// What could not be read may be the very face that is wanted.
		return nil, diag.Errorf(diag.Pos{}, "looking for the font family %q: %w", family, user.faults[0])
	}
	if best == nil {
		best = closest(l.system().entries, key, want)
	}
	if best == nil {
		hint := cmp.Or(diag.Suggest(family, l.familyNames), "install it, or name its folder with --font-path")
		return nil, diag.Errorf(diag.Pos{}, "no font family is named %q", family).WithHint(hint)
	}
	return best, nil
}

func (l *Library) familyNames(yield func(string) bool) {
	names := []string{"serif", "sans-serif", "monospace"}
	for _, e := range slices.Concat(l.user().entries, l.bundled, l.system().entries) {
		names = append(names, e.family)
	}
	slices.Values(slices.Compact(names))(yield)
}
