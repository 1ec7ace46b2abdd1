package confine_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/confine"
)

// tree makes files that each hold their own name, and returns the folder above them.
func tree(t *testing.T) string {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for _, name := range []string{"book/a.txt", "book/img/b.txt", "book-2/c.txt", "private/d.txt"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(top, name), []byte(name), 0o644))
	}
	return top
}

func read(t *testing.T, files *confine.Files, path string) string {
	t.Helper()
	data, err := files.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestReadsBelowItsRoots(t *testing.T) {
	top := tree(t)
	t.Chdir(filepath.Join(top, "book"))
	files := confine.New(".")
	assert.Equal(t, "book/a.txt", read(t, files, "img/../a.txt"))
	assert.Equal(t, "book/img/b.txt", read(t, files, filepath.Join(top, "book/img/b.txt")))
	assert.Equal(t, "book-2/c.txt", read(t, files.With("../book-2"), "../book-2/c.txt"))
	assert.Equal(t, "private/d.txt", read(t, confine.Unconfined(), "../private/d.txt"))

	file, err := files.Open("a.txt")
	require.NoError(t, err)
	defer file.Close()
	data, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, "book/a.txt", string(data))
}

func TestRefusalNamesARootThatWorks(t *testing.T) {
	top := tree(t)
	files := confine.New(filepath.Join(top, "book"))
	for _, name := range []string{"book/../private/d.txt", "book-2/c.txt", "private/absent.txt"} {
		_, err := files.ReadFile(top + "/" + name)
		require.ErrorIs(t, err, fs.ErrPermission, name)
		require.ErrorContains(t, err, "--root "+top+" would allow it")
	}
	assert.Equal(t, "private/d.txt", read(t, confine.New(top), top+"/private/d.txt"))

	_, err := confine.New().ReadFile(top + "/book/a.txt")
	require.ErrorIs(t, err, fs.ErrPermission)
}

func TestUnreadableFiles(t *testing.T) {
	top := tree(t)
	t.Chdir(top)
	for _, files := range []*confine.Files{confine.New("."), confine.Unconfined()} {
		_, err := files.ReadFile("book/absent.txt")
		require.ErrorIs(t, err, fs.ErrNotExist)
		require.ErrorContains(t, err, "cannot read book/absent.txt: ")
		_, err = files.ReadFile("book")
		require.EqualError(t, err, "cannot read book: it is a folder")
		_, err = files.WithLimit(9).ReadFile("book/a.txt")
		require.EqualError(t, err, "cannot read book/a.txt: it is larger than the limit of 9 bytes")
		assert.Equal(t, "book/a.txt", read(t, files.WithLimit(10), "book/a.txt"))
		_, err = files.ReadFile(strings.Repeat("a/", 5000))
		require.ErrorContains(t, err, "longer than the limit")
	}
}

func TestResolve(t *testing.T) {
	for reference, want := range map[string]string{"a.png": "book/a.png", "../a.png": "a.png", "fig:1.png": "book/fig:1.png"} {
		path, err := confine.Resolve(filepath.FromSlash("book/doc.xml"), reference)
		require.NoError(t, err)
		assert.Equal(t, filepath.FromSlash(want), path)
	}
	for _, reference := range []string{"https://example.invalid/a", "FILE:a", "data:,x", "//example.invalid/a", `\\example.invalid\a`} {
		_, err := confine.Resolve("doc.xml", reference)
		require.ErrorIs(t, err, confine.ErrURL, reference)
	}
}
