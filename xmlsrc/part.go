package xmlsrc

import (
	"errors"
	"iter"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// ErrWithheld is the fault of looking, from a streamed record, at what is not in memory.
var ErrWithheld = errors.New("this reaches other records, or what follows the first, " +
	"and a streamed record cannot see them (--no-stream reads the whole file)")

// part places a document within a streamed input. Each record is a part, and so is what surrounds records,
// up to the first of them. A part's top leads up into the part above, but nothing leads down into it,
// so that all the records share their surroundings without a copy or a lock.
type part struct {
	// top is the part's outermost node, and tier counts the parts above it. In the uppermost part top is the root.
	top  *Node
	tier int
	gaps []gap
}

// gap is what is missing from a node that holds records.
type gap struct {
	node *Node
	*missing
}

// missing has the local names of the elements that are not at hand.
type missing struct {
	children, descendants nameSet
	// isUnsure is set if the end of the input could not be read, so that anything may stand there.
	isUnsure bool
}

// nameSet is a set of local names. Once it is full it gets anyName, and then counts as having every name.
type nameSet map[string]bool

const (
	anyName   = "*"
	textName  = "#text"
	mostNames = 10_000
)

// has takes "" to ask whether there is any name at all.
func (s nameSet) has(local string) bool { return s[local] || s[anyName] || local == "" && len(s) > 0 }

// IsPart reports whether the document is a streamed record, or what surrounds one.
func (d *Document) IsPart() bool { return d.part != nil }

// Above returns the part that holds this one's ancestors, or nil.
func (d *Document) Above() *Document {
	if d.part == nil || d.part.tier == 0 {
		return nil
	}
	return d.part.top.parent.doc
}

// own yields the nodes that belong to the document itself, less the root and attributes.
func (d *Document) own() iter.Seq[*Node] {
	if d.Above() == nil {
		return d.root.Descendants()
	}
	return func(yield func(*Node) bool) {
		if yield(d.part.top) {
			d.part.top.Descendants()(yield)
		}
	}
}

// IsPartial reports whether the node holds streamed records, and so lacks some of what is inside it.
func (n *Node) IsPartial() bool { return n.details != nil && n.details.isPartial }

func (n *Node) missing() *missing {
	gaps := n.doc.part.gaps
	return gaps[slices.IndexFunc(gaps, func(g gap) bool { return g.node == n })].missing
}

// WithholdsChild reports whether the node lacks a child element with this local name, or with "" any child.
func (n *Node) WithholdsChild(local string) bool {
	if !n.IsPartial() || n.kind == RootNode {
		return false
	}
	m := n.missing()
	return m.children.has(local) || m.isUnsure && (local == "" || n.first.SeekElement(local, false) == nil)
}

// WithholdsDescendant is WithholdsChild at any depth.
func (n *Node) WithholdsDescendant(local string) bool {
	return n.IsPartial() && (n.missing().isUnsure || n.missing().descendants.has(local))
}

// partBuilder builds a part, or a whole document, from tokens of any format.
type partBuilder struct {
	*builder
	// parent is nil for the uppermost part.
	parent *Node
}

func newPartBuilder(name string, parent *Node, options Options) *partBuilder {
	b := &partBuilder{newBuilder(options), parent}
	if parent == nil {
		b.doc.root.source = diag.NewSource(name, "")
	} else {
		b.inherit(parent)
	}
	return b
}

// inherit declares the prefixes that are in scope at a node of the part above, outermost first.
func (b *partBuilder) inherit(n *Node) {
	if n.kind == ElementNode {
		b.inherit(n.parent)
		for prefix, uri := range n.bindings() {
			b.scope.declare(prefix, uri)
		}
	}
}

func (b *partBuilder) add(t *scan.Token) error {
	b.doc.bytes += int64(len(t.Text))
	for i := range t.Attributes {
		if t.Kind == scan.StartTag {
			b.doc.bytes += int64(len(t.Attributes[i].Value))
		}
	}
	return b.builder.add(t)
}

func (b *partBuilder) innermost() *Node { return b.open[len(b.open)-1].node }

// whole ends a document that is not a part.
func (b *partBuilder) whole() *Document {
	b.closeText()
	for len(b.open) > 0 {
		b.closeElement()
	}
	return b.doc
}

// seal ends a part. The nodes that are still open hold records, and missingAt gives what each lacks, by its depth.
func (b *partBuilder) seal(missingAt func(depth int) *missing) *Document {
	p := &part{top: b.doc.root}
	depth := 0
	open := b.open
	if b.parent != nil {
		_, parentDepth := b.parent.climb()
		depth = parentDepth + 1
		open = open[1:] // The builder's own root is dropped below.
	}
	for i, element := range open {
		b.detailsOf(element.node).isPartial = true
		p.gaps = append(p.gaps, gap{element.node, missingAt(depth + i)})
	}
	doc := b.whole()
	doc.part = p
	if b.parent == nil {
		return doc
	}
	// The part is hung below its parent by links that lead up and back only, so the part above is not written to.
	p.top = doc.root.first
	p.tier = b.parent.doc.part.tier + 1
	doc.root = b.parent.doc.root
	p.top.parent = b.parent
	p.top.prev = b.parent.LastChild()
	p.top.isFirst = false
	if p.top.prev != nil {
		p.top.ownDetails().rank = p.top.prev.rank() + 1
	}
	return doc
}
