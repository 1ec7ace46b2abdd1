// Package bundle makes one executable of the engine and a program: a ZIP archive of the program's files follows the
// engine's bytes, where the system's loader ignores it. It knows nothing of what a command line means.
package bundle

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// Manifest says how to run a bundle.
type Manifest struct {
	// Main is the member that is the script or the layout.
	Main     string
	IsLayout bool
	// Flags are set before those of the command line.
	Flags []Flag
}

// Flag is a flag's name and one value.
type Flag struct {
	Name, Value string
	// IsFile has the file that Value names bundled, and Value is then the member.
	IsFile bool
}

const manifestName = ".kitty-manifest.json"

// trailer ends an executable that has a bundle.
type trailer struct {
	Digest [sha256.Size]byte
	Size   int64
	Magic  [8]byte
}

const (
	magic       = "kitty\x00z1"
	trailerSize = sha256.Size + 8 + 8
)

// readTrailer also returns how many bytes are the engine's, which is all if there is no bundle.
func readTrailer(file *os.File) (t trailer, engineSize int64, found bool) {
	size, _ := file.Seek(0, io.SeekEnd)
	var tail [trailerSize]byte
	if _, err := file.ReadAt(tail[:], size-trailerSize); err != nil || !bytes.HasSuffix(tail[:], []byte(magic)) {
		return t, size, false
	}
	_, _ = binary.Decode(tail[:], binary.LittleEndian, &t) // it has the right size
	return t, size - trailerSize - t.Size, true
}

// Write makes an executable of the engine, which is a kitty program for any system, and the contents.
// It appears whole or not at all.
func (c *Contents) Write(output, engine string) error {
	archive, err := c.archive()
	if err != nil {
		return err
	}
	file, err := os.Open(engine)
	if err != nil {
		return err
	}
	defer file.Close()
	_, engineSize, _ := readTrailer(file)
	inputs := []string{engine}
	for _, member := range c.Members {
		inputs = append(inputs, member.Path)
	}
	err = replace.File(output, inputs, func(w io.Writer) error {
		end := trailer{Digest: sha256.Sum256(archive), Size: int64(len(archive)), Magic: [8]byte([]byte(magic))}
		body := io.MultiReader(io.NewSectionReader(file, 0, engineSize), bytes.NewReader(archive))
		if _, err := io.Copy(w, body); err != nil {
			return err
		}
		return binary.Write(w, binary.LittleEndian, end)
	})
	if err != nil {
		return err
	}
	info, err := os.Stat(output)
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	// Whoever may read it may run it. Each bit that allows running is two below the one that allows reading.
	readable := info.Mode() & 0o444
	return os.Chmod(output, info.Mode()|readable>>2)
}

func (c *Contents) archive() ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	add := func(name string, data []byte) error {
		member, err := w.Create(name)
		if err != nil {
			return err
		}
		_, err = member.Write(data)
		return err
	}
	manifest, err := json.Marshal(c.Manifest)
	if err != nil {
		return nil, err
	}
	if err := add(manifestName, manifest); err != nil {
		return nil, err
	}
	for _, member := range c.Members {
		data, err := os.ReadFile(member.Path)
		if err != nil {
			return nil, err
		}
		if err := add(member.Name, data); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return archive.Bytes(), nil
}

// Bundle is the program in an executable.
type Bundle struct {
	Manifest
	file    *os.File
	archive *zip.Reader
	digest  [sha256.Size]byte
}

// Open returns the bundle in an executable. It returns nil, at the cost of one short read, if there is none to be read.
func Open(executable string) (*Bundle, error) {
	file, err := os.Open(executable)
	if err != nil {
		return nil, nil // kitty itself may be installed without leave to read it
	}
	end, engineSize, found := readTrailer(file)
	if !found {
		return nil, file.Close()
	}
	b := &Bundle{file: file, digest: end.Digest}
	if err := b.readManifest(io.NewSectionReader(file, engineSize, end.Size), end.Size); err != nil {
		return nil, errors.Join(fmt.Errorf("the program in %s is damaged: %w", executable, err), file.Close())
	}
	return b, nil
}

// readManifest opens the archive, and reads the manifest in it.
func (b *Bundle) readManifest(archive io.ReaderAt, size int64) (err error) {
	b.archive, err = zip.NewReader(archive, size)
	if err != nil {
		return err
	}
	manifest, err := b.ReadFile(manifestName)
	if err != nil {
		return err
	}
	return json.Unmarshal(manifest, &b.Manifest)
}

// Close lets go of the executable.
func (b *Bundle) Close() error { return b.file.Close() }

// ReadFile returns a member, whose name may have the system's separators.
func (b *Bundle) ReadFile(name string) ([]byte, error) {
	member, err := b.archive.Open(filepath.ToSlash(name))
	if err != nil {
		return nil, err
	}
	defer member.Close()
	return io.ReadAll(member) // fs.ReadFile would allocate whatever size a damaged archive claims.
}

// Unpack gives a folder with the members, since fonts are mapped from files. It is kept in the user's cache for
// the next run or, if there is no cache to write to, until release is called. Call that after an error too.
func (b *Bundle) Unpack() (folder string, release func(), err error) {
	if cache, err := os.UserCacheDir(); err == nil {
		const digestBytes = 12
		folder = filepath.Join(cache, "kitty", "compiled", hex.EncodeToString(b.digest[:digestBytes]))
		if b.restore(folder) == nil {
			return folder, func() {}, nil
		}
	}
	if folder, err = os.MkdirTemp("", "kitty-"); err != nil {
		return "", func() {}, fmt.Errorf("cannot unpack the layout: %w", err)
	}
	return folder, func() { _ = os.RemoveAll(folder) }, b.restore(folder)
}

// restore writes the members that a folder lacks. Other processes may be doing the same.
func (b *Bundle) restore(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	for _, member := range b.archive.File {
		name, err := filepath.Localize(member.Name)
		if err != nil {
			return fmt.Errorf("%s: %w", member.Name, err)
		}
		path := filepath.Join(folder, name)
		if info, err := os.Stat(path); err == nil && info.Size() == member.FileInfo().Size() {
			continue
		}
		data, err := b.ReadFile(member.Name)
		if err == nil {
			err = replace.Bytes(path, nil, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// CheckEngine refuses a file that is not kitty's executable, for this system or another.
func CheckEngine(path string) error {
	info, err := buildinfo.ReadFile(path)
	if !errors.Is(err, os.ErrNotExist) && (err != nil || !strings.Contains(info.Path, "/cmd/kitty")) {
		return fmt.Errorf("%s is not a kitty for Linux, macOS or Windows", path)
	}
	return err
}
