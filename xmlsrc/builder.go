package xmlsrc

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// Attribute is a name, a value and a place. IsID says that a DTD declared it an ID.
type Attribute = scan.Attribute

// Builder makes a document from start to end, out of new nodes and copies, each with its own place.
// The result is as fast to query as one that was read, which an edited document is not.
// After a fault it does nothing more, and Document returns the fault.
type Builder struct {
	tree  *builder
	token scan.Token
	err   error
}

// NewBuilder starts a document that has the name of a source.
func NewBuilder(source *diag.Source) *Builder {
	b := newBuilder(Options{MemoryLimit: DefaultMemoryLimit})
	b.doc.root.source = source
	return &Builder{tree: b}
}

// Limit has the builder keep to the memory limit and the context of some options.
func (b *Builder) Limit(options Options) {
	options.MemoryLimit = cmp.Or(options.MemoryLimit, DefaultMemoryLimit)
	b.tree.Options = options
}

// Reserve counts bytes that the caller is about to allocate on the way to the document, and reports whether it may.
func (b *Builder) Reserve(bytes int64, pos diag.Pos) bool {
	b.Fail(b.tree.admit(bytes, pos))
	b.tree.MemoryHeld += bytes
	return !b.Failed()
}

// Fail records a fault, unless it is nil or there is one already.
func (b *Builder) Fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Failed reports whether there has been a fault.
func (b *Builder) Failed() bool { return b.err != nil }

// Warn adds to the document's warnings.
func (b *Builder) Warn(warnings ...*diag.Diagnostic) {
	b.tree.doc.warnings = append(b.tree.doc.warnings, warnings...)
}

// TakeDoctype gives the document another's type declaration and mode.
func (b *Builder) TakeDoctype(from *Document) {
	b.tree.doc.doctype = from.doctype
	b.tree.doc.mode = from.mode
}

// Size is that of the document so far.
func (b *Builder) Size() int64 { return b.tree.doc.Size() }

func (b *Builder) send(token scan.Token) {
	b.token = token // A field, unlike a variable, is not allocated anew for each token.
	if b.err == nil {
		b.err = b.tree.add(&b.token)
	}
}

func (b *Builder) isOutside() bool { return len(b.tree.open) == 1 }

// Open starts an element.
func (b *Builder) Open(name string, pos diag.Pos, attributes ...Attribute) {
	switch {
	case len(b.tree.open) > MaxDepth:
		b.Fail(diag.Errorf(pos, "elements are nested deeper than the limit of %d", MaxDepth))
	case b.isOutside() && b.tree.doc.Element() != nil:
		b.Fail(diag.Errorf(pos, "a document has only one outermost element"))
	}
	b.send(scan.Token{Kind: scan.StartTag, Name: name, Pos: pos, Attributes: attributes})
}

// OpenCopy starts an element with the name and the namespaces of another.
// The attributes are usually those of [Node.AttributeList].
func (b *Builder) OpenCopy(n *Node, attributes []Attribute) {
	attributes = slices.Clip(attributes)
	var declared []string
	for prefix, uri := range n.bindings() {
		if b.tree.scope.binding(prefix).uri != uri && !slices.Contains(declared, prefix) {
			declared = append(declared, prefix)
			attributes = append(attributes, Attribute{Name: declarationName(prefix), Value: uri, Pos: n.Pos()})
		}
	}
	b.Open(n.Name(), n.Pos(), attributes...)
}

// AttributeList returns a copy of the node's attributes.
func (n *Node) AttributeList() (list []Attribute) {
	for a := range n.Attributes() {
		list = append(list, a.asAttribute())
	}
	return list
}

func (n *Node) asAttribute() Attribute {
	return Attribute{Name: n.Name(), Value: n.value(), Pos: n.Pos(), IsID: n.isDeclaredID()}
}

// Close ends the element that was opened last.
func (b *Builder) Close() { b.send(scan.Token{Kind: scan.EndTag}) }

// Text adds text, which joins any that is just before it.
func (b *Builder) Text(text string, pos diag.Pos) {
	if b.isOutside() {
		if strings.Trim(text, scan.Space) != "" {
			b.Fail(diag.Errorf(pos, "text cannot stand outside the outermost element"))
		}
		return
	}
	verbatim := pos.IsValid() && pos.Offset <= len(pos.Source.Text) &&
		strings.HasPrefix(pos.Source.Text[pos.Offset:], text)
	b.tree.doc.bytes += int64(len(text))
	b.send(scan.Token{Kind: scan.Text, Text: text, Pos: pos, Verbatim: verbatim})
}

// Instruction adds a processing instruction.
func (b *Builder) Instruction(target, data string, pos diag.Pos) {
	b.send(scan.Token{Kind: scan.Instruction, Name: target, Text: data, Pos: pos})
}

// CopyLeaf adds a copy of a text, a comment or an instruction.
func (b *Builder) CopyLeaf(n *Node) {
	switch n.kind {
	case TextNode:
		// Each piece is added by itself, so that it keeps its position.
		text := n.Text()
		start := 0
		for _, piece := range n.seams() {
			b.Text(text[start:piece.at], n.PosAt(start))
			start = int(piece.at)
		}
		b.Text(text[start:], n.PosAt(start))
	case CommentNode:
		b.send(scan.Token{Kind: scan.Comment, Text: n.Text(), Pos: n.Pos()})
	case InstructionNode:
		b.Instruction(n.Name(), n.Text(), n.Pos())
	}
}

// Document ends the work. Every element must have been closed.
func (b *Builder) Document() (*Document, error) {
	if b.tree.doc.Element() == nil {
		b.Fail(diag.Errorf(b.tree.doc.root.Pos(), "the document has no element"))
	} else if !b.isOutside() {
		b.Fail(errors.New("an element was never closed"))
	}
	if b.err != nil {
		return nil, b.err
	}
	b.tree.closeElement()
	return b.tree.doc, nil
}
