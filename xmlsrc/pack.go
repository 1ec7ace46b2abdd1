package xmlsrc

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

var leafTokenKinds = [...]scan.Kind{TextNode: scan.Text, CommentNode: scan.Comment, InstructionNode: scan.Instruction}

// tokens gives the tokens that would build the document's own nodes again. Those that hold records stay open.
func (d *Document) tokens(emit func(*scan.Token)) {
	var t scan.Token
	var visit func(n *Node)
	visit = func(n *Node) {
		t = scan.Token{Pos: n.Pos(), Name: n.Name(), IsRow: n.isRow, Attributes: t.Attributes[:0]}
		t.IsObject = n.isObject
		t.IsFalse = n.IsFalse()
		switch n.kind {
		case RootNode:
		case ElementNode:
			t.Attributes = n.appendWritten(t.Attributes)
			emit(&t)
		default:
			t.Kind = leafTokenKinds[n.kind]
			t.Text = n.value()
			emit(&t)
		}
		for child := n.first; child != nil; child = child.next {
			visit(child)
		}
		if n.kind == ElementNode && !n.IsPartial() {
			t = scan.Token{Kind: scan.EndTag, Attributes: t.Attributes[:0]}
			emit(&t)
		}
	}
	if d.part != nil {
		visit(d.part.top)
	} else {
		visit(d.root)
	}
}

// appendWritten appends the attributes with the namespace declarations among them.
func (n *Node) appendWritten(to []scan.Attribute) []scan.Attribute {
	declared := n.firstDeclaration()
	attribute := n.firstAttribute()
	for place := 0; declared != nil || attribute != nil; {
		if declared != nil && declared.place <= place {
			to = append(to, scan.Attribute{Name: declarationName(declared.prefix), Value: declared.uri, Pos: n.Pos()})
			declared = declared.next
			continue
		}
		to = append(to, attribute.asAttribute())
		attribute = attribute.next
		place++
	}
	return to
}

// Digest identifies what the document itself holds, wherever in its file that stands.
func (d *Document) Digest() [sha256.Size]byte {
	const flushSize = 2048
	hash := sha256.New()
	text := make([]byte, 0, 2*flushSize)
	// Each string follows its length, so that different documents cannot give the same bytes.
	put := func(s string) {
		text = binary.AppendUvarint(text, uint64(len(s)))
		text = append(text, s...)
	}
	if d.mode != NotHTML {
		text = append(text, byte(d.mode))
	}
	d.tokens(func(t *scan.Token) {
		text = append(text, byte(t.Kind))
		text = binary.AppendUvarint(text, uint64(len(t.Attributes)))
		put(t.Name)
		put(t.Text)
		if t.IsFalse {
			put("false") // unlike the string "false", it tests as false
		}
		for _, a := range t.Attributes {
			put(a.Name)
			put(a.Value)
		}
		if len(text) > flushSize {
			hash.Write(text)
			text = text[:0]
		}
	})
	hash.Write(text)
	return [sha256.Size]byte(hash.Sum(nil))
}

// Packed is a document that has not been edited, in a form that encoding/gob can carry to another machine.
// It has the text around its nodes, so that diagnostics there show the user's own lines.
type Packed struct {
	Name     string
	Tokens   []packedToken
	Excerpts []excerpt
	IsPart   bool
	Gaps     []packedGap
	Blanks   []string
	Mode     Mode
}

type packedToken struct {
	Kind       scan.Kind
	Name, Text string
	// Excerpt counts from 1, and is 0 for no position.
	Excerpt, Offset   int
	IsID, IsRow       bool
	IsObject, IsFalse bool
	Attributes        []packedToken
}

// excerpt is the text of a source from the offset Start.
type excerpt struct {
	Name, Text          string
	Start, Line, Column int
}

type packedGap struct {
	Children, Descendants []string
	IsUnsure              bool
}

// Pack returns the document without the parts above it.
func (d *Document) Pack() *Packed {
	p := &Packed{Name: d.Name(), IsPart: d.IsPart(), Blanks: slices.Sorted(maps.Keys(d.blanks)), Mode: d.mode}
	// A span is the stretch of one source that the tokens come from, and index is that of its excerpt.
	type span struct{ index, start, end int }
	spans := map[*diag.Source]*span{}
	pack := func(t packedToken, pos diag.Pos) packedToken {
		if pos.IsValid() {
			s := spans[pos.Source]
			if s == nil {
				s = &span{index: len(spans), start: pos.Offset, end: pos.Offset}
				spans[pos.Source] = s
			}
			s.start = min(s.start, pos.Offset)
			s.end = max(s.end, pos.Offset+len(t.Text))
			t.Excerpt = s.index + 1
			t.Offset = pos.Offset
		}
		return t
	}
	d.tokens(func(t *scan.Token) {
		packed := pack(packedToken{Kind: t.Kind, Name: t.Name, Text: t.Text, IsRow: t.IsRow}, t.Pos)
		packed.IsObject = t.IsObject
		packed.IsFalse = t.IsFalse
		for _, a := range t.Attributes {
			attribute := pack(packedToken{Name: a.Name, Text: a.Value, IsID: a.IsID}, a.Pos)
			packed.Attributes = append(packed.Attributes, attribute)
		}
		p.Tokens = append(p.Tokens, packed)
	})
	p.Excerpts = make([]excerpt, len(spans))
	for source, s := range spans {
		p.Excerpts[s.index] = excerptOf(source, s.start, s.end)
	}
	if d.IsPart() {
		for _, g := range d.part.gaps {
			p.Gaps = append(p.Gaps, packedGap{
				Children:    slices.Sorted(maps.Keys(g.children)),
				Descendants: slices.Sorted(maps.Keys(g.descendants)),
				IsUnsure:    g.isUnsure,
			})
		}
	}
	return p
}

