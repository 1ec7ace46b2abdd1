//go:build external

package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight"
)

func TestTheArchiveIsUpToDate(t *testing.T) {
	data, err := pack()
	require.NoError(t, err)
	want, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	got, err := zip.OpenReader("../chroma.zip")
	require.NoError(t, err)
	defer got.Close()
	require.Len(t, got.File, len(want.File))
	for i, file := range want.File {
		assert.Equal(t, file.CRC32, got.File[i].CRC32, "%s differs; run go generate", file.Name)
	}
}

// TestKindsAreChromas compares the two on the samples that come with chroma.
func TestKindsAreChromas(t *testing.T) {
	folder, err := lexersFolder()
	require.NoError(t, err)
	samples := os.DirFS(filepath.Join(folder, "testdata"))
	paths, err := fs.Glob(samples, "*.actual")
	require.NoError(t, err)
	var p packer
	p.addKinds()
	compared := 0
	for _, path := range paths {
		name := strings.TrimSuffix(path, ".actual")
		data, err := fs.ReadFile(samples, path)
		require.NoError(t, err)
		code := strings.ReplaceAll(string(data), "\r\n", "\n")
		language, lexer := highlight.Find(name), lexers.Get(name)
		// Others have Go code, of which pack keeps only the main effect.
		if _, isPlain := lexer.(*chroma.RegexLexer); language == nil || !isPlain || slices.Contains([]string{"go", "php", "rst"}, name) {
			continue
		}
		tokens, err := chroma.Tokenise(lexer, nil, code+"\n")
		require.NoError(t, err)
		if !strings.HasPrefix(chroma.Stringify(tokens...), code) {
			continue // chroma drops or repeats text that a rule's groups do not cover exactly
		}
		kinds, err := language.Classify(code, func() error { return nil })
		require.NoError(t, err, name)
		at := 0
		for _, token := range tokens {
			if at < len(code) && token.Value != "" && !assert.Equal(t, p.index.Kinds[p.kinds[token.Type]], p.index.Kinds[kinds[at]], "%s: %q at %d", name, token.Value, at) {
				break
			}
			at += len(token.Value)
		}
		compared++
	}
	t.Logf("%d of %d samples compared", compared, len(paths))
	assert.Greater(t, compared, len(paths)*3/4)
}
