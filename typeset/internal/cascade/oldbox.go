package cascade

import (
	"slices"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// oldBoxProperties are those of the first draft of flexbox, which templates for wkhtmltopdf have to use.
var oldBoxProperties = [...]struct {
	name, standard string
	// words has pairs of an old keyword and today's. Other values have not changed.
	words [][2]string
}{
	{"-webkit-box-flex", "flex-grow", nil},
	{"-webkit-box-align", "align-items", nil},
	{"-webkit-box-pack", "justify-content", [][2]string{{"justify", "space-between"}}},
	{"-webkit-box-orient", "flex-direction", [][2]string{
		{"horizontal", "row"}, {"inline-axis", "row"}, {"vertical", "column"}, {"block-axis", "column"},
	}},
}

// oldBoxShorthand returns one of those as a shorthand for today's property.
func oldBoxShorthand(name string) (shorthand, bool) {
	for _, old := range oldBoxProperties {
		if old.name != name {
			continue
		}
		translate := func(tokens []css.Token) [][]css.Token {
			if len(tokens) != 1 {
				return nil
			}
			if i := slices.IndexFunc(old.words, func(pair [2]string) bool { return tokens[0].Is(pair[0]) }); i >= 0 {
				tokens = css.Tokens(old.words[i][1])
			}
			return [][]css.Token{tokens}
		}
		return shorthand{[]string{old.standard}, translate}, true
	}
	return shorthand{}, false
}
