package markdown

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// BookAttribute marks the <document> of a book. Its value is "mdbook" or "mkdocs".
const BookAttribute = "data-book"

// Division is a book, or one of its parts or chapters.
type Division struct {
	// Doc is a book's own <document>. That of any other division holds one <part> or <section>.
	Doc *xmlsrc.Document
	// Inner are the divisions that belong at the end of this one.
	Inner []*Division
}

// entry is a line of a book's list of chapters.
type entry struct {
	// title is nil if the list gives none.
	title *node
	pos   diag.Pos
	// address is empty for a part, and for a chapter that is not written yet.
	address              string
	isPart, isUnnumbered bool
	inner                []*entry
}

// bookSettings is what book.toml or mkdocs.yml says of all the chapters.
type bookSettings struct {
	isMkDocs bool
	// settingsPath is that file, and folder is where the addresses of the chapters start.
	settingsPath, folder string
	// hiddenPrefixes begin the lines that listings leave out, by language.
	hiddenPrefixes map[string]string
	// chapters has the paths that have been read, and size the bytes of their documents.
	chapters map[string]bool
	size     int64
}

// ReadBook reads the chapters that mdBook's SUMMARY.md or MkDocs's mkdocs.yml lists.
// It returns nil if a file is neither of those. An error is a *diag.Diagnostic.
func ReadBook(name string, data []byte, options Options) (book *Division, err error) {
	base := strings.ToLower(filepath.Base(name))
	isMkDocs := base == "mkdocs.yml" || base == "mkdocs.yaml"
	if base != "summary.md" && !isMkDocs {
		return nil, nil
	}
	source, err := decode(name, data, options.Encoding)
	if err != nil {
		return nil, err
	}
	options.IsChapter = true
	r := newReader(source, options)
	r.book = &bookSettings{isMkDocs: isMkDocs, folder: filepath.Dir(name), chapters: map[string]bool{}}
	defer r.catchStop(&err)
	r.file = r.newFile(source)
	var entries []*entry
	if isMkDocs {
		r.root.set(BookAttribute, "mkdocs")
		entries = r.readNavigation()
	} else {
		r.root.set(BookAttribute, "mdbook")
		entries = r.readSummary()
	}
	if entries == nil && !r.out.Failed() {
		return nil, nil
	}
	r.root.set("style", "book")
	r.root.add(element("toc", r.root.pos))
	book = &Division{Inner: r.divisions(entries, 1)}
	book.Doc, err = r.finish()
	return book, err
}

// divisions reads some entries. The depth of a chapter is 1, whether it is in a part or not.
func (r *reader) divisions(entries []*entry, depth int) (all []*Division) {
	for _, e := range entries {
		if r.out.Failed() {
			break
		}
		doc, err := r.readEntry(e, depth)
		if err != nil {
			r.failToInclude(err, "cannot read this chapter", e.pos)
			break
		}
		r.book.size += doc.Size()
		innerDepth := depth + 1
		if e.isPart {
			innerDepth = depth
		}
		all = append(all, &Division{Doc: doc, Inner: r.divisions(e.inner, innerDepth)})
	}
	return all
}

// readEntry makes a document of the entry's file, or of its title alone.
func (r *reader) readEntry(e *entry, depth int) (doc *xmlsrc.Document, err error) {
	source, err := r.sourceOf(e)
	if err != nil {
		return nil, err
	}
	options := r.Options
	options.Limits.MemoryHeld += r.book.size
	chapter := newReader(cmp.Or(source, r.source), options)
	chapter.book = r.book
	defer chapter.catchStop(&err)
	if source != nil {
		chapter.readChapter(source, e)
	} else if isWebAddress(e.address) {
		chapter.add(element("p", e.pos).add(element("a", e.pos, "href", e.address)))
	}
	chapter.outlineChapter(e, depth)
	return chapter.finish()
}

// sourceOf returns nil for an entry that has no text of its own to print.
func (r *reader) sourceOf(e *entry) (*diag.Source, error) {
	if e.address == "" || isWebAddress(e.address) {
		return nil, nil
	}
	address, _, _ := strings.Cut(e.address, "#")
	path, err := confine.ResolveURI(filepath.Join(r.book.folder, "list"), strings.TrimLeft(address, "/"))
	switch {
	case err != nil:
		return nil, err
	case !IsFile(path):
		r.warn(e.pos, "only the title of %s is printed, since it is not Markdown", e.address)
		return nil, nil
	case r.book.chapters[path]:
		r.warn(e.pos, "only the title of %s is printed, since it is listed before", e.address)
		return nil, nil
	}
	r.book.chapters[path] = true
	data, err := r.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decode(path, data, r.Encoding)
}

