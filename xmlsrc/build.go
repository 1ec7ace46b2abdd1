package xmlsrc

import (
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// builder turns a scanner's tokens into nodes, and gives names their namespaces.
// The exported [Builder] makes such tokens for those who have no scanner.
type builder struct {
	doc *Document
	limits
	open      []openElement
	scope     scope
	spellings map[string]*spelling
	uris      map[string]string // one copy of each, so that comparing them compares pointers
	names     []*name           // of the attributes in the present tag

	// text is the text node that further pieces join, or nil. Once it has a second piece, joined collects them.
	text   *Node
	joined strings.Builder

	nodes   slab[Node]
	details slab[details]
}

// openElement is an element whose end tag is still to come.
type openElement struct {
	node *Node
	// scope is the mark to which the prefixes are restored at the end tag.
	scope int
}

// spelling is what is known of a name as written.
type spelling struct {
	binding *binding
	// bare has no namespace, and bound the one that the spelling had when last seen.
	bare, bound *name
}

// slab hands out values from blocks, since a document's nodes live and die together.
type slab[T any] struct {
	free  []T
	block int
}

func (s *slab[T]) take() *T {
	if len(s.free) == 0 {
		// Blocks start small, so that a short record does not pay for a large one.
		const growth, largestBlock = 8, 512
		s.block = min(2*s.block+growth, largestBlock)
		s.free = make([]T, s.block)
	}
	taken := &s.free[0]
	s.free = s.free[1:]
	return taken
}

func newBuilder(options Options) *builder {
	doc := NewDocument()
	doc.elementNames = map[string]bool{}
	return &builder{
		doc: doc, open: []openElement{{node: doc.root}}, scope: newScope(),
		spellings: map[string]*spelling{}, uris: map[string]string{}, limits: limits{Options: options},
	}
}

func build(scanner *scan.Scanner, options Options) (*Document, error) {
	b := newBuilder(options)
	scanner.Limit(options.Context, options.MemoryLimit)
	doc := b.doc
	if err := scanner.Run(b.add); err != nil {
		return nil, err
	}
	b.closeElement()
	doc.root.source = scanner.Source()
	doc.doctype = scanner.Doctype()
	doc.bytes += scanner.Size()
	doc.warnings = append(scanner.Warnings(), doc.warnings...)
	return doc, nil
}

func (b *builder) add(t *scan.Token) error {
	if err := b.admit(b.sizeOf(t), t.Pos); err != nil {
		return err
	}
	if t.Kind == scan.Text {
		b.addText(t)
		return nil
	}
	b.closeText()
	switch t.Kind {
	case scan.StartTag:
		return b.openElement(t)
	case scan.EndTag:
		b.closeElement()
	case scan.Comment:
		b.giveValue(b.addChild(CommentNode, &b.doc.unnamed, t.Pos), t.Text)
	case scan.Instruction:
		target := &name{qualified: t.Name, local: t.Name}
		b.giveValue(b.addChild(InstructionNode, target, t.Pos), t.Text)
	case scan.Blank:
		b.doc.noteBlank(t.Name)
	case scan.Lost, scan.Flaw:
		return t.Fault
	}
	return nil
}

func (b *builder) newNode(kind Kind, name *name, parent *Node, pos diag.Pos) *Node {
	if name.latest == nil || name.latest.source != pos.Source {
		name.latest = &origin{doc: b.doc, name: name, source: pos.Source}
	}
	n := b.nodes.take()
	n.origin = name.latest
	n.kind = kind
	n.parent = parent
	n.offset = int32(pos.Offset)
	n.order = b.doc.made
	b.doc.made++
	return n
}

func (b *builder) addChild(kind Kind, name *name, pos diag.Pos) *Node {
	parent := b.open[len(b.open)-1].node
	n := b.newNode(kind, name, parent, pos)
	parent.link(n, nil)
	return n
}

// detailsOf returns those of a node, which it gives some if need be.
func (b *builder) detailsOf(n *Node) *details {
	if n.details == nil {
		n.details = b.details.take()
		b.doc.bytes += bytesPerDetails
	}
	return n.details
}

// giveValue leaves the value in the source if it is written there as it is.
func (b *builder) giveValue(n *Node, value string) {
	start := n.startOfValue()
	if n.source != nil && start <= len(n.source.Text) && strings.HasPrefix(n.source.Text[start:], value) {
		n.extent = int32(len(value))
		return
	}
	b.detailsOf(n).value = value
	n.extent = notInSource
}

// addText joins neighbouring pieces of text into one node, and records a seam wherever a position could not be
// found by counting bytes from the node's start.
func (b *builder) addText(t *scan.Token) {
	if t.Text == "" {
		return
	}
	at := 0
	if b.text == nil {
		b.text = b.addChild(TextNode, &b.doc.unnamed, t.Pos)
		b.giveValue(b.text, t.Text)
		if t.Verbatim {
			return
		}
	} else {
		if b.joined.Len() == 0 {
			b.joined.WriteString(b.text.value())
		}
		at = b.joined.Len()
		b.joined.Grow(len(t.Text)) // This doubles a full buffer, and so leaves less garbage than writing would.
		b.joined.WriteString(t.Text)
	}
	// The pieces of one entity share its reference's position, and need one seam between them.
	seams := b.doc.seams
	if at == 0 || len(seams) == 0 || seams[len(seams)-1].pos != t.Pos {
		const bytesPerSeam = 32
		b.doc.seams = append(b.doc.seams, seam{node: b.text.order, at: int32(at), pos: t.Pos, verbatim: t.Verbatim})
		b.doc.bytes += bytesPerSeam
	}
}

func (b *builder) closeText() {
	if b.text == nil {
		return
	}
	if b.joined.Len() > 0 {
		b.giveValue(b.text, b.joined.String())
		b.doc.bytes += int64(b.joined.Cap())
		b.joined.Reset()
	}
	b.text = nil
}

func (b *builder) openElement(t *scan.Token) error {
	mark := b.scope.mark()
	if err := b.declareNamespaces(t.Attributes); err != nil {
		return err
	}
	name, err := b.resolve(t.Name, true, t.Pos)
	if err != nil {
		return err
	}
	if !name.isOfElement {
		name.isOfElement = true
		b.doc.elementNames[name.local] = true
	}
	n := b.addChild(ElementNode, name, t.Pos)
	n.isRow = t.IsRow
	n.isObject = t.IsObject
	if t.IsFalse {
		b.detailsOf(n).isFalse = true
	}
	b.open = append(b.open, openElement{node: n, scope: mark})
	if len(t.Attributes) == 0 {
		return nil
	}
	return b.addAttributes(n, t.Attributes)
}

func (b *builder) closeElement() {
	open := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	b.scope.restore(open.scope)
	open.node.extent = b.doc.made - 1
}

func (b *builder) declareNamespaces(attributes []scan.Attribute) error {
	for i := range attributes {
		a := &attributes[i]
		if !strings.HasPrefix(a.Name, "xmlns") {
			continue
		}
		name := b.spell(a.Name, a.Pos).bare
		prefix, ok := declaredPrefix(name.prefix, name.local)
		if !ok {
			continue
		}
		if err := checkBinding(prefix, a.Value); err != nil {
			return diag.Errorf(a.Pos, "%w", err)
		}
		if _, known := b.uris[a.Value]; !known {
			b.uris[a.Value] = a.Value
		}
		b.scope.declare(prefix, b.uris[a.Value])
	}
	return nil
}

// spell returns the one record of a name as written, so that each is split and checked only once.
func (b *builder) spell(qualified string, pos diag.Pos) *spelling {
	s := b.spellings[qualified]
	if s == nil {
		prefix, local, ok := splitName(qualified)
		if !ok && len(b.doc.warnings) == 0 {
			b.doc.warnings = append(b.doc.warnings,
				diag.Warningf(pos, "the name %s has a misplaced colon, so it is read as having no prefix", qualified))
		}
		bare := &name{qualified: qualified, prefix: prefix, local: local}
		s = &spelling{binding: b.scope.binding(prefix), bare: bare, bound: bare}
		b.spellings[qualified] = s
		b.doc.bytes += bytesPerSpelling
		b.doc.hasBase = b.doc.hasBase || qualified == "xml:base"
	}
	return s
}

// resolve gives a name the namespace that its prefix has now. An attribute without a prefix has none.
func (b *builder) resolve(qualified string, isElement bool, pos diag.Pos) (*name, error) {
	s := b.spell(qualified, pos)
	switch {
	case !isElement && (s.bare.prefix == "" || s.bare.prefix == "xmlns"):
		return s.bare, nil
	case s.binding.uri == "" && s.bare.prefix != "":
		return nil, undeclaredPrefix(pos, s.bare)
	case s.bound.uri != s.binding.uri:
		s.bound = &name{qualified: qualified, prefix: s.bare.prefix, local: s.bare.local, uri: s.binding.uri}
	}
	return s.bound, nil
}

func (b *builder) addAttributes(n *Node, attributes []scan.Attribute) error {
	b.names = b.names[:0]
	link := &b.detailsOf(n).attributes
	declarationLink := &n.details.declarations
	place := 0
	for i := range attributes {
		a := &attributes[i]
		name, err := b.resolve(a.Name, false, a.Pos)
		if err != nil {
			return err
		}
		b.names = append(b.names, name)
		if prefix, declares := declaredPrefix(name.prefix, name.local); declares {
			*declarationLink = &declaration{prefix: prefix, uri: a.Value, place: place}
			declarationLink = &(*declarationLink).next
			b.doc.bytes += bytesPerDetails
			continue
		}
		node := b.newNode(AttributeNode, name, n, a.Pos)
		b.giveValue(node, a.Value)
		if a.IsID {
			b.detailsOf(node).declaredID = true
		}
		*link = node
		link = &node.next
		place++
	}
	if first, second, found := findDuplicate(b.names); found {
		return diag.Errorf(attributes[second].Pos, "<%s> has the attribute %s twice", n.Name(), attributes[second].Name).
			WithNote(attributes[first].Pos, "the first is here")
	}
	return nil
}

// findDuplicate finds two attributes that are spelt alike, or whose prefixes mean the same.
func findDuplicate(names []*name) (first, second int, found bool) {
	identity := func(n *name) [2]string {
		if n.uri == "" {
			return [2]string{n.qualified}
		}
		return [2]string{n.local, n.uri}
	}
	const few = 12 // Comparing so few in pairs is quicker than making a map.
	if len(names) <= few {
		for second, n := range names {
			for first, earlier := range names[:second] {
				if earlier.local == n.local && identity(earlier) == identity(n) {
					return first, second, true
				}
			}
		}
		return 0, 0, false
	}
	seen := make(map[[2]string]int, len(names))
	for second, n := range names {
		if first, found := seen[identity(n)]; found {
			return first, second, true
		}
		seen[identity(n)] = second
	}
	return 0, 0, false
}
