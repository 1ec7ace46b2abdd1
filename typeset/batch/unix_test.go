//go:build unix

package batch_test

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

func TestLinksAndPipesInAFolder(t *testing.T) {
	const one = `<bills><bill id="x"/></bills>`
	workIn(t, map[string]string{"in/store/real": one, "in/.secret": one, "private.xml": one})
	for link, target := range map[string]string{
		"inside.xml": "store/real", "outside.xml": "../private.xml", "hidden.xml": ".secret",
		"broken.xml": "none", "loop.xml": "loop.xml", "folder.xml": ".",
	} {
		require.NoError(t, os.Symlink(target, "in/"+link))
	}
	require.NoError(t, syscall.Mkfifo("in/pipe.xml", 0o666))
	for root, want := range map[string][]string{"": {"inside.pdf"}, ".": {"inside.pdf", "outside.pdf"}} {
		require.NoError(t, os.RemoveAll("out"))
		r := newTrial()
		r.pattern = "out/{$file}.pdf"
		r.Options.Root = root
		summary, err := r.try(t.Context(), "in")
		require.NoError(t, err)
		assert.Equal(t, want, namesIn(t, "out"))
		assert.Equal(t, batch.Summary{Total: len(want), Written: len(want), Pages: len(want), Skipped: 9 - len(want)}, summary)
	}
}