func (r *reader) readChapter(source *diag.Source, e *entry) {
	r.file = r.newFile(r.expand(source))
	fields, start := r.frontMatter()
	if title := (value{fields: fields}).get("title"); title.text != "" && e.title == nil {
		e.title = element("title", title.pos).add(proseNode(title.text, title.pos))
	}
	r.body(r.parse(start))
}

// outlineChapter makes one section of all the blocks. Its title is the heading that they begin with, or else the
// entry's. Only what the list names has a number, so the numbers are those of the book's web pages.
func (r *reader) outlineChapter(e *entry, depth int) {
	blocks := r.root.children
	section := element("section", e.pos)
	title := e.title
	first := slices.IndexFunc(blocks, func(n *node) bool { return !n.isBlank() && !n.isAnchor() })
	if first >= 0 && e.isTitledBy(blocks[first], blocks[first+1:]) {
		heading := blocks[first]
		section = element("section", heading.pos, "id", heading.get("id"))
		title = element("title", heading.pos).add(heading.children...)
		blocks = slices.Delete(blocks, first, first+1)
	}
	if title == nil {
		name := strings.TrimSuffix(filepath.Base(e.address), filepath.Ext(e.address))
		title = element("title", e.pos).addText(withCapital(strings.NewReplacer("-", " ", "_", " ").Replace(name)))
	}
	if e.isPart {
		section.name = "part"
	}
	if e.isUnnumbered {
		section.set("numbered", "no")
	}
	r.root.children = []*node{section.add(title)}
	s := &sectioning{root: section, outer: section, kind: "section", isUnnumbered: true}
	for _, n := range blocks {
		s.add(n)
	}
	fitHeadings(section, depth)
}

// isTitledBy judges the first block of a file. One ## of several is only the first section, unless the entry
// has much the same words.
func (e *entry) isTitledBy(first *node, later []*node) bool {
	if first.level() <= 1 {
		return first.level() == 1
	}
	if e.title != nil {
		listed, own := LooseID(e.title.plain()), LooseID(first.plain())
		if strings.Contains(listed, own) || strings.Contains(own, listed) {
			return true
		}
	}
	return !slices.ContainsFunc(later, func(n *node) bool { return n.level() > 0 && n.level() <= first.level() })
}

// fitHeadings keeps the headings within other blocks from disturbing the outline. One that begins a quotation makes
// that a sidebar, and any other goes one level below the section that it stands in.
func fitHeadings(parent *node, depth int) {
	for _, n := range parent.children {
		if n.name == "blockquote" && len(n.children) > 0 && n.children[0].level() > 0 {
			n.name = "aside"
			title := takeTitle(n)
			n.children = slices.Insert(n.children, 0, title)
		}
		switch {
		case slices.Contains(headingNames, n.name):
			n.name = headingNames[min(depth, len(headingNames)-1)]
		case n.name == "section":
			fitHeadings(n, depth+1)
		default:
			fitHeadings(n, depth)
		}
	}
}

// readSettings returns the text of a file that a book need not have, or nil.
func (r *reader) readSettings(path string) *diag.Source {
	data, err := r.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var source *diag.Source
	if err == nil {
		source, err = decode(path, data, "")
	}
	if err != nil {
		r.warn(r.at(0), "the book's title and authors may be missing: %v", err)
	}
	return source
}

// labelBookListing prints the attributes of <Listing number file-name caption>, which Rust's books put round code.
func (r *reader) labelBookListing(t tag) {
	block := &node{name: "div", pos: t.pos, tag: t.name}
	block.set("class", "listing")
	if name := t.get("file-name"); name != "" {
		block.add(element("div", t.pos, "class", "filename").addText(name))
	}
	caption := element("div", t.pos, "class", "caption")
	if number := t.get("number"); number != "" {
		block.set("id", r.labels.unique("listing-"+number))
		caption.addText("Listing " + number)
	}
	for _, a := range t.attributes {
		if a.Name == "caption" {
			if len(caption.children) > 0 {
				caption.addText(": ")
			}
			words := element("span", a.Pos)
			r.fillWithExcerpt(words, a.Value, a.Pos)
			caption.add(words)
		}
	}
	if len(caption.children) > 0 {
		block.ending = caption
	}
	r.add(block)
	r.push(block)
}