func excerptOf(source *diag.Source, start, end int) excerpt {
	const margin = 80
	start = max(start-margin, 0)
	end = min(end+margin, len(source.Text))
	for start > 0 && !utf8.RuneStart(source.Text[start]) {
		start--
	}
	for end < len(source.Text) && !utf8.RuneStart(source.Text[end]) {
		end++
	}
	line, column := source.At(start).LineColumn()
	return excerpt{source.Name, source.Text[start:end], start, line, column}
}

var errDamaged = errors.New("the packed document is damaged")

// Unpack builds the document again, below what [Document.Above] gave.
func (p *Packed) Unpack(above *Document) (*Document, error) {
	var parent *Node
	if above != nil {
		startsWithElement := len(p.Tokens) > 0 && p.Tokens[0].Kind == scan.StartTag
		if !p.IsPart || !startsWithElement || !above.IsPart() || len(above.part.gaps) == 0 {
			return nil, errDamaged
		}
		parent = above.part.gaps[len(above.part.gaps)-1].node
	}
	b := newPartBuilder(p.Name, parent, Options{MemoryLimit: DefaultMemoryLimit})
	if err := p.replay(b); err != nil {
		return nil, err
	}
	b.doc.mode = p.Mode
	for _, local := range p.Blanks {
		b.doc.noteBlank(local)
	}
	if !p.IsPart {
		return b.whole(), nil
	}
	gaps := p.Gaps
	return b.seal(func(int) *missing {
		m := &missing{children: nameSet{}, descendants: nameSet{}, isUnsure: true}
		if len(gaps) > 0 {
			for _, local := range gaps[0].Children {
				m.children.add(local)
			}
			for _, local := range gaps[0].Descendants {
				m.descendants.add(local)
			}
			m.isUnsure = gaps[0].IsUnsure
			gaps = gaps[1:]
		}
		return m
	}), nil
}

// replay gives a builder the tokens. They came over a network, so their kinds, nesting and offsets are checked.
func (p *Packed) replay(b *partBuilder) error {
	sources := make([]*diag.Source, len(p.Excerpts))
	for i, e := range p.Excerpts {
		sources[i] = diag.NewExcerpt(e.Name, e.Text, e.Line, e.Column)
	}
	posOf := func(t packedToken) diag.Pos {
		if t.Excerpt < 1 || t.Excerpt > len(sources) {
			return diag.Pos{}
		}
		e := &p.Excerpts[t.Excerpt-1]
		return sources[t.Excerpt-1].At(min(max(t.Offset-e.Start, 0), len(e.Text)))
	}
	var t scan.Token
	for _, packed := range p.Tokens {
		closesNothing := packed.Kind == scan.EndTag && len(b.open) == 1
		if packed.Kind > scan.Instruction || closesNothing || len(b.open) > MaxDepth+1 {
			return errDamaged
		}
		t = scan.Token{
			Kind: packed.Kind, Name: packed.Name, Text: packed.Text, Pos: posOf(packed),
			IsRow: packed.IsRow, IsObject: packed.IsObject, IsFalse: packed.IsFalse,
			Attributes: t.Attributes[:0],
		}
		t.Verbatim = t.Pos.IsValid() && strings.HasPrefix(t.Pos.Source.Text[t.Pos.Offset:], t.Text)
		for _, a := range packed.Attributes {
			t.Attributes = append(t.Attributes, scan.Attribute{Name: a.Name, Value: a.Text, Pos: posOf(a), IsID: a.IsID})
		}
		if err := b.add(&t); err != nil {
			return err
		}
	}
	return nil
}

// Index numbers a node within a document that has not been edited. Packing keeps the numbers.
func (n *Node) Index() int { return int(n.order) }

// ElementAt returns the element with this local name and [Node.Index], or nil.
func (d *Document) ElementAt(local string, index int) *Node {
	named, _ := d.ElementsNamed(local)
	if i, found := sort.Find(len(named), func(i int) int { return index - named[i].Index() }); found {
		return named[i]
	}
	return nil
}
