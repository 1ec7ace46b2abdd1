// Package markdown reads CommonMark, GitHub's additions and KiTTy's dialect as a <document> in the built-in vocabulary.
// What that has no element for is left to the layout kitty.markdown. It knows nothing of how a page looks.
package markdown

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// DialectAttribute marks the <document> that Markdown became. Its value is "kitty" or "commonmark".
const DialectAttribute = "data-markdown"

// mostRepeated is the bytes that \use and the repeated inclusion of a file may add.
const mostRepeated = 8 << 20

// Options says how to read a file.
type Options struct {
	// ReadFile reads the files that are included.
	ReadFile func(path string) ([]byte, error)
	// Encoding is that of files without a byte order mark. The default is UTF-8.
	Encoding string
	// FontFamily, if it is set, returns the family in the font file of some name.
	FontFamily func(file string) string
	// IsChapter keeps a sole top heading from becoming the title.
	IsChapter bool
}

// IsFile reports whether a file's name says that it is Markdown.
func IsFile(path string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdown", ".mkd"}, strings.ToLower(filepath.Ext(path)))
}

// Parse reads a file's bytes. An error is a *diag.Diagnostic.
func Parse(name string, data []byte, options Options) (*xmlsrc.Document, error) {
	source, err := decode(name, data, options.Encoding)
	if err != nil {
		return nil, err
	}
	r := &reader{
		Options: options, out: xmlsrc.NewBuilder(source), root: &node{name: "document", pos: source.At(0)},
		definitions: map[string]*node{}, fonts: map[string]font{}, context: map[string]xmlsrc.Attribute{},
		included: map[string]bool{}, labels: newLabels(), pixelWidths: map[string]int{},
	}
	r.open = []*node{r.root}
	r.readFile(source)
	r.outline()
	r.labels.resolve()
	r.root.write(r.out)
	return r.out.Document()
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
	*file
	// out holds the faults and warnings until the tree is written to it.
	out  *xmlsrc.Builder
	root *node
	open []*node
	run  run

	isKiTTy, hasTitleBlock bool
	labels                 *labels
	definitions            map[string]*node
	fonts                  map[string]font
	pixelWidths            map[string]int
	// context is what <context> has said of the next table.
	context map[string]xmlsrc.Attribute

	reading  []string
	included map[string]bool
	repeated int
}

// file is the state of one source.
type file struct {
	source *diag.Source
	bytes  []byte
	// links has the link definitions.
	links   parser.Context
	inlines parser.Parser
	notes   map[string][]*note
	// passedNotes are the definitions that have been met.
	passedNotes []*note
	// closed has the names in the source's end tags.
	closed map[string]bool
}

func (r *reader) readFile(source *diag.Source) {
	outer := r.file
	r.file = &file{source: source, bytes: []byte(source.Text), closed: endTagsIn(source.Text)}
	r.reading = append(r.reading, filepath.Clean(source.Name))
	defer func() { r.file, r.reading = outer, r.reading[:len(r.reading)-1] }()

	start := r.frontMatter(outer == nil)
	titleLines := r.titleLines(start)
	if outer == nil && len(titleLines) > 0 {
		r.isKiTTy, r.hasTitleBlock, start = true, true, titleLines[len(titleLines)-1].Stop
	}
	tree := r.parse(start)
	if outer == nil && !r.isKiTTy && r.showsDialect(tree) {
		r.isKiTTy = true
		tree = r.parse(start)
	}
	r.inlines = inlineParser(r.isKiTTy)
	r.notes = notesIn(tree)
	if outer == nil {
		r.titleBlock(titleLines)
	}
	r.children(tree)
	r.printUncitedNotes()
}

func (r *reader) parse(start int) ast.Node {
	in := text.NewReader(r.bytes)
	in.Advance(start)
	r.links = parser.NewContext()
	return blockParser(r.isKiTTy).Parse(in, parser.WithContext(r.links))
}

// showsDialect looks for what only a document for KiTTy would have.
func (r *reader) showsDialect(tree ast.Node) (found bool) {
	_ = ast.Walk(tree, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n := n.(type) {
		case *mark:
			found = n.kind == commandMark
		case *ast.Image:
			found = imageOptions(r.plainText(n)) != nil
		case *ast.HTMLBlock:
			found = hasDialectTag(string(n.Lines().Value(r.bytes)))
		case *ast.RawHTML:
			found = hasDialectTag(string(n.Segments.Value(r.bytes)))
		}
		if found {
			return ast.WalkStop, nil
		}
		return ast.WalkContinue, nil
	})
	return found
}

// at keeps within the source. goldmark counts the columns of a tab after a marker as bytes.
func (r *reader) at(offset int) diag.Pos {
	return r.source.At(min(max(offset, 0), len(r.source.Text)))
}

func (r *reader) warn(pos diag.Pos, format string, args ...any) {
	r.out.Warn(diag.Warningf(pos, format, args...))
}

// repeat counts bytes that the document gains without holding them.
func (r *reader) repeat(size int, pos diag.Pos) {
	if r.repeated += size; r.repeated > mostRepeated {
		r.out.Fail(diag.Errorf(pos, "text is repeated past the limit of %d MiB", mostRepeated>>20))
	}
}

func (r *reader) include(reference string, pos diag.Pos) {
	source, err := r.load(reference)
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		r.out.Fail(fault.WithNote(pos, "included from here"))
		return
	} else if err != nil {
		r.out.Fail(diag.Errorf(pos, "<include>: %w", err))
		return
	}
	if r.included[source.Name] {
		const leastWork = 4 << 10
		r.repeat(max(len(source.Text), leastWork), pos)
	}
	r.included[source.Name] = true
	r.readFile(source)
}

func (r *reader) load(reference string) (*diag.Source, error) {
	const deepest = 100
	path, err := confine.Resolve(r.source.Name, strings.ReplaceAll(reference, `\`, "/"))
	switch {
	case err != nil:
		return nil, err
	case reference == "":
		return nil, errors.New("it needs the attribute file")
	case slices.Contains(r.reading, path):
		return nil, errors.New(path + " includes itself")
	case len(r.reading) > deepest:
		return nil, fmt.Errorf("inclusions are nested deeper than the limit of %d", deepest)
	}
	data, err := r.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decode(path, data, r.Encoding)
}
