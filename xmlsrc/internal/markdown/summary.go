package markdown

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// summary reads the entries of a SUMMARY.md.
type summary struct {
	*reader
	entries []*entry
	// part is the one that numbered chapters go into, or nil.
	part *entry
	// heading is the list's own, which is the book's title if nothing else is.
	heading *node
	// deepestPart is the lowest level of a heading that begins a part. mdBook has only #, and GitBook ## too.
	deepestPart int
	// others are the blocks that are neither entries nor parts.
	others     []ast.Node
	hasChapter bool
}

// readSummary returns nil for a file that only has the name, and is a summary in prose.
func (r *reader) readSummary() []*entry {
	_, start := r.frontMatter()
	tree := r.parse(start)
	s := &summary{reader: r, deepestPart: 2}
	hasSettings := r.readBookTOML()
	if hasSettings {
		s.deepestPart = 1
	}
	for n := tree.FirstChild(); n != nil; n = n.NextSibling() {
		s.block(n)
	}
	if !s.hasChapter || len(s.others) > 0 && !hasSettings {
		return nil
	}
	for _, n := range s.others {
		r.warn(r.at(n.Pos()), "this is not printed, since it is no link to a chapter")
	}
	hasTitle := slices.ContainsFunc(r.root.children, func(n *node) bool { return n.name == "title" })
	if !hasTitle && s.heading != nil && !slices.Contains(listHeadings, strings.ToLower(s.heading.plain())) {
		r.add(s.heading)
	}
	return s.entries
}

// listHeadings name the list, and not the book.
var listHeadings = []string{"summary", "contents", "table of contents"}

func (s *summary) block(n ast.Node) {
	switch n := n.(type) {
	case *ast.Heading:
		switch {
		case n.Level == 1 && s.heading == nil && s.entries == nil:
			s.heading = s.titleIn(n)
		case n.Level <= s.deepestPart:
			s.part = &entry{title: s.titleIn(n), pos: s.at(n.Pos()), isPart: true}
			s.entries = append(s.entries, s.part)
		}
	case *ast.Paragraph:
		for _, e := range s.linksIn(n) {
			e.isUnnumbered = true
			// What follows the chapters of a part is outside it.
			if s.part != nil && slices.ContainsFunc(s.part.inner, func(e *entry) bool { return !e.isUnnumbered }) {
				s.part = nil
			}
			s.add(e)
		}
	case *ast.List:
		for _, e := range s.items(n) {
			s.add(e)
		}
	case *ast.ThematicBreak, *ast.HTMLBlock, *ast.LinkReferenceDefinition:
	default:
		s.others = append(s.others, n)
	}
}

func (s *summary) add(e *entry) {
	if s.part != nil {
		s.part.inner = append(s.part.inner, e)
	} else {
		s.entries = append(s.entries, e)
	}
}

func (s *summary) titleIn(n ast.Node) *node {
	title := element("title", s.at(n.Pos()))
	s.fillRun(title, func() { s.children(n) })
	return title
}

// linksIn returns an entry for each link of a paragraph, which should have nothing else.
func (s *summary) linksIn(paragraph ast.Node) (entries []*entry) {
	hasText := false
	for n := paragraph.FirstChild(); n != nil; n = n.NextSibling() {
		link, isLink := n.(*ast.Link)
		if !isLink {
			hasText = hasText || strings.TrimSpace(s.plainText(n)) != ""
			continue
		}
		address := unescape(string(link.Destination))
		s.hasChapter = s.hasChapter || IsFile(address) && !isWebAddress(address)
		entries = append(entries, &entry{title: s.titleIn(link), pos: s.at(link.Pos()), address: address})
	}
	if hasText {
		s.others = append(s.others, paragraph)
	}
	return entries
}

// items takes an item of plain text above a list as a chapter that only has a title.
func (s *summary) items(list ast.Node) (entries []*entry) {
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		for n := item.FirstChild(); n != nil; n = n.NextSibling() {
			switch {
			case n.Kind() == ast.KindHTMLBlock:
			case n.Kind() == ast.KindList && len(entries) > 0:
				last := entries[len(entries)-1]
				last.inner = append(last.inner, s.items(n)...)
			case n.Kind() != ast.KindParagraph && n.Kind() != ast.KindTextBlock:
				s.others = append(s.others, n)
			case !hasLink(n) && item.LastChild().Kind() == ast.KindList:
				entries = append(entries, &entry{title: s.titleIn(n), pos: s.at(item.Pos())})
			default:
				entries = append(entries, s.linksIn(n)...)
			}
		}
	}
	return entries
}

func hasLink(paragraph ast.Node) (found bool) {
	walk(paragraph, func(n ast.Node) { found = found || n.Kind() == ast.KindLink })
	return found
}

// readBookTOML looks for mdBook's settings beside the summary and above it, and reports whether there are any.
func (r *reader) readBookTOML() bool {
	source := r.readSettings(filepath.Join(r.book.folder, "book.toml"))
	if source == nil {
		above := filepath.Join(r.book.folder, "..", "book.toml")
		// Outside the root nothing says whether the file is there, so only mdBook's own folder gives a warning.
		absolute, _ := filepath.Abs(r.book.folder)
		if filepath.Base(absolute) == "src" || r.canRead(above) {
			source = r.readSettings(above)
		}
	}
	if source == nil {
		return false
	}
	outer := r.file
	r.file = r.newFile(source)
	settings := value{fields: r.readTOML(source.Text, 0, "book.toml")}
	r.file = outer

	book := settings.get("book")
	r.metadata([]field{
		{key: "title", pos: book.pos, value: book.get("title")},
		{key: "authors", pos: book.pos, value: book.get("authors", "author")},
		{key: "lang", pos: book.pos, value: book.get("language")},
	})
	html := settings.get("output").get("html")
	r.Series.keepsPunctuation = html.get("smart-punctuation", "curly-quotes").text == "false"
	r.book.hiddenPrefixes = map[string]string{}
	for _, language := range html.get("code").get("hidelines").fields {
		r.book.hiddenPrefixes[language.key] = language.value.text
	}
	return true
}
