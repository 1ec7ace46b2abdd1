package confine

import (
	"archive/zip"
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
	names func() map[string]string
}

// WithArchive returns a copy in which the ZIP file at a path is a folder that may be read.
func (f *Files) WithArchive(path string, reader *zip.Reader) *Files {
	wider := *f
	names := sync.OnceValue(func() map[string]string { return namesByKey(reader) })
	added := archive{path: Absolute(path), reader: reader, names: names}
	wider.archives = append([]archive{added}, f.archives...)
	return &wider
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
