package typeset_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/internal/snapshot"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

var update = flag.Bool("update", false, "rewrite the page snapshots in testdata/snapshots")

// batchExamples are the examples that are set one record at a time, by their folders.
var batchExamples = map[string]struct{ records, layout string }{
	"labels":    {"parcels.csv", "labels.klt"},
	"mailmerge": {"moorings.csv", "renewal.klt"},
	"retail":    {"products.xlsx", "label.klt"},
	"printrun":  {"accounts.jsonl", "statement.klt"},
	"statement": {"accounts.jsonl", "statement.klt"},
	"template":  {"invoices.json", "invoice.html"},
}

// recordsInASnapshot is how many records of a batch are kept.
const recordsInASnapshot = 3

// snapshotOptions leave nothing to the machine or the day.
func snapshotOptions() typeset.Options {
	options := typeset.Options{NoSystemFonts: true}
	options.PDF.Date = time.Date(2026, time.March, 14, 12, 0, 0, 0, time.UTC)
	return options
}

func TestSnapshotsOfTheExamples(t *testing.T) {
	template, err := typeset.ByDocument(snapshotOptions())
	require.NoError(t, err)
	folders, err := os.ReadDir("../examples")
	require.NoError(t, err)
	for _, folder := range folders {
		documents := documentsIn(t, filepath.Join("../examples", folder.Name()))
		if _, isBatch := batchExamples[folder.Name()]; folder.IsDir() && !isBatch {
			assert.NotEmpty(t, documents, "%s has no document; if it is a batch, add it to batchExamples", folder.Name())
		}
		for _, path := range documents {
			name := folder.Name() + "-" + filepath.Base(path)
			t.Run(name, func(t *testing.T) {
				assertSnapshot(t, "examples/"+name, snapshotOf(t, template, typeset.Job{Path: path}))
			})
		}
	}
}

func TestSnapshotsOfTheBatchExamples(t *testing.T) {
	for folder, example := range batchExamples {
		t.Run(folder, func(t *testing.T) {
			template, err := typeset.Compile(filepath.Join("../examples", folder, example.layout), snapshotOptions())
			require.NoError(t, err)
			records := recordsOf(t, filepath.Join("../examples", folder, example.records))
			var all strings.Builder
			for i, record := range records[:min(len(records), recordsInASnapshot)] {
				fmt.Fprintf(&all, "\n==== record %d\n", i+1)
				all.WriteString(snapshotOf(t, template, typeset.Job{Node: record}))
			}
			assertSnapshot(t, "examples/"+folder+"-"+example.records, all.String())
		})
	}
}

// The specimens show the elements of each built-in style.
func TestSnapshotsOfTheSpecimens(t *testing.T) {
	template, err := typeset.ByDocument(snapshotOptions())
	require.NoError(t, err)
	for _, path := range documentsIn(t, "testdata/specimens") {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			assertSnapshot(t, "specimens/"+name, snapshotOf(t, template, typeset.Job{Path: path}))
		})
	}
}

func documentsIn(t *testing.T, folder string) (paths []string) {
	t.Helper()
	for _, pattern := range []string{"*.xml", "*.xhtml", "*.html", "*.md"} {
		found, err := filepath.Glob(filepath.Join(folder, pattern))
		require.NoError(t, err)
		paths = append(paths, found...)
	}
	template := filepath.Join(folder, batchExamples[filepath.Base(folder)].layout)
	return slices.DeleteFunc(paths, func(path string) bool { return path == template })
}

func recordsOf(t *testing.T, path string) []*xmlsrc.Node {
	t.Helper()
	input := xmlsrc.Input{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
	document, lost, err := input.Read()
	require.NoError(t, err)
	require.Empty(t, lost)
	each, err := xpath.Compile(input.UsualRecords(), xpath.Options{})
	require.NoError(t, err)
	records, err := each.Select(document.Root(), &xpath.Env{Context: t.Context()})
	require.NoError(t, err)
	require.NotEmpty(t, records)
	return records
}

func snapshotOf(t *testing.T, template *typeset.Template, job typeset.Job) string {
	t.Helper()
	job.Strict = true
	pages, _, err := template.Pages(t.Context(), job)
	require.NoError(t, err)
	return snapshot.Of(pages)
}

// assertSnapshot compares pages with those that were last accepted or, under -update, accepts them.
func assertSnapshot(t *testing.T, name, got string) {
	t.Helper()
	const advice = "run `go test ./typeset -run Snapshot -update`, and read the diff"
	got = strings.TrimPrefix(got, "\n")
	path := filepath.Join("testdata/snapshots", name+".txt")
	if *update {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(got), 0o666))
		return
	}
	kept, err := os.ReadFile(path)
	require.NoError(t, err, advice)
	want := strings.ReplaceAll(string(kept), "\r\n", "\n")
	if got != want {
		t.Errorf("the pages have changed. If that is meant, %s.\n%s:%s", advice, path, firstDifference(want, got))
	}
}

// firstDifference shows only a few lines, since one change often moves all that follows it.
func firstDifference(want, got string) string {
	const shown = 4
	before, after := strings.Split(want, "\n"), strings.Split(got, "\n")
	first := 0
	for first < min(len(before), len(after)) && before[first] == after[first] {
		first++
	}
	removed := before[first:min(first+shown, len(before))]
	added := after[first:min(first+shown, len(after))]
	return fmt.Sprintf("%d:\n- %s\n+ %s", first+1, strings.Join(removed, "\n- "), strings.Join(added, "\n+ "))
}
