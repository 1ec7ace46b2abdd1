package typeset_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset"
)

var roleNames = map[display.Role]string{
	display.RoleDocument: "document", display.RoleParagraph: "p", display.RoleSection: "section", display.RoleTitle: "title",
	display.RoleHeading: "heading", display.RoleList: "list", display.RoleListItem: "item", display.RoleMarker: "marker",
	display.RoleItemBody: "body", display.RoleEmphasis: "em", display.RoleFigure: "figure", display.RoleCaption: "caption",
	display.RoleFormula: "formula", display.RoleNote: "note", display.RoleLink: "link", display.RoleTable: "table", display.RoleTableRow: "row",
	display.RoleTableHeader: "th", display.RoleTableCell: "td", display.RoleDivision: "div", display.RoleRuby: "ruby",
	display.RoleRubyBase: "base", display.RoleRubyReading: "reading", display.RoleSpan: "span",
}

// reading is what a screen reader meets, with each element as role(content).
func (r result) reading() string {
	texts := map[display.Tag]string{}
	for page := range r.Pages {
		list := r.list(page)
		for _, op := range list.Ops {
			if op.Kind == display.OpRun {
				texts[list.TagAt(op.Tag)] += string(list.TextOf(&list.Runs[op.Index]))
			}
		}
	}
	var read func(*display.Element) string
	read = func(e *display.Element) string {
		if e.Alt != "" {
			return fmt.Sprintf("%s[%s]", roleNames[e.Role], e.Alt)
		}
		inner := texts[display.Tag{Element: e}]
		for i, child := range e.Children {
			inner += read(child) + texts[display.Tag{Element: e, Slot: int32(i + 1)}]
		}
		if inner = strings.TrimSpace(inner); inner == "" {
			return ""
		}
		if e.Parent != nil && e.Language != e.Parent.Language {
			inner = e.Language + ": " + inner
		}
		return fmt.Sprintf("%s(%s)", roleNames[e.Role], inner)
	}
	return read(r.Structure)
}

func TestStructure(t *testing.T) {
	folder := folderOf(t, map[string]string{"a.png": picture(t)})
	for body, want := range map[string]string{
		`<p>Call <em>me</em> <a href="https://example.org">Ishmael</a>.</p>`:   "p(Call em(me) link(Ishmael).)",
		`<p>Yes, <span lang="fr">oui</span></p>`:                               "p(Yes, span(fr: oui))",
		`<ol><li>One</li><li>Two</li></ol>`:                                    "list(item(marker(1.)body(p(One)))item(marker(2.)body(p(Two))))",
		`<dl><dt>Gam</dt><dd>A visit</dd></dl>`:                                "list(item(marker(Gam)body(p(A visit))))",
		`<table><thead><tr><th>A</th></tr></thead><tr><td>1</td></tr></table>`: "table(row(th(A))row(td(p(1))))",
		`<table role="division"><tr><td>1</td><td>2</td></tr></table>`:         "div(div(div(p(1))div(2)))",
		`<p><img src="a.png" alt="A whale"/><img src="a.png" alt=""/></p>`:     "p(figure[A whale])",
		`<p>Let <math>x^2</math> be</p>`:                                       "p(Let formula[x^2] be)",
		`<p white-space="lines">one` + "\n" + `two</p>`:                        "p(one two)",
		`<p role="artifact">* * *</p><p>Text</p>`:                              "p(Text)",
	} {
		r, err := setIn(t, folder, body)
		require.NoError(t, err, body)
		assert.Equal(t, "document("+want+")", r.reading(), body)
	}
}

func TestAParagraphIsOneElementOverPagesAndItsNoteFollowsItsMark(t *testing.T) {
	words := strings.TrimSpace(strings.Repeat("whale ", 400))
	r := set(t, `<document paper="A6"><p>Call<footnote>Or not.</footnote> `+words+`</p></document>`)
	require.Greater(t, len(r.Pages), 1)
	assert.Regexp(t, `^document\(p\(Call\S*note\(.*Or not\.\)+ `+words+`\)\)$`, r.reading())
}

func renderAs(t *testing.T, pdf typeset.PDF, layout, xml string) ([]byte, error) {
	t.Helper()
	folder := folderOf(t, map[string]string{"a.png": picture(t)})
	options := typeset.Options{NoSystemFonts: true, Root: folder, PDF: pdf}
	template, err := typeset.ByDocument(options)
	if layout != "" {
		template, err = typeset.CompileString("layout.klt", layout, options)
	}
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	_, err = template.Render(t.Context(), &out, typeset.Job{Path: filepath.Join(folder, "doc.xml"), XML: []byte(xml)})
	return out.Bytes(), err
}

func conforming(standards pdfout.Standards) typeset.PDF {
	return typeset.PDF{Options: pdfout.Options{Standards: standards}}
}

func TestNoClaimIsUntrue(t *testing.T) {
	const titled = "<document><title>T</title>\n%s</document>"
	for _, c := range []struct {
		pdf               typeset.PDF
		layout, xml, want string
	}{
		{conforming(pdfout.UA1), "", "<document><p>Text</p></document>", "doc.xml:1:1: PDF/UA-1 needs a title"},
		{conforming(pdfout.UA1), "", fmt.Sprintf(titled, `<img src="a.png"/>`), "doc.xml:2:1: PDF/UA-1 needs alternative text"},
		{conforming(pdfout.A2b), `attach({ name: "a.txt", data: "a" });`, "<a>Text</a>", "PDF/A-2b does not allow attached files"},
		{conforming(pdfout.A3b), `encrypt({ password: "secret" });`, "<a>Text</a>", "PDF/A-3b does not allow encryption"},
		{conforming(pdfout.X4), "", fmt.Sprintf(titled, ""), "PDF/X-4 needs the profile of the press"},
		{typeset.PDF{Options: pdfout.Options{Standards: pdfout.UA1}, Untagged: true}, "", fmt.Sprintf(titled, ""), "PDF/UA-1 needs tags"},
		{typeset.PDF{}, `xmp({ namespace: "http://www.aiim.org/pdfa/ns/id/", prefix: "own" }, { part: 1 });`, "<a>Text</a>", "belongs to a standard"},
		{typeset.PDF{PasswordFrom: "@pin"}, "", `<document>Text</document>`, "there is no password"},
		{typeset.PDF{}, `encrypt({ password: "" });`, "<a>Text</a>", "the password is empty"},
	} {
		pdf, err := renderAs(t, c.pdf, c.layout, c.xml)
		require.ErrorContains(t, err, c.want)
		assert.Empty(t, pdf)
	}
}

func TestOnlyEncryptionMakesAFileDifferFromRunToRun(t *testing.T) {
	const xml = "<document><title>Secret title</title></document>"
	twice := func(pdf typeset.PDF) (a, b []byte) {
		a, err := renderAs(t, pdf, "", xml)
		require.NoError(t, err)
		b, err = renderAs(t, pdf, "", xml)
		require.NoError(t, err)
		return a, b
	}
	a, b := twice(typeset.PDF{Options: pdfout.Options{Standards: pdfout.A3b | pdfout.UA1, Date: time.Unix(1e9, 0).UTC()}})
	assert.Equal(t, a, b)
	assert.Contains(t, string(a), "2001-09-09T01:46:40Z")
	a, b = twice(typeset.PDF{Password: "open"})
	assert.NotEqual(t, a, b)
	assert.NotContains(t, string(a), "Secret title")
}
