package farm

import (
	"bytes"
	"crypto/rsa"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/signtest"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

func TestTheBatchSignsWhatWorkersMakeAndKeepsItsKey(t *testing.T) {
	t.Parallel()
	cluster := startServers(t, 1, 0)
	startWorker(t, cluster, io.Discard)
	queue := connect(t, cluster, io.Discard)

	job := newSlips(t)
	identity := signtest.New(t, signtest.RSA(t))
	keyFile, passwordFile := identity.Save(t, filepath.Dir(job.Layout))
	var err error
	job.Options.Signer, err = typeset.LoadSigner(keyFile, passwordFile)
	require.NoError(t, err)
	layout := `rule("slip") { => field({ name: "seal", type: "signature" }) };`
	require.NoError(t, os.WriteFile(job.Layout, []byte(layout), 0o666))
	for _, pdf := range job.pdfs(t, queue) {
		identity.RequireSigned(t, []byte(pdf))
	}

	var merged bytes.Buffer
	_, err = job.WriteRun(t.Context(), batch.Run{Writer: &merged, Farm: queue})
	require.NoError(t, err)
	identity.RequireSigned(t, merged.Bytes())

	sent := encode(describe(&job.Setup))
	assert.True(t, bytes.Contains(sent, identity.Chain[0].Raw))
	assert.False(t, bytes.Contains(sent, identity.Key.(*rsa.PrivateKey).D.Bytes()))
	assert.NotContains(t, string(sent), signtest.Password)

	for _, name := range []string{"key.p12", "password.txt"} {
		layout = `rule("slip") { attach({ src: "` + name + `" }); return "x"; };`
		require.NoError(t, os.WriteFile(job.Layout, []byte(layout), 0o666))
		summary, err := job.write(t.Context(), queue)
		require.NoError(t, err)
		assert.Equal(t, slipCount, summary.Failed, "a worker is not given %s", name)
	}
}
