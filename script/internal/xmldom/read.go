package xmldom

import (
	"iter"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// The numbers that the DOM standard gives the kinds of node, and libxml2's for a namespace.
const (
	elementType     = 1
	attributeType   = 2
	textType        = 3
	cdataType       = 4
	instructionType = 7
	commentType     = 8
	documentType    = 9
	namespaceType   = 18
)

func property(name string, get func(c *vm.Context, n *xmlsrc.Node) vm.Value) *vm.Function {
	return vm.NewFunction(name+"(node)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		return get(c, Unwrap(args[0])), nil
	})
}

// wholeNodeMethod makes a function of a node refuse one that a streamed record sees only in part.
func wholeNodeMethod(
	name string, isPartial func(*xmlsrc.Node) bool, get func(c *vm.Context, n *xmlsrc.Node) vm.Value,
) *vm.Function {
	return method(name+"(node)", func(c *vm.Context, n *xmlsrc.Node, _ []vm.Value) (vm.Value, error) {
		if isPartial(n) {
			return vm.Value{}, xmlsrc.ErrWithheld
		}
		return get(c, n), nil
	})
}

func lacksText(n *xmlsrc.Node) bool     { return n.IsPartial() }
func lacksChildren(n *xmlsrc.Node) bool { return n.WithholdsChild("") }
func lacksSiblings(n *xmlsrc.Node) bool { return n.Parent() != nil && lacksChildren(n.Parent()) }

func wrapped(get func(*xmlsrc.Node) *xmlsrc.Node) func(*vm.Context, *xmlsrc.Node) vm.Value {
	return func(c *vm.Context, n *xmlsrc.Node) vm.Value { return Wrap(c, get(n)) }
}

func textProperty(name string, get func(*xmlsrc.Node) string) *vm.Function {
	return vm.NewShortcut(vm.NoIntrinsic, name+"(node)", func(node, _ vm.Value) vm.Value {
		return vm.String(get(Unwrap(node)))
	})
}

func nodeProperty(name string, get func(*xmlsrc.Node) *xmlsrc.Node) *vm.Function {
	return property(name, wrapped(get))
}

// relatives are properties in Kilite and methods in Kinx.
func relatives() []*vm.Function {
	return []*vm.Function{
		nodeProperty("documentElement", func(n *xmlsrc.Node) *xmlsrc.Node { return n.Document().Element() }),
		nodeProperty("parentNode", (*xmlsrc.Node).Parent),
		wholeNodeMethod("firstChild", lacksChildren, wrapped((*xmlsrc.Node).FirstChild)),
		wholeNodeMethod("lastChild", lacksChildren, wrapped((*xmlsrc.Node).LastChild)),
		wholeNodeMethod("nextSibling", lacksSiblings, wrapped((*xmlsrc.Node).NextSibling)),
		wholeNodeMethod("previousSibling", lacksSiblings, wrapped((*xmlsrc.Node).PreviousSibling)),
		wholeNodeMethod("children", lacksChildren, func(c *vm.Context, n *xmlsrc.Node) vm.Value {
			return collect(c, n.Children(), anyNode)
		}),
	}
}

func properties() []*vm.Function {
	return append(relatives(),
		nodeProperty("parent", (*xmlsrc.Node).Parent),
		nodeProperty("ownerDocument", func(n *xmlsrc.Node) *xmlsrc.Node { return n.Document().Root() }),
		wholeNodeMethod("elements", lacksChildren, func(c *vm.Context, n *xmlsrc.Node) vm.Value {
			return collect(c, n.Children(), isElement)
		}),
		property("attributes", attributes),
		property("nodeType", nodeType), property("type", nodeType),
		property("nodeValue", nodeValue), property("value", nodeValue),
		textMethod("text"),
		textProperty("kind", func(n *xmlsrc.Node) string { return n.Kind().String() }),
		textProperty("name", (*xmlsrc.Node).Name),
		textProperty("qName", (*xmlsrc.Node).Name),
		textProperty("tagName", (*xmlsrc.Node).Name),
		textProperty("localName", (*xmlsrc.Node).LocalName),
		textProperty("prefix", (*xmlsrc.Node).Prefix),
		textProperty("namespaceURI", (*xmlsrc.Node).NamespaceURI),
		textProperty("location", func(n *xmlsrc.Node) string { return n.Pos().String() }),
	)
}

