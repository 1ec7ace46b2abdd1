package typeset_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// receiptLayout changes a variable, an array and a built-in, none of which the next document may see.
const receiptLayout = `
	var total = 0, seen = [];
	Math.documents += 1;
	page({ paper: "A6", margin: "10mm", footer: &(p) => ["Page ", p.number, " of ", p.total] });
	rule("line") { &(n)
		total += Integer.parseInt(n.attr("price"));
		seen.push(n.text);
		return paragraph(apply(), fill(), n.attr("price"));
	};
	rule("receipt") { &(n)
		var lines = apply();
		System.print(n.attr("id"), " ", total, " ", seen.length(), " ", Math.documents);
		return [heading("Receipt ", n.attr("id")), lines, paragraph({ weight: "bold" }, "Total", fill(), total)];
	};`

func receipt(id int) string {
	return fmt.Sprintf(`<receipt id="%d"><line price="%[1]d">Rope</line><line price="7">Tar</line></receipt>`, id)
}

func TestOneTemplateServesManyGoroutines(t *testing.T) {
	const documents, workers = 1000, 8
	template, err := typeset.CompileString("receipt.klt", receiptLayout, bundledFonts)
	require.NoError(t, err)
	pdfs := make([]bytes.Buffer, documents)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for id := worker; id < documents; id += workers {
				var log strings.Builder
				_, err := template.Render(t.Context(), &pdfs[id], typeset.Job{XML: []byte(receipt(id)), Log: &log, Strict: true})
				assert.NoError(t, err) //nolint:testifylint // require must not run on this goroutine
				assert.Equal(t, fmt.Sprintf("%d %d 2 1", id, id+7), log.String())
			}
		})
	}
	group.Wait()

	for _, id := range []int{0, 499, 999} {
		alone, err := typeset.CompileString("receipt.klt", receiptLayout, typeset.Options{NoSystemFonts: true, Engine: script.Interpreter})
		require.NoError(t, err)
		assert.Equal(t, render(t, alone, typeset.Job{XML: []byte(receipt(id))}), pdfs[id].Bytes(), "receipt %d", id)
	}

	if script.NativeUnavailable() != nil {
		assert.Empty(t, template.Compiled())
		return
	}
	compilations := map[string]int{}
	for _, c := range template.Compiled() {
		if c.Rule != "" {
			compilations[c.Rule] += c.Entries + c.Loops
		}
	}
	assert.Equal(t, map[string]int{"line": 1, "receipt": 1}, compilations)
}

func render(t *testing.T, template *typeset.Template, job typeset.Job) []byte {
	t.Helper()
	var pdf bytes.Buffer
	_, err := template.Render(t.Context(), &pdf, job)
	require.NoError(t, err)
	return pdf.Bytes()
}

func TestRecordsShareAParsedDocument(t *testing.T) {
	template, err := typeset.CompileString("receipt.klt", receiptLayout, bundledFonts)
	require.NoError(t, err)
	doc, err := xmlsrc.ParseString("all.xml", "<all>"+receipt(1)+receipt(2)+receipt(3)+"</all>", xmlsrc.Options{})
	require.NoError(t, err)
	var group sync.WaitGroup
	pdfs := make([]bytes.Buffer, 3)
	for i, record := range slices.Collect(doc.Element().Children()) {
		group.Go(func() {
			_, err := template.Render(t.Context(), &pdfs[i], typeset.Job{Node: record})
			assert.NoError(t, err)
		})
	}
	group.Wait()
	for i := range pdfs {
		assert.Equal(t, render(t, template, typeset.Job{XML: []byte(receipt(i + 1))}), pdfs[i].Bytes())
	}
}

