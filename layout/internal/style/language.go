package style

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/internal/hyphen"
)

// scriptOf returns the usual script of a language, and whether the language is known. It is "Zzzz" for no language.
func scriptOf(tag string) (script string, known bool) {
	if tag == "en" {
		return "Latn", true // The tables of all languages would take a while to page in.
	}
	parsed, err := language.Parse(tag)
	if parsed.IsRoot() {
		return "Zzzz", err == nil
	}
	likeliest, _ := parsed.Script()
	return likeliest.String(), true
}

func runsLeftward(tag string, otherwise bool) bool {
	script, _ := scriptOf(tag)
	if script == "Zzzz" {
		return otherwise
	}
	return slices.Contains([]string{"Arab", "Aran", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm", "Rohg", "Mand", "Samr"}, script)
}

// readLanguage finds the patterns and the exceptions to them.
func (c *Computed) readLanguage() {
	var found bool
	if fonts.RegionOf(c.Lang) != 0 {
		c.Patterns, _ = hyphen.For("en") // Western words in East Asian text are nearly always English.
	} else if c.Patterns, found = hyphen.For(c.Lang); !found {
		switch script, known := scriptOf(c.Lang); {
		case !known:
			c.Doubt = fmt.Sprintf("the language %q is unknown, so its words are not hyphenated", c.Lang)
		case c.Hyphenate && (script == "Latn" || script == "Cyrl") && !strings.HasPrefix(c.Lang+"-", "vi-"):
			c.Doubt, c.DoubtNeedsLength = fmt.Sprintf("there are no hyphenation patterns for the language %q, so its words break only at soft hyphens", c.Lang), true
		}
	}
	for word := range strings.FieldsSeq(strings.ToLower(c.Hyphenation)) {
		if c.Exceptions == nil {
			c.Exceptions = map[string][]int{}
		}
		points, letters := []int{}, 0
		for part := range strings.SplitSeq(word, "-") {
			letters += utf8.RuneCountInString(part)
			points = append(points, letters)
		}
		c.Exceptions[strings.ReplaceAll(word, "-", "")] = points
	}
}
