package assemble

import (
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/markdown"
)

// listedBook returns the book whose chapters a file lists, or nil if it is no such list.
func (a *assembly) listedBook(file File) (*xmlsrc.Document, error) {
	book, err := markdown.ReadBook(file.Path, file.Data, a.markdownOptions())
	if book == nil || err != nil {
		return nil, err
	}
	docs := documentsOf(book)
	for _, doc := range docs {
		a.size += doc.Size()
		a.warnings = append(a.warnings, doc.Warnings()...)
	}
	b := &binder{joiner: joiner{out: a.newBuilder(book.Doc.Root().Pos().Source), links: newLinks(docs)}}
	if choice := book.Doc.Instruction("kitty-layout"); choice != nil {
		b.out.CopyLeaf(choice)
	}
	b.bind(book.Doc.Element(), book.Inner)
	return b.out.Document()
}

// documentsOf returns those of a division and of all within it, in the order of the book.
func documentsOf(division *markdown.Division) []*xmlsrc.Document {
	docs := []*xmlsrc.Document{division.Doc}
	for _, inner := range division.Inner {
		docs = append(docs, documentsOf(inner)...)
	}
	return docs
}

// binder nests the divisions of a book.
type binder struct {
	joiner
	// bound counts the files that have been begun.
	bound int
}

// bind copies the element of the next file, with some divisions at its end.
func (b *binder) bind(n *xmlsrc.Node, inner []*markdown.Division) {
	f := b.links.files[b.bound]
	b.bound++
	b.out.OpenCopy(n, b.links.attributes(n, f))
	b.children(n, f)
	for _, division := range inner {
		b.bind(firstContent(division.Doc.Element()), division.Inner)
	}
	b.out.Close()
}
