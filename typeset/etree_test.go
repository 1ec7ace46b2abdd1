package typeset_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

func pdfOfJob(t *testing.T, job typeset.Job) []byte {
	t.Helper()
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	var pdf bytes.Buffer
	_, err = template.Render(t.Context(), &pdf, job)
	require.NoError(t, err)
	return pdf.Bytes()
}

func TestAnEtreeDocumentIsSetAsItsXMLWouldBe(t *testing.T) {
	doc := etree.NewDocument()
	doc.CreateProcInst("xml", `version="1.0" encoding="ISO-8859-1"`)
	doc.CreateElement("document").CreateElement("p").SetText("Möwe <b> & 鯨")
	want := pdfOfJob(t, typeset.Job{XML: []byte("<document><p>Möwe &lt;b> &amp; 鯨</p></document>")})
	assert.Equal(t, want, pdfOfJob(t, typeset.Job{Document: doc}))
	assert.Equal(t, want, pdfOfJob(t, typeset.Job{Element: doc.Root()}))
}

func TestAnEtreeElementKeepsTheNamespacesAroundIt(t *testing.T) {
	const page = `<html><body><p>Call me Ishmael.</p></body></html>`
	doc := etree.NewDocument()
	require.NoError(t, doc.ReadFromString(`<x:all xmlns:x="urn:all" xmlns="http://www.w3.org/1999/xhtml"><x:one x:id="1"/>`+page+`</x:all>`))
	before, err := doc.WriteToString()
	require.NoError(t, err)

	want := pdfOfJob(t, typeset.Job{XML: []byte(page)})
	assert.Equal(t, want, pdfOfJob(t, typeset.Job{Element: doc.FindElement("//html")}))
	after, err := doc.WriteToString()
	require.NoError(t, err)
	assert.Equal(t, before, after)

	template, err := typeset.CompileString("one.klt", `rule("one") { &(n) => error(n.string("namespace-uri()"), n) };`, typeset.Options{})
	require.NoError(t, err)
	_, err = template.Render(t.Context(), io.Discard, typeset.Job{Element: doc.FindElement("//one")})
	require.ErrorContains(t, err, "document.xml:1:1: urn:all")
	_, err = template.Render(t.Context(), io.Discard, typeset.Job{Document: etree.NewDocument()})
	assert.ErrorContains(t, err, "document.xml")
}
