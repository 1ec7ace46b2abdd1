package xmldom

import (
	"errors"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// edit does an operation that changes a document or adds nodes to it, and charges for the growth.
func edit(c *vm.Context, n *xmlsrc.Node, change func() error) error {
	doc := n.Document()
	if !vm.Attached[state](c).owns(doc) {
		return vm.Errorf(exceptionType, "this document is read-only").WithHint("edit a copy, made with clone()")
	}
	before := doc.Size()
	err := change()
	c.Charge(int(doc.Size() - before))
	return builtin.Failure(exceptionType, err)
}

// editor returns the node that its operation gives.
func editor(
	signature string, change func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error),
) *vm.Function {
	return method(signature, func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error) {
		var result *xmlsrc.Node
		err := edit(c, n, func() (err error) {
			result, err = change(c, n, args)
			return err
		})
		return Wrap(c, result), err
	})
}

func creator(signature string, create func(*xmlsrc.Document, string) (*xmlsrc.Node, error)) *vm.Function {
	return editor(signature, func(_ *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
		return create(n.Document(), args[0].Str())
	})
}

func pairCreator(signature string, create func(*xmlsrc.Document, string, string) (*xmlsrc.Node, error)) *vm.Function {
	return editor(signature, func(_ *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
		return create(n.Document(), args[0].Str(), args[1].Str())
	})
}

func inserter(name string, insert func(n, other *xmlsrc.Node) error) *vm.Function {
	return editor(name+"(node, other: XmlNode|string)",
		func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
			other, err := movable(c, n.Document(), args[0])
			if err != nil {
				return nil, err
			}
			return other, insert(n, other)
		})
}

func editingMethods() []*vm.Function {
	return []*vm.Function{
		creator("createElement(node, name: string)", (*xmlsrc.Document).NewElement),
		creator("createTextNode(node, text: string)", (*xmlsrc.Document).NewText),
		creator("createComment(node, text: string)", (*xmlsrc.Document).NewComment),
		creator("createCdataSection(node, text: string)", (*xmlsrc.Document).NewCDATA),
		creator("createEntityReference(node, name: string)", (*xmlsrc.Document).NewEntityText),
		pairCreator("createElementNS(node, namespace?: string, name: string)", (*xmlsrc.Document).NewElementNS),
		pairCreator("createProcessingInstruction(node, target: string, data?: string)",
			(*xmlsrc.Document).NewInstruction),
		inserter("appendChild", (*xmlsrc.Node).AppendChild),
		inserter("insertBefore", (*xmlsrc.Node).InsertBefore),
		inserter("insertAfter", (*xmlsrc.Node).InsertAfter),
		inserter("replaceNode", (*xmlsrc.Node).ReplaceWith),
		editor("replaceChild(node, one: XmlNode, other: XmlNode)", replaceChild),
		editor("removeChild(node, child: XmlNode)",
			func(_ *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
				child := Unwrap(args[0])
				if child.Parent() != n {
					return nil, errors.New("removeChild: the node is not a child of this one")
				}
				child.Remove()
				return child, nil
			}),
		editor("remove(node)", func(_ *vm.Context, n *xmlsrc.Node, _ []vm.Value) (*xmlsrc.Node, error) {
			n.Remove()
			return n, nil
		}),
		editor("setAttribute(node, name: string, value)",
			func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
				value, err := textOf(c, args[1])
				if err != nil {
					return nil, err
				}
				return n, n.SetAttribute(args[0].Str(), value)
			}),
		editor("setAttributeNS(node, namespace?: string, name: string, value)",
			func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
				value, err := textOf(c, args[2])
				if err != nil {
					return nil, err
				}
				return n, n.SetAttributeNS(args[0].Str(), args[1].Str(), value)
			}),
		editor("removeAttribute(node, name: string)",
			func(_ *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
				n.Attribute(args[0].Str()).Remove()
				return n, nil
			}),
		editor("removeAttributeNS(node, namespace?: string, name: string)",
			func(_ *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
				attributeNS(n, args).Remove()
				return n, nil
			}),
		method("clone(node)", clone),
	}
}

