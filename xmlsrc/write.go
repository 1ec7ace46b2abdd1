package xmlsrc

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// WriteOptions says how to write XML. The zero value writes text that reads back as the same nodes.
type WriteOptions struct {
	// Indent, if not "", puts each child of an element that holds no text on a line of its own.
	// Mixed content and xml:space="preserve" stay as they are.
	Indent string
	// Declaration begins the output with an XML declaration.
	Declaration bool
	// SpaceBeforeSlash writes <br /> for <br/>.
	SpaceBeforeSlash bool
}

// Write writes the node and what is inside it as UTF-8, declaring the namespaces that it uses.
// Entities and attribute defaults are written out, so there is no document type declaration.
func (n *Node) Write(to io.Writer, options WriteOptions) error {
	if n.IsPartial() {
		return ErrWithheld
	}
	w := writer{
		out: bufio.NewWriter(to), options: options, scope: newScope(),
		escaping: etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true},
	}
	if options.Declaration {
		w.put(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	}
	if err := w.node(n, 0, options.Indent != ""); err != nil {
		return err
	}
	return w.out.Flush()
}

type writer struct {
	out      *bufio.Writer
	options  WriteOptions
	scope    scope
	escaping etree.WriteSettings
	// written is scratch memory for the attributes of one tag.
	written []Attribute
}

// put leaves an error to bufio, which keeps the first for Flush.
func (w *writer) put(text string) { _, _ = w.out.WriteString(text) }

func (w *writer) node(n *Node, depth int, indent bool) error {
	switch n.kind {
	case RootNode:
		for child := range n.Children() {
			if err := w.node(child, depth, indent); err != nil {
				return err
			}
			w.put("\n")
		}
	case ElementNode:
		return w.element(n, depth, indent)
	case AttributeNode:
		w.attribute(n.Name(), n.value())
	case NamespaceNode:
		w.attribute(declarationName(n.Name()), n.value())
	default:
		n.leafToken().WriteTo(w.out, &w.escaping)
	}
	return nil
}

func (w *writer) element(n *Node, depth int, indent bool) error {
	mark := w.scope.mark()
	defer w.scope.restore(mark)
	if err := w.openTag(n); err != nil {
		return err
	}
	if n.first == nil {
		if w.options.SpaceBeforeSlash {
			w.put(" ")
		}
		w.put("/>")
		return nil
	}
	w.put(">")
	indent = indent && holdsOnlyMarkup(n)
	for child := range n.Children() {
		if indent && child.kind == TextNode {
			continue
		}
		w.newLine(depth+1, indent)
		if err := w.node(child, depth+1, indent); err != nil {
			return err
		}
	}
	w.newLine(depth, indent)
	w.put("</" + n.Name() + ">")
	return nil
}

func (w *writer) openTag(n *Node) error {
	w.put("<" + n.Name())
	w.written = n.appendWritten(w.written[:0])
	for _, a := range w.written {
		w.put(" ")
		w.attribute(a.Name, a.Value)
	}
	for d := n.firstDeclaration(); d != nil; d = d.next {
		w.scope.declare(d.prefix, d.uri)
	}
	uri := n.NamespaceURI()
	if uri == "" && n.name.prefix != "" {
		return fmt.Errorf("the namespace prefix of <%s> is not declared", n.Name())
	}
	w.require(n.name.prefix, uri)
	for prefix, uri := range n.bindings() {
		w.require(prefix, uri)
	}
	return nil
}

// require declares a prefix unless it already has this meaning.
func (w *writer) require(prefix, uri string) {
	if w.scope.binding(prefix).uri != uri {
		w.scope.declare(prefix, uri)
		w.put(" ")
		w.attribute(declarationName(prefix), uri)
	}
}

func declarationName(prefix string) string { return strings.TrimSuffix("xmlns:"+prefix, ":") }

func (w *writer) attribute(name, value string) {
	(&etree.Attr{Key: name, Value: value}).WriteTo(w.out, &w.escaping)
}

func (w *writer) newLine(depth int, indent bool) {
	if indent {
		w.put("\n" + strings.Repeat(w.options.Indent, depth))
	}
}

// holdsOnlyMarkup reports whether the white space in an element can be laid out anew.
func holdsOnlyMarkup(n *Node) bool {
	if space, _ := n.Attr("xml:space"); space == "preserve" {
		return false
	}
	markup := false
	for child := range n.Children() {
		if child.kind != TextNode {
			markup = true
		} else if strings.Trim(child.value(), scan.Space) != "" {
			return false
		}
	}
	return markup
}
