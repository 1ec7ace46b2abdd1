// Package replace makes output appear whole or not at all. It knows nothing of what is written.
package replace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
)

// File gives a path new content that is whole, or leaves it as it was.
func File(path string, inputs []string, write func(io.Writer) error) error {
	var one Set
	defer one.Discard()
	if err := one.Add(path, inputs, write); err != nil {
		return err
	}
	return one.Commit()
}

// Add writes the new content of a path, which must not be one of the inputs. A device gets it at once.
func (s *Set) Add(path string, inputs []string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = s.writeBeside(path, path, nil, write)
		}
	case old.IsDir():
		err = errors.New("it is a folder")
	case !old.Mode().IsRegular():
		err = writeToDevice(path, write)
	case IsAmong(old, inputs):
		err = errors.New("it is one of the inputs")
	default:
		// A link stays a link, and the file that it leads to is replaced.
		var target string
		if target, err = filepath.EvalSymlinks(path); err == nil {
			err = s.writeBeside(path, target, old, write)
		}
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// wholePDFs holds only scratch memory, for the next document.
var wholePDFs = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Whole gives w all that write makes in one call, or nothing.
func Whole(w io.Writer, write func(io.Writer) error) error {
	whole := wholePDFs.Get().(*bytes.Buffer)
	defer wholePDFs.Put(whole)
	whole.Reset()
	if err := write(whole); err != nil {
		return err
	}
	_, err := w.Write(whole.Bytes())
	return err
}

// IsAmong reports whether one of the paths leads to a file.
func IsAmong(file fs.FileInfo, paths []string) bool {
	for _, path := range paths {
		if other, err := os.Stat(path); err == nil && os.SameFile(file, other) {
			return true
		}
	}
	return false
}

// writeBeside keeps the permissions of the old file, which may be nil.
func (s *Set) writeBeside(path, target string, old fs.FileInfo, write func(io.Writer) error) error {
	permissions := fs.FileMode(0o666)
	if old != nil {
		permissions = old.Mode().Perm()
	}
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".kitty-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(permissions) // undoes the umask, where the file system has permissions at all
	}
	s.waiting = append(s.waiting, waiting{path, target, temporary})
	return errors.Join(write(file), file.Close())
}

func writeToDevice(path string, write func(io.Writer) error) error {
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(Whole(device, write), device.Close())
}
