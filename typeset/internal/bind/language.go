package bind

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/langguess"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// sampleBytes reaches past the front matter of a book.
const sampleBytes = 16 << 10

// guessLanguage returns the language of an element's text, or null if the text does not tell.
func guessLanguage(r *Run, args []script.Value) (script.Value, error) {
	var leftOut []string
	for _, name := range args[1:] {
		leftOut = append(leftOut, name.Str())
	}
	var sample langguess.Sample
	addText(&sample, script.AsNode(args[0]), leftOut)
	if tag := sample.Language(); tag != "" {
		return script.String(tag), nil
	}
	return script.Value{}, nil
}

// addText passes over the elements with some names, and those that say what language they are in.
func addText(sample *langguess.Sample, element *xmlsrc.Node, leftOut []string) {
	for child := range element.Children() {
		switch {
		case sample.Bytes >= sampleBytes:
			return
		case child.Kind() == xmlsrc.TextNode:
			sample.Add(child.Text(), sampleBytes)
		case child.Kind() != xmlsrc.ElementNode || slices.Contains(leftOut, child.LocalName()):
		case child.Attribute("lang") == nil && child.Attribute("xml:lang") == nil:
			addText(sample, child, leftOut)
		}
	}
}
