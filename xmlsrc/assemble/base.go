package assemble

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// A base here is a reference from an element's own file, and "" is that file.

// isReference knows the attributes that name a file in XHTML, DocBook, JATS, TEI, SVG and XInclude.
func isReference(name string) bool {
	_, local, _ := strings.Cut(name, ":")
	return local == "href" || slices.Contains([]string{"href", "src", "fileref", "url", "data", "poster"}, name)
}

// baseOf returns an element's base, given its parent's. An external entity starts again at its own file.
func baseOf(n *xmlsrc.Node, outer string) string {
	if n.Parent().Pos().File() != n.Pos().File() {
		outer = ""
	}
	if own := attr(n, "xml:base"); own != "" {
		return rebased(outer, own)
	}
	return outer
}

// inheritedBase finds a node's base from the top.
func inheritedBase(n *xmlsrc.Node) string {
	if n.Parent() == nil {
		return ""
	}
	return baseOf(n, inheritedBase(n.Parent()))
}

// rebased returns a reference as it must be written without the base. Links within the document stay.
func rebased(base, reference string) string {
	target, err := url.Parse(reference)
	if base == "" || reference == "" || reference[0] == '#' || err == nil && target.IsAbs() {
		return reference
	}
	if from, fromErr := url.Parse(base); err == nil && fromErr == nil && from.Host != "" {
		return from.ResolveReference(target).String()
	}
	if reference[0] == '/' {
		return reference
	}
	if name := path.Base(base); name == "." || name == ".." {
		base += "/"
	}
	return base[:strings.LastIndex(base, "/")+1] + reference
}

// withoutBase applies the base to an element's references, so that whoever reads them need know only its file.
func withoutBase(n *xmlsrc.Node, base string) []xmlsrc.Attribute {
	attributes := slices.DeleteFunc(n.AttributeList(), func(a xmlsrc.Attribute) bool { return a.Name == "xml:base" })
	for i, a := range attributes {
		if base != "" && isReference(a.Name) {
			attributes[i].Value = rebased(base, a.Value)
		}
	}
	return attributes
}
