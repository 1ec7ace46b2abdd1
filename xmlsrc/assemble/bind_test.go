package assemble_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// site is some files by their paths.
type site map[string]string

func (s site) read(paths ...string) (*xmlsrc.Document, diag.List, error) {
	var files []assemble.File
	for _, path := range paths {
		files = append(files, assemble.File{Path: filepath.FromSlash(path), Data: []byte(s[path])})
	}
	return assemble.Read(files, assemble.Options{ReadFile: func(path string) ([]byte, error) {
		if text, ok := s[filepath.ToSlash(path)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
}

// content returns what is inside the document that some of the files make.
func (s site) content(t *testing.T, paths ...string) string {
	t.Helper()
	doc, warnings, err := s.read(paths...)
	require.NoError(t, err)
	require.Empty(t, warnings)
	var out strings.Builder
	require.NoError(t, doc.Element().Write(&out, xmlsrc.WriteOptions{}))
	_, inside, _ := strings.Cut(out.String(), ">")
	return strings.TrimSuffix(inside, "</document>")
}

func TestASummaryMakesABook(t *testing.T) {
	book := site{
		"book.toml": "[book]\ntitle = 'Tides'\nauthors = ['Ann']",
		"src/SUMMARY.md": "# Summary\n\n[Before](README.md)\n\n# Sea\n\n- [One](a.md)\n  - [Two](sub/b%20c.md)\n" +
			"- [Draft]()\n\n---\n\n[After](z.md)",
		"src/README.md":  "[x](sub/b%20c.html#same)",
		"src/a.md":       "# First\n\n## Same",
		"src/sub/b c.md": "# Second\n\n## Same\n\n> # Aside\n> # More",
		"src/z.md":       "## Last\n\n[y](index.html) [z](a.md)",
	}
	want := `<title>Tides</title><author>Ann</author><toc/>` +
		`<section numbered="no" id="README"><title>Before</title><p><a href="#same-2">x</a></p></section>` +
		`<part><title>Sea</title><section id="first"><title>First</title>` +
		`<section id="same" numbered="no"><title>Same</title></section>` +
		`<section id="second"><title>Second</title><section id="same-2" numbered="no"><title>Same</title>` +
		`<aside><title><span id="aside"/>Aside</title><h4 id="more">More</h4></aside></section></section></section>` +
		`<section><title>Draft</title></section></part>` +
		`<section id="last" numbered="no"><title>Last</title>` +
		`<p><a href="#README">y</a> <a href="#first">z</a></p></section>`
	assert.Equal(t, want, book.content(t, "src/SUMMARY.md"))
}

func TestASummaryInProseIsNoBook(t *testing.T) {
	files := site{"SUMMARY.md": "We did it.\n\n- [Notes](a.md)"}
	assert.Equal(t, `<p>We did it.</p><ul><li><a href="a.md">Notes</a></li></ul>`, files.content(t, "SUMMARY.md"))
}

func withChapter(text string) site {
	return site{
		"SUMMARY.md": "- [C](c.md)", "c.md": text,
		"n.txt":       "1\r\n2\r\n3\r\n",
		"a.rs":        "a\n// ANCHOR: x\nb\n// ANCHOR: y\nc\n// ANCHOR_END: y\n// ANCHOR_END: x\nd\n",
		"in/links.md": "{{#include more.md}}", "in/more.md": "[l]: u",
	}
}

var directives = map[string]string{
	"{{#include n.txt:2}} {{#include n.txt::1}} {{ #include n.txt:3: }}": "<p>2 1 3</p>",
	"> ```\n> {{#include n.txt:2:9}}\n> ```":                             "<blockquote><pre>2\n3\n</pre></blockquote>",
	"```rust\n{{#rustdoc_include a.rs:x}}\n```":                          "<pre lang=\"rust\">b\nc\n</pre>",
	"```rust,ignore\n# a\n  #\n#[b]\n## c\n```":                          "<pre lang=\"rust\">#[b]\n# c\n</pre>",
	"```sh,hidelines=~\n# a\n~b\n```":                                    "<pre lang=\"sh\"># a\n</pre>",
	"`\\{{#include gone}}`{{#title T}}":                                  "<p><code>{{#include gone}}</code></p>",
	"[l]\n\n{{#include in/links.md}}":                                    `<p><a href="u">l</a></p>`,
	"<Listing number=\"1-2\" caption=\"`<T>`\">\n\nx\n\n</Listing>": "<div class=\"listing\" id=\"listing-1-2\">\n" +
		`<p>x</p><div class="caption">Listing 1-2: <span><code>&lt;T&gt;</code></span></div></div>`,
}

func TestChaptersIncludeFiles(t *testing.T) {
	for text, want := range directives {
		content := withChapter(text).content(t, "SUMMARY.md")
		assert.Equal(t, "<toc/><section><title>C</title>"+want+"</section>", content, text)
	}
}

func TestABooksFaultsHaveTheirPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"a\n {{#include gone.rs}}": "c.md:2:2: cannot include gone.rs: file does not exist",
		"{{#include c.md}}":        "c.md includes itself",
	} {
		_, _, err := withChapter(text).read("SUMMARY.md")
		require.ErrorContains(t, err, want)
	}
	for text, want := range map[string]string{
		"{{#include a.rs:z}}":              "c.md:1:1: warning: nothing is included, since a.rs has no anchor z",
		"{{#include n.txt:7}}":             "n.txt has no lines 7",
		"{{#include n.txt}}\n\n[^a]: note": "c.md:3:1: warning: nothing refers to the note",
	} {
		_, warnings, err := withChapter(text).read("SUMMARY.md")
		require.NoError(t, err)
		require.ErrorContains(t, warnings, want)
	}
	_, _, err := site{"SUMMARY.md": "\n- [C](gone.md)"}.read("SUMMARY.md")
	assert.ErrorContains(t, err, "SUMMARY.md:2:3: cannot read this chapter: file does not exist")
}

func TestASitesNavigationMakesABook(t *testing.T) {
	files := site{
		"mkdocs.yml": "site_name: Tides\nx: !!python/name:a.b\nnav:\n  - Home: index.md\n" +
			"  - The Sea:\n    - sea/index.md\n    - sea/deep-water.md",
		"docs/index.md":          "[x](sea/deep-water/#a-b)",
		"docs/sea/index.md":      "--8<-- \"part.txt:p\"",
		"docs/sea/deep-water.md": "## A & B\n\n## C",
		"part.txt":               "a\n# --8<-- [start:p]\nb\n# --8<-- [end:p]",
	}
	want := `<title>Tides</title><toc/><section><title>Home</title><p><a href="#a--b">x</a></p></section>` +
		`<section><title>The Sea</title><p>b</p><section><title>Deep water</title>` +
		`<section id="a--b" numbered="no"><title>A &amp; B</title></section>` +
		`<section id="c" numbered="no"><title>C</title></section></section></section>`
	assert.Equal(t, want, files.content(t, "mkdocs.yml"))
}

func TestJoinedFilesShareABibliography(t *testing.T) {
	files := site{"a.md": "---\nbibliography: r.bib\n---\n# A", "b.md": "# A\n\n[@a]"}
	want := `<section id="a" data-level="1"><title>A</title></section>` +
		`<section id="a-2" data-level="1"><title>A</title><p><cite to="a"/></p></section><bibliography src="r.bib"/>`
	assert.Equal(t, want, files.content(t, "a.md", "b.md"))
}

func FuzzBook(f *testing.F) {
	for text := range directives {
		f.Add("# S\n[A](c.md)\n# P\n- [B]()\n  - [C](in/links.md)", text)
	}
	f.Add("nav:\n- a: [../c.md]", "--8<-- 'n.txt:1:2'")
	f.Fuzz(func(t *testing.T, list, chapter string) {
		for _, name := range []string{"SUMMARY.md", "mkdocs.yml"} {
			files := withChapter(chapter)
			files[name] = list
			if _, _, err := files.read(name); err != nil {
				require.True(t, diag.AsList(err)[0].Pos.IsValid(), err)
			}
		}
	})
}
