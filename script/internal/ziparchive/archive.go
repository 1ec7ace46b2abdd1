// Package ziparchive is the Zip that scripts see, on archive/zip, with passwords and more methods of compression.
// It confines nothing but the archive's own names, so only a program with the System option has it.
package ziparchive

import (
	"archive/zip"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// bytesPerEntry is what archive/zip and this package keep of an entry, besides its name.
const bytesPerEntry = 400

// archive is a zip file. What is added goes to a draft beside it, which takes its place on Flush.
// So adding n entries takes time in proportion to n, and a failure leaves the old file.
type archive struct {
	// name is the path as the script gave it, and path holds if the script changes its directory.
	name, path string
	writable   bool
	closed     bool
	forget     func()

	password  string
	overwrite bool
	// names decodes those that are not UTF-8. It is nil for the format's own code page.
	names transform.Transformer
	// maxSize, if it is not 0, replaces the usual bound on what may be extracted.
	maxSize   uint64
	extracted uint64

	// file holds the entries' data. It is the draft while there is a writer.
	file     *os.File
	size     int64
	writer   *zip.Writer
	comment  string
	entries  []*entry
	byName   map[string]*entry
	nameSize int
}

type entry struct {
	name   string
	header zip.FileHeader
	// offset is where the data starts in the archive's file.
	offset  int64
	counted bool
}

func (e *entry) isDirectory() bool { return strings.HasSuffix(e.name, "/") }

func (a *archive) Measure(m *vm.Meter) { m.Add(len(a.entries)*bytesPerEntry + a.nameSize) }

// checkName refuses on every system what would leave a folder on any.
func checkName(name string) error {
	if !filepath.IsLocal(name) || slices.Contains(strings.Split(name, "/"), "..") || len(name) > 1 && name[1] == ':' {
		return fmt.Errorf("the entry %.200q would lie outside the folder that it is extracted to", name)
	}
	return nil
}

func (a *archive) list(e *entry) {
	a.entries = append(a.entries, e)
	a.byName[e.name] = e
	a.nameSize += len(e.name) + len(e.header.Extra) + len(e.header.Comment)
}

func (a *archive) read() (err error) {
	if a.file, err = os.Open(a.path); err != nil {
		return err
	}
	if a.size, err = a.file.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	reader, err := zip.NewReader(a.file, a.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("%s: %w", a.name, err)
	}
	a.comment = reader.Comment
	for _, f := range reader.File {
		e := &entry{name: a.decodeName(&f.FileHeader), header: f.FileHeader}
		e.offset, err = f.DataOffset()
		if err = cmp.Or(checkName(e.name), err); err != nil {
			return fmt.Errorf("%s: %w", a.name, err)
		}
		a.list(e)
	}
	return nil
}

// decodeName also turns the backslashes that some Windows programs write.
func (a *archive) decodeName(h *zip.FileHeader) string {
	name := h.Name
	if h.NonUTF8 && a.names != nil {
		name, _, _ = transform.String(a.names, name)
	} else if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	return strings.ReplaceAll(name, `\`, "/")
}

// createBeside makes a file that can be renamed to path, with the permissions of the one that is there.
func createBeside(path string, permissions os.FileMode) (*os.File, error) {
	if info, err := os.Stat(path); err == nil {
		permissions = info.Mode().Perm()
	}
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".zip-"+rand.Text()),
		os.O_RDWR|os.O_CREATE|os.O_EXCL, permissions)
}

func discard(file *os.File) {
	file.Close()
	os.Remove(file.Name())
}

// startDraft copies the entries so far, as they are.
func (a *archive) startDraft() error {
	if a.writer != nil {
		return nil
	}
	draft, err := createBeside(a.path, 0o666)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", a.name, errors.Unwrap(err))
	}
	old := a.file
	defer old.Close()
	a.file = draft
	a.writer = zip.NewWriter(draft)
	for _, e := range a.entries {
		data := io.NewSectionReader(old, e.offset, int64(e.header.CompressedSize64))
		copyData := func(to io.Writer) error {
			_, err := io.CopyN(to, data, data.Size())
			return err
		}
		if err := a.append(e, copyData); err != nil {
			return err
		}
	}
	return a.writer.SetComment(a.comment)
}

// append writes an entry to the draft. A failure spoils the draft, and so closes the archive.
func (a *archive) append(e *entry, write func(io.Writer) error) error {
	to, err := a.writer.CreateRaw(new(e.header))
	if err == nil && !e.isDirectory() {
		err = write(to)
	}
	if err == nil {
		err = a.writer.Flush()
	}
	if err == nil {
		a.size, err = a.file.Seek(0, io.SeekCurrent)
		e.offset = a.size - int64(e.header.CompressedSize64)
	}
	if err != nil {
		a.abandon()
	}
	return err
}

func (a *archive) abandon() {
	discard(a.file)
	a.writer = nil
	a.closed = true
}

// Flush puts the draft in the archive's place.
func (a *archive) Flush() error {
	if a.writer == nil {
		return nil
	}
	err := cmp.Or(a.writer.Close(), a.file.Close())
	if err == nil {
		err = os.Rename(a.file.Name(), a.path)
	}
	if err != nil {
		a.abandon()
		return err
	}
	a.writer = nil
	a.file, err = os.Open(a.path)
	return err
}

func (a *archive) Close() error {
	err := a.Flush()
	a.file.Close()
	a.closed = true
	a.forget()
	return err
}
