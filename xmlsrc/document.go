// Package xmlsrc reads XML into a DOM that knows where each node came from, and edits and writes it.
// It knows nothing of typesetting or scripts, and opens no file by itself. Queries are in package xpath.
//
// Any number of goroutines may read a document at once. An edit needs it alone.
package xmlsrc

import (
	"context"
	"strings"
	"sync"

	"github.com/beevik/etree"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// The limits past which a document is refused.
const (
	// MaxDepth is how deep elements may nest.
	MaxDepth = scan.MaxDepth
	// MaxSize is the most bytes of text that a document and its external entities may have.
	MaxSize = scan.MaxSize
)

// These are the sizes of a Node and of its details.
const bytesPerNode, bytesPerDetails = 64, 48

// Options says how to read a document.
type Options struct {
	// ReadFile reads the local files that the DTD names, by paths that start from the document's name.
	// If it is nil, a reference to an external entity is an error.
	ReadFile func(path string) ([]byte, error)
	// MemoryLimit, unless it is 0, refuses a document as soon as it would take more bytes than this.
	// MemoryHeld is how many of them are taken already, as by the other files of a book.
	MemoryLimit, MemoryHeld int64
	// Context, unless it is nil, stops the reading when it is done.
	Context context.Context
}

// Document is a tree of nodes.
type Document struct {
	root *Node
	// unnamed is the name of all the nodes that have none.
	unnamed  name
	doctype  scan.Doctype
	mode     Mode
	warnings diag.List
	// seams are those of all the text nodes, in document order.
	seams   []seam
	hasBase bool
	// original, unless it is nil, gives the bytes of the file.
	original func() ([]byte, error)
	// part is nil unless the document is a part of a streamed input.
	part *part
	// blanks has the keys of JSON that have made no element.
	blanks nameSet
	// elementNames has the local names of the elements that it was built with.
	elementNames map[string]bool

	made     int32  // nodes so far
	bytes    int64  // of text held
	revision uint64 // 0 until the first edit

	// Readers fill these on demand.
	treeLock     sync.Mutex
	tree         *etree.Document
	treeRevision uint64
	ids          idIndex
	names        nameIndex
	fields       fieldIndex
	siblings     sync.Map // parent *Node to siblingIndex
	namespaces   sync.Map // namespaceKey to *Node
}

// NewDocument returns a document with nothing below its root.
func NewDocument() *Document {
	d := &Document{made: 1}
	d.root = &Node{origin: &origin{doc: d, name: &d.unnamed}, kind: RootNode}
	return d
}

// Parse reads a file's bytes in the encoding that they declare. The name appears in positions,
// and external entities are found from it. An error is a *diag.Diagnostic.
func Parse(name string, data []byte, options Options) (*Document, error) {
	doc, err := build(scan.Bytes(name, data, options.ReadFile), options)
	if err != nil {
		return nil, err
	}
	// Most files are the very text that the positions refer to, and need not be kept twice.
	text := doc.root.source.Text
	if text == string(data) {
		doc.original = func() ([]byte, error) { return []byte(text), nil }
	} else {
		doc.original = func() ([]byte, error) { return data, nil }
	}
	return doc, nil
}

// Original returns the bytes of the XML file that the document is the whole of,
// or nil if there is none or it has been changed.
func (d *Document) Original() ([]byte, error) {
	if d.original == nil || d.revision != 0 {
		return nil, nil
	}
	return d.original()
}

// ParseString reads text that is already UTF-8, whatever it declares.
// White space may precede the XML declaration, as it does in a program's string literal.
func ParseString(name, text string, options Options) (*Document, error) {
	return build(scan.String(name, text, options.ReadFile), options)
}

// Name returns the name that the document was read under.
func (d *Document) Name() string { return d.root.Pos().File() }

// Root returns the node above the outermost element, XPath's "/".
func (d *Document) Root() *Node { return d.root }

// Element returns the outermost element. A document that was read has one.
func (d *Document) Element() *Node {
	n := d.root.first
	for n != nil && n.kind != ElementNode {
		n = n.next
	}
	return n
}

// Doctype returns the identifiers in the document type declaration, or "" for those that it lacks.
func (d *Document) Doctype() (name, publicID, systemID string) {
	return d.doctype.Name, d.doctype.PublicID, d.doctype.SystemID
}

// HasBase reports whether the document was read with an attribute xml:base.
func (d *Document) HasBase() bool { return d.hasBase }

// Warnings returns those that were found in reading the document.
func (d *Document) Warnings() diag.List { return d.warnings }

// Size estimates, in constant time, the bytes of memory that the document takes. Removing nodes does not lower it.
func (d *Document) Size() int64 { return d.bytes + int64(d.made)*bytesPerNode }

// Revision changes with every edit, so that a cache can tell when it is stale.
func (d *Document) Revision() uint64 { return d.revision }

// Instruction returns the first processing instruction with this target outside the outermost element.
func (d *Document) Instruction(target string) *Node {
	for n := range d.root.Children() {
		if n.kind == InstructionNode && n.name.local == target {
			return n
		}
	}
	return nil
}

// PseudoAttributes reads an instruction's data as attributes, as in <?kitty-layout href="a.klt"?>.
func (n *Node) PseudoAttributes() (map[string]string, error) {
	if strings.TrimSpace(n.Text()) == "" {
		return nil, nil
	}
	return scan.PseudoAttributes(n.Text(), n.Pos())
}
