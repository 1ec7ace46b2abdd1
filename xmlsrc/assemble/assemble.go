// Package assemble makes one DOM of a document and the files that belong to it: those that it includes,
// those that are joined to it, and the chapters of an EPUB or of a SUMMARY.md.
// Every node keeps the place that it has in its own file.
// It opens no file by itself.
package assemble

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/html5"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/markdown"
)

// The limits past which a document is refused.
const (
	maxNesting = 100
	// Copies may take freeCopying bytes, and copyingRatio times what the files themselves take.
	freeCopying  = 64 << 20
	copyingRatio = 20
)

// File is a document's name and bytes.
type File struct {
	Path string
	Data []byte
}

// Options says how to read.
type Options struct {
	// ReadFile reads the files that others name.
	ReadFile func(path string) ([]byte, error)
	// Encoding is that of Markdown or HTML without a byte order mark. The default is UTF-8, or what HTML declares.
	Encoding string
	// FontFamily, if it is set, returns the family in the font file of some name.
	FontFamily func(file string) string
	// MemoryLimit and Context are those of [xmlsrc.Options]. The limit is for all the files together.
	MemoryLimit int64
	Context     context.Context
}

// IsMarkdown reports whether an element is the <document> that Markdown became.
func IsMarkdown(top *xmlsrc.Node) bool { return top.Attribute(markdown.DialectAttribute) != nil }

// HTMLName returns the other name, such as h2, that an element of Markdown would have in HTML, or "".
func HTMLName(n *xmlsrc.Node) string { return markdown.HTMLName(n) }

// StartsAsHTML reports whether a file's bytes begin as those of a page do.
func StartsAsHTML(data []byte) bool { return html5.IsFile("", data) }

// ParseHTML reads a page as a browser does, even if it would pass as XML. The encoding may be empty.
func ParseHTML(name string, data []byte, encoding string, limits xmlsrc.Options) (*xmlsrc.Document, error) {
	return html5.Parse(name, data, encoding, limits)
}

// Read returns the document that some files of XML, HTML or Markdown make together, and the warnings about them.
func Read(files []File, options Options) (*xmlsrc.Document, diag.List, error) {
	// Markdown and HTML have no faulty markup, so what a failed export leaves would otherwise become a blank page.
	if len(files) == 1 && len(bytes.Trim(files[0].Data, "\ufeff \t\r\n")) == 0 {
		return nil, nil, diag.Errorf(diag.NewSource(files[0].Path, "").At(0), "the document is empty")
	}
	a := &assembly{
		Options:   options,
		isJoining: len(files) > 1,
		loaded:    map[string]*xmlsrc.Document{},
		counted:   map[string]bool{},
	}
	if !a.isJoining {
		if book, err := a.listedBook(files[0]); book != nil || err != nil {
			return book, a.warnings, err
		}
	}
	var parts []*xmlsrc.Document
	for i, file := range files {
		a.isFollowed = slices.ContainsFunc(files[i+1:], func(later File) bool { return markdown.IsFile(later.Path) })
		doc, err := a.expanded(file)
		if err != nil {
			return nil, nil, err
		}
		parts = append(parts, doc)
	}
	if len(parts) == 1 && !isPackage(parts[0]) {
		return parts[0], a.warnings, nil
	}
	book, err := a.book(parts)
	return book, a.warnings, err
}

// assembly is the state of making one document.
type assembly struct {
	Options
	isJoining bool
	// isFollowed says that Markdown is joined after the present file. series is what the joined files share.
	isFollowed bool
	series     markdown.Series
	// isInEPUB says that the files are those of a spine, which are XHTML whatever their names.
	isInEPUB bool
	// loaded has the files with their own inclusions done.
	loaded map[string]*xmlsrc.Document
	// counted has the texts that are part of size.
	counted map[string]bool
	// including are the elements whose inclusion is under way, and reading the files.
	including []*xmlsrc.Node
	reading   []string
	// size is that of the files, and copied that of what has been made from them.
	size, copied int64
	warnings     diag.List
	// failures, unless it is nil, takes the fault of each inclusion that fails, which then ends nothing.
	failures map[diag.Pos]error
}

