package xmlsrc

import (
	"errors"
	"fmt"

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
		n.declare(prefix, value)
		n.doc.bytes += int64(bytesPerDetails + len(qualified) + len(value))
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
	added := n.doc.newNode(AttributeNode, name)
	added.parent = n
	link := &n.ownDetails().attributes
	for *link != nil {
		link = &(*link).next
	}
	*link = added
	added.replaceValue(value)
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

// declare binds a prefix, after all the attributes so far, unless the element has a declaration of it.
func (n *Node) declare(prefix, uri string) {
	n.doc.revision++
	link := &n.ownDetails().declarations
	for *link != nil && (*link).prefix != prefix {
		link = &(*link).next
	}
	if *link == nil {
		*link = &declaration{prefix: prefix, place: len(n.AttributeList())}
	}
	(*link).uri = uri
}

func (n *Node) unlinkAttribute(a *Node) {
	n.doc.revision++
	link := &n.details.attributes
	place := 0
	for *link != a {
		link = &(*link).next
		place++
	}
	*link = a.next
	for d := n.firstDeclaration(); d != nil; d = d.next {
		if d.place > place {
			d.place--
		}
	}
}
