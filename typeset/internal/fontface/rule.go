package fontface

import (
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Rule is what an @font-face says.
type Rule struct {
	// Declaration has no files yet.
	fonts.Declaration
	// Addresses are those of the sources in formats that can be read.
	Addresses []string
}

// ReadRule reads the descriptors of an @font-face. A wrong one is passed over, as CSS says.
// It reports false if the rule lacks its family or its src.
func ReadRule(descriptors []css.Declaration) (rule Rule, ok bool) {
	hasSource := false
	for _, d := range descriptors {
		firstWord, _, _ := strings.Cut(css.Lower(strings.TrimSpace(d.Value)), " ")
		switch d.Name {
		case "font-family":
			if name, isName := FamilyName(css.Tokens(d.Value)); isName {
				rule.Family = name
			}
		case "src":
			hasSource = true
			rule.Addresses, rule.Locals = readSources(d.Value)
		case "font-weight":
			if lightest, boldest, isRight := Weights(d.Value); isRight {
				rule.Lightest, rule.Boldest = lightest, boldest
			}
		case "font-style":
			rule.Italic = firstWord == "italic" || firstWord == "oblique" && !startsUpright(d.Value)
		case "font-stretch", "font-width":
			// Of a range, which a variable font has, only the usual width is used.
			if stretch, isOne := Stretch(strings.TrimSpace(d.Value)); isOne {
				rule.Stretch = stretch
			}
		case "unicode-range":
			if ranges, isRight := Ranges(d.Value); isRight {
				rule.Ranges = ranges
			}
		}
	}
	return rule, rule.Family != "" && hasSource
}

// startsUpright reports whether a range of angles, as in "oblique 0deg 10deg", includes no slant at all.
func startsUpright(style string) bool {
	return css.Contains(css.Tokens(style), func(t css.Token) bool { return t.Kind == css.Dimension && t.Number == 0 })
}

func readSources(value string) (addresses, locals []string) {
	for _, source := range css.SplitAtCommas(css.Tokens(value)) {
		source = css.Solid(source)
		if len(source) == 0 {
			continue
		}
		if address, isURL := source[0].Address(); isURL && !css.Contains(source[1:], isObsoleteFormat) {
			addresses = append(addresses, address)
		} else if name, isName := FamilyName(source[0].Children); isName && source[0].Calls("local") {
			locals = append(locals, name)
		}
	}
	return addresses, locals
}

func isObsoleteFormat(t css.Token) bool {
	format := css.Lower(t.Text)
	return format == "embedded-opentype" || format == "eot" || format == "svg"
}