// unreadable is a file or a part of one that is not to be had, as opposed to one that is faulty.
type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }

func (a *assembly) load(path string) (*xmlsrc.Document, error) {
	if doc := a.loaded[path]; doc != nil {
		return doc, nil
	}
	if slices.Contains(a.reading, path) {
		return nil, errors.New(path + " includes itself")
	}
	data, err := a.ReadFile(path)
	if err != nil {
		return nil, unreadable{err}
	}
	a.loaded[path], err = a.expanded(File{path, data})
	return a.loaded[path], err
}

// expanded reads a file with all that it includes.
func (a *assembly) expanded(file File) (*xmlsrc.Document, error) {
	a.reading = append(a.reading, filepath.Clean(file.Path))
	defer func() { a.reading = a.reading[:len(a.reading)-1] }()
	doc, err := a.parse(file)
	if err != nil {
		return nil, err
	}
	return a.expand(doc)
}

// expand applies a document's inclusions and bases.
func (a *assembly) expand(doc *xmlsrc.Document) (*xmlsrc.Document, error) {
	a.size += doc.Size()
	a.warnings = append(a.warnings, doc.Warnings()...)
	if !doc.HasBase() && !hasInclusions(doc) {
		return doc, nil
	}
	c := &copier{assembly: a, out: a.newBuilder(doc.Root().Pos().Source)}
	c.out.TakeDoctype(doc)
	c.out.Warn(doc.Warnings()...)
	c.children(doc.Root(), "")
	a.copied += c.out.Size()
	return c.out.Document()
}

func (a *assembly) parse(file File) (*xmlsrc.Document, error) {
	if markdown.IsFile(file.Path) {
		return markdown.Parse(file.Path, file.Data, a.markdownOptions())
	}
	if html5.IsFile(file.Path, file.Data) {
		return a.parseHTML(file)
	}
	return xmlsrc.Parse(file.Path, file.Data, a.reader())
}

func (a *assembly) markdownOptions() markdown.Options {
	options := markdown.Options{
		ReadFile: a.ReadFile, Encoding: a.Encoding, FontFamily: a.FontFamily,
		IsChapter: a.isJoining, Limits: a.reader(),
	}
	// A file that XML includes stands for itself.
	if len(a.reading) == 1 {
		options.IsFollowed = a.isFollowed
		options.Series = &a.series
	}
	return options
}

// parseHTML reads a file that passes for HTML, though it may be XHTML in fact. Most HTML fails as XML within a few lines.
func (a *assembly) parseHTML(file File) (*xmlsrc.Document, error) {
	doc, err := xmlsrc.Parse(file.Path, file.Data, a.reader())
	if err == nil && (a.isInEPUB || html5.IsMeantAsXML(doc)) {
		return doc, nil
	}
	// HTML would print the names of a document's own entities in place of their text.
	if err != nil && html5.DeclaresEntities(file.Data) {
		return nil, err
	}
	return html5.Parse(file.Path, file.Data, a.Encoding, a.reader())
}

// reader returns the options for the next file, which has only the memory that the others have left.
func (a *assembly) reader() xmlsrc.Options {
	return xmlsrc.Options{
		ReadFile: a.ReadFile, MemoryLimit: a.MemoryLimit, MemoryHeld: a.size + a.copied, Context: a.Context,
	}
}

func (a *assembly) newBuilder(source *diag.Source) *xmlsrc.Builder {
	builder := xmlsrc.NewBuilder(source)
	builder.Limit(a.reader())
	return builder
}

// resolve returns the path that a URI reference means at an element, without its fragment.
func resolve(n *xmlsrc.Node, reference string) (string, error) {
	return confine.ResolveURI(n.Pos().File(), reference)
}

// located gives a place to an error that has none.
func located(err error, pos diag.Pos, what string) error {
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return fault
	}
	return diag.Errorf(pos, "%s: %w", what, err)
}

func attr(n *xmlsrc.Node, name string) string {
	value, _ := n.Attr(name)
	return value
}

func isNamed(n *xmlsrc.Node, local string) bool {
	return n.Kind() == xmlsrc.ElementNode && n.LocalName() == local
}
