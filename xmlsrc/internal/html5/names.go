package html5

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

const xhtmlNamespace = "http://www.w3.org/1999/xhtml"

// namespaceOf returns the namespace that the library has a word for.
func namespaceOf(element *html.Node) string {
	switch element.Namespace {
	case "svg":
		return "http://www.w3.org/2000/svg"
	case "math":
		return "http://www.w3.org/1998/Math/MathML"
	}
	return xhtmlNamespace
}

// attributes returns those of an element, after the declarations of the namespaces that it needs.
// The source's own declarations mean nothing in HTML.
func (c *copier) attributes(element *html.Node, tag extent) []xmlsrc.Attribute {
	var list []xmlsrc.Attribute
	declare := func(name, uri string) {
		list = append(list, xmlsrc.Attribute{Name: name, Value: uri, Pos: c.source.At(tag.start)})
	}
	isOutermost := element.Parent.Type == html.DocumentNode
	if isOutermost || element.Namespace != element.Parent.Namespace {
		declare("xmlns", namespaceOf(element))
	}
	if isOutermost {
		declare("xmlns:xlink", "http://www.w3.org/1999/xlink")
		declare("xmlns:epub", "http://www.idpf.org/2007/ops")
	}

	seen := make(map[string]bool)
	for _, a := range element.Attr {
		written := a.Key
		if a.Namespace != "" {
			written = a.Namespace + ":" + a.Key
		}
		name := attributeName(written)
		if written == "xmlns" || strings.HasPrefix(written, "xmlns:") || seen[name] {
			continue
		}
		seen[name] = true
		offset := tag.start
		// Searching the tag for each of very many attributes would take quadratic time.
		const mostSearches = 32
		if len(seen) <= mostSearches {
			offset += attributeOffset(c.source.Text[tag.start:tag.end], written)
		}
		list = append(list, xmlsrc.Attribute{Name: name, Value: a.Val, Pos: c.source.At(offset)})
	}
	return list
}

// attributeOffset returns where a tag has an attribute's name, or else 0.
func attributeOffset(tag, name string) int {
	for at := 1; at+len(name) < len(tag); at++ {
		isWord := strings.IndexByte(space+`"'`, tag[at-1]) >= 0 && strings.IndexByte(space+"=/>", tag[at+len(name)]) >= 0
		if isWord && hasPrefixFold(tag[at:], name) {
			return at
		}
		if tag[at] == '"' {
			at += strings.IndexByte(tag[at+1:], '"') + 1
		}
	}
	return 0
}

// attributeName keeps the prefixes that mean something on a page.
func attributeName(written string) string {
	prefix, local, _ := strings.Cut(written, ":")
	isKnown := prefix == "xlink" || prefix == "epub" || prefix == "xml" && local != "base"
	if isKnown && local != "" {
		return prefix + ":" + elementName(local)
	}
	return elementName(written)
}

// elementName makes a name fit for XML by putting _ for what it cannot have, as in Word's <o:p> and Vue's @click.
func elementName(written string) string {
	if scan.IsName(written) && !strings.Contains(written, ":") {
		return written
	}
	name := strings.Map(func(char rune) rune {
		if char == ':' || !scan.IsName("_"+string(char)) {
			return '_'
		}
		return char
	}, written)
	if !scan.IsName(name) {
		return "_" + name
	}
	return name
}
