package assemble

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Joined is the name of the element that holds the files of a book.
const Joined = "joined"

// FirstFile returns the outermost element of a document or, if files were joined to make it, that of the first.
func FirstFile(doc *xmlsrc.Document) *xmlsrc.Node {
	top := doc.Element()
	if top.Name() != Joined {
		return top
	}
	for n := range top.Children() {
		if n.Kind() == xmlsrc.ElementNode && n.LocalName() != "metadata" {
			return n
		}
	}
	return top
}

// book joins files, of which a package stands for those of its spine.
func (a *assembly) book(given []*xmlsrc.Document) (*xmlsrc.Document, error) {
	var opf *xmlsrc.Document
	var docs []*xmlsrc.Document
	for _, doc := range given {
		if !isPackage(doc) {
			docs = append(docs, doc)
			continue
		}
		chapters, err := a.spine(doc)
		if err != nil {
			return nil, err
		}
		opf = cmp.Or(opf, doc)
		docs = append(docs, chapters...)
	}
	j := &joiner{out: a.newBuilder(given[0].Root().Pos().Source), links: newLinks(docs)}
	j.out.TakeDoctype(docs[0])
	if choice := given[0].Instruction("kitty-layout"); choice != nil {
		j.out.CopyLeaf(choice)
	}
	isOtherVocabulary := func(doc *xmlsrc.Document) bool { return doc.Element().Name() != "document" }
	if opf == nil && !slices.ContainsFunc(docs, isOtherVocabulary) {
		j.merge()
	} else {
		j.join(opf, given[0].Element())
	}
	return j.out.Document()
}

type joiner struct {
	out   *xmlsrc.Builder
	links *links
}

// join puts the files side by side in one [Joined] element, after the metadata of the package if there is one.
func (j *joiner) join(opf *xmlsrc.Document, first *xmlsrc.Node) {
	if opf == nil {
		j.out.Open(Joined, first.Pos())
	} else {
		j.out.Open(Joined, opf.Element().Pos(), packageAttributes(opf)...)
		if metadata := opf.Element().FirstChild().SeekElement("metadata", false); metadata != nil {
			j.copy(metadata, nil)
		}
	}
	for _, f := range j.links.files {
		j.copy(f.top, f)
	}
	j.out.Close()
}

// copy takes nil for the file of the package's metadata.
func (j *joiner) copy(n *xmlsrc.Node, f *file) {
	if n.Kind() != xmlsrc.ElementNode {
		j.out.CopyLeaf(n)
		return
	}
	j.out.OpenCopy(n, j.links.attributes(n, f))
	j.children(n, f)
	j.out.Close()
}

func (j *joiner) children(n *xmlsrc.Node, f *file) {
	for child := range n.Children() {
		j.copy(child, f)
	}
}
