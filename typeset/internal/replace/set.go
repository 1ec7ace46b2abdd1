package replace

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kitty-typeset/kitty/internal/confine"
)

// Set is files that wait under temporary names until all of them are complete. Its user must defer Discard.
type Set struct {
	waiting []waiting
	// claims has one for each folder that is written to.
	claims map[string]*Claim
}

// waiting is new content for path, which may be a link to target.
type waiting struct{ path, target, temporary string }

// Add writes the new content of a path, which must not be one of the inputs. A device gets it at once.
func (s *Set) Add(path string, inputs []string, write func(io.Writer) error) error {
	if err := s.add(path, inputs, write); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func (s *Set) add(path string, inputs []string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return s.writeBeside(path, path, nil, write)
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return writeToDevice(path, write)
	case IsAmong(old, inputs), confine.IsWithheld(old):
		return errors.New("it is one of the inputs")
	}
	// A link stays a link, and the file that it leads to is replaced.
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return s.writeBeside(path, target, old, write)
}

// writeBeside keeps the permissions of the old file, which may be nil.
func (s *Set) writeBeside(path, target string, old fs.FileInfo, write func(io.Writer) error) error {
	permissions := fs.FileMode(0o666)
	if old != nil {
		permissions = old.Mode().Perm()
	}
	// Only within one file system does a rename replace a file in one step.
	temporary, err := s.temporaryIn(filepath.Dir(target))
	if err != nil {
		return err
	}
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

func (s *Set) temporaryIn(folder string) (string, error) {
	if s.claims[folder] == nil {
		claim, err := NewClaim(folder)
		if err != nil {
			return "", err
		}
		if s.claims == nil {
			s.claims = map[string]*Claim{}
		}
		s.claims[folder] = claim
	}
	return filepath.Join(folder, s.claims[folder].Name()), nil
}

func writeToDevice(path string, write func(io.Writer) error) error {
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(Whole(device, write), device.Close())
}

// Commit puts the files in their places.
func (s *Set) Commit() error {
	for len(s.waiting) > 0 {
		next := s.waiting[0]
		if err := os.Rename(next.temporary, next.target); err != nil {
			return cannotWrite(next.path, err)
		}
		s.waiting = s.waiting[1:]
	}
	return nil
}

// Discard removes what has not been committed.
func (s *Set) Discard() {
	for _, w := range s.waiting {
		_ = os.Remove(w.temporary)
	}
	for _, claim := range s.claims {
		claim.Release()
	}
	*s = Set{}
}

func cannotWrite(path string, err error) error { return confine.PathError("cannot write", path, err) }
