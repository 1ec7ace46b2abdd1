//go:build unix

package confine_test

import (
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/confine"
)

func TestLinksCannotEscape(t *testing.T) {
	top := tree(t)
	t.Chdir(top)
	for link, target := range map[string]string{
		"book/file": "../private/d.txt", "book/folder": top + "/private", "book/inside": top + "/book/a.txt", "alias": "book",
	} {
		require.NoError(t, os.Symlink(target, link))
	}
	files := confine.New("alias")
	for _, path := range []string{"book/file", "book/folder/d.txt", "book/folder/absent.txt"} {
		_, err := files.ReadFile(path)
		require.ErrorIs(t, err, fs.ErrPermission, path)
	}
	assert.Equal(t, "book/a.txt", read(t, files, "alias/inside"))
	assert.Equal(t, "private/d.txt", read(t, files.With("private"), "book/file"))
}

func TestFIFOIsRefusedWithoutWaiting(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, syscall.Mkfifo("pipe", 0o600))
	for _, files := range []*confine.Files{confine.New("."), confine.Unconfined()} {
		_, err := files.ReadFile("pipe")
		require.EqualError(t, err, "cannot read pipe: it is not a regular file")
	}
}
