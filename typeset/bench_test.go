package typeset_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

var shortArticle = typeset.Job{XML: []byte(`<document margin="25mm">` + strings.Repeat("<p>"+strings.Repeat(sentence, 4)+"</p>", 4) + "</document>")}

func benchmarkRender(b *testing.B, template *typeset.Template, job typeset.Job) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := template.Render(b.Context(), io.Discard, job); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkRecord is what each record of a batch costs beyond its content.
func BenchmarkRecord(b *testing.B) {
	template, err := typeset.CompileString("receipt.klt", receiptLayout, bundledFonts)
	require.NoError(b, err)
	benchmarkRender(b, template, typeset.Job{XML: []byte(receipt(1))})
}

// BenchmarkShortArticle adds the declarations of a built-in style, which run for each document.
func BenchmarkShortArticle(b *testing.B) {
	template, err := builtinStyles()
	require.NoError(b, err)
	benchmarkRender(b, template, shortArticle)
}

func BenchmarkExamples(b *testing.B) {
	template, err := builtinStyles()
	require.NoError(b, err)
	for _, path := range examples(b) {
		b.Run(filepath.Base(path), func(b *testing.B) { benchmarkRender(b, template, typeset.Job{Path: path}) })
	}
}

// BenchmarkLongBook starts with no word shaped, as the command does.
func BenchmarkLongBook(b *testing.B) {
	doc, err := os.ReadFile("../examples/book/book.xml")
	require.NoError(b, err)
	var chapter strings.Builder
	for _, p := range regexp.MustCompile(`<p>[^<]*</p>`).FindAll(doc, -1) {
		chapter.Write(p)
	}
	section := "<section><title>Again</title><p>A note.<footnote>At the foot.</footnote></p>" + chapter.String() + "</section>"
	job := typeset.Job{XML: []byte("<document><toc/>" + strings.Repeat(section, 40) + "</document>")}
	for b.Loop() {
		template, err := typeset.ByDocument(bundledFonts)
		require.NoError(b, err)
		_, err = template.Render(b.Context(), io.Discard, job)
		require.NoError(b, err)
	}
}

// BenchmarkFirstDocument starts with no script compiled and no font open, as the command does.
func BenchmarkFirstDocument(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		template, err := typeset.ByDocument(bundledFonts)
		require.NoError(b, err)
		_, err = template.Render(b.Context(), io.Discard, shortArticle)
		require.NoError(b, err)
	}
}
