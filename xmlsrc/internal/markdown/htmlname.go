package markdown

import (
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// HTMLName returns what an element would be called if its Markdown had become HTML, or "" if that is no other name.
// Sections are nested by the levels of their headings, which the tree does not keep, so a title's is read from its line.
func HTMLName(n *xmlsrc.Node) string {
	if n.LocalName() == "document" {
		return "body"
	}
	if n.LocalName() != "title" {
		return ""
	}
	holder := n.Parent().LocalName()
	if holder == "document" {
		return "h1"
	}
	pos := n.Pos()
	if holder != "section" && holder != "appendix" || !pos.IsValid() {
		return ""
	}
	line := strings.TrimLeft(pos.Line(), " ")
	const deepest = 6
	if level := len(line) - len(strings.TrimLeft(line, "#")); level > 0 {
		return "h" + strconv.Itoa(min(level, deepest))
	}
	// The heading is underlined.
	_, below, _ := strings.Cut(pos.Source.Text[pos.Offset:], "\n")
	if strings.HasPrefix(strings.TrimLeft(below, " "), "=") {
		return "h1"
	}
	return "h2"
}
