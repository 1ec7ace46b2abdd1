package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func yamlFile(lines ...string) string { return "---\n" + strings.Join(lines, "\n") + "\n---\n" }

func tomlFile(lines ...string) string { return "+++\n" + strings.Join(lines, "\n") + "\n+++\n" }

func TestFrontMatterMeansWhatItsLanguageSays(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{yamlFile(`title: "Voyage #2: \u00e9" # not yet`), "<title>Voyage #2: é</title>"},
		{yamlFile("title: A long", "  name", "date: 2026-01-05"), "<title>A long name</title><date>2026-01-05</date>"},
		{yamlFile("title: 1.10", "subtitle: Null", "date: ~", "keywords:"), "<title>1.10</title>"},
		{yamlFile(`"Title": __init__.py`, "Toc: ON"), "<title>__init__.py</title><toc/>"},
		{yamlFile("keywords:", "- rope # and twine", "- 'tar, pitch'"), "<keywords>rope, tar, pitch</keywords>"},
		{yamlFile("a: &name Ahab", "author: *name"), "<author>Ahab</author>"},
		{yamlFile("base: &b {title: Old, date: Then}", "<<: *b", "title: New"), "<title>New</title><date>Then</date>"},
		{yamlFile("image:", "  title: Inner", "title: Outer"), "<title>Outer</title>"},
		{yamlFile("{title: Flow}"), "<title>Flow</title>"},
		{yamlFile("", "title: After a gap"), "<title>After a gap</title>"},
		{"---\ntitle: Dots\n...\nx", "<title>Dots</title><p>x</p>"},
		{"---\n---\nx", "<p>x</p>"},
		{"\uFEFF--- \r\ntitle: Windows\r\n---\r\nx", "<title>Windows</title><p>x</p>"},
		{
			tomlFile(`title = 'C:\ #1' # note`, "date = 2026-01-05", "[extra]", `title = "Inner"`),
			`<title>C:\ #1</title><date>2026-01-05</date>`,
		},
		{tomlFile("authors = [", `  "A", # first`, `  "B, C",`, "]"), "<author>A</author><author>B, C</author>"},
		{tomlFile("toc = true", `abstract = """`, "*One*", `"""`), "<toc/><abstract><em>One</em></abstract>"},
	} {
		assert.Equal(t, c.want, body(t, c.text, "commonmark"), c.text)
	}
}

func TestRulesAreNotFrontMatter(t *testing.T) {
	for text, want := range map[string]string{
		"---\n\nNote: a draft\n\n---\n":    "<hr/><p>Note: a draft</p><hr/>",
		"---\n\nNote: a: draft\n\n---\n":   "<hr/><p>Note: a: draft</p><hr/>",
		"---\n- a\n- b\n\n---\n":           "<hr/><ul><li>a</li><li>b</li></ul><hr/>",
		"---\n*Not* [YAML\n\n---\n":        "<hr/><p><em>Not</em> [YAML</p><hr/>",
		"---\ntitle: never closed\n\nText": "<hr/><p>title: never closed</p><p>Text</p>",
	} {
		assert.Equal(t, want, body(t, text, "commonmark"), text)
	}
}

func TestFrontMatterSettings(t *testing.T) {
	for _, text := range []string{
		yamlFile("numbered: True", "columns: 2", "last seen: [May, June]", "draft: null"),
		tomlFile("numbered = true", "columns = 2", `"last seen" = ["May", "June"]`),
	} {
		doc, err := read(text, "")
		require.NoError(t, err)
		const want = `<document columns="2" data-last-seen="May, June" numbered="yes" data-markdown="commonmark"/>`
		assert.Equal(t, want, written(t, doc.Element()))
	}
}

