//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWatchServesWhatItWritesUntilItIsInterrupted(t *testing.T) {
	workIn(t, map[string]string{"a.xml": "<document>", "password": "ahab"})
	p := start(t, ".", "", "watch a.xml --port 0 --password-file password")
	address := regexp.MustCompile(`http://127\.0\.0\.1:(\d+)/`).FindStringSubmatch(p.await(t, "the preview is at"))
	p.await(t, "a.pdf: not written")
	assert.Contains(t, kitty(t, "watch a.xml --port "+address[1], "").stderr, "address already in use")

	require.NoError(t, os.WriteFile("a.xml", []byte(plainDocument), 0o666))
	p.await(t, "a.pdf: 1 page in")
	response, err := http.Get(address[0] + "document.pdf")
	require.NoError(t, err)
	defer response.Body.Close()
	served, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Equal(t, contentOf(t, "a.pdf"), string(served))
	assert.Contains(t, string(served), "/Encrypt")

	require.NoError(t, os.Remove("password"))
	p.await(t, "password: no such file")
	require.NoError(t, p.Process.Signal(os.Interrupt))
	assert.NoError(t, p.Wait())
}
