package farm

import (
	"bytes"
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

func TestAMergedRunHasTheSameBytesFromWorkers(t *testing.T) {
	t.Parallel()
	single := startServers(t, 1, 0)
	startWorker(t, single, io.Discard)
	queue := connect(t, single, io.Discard)
	const specimens, examples = "../testdata/specimens/", "../../examples/"
	for name, c := range map[string]struct {
		layout string
		inputs []string
		run    batch.Run
	}{
		"drawings, links, notes and fields": {inputs: []string{
			specimens + "decoration.xml", specimens + "charts.xml", specimens + "article.xml", specimens + "fields.xml",
			specimens + "old-page.html",
		}},
		"a page of another PDF": {
			layout: examples + "mailmerge/renewal.klt", inputs: []string{examples + "mailmerge/moorings.csv"},
		},
		"marks and long tables": {
			layout: examples + "printrun/statement.klt", inputs: []string{examples + "printrun/accounts.jsonl"},
			run: batch.Run{Duplex: true},
		},
		"labels": {
			layout: examples + "labels/labels.klt", inputs: []string{examples + "labels/parcels.csv"},
			run: batch.Run{Labels: &batch.Labels{Paper: "A4"}},
		},
	} {
		pdfFrom := func(farm batch.Farm) []byte {
			var job batch.Job
			job.Layout = filepath.FromSlash(c.layout)
			job.Options.NoSystemFonts = true
			job.Options.Limits.Time = longWait
			release, err := job.Open(t.Context(), c.inputs, nil, batch.Input{})
			require.NoError(t, err)
			defer release()
			var pdf bytes.Buffer
			c.run.Writer = &pdf
			c.run.Farm = farm
			summary, err := job.WriteRun(t.Context(), c.run)
			require.NoError(t, err, name)
			require.Zero(t, summary.Failed, name)
			return pdf.Bytes()
		}
		assert.True(t, bytes.Equal(pdfFrom(nil), pdfFrom(queue)), name)
	}
}

func TestASplitRunOfManyParcelsResumesOnEitherSide(t *testing.T) {
	t.Parallel()
	single, job := startServers(t, 1, 0), newSlips(t)
	startWorker(t, single, io.Discard)
	run := batch.Run{Path: filepath.Join(job.out, "run.pdf"), Split: 30, Farm: connect(t, single, io.Discard)}
	summary, err := job.WriteRun(t.Context(), run)
	require.NoError(t, err)
	assert.Equal(t, batch.Summary{Total: slipCount, Written: slipCount, Pages: slipCount}, summary)

	run.Farm = nil
	run.Resume = true
	summary, err = job.WriteRun(t.Context(), run)
	require.NoError(t, err)
	assert.Equal(t, batch.Summary{Total: slipCount, Kept: slipCount}, summary)
}
