package html5

import (
	"bytes"
	"path/filepath"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// IsFile reports whether a file is to be taken for HTML: by its extension or, if that tells nothing, by its start.
func IsFile(path string, data []byte) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm":
		return true
	case ".xml", ".xhtml", ".xht":
		return false
	}
	return startsAsHTML(data)
}

func startsAsHTML(data []byte) bool {
	data = bytes.TrimLeft(data, "\uFEFF"+space)
	for bytes.HasPrefix(data, []byte("<!--")) {
		_, data, _ = bytes.Cut(data, []byte("-->"))
		data = bytes.TrimLeft(data, space)
	}
	const reach = 32
	words := strings.FieldsFunc(strings.ToLower(string(data[:min(len(data), reach)])), func(char rune) bool {
		return char == '>' || strings.ContainsRune(space, char)
	})
	return len(words) > 1 && (words[0] == "<html" || words[0] == "<!doctype" && words[1] == "html")
}

// IsMeantAsXML reports whether a file that passes for HTML, and is also well-formed, is better read as XML.
// Most such files give the same tree either way. Where they do not, a page with CSS was made in a browser and needs
// the browser's tree, with its added <tbody>, unless it uses what only XML has.
func IsMeantAsXML(doc *xmlsrc.Document) bool {
	top := doc.Element()
	text := top.Pos().Source.Text
	isHTML := top.NamespaceURI() == xhtmlNamespace || top.NamespaceURI() == "" && isHTMLName(top.Name())
	if !isHTML || DeclaresEntities([]byte(text[:top.Pos().Offset])) || strings.HasPrefix(text, "<?xml ") {
		return true
	}
	hasCSS := false
	for n := range doc.Root().Descendants() {
		if n.Kind() != xmlsrc.ElementNode {
			continue
		}
		if needsXML(n) {
			return true
		}
		relation, _ := n.Attr("rel")
		hasCSS = hasCSS || n.Name() == "style" || n.Attribute("style") != nil || strings.Contains(relation, "stylesheet")
	}
	return top.Name() == "html" && !hasCSS
}

// DeclaresEntities reports whether a file's document type declaration has entities of its own, as only XML can.
func DeclaresEntities(data []byte) bool {
	_, declaration, _ := bytes.Cut(data, []byte("<!DOCTYPE"))
	opening, _, _ := bytes.Cut(declaration, []byte(">"))
	return bytes.ContainsRune(opening, '[') && bytes.Contains(declaration, []byte("<!ENTITY"))
}

func isHTMLName(name string) bool { return atom.Lookup([]byte(strings.ToLower(name))) != 0 }

// needsXML reports whether HTML would misread an element: one that includes a file, or is written as <a id="x"/>.
func needsXML(n *xmlsrc.Node) bool {
	switch n.NamespaceURI() {
	case "http://www.w3.org/2001/XInclude":
		return true
	case "", xhtmlNamespace:
	default:
		// SVG and MathML may close themselves in HTML too, but cannot have prefixes. Word's markup is for browsers.
		return n.Prefix() != "" && !strings.HasPrefix(n.NamespaceURI(), "urn:schemas-microsoft-com:")
	}
	if n.FirstChild() != nil || !isHTMLName(n.Name()) || isVoid(n.Name()) || !n.Pos().IsValid() {
		return false
	}
	tag, _, _ := strings.Cut(n.Pos().Source.Text[n.Pos().Offset:], ">")
	return strings.HasSuffix(tag, "/")
}

// isVoid reports whether an element never has an end tag in HTML.
func isVoid(name string) bool {
	switch strings.ToLower(name) {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}
