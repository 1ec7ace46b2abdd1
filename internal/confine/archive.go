package confine

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// archive is a ZIP file that is read as if it were a folder.
type archive struct {
	// path is absolute, since those in style sheets are.
	path   string
	reader *zip.Reader
	// names gives the result of namesByKey, which few archives need.
	names   func() map[string]string
	version func() ArchiveVersion
}

// ArchiveVersion tells archives apart by their bytes. A path cannot, since an archive need not be on any disk.
type ArchiveVersion struct {
	Digest [sha256.Size]byte
	Size   int64
}

// WithArchive returns a copy in which the bytes of a ZIP file are a folder at a path, which may be read.
func (f *Files) WithArchive(path string, data []byte) (*Files, error) {
	size := int64(len(data))
	reader, err := zip.NewReader(bytes.NewReader(data), size)
	if err != nil {
		return nil, err
	}
	wider := *f
	names := sync.OnceValue(func() map[string]string { return namesByKey(reader) })
	version := sync.OnceValue(func() ArchiveVersion { return ArchiveVersion{sha256.Sum256(data), size} })
	added := archive{path: Absolute(path), reader: reader, names: names, version: version}
	wider.archives = append([]archive{added}, f.archives...)
	return &wider, nil
}

// ArchiveOf returns the version of the archive that a path leads into, if it leads into one.
func (f *Files) ArchiveOf(path string) (version ArchiveVersion, isMember bool) {
	archive, _ := f.member(path)
	if archive == nil {
		return ArchiveVersion{}, false
	}
	return archive.version(), true
}

// AllowsFolders reports whether anything may be read besides archives.
func (f *Files) AllowsFolders() bool { return f.reason == "" }

// member returns the archive that a path leads into, if any, and the name that it has there.
func (f *Files) member(path string) (*archive, string) {
	for i, a := range f.archives {
		if below, ok := within(a.path, Absolute(path)); ok && below != "." {
			return &f.archives[i], filepath.ToSlash(below)
		}
	}
	return nil, ""
}

func (f *Files) readMember(a *archive, name string) ([]byte, error) {
	file, err := a.reader.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		if respelt := a.names()[nameKey(name)]; respelt != "" {
			file, err = a.reader.Open(respelt)
		}
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// The reader refuses a member that outgrows the size which it declares.
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case info.Size() > f.limit || info.Size() < 0:
		return nil, f.tooLarge()
	}
	return io.ReadAll(file)
}

// nameKey is the same for the spellings of a name that were one file where the archive was made: in another case,
// with its accents decomposed, or with the escapes of the URL that refers to it.
func nameKey(name string) string { return strings.ToLower(norm.NFC.String(Unescape(name))) }

// namesByKey returns the name of each member by its nameKey, or "" where several have the same key.
func namesByKey(reader *zip.Reader) map[string]string {
	names := make(map[string]string, len(reader.File))
	for _, member := range reader.File {
		key := nameKey(member.Name)
		if _, isTaken := names[key]; isTaken {
			names[key] = ""
		} else {
			names[key] = member.Name
		}
	}
	return names
}
