// Package highlight finds the keywords, strings and comments of source code, with chroma's grammars, and has
// chroma's themes. It knows nothing of content or scripts, and never changes the code: it only classifies it.
package highlight

import (
	"archive/zip"
	_ "embed"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight/grammar"
)

//go:generate go run ./pack
//go:embed chroma.zip
var packed string

// catalogue unpacks each language and theme when it is first wanted.
type catalogue struct {
	grammar.Index
	languages map[string]func() *Language
	themes    map[string]func() grammar.Theme
}

var everything = sync.OnceValue(func() *catalogue {
	archive := must(zip.NewReader(strings.NewReader(packed), int64(len(packed))))
	c := &catalogue{languages: map[string]func() *Language{}, themes: map[string]func() grammar.Theme{}}
	for _, file := range archive.File {
		if name, ok := strings.CutPrefix(file.Name, grammar.LanguageFolder); ok {
			c.languages[name] = sync.OnceValue(func() *Language {
				return c.newLanguage(name, unpack[grammar.Language](file))
			})
		} else if name, ok := strings.CutPrefix(file.Name, grammar.ThemeFolder); ok {
			c.themes[name] = sync.OnceValue(func() grammar.Theme { return unpack[grammar.Theme](file) })
		} else {
			c.Index = unpack[grammar.Index](file)
		}
	}
	return c
})

// must is for the embedded archive, which cannot be faulty since a test reads all of it.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unpack[T any](file *zip.File) (value T) {
	err := json.NewDecoder(must(file.Open())).Decode(&value)
	return must(value, err)
}

// Language is a grammar, which any number of goroutines may use.
type Language struct {
	grammar.Language
	name      string
	catalogue *catalogue
	// patterns has one for each rule. Most are never needed.
	patterns []func() *regexp2.Regexp
}

// longestMatch is hundreds of times what a sound match takes, so that a busy machine gives the same pages.
const longestMatch = time.Second

func (c *catalogue) newLanguage(name string, data grammar.Language) *Language {
	l := &Language{Language: data, name: name, catalogue: c}
	for i := range data.Rules {
		l.patterns = append(l.patterns, sync.OnceValue(func() *regexp2.Regexp {
			pattern := regexp2.MustCompile(data.Rules[i].Pattern)
			pattern.MatchTimeout = longestMatch
			return pattern
		}))
	}
	return l
}

func (c *catalogue) find(name string) *Language {
	if load := c.languages[c.Languages[strings.ToLower(strings.TrimSpace(name))]]; load != nil {
		return load()
	}
	return nil
}

// Find returns the language with a name, an alias or a file extension in any letter case, or nil.
func Find(name string) *Language { return everything().find(name) }

// LanguageNames yields all that Find knows.
func LanguageNames() iter.Seq[string] {
	return slices.Values(slices.Sorted(maps.Keys(everything().Languages)))
}

// Kinds returns the name of each kind of token. It must not be changed.
func Kinds() []string { return everything().Kinds }

// FindTheme returns the theme with a name in any letter case, or nil. It must not be changed.
func FindTheme(name string) grammar.Theme {
	if load := everything().themes[strings.ToLower(strings.TrimSpace(name))]; load != nil {
		return load()
	}
	return nil
}

// ThemeNames yields all that FindTheme knows.
func ThemeNames() iter.Seq[string] { return slices.Values(everything().Themes) }
