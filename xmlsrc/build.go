package xmlsrc

import (
	"strings"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// builder turns a scanner's tokens into nodes, and gives names their namespaces.
type builder struct {
	doc *Document
	limits
	open      []openElement
	scope     scope
	spellings map[string]*spelling
	uris      map[string]string // one copy of each, so that comparing them compares pointers
	names     []*name           // of the attributes in the present tag

	text   *Node // the text node that further pieces join
	joined strings.Builder

	nodes    slab[Node]
	elements slab[etree.Element]
	texts    slab[etree.CharData]
	attrs    slab[etree.Attr]
	tokens   slab[etree.Token]
}

type openElement struct {
	node            *Node
	scope, children int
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
		s.block = min(2*s.block+8, 512)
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
	doc.root.source, doc.doctype = scanner.Source(), scanner.Doctype()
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
		b.addChild(CommentNode, &b.doc.unnamed, comment, t.Pos).value = &comment.Data
	case scan.Instruction:
		instruction := etree.NewProcInst(t.Name, t.Text)
		b.addChild(InstructionNode, &name{qualified: t.Name, local: t.Name}, instruction, t.Pos).value = &instruction.Inst
	case scan.Blank:
		b.doc.noteBlank(t.Name)
	case scan.Lost, scan.Flaw:
		return t.Fault
	}
	return nil
}

func (b *builder) newNode(kind Kind, name *name, parent *Node, pos diag.Pos) *Node {
	n := &b.nodes.take(1)[0]
	n.doc, n.kind, n.name, n.parent = b.doc, kind, name, parent
	n.source, n.offset, n.order = pos.Source, int32(pos.Offset), b.doc.made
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
		b.doc.seams = append(b.doc.seams, seam{b.text.order, int32(at), t.Pos, t.Verbatim})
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
	element.Space, element.Tag = name.prefix, name.local
	n := b.addChild(ElementNode, name, element, t.Pos)
	n.isRow, n.isObject, n.isFalse = t.IsRow, t.IsObject, t.IsFalse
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
	// CreateAttr searches the attributes so far. Copies of its first result know their element as well, in linear time.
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
		owned.Space, owned.Key, owned.Value = name.prefix, name.local, a.Value
		element.Attr[i] = owned
		if _, declares := declaredPrefix(name.prefix, name.local); !declares {
			node := b.newNode(AttributeNode, name, n, a.Pos)
			node.value, node.declaredID = &element.Attr[i].Value, a.IsID
			*link, link = node, &node.next
		}
	}
	if first, second, found := findTwins(b.names); found {
		return diag.Errorf(attributes[second].Pos, "<%s> has the attribute %s twice", n.Name(), attributes[second].Name).
			WithNote(attributes[first].Pos, "the first is here")
	}
	return nil
}

// findTwins finds two attributes that are spelt alike, or whose prefixes mean the same.
func findTwins(names []*name) (first, second int, found bool) {
	identity := func(n *name) [2]string {
		if n.uri == "" {
			return [2]string{n.qualified}
		}
		return [2]string{n.local, n.uri}
	}
	const few = 12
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
