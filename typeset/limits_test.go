package typeset_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// allocatedBy returns the bytes that work allocates, garbage included.
func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// growingEntities declares &e0; to &e5;, each ten times the one before.
func growingEntities(seed string) string {
	declarations := fmt.Sprintf("<!ENTITY e0 %q>", seed)
	for level := 1; level <= 5; level++ {
		declarations += fmt.Sprintf("<!ENTITY e%d %q>", level, strings.Repeat(fmt.Sprintf("&e%d;", level-1), 10))
	}
	return "<!DOCTYPE document [" + declarations + "]>"
}

func TestEveryStageKeepsToTheMemoryLimit(t *testing.T) {
	const limit = 8 << 20
	var bomb bytes.Buffer
	require.NoError(t, png.Encode(&bomb, image.NewAlpha(image.Rect(0, 0, 2000, 2000))))
	many := strings.Repeat
	document := func(body string) string { return "<document>" + body + "</document>" }
	const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">`

	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	for name, text := range map[string]string{
		"elements.xml":          document(many("<a/>", 200_000)),
		"entities-of-text.xml":  growingEntities("a b c d e f g h ") + document("&e5;"),
		"entities-of-tags.xml":  growingEntities("<a/><a/>") + document("&e5;"),
		"entities-in-value.xml": growingEntities("aaaaaaaaaaaaaaaaaaaaaaaa") + `<document title="&e5;"/>`,
		"words.xml":             document(many("a b ", 50_000)),
		"one-word.xml":          document(many("a", 200_000)),
		"lines.xml":             document(many("a<br/>", 9_000)),
		"pages.xml":             document(`<p size="400pt">` + many("m ", 5_000) + "</p>"),
		"cells.xml":             document("<table>" + many("<tr><td>a</td><td>b</td></tr>", 10_000) + "</table>"),
		"repeated-contents.xml": document(many("<toc/>", 300) + many("<section><title>t</title></section>", 300)),
		"formula.xml":           document("<math>" + many("x+", 100_000) + "x</math>"),
		"path.xml":              document(svg + `<path d="M0 0` + many("a1 1 0 111 1", 30_000) + `"/></svg>`),
		"pixels.xml":            document(`<img src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(bomb.Bytes()) + `"/>`),
		"columns.html":          many(`<div style="columns: 1000; column-gap: 0">`, 4) + `<div style="height: 100000000px; background: red">`,
		"emphasis.md":           many("*a* ", 50_000),
	} {
		job := typeset.Job{Path: name, XML: []byte(text), Limits: typeset.Limits{Memory: limit}}
		_, _ = template.Render(t.Context(), io.Discard, job) // This fills the caches, which are not the document's.
		allocated := allocatedBy(func() { _, err = template.Render(t.Context(), io.Discard, job) })
		require.ErrorIs(t, err, typeset.ErrMemoryLimit, name)
		faults, _ := errors.AsType[typeset.Diagnostics](err)
		assert.Contains(t, faults[0].Message, "limit of 8 MB", name)
		assert.True(t, faults[0].Pos.IsValid(), name)
		assert.Less(t, allocated, uint64(4*limit), name)
	}
}

func TestTextThatAScriptMakesCountsInLayout(t *testing.T) {
	job := typeset.Job{Limits: typeset.Limits{Memory: 16 << 20}}
	for _, layout := range []string{
		`rule("r") { => paragraph("a b c " * 500000) };`,
		`rule("r") { => measure("a b c " * 500000, 100).lines };`,
		`page({ header: &(p) => "a b c " * 500000 }); rule("r") { => "x" };`,
	} {
		_, err := trySetting(t, layout, "<r/>", job)
		assert.ErrorIs(t, err, typeset.ErrMemoryLimit, layout)
	}
}

func TestAnOrdinaryDocumentFitsAModestLimit(t *testing.T) {
	paragraph := "<p>" + strings.Repeat("Call me Ishmael. Some years ago, never mind how long precisely. ", 10) + "</p>"
	job := typeset.Job{XML: []byte("<document>" + strings.Repeat(paragraph, 500) + "</document>")}
	job.Limits.Memory = 16 << 20
	template, err := typeset.ByDocument(typeset.Options{})
	require.NoError(t, err)
	report, err := template.Render(t.Context(), io.Discard, job)
	require.NoError(t, err)
	assert.Greater(t, report.Pages, 50)
}

func TestTheTimeLimitCoversEveryStage(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{Limits: typeset.Limits{Time: time.Nanosecond}})
	require.NoError(t, err)
	for name, text := range map[string]string{
		"a.xml": "<document>" + strings.Repeat("<p>a</p>", 1000) + "</document>",
		"a.md":  strings.Repeat("a\n\n", 1000),
	} {
		report, err := template.Render(t.Context(), io.Discard, typeset.Job{Path: name, XML: []byte(text)})
		require.ErrorIs(t, err, typeset.ErrTimeLimit, name)
		assert.Zero(t, report.Times.Rules, "%s is stopped while it is read", name)
	}
}

func TestThePageLimitIsFoundBeforeLayout(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{Limits: typeset.Limits{Pages: 10}})
	require.NoError(t, err)
	job := typeset.Job{XML: []byte("<document>" + strings.Repeat("a<pagebreak/>", 11_000) + "</document>")}
	report, err := template.Render(t.Context(), io.Discard, job)
	require.ErrorContains(t, err, "more than 10 pages")
	assert.Zero(t, report.Times.Layout)
}
