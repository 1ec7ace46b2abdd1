package server

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/internal/filestate"
)

// These bound what is kept for one template. Its other files are read from the disk as they are needed.
const (
	mostKeptBytes = 32 << 20
	mostKeptFiles = 1000
)

var errNoRoomToKeep = errors.New("no more files are kept")

// keptFiles holds a template's own files as they were when first read. A layout so keeps the pictures that it was
// written for, whatever happens on the disk, until both are replaced together.
type keptFiles struct {
	openOnDisk func(path string) (*os.File, error)

	mu sync.Mutex
	// states and contents are by absolute path. A file that could not be read has a state and no content.
	states   filestate.Snapshot
	contents map[string][]byte
	size     int64
	// isLoaded is set once the layout has been compiled. The files that requests then miss are not noted,
	// since there is no end to their names.
	isLoaded bool
}

func newKeptFiles(openOnDisk func(path string) (*os.File, error)) *keptFiles {
	return &keptFiles{openOnDisk: openOnDisk, states: filestate.Snapshot{}, contents: map[string][]byte{}}
}

// open is a [typeset.Options.Open].
func (k *keptFiles) open(path string) (fs.File, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	key := confine.Absolute(path)
	if content, isKept := k.contents[key]; isKept {
		return keptFile{bytes.NewReader(content), k.states[key]}, nil
	}
	file, err := k.openOnDisk(path)
	if err != nil {
		if !k.isLoaded {
			k.states[key] = filestate.Of(key)
		}
		return nil, err
	}
	state, err := file.Stat()
	if err != nil || !k.hasRoomFor(state.Size()) {
		return file, nil
	}
	defer file.Close()
	content := make([]byte, state.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, confine.PathError("cannot read", path, err)
	}
	k.states[key] = state
	k.contents[key] = content
	k.size += state.Size()
	return keptFile{bytes.NewReader(content), state}, nil
}

func (k *keptFiles) hasRoomFor(size int64) bool {
	return k.size+size <= mostKeptBytes && len(k.contents) < mostKeptFiles
}

// openWhileRoom refuses a file that is not kept, so that a folder of very many pictures is not read through.
func (k *keptFiles) openWhileRoom(path string) (fs.File, error) {
	file, err := k.open(path)
	if onDisk, isOnDisk := file.(*os.File); isOnDisk {
		onDisk.Close()
		return nil, errNoRoomToKeep
	}
	return file, err
}

func (k *keptFiles) finishLoading() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.isLoaded = true
}

// found lists the files that are kept.
func (k *keptFiles) found() []string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Sorted(maps.Keys(k.contents))
}

func (k *keptFiles) has(path string) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	_, isKept := k.contents[path]
	return isKept
}

func (k *keptFiles) bytesKept() int64 {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.size
}

// statesWhenRead has the files that are kept, and those that loading could not read.
func (k *keptFiles) statesWhenRead() filestate.Snapshot {
	k.mu.Lock()
	defer k.mu.Unlock()
	return maps.Clone(k.states)
}

// statesNow has the same files as statesWhenRead.
func (k *keptFiles) statesNow() filestate.Snapshot {
	states := k.statesWhenRead()
	for path := range states {
		states[path] = filestate.Of(path)
	}
	return states
}

func (k *keptFiles) haveChanged() bool {
	for path, state := range k.statesWhenRead() {
		if !filestate.IsSame(state, filestate.Of(path)) {
			return true
		}
	}
	return false
}

// keptFile is one reading of a file that is kept.
type keptFile struct {
	*bytes.Reader
	state fs.FileInfo
}

func (f keptFile) Stat() (fs.FileInfo, error) { return f.state, nil }

func (keptFile) Close() error { return nil }
