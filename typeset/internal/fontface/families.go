package fontface

import (
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// webSerif is the family of a page that names none, or none that there is. It has the widths of Times.
const webSerif = "Liberation Serif"

// mostFamilies is more than any real list has. Later ones are passed over.
const mostFamilies = 64

// Families turns the value of CSS's font-family into that of a [fonts.Query], in which any named family may be missing.
func Families(value string) (string, bool) {
	var names []string
	hasGeneric := false
	for _, part := range css.SplitAtCommas(css.Tokens(value)) {
		name, ok := FamilyName(part)
		if !ok {
			return "", false
		}
		if len(names) == mostFamilies {
			continue
		}
		if generic := genericFamily(css.Lower(name)); generic != "" && part[0].Kind == css.Ident {
			names = append(names, generic)
			hasGeneric = true
		} else {
			names = append(names, name+"?")
		}
	}
	if !hasGeneric {
		names = append(names, webSerif)
	}
	return strings.Join(names, ","), true
}

// FamilyName reads a string, or some words.
func FamilyName(tokens []css.Token) (string, bool) {
	tokens = css.Solid(tokens)
	if len(tokens) == 1 && tokens[0].Kind == css.String {
		// These would be taken for punctuation in a query.
		return strings.NewReplacer(",", " ", "?", " ", `"`, " ", "'", " ").Replace(tokens[0].Text), true
	}
	var words []string
	for _, token := range tokens {
		if token.Kind != css.Ident || strings.ContainsAny(token.Text, `,?"'`) {
			return "", false
		}
		words = append(words, token.Text)
	}
	name := strings.Join(words, " ")
	switch css.Lower(name) {
	case "", "inherit", "initial", "unset", "revert", "default":
		return "", false
	}
	return name, true
}

// genericFamily returns the bundled family for one of CSS's generic names, or "". Those that Chromium on Linux
// passes over, such as ui-serif, are passed over here too.
func genericFamily(name string) string {
	switch name {
	case "serif", "cursive", "fantasy":
		return webSerif
	case "sans-serif", "system-ui":
		return "sans-serif"
	case "monospace":
		return name
	}
	return ""
}
