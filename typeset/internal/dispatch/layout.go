package dispatch

import (
	"maps"
	"strings"
	"sync"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Layout is what all the runs of one compiled layout share. Any number of goroutines may use it at once.
type Layout struct {
	// RuleNames is for statistics and stack traces.
	RuleNames report.RuleNames

	looks *cascade.Looks
	// sources has imports before their importers, so that an index is a precedence.
	sources []*diag.Source
	// knownNames gives the names of fields that the layout's own strings have.
	knownNames func() map[string]bool
	// plainScope has no prefixes.
	plainScope    *scope
	rules, styles rules.Cache
}

// NewLayout takes a layout's files, and a function that gives the strings that its author wrote.
func NewLayout(looks *cascade.Looks, sources []*diag.Source, literals func() map[string]bool) *Layout {
	l := &Layout{looks: looks, sources: sources}
	l.knownNames = sync.OnceValue(func() map[string]bool { return namesIn(literals()) })
	l.plainScope = newScope(nil, &xpath.Strict{IsKnown: l.isKnownName})
	return l
}

func (l *Layout) isKnownName(name string) bool { return l.knownNames()[name] }

// IsStrict says whether a name in a script's XPath that is nowhere in the data may be an error. That leaves out
// the built-in styles. They ask for all that a vocabulary allows, so a name that they miss is no slip.
func IsStrict(source *diag.Source) bool { return !report.IsBuiltin(source.At(0)) }

// namesIn returns the names in those of a layout's strings that could be XPath. Prose, such as "Your name: ", is not.
func namesIn(literals map[string]bool) map[string]bool {
	isSeparator := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_-.", c)
	}
	names := map[string]bool{}
	for text := range literals {
		if strings.Contains(text, " ") && !strings.ContainsAny(text, "/[(@|=*+<>") {
			continue
		}
		for name := range strings.FieldsFuncSeq(text, isSeparator) {
			names[name] = true
		}
	}
	return names
}

// scope is a set of namespace prefixes, with all that has been compiled under it.
type scope struct {
	options     xpath.Options
	expressions *script.XPathScope
	patterns    memo.Map[patternKey, *rules.Pattern]
	wider       memo.Map[[2]string, *scope]
}

type patternKey struct {
	text     string
	isStrict bool
}

func newScope(namespaces map[string]string, strict *xpath.Strict) *scope {
	options := xpath.Options{Namespaces: namespaces, AnyNamespace: true, DocumentPrefixes: true, Strict: strict}
	return &scope{options: options, expressions: script.NewXPathScope(options)}
}

func (s *scope) pattern(text string, isStrict bool) (*rules.Pattern, error) {
	return s.patterns.Get(patternKey{text, isStrict}, func() (*rules.Pattern, error) {
		options := s.options
		if !isStrict {
			options.Strict = nil
		}
		alternatives, err := xpath.CompilePattern(text, options)
		return &rules.Pattern{Text: text, Alternatives: alternatives}, err
	})
}

// with returns the scope that has one more prefix.
func (s *scope) with(prefix, uri string) *scope {
	key := [2]string{prefix, uri}
	if wider, ok := s.wider.Load(key); ok {
		return wider
	}
	namespaces := map[string]string{}
	maps.Copy(namespaces, s.options.Namespaces)
	namespaces[prefix] = uri
	return s.wider.Store(key, newScope(namespaces, s.options.Strict))
}