func textOf(c *vm.Context, v vm.Value) (string, error) {
	if v.IsNull() {
		return "", vm.Errorf(vm.ArgumentException, "the text of a node cannot be null")
	}
	return c.ToString(v)
}

func setProperty(c *vm.Context, self vm.Value, name string, v vm.Value) error {
	if name != "text" && name != "nodeValue" && name != "value" {
		return vm.Errorf(exceptionType, "the %.80s of a node cannot be set; only its text can", name)
	}
	text, err := textOf(c, v)
	if err != nil {
		return err
	}
	n := Unwrap(self)
	return edit(c, n, func() error { return n.SetText(text) })
}

// replaceChild takes its nodes in either order, since Kilite's is the reverse of the DOM standard's.
// When both are children the first is replaced.
func replaceChild(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (*xmlsrc.Node, error) {
	old, replacement := args[0], args[1]
	if Unwrap(old).Parent() != n {
		old, replacement = replacement, old
	}
	if Unwrap(old).Parent() != n {
		return nil, errors.New("replaceChild: neither node is a child of this one")
	}
	other, err := movable(c, n.Document(), replacement)
	if err != nil {
		return nil, err
	}
	return Unwrap(old), Unwrap(old).ReplaceWith(other)
}

// movable returns a node to put into doc: new text for a string, and a copy of a node that is read-only.
func movable(c *vm.Context, doc *xmlsrc.Document, v vm.Value) (*xmlsrc.Node, error) {
	if own, ok := vm.HostData[ownNode](v); ok {
		return own.node, nil
	}
	if n := Unwrap(v); n != nil {
		return copyInto(c, doc, n)
	}
	return doc.NewText(v.Str())
}

// clone puts a deep copy in a document of its own, as the outermost element if it is an element.
func clone(c *vm.Context, n *xmlsrc.Node, _ []vm.Value) (vm.Value, error) {
	doc := xmlsrc.NewDocument()
	vm.Attached[state](c).adopt(doc)
	copied := doc.Root()
	err := edit(c, copied, func() (err error) {
		if n.Kind() == xmlsrc.RootNode {
			return copyChildren(c, copied, n)
		}
		if copied, err = copyInto(c, doc, n); err != nil || !isElement(n) {
			return err
		}
		return doc.Root().AppendChild(copied)
	})
	return Wrap(c, copied), err
}

func copyInto(c *vm.Context, doc *xmlsrc.Document, n *xmlsrc.Node) (*xmlsrc.Node, error) {
	switch {
	case n.IsCDATA():
		return doc.NewCDATA(n.Text())
	case n.Kind() == xmlsrc.TextNode:
		return doc.NewText(n.Text())
	case n.Kind() == xmlsrc.CommentNode:
		return doc.NewComment(n.Text())
	case n.Kind() == xmlsrc.InstructionNode:
		return doc.NewInstruction(n.Name(), n.Text())
	case !isElement(n):
		return nil, errors.New("a " + n.Kind().String() + " node cannot be copied on its own")
	}
	element, err := doc.NewElementNS(n.NamespaceURI(), n.Name())
	if err != nil {
		return nil, err
	}
	for a := range n.Attributes() {
		if err := element.SetAttributeNS(a.NamespaceURI(), a.Name(), a.Text()); err != nil {
			return nil, err
		}
	}
	return element, copyChildren(c, element, n)
}

func copyChildren(c *vm.Context, to, from *xmlsrc.Node) error {
	for child := range from.Children() {
		copied, err := copyInto(c, to.Document(), child)
		if err == nil {
			err = to.AppendChild(copied)
		}
		if err != nil {
			return err
		}
	}
	return c.Poll()
}