func TestAuthorsAndAffiliations(t *testing.T) {
	const want = "<author>Ann Lee<affiliation>Quay, Cork</affiliation><affiliation>Dock</affiliation></author>"
	for _, text := range []string{
		yamlFile("author:", "  name: Ann Lee", "  email: a@example.org", `  affiliation: ["Quay, Cork", Dock]`),
		yamlFile("author:", "- name: {given: Ann, family: Lee}", "  affiliations:", "  - name: Quay, Cork", "  - ref: d",
			"affiliations: [{id: d, name: Dock}]"),
		yamlFile("authors:", "- name: Ann Lee", `  affiliation: "1, 2"`,
			"affiliations:", `- {index: 1, name: "Quay, Cork"}`, "- {index: 2, name: Dock}"),
		tomlFile("[[authors]]", `name = "Ann Lee"`, `affiliation = ["Quay, Cork", "Dock"]`),
	} {
		assert.Equal(t, want, body(t, text, "commonmark"), text)
	}
}

func TestAbstractIsMarkdown(t *testing.T) {
	text := yamlFile("abstract: |", "  See #3 and [it][r].", "", "  Then *$x$*.") + "[r]: https://example.org"
	const want = `<abstract><p>See #3 and <a href="https://example.org">it</a>.</p>` +
		`<p>Then <em><math>x</math></em>.</p></abstract>`
	assert.Equal(t, want, body(t, text, "commonmark"))

	doc, err := read(text, "")
	require.NoError(t, err)
	formulas, _ := doc.ElementsNamed("math")
	line, _ := formulas[0].Pos().LineColumn()
	assert.Equal(t, 5, line)
}

func TestFaultyFrontMatter(t *testing.T) {
	laughs := []string{"k0: &k0 [ha, ha]"}
	for i := 1; i < 60; i++ {
		laughs = append(laughs, fmt.Sprintf("k%d: &k%[1]d [*k%d, *k%[2]d]", i, i-1))
	}
	for _, c := range []struct{ text, want string }{
		{yamlFile("lang: en", "title: Tides: a study"), "a.md:3:1: the front matter is not YAML: mapping values"},
		{yamlFile("lang: en", "title: [a, b", "date: x"), "a.md:3:1: the front matter is not YAML"},
		{yamlFile("lang: en", `title: "open`), "a.md:3:1: the front matter is not YAML"},
		{yamlFile("author:", "\t- A"), "a.md:3:2: the front matter is not YAML"},
		{yamlFile("title: A", "title: B"), `a.md:3:1: the front matter has the key "title" twice`},
		{yamlFile("title: {{ page.name }}"), "a.md:2:1: the title must be text"},
		{yamlFile("author:", "- affiliation: Quay"), "a.md:3:3: the author has no name"},
		{yamlFile("a: &a [*a]"), "nested deeper than the limit"},
		{yamlFile(laughs...), "repeated past the limit"},
		{tomlFile(`lang = "en"`, `"é" = Tides`), "a.md:3:7: the front matter is not TOML"},
		{yamlFile("a: " + strings.Repeat("b", 1<<20)), "a.md:1:1: the front matter is longer than the limit"},
		{tomlFile(strings.Repeat("[[a]]\n", 20_000)), "a.md:1:1: the front matter is longer than the limit"},
		{tomlFile(`a = 1`, `a = 2`), "a.md:3:1: the front matter is not TOML"},
		{tomlFile(`a = 1`, `[title]`, `b = 2`), "a.md:3:2: the title must be text"},
	} {
		_, err := read(c.text, "")
		assert.ErrorContains(t, err, c.want, c.text)
	}
}

func TestDoubtfulFrontMatter(t *testing.T) {
	for line, want := range map[string]string{
		"title: Voyage #2": `a.md:2:1: warning: YAML takes "#2" for a comment`,
		"accent: #336699":  `YAML takes "#336699" for a comment`,
		"numbered: maybe":  "numbered has no effect",
		"margin: {top: 1}": "margin has no effect",
	} {
		doc, err := read(yamlFile(line, "lang: en"), "")
		require.NoError(t, err)
		assert.ErrorContains(t, doc.Warnings(), want, line)
	}
}
