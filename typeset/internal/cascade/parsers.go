package cascade

import (
	"strings"

	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

func weight(v *Value) int {
	if text := v.Literal.asText(); text == "" || strings.ContainsAny(text[:1], "0123456789") {
		return v.Int(1, 1000)
	}
	weights := [...]int{300, 400, 400, 500, 600, 700, 900}
	return weights[Choice[int](v, "light", "regular", "normal", "medium", "semibold", "bold", "black")]
}

// leading refuses CSS's plain multiple, which as points would print every line over the last.
func leading(v *Value) content.Length {
	const leastPoints = 3
	length := v.Size()
	if v.Literal.kind == numberKind && length.Pt < leastPoints {
		v.Fail(`for a multiple of the size write it as "1.4em"`,
			"a plain number is in points, and %g is too few", v.Literal.number)
	}
	return length
}

func expansion(v *Value) float32 {
	const mostPercent = 10
	if v.Literal.asText() == "auto" {
		return content.ExpandLoose
	}
	length := v.Length()
	if length.Pt != 0 || length.Em != 0 || length.Percent > mostPercent {
		v.Expected(`"auto", or a percentage up to "10%"`, "")
	}
	return length.Percent / 100
}

func languageTag(v *Value) string {
	tag := strings.ReplaceAll(strings.TrimSpace(v.Text()), "_", "-")
	if tag == "" {
		return "und"
	}
	// A well-formed tag of a language that nobody knows still prints; layout warns if it cannot hyphenate.
	if _, err := language.Parse(tag); err != nil {
		if _, wellFormed := err.(language.ValueError); !wellFormed { //nolint:errorlint // Parse wraps nothing
			v.Expected(`a language tag such as "en" or "de-CH"`, "")
		}
	}
	return tag
}

func role(v *Value) display.Role {
	return Choice[display.Role](v,
		"none", "paragraph", "section", "title", "heading", "list", "listItem", "quote", "code",
		"emphasis", "strong", "figure", "caption", "formula", "note", "link", "contents", "contentsEntry", "index",
		"bibliographyEntry", "table", "tableRow", "tableHeader", "tableCell", "artifact", "term", "division")
}

// displays has what each word of the property display makes of an element, and of its children.
var displays = [...]struct {
	word   string
	outer  Display
	layout content.ContainerLayout
}{
	{"auto", Auto, content.Stacked},
	{"block", Block, content.Stacked},
	{"paragraph", Paragraph, content.Stacked},
	{"inline", Inline, content.Stacked},
	{"inlineBox", InlineBox, content.Stacked},
	{"flex", Block, content.Flex},
	{"grid", Block, content.Grid},
	{"inlineFlex", InlineBox, content.Flex},
	{"inlineGrid", InlineBox, content.Grid},
	{"none", Hidden, content.Stacked},
}

func setDisplay(l *Look, v *Value) {
	if v.IsCSS() {
		setCSSDisplay(l, v)
		return
	}
	var words [len(displays)]string
	for i := range displays {
		words[i] = displays[i].word
	}
	chosen := displays[Choice[int](v, words[:]...)]
	l.Display = chosen.outer
	l.setContainerLayout(chosen.layout)
}
