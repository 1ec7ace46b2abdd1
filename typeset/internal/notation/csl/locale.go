package csl

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type termKey struct {
	name, form string
	// gender is that of the nouns which an ordinal goes with, or "".
	gender string
}

type term struct {
	single, multiple string
	// gender is that of a noun.
	gender string
	// match says which digits an ordinal is chosen by.
	match string
}

// localeLayer is a locale file, or a locale element of a style.
type localeLayer struct {
	language string
	terms    map[termKey]term
	dates    map[string]*dateElement
	options  map[string]bool
}

// locale has what all the layers for a language come to.
type locale struct {
	localeLayer
	quotes rich.Quotes
}

func newLayer(language string) *localeLayer {
	return &localeLayer{
		language: language,
		terms:    map[termKey]term{},
		dates:    map[string]*dateElement{},
		options:  map[string]bool{},
	}
}

func (r *styleReader) locale(n *xmlsrc.Node) *localeLayer {
	layer := newLayer(attribute(n, "xml:lang"))
	for _, child := range elementsIn(n) {
		switch child.LocalName() {
		case "style-options":
			for option := range child.Attributes() {
				layer.options[option.Name()] = option.Text() == "true"
			}
		case "date":
			layer.dates[attribute(child, "form")] = r.date(child)
		case "terms":
			for _, t := range elementsIn(child) {
				key := termKey{attribute(t, "name"), cmp.Or(attribute(t, "form"), "long"), attribute(t, "gender-form")}
				layer.terms[key] = readTerm(t)
			}
		}
	}
	return layer
}

func readTerm(n *xmlsrc.Node) term {
	t := term{single: n.Text(), gender: attribute(n, "gender"), match: attribute(n, "match")}
	if strings.TrimSpace(t.single) == "" && strings.Contains(t.single, "\n") {
		t.single = ""
	}
	if single := childNamed(n, "single"); single != nil {
		t.single = single.Text()
	}
	t.multiple = t.single
	if multiple := childNamed(n, "multiple"); multiple != nil {
		t.multiple = multiple.Text()
	}
	return t
}

// dialectFor returns the name of the locale file that is nearest to a language, or "" if there is none.
func (index localeIndex) dialectFor(tag string) string {
	parsed := language.Make(tag)
	base, _, _ := parsed.Raw()
	script, _ := parsed.Script()
	region, _ := parsed.Region()
	// The region is guessed if it is not given, and so zh-Hant finds zh-TW. A bare language has its primary dialect.
	candidates := []string{fmt.Sprintf("%v-%v", base, region), fmt.Sprintf("%v-%v-%v", base, script, region)}
	for _, dialect := range candidates {
		if _, exists := index.Dialects[dialect]; exists && strings.Contains(tag, "-") {
			return dialect
		}
	}
	if base.String() == "no" {
		return index.Primary["nb"]
	}
	return index.Primary[base.String()]
}

// localeFor lays the style's own terms over those of the files, each from the general to the particular.
func (s *Style) localeFor(tag string) (*locale, error) {
	index, err := readLocaleIndex()
	if err != nil {
		return nil, err
	}
	base, _, _ := strings.Cut(tag, "-")
	dialect := cmp.Or(index.dialectFor(tag), tag)
	l := &locale{localeLayer: *newLayer(dialect)}
	for _, name := range slices.Compact([]string{"en-US", index.Primary[base], dialect}) {
		if _, exists := index.Dialects[name]; !exists {
			continue
		}
		layer, err := loadLocale(name)
		if err != nil {
			return nil, err
		}
		l.cover(layer)
	}
	for _, name := range slices.Compact([]string{"", base, dialect}) {
		for _, layer := range s.locales {
			if layer.language == name {
				l.cover(layer)
			}
		}
	}
	l.quotes = rich.Quotes{
		Open:            l.word("open-quote"),
		Close:           l.word("close-quote"),
		InnerOpen:       l.word("open-inner-quote"),
		InnerClose:      l.word("close-inner-quote"),
		TakePunctuation: l.options["punctuation-in-quote"],
	}
	return l, nil
}

func (l *locale) cover(layer *localeLayer) {
	isOrdinal := func(key termKey, _ term) bool { return strings.HasPrefix(key.name, "ordinal") }
	for key, t := range layer.terms {
		// The ordinals make sense only as a set.
		if isOrdinal(key, t) {
			maps.DeleteFunc(l.terms, isOrdinal)
			break
		}
	}
	maps.Copy(l.terms, layer.terms)
	maps.Copy(l.dates, layer.dates)
	maps.Copy(l.options, layer.options)
}

// term falls back from one form to another, and is "" if there is none.
func (l *locale) term(name, form string, isPlural bool) string {
	t, exists := l.terms[termKey{name: name, form: form}]
	switch {
	case exists && isPlural:
		return t.multiple
	case exists:
		return t.single
	case form == "verb-short":
		return l.term(name, "verb", isPlural)
	case form == "symbol":
		return l.term(name, "short", isPlural)
	case form != "long":
		return l.term(name, "long", isPlural)
	}
	return ""
}

func (l *locale) word(name string) string { return l.term(name, "long", false) }

func (l *locale) genderOf(noun string) string {
	return l.terms[termKey{name: noun, form: "long"}].gender
}

func (l *locale) gendered(name, gender string) (term, bool) {
	for _, tried := range []string{gender, "", "masculine"} {
		if t, exists := l.terms[termKey{name, "long", tried}]; exists {
			return t, true
		}
	}
	return term{}, false
}

// ordinalSuffix returns the "nd" of "2nd".
func (l *locale) ordinalSuffix(number int, gender string) string {
	general, hasGeneral := l.gendered("ordinal", gender)
	if fourth, hasFourth := l.gendered("ordinal-04", gender); hasFourth && !hasGeneral {
		// In CSL 1.0 the fourth term was for all numbers but those like 1st, 2nd and 3rd.
		general = fourth
		if number%100/10 == 1 {
			return fourth.single
		}
	}
	for _, digits := range []int{number % 100, number % 10} {
		t, exists := l.gendered("ordinal-"+twoDigits(digits), gender)
		isRuledOut := t.match == "whole-number" && number != digits ||
			t.match == "last-two-digits" && number%100 != digits
		if exists && !isRuledOut {
			return t.single
		}
	}
	return general.single
}
