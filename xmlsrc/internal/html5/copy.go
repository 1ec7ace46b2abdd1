package html5

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// copier turns the library's tree into a DOM. Comments are left out.
type copier struct {
	source *diag.Source
	tags   *tagList
	out    *xmlsrc.Builder
	// offset is the end of what has been copied, where the next text is looked for.
	offset int
}

func (c *copier) document(tree *html.Node, declaration string) {
	var name, publicID, systemID string
	for n := range tree.ChildNodes() {
		switch n.Type {
		case html.DoctypeNode:
			name = n.Data
			publicID = attribute(n, "public")
			systemID = attribute(n, "system")
		case html.CommentNode:
			c.instruction(n.Data)
		case html.ElementNode:
			c.element(n, extent{})
		}
	}
	if name == "" {
		declaration = "" // It came too late to count.
	}
	c.out.SetDoctype(name, publicID, systemID, modeOf(declaration, publicID, systemID))
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// instruction keeps one such as <?kitty-layout href="a.klt"?>, which to HTML is a comment.
func (c *copier) instruction(comment string) {
	content, isInstruction := strings.CutPrefix(comment, "?")
	target, data, _ := strings.Cut(strings.TrimSuffix(content, "?"), " ")
	if !isInstruction || target == "xml" || !scan.IsName(target) {
		return
	}
	start := strings.Index(c.source.Text[c.offset:], "<"+comment)
	if start >= 0 {
		c.offset += start
		c.out.Instruction(target, strings.TrimSpace(data), c.source.At(c.offset))
	}
}

func (c *copier) element(n *html.Node, parent extent) {
	tag, isWritten := c.tags.take(n, parent)
	if !isWritten {
		tag = extent{start: c.offset, end: c.offset}
	}
	c.offset = tag.end
	c.out.Open(elementName(n.Data), c.source.At(tag.start), c.attributes(n, tag)...)
	for child := n.FirstChild; child != nil && !c.out.Failed(); child = child.NextSibling {
		switch child.Type {
		case html.ElementNode:
			c.element(child, tag)
		case html.TextNode:
			c.text(child.Data)
		}
	}
	c.out.Close()
}

// text adds a text piece by piece, each at the place where the source has it.
func (c *copier) text(text string) {
	// A text may run on past the next start tag, as in a style sheet, but it cannot begin there.
	limit := c.tags.nextStart(len(c.source.Text))
	for text != "" && c.offset <= limit {
		rest := c.source.Text[c.offset:]
		copied, passed := matchText(text, rest)
		if passed == 0 {
			break
		}
		c.out.Text(text[:copied], c.source.At(c.offset))
		text = text[copied:]
		c.offset += passed
	}
	c.out.Text(text, c.source.At(c.offset))
}

// matchText returns how many bytes at the start of a text come from how many at the start of the source.
// Both are 0 if the two have nothing to do with each other.
func matchText(text, source string) (copied, passed int) {
	common := 0
	for common < min(len(text), len(source)) && text[common] == source[common] && source[common] != '&' {
		common++
	}
	for common < len(text) && common > 0 && !utf8.RuneStart(text[common]) {
		common--
	}
	switch {
	case common > 0:
		return common, common
	case source == "":
		return 0, 0
	case source[0] == '&':
		return matchReference(text, source)
	case source[0] == '<':
		// An end tag or a comment.
		closing := ">"
		if strings.HasPrefix(source, "<!--") {
			closing = "-->"
		}
		if end := strings.Index(source, closing); end >= 0 {
			return 0, end + len(closing)
		}
		return 0, len(source)
	}
	// The parser drops white space in some places.
	return 0, len(source) - len(strings.TrimLeft(source, space))
}

// matchReference is matchText for a source that starts with an ampersand.
func matchReference(text, source string) (copied, passed int) {
	const longestReference = 34
	source = source[:min(len(source), longestReference)]
	length := 1 + strings.IndexAny(source[1:], ";<&"+space)
	if length == 0 {
		length = len(source)
	} else if source[length] == ';' {
		length++
	}
	meaning := html.UnescapeString(source[:length])
	switch {
	case strings.HasPrefix(text, meaning) && meaning != source[:length]:
		return len(meaning), length
	case text[0] == '&':
		return 1, 1
	}
	return 0, 0
}
