package styled

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const xhtmlNamespace = "http://www.w3.org/1999/xhtml"

// isHTML reports whether an element is one of HTML's. A document that starts with html needs no namespace.
func isHTML(n *xmlsrc.Node) bool {
	space := n.NamespaceURI()
	if space != "" {
		return space == xhtmlNamespace
	}
	return n.Document().Element().LocalName() == "html" || IsBook(n.Document())
}

// source is a sheet that a document has or names.
type source struct {
	// node is a style or link element, or an instruction.
	node *xmlsrc.Node
	// address is empty for a style element.
	address, media, charset string
}

// HasInstruction reports whether a document names a style sheet in <?xml-stylesheet?>.
func HasInstruction(doc *xmlsrc.Document) bool { return len(instructionSources(doc)) > 0 }

// HasCSS reports whether a document of HTML has any.
func HasCSS(doc *xmlsrc.Document) bool {
	// Editors leave style elements that declare nothing.
	declares := func(s source) bool { return s.address != "" || strings.ContainsAny(s.node.Text(), ":@") }
	if slices.ContainsFunc(sourcesOf(doc), declares) {
		return true
	}
	for n := range doc.Root().Descendants() {
		if n.Kind() == xmlsrc.ElementNode && isHTML(n) {
			if style, _ := n.Attr("style"); strings.Trim(style, css.Spaces) != "" {
				return true
			}
		}
	}
	return false
}

func isCSSType(mediaType string) bool {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	mediaType = css.Lower(strings.TrimSpace(mediaType))
	return mediaType == "" || mediaType == "text/css"
}

func instructionSources(doc *xmlsrc.Document) (all []source) {
	for n := doc.Root().FirstChild(); n != nil && n.Kind() != xmlsrc.ElementNode; n = n.NextSibling() {
		if n.Name() != "xml-stylesheet" {
			continue
		}
		given, err := n.PseudoAttributes()
		address := given["href"]
		isCSS := isCSSType(given["type"]) && (given["type"] != "" || strings.HasSuffix(css.Lower(address), ".css"))
		if err == nil && isCSS && given["alternate"] != "yes" && address != "" && address[0] != '#' {
			all = append(all, source{n, address, given["media"], given["charset"]})
		}
	}
	return all
}

// sourcesOf returns a document's in their order.
func sourcesOf(doc *xmlsrc.Document) []source {
	return append(instructionSources(doc), sourcesWithin(doc.Root())...)
}

// sourcesWithin returns the style and link elements below a node.
func sourcesWithin(top *xmlsrc.Node) (all []source) {
	// Of the sheets that have a title, only those with the first title hold. The others are for a reader to choose.
	preferred := ""
	for n := range top.Descendants() {
		if n.Kind() != xmlsrc.ElementNode || n.LocalName() != "style" && n.LocalName() != "link" || !isSheet(n) {
			continue
		}
		title, _ := n.Attr("title")
		if preferred == "" {
			preferred = title
		}
		if title != "" && title != preferred {
			continue
		}
		found := source{node: n}
		found.media, _ = n.Attr("media")
		found.charset, _ = n.Attr("charset")
		if n.LocalName() == "link" {
			found.address, _ = n.Attr("href")
		}
		all = append(all, found)
	}
	return all
}

// isSheet reports whether a style or link element is a style sheet that is in use.
func isSheet(n *xmlsrc.Node) bool {
	mediaType, _ := n.Attr("type")
	if !isHTML(n) || !isCSSType(mediaType) {
		return false
	}
	for above := n.Parent(); above != nil; above = above.Parent() {
		if above.LocalName() == "template" {
			return false
		}
	}
	if n.LocalName() == "style" {
		return true
	}
	rel, _ := n.Attr("rel")
	address, _ := n.Attr("href")
	kinds := strings.Fields(css.Lower(rel))
	isInUse := !slices.Contains(kinds, "alternate") && n.Attribute("disabled") == nil
	return slices.Contains(kinds, "stylesheet") && isInUse && strings.TrimSpace(address) != ""
}

// declaredEncoding returns what a page's meta element says, which its sheets are in unless they say otherwise.
func declaredEncoding(doc *xmlsrc.Document) string {
	head := doc.Element().FirstChild().SeekElement("head", false)
	if head == nil {
		return ""
	}
	for n := range head.Children() {
		if n.LocalName() != "meta" {
			continue
		}
		if label, ok := n.Attr("charset"); ok {
			return label
		}
		text, _ := n.Attr("content")
		if _, label, ok := strings.Cut(css.Lower(text), "charset="); ok {
			return label
		}
	}
	return ""
}
