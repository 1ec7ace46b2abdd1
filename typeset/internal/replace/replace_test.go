package replace

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func filesBelow(t *testing.T, folder string) (paths []string) {
	t.Helper()
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// claimWithFiles makes a claim with a temporary file in its folder, and one further down.
func claimWithFiles(t *testing.T, folder string) *Claim {
	t.Helper()
	claim, err := NewClaim(folder)
	require.NoError(t, err)
	for _, subfolder := range []string{".", filepath.Join("north", "2026")} {
		require.NoError(t, os.MkdirAll(filepath.Join(folder, subfolder), 0o777))
		name, err := claim.NameIn(subfolder)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte("half"), 0o666))
	}
	return claim
}

func TestAWriteClearsWhatADeadRunLeftAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{".kitty-journal", ".kitty-notes.tmp", "a.pdf"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), nil, 0o666))
	}
	live := claimWithFiles(t, folder)
	defer live.Release()
	want := filesBelow(t, folder)
	require.Len(t, want, 6)

	dead := claimWithFiles(t, folder)
	require.NoError(t, dead.file.Close()) // as the system does for a process that is killed
	require.NoError(t, Bytes(filepath.Join(folder, "a.pdf"), nil, []byte("whole")))
	assert.Equal(t, want, filesBelow(t, folder))
}

func TestAClaimCannotHaveFilesRemovedOutsideItsFolder(t *testing.T) {
	above := t.TempDir()
	folder := filepath.Join(above, "out")
	require.NoError(t, os.Mkdir(folder, 0o777))
	dead, err := NewClaim(folder)
	require.NoError(t, err)
	outside, err := dead.NameIn("..")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, outside), nil, 0o666))
	require.NoError(t, dead.file.Close())

	clearAbandoned(folder)
	assert.Equal(t, []string{filepath.Base(outside)}, filesBelow(t, above))
}

func TestWritersOfOnePathDoNotClash(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.pdf")
	var writers sync.WaitGroup
	for _, letter := range "abcd" {
		writers.Go(func() {
			for range 100 {
				assert.NoError(t, Bytes(path, nil, []byte(strings.Repeat(string(letter), 1000))))
			}
		})
	}
	writers.Wait()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, strings.Repeat(string(content[0]), 1000), string(content))
	assert.Equal(t, []string{"a.pdf"}, filesBelow(t, folder))
}

func TestAFailedWriteLeavesTheOldContent(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a.pdf")
	require.NoError(t, Bytes(path, nil, []byte("old")))
	failure := errors.New("no more")
	require.ErrorIs(t, File(path, nil, func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		return errors.Join(err, failure)
	}), failure)
	require.ErrorContains(t, Bytes(path, []string{path}, nil), "it is one of the inputs")

	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "old", string(content))
	assert.Equal(t, []string{"a.pdf"}, filesBelow(t, folder))
}
