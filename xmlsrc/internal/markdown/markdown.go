// Package markdown reads CommonMark, the additions of GitHub, pandoc, MkDocs and mdBook, and KiTTy's dialect, as a
// <document> in the built-in vocabulary.
// What that has no element for is left to the layout kitty.markdown. It knows nothing of how a page looks.
//
// A file goes through these steps:
//
//  1. Its front matter or title block is set aside (frontmatter.go, titleblock.go).
//  2. goldmark parses the rest, with the additions in syntax.go and marks.go.
//  3. goldmark's tree is walked (blocks.go, inline.go), which builds a flat run of blocks as nodes (tree.go).
//     HTML tags and KiTTy's commands open and close elements in that same tree as they are met.
//  4. The run becomes a title and nested sections (outline.go), and references find their targets (labels.go).
//  5. Quotes and dashes are found (punctuation.go), and the nodes are written out as a DOM.
//
// A book (book.go) is a list of such files, whose inclusions are replaced before the first step (directives.go).
package markdown

import (
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const (
	// DialectAttribute marks the <document> that Markdown became. Its value is "kitty" or "commonmark".
	DialectAttribute = "data-markdown"
	// LevelAttribute has the level of a section's heading, from 1 to 6, if Options.IsChapter is set.
	LevelAttribute = "data-level"
)

// mostRepeated is the bytes that \use, YAML's aliases and the repeated inclusion of a file may add.
const mostRepeated = 8 << 20

// Options says how to read a file.
type Options struct {
	// ReadFile reads the files that are included.
	ReadFile func(path string) ([]byte, error)
	// Encoding is that of files without a byte order mark. The default is UTF-8.
	Encoding string
	// FontFamily, if it is set, returns the family in the font file of some name.
	FontFamily func(file string) string
	// IsChapter says that the file is to be joined to others, so a sole top heading does not become the title.
	IsChapter bool
	// IsFollowed says that another file of Markdown is joined after this one.
	IsFollowed bool
	// Series is shared by files that are joined. It may be nil.
	Series *Series
	// Limits has the memory limit and the context.
	Limits xmlsrc.Options
}

// IsFile reports whether a file's name says that it is Markdown.
func IsFile(path string) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown", ".mdown", ".mkd":
		return true
	}
	return false
}

// Parse reads a file's bytes. An error is a *diag.Diagnostic.
func Parse(name string, data []byte, options Options) (doc *xmlsrc.Document, err error) {
	source, err := decode(name, data, options.Encoding)
	if err != nil {
		return nil, err
	}
	r := newReader(source, options)
	defer r.catchStop(&err)
	r.readMainFile(source)
	r.outline()
	r.endWithBibliography()
	return r.finish()
}

func (r *reader) finish() (*xmlsrc.Document, error) {
	r.labels.resolve(r.root)
	r.root.set(DialectAttribute, "commonmark")
	if r.isKiTTy {
		r.root.set(DialectAttribute, "kitty")
	} else if !r.Series.keepsPunctuation {
		curl(r.root)
	}
	r.root.write(r.out)
	return r.out.Document()
}

// Series is what files that are joined learn from those before them. Its zero value is that of the first file.
type Series struct {
	// bibliography is nil unless front matter names one. Without it, an @name is text.
	bibliography *node
	// isPlaced says that the bibliography is in one of the files by now.
	isPlaced bool
	// isPandoc says that something which only pandoc reads has been met: see pandoc.go.
	isPandoc bool
	// keepsPunctuation leaves quotes straight and hyphens apart.
	keepsPunctuation bool
	hasWarnedOfIcon  bool
}

func decode(name string, data []byte, encoding string) (*diag.Source, error) {
	source, err := textstream.Whole(name, data, encoding)
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok && errors.Is(err, textstream.ErrEncoding) {
		fault.Hint = "save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
	}
	return source, err
}

// reader is the state of one document.
type reader struct {
	Options
	// file is the source that is being read.
	*file
	// out holds the faults and warnings until the tree is written to it.
	out  output
	root *node
	// open are the elements that new content goes into, outermost first.
	open []*node
	// run is the paragraph, heading or cell that is being read.
	run run

	// book is nil unless the file is a part of one.
	book *bookSettings
	// captionBelow is the latest paragraph that has become the caption of the table above it.
	captionBelow ast.Node

	isKiTTy       bool
	hasTitleBlock bool
	labels        *labels
	// definitions are the texts of \def, and fonts those of <font-load>, by name.
	definitions map[string]*node
	fonts       map[string]font
	// pixelWidths has the pictures that have been measured, by path.
	pixelWidths map[string]int
	// tableSettings are what <context> has said of the next table.
	tableSettings map[string]xmlsrc.Attribute

	// reading has the paths of the main file and of the inclusions that are under way.
	reading []string
	// included has the paths that have been included at least once.
	included map[string]bool
	// repeated counts towards mostRepeated.
	repeated int
}

func newReader(source *diag.Source, options Options) *reader {
	root := element("document", source.At(0))
	out := xmlsrc.NewBuilder(source)
	out.Limit(options.Limits)
	if options.Series == nil {
		options.Series = &Series{}
	}
	return &reader{
		Options:       options,
		out:           output{Builder: out},
		root:          root,
		open:          []*node{root},
		labels:        newLabels(),
		definitions:   map[string]*node{},
		fonts:         map[string]font{},
		pixelWidths:   map[string]int{},
		tableSettings: map[string]xmlsrc.Attribute{},
		reading:       []string{filepath.Clean(source.Name)},
		included:      map[string]bool{},
	}
}