func TestAFileAsOthersSaveItGivesTheSamePDF(t *testing.T) {
	const clean = "<document>\n<title>Café</title>\n<pre>\na\n b\n</pre>\n<verse>\nc\nd\n</verse></document>\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	template, err := builtinStyles()
	require.NoError(t, err)
	want := render(t, template, typeset.Job{XML: []byte(clean)})
	for name, xml := range map[string]string{
		"byte order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          string(wide),
		"Latin-1":         `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(clean, "é", "\xe9"),
		"an entity":       strings.ReplaceAll(clean, "é", "&eacute;"),
		"a namespace":     strings.Replace(clean, "<document>", `<document xmlns="urn:example">`, 1),
	} {
		assert.Equal(t, want, render(t, template, typeset.Job{XML: []byte(xml), Strict: true}), name)
	}
}

func TestRenderFileReplacesOnlyWithAWholePDF(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"good.xml": `<document><img src="a.png"/></document>`, "bad.xml": `<document><img src="gone.png"/></document>`,
		"a.png": picture(t), "out.pdf": "old",
	})
	t.Chdir(folder)
	template, err := builtinStyles()
	require.NoError(t, err)
	content := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}

	_, err = template.RenderFile(t.Context(), "out.pdf", typeset.Job{Path: "bad.xml"})
	require.ErrorContains(t, err, "bad.xml:1:16: image: cannot read gone.png")
	assert.Equal(t, "old", content("out.pdf"))

	for _, input := range []string{"good.xml", "a.png"} {
		_, err = template.RenderFile(t.Context(), input, typeset.Job{Path: "good.xml"})
		require.EqualError(t, err, "cannot write "+input+": it is one of the inputs")
	}

	require.NoError(t, os.Chmod("out.pdf", 0o600))
	report, err := template.RenderFile(t.Context(), "out.pdf", typeset.Job{Path: "good.xml"})
	require.NoError(t, err)
	assert.Equal(t, 1, report.Pages)
	assert.Equal(t, []string{"good.xml", "a.png"}, report.Inputs)
	assert.True(t, strings.HasPrefix(content("out.pdf"), "%PDF-"))
	if info, err := os.Stat("out.pdf"); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	}
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 4, "no temporary file is left")

	_, err = template.RenderFile(t.Context(), filepath.Join("new", "folder", "out.pdf"), typeset.Job{Path: "good.xml"})
	require.NoError(t, err)
	assert.Equal(t, content("out.pdf"), content("new/folder/out.pdf"))
}

func TestRenderWritesNothingOnFailure(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	var pdf bytes.Buffer
	_, err = template.Render(t.Context(), &pdf, typeset.Job{XML: []byte(`<document><emm/></document>`), Strict: true})
	require.Error(t, err)
	assert.Zero(t, pdf.Len())
	_, err = template.Render(t.Context(), &pdf, typeset.Job{})
	require.ErrorContains(t, err, "the job has no document")
}

func TestRenderReportsTheWritersError(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	reader, writer := io.Pipe()
	full := errors.New("the disk is full")
	reader.CloseWithError(full)
	_, err = template.Render(t.Context(), writer, typeset.Job{XML: []byte(`<document/>`)})
	require.ErrorIs(t, err, full)
}

func TestAnImageThatChangesIsReadAgain(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{"doc.xml": `<document><img src="a.png"/></document>`, "a.png": picture(t)}))
	template, err := builtinStyles()
	require.NoError(t, err)
	render(t, template, typeset.Job{Path: "doc.xml"})
	require.NoError(t, os.WriteFile("a.png", []byte("not a picture"), 0o666))
	_, err = template.Render(t.Context(), io.Discard, typeset.Job{Path: "doc.xml"})
	require.ErrorContains(t, err, "doc.xml:1:16: image: a.png: it is not a JPEG")
}

func TestALayoutReadsItsOwnFolderWhereverTheDocumentIs(t *testing.T) {
	folder := folderOf(t, map[string]string{"logo.png": picture(t), "l.klt": `rule("a") { => image(asset("logo.png")) };`})
	template, err := typeset.Compile(filepath.Join(folder, "l.klt"), bundledFonts)
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{XML: []byte("<a/>")})
	require.NoError(t, err)
	assert.InDelta(t, 40, float64(result{Document: pages}.list(0).Pictures[0].Rect.Width), 0.01)
}
