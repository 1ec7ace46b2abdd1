// Package locale writes numbers, money and dates as the Unicode CLDR says each locale does.
// It does no arithmetic and knows nothing of scripts.
package locale

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/text/language"
)

//go:generate go run ./pack /usr/share/unicode/cldr/common

// packed has a line for each locale: its tag, its parent's, then each key=value in which the two differ,
// all parted by tabs. The items of a list are parted by bars.
//
//go:embed cldr.txt
var packed string

// Locale is the conventions of one language and place. It is immutable.
type Locale struct {
	tag    string
	fields map[string]string
	// digits are nil for 0 to 9.
	digits   []rune
	patterns [formCount]numberPattern
}

type entry struct {
	line   string
	once   sync.Once
	locale *Locale
}

const rootTag = "root"

var index = sync.OnceValue(func() map[string]*entry {
	entries := make(map[string]*entry, 1024)
	for line := range strings.Lines(packed) {
		tag, rest, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		entries[tag] = &entry{line: rest}
	}
	return entries
})

func load(tag string) *Locale {
	e := index()[tag]
	if e == nil {
		return nil
	}
	e.once.Do(func() {
		l := &Locale{tag: tag, fields: map[string]string{}}
		for ancestor := e; ancestor != nil; {
			parent, fields, _ := strings.Cut(ancestor.line, "\t")
			for field := range strings.SplitSeq(fields, "\t") {
				key, value, _ := strings.Cut(field, "=")
				if _, overridden := l.fields[key]; !overridden {
					l.fields[key] = value
				}
			}
			ancestor = index()[parent]
		}
		l.prepareNumbers()
		e.locale = l
	})
	return e.locale
}

// Find returns the locale for a BCP 47 tag. A region without conventions of its own takes its language's.
func Find(tag string) (*Locale, error) {
	if l := load(tag); l != nil && tag != rootTag {
		return l, nil
	}
	parsed, err := Parse(tag)
	if err != nil {
		return nil, err
	}
	if len(parsed.Extensions()) > 0 {
		return nil, fmt.Errorf("the locale %.80q has an extension, which formats do not follow", tag)
	}
	base, _, region := parsed.Raw()
	script, _ := parsed.Script()
	written := base.String() + "-" + script.String()
	candidates := []string{written + "-" + region.String(), written}
	if usual, _ := language.Make(base.String()).Script(); usual == script {
		candidates = []string{candidates[0], base.String() + "-" + region.String(), base.String()}
	}
	for _, candidate := range candidates {
		if l := load(candidate); l != nil {
			return l, nil
		}
	}
	return nil, fmt.Errorf("there are no formats for the locale %.80q", tag)
}

// Parse reads a BCP 47 tag that names a language.
func Parse(tag string) (language.Tag, error) {
	parsed, err := language.Parse(tag)
	if base, _, _ := parsed.Raw(); err != nil || base == (language.Base{}) {
		return language.Und, fmt.Errorf("%.80q is not a locale; one looks like en, de-CH or zh-Hant", tag)
	}
	return parsed, nil
}

// writeDigits writes ASCII digits in the locale's own.
func (l *Locale) writeDigits(out *strings.Builder, digits string) {
	if l.digits == nil {
		out.WriteString(digits)
		return
	}
	for _, digit := range digits {
		out.WriteRune(l.digits[digit-'0'])
	}
}
