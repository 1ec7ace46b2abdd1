package xmlsrc

import (
	"strings"

	"github.com/beevik/etree"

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

	nodes    slab[Node]
	elements slab[etree.Element]
	texts    slab[etree.CharData]
	attrs    slab[etree.Attr]
	tokens   slab[etree.Token]
}

// openElement is an element whose end tag is still to come.
type openElement struct {
	node *Node
	// scope is the mark to which the prefixes are restored at the end tag.
	scope int
	// children counts those so far.
	children int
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

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		// Blocks start small, so that a short record does not pay for a large one.
		const growth, largestBlock = 8, 512
		s.block = min(2*s.block+growth, largestBlock)
		s.free = make([]T, max(n, s.block))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func newBuilder(options Options) *builder {
	doc := NewDocument()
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
		comment := etree.NewComment(t.Text)
		node := b.addChild(CommentNode, &b.doc.unnamed, comment, t.Pos)
		node.value = &comment.Data
	case scan.Instruction:
		instruction := etree.NewProcInst(t.Name, t.Text)
		node := b.addChild(InstructionNode, &name{qualified: t.Name, local: t.Name}, instruction, t.Pos)
		node.value = &instruction.Inst
	case scan.Blank:
		b.doc.noteBlank(t.Name)
	case scan.Lost, scan.Flaw:
		return t.Fault
	}
	return nil
}

func (b *builder) newNode(kind Kind, name *name, parent *Node, pos diag.Pos) *Node {
	n := &b.nodes.take(1)[0]
	n.doc = b.doc
	n.kind = kind
	n.name = name
	n.parent = parent
	n.source = pos.Source
	n.offset = int32(pos.Offset)
	n.order = b.doc.made
	b.doc.made++
	return n
}

func (b *builder) addChild(kind Kind, name *name, token etree.Token, pos diag.Pos) *Node {
	open := &b.open[len(b.open)-1]
	open.children++
	n := b.newNode(kind, name, open.node, pos)
	n.token = token
	open.node.link(n, nil)
	return n
}

// addText joins neighbouring pieces of text into one node, and records a seam wherever a position could not be
// found by counting bytes from the node's start.
func (b *builder) addText(t *scan.Token) {
	if t.Text == "" {
		return
	}
	at := 0
	if b.text == nil {
		data := &b.texts.take(1)[0]
		data.Data = t.Text
		b.text = b.addChild(TextNode, &b.doc.unnamed, data, t.Pos)
		b.text.value = &data.Data
		if t.Verbatim {
			return
		}
	} else {
		if b.joined.Len() == 0 {
			b.joined.WriteString(*b.text.value)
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
	text := *b.text.value
	if b.joined.Len() > 0 {
		text = b.joined.String()
		b.doc.bytes += int64(b.joined.Cap())
		b.joined.Reset()
	}
	b.text.token.(*etree.CharData).SetData(text)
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
	element := &b.elements.take(1)[0]
	element.Space = name.prefix
	element.Tag = name.local
	n := b.addChild(ElementNode, name, element, t.Pos)
	n.isRow = t.IsRow
	n.isObject = t.IsObject
	n.isFalse = t.IsFalse
	b.open = append(b.open, openElement{node: n, scope: mark})
	if len(t.Attributes) == 0 {
		return nil
	}
	return b.addAttributes(n, t.Attributes)
}

// closeElement gives etree the children, now that their number is known.
func (b *builder) closeElement() {
	open := b.open[len(b.open)-1]
	b.open = b.open[:len(b.open)-1]
	b.scope.restore(open.scope)
	open.node.end = b.doc.made - 1
	open.node.element().Child = b.tokens.take(open.children)[:0]
	open.node.handChildrenToEtree()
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
		bound := *s.bare
		bound.uri = s.binding.uri
		s.bound = &bound
	}
	return s.bound, nil
}

func (b *builder) addAttributes(n *Node, attributes []scan.Attribute) error {
	element := n.element()
	// An etree attribute has a private pointer to its element, which only CreateAttr sets. That searches all the
	// attributes so far, and so would take quadratic time. It is called once, and its result is copied for each.
	element.Attr = b.attrs.take(len(attributes))[:0]
	owned := *element.CreateAttr("", "")
	element.Attr = element.Attr[:len(attributes)]
	b.names = b.names[:0]
	link := &n.attributes
	for i := range attributes {
		a := &attributes[i]
		name, err := b.resolve(a.Name, false, a.Pos)
		if err != nil {
			return err
		}
		b.names = append(b.names, name)
		owned.Space = name.prefix
		owned.Key = name.local
		owned.Value = a.Value
		element.Attr[i] = owned
		if _, declares := declaredPrefix(name.prefix, name.local); !declares {
			node := b.newNode(AttributeNode, name, n, a.Pos)
			node.value = &element.Attr[i].Value
			node.declaredID = a.IsID
			*link = node
			link = &node.next
		}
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
