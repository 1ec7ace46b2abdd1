package bind

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/typeset/internal/svg"
)

// imageFile is a file that is ready for any document to show.
type imageFile struct {
	// One of image, pdf and svg is set.
	image display.Image
	pdf   *imported.File
	svg   *svg.Picture
	// neighbours are the files that an SVG has asked for.
	neighbours []neighbour
	// warning, if not nil, says what is amiss with a picture that can still be shown.
	warning error
	// bytes is how much memory it holds.
	bytes int
}

// neighbour has the zero version if the file could not be opened.
type neighbour struct {
	path    string
	version fileVersion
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
	case f.svg != nil && f.svg.Drawing.Width == 0:
		return nil, errors.New("the SVG has no size, or is not to be displayed")
	case f.svg != nil:
		return f.svg.Drawing, nil
	}
	return f.image, nil
}

func (s *Shared) readImage(files *confine.Files, path string, room budget.Room) (*imageFile, error) {
	data, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return s.decodeImage(files, path, data, room)
}

// roomForPicture returns what loading one may take.
func (r *Run) roomForPicture() budget.Room {
	return budget.Room{Context: r.c.Cancellation(), Bytes: r.job.Limits.Memory}.Less(int64(r.heldBytes))
}

// decodeImage takes the path for messages, and for finding what an SVG refers to.
func (s *Shared) decodeImage(files *confine.Files, path string, data []byte, room budget.Room) (f *imageFile, err error) {
	f = &imageFile{bytes: len(data)}
	if svg.IsSVG(data) {
		if f.svg, err = svg.Read(path, data, s.svgOptions(files, f, room)); err != nil {
			return nil, err
		}
		f.bytes += f.svg.Bytes
		return f, nil
	}
	if imported.IsPDF(data) {
		f.pdf, err = imported.Open(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return f, nil
	}
	pixels, err := raster.LoadWithin(data, room)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.image, f.bytes = pixels, pixels.Bytes()
	if pixels.Warning != nil {
		f.warning = fmt.Errorf("%s: %w", path, pixels.Warning)
	}
	return f, nil
}

// svgOptions notes in f the files that the picture reads.
func (s *Shared) svgOptions(files *confine.Files, f *imageFile, room budget.Room) svg.Options {
	return svg.Options{Fonts: s.Fonts, MayLink: isHarmless, Room: room, ReadFile: func(path string) ([]byte, error) {
		version, _ := identify(files, path) // Reading meets the same error.
		f.neighbours = append(f.neighbours, neighbour{path, version})
		return files.ReadFile(path)
	}}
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

func (s *Shared) loadImage(files *confine.Files, path string, room budget.Room) (*imageFile, error) {
	// Each document opens the file for itself, since it may be allowed less than the last.
	key, err := identify(files, path)
	if err != nil {
		return nil, err
	}
	c := &s.images
	c.mu.Lock()
	load, ok := c.entries[key]
	if !ok {
		load = sync.OnceValues(func() (*imageFile, error) { return s.readImage(files, path, room) })
		if c.size += key.size; c.entries == nil || c.size > imageCacheSize {
			c.entries, c.size = map[fileVersion]func() (*imageFile, error){}, key.size
		}
		c.entries[key] = load
	}
	c.mu.Unlock()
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
	c.mu.Lock()
	delete(c.entries, key)
	c.mu.Unlock()
	if hasFailed && !ok {
		return f, err
	}
	return s.readImage(files, path, room)
}

func isError(d *diag.Diagnostic) bool { return d.Severity == diag.Error }

func identify(files *confine.Files, path string) (fileVersion, error) {
	file, err := files.Open(path)
	if err != nil {
		return fileVersion{}, err
	}
	info, err := file.Stat()
	if err = errors.Join(err, file.Close()); err != nil {
		return fileVersion{}, err
	}
	path, err = filepath.Abs(path)
	return fileVersion{path, info.Size(), info.ModTime()}, err
}
