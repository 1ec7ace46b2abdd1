package markdown

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// readNavigation returns the entries under the key nav of an mkdocs.yml.
func (r *reader) readNavigation() []*entry {
	fields, _ := r.readYAML(r.source.Text)
	settings := value{fields: fields}
	r.book.settingsPath = r.source.Name
	r.book.folder = filepath.Join(r.book.folder, cmp.Or(settings.get("docs_dir").text, "docs"))
	title, author := settings.get("site_name"), settings.get("site_author")
	language := settings.get("theme").get("language", "locale")
	language.text = strings.ReplaceAll(language.text, "_", "-")
	r.metadata([]field{
		{key: "title", pos: title.pos, value: title},
		{key: "author", pos: author.pos, value: author},
		{key: "lang", pos: language.pos, value: language},
	})
	entries := navigationEntries(settings.get("nav", "pages"))
	if entries == nil {
		fault := diag.Errorf(r.at(0), "the site has no nav, which would give the order of its pages")
		r.out.Fail(fault.WithHint("list the pages under nav, or name them after --join"))
	}
	return entries
}

// navigationEntries reads a list of pages, of titles with a page, and of titles with a list.
func navigationEntries(items value) (entries []*entry) {
	for _, item := range items.asList() {
		if item.kind == scalar {
			entries = append(entries, &entry{pos: item.pos, address: item.text})
		}
		for _, f := range item.fields {
			e := &entry{title: element("title", f.pos).add(proseNode(f.spelling, f.pos)), pos: f.pos}
			if f.value.kind == scalar {
				e.address = f.value.text
			} else {
				e.inner = navigationEntries(f.value)
			}
			// A section's index is its own text.
			if len(e.inner) > 0 && e.inner[0].title == nil && isIndexPage(e.inner[0].address) {
				e.address = e.inner[0].address
				e.inner = e.inner[1:]
			}
			entries = append(entries, e)
		}
	}
	return entries
}

func isIndexPage(address string) bool {
	name := strings.ToLower(path.Base(address))
	return name == "index.md" || name == "readme.md"
}

// WebPaths returns the other paths by which the pages of a site link to a file of Markdown.
func WebPaths(file string) []string {
	bare := strings.TrimSuffix(file, filepath.Ext(file))
	if !isIndexPage(filepath.ToSlash(file)) {
		return []string{bare + ".html", bare}
	}
	folder := filepath.Dir(file)
	return []string{bare + ".html", folder, filepath.Join(folder, "index.html"), filepath.Join(folder, "index.md")}
}
