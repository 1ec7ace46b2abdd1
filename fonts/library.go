// Package fonts finds, opens, shapes with and subsets fonts.
//
// A [Library] selects a [Font] for a family and style; the font gives a [Shaper] for a language and features;
// the shaper turns text into a [Word] of glyphs, each run of them from one [Face]. All of these are safe to share
// between goroutines. Every length is an [Em], so the package knows no sizes, and nothing of lines, pages or PDF.
package fonts

import (
	"cmp"
	"io/fs"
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
	// FS, if it is set, holds Dirs in place of the disk.
	FS fs.FS
	// NoSystemFonts makes results independent of what is installed on the machine.
	NoSystemFonts bool
}

// Library is the fonts that documents can use, and the words shaped with them. It reads no file until asked for a font.
type Library struct {
	bundled      []*entry
	user, system func() catalogue
	fonts        memo[Query, *Font]
	expected     memo[string, bool]
	words        wordcache.Cache[Word]
}

// NewLibrary returns a library over the bundled fonts and those that options name.
func NewLibrary(options Options) *Library {
	dirs := slices.Clone(options.Dirs)
	return &Library{
		bundled: bundledEntries(),
		user: sync.OnceValue(func() catalogue {
			if options.FS != nil {
				return scanFS(options.FS, dirs)
			}
			return scan(dirs)
		}),
		system: sync.OnceValue(func() catalogue {
			if options.NoSystemFonts {
				return catalogue{}
			}
			return scanSystem()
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
	// are the bundled fonts. A name that ends in ? is passed over if there is no such family, as on the web,
	// and Arial?, Times? and the like are the bundled fonts of the same widths.
	Family string
	// Weight is Regular if zero.
	Weight Weight
	Italic bool
	// Stretch counts the width classes from normal: -4 is the most condensed, and 4 the most expanded.
	Stretch int
	// Declared, unless it is nil, has the document's own faces.
	Declared *Declared
}

// Select returns the font that best fits a query. Its error is a new [*diag.Diagnostic], for the caller to give a
// position.
func (l *Library) Select(query Query) (*Font, error) {
	query.Weight = min(max(cmp.Or(query.Weight, Regular), 1), 1000)
	query.Family = strings.Clone(query.Family) // It is kept, and may be a slice of a whole document.
	known := &l.fonts
	if query.Declared != nil {
		known = &query.Declared.fonts
	}
	return known.get(query, func() (*Font, error) {
		font := &Font{library: l, style: style{weight: query.Weight, italic: query.Italic, stretch: query.Stretch}}
		for _, family := range splitFamilies(query.Family) {
			if err := font.name(family, query.Declared); err != nil {
				return nil, err
			}
		}
		if err := font.openFirst(); err != nil {
			return nil, err
		}
		return font, nil
	})
}

// Expect tells the library that some document declares a family, so that Check lets its name pass.
func (l *Library) Expect(family string) {
	_, _ = l.expected.get(foldName(family), func() (bool, error) { return true, nil })
}

// Check returns the error that every query for a list of families would have. It opens no optional or declared one.
func (l *Library) Check(families string) error {
	for _, family := range splitFamilies(families) {
		if strings.HasSuffix(family, "?") || l.expected.has(foldName(family)) {
			continue
		}
		if _, err := l.Select(Query{Family: family}); err != nil {
			return err
		}
	}
	return nil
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
