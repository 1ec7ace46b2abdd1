package script

import (
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// How scripts see XML. In a function's signature, the type of a node is XmlNode.
type (
	// XMLHost has the hooks by which a host adapts XPath.
	XMLHost = xmldom.Host
	// XPathScope gives meaning to the names in XPath expressions, and keeps them compiled. Contexts may share it.
	XPathScope = xmldom.Scope
)

// Node returns a node as a value, and nil as null. Unless the script made the node's document,
// it cannot edit it, and the document does not count toward its memory.
func Node(c *Context, n *xmlsrc.Node) Value { return xmldom.Wrap(c, n) }

// AsNode returns the node that a value holds, or nil.
func AsNode(v Value) *xmlsrc.Node { return xmldom.Unwrap(v) }

// SetXMLHost sets the hooks of one context.
func SetXMLHost(c *Context, host XMLHost) { xmldom.SetHost(c, host) }

// NewXPathScope returns a scope that compiles with these options.
func NewXPathScope(options xpath.Options) *XPathScope { return xmldom.NewScope(options) }
