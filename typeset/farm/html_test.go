package farm

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

func TestWorkersFillTemplatesAndSetPages(t *testing.T) {
	t.Parallel()
	cluster := startServers(t, 1, 0)
	startWorker(t, cluster, io.Discard)
	queue := connect(t, cluster, io.Discard)

	job := newSlips(t)
	folder := filepath.Dir(job.Layout)
	for name, text := range map[string]string{
		"slip.html": `<link rel=stylesheet href=slip.css><p>{@id}`,
		"slip.css":  `p { color: navy }`,
		// Only quirks mode reads this width, and matches this class.
		"page.html": `<style>.NARROW { width: 30 }</style><p class=narrow>Ebb and flood`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	job.Layout = filepath.Join(folder, "slip.html")
	assert.Equal(t, job.pdfs(t, nil), job.pdfs(t, queue))

	pdfOfPage := func(farm batch.Farm) []byte {
		var pages batch.Job
		pages.Options = job.Options
		release, err := pages.Open(t.Context(), []string{filepath.Join(folder, "page.html")}, nil, batch.Input{})
		require.NoError(t, err)
		defer release()
		out := t.TempDir()
		names, err := batch.ParseNames(filepath.Join(out, "{$file}.pdf"))
		require.NoError(t, err)
		_, err = pages.WriteFiles(t.Context(), batch.Files{Names: names, Farm: farm})
		require.NoError(t, err)
		pdf, err := os.ReadFile(filepath.Join(out, "page.pdf"))
		require.NoError(t, err)
		return pdf
	}
	assert.Equal(t, pdfOfPage(nil), pdfOfPage(queue))
}
