package replace

import (
	"os"

	"github.com/kitty-typeset/kitty/internal/confine"
)

// Set is files that wait under temporary names until all of them are complete. Its user must defer Discard.
type Set struct{ waiting []waiting }

// waiting is new content for path, which may be a link to target.
type waiting struct{ path, target, temporary string }

// Commit puts the files in their places.
func (s *Set) Commit() error {
	for ; len(s.waiting) > 0; s.waiting = s.waiting[1:] {
		w := s.waiting[0]
		if err := os.Rename(w.temporary, w.target); err != nil {
			return cannotWrite(w.path, err)
		}
	}
	return nil
}

// Discard removes what has not been committed.
func (s *Set) Discard() {
	for _, w := range s.waiting {
		_ = os.Remove(w.temporary)
	}
	s.waiting = nil
}

func cannotWrite(path string, err error) error { return confine.PathError("cannot write", path, err) }