// file is the state of one source.
type file struct {
	source *diag.Source
	// bytes is the source's text, as goldmark wants it.
	bytes []byte
	// links has the link definitions.
	links parser.Context
	// inlines parses a part of the source again: see reader.fragment.
	inlines parser.Parser
	// notes has the definitions of each label, in the order of the source.
	notes map[string][]*note
	// passedNotes are the definitions that the walk has met.
	passedNotes []passedNote
	// endTags has the names in the source's end tags.
	endTags map[string]bool
	// svgEnds has, by the offset of each <svg>, the offset after its end tag.
	svgEnds map[int]int
	// declaredIDs has the ids that attributes give.
	declaredIDs map[string]bool
	// headingLinks has the headings that a link may name by their text.
	headingLinks map[string]parser.Reference
	// hasTeXParentheses is true if \(…\) is how this source writes formulas.
	hasTeXParentheses func() bool
	// latestBlock is the one that a mark was last looked for in.
	latestBlock *blockText
	// outer is the file that this one is an excerpt of, or nil. Its links and notes hold here too.
	outer *file
}

func (r *reader) newFile(source *diag.Source) *file {
	r.reserve(sizeOfSyntax(source.Text), source.At(0))
	return &file{
		source:            source,
		bytes:             []byte(source.Text),
		endTags:           endTagsIn(source.Text),
		svgEnds:           svgEndsIn(source.Text),
		declaredIDs:       declaredIDsIn(source.Text),
		hasTeXParentheses: sync.OnceValue(func() bool { return hasTeXParenthesesIn(source.Text) }),
	}
}

// readMainFile also settles the dialect, which holds for every file that this one includes.
func (r *reader) readMainFile(source *diag.Source) {
	r.file = r.newFile(source)
	fields, start := r.frontMatter()
	titleLines := r.titleLines(start)
	if len(titleLines) > 0 {
		r.isKiTTy = true
		r.hasTitleBlock = true
		start = titleLines[len(titleLines)-1].Stop
	}
	r.readBibliography(value{fields: fields})
	tree := r.parse(start)
	if !r.isKiTTy && r.showsDialect(tree) {
		r.isKiTTy = true
		tree = r.parse(start)
	}
	if !r.isKiTTy && (r.Series.isPandoc || showsPandoc(fields, tree)) {
		r.Series.isPandoc = true
		r.headingLinks = r.headingLinksIn(tree)
		tree = r.parse(start)
	}
	if r.isKiTTy {
		// The dialect has none of pandoc's syntax, whatever the files that are joined to it have.
		r.Series = &Series{}
	}
	r.metadata(fields)
	r.titleBlock(titleLines)
	r.body(tree)
}

// parse reads the present file from an offset on.
func (r *reader) parse(start int) ast.Node {
	in := text.NewReader(r.bytes)
	in.Advance(start)
	r.links = watchedContext{parser.NewContext(), r, r.file}
	tree := r.blockParser().Parse(in, parser.WithContext(r.links))
	r.inlines = r.inlineParser()
	r.notes = notesIn(tree, r.file)
	return tree
}

// fillWithExcerpt reads Markdown that does not stand in the present file as it is, such as a cell of a grid table.
func (r *reader) fillWithExcerpt(holder *node, markdown string, pos diag.Pos) {
	line, column := r.out.expansion.origin(pos).LineColumn()
	outer := r.file
	r.file = r.newFile(diag.NewExcerpt(outer.source.Name, markdown, line, column))
	r.outer = outer
	r.declaredIDs = outer.declaredIDs
	r.fill(holder, func() { r.body(r.parse(0)) })
	holder.unwrapSoleParagraph()
	r.file = outer
}

func (r *reader) body(tree ast.Node) {
	r.claimIDs(tree)
	r.children(tree)
	r.printUncitedNotes()
}

// showsDialect looks for what only a document for KiTTy would have.
func (r *reader) showsDialect(tree ast.Node) (found bool) {
	walk(tree, func(n ast.Node) {
		found = found || r.isDialect(n)
	})
	return found
}

func (r *reader) isDialect(n ast.Node) bool {
	switch n := n.(type) {
	case *mark:
		return n.kind == commandMark
	case *ast.Image:
		return imageOptions(r.plainText(n)) != nil
	case *ast.HTMLBlock:
		return startsWithDialectTag(string(n.Lines().Value(r.bytes)))
	case *ast.RawHTML:
		return startsWithDialectTag(string(n.Segments.Value(r.bytes)))
	}
	return false
}

// walk visits a node of goldmark's and all below it, in the order of the source.
func walk(n ast.Node, visit func(ast.Node)) {
	visit(n)
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		walk(child, visit)
	}
}

// at keeps within the source. goldmark counts the columns of a tab after a marker as bytes.
func (r *reader) at(offset int) diag.Pos {
	return r.source.At(min(max(offset, 0), len(r.source.Text)))
}

// textOf returns a stretch of the source as it stands.
func (r *reader) textOf(segment text.Segment) string {
	return r.source.Text[segment.Start:segment.Stop]
}

func (r *reader) warn(pos diag.Pos, format string, args ...any) {
	r.out.Warn(diag.Warningf(pos, format, args...))
}

// repeat counts bytes that the document gains without holding them.
func (r *reader) repeat(size int, pos diag.Pos) {
	r.repeated += size
	if r.repeated > mostRepeated {
		r.out.Fail(diag.Errorf(pos, "text is repeated past the limit of %d MiB", mostRepeated>>20))
	}
}
