package script_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/script"
)

func runWithFiles(t *testing.T, text string) (string, error) {
	t.Helper()
	return outputOf(t, script.NewSource("zip.klt", text), script.Options{System: true}, script.Limits{Time: time.Minute, Memory: 64 << 20})
}

// writeArchive makes in.zip, whose entries all have the same stored bytes.
func writeArchive(t *testing.T, stored []byte, headers ...*zip.FileHeader) {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, h := range headers {
		h.CompressedSize64 = uint64(len(stored))
		entry, err := w.CreateRaw(h)
		require.NoError(t, err)
		_, err = entry.Write(stored)
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	require.NoError(t, os.WriteFile("in.zip", archive.Bytes(), 0o600))
}

func filesBelow(t *testing.T, folder string) (paths []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, filepath.ToSlash(path))
		}
		return err
	}))
	return paths
}

const extractAll = `try { new Zip("in.zip").extractAll("a/out"); } catch (e) { System.print(e); }`

func TestZipEntriesStayInTheirFolder(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	for _, name := range []string{"../x", "b/../../x", `..\x`, filepath.Join(folder, "x"), "C:x"} {
		writeArchive(t, nil, &zip.FileHeader{Name: "fine"}, &zip.FileHeader{Name: name})
		output, err := runWithFiles(t, extractAll)
		require.NoError(t, err)
		assert.Regexp(t, "^ZipException: .* would lie outside the folder", output)
		assert.Equal(t, []string{"in.zip"}, filesBelow(t, "."))
	}

	link := &zip.FileHeader{Name: "up", UncompressedSize64: 2, CRC32: crc32.ChecksumIEEE([]byte(".."))}
	link.SetMode(fs.ModeSymlink | 0o777)
	writeArchive(t, []byte(".."), link, &zip.FileHeader{Name: "up/x", UncompressedSize64: 2, CRC32: link.CRC32})
	output, err := runWithFiles(t, extractAll)
	require.NoError(t, err)
	assert.Contains(t, output, "ZipException")
	assert.Equal(t, []string{"a/out/up", "in.zip"}, filesBelow(t, "."))
}

func TestZipBombs(t *testing.T) {
	t.Chdir(t.TempDir())
	var zeros bytes.Buffer
	w, err := flate.NewWriter(&zeros, flate.BestSpeed)
	require.NoError(t, err)
	_, err = w.Write(make([]byte, 1<<20))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	for size, want := range map[uint64]string{200 << 20: "like a zip bomb", 1<<64 - 1: "like a zip bomb", 10: "its data is damaged"} {
		writeArchive(t, zeros.Bytes(), &zip.FileHeader{Name: "a", Method: zip.Deflate, UncompressedSize64: size},
			&zip.FileHeader{Name: "b", Method: zip.Deflate, UncompressedSize64: size})
		output, err := runWithFiles(t, extractAll)
		require.NoError(t, err)
		assert.Regexp(t, "^ZipException: .*"+want, output)
		assert.Equal(t, []string{"in.zip"}, filesBelow(t, "."))
	}
}

func TestZipEncryption(t *testing.T) {
	t.Chdir(t.TempDir())
	_, err := runWithFiles(t, `new Zip("in.zip", File.WRITE).addString("a", { content: "the white whale", password: "right", method: "store" });`)
	require.NoError(t, err)
	data, err := os.ReadFile("in.zip")
	require.NoError(t, err)
	assert.NotContains(t, string(data), "whale")

	_, err = runWithFiles(t, `new Zip("in.zip").extract("a", { password: "wrong" });`)
	require.Regexp(t, "the password is wrong|its data is damaged", err) // one in 65,536 wrong ones passes the first check
	data[bytes.Index(data, []byte("PK\x01\x02"))-12] ^= 1
	require.NoError(t, os.WriteFile("in.zip", data, 0o600))
	_, err = runWithFiles(t, `new Zip("in.zip").extract("a", { password: "right" });`)
	require.ErrorContains(t, err, "its data is damaged")
}

// FuzzZipEntry feeds the ciphers and decompressors, which read an entry's bytes without archive/zip.
func FuzzZipEntry(f *testing.F) {
	for _, method := range []uint16{zip.Store, zip.Deflate, 12, 14, 99} {
		f.Add(method, method == 99, []byte("\x01\x99\x07\x00\x02\x00AE\x03\x08\x00"), []byte("\x09\x14\x05\x00\x5d\x00\x00\x01\x00\x00 and more data"))
	}
	f.Fuzz(func(t *testing.T, method uint16, encrypted bool, extra, stored []byte) {
		t.Chdir(t.TempDir())
		h := &zip.FileHeader{Name: "a", Method: method, Extra: extra[:min(len(extra), 1000)], UncompressedSize64: 1000}
		if encrypted {
			h.Flags = 1
		}
		writeArchive(t, stored, h)
		_, err := runWithFiles(t, `new Zip("in.zip").extract("a", { password: "p" });`)
		require.ErrorContains(t, err, "ZipException")
	})
}
