package xmlsrc

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// XMLNamespace is what the prefix xml always means.
const XMLNamespace = "http://www.w3.org/XML/1998/namespace"

const xmlnsNamespace = "http://www.w3.org/2000/xmlns/"

// splitName parts a name at its colon. It reports false, and no prefix, if the colons are misplaced.
func splitName(qualified string) (prefix, local string, ok bool) {
	prefix, local, found := strings.Cut(qualified, ":")
	if found && prefix != "" && scan.IsName(local) && !strings.Contains(local, ":") {
		return prefix, local, true
	}
	return "", qualified, !found
}

// declaredPrefix returns the prefix that an attribute of this name declares, if it is a declaration.
func declaredPrefix(prefix, local string) (declared string, ok bool) {
	if prefix == "xmlns" {
		return local, true
	}
	return "", prefix == "" && local == "xmlns"
}

// checkBinding applies the rules for reserved prefixes and namespaces.
func checkBinding(prefix, uri string) error {
	switch {
	case prefix == "xmlns" || uri == xmlnsNamespace:
		return errors.New("the prefix xmlns and its namespace cannot be declared")
	case (prefix == "xml") != (uri == XMLNamespace):
		return fmt.Errorf("the prefix xml and the namespace %s belong only to each other", XMLNamespace)
	case prefix != "" && uri == "":
		return fmt.Errorf("the prefix %s needs a namespace that is not empty", prefix)
	}
	return nil
}

// bindings yields the prefixes and namespaces that an element fixes: first those of its own name and attributes,
// which after an edit may lack a declaration, then those that it declares. The first for a prefix counts.
func (n *Node) bindings() iter.Seq2[string, string] {
	return func(yield func(prefix, uri string) bool) {
		if n.kind != ElementNode || !n.name.inherits && !yield(n.name.prefix, n.name.uri) {
			return
		}
		for a := range n.Attributes() {
			if a.name.prefix != "" && !yield(a.name.prefix, a.name.uri) {
				return
			}
		}
		for d := n.firstDeclaration(); d != nil; d = d.next {
			if !yield(d.prefix, d.uri) {
				return
			}
		}
	}
}

// LookupNamespace returns what a prefix means at this node. The prefix "" asks for the default namespace.
func (n *Node) LookupNamespace(prefix string) (uri string, ok bool) {
	if prefix == "xml" {
		return XMLNamespace, true
	}
	for ; n != nil; n = n.parent {
		for bound, uri := range n.bindings() {
			if bound == prefix {
				return uri, true
			}
		}
	}
	return "", prefix == ""
}

type namespaceKey struct {
	element     *Node
	prefix, uri string
}

// Namespaces returns a node for each namespace in scope at an element, in document order.
func (n *Node) Namespaces() []*Node {
	if n.kind != ElementNode {
		return nil
	}
	nodes := []*Node{n.namespaceNode("xml", XMLNamespace)}
	seen := map[string]bool{"xml": true}
	for scope := n; scope != nil; scope = scope.parent {
		for prefix, uri := range scope.bindings() {
			if !seen[prefix] && uri != "" {
				nodes = append(nodes, n.namespaceNode(prefix, uri))
			}
			seen[prefix] = true
		}
	}
	slices.SortFunc(nodes, Compare)
	return nodes
}

// namespaceNode makes each node once, so that it keeps its identity.
func (n *Node) namespaceNode(prefix, uri string) *Node {
	node, _ := n.doc.namespaces.LoadOrStore(namespaceKey{n, prefix, uri}, &Node{
		origin:  &origin{doc: n.doc, name: &name{qualified: prefix, local: prefix}, source: n.source},
		details: &details{value: uri},
		kind:    NamespaceNode, parent: n, offset: n.offset, order: n.order, extent: notInSource,
	})
	return node.(*Node)
}
