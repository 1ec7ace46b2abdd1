package markdown

import (
	"path"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
)

// citationKeys are those of front matter that describe the bibliography.
var citationKeys = []string{
	"bibliography", "csl", "citation-style", "nocite", "suppress-bibliography", "reference-section-title",
}

// readBibliography comes before the text is parsed, since it decides what an @ means.
func (r *reader) readBibliography(frontMatter value) {
	if works := frontMatter.get("references"); works.kind == list && len(works.items) > 0 {
		if works.items[0].get("id").kind != absent {
			r.warn(works.pos, "works in the front matter are not read; put them in a file that bibliography names")
		}
	}
	files := frontMatter.get("bibliography")
	names, _ := files.asText()
	if names == "" || r.Series.isPlaced {
		return
	}
	if first := r.Series.bibliography; first != nil {
		if first.get("src") != names {
			r.warn(files.pos, "bibliography has no effect, since an earlier file has named %s", first.get("src"))
		}
		return
	}
	works := element("bibliography", files.pos, "src", names)
	style := frontMatter.get("csl", "citation-style")
	works.setAt("style", r.citationStyle(style.text), style.pos)
	uncited := frontMatter.get("nocite")
	works.setAt("nocite", keysIn(uncited), uncited.pos)
	if isSuppressed, _ := frontMatter.get("suppress-bibliography").asYesOrNo(); isSuppressed {
		works.set("list", "no")
	}
	if title := frontMatter.get("reference-section-title"); title.text != "" {
		works.add(element("title", title.pos).addText(title.text))
	}
	r.Series.bibliography = works
	r.Series.isPandoc = true
}

// citationStyle returns a file or the name of a built-in style. Pandoc lets a file go without its extension,
// and fetches a style by its address, which kitty knows by the name at its end or not at all.
func (r *reader) citationStyle(written string) string {
	if isWebAddress(written) {
		return strings.TrimSuffix(path.Base(written), ".csl")
	}
	file, err := confine.Resolve(r.source.Name, written+".csl")
	if written != "" && path.Ext(written) == "" && err == nil && r.canRead(file) {
		return written + ".csl"
	}
	return written
}

// keysIn reads "@a, @b", "[@a; @b]" and "@*".
func keysIn(uncited value) string {
	written, _ := uncited.asText()
	keys := strings.FieldsFunc(written, func(c rune) bool { return strings.ContainsRune(htmlSpace+",;[]@{}", c) })
	return strings.Join(keys, " ")
}

// placeBibliography puts the works at the end of an element, under whatever heading the author has given that.
func (r *reader) placeBibliography(holder *node) {
	works := r.Series.bibliography
	if works == nil || r.Series.isPlaced {
		return
	}
	r.Series.isPlaced = true
	if holder != r.root {
		works.children = []*node{element("title", works.pos)}
	}
	holder.add(works)
}

// endWithBibliography takes a last section that has only a heading as the place that was left for the works.
func (r *reader) endWithBibliography() {
	if r.Series.bibliography == nil || r.Series.isPlaced || r.IsFollowed {
		return
	}
	last := r.root
	for {
		content := last.content()
		if len(content) == 0 || content[len(content)-1].name != "section" {
			break
		}
		last = content[len(content)-1]
	}
	hasText := slices.ContainsFunc(last.content(), func(n *node) bool { return n.name != "title" })
	if last == r.root || hasText {
		r.placeBibliography(r.root)
		return
	}
	last.set("numbered", "no")
	r.placeBibliography(last)
}
