package xmlsrc

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// SetAttribute sets or adds an attribute, whose prefix must be in scope.
// The names xmlns and xmlns:p declare a namespace.
func (n *Node) SetAttribute(qualified, value string) error {
	prefix, _, _ := splitName(qualified)
	if prefix == "" || prefix == "xmlns" {
		return n.SetAttributeNS("", qualified, value)
	}
	uri, ok := n.LookupNamespace(prefix)
	if !ok {
		return fmt.Errorf("the namespace prefix of %.80s is not declared", qualified)
	}
	return n.SetAttributeNS(uri, qualified, value)
}

// SetAttributeNS sets or adds an attribute in a namespace, for which its name needs a prefix.
func (n *Node) SetAttributeNS(uri, qualified, value string) error {
	if n.kind != ElementNode {
		return fmt.Errorf("%s nodes have no attributes", n.kind)
	}
	name, err := parseName(qualified)
	if err := errors.Join(err, scan.CheckText(uri), scan.CheckText(value)); err != nil {
		return err
	}
	if prefix, declares := declaredPrefix(name.prefix, name.local); declares {
		if err := n.checkNewBinding(prefix, value); err != nil {
			return err
		}
		n.storeAttribute(qualified, value)
		n.doc.bytes += int64(len(qualified) + len(value))
		return nil
	}
	if existing := n.AttributeNS(uri, name.local); existing != nil {
		return existing.SetText(value)
	}
	if name.prefix != "" {
		err = n.checkNewBinding(name.prefix, uri)
	} else if uri != "" {
		err = fmt.Errorf("the attribute %s needs a prefix to be in a namespace", qualified)
	}
	if err != nil {
		return err
	}
	name.uri = uri
	added := n.doc.newNode(AttributeNode, name, nil, nil)
	added.parent = n
	link := &n.attributes
	for *link != nil {
		link = &(*link).next
	}
	*link = added
	n.storeAttribute(qualified, value)
	n.doc.adoptData(added)
	return nil
}

func (n *Node) checkNewBinding(prefix, uri string) error {
	for bound, other := range n.bindings() {
		if bound == prefix && other != uri {
			return fmt.Errorf("in <%s> the prefix %q already means %q", n.Name(), prefix, other)
		}
	}
	return checkBinding(prefix, uri)
}

func (n *Node) storeAttribute(qualified, value string) {
	n.element().CreateAttr(qualified, value)
	n.findAttributeValues()
}

// findAttributeValues points the attribute nodes at etree's values again, after those have moved.
func (n *Node) findAttributeValues() {
	n.doc.revision++
	stored := n.element().Attr
	a := n.attributes
	for i := range stored {
		if _, declares := declaredPrefix(stored[i].Space, stored[i].Key); !declares {
			a.value = &stored[i].Value
			a = a.next
		}
	}
}

func (n *Node) unlinkAttribute(a *Node) {
	link := &n.attributes
	for *link != a {
		link = &(*link).next
	}
	*link = a.next
	a.value = new(*a.value) // The node keeps a copy, since etree's values are about to move.
	element := n.element()
	element.Attr = slices.DeleteFunc(element.Attr, func(stored etree.Attr) bool {
		return stored.Space == a.name.prefix && stored.Key == a.name.local
	})
	n.findAttributeValues()
}
