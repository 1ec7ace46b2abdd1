package assets

import (
	"errors"
	"fmt"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
)

// imageFile is a file that is ready for any document to show.
type imageFile struct {
	// One of image, pdf and svg is set.
	image display.Image
	pdf   *imported.File
	svg   *svg.Picture
	// resized is set with svg.
	resized *resizedSVG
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

// picture returns that of a file that is not a PDF.
func (f *imageFile) picture(page int) (display.Image, error) {
	switch {
	case page > 1:
		return nil, errors.New("only a PDF has pages")
	case f.svg != nil && f.svg.Drawing.Width == 0:
		return nil, errors.New("the SVG has no size, or is not to be displayed")
	case f.svg != nil:
		return f.svg.Drawing, nil
	}
	return f.image, nil
}

func (c *Cache) readImage(files *confine.Files, path string, room budget.Room) (*imageFile, error) {
	data, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return c.decodeImage(files, path, data, room)
}

// decodeImage takes the path for messages, and for finding what an SVG refers to.
func (c *Cache) decodeImage(
	files *confine.Files, path string, data []byte, room budget.Room,
) (f *imageFile, err error) {
	f = &imageFile{bytes: len(data)}
	if svg.IsSVG(data) {
		f.svg, err = svg.Read(path, data, c.svgOptions(files, f, room))
		if err != nil {
			return nil, err
		}
		f.bytes += f.svg.Bytes
		f.resized = &resizedSVG{path: path, data: data, options: svg.Options{Fonts: c.Fonts, MayLink: c.MayLink}}
		f.resized.options.Room.Bytes = room.Bytes
		return f, nil
	}
	if imported.IsPDF(data) {
		f.pdf, err = imported.Open(data, room)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		f.bytes = f.pdf.Bytes
		return f, nil
	}
	pixels, err := raster.LoadWithin(data, room)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.image = pixels
	f.bytes = pixels.Bytes()
	if pixels.Warning != nil {
		f.warning = fmt.Errorf("%s: %w", path, pixels.Warning)
	}
	return f, nil
}

// svgOptions notes in f the files that the picture reads.
func (c *Cache) svgOptions(files *confine.Files, f *imageFile, room budget.Room) svg.Options {
	return svg.Options{Fonts: c.Fonts, MayLink: c.MayLink, Room: room, ReadFile: func(path string) ([]byte, error) {
		version, _ := identify(files, path) // Reading meets the same error.
		f.neighbours = append(f.neighbours, neighbour{path, version})
		return files.ReadFile(path)
	}}
}
