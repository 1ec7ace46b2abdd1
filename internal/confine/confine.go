// Package confine reads files on behalf of input that may be someone else's.
// It never writes or reaches a network, and knows nothing of what the files hold.
package confine

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// DefaultLimit is the size in bytes of the largest file that is read.
const DefaultLimit = 512 << 20

// Files gives read access to the regular files below some folders. It is safe to share between goroutines.
type Files struct {
	roots      []root
	archives   []archive
	mount      *mount
	unconfined bool
	// reason, if it is set, is why no file outside the archives is allowed.
	reason  string
	limit   int64
	fetch   func(path string) (local string, err error)
	supply  func(path string) (fs.File, error)
	observe func(path string)
}

// root is a folder's real path. It is found on first use, since most jobs never read below most roots.
type root func() string

// New allows the files below the given folders, hidden ones aside, and with none allows nothing.
// The first folder is the one that --root sets.
func New(folders ...string) *Files { return (&Files{limit: DefaultLimit}).With(folders...) }

// Refusing allows no file, and gives a reason that completes "it is not read, because".
func Refusing(reason string) *Files { return &Files{reason: reason, limit: DefaultLimit} }

// Unconfined allows every regular file.
func Unconfined() *Files { return &Files{unconfined: true, limit: DefaultLimit} }

// With returns a copy that also allows the files below more folders.
func (f *Files) With(folders ...string) *Files {
	wider := *f
	wider.roots = slices.Clone(f.roots)
	for _, folder := range folders {
		absolute := Absolute(filepath.Clean(folder))
		wider.roots = append(wider.roots, sync.OnceValue(func() string { return RealPath(absolute) }))
	}
	return &wider
}

// From returns a copy that reads the local file which fetch gives for a path, and leaves it to fetch to refuse.
// If fetch is nil, nothing changes.
func (f *Files) From(fetch func(path string) (local string, err error)) *Files {
	fetching := *f
	fetching.fetch = fetch
	return &fetching
}

// SuppliedBy returns a copy that reads the file which supply opens for a path, and leaves it to supply to refuse.
// If supply is nil, nothing changes.
func (f *Files) SuppliedBy(supply func(path string) (fs.File, error)) *Files {
	supplied := *f
	supplied.supply = supply
	return &supplied
}

// AtMost returns a copy that refuses a file of more bytes than some number.
func (f *Files) AtMost(bytes int64) *Files {
	if bytes >= f.limit {
		return f
	}
	smaller := *f
	smaller.limit = bytes
	return &smaller
}

// Observed returns a copy that calls observe, if it is not nil, with each file that it is allowed to open,
// before it looks whether the file is there.
func (f *Files) Observed(observe func(path string)) *Files {
	observed := *f
	observed.observe = observe
	return &observed
}

// ReadFile returns a file's bytes. A relative path starts at the working directory.
// The error for a missing file matches fs.ErrNotExist.
func (f *Files) ReadFile(path string) ([]byte, error) { return f.ReadInto(nil, path) }

// ReadInto is ReadFile, and may use the memory of a buffer for the result.
func (f *Files) ReadInto(buffer []byte, path string) ([]byte, error) {
	if archive, name := f.member(path); archive != nil {
		data, err := f.readMember(archive, name)
		if err != nil {
			return nil, readError(path, err)
		}
		return data, nil
	}
	file, info, err := f.openAny(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// The size is only a forecast: the file may be growing.
	data := bytes.NewBuffer(slices.Grow(buffer[:0], int(info.Size())+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, f.limit+1)); err != nil {
		return nil, readError(path, err)
	}
	if int64(data.Len()) > f.limit {
		return nil, readError(path, f.tooLarge())
	}
	return data.Bytes(), nil
}

// Stat describes a file that ReadFile would read. For a member of an archive it describes the archive,
// which can tell only whether the member may have changed.
func (f *Files) Stat(path string) (fs.FileInfo, error) {
	if archive, _ := f.member(path); archive != nil {
		return os.Stat(archive.path)
	}
	file, info, err := f.openAny(path)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

// Open opens a file on disk that ReadFile would read.
func (f *Files) Open(path string) (*os.File, error) {
	file, _, err := f.openOnDisk(path)
	return file, err
}

// openAny opens a file that is mounted, supplied or on disk.
func (f *Files) openAny(path string) (fs.File, fs.FileInfo, error) {
	var file fs.File
	var err error
	name, isMounted := f.mount.nameOf(path)
	switch {
	case isMounted:
		file, err = f.mount.open(path, name)
	case f.supply != nil:
		file, err = f.openSupplied(path)
	default:
		return f.openOnDisk(path)
	}
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil {
		err = f.checkReadable(info)
	}
	if err != nil {
		file.Close()
		return nil, nil, readError(path, err)
	}
	return file, info, nil
}

func (f *Files) openSupplied(path string) (fs.File, error) {
	if err := refuseURL(path); err != nil {
		return nil, err
	}
	if f.observe != nil {
		f.observe(path)
	}
	return f.supply(path)
}

func (f *Files) openOnDisk(path string) (*os.File, fs.FileInfo, error) {
	if err := refuseURL(path); err != nil {
		return nil, nil, err
	}
	if f.reason != "" {
		return nil, nil, &RefusedError{Path: path, Reason: f.reason}
	}
	stat, open := os.Stat, os.Open
	name := path
	if f.fetch != nil {
		var err error
		if name, err = f.fetch(path); err != nil {
			return nil, nil, err
		}
	} else if !f.unconfined {
		folder, below, err := f.locate(path)
		if err != nil {
			return nil, nil, err
		}
		// os.Root holds even if a link changes after locate has looked.
		confined, err := os.OpenRoot(folder)
		if err != nil {
			return nil, nil, readError(path, err)
		}
		defer confined.Close()
		stat, open = confined.Stat, confined.Open
		name = below
	}
	if f.observe != nil {
		f.observe(path)
	}
	// Opening a FIFO would block, so look first.
	info, err := stat(name)
	if err == nil {
		err = f.checkReadable(info)
	}
	if err != nil {
		return nil, nil, readError(path, err)
	}
	file, err := open(name)
	if err != nil {
		return nil, nil, readError(path, err)
	}
	return file, info, nil
}

func (f *Files) checkReadable(info fs.FileInfo) error {
	switch {
	case IsWithheld(info):
		return errWithheld
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Size() > f.limit:
		return f.tooLarge()
	}
	return nil
}

func (f *Files) tooLarge() error {
	return fmt.Errorf("it is larger than the limit of %d bytes", f.limit)
}

func readError(path string, err error) error { return PathError("cannot read", path, err) }

// PathError names a path as the user knows it, and not the system call or a temporary file.
func PathError(what, path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return &fs.PathError{Op: what, Path: path, Err: err}
}