func readingMethods() []*vm.Function {
	return append(relatives(),
		textMethod("textContent"), textMethod("innerText"), wholeNodeMethod("toString", lacksText, text),
		property("attributes", func(c *vm.Context, n *xmlsrc.Node) vm.Value {
			return collect(c, n.Attributes(), anyNode)
		}),
		wholeNodeMethod("hasChildren", lacksChildren, func(_ *vm.Context, n *xmlsrc.Node) vm.Value {
			return vm.Bool(n.FirstChild() != nil)
		}),
		property("hasAttributes", func(_ *vm.Context, n *xmlsrc.Node) vm.Value {
			for range n.Attributes() {
				return vm.Bool(true)
			}
			return vm.Bool(false)
		}),
		method("attr(node, name: string, fallback?)", attr).WithShortcut(presentAttr),
		method("getAttribute(node, name: string, fallback?)", attr).WithShortcut(presentAttr),
		vm.NewShortcut(vm.NoIntrinsic, "hasAttribute(node, name: string)", func(node, name vm.Value) vm.Value {
			return vm.Bool(Unwrap(node).Attribute(name.Str()) != nil)
		}),
		method("getAttributeNS(node, namespace?: string, name: string)",
			func(_ *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error) {
				if a := attributeNS(n, args); a != nil {
					return vm.String(a.Text()), nil
				}
				return vm.Value{}, nil
			}),
		method("getElementById(node, id: string)", elementByID),
		method("getElementsByTagName(node, name: string)",
			func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error) {
				name := args[0].Str()
				// The name * becomes "", which asks about any element.
				if n.WithholdsDescendant(strings.TrimPrefix(withoutPrefix(name), "*")) {
					return vm.Value{}, xmlsrc.ErrWithheld
				}
				if err := checkField(c, n, name, xmlsrc.InDocument); err != nil {
					return vm.Value{}, err
				}
				hasName := func(d *xmlsrc.Node) bool { return isElement(d) && (name == "*" || d.Name() == name) }
				return collect(c, n.Descendants(), hasName), nil
			}),
		method("toXml(node, options?: object)", toXML),
	)
}

func anyNode(*xmlsrc.Node) bool     { return true }
func isElement(n *xmlsrc.Node) bool { return n.Kind() == xmlsrc.ElementNode }

func collect(c *vm.Context, nodes iter.Seq[*xmlsrc.Node], keep func(*xmlsrc.Node) bool) vm.Value {
	array := c.NewArray()
	for n := range nodes {
		if keep(n) {
			c.Push(array, Wrap(c, n))
		}
	}
	return array.Value()
}

// textMethod gives all the text inside a node.
func textMethod(name string) *vm.Function {
	return method(name+"(node)", func(c *vm.Context, n *xmlsrc.Node, _ []vm.Value) (vm.Value, error) {
		switch {
		case lacksText(n):
			return vm.Value{}, xmlsrc.ErrWithheld
		case n.IsFalse():
			return falseText(c)
		}
		return text(c, n), nil
	})
}

func text(c *vm.Context, n *xmlsrc.Node) vm.Value {
	all := n.Text()
	c.Charge(len(all))
	return vm.String(all)
}

func nodeValue(_ *vm.Context, n *xmlsrc.Node) vm.Value {
	if isElement(n) || n.Kind() == xmlsrc.RootNode {
		return vm.Value{}
	}
	return vm.String(n.Text())
}

func nodeType(_ *vm.Context, n *xmlsrc.Node) vm.Value {
	if n.IsCDATA() {
		return vm.Int(cdataType)
	}
	return vm.Int([...]int{
		xmlsrc.RootNode: documentType, xmlsrc.ElementNode: elementType, xmlsrc.AttributeNode: attributeType,
		xmlsrc.TextNode: textType, xmlsrc.CommentNode: commentType, xmlsrc.InstructionNode: instructionType,
		xmlsrc.NamespaceNode: namespaceType,
	}[n.Kind()])
}

func attributes(c *vm.Context, n *xmlsrc.Node) vm.Value {
	if !isElement(n) {
		return vm.Value{}
	}
	o := c.NewObject()
	for a := range n.Attributes() {
		c.Set(o, a.Name(), vm.String(a.Text()))
	}
	return o.Value()
}

// attr takes a name and a fallback. Either the fallback or a ? after the name says that the attribute may be absent.
func attr(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error) {
	if value := attributeValue(n, args[0].Str()); !value.IsNull() {
		return value, nil
	}
	name, isOptional := strings.CutSuffix(args[0].Str(), "?")
	if fallback := args[1]; isOptional || !fallback.IsNull() {
		return fallback, nil
	}
	return vm.Value{}, checkField(c, n, name, xmlsrc.AmongAttributes)
}

// presentAttr is attr for an attribute that is there.
func presentAttr(node, name vm.Value) vm.Value { return attributeValue(Unwrap(node), name.Str()) }

// attributeValue takes a name with or without a ?, and gives null for an attribute that is absent.
func attributeValue(n *xmlsrc.Node, name string) vm.Value {
	if value, ok := n.Attr(strings.TrimSuffix(name, "?")); ok {
		return vm.String(value)
	}
	return vm.Value{}
}

// attributeNS takes a namespace and a name, whose prefix does not matter.
func attributeNS(n *xmlsrc.Node, args []vm.Value) *xmlsrc.Node {
	return n.AttributeNS(args[0].Str(), withoutPrefix(args[1].Str()))
}

func withoutPrefix(name string) string { return name[strings.IndexByte(name, ':')+1:] }

func elementByID(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error) {
	id := args[0].Str()
	found := n.Document().ElementByID(id)
	if found == nil && n.IsPartial() {
		return vm.Value{}, xmlsrc.ErrWithheld
	}
	if found != nil && (found == n || n.Contains(found)) || n.Kind() == xmlsrc.RootNode {
		return Wrap(c, found), nil
	}
	// The document's index has only the first of a repeated ID, and nothing of a tree that is not attached.
	if found != nil || n.Top() != n.Document().Root() {
		for d := range n.Descendants() {
			for _, name := range [...]string{"id", "xml:id"} {
				if value, ok := d.Attr(name); ok && value == id {
					return Wrap(c, d), nil
				}
			}
		}
	}
	return vm.Value{}, nil
}
