package main

import (
	"crypto/elliptic"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/signtest"
)

const plainDocument = "<document><p>Call me Ishmael.</p></document>"

func rendered(t *testing.T, layout, openOptions, document, renderOptions string) result {
	t.Helper()
	var l library
	handle, err := l.open(layout, openOptions)
	require.NoError(t, err)
	return l.render(handle, []byte(document), renderOptions)
}

func TestOptionsReachThePDF(t *testing.T) {
	for options, want := range map[string]string{
		`{"pdf": "a-2b"}`:                                 "pdfaid:part",
		`{"password": "ahab"}`:                            "/Encrypt",
		`{"password-from": "p"}`:                          "/Encrypt",
		`{"pdf": "a-3b", "date": "1851-10-18T00:00:00Z"}`: "1851-10-18",
	} {
		assert.Contains(t, string(rendered(t, "", options, plainDocument, "").pdf), want, options)
	}
	assert.Less(t, len(rendered(t, "", `{"no-tags": true}`, plainDocument, "").pdf), len(rendered(t, "", "", plainDocument, "").pdf))
	assert.Contains(t, string(rendered(t, "", `{"page-limit": 1}`, "<document>a<pagebreak/>b</document>", "").fault), "page")
}

func TestAKeySignsEachPDF(t *testing.T) {
	identity := signtest.New(t, signtest.ECDSA(t, elliptic.P256()))
	keyFile, passwordFile := identity.Save(t, t.TempDir())
	options := fmt.Sprintf(`{"sign": %q, "sign-password-file": %q}`, keyFile, passwordFile)
	identity.RequireSigned(t, rendered(t, "", options, plainDocument, "").pdf)
}

func TestAWorkbooksSheetCanBeNamed(t *testing.T) {
	workbook, err := os.ReadFile("../../examples/retail/products.xlsx")
	require.NoError(t, err)
	for sheet, want := range map[string]string{"Products": "has 21 records", "Whales": `no sheet "Whales"`} {
		options := fmt.Sprintf(`{"name": "a.xlsx", "sheet": %q}`, sheet)
		got := rendered(t, "../../examples/retail/label.klt", "", string(workbook), options)
		assert.Contains(t, string(got.fault), want)
	}
}

func TestAResultHasAPDFOrAnError(t *testing.T) {
	const doubtful = "<document><whale/></document>"
	lenient, strict := rendered(t, "", "", doubtful, ""), rendered(t, "", "", doubtful, `{"strict": true, "name": "a.xml"}`)
	assert.Equal(t, 1, lenient.pages)
	assert.Empty(t, lenient.fault)
	assert.Contains(t, string(lenient.warnings), "document.xml:1:11: warning: unknown element <whale>")
	assert.Empty(t, strict.pdf)
	assert.Contains(t, string(strict.fault), "a.xml:1:11: unknown element <whale>")
	assert.Equal(t, 1, rendered(t, "", "", "# Whales", `{"name": "a.md"}`).pages)
}

func TestADocumentReadsNoFileWithoutARoot(t *testing.T) {
	const entity = `<!DOCTYPE document [<!ENTITY x SYSTEM "testdata/note.klt">]><document>&x;</document>`
	for _, document := range []string{
		entity,
		`<document><img src="library.go"/></document>`,
		`<?kitty-layout href="testdata/note.klt"?><note/>`,
	} {
		assert.Contains(t, string(rendered(t, "", "", document, "").fault), "--root", document)
		assert.NotContains(t, string(rendered(t, "", `{"root": "."}`, document, "").fault), "--root", document)
	}
}

func TestBadOptionsAreErrors(t *testing.T) {
	var l library
	for options, want := range map[string]string{
		`{"fontpath": []}`:            `unknown field "fontpath"`,
		`{"engine": "fast"}`:          "auto, native or interp",
		`{"pdf": "a-9"}`:              "a-2b",
		`{"time-limit": -1}`:          "time-limit",
		`{"page-limit": -1}`:          "page-limit",
		`{"output-profile": "a.icc"}`: "a.icc",
		`{"root": "nowhere"}`:         "there is no folder nowhere",
		`{"sign": ""}`:                "sign needs the name of a file",
		`{"sign-password-file": "a"}`: "sign needs the name of a file",
		`{"sign": "none.p12"}`:        "cannot read none.p12",
		`{} {}`:                       "more after the object",
		`strict`:                      "options: invalid character",
	} {
		_, err := l.open("", options)
		require.ErrorContains(t, err, want, options)
	}
	assert.Contains(t, string(rendered(t, "", "", plainDocument, `{"root": "/"}`).fault), `unknown field "root"`)
}

func TestLimitsCoverTheWholeOfADocument(t *testing.T) {
	long := "<document>" + strings.Repeat("a b ", 200_000) + "</document>"
	assert.Contains(t, string(rendered(t, "", `{"memory-limit": 8}`, long, "").fault), "more memory than the limit of 8 MB")
	assert.Contains(t, string(rendered(t, "", `{"time-limit": 1e-9}`, long, "").fault), "not set within its time limit")
}

func TestNoResultShowsAPassword(t *testing.T) {
	for _, options := range []string{`{"password-from": "@pin"}`, `{"password": "Zq4711"}`} {
		for _, document := range []string{`<document pin="Zq4711"><whale/></document>`, `<document pin="Zq4711" =>`} {
			got := rendered(t, "", options, document, "")
			said := string(got.fault) + string(got.warnings)
			assert.Contains(t, said, "document.xml:1:", options)
			assert.NotContains(t, said, "Zq", options)
		}
	}
}

func TestATemplateTakesARecordOfJSON(t *testing.T) {
	const layout = "../../examples/template/invoice.html"
	const order = `{"number": 1, "language": "en", "currency": "USD", "vat": 0, "issued": "2026-03-02", "due": "2026-04-01",
		"customer": {"name": "Ahab"}, "item": {"name": "Rope", "quantity": 1, "price": 2}}`
	set := rendered(t, layout, "", order, `{"strict": true}`)
	assert.Empty(t, string(set.fault))
	assert.Equal(t, 1, set.pages)
	assert.Equal(t, 1, rendered(t, "", "", `<!doctype html><p style="color: navy">Ebb<br>`, "").pages)
}
