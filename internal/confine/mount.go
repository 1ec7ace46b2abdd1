package confine

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// mount is a file system that is read as if it were a folder.
type mount struct {
	// folder is absolute, since the paths in style sheets are.
	folder string
	files  fs.FS
}

// Mounting returns a copy in which a file system takes the place of a folder, and may be read but for its hidden
// files. If the file system is nil, nothing changes.
func (f *Files) Mounting(folder string, files fs.FS) *Files {
	if files == nil {
		return f
	}
	wider := *f
	wider.mount = &mount{folder: Absolute(folder), files: files}
	return &wider
}

// nameOf returns the name that a path has in the file system, if it leads there. The mount may be nil.
func (m *mount) nameOf(path string) (name string, isMounted bool) {
	if m == nil {
		return "", false
	}
	below, isMounted := within(m.folder, Absolute(path))
	return filepath.ToSlash(below), isMounted
}

func (m *mount) open(path, name string) (fs.File, error) {
	if slices.ContainsFunc(strings.Split(name, "/"), IsHidden) {
		return nil, &HiddenError{Path: path}
	}
	file, err := m.files.Open(name)
	if err != nil {
		return nil, readError(path, err)
	}
	return file, nil
}
