// Package xmldom gives scripts xmlsrc's DOM: the XmlDom library, and the nodes that a host hands to them.
// It knows nothing of typesetting, and opens no file by itself.
package xmldom

import (
	"maps"
	"weak"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const exceptionType = "XmlException"

// Host adapts the library to the program that runs a script.
type Host struct {
	// Scope returns the namespace prefixes in force where a script evaluates XPath. It, or its result, may be nil.
	Scope func(c *vm.Context) *Scope
}

// state belongs to one context.
type state struct {
	host Host
	// own has the documents that the script made, which it may edit and must pay for, without keeping them alive.
	own map[weak.Pointer[xmlsrc.Document]]struct{}
	// lastOwn saves a lookup while a script works on one document.
	lastOwn weak.Pointer[xmlsrc.Document]
	// sweepAt is the size of own beyond which the documents that have been collected are dropped from it.
	sweepAt int
	query   query
}

// SetHost sets the hooks of one context.
func SetHost(c *vm.Context, host Host) { vm.Attached[state](c).host = host }

func (s *state) adopt(doc *xmlsrc.Document) {
	if s.own == nil {
		s.own = map[weak.Pointer[xmlsrc.Document]]struct{}{}
	}
	if len(s.own) > s.sweepAt {
		maps.DeleteFunc(s.own, func(p weak.Pointer[xmlsrc.Document], _ struct{}) bool { return p.Value() == nil })
		s.sweepAt = 2 * len(s.own)
	}
	s.lastOwn = weak.Make(doc)
	s.own[s.lastOwn] = struct{}{}
}

func (s *state) owns(doc *xmlsrc.Document) bool {
	if s.own == nil {
		return false
	}
	if s.lastOwn.Value() == doc {
		return true
	}
	p := weak.Make(doc)
	_, ok := s.own[p]
	if ok {
		s.lastOwn = p
	}
	return ok
}

// ownNode is a node of a document that the script made. Any other is held as a plain *xmlsrc.Node.
type ownNode struct{ node *xmlsrc.Node }

func (n ownNode) Measure(m *vm.Meter) { m.Shared(ownDocument{n.node.Document()}) }

type ownDocument struct{ document *xmlsrc.Document }

func (d ownDocument) Measure(m *vm.Meter) { m.Add(int(d.document.Size())) }

var class builtin.Class

func nodeClass() *vm.HostClass {
	return class.Get(func() vm.HostClass {
		// Even editing changes only the document, which native code never reads by itself.
		methods := vm.Methods(vm.AllPure(append(readingMethods(), editingMethods()...)...)...)
		maps.Copy(methods, vm.Methods(vm.AllPure(queryMethods()...)...))
		return vm.HostClass{
			Name: "XmlNode", Getters: vm.Methods(vm.AllPure(properties()...)...), Methods: methods,
			Set: setProperty, EqualsItsText: true,
		}
	})
}

// Wrap returns a node as a value, and nil as null. Unless the script made its document, it is read-only.
func Wrap(c *vm.Context, n *xmlsrc.Node) vm.Value {
	if n == nil {
		return vm.Value{}
	}
	return wrap(c, n, vm.Attached[state](c).owns(n.Document()))
}

func wrap(c *vm.Context, n *xmlsrc.Node, isOwn bool) vm.Value {
	switch {
	case isOwn:
		return c.NewHost(nodeClass(), ownNode{n})
	case n.IsFalse():
		return c.NewHost(falseNodeClass(), n)
	}
	return c.NewHost(nodeClass(), n)
}

// wrapAll returns an array of nodes.
func wrapAll(c *vm.Context, nodes []*xmlsrc.Node) vm.Value {
	array, values := c.NewArrayOfValues(len(nodes))
	// The nodes are nearly always of one document, so who owns it is not asked for each.
	var doc *xmlsrc.Document
	isOwn := false
	for i, n := range nodes {
		if n.Document() != doc {
			doc = n.Document()
			isOwn = vm.Attached[state](c).owns(doc)
		}
		values[i] = wrap(c, n, isOwn)
	}
	return array.Value()
}

// Unwrap returns the node that a value holds, or nil.
func Unwrap(v vm.Value) *xmlsrc.Node {
	if host := v.Host(); host != nil {
		switch data := host.Data.(type) {
		case *xmlsrc.Node:
			return data
		case ownNode:
			return data.node
		}
	}
	return nil
}

type nodeFunc func(c *vm.Context, n *xmlsrc.Node, args []vm.Value) (vm.Value, error)

func method(signature string, call nodeFunc) *vm.Function {
	return vm.NewFunction(signature, func(c *vm.Context, args []vm.Value) (vm.Value, error) {
		result, err := call(c, Unwrap(args[0]), args[1:])
		if err != nil {
			return result, builtin.Failure(exceptionType, err)
		}
		return result, nil
	})
}
