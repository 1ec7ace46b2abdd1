package assets

import (
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// Cache prepares a picture once for all the documents that show it. Any number of goroutines may use it at once.
type Cache struct {
	// Fonts are for the text of SVG, and MayLink says which of its links are kept.
	Fonts   *fonts.Library
	MayLink func(address string) bool

	mu      sync.Mutex
	entries map[fileVersion]imageLoader
	size    int64
	fonts   fontCache
}

// imageLoader reads a picture when it is first called. Later callers wait for that, and get the same.
type imageLoader func() (*imageFile, error)

type fileVersion struct {
	path     string
	size     int64
	modified time.Time
	// archive takes the place of the time for a member of one.
	archive confine.ArchiveVersion
}

// imageCacheSize is in bytes of files. Past it the cache starts again, so a picture for each record does not add up.
const imageCacheSize = 64 << 20

// loaderFor returns the one that the cache has for a file, or else makes one of read.
func (c *Cache) loaderFor(key fileVersion, read imageLoader) (load imageLoader, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if load, isKnown := c.entries[key]; isKnown {
		return load, false
	}
	if c.entries == nil || c.size+key.size > imageCacheSize {
		c.entries = map[fileVersion]imageLoader{}
		c.size = 0
	}
	c.entries[key] = sync.OnceValues(read)
	c.size += key.size
	return c.entries[key], true
}

func (c *Cache) forget(key fileVersion) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.entries, key)
}

func (c *Cache) loadImage(files *confine.Files, path string, room budget.Room) (*imageFile, error) {
	// Each document opens the file for itself, since it may be allowed less than the last.
	key, err := identify(files, path)
	if err != nil {
		return nil, err
	}
	read := func() (*imageFile, error) { return c.readImage(files, path, room) }
	load, isNew := c.loaderFor(key, read)
	f, err := load()
	isStale := func(n neighbour) bool {
		version, _ := identify(files, n.path)
		return version != n.version
	}
	// The document that asked first may have had less memory or time than this one, so a failure is never kept.
	hasFailed := err != nil || f.svg != nil && slices.ContainsFunc(f.svg.Faults, isError)
	if !hasFailed && !slices.ContainsFunc(f.neighbours, isStale) {
		return f, nil
	}
	c.forget(key)
	if hasFailed && isNew {
		return f, err
	}
	return read()
}

func isError(d *diag.Diagnostic) bool { return d.Severity == diag.Error }

func identify(files *confine.Files, path string) (fileVersion, error) {
	if archive, isMember := files.ArchiveOf(path); isMember {
		return fileVersion{path: confine.Absolute(path), size: archive.Size, archive: archive}, nil
	}
	info, err := files.Stat(path)
	if err != nil {
		return fileVersion{}, err
	}
	path, err = filepath.Abs(path)
	return fileVersion{path: path, size: info.Size(), modified: info.ModTime()}, err
}
