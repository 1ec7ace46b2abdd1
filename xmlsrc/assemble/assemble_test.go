package assemble_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

const xi = ` xmlns:xi="http://www.w3.org/2001/XInclude"`

type folder map[string]string

func (f folder) read(names ...string) (*xmlsrc.Document, error) {
	var files []assemble.File
	for _, name := range names {
		files = append(files, assemble.File{Path: name, Data: []byte(f[name])})
	}
	doc, _, err := assemble.Read(files, assemble.Options{ReadFile: func(path string) ([]byte, error) {
		if text, ok := f[filepath.ToSlash(path)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}})
	return doc, err
}

func (f folder) written(t *testing.T, names ...string) string {
	t.Helper()
	doc, err := f.read(names...)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, doc.Element().Write(&out, xmlsrc.WriteOptions{}))
	return strings.ReplaceAll(out.String(), xi, "")
}

func including(inclusion string) folder {
	return folder{
		"a.xml":      `<a` + xi + `>` + inclusion + `</a>`,
		"sub/b.xml":  `<?kitty-layout href="x"?><b xml:lang="de"><c id="x">1</c><c>2&amp;<d/></c></b>`,
		"sub/n.xml":  `<n xmlns="urn:n" xmlns:p="urn:p"><m p:q="1"/></n>`,
		"sub/on.xml": `<xi:include` + xi + ` href="b.xml" xpointer="x"/>`,
		"sub/up.xml": `<up` + xi + `><xi:include href="../a.xml"/></up>`,
		"t 1.txt":    "\uFEFFone <\r\ntwo\r\nthree\r\n",
		"latin.txt":  "caf\xE9",
		"bad.xml":    "<bad>",
	}
}

var inclusions = map[string]string{
	`<xi:include href="sub/b.xml"/>`:                                                                      `<b xml:lang="de"><c id="x">1</c><c>2&amp;<d/></c></b>`,
	`<xi:include href="sub/on.xml"/>`:                                                                     `<c id="x" xml:lang="de">1</c>`,
	`<xi:include href="sub/b.xml" xpointer="element(no) element(/1/2/1)"/>`:                               `<d xml:lang="de"/>`,
	`<xi:include href="sub/b.xml" xpointer="xpointer(//c/text())"/>`:                                      `12&amp;`,
	`<xi:include href="sub/n.xml" xpointer="xmlns(n=urn:n)xpointer(//n:m)"/>`:                             `<m p:q="1" xmlns="urn:n" xmlns:p="urn:p"/>`,
	`<p id="p">x</p><xi:include xpointer="xpointer(id('p')/node())"/>`:                                    `<p id="p">x</p>x`,
	`[<xi:include href="t%201.txt" parse="text"/>]`:                                                       "[one &lt;\ntwo\nthree\n]",
	`<xi:include href="t 1.txt" parse="text" fragid="line=1,2"/>`:                                         "two\n",
	`<xi:include href="latin.txt" parse="text" encoding="iso-8859-1"/>`:                                   "café",
	`<xi:include href="https://example.org/x"><xi:fallback>no</xi:fallback></xi:include>`:                 "no",
	`<xi:include href="gone.xml"><xi:fallback><xi:include href="sub/on.xml"/></xi:fallback></xi:include>`: `<c id="x" xml:lang="de">1</c>`,
	`<p xml:base="sub/"><xi:include href="on.xml"/><i xml:base="art/x" src="1.png" href="#y"/></p>`:       `<p><c id="x" xml:lang="de">1</c><i src="sub/art/1.png" href="#y"/></p>`,
	`<p xml:base="https://example.org/a/b" href="../c"/>`:                                                 `<p href="https://example.org/c"/>`,
}

func TestInclusions(t *testing.T) {
	for inclusion, want := range inclusions {
		assert.Equal(t, "<a>"+want+"</a>", including(inclusion).written(t, "a.xml"), inclusion)
	}
}

func TestFaultyInclusions(t *testing.T) {
	for inclusion, want := range map[string]string{
		`<xi:include href="gone.xml"/>`:                               "a.xml:1:47: <xi:include>: file does not exist",
		`<xi:include href="sub/up.xml"/>`:                             "up.xml:1:48: <xi:include>: a.xml includes itself",
		`<p id="p"><xi:include xpointer="p"/></p>`:                    "it includes itself",
		`<xi:include href="bad.xml"><xi:fallback/></xi:include>`:      "bad.xml:1:",
		`<xi:include href="sub/b.xml" xpointer="y"/>`:                 `"y" finds nothing`,
		`<xi:include href="sub/b.xml" xpointer="xpointer(//@id)"/>`:   "cannot be included",
		`<xi:include href="sub/b.xml" xpointer="element(x"/>`:         "malformed",
		`<xi:include href="sub/b.xml#x"/>`:                            "name the part in xpointer",
		`<xi:include href="latin.txt" parse="text"/>`:                 "latin.txt:1:4: the text is not UTF-8",
		`<xi:include href="latin.txt" parse="html"/>`:                 `not "html"`,
		`<xi:include href="t 1.txt" parse="text" fragid="line=2,1"/>`: "is not a range",
		`<xi:include/>`: "needs an href",
	} {
		_, err := including(inclusion).read("a.xml")
		assert.ErrorContains(t, err, want, inclusion)
	}
}

