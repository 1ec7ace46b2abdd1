package confine

import (
	"errors"
	"io/fs"
	"os"
	"sync"
)

// withheld has the files that no Files reads. They are the secrets of the whole process, so that no way of reading
// can be made without them.
var withheld struct {
	sync.RWMutex
	// byPath has each file as it was when it was withheld.
	byPath map[string]fs.FileInfo
}

var errWithheld = errors.New("it holds a key for signing, or the key's password")

// Withhold keeps a file from every Files from now on, by whatever name or link it is asked for. That holds too for a
// file that later takes its place.
func Withhold(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return readError(path, err)
	}
	withheld.Lock()
	defer withheld.Unlock()
	if withheld.byPath == nil {
		withheld.byPath = map[string]fs.FileInfo{}
	}
	withheld.byPath[Absolute(path)] = info
	return nil
}

// IsWithheld reports whether a file is one that Withhold has been given.
func IsWithheld(file fs.FileInfo) bool {
	withheld.RLock()
	defer withheld.RUnlock()
	for path, first := range withheld.byPath {
		// The number of a file that has been deleted may be given to another, which has another time.
		if os.SameFile(file, first) && file.ModTime().Equal(first.ModTime()) {
			return true
		}
		if present, err := os.Stat(path); err == nil && os.SameFile(file, present) {
			return true
		}
	}
	return false
}
