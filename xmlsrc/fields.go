package xmlsrc

import (
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// This file tells a field that is misspelt from one that is merely absent.

// IsRow reports whether the node is a row of CSV, whose children are all the columns that its file has.
func (n *Node) IsRow() bool { return n.isRow }

// IsObject reports whether the node is the element of an object of JSON.
func (n *Node) IsObject() bool { return n.isObject }

// IsFalse reports whether the node is the element of JSON's false.
func (n *Node) IsFalse() bool { return n.details != nil && n.details.isFalse }

// The names of all kinds of field share one set. These marks, which no name can start with, keep them apart.
const (
	attributeMark = "@"
	// blankMark is for a key of JSON whose value is null or [], and so makes no element.
	blankMark = "?"
)

// fieldIndex has the local names that a document uses. It is made when a field is first missed.
type fieldIndex struct {
	once  sync.Once
	names map[string]bool
	// resembling has the result of each call of namesLike.
	resembling sync.Map
}

func (d *Document) fieldNames() map[string]bool {
	d.fields.once.Do(func() {
		names := map[string]bool{}
		for n := range d.own() {
			if n.kind == ElementNode {
				names[n.name.local] = true
			}
			for a := range n.Attributes() {
				names[attributeMark+a.name.local] = true
			}
		}
		d.fields.names = names
	})
	return d.fields.names
}

// HasField reports whether any record of the node's input has a field. An attribute's name starts with @.
func (n *Node) HasField(name string) bool { return n.doc.hasField(n.ChildSpelling(name)) }

// hasField reports whether a name stands anywhere in the input, the other records of a stream included.
func (d *Document) hasField(name string) bool {
	for part := d; part != nil; part = part.Above() {
		if part.fieldNames()[name] || part.blanks[name] {
			return true
		}
		if !part.IsPart() {
			continue
		}
		for _, g := range part.part.gaps {
			if g.descendants.has(name) || g.descendants.has(blankMark+name) {
				return true
			}
		}
	}
	return false
}

// namesLike returns the document's names that resemble one that is nowhere in the input, in order.
func (d *Document) namesLike(name string) []string {
	if known, ok := d.fields.resembling.Load(name); ok {
		return known.([]string)
	}
	var similar []string
	if !d.hasField(name) {
		wanted, isAttribute := strings.CutPrefix(name, attributeMark)
		for field := range d.fieldNames() {
			other, isOtherAttribute := strings.CutPrefix(field, attributeMark)
			if isOtherAttribute == isAttribute && diag.Resemblance(wanted, other) != diag.Unlike {
				similar = append(similar, other)
			}
		}
		slices.Sort(similar)
	}
	d.fields.resembling.Store(name, similar)
	return similar
}

// FieldAxis is where a field is looked for, from a node.
type FieldAxis uint8

// The axes along which a field is looked for.
const (
	AmongChildren FieldAxis = iota
	AmongAttributes
	// InDocument is for an element that may be at any distance from the node.
	InDocument
)

// Meant returns the name that a field is a misspelling of, or "". A field is misspelt if its local name is nowhere
// in the input, while a similar one stands just where it is looked for.
//
// Names such as note and notes, or payer and payee, may as well be two fields. They are taken to be two if the
// caller also knows the other one, which isKnown says, or if the field may be anywhere in the document.
func (n *Node) Meant(local string, axis FieldAxis, isKnown func(name string) bool) string {
	if n.doc.revision != 0 || n.holds(local, axis) {
		return ""
	}
	name := local
	if axis == AmongAttributes {
		name = attributeMark + local
	}
	for _, other := range n.doc.namesLike(name) {
		isSlip := diag.Resemblance(local, other) == diag.Slip
		if axis == InDocument && isSlip || n.holds(other, axis) && (isSlip || !isKnown(other)) {
			return other
		}
	}
	// CSV and JSON have no attributes, so the element of that name must be meant.
	if axis == AmongAttributes && (n.isRow || n.isObject) && n.holds(local, AmongChildren) {
		return local
	}
	return ""
}

func (n *Node) holds(local string, axis FieldAxis) bool {
	switch axis {
	case AmongChildren:
		return n.first.SeekElement(n.ChildSpelling(local), false) != nil
	case AmongAttributes:
		for a := n.firstAttribute(); a != nil; a = a.next {
			if a.name.local == local {
				return true
			}
		}
	}
	return false
}

// noteBlank records the name of a field that has no value, and so no element.
func (d *Document) noteBlank(local string) {
	if d.blanks == nil {
		d.blanks = nameSet{}
	}
	d.blanks.add(local)
}