func TestInclusionsCannotExplode(t *testing.T) {
	files := folder{"30.xml": "<a/>"}
	for i := range 30 {
		files[fmt.Sprint(i, ".xml")] = "<a" + xi + ">" + strings.Repeat(fmt.Sprintf(`<xi:include href="%d.xml"/>`, i+1), 10) + "</a>"
	}
	_, err := files.read("0.xml")
	assert.ErrorContains(t, err, "expand past the limit")
}

func TestIncludedNodesKeepTheirPlaces(t *testing.T) {
	doc, err := including(`<xi:include href="sub/b.xml"/>`).read("a.xml")
	require.NoError(t, err)
	found, isIndexed := doc.ElementsNamed("d")
	require.True(t, isIndexed)
	assert.Equal(t, filepath.FromSlash("sub/b.xml:1:67"), found[0].Pos().String())
	assert.Equal(t, filepath.FromSlash("sub/b.xml:1:62"), found[0].PreviousSibling().PosAt(1).String())
	assert.Nil(t, doc.Instruction("kitty-layout"))
}

func TestEPUB(t *testing.T) {
	files := folder{
		"content.opf": `<package xmlns="http://www.idpf.org/2007/opf"><metadata><meta id="n">T</meta></metadata>
			<manifest><item id="2" href="t/%C3%A9.xhtml"/><item id="1" href="t/1.xhtml"/></manifest>
			<spine page-progression-direction="rtl"><itemref idref="1"/><itemref idref="2"/></spine></package>`,
		"t/1.xhtml": `<html><body><section id="n"><a href="é.xhtml"/><a href="../t/é.xhtml#n"/><a href="#n"/><a href="3.xhtml"/></section></body></html>`,
		"t/é.xhtml": `<html><body>x<p id="n"/><p id="n-2" fill="url(#n)"/><a href="#n"/><a href="1.xhtml"/><a href="1.xhtml#n-2"/></body></html>`,
	}
	assert.Equal(t, `<joined page-progression-direction="rtl"><metadata xmlns="http://www.idpf.org/2007/opf"><meta>T</meta></metadata>`+
		`<html><body><section id="n"><a href="#é"/><a href="#n-3"/><a href="#n"/><a href="3.xhtml"/></section></body></html>`+
		`<html><body id="é">x<p id="n-3"/><p id="n-2" fill="url(#n-3)"/><a href="#n-3"/><a href="#n"/><a href="#1.xhtml#n-2"/></body></html></joined>`,
		files.written(t, "content.opf"))
}

func TestJoinedDocumentsAreOne(t *testing.T) {
	files := folder{
		"1.xml": `<document style="book"><title>Book</title><p id="x"><ref to="x"/><ref to="y"/></p></document>`,
		"2.xml": `<document paper="A4"><title>Chapter</title><p id="x"><ref to="x"/></p></document>`,
		"3.xml": `<document><p id="y"/></document>`,
	}
	assert.Equal(t, `<document style="book"><title>Book</title><p id="x"><ref to="x"/><ref to="y"/></p>`+
		`<section><title>Chapter</title><p id="x-2"><ref to="x-2"/></p></section><p id="y"/></document>`,
		files.written(t, "1.xml", "2.xml", "3.xml"))
}

func FuzzInclusions(f *testing.F) {
	for inclusion := range inclusions {
		f.Add(inclusion)
	}
	f.Fuzz(func(t *testing.T, inclusion string) {
		if doc, err := including(inclusion).read("a.xml", "sub/b.xml"); err == nil {
			assert.Equal(t, "a", assemble.FirstFile(doc).Name())
		}
	})
}

func TestAnEmptyDocumentIsAnErrorInEveryFormat(t *testing.T) {
	files := folder{"a.md": "", "a.html": "\ufeff\r\n", "a.xml": " ", "b.md": "Text."}
	for _, name := range []string{"a.md", "a.html", "a.xml"} {
		_, err := files.read(name)
		require.EqualError(t, err, name+":1:1: the document is empty")
	}
	_, err := files.read("b.md", "a.md")
	assert.NoError(t, err, "one of several files may be empty")
}
