package confine

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
)

// archive is a ZIP file that is read as if it were a folder.
type archive struct {
	path   string
	reader *zip.Reader
}

// WithArchive returns a copy in which the ZIP file at a path is a folder that may be read.
func (f *Files) WithArchive(path string, reader *zip.Reader) *Files {
	wider := *f
	wider.archives = append([]archive{{filepath.Clean(path), reader}}, f.archives...)
	return &wider
}

// AllowsFolders reports whether anything may be read besides archives.
func (f *Files) AllowsFolders() bool { return f.reason == "" }

// member returns the archive that a path leads into, if any, and the name that it has there.
func (f *Files) member(path string) (*archive, string) {
	for i, a := range f.archives {
		if below, ok := within(a.path, path); ok && below != "." {
			return &f.archives[i], filepath.ToSlash(below)
		}
	}
	return nil, ""
}

func (f *Files) readMember(a *archive, name string) ([]byte, error) {
	file, err := a.reader.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// The reader refuses a member that outgrows the size which it declares.
	var info fs.FileInfo
	switch info, err = file.Stat(); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case info.Size() > f.limit || info.Size() < 0:
		return nil, f.tooLarge()
	}
	return io.ReadAll(file)
}
