package style

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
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

// runsLeftward returns otherwise for a tag that names no script, such as "und".
func runsLeftward(tag string, otherwise bool) bool {
	switch script, _ := scriptOf(tag); script {
	case "Zzzz":
		return otherwise
	case "Arab", "Aran", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm", "Rohg", "Mand", "Samr":
		return true
	}
	return false
}

func (p *Properties) applyLanguage(own *content.Style) {
	lang := own.Lang
	if !lang.IsSet && !p.IsLangGiven {
		lang = own.AssumedLang
	}
	if lang.IsSet && lang.Value != p.Lang {
		p.Lang = lang.Value
		// An assumption does not overrule a direction that was given.
		// In CSS, no language does.
		if !p.CSSModel && (own.Lang.IsSet || !p.IsDirectionGiven) {
			p.RightToLeft = runsLeftward(lang.Value, p.RightToLeft)
		}
	}
	p.RightToLeft = own.RightToLeft.Or(p.RightToLeft)
	p.IsLangGiven = p.IsLangGiven || own.Lang.IsSet
	p.IsDirectionGiven = p.IsDirectionGiven || own.Lang.IsSet || own.RightToLeft.IsSet || p.CSSModel
}

// LangOfNumbers is the language in which amounts are read. A guess must not change what "1,250" means.
func (p *Properties) LangOfNumbers() string {
	if p.IsLangGiven {
		return p.Lang
	}
	return "en"
}

// RepeatsHyphenBefore reports whether a compound that breaks at its hyphen has it again on the next line, before a
// part that starts with some letter.
func (c *Computed) RepeatsHyphenBefore(letter rune) bool {
	// In code, a second hyphen would be taken for part of the name.
	if !unicode.IsLetter(letter) || c.WhiteSpace == content.Preserve || c.Font.Face.Metrics.FixedPitch {
		return false
	}
	primary, _, _ := strings.Cut(strings.ToLower(c.Lang), "-")
	switch primary {
	case "cs", "dsb", "hr", "pl", "pt", "sk":
		return true
	case "es":
		return !unicode.IsUpper(letter) // A capital shows well enough that the hyphen belongs to the name.
	}
	return false
}

// readLanguage finds the patterns and the exceptions to them.
func (c *Computed) readLanguage() {
	script, isKnown := scriptOf(c.Lang)
	c.IsWestern = script == "Latn" && !c.RightToLeft

	patternsOf := c.Lang
	if fonts.RegionOf(c.Lang) != 0 {
		patternsOf = "en" // Western words in East Asian text are nearly always English.
	}
	var hasPatterns bool
	// The patterns of Thai find the places where a line may end without a hyphen: see package syllable.
	if script != "Thai" {
		c.Patterns, hasPatterns = hyphen.For(patternsOf)
	}
	// Vietnamese has a space after every syllable.
	needsPatterns := c.Hyphenate && (script == "Latn" || script == "Cyrl") && !strings.HasPrefix(c.Lang+"-", "vi-")
	switch {
	case hasPatterns || !c.IsLangGiven:
	case !isKnown:
		c.LanguageWarning = fmt.Sprintf("the language %q is unknown, so its words are not hyphenated", c.Lang)
	case needsPatterns:
		c.LanguageWarning = fmt.Sprintf(
			"there are no hyphenation patterns for the language %q, so its words break only at soft hyphens", c.Lang)
		c.WarnsOnlyOfLongText = true
	}
	for word := range strings.FieldsSeq(strings.ToLower(c.Hyphenation)) {
		if c.Exceptions == nil {
			c.Exceptions = map[string][]int{}
		}
		points := []int{}
		letters := 0
		for part := range strings.SplitSeq(word, "-") {
			letters += utf8.RuneCountInString(part)
			points = append(points, letters)
		}
		c.Exceptions[strings.ReplaceAll(word, "-", "")] = points
	}
}
