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
		opf, docs = cmp.Or(opf, doc), append(docs, chapters...)
	}
	j := &joiner{out: a.newBuilder(given[0].Root().Pos().Source), links: newLinks(docs)}
	j.out.TakeDoctype(docs[0])
	if choice := given[0].Instruction("kitty-layout"); choice != nil {
		j.out.CopyLeaf(choice)
	}
	if opf == nil && !slices.ContainsFunc(docs, func(doc *xmlsrc.Document) bool { return doc.Element().Name() != "document" }) {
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

// merge makes one <document> of several. The first gives the title and the design,
// and each later one is a section if it has a title.
func (j *joiner) merge() {
	first := j.links.files[0]
	j.out.OpenCopy(first.top, j.links.attributes(first.top, first))
	j.children(first.top, first)
	for _, f := range j.links.files[1:] {
		attributes := slices.DeleteFunc(j.links.attributes(f.top, f), func(a xmlsrc.Attribute) bool {
			return !isID(f.top, a) && a.Name != "lang" && a.Name != "xml:lang"
		})
		switch {
		case f.top.FirstChild().SeekElement("title", false) != nil:
			j.out.Open("section", f.top.Pos(), attributes...)
		case slices.ContainsFunc(attributes, func(a xmlsrc.Attribute) bool { return a.Value != attr(first.top, a.Name) }):
			j.out.Open("div", f.top.Pos(), attributes...)
		default:
			j.children(f.top, f)
			continue
		}
		j.children(f.top, f)
		j.out.Close()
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
