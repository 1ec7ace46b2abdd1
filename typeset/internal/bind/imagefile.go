package bind

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
	"github.com/kitty-typeset/kitty/pdfout/raster"
)

// imageFile is a file that is ready for any document to show.
type imageFile struct {
	// One of image and pdf is set.
	image display.Image
	pdf   *imported.File
	// bytes is how much memory it holds.
	bytes int
}

func (f *imageFile) pageCount() int {
	if f.pdf == nil {
		return 1
	}
	return f.pdf.Count()
}

func (f *imageFile) page(number int) (display.Image, error) {
	switch {
	case f.pdf != nil:
		return f.pdf.Page(number)
	case number > 1:
		return nil, errors.New("only a PDF has pages")
	}
	return f.image, nil
}

func (s *Shared) readImage(files *confine.Files, path string) (*imageFile, error) {
	data, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f := &imageFile{bytes: len(data)}
	if imported.IsPDF(data) {
		f.pdf, err = imported.Open(data)
	} else {
		var pixels *raster.Image
		if pixels, err = raster.Load(data); err == nil {
			f.image, f.bytes = pixels, pixels.Bytes()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// imageCache prepares an image once for all the documents that show it.
type imageCache struct {
	mu      sync.Mutex
	entries map[fileVersion]func() (*imageFile, error)
	size    int64
}

type fileVersion struct {
	path     string
	size     int64
	modified time.Time
}

// imageCacheSize is in bytes of files. Past it the cache starts again, so a picture for each record does not add up.
const imageCacheSize = 64 << 20

func (s *Shared) loadImage(files *confine.Files, path string) (*imageFile, error) {
	// Each document opens the file for itself, since it may be allowed less than the last.
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	key, err := identify(file, path)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	c := &s.images
	c.mu.Lock()
	load, ok := c.entries[key]
	if !ok {
		load = sync.OnceValues(func() (*imageFile, error) { return s.readImage(files, path) })
		if c.size += key.size; c.entries == nil || c.size > imageCacheSize {
			c.entries, c.size = map[fileVersion]func() (*imageFile, error){}, key.size
		}
		c.entries[key] = load
	}
	c.mu.Unlock()
	return load()
}

func identify(file *os.File, path string) (fileVersion, error) {
	info, err := file.Stat()
	if err != nil {
		return fileVersion{}, err
	}
	path, err = filepath.Abs(path)
	return fileVersion{path, info.Size(), info.ModTime()}, err
}
