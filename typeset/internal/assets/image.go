package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Image is a picture that is ready to be shown.
type Image struct {
	Source display.Image
	// Title is what an SVG calls itself.
	Title string
}

// Image returns a picture from a path or a data URL. Only a PDF has pages beyond the first.
func (l *Loader) Image(reference string, page int) (Image, error) {
	file, path, err := l.openImageOrURI(reference)
	if err != nil {
		return Image{}, err
	}
	var image Image
	if file.pdf != nil {
		image.Source, err = l.importPage(file.pdf, page, l.config.Place.Pos())
	} else {
		image.Source, err = file.picture(page)
	}
	if err != nil {
		return Image{}, fmt.Errorf("%s: %w", path, err)
	}
	if file.svg != nil {
		image.Title = file.svg.Title
	}
	return image, nil
}

// PageCount returns that of a PDF, or 1 for any other picture.
func (l *Loader) PageCount(reference string) (int, error) {
	file, _, err := l.openImage(reference)
	if err != nil {
		return 0, err
	}
	return file.pageCount(), nil
}

// embeddedImage is the name of a picture in a data URL.
const embeddedImage = "(embedded picture)"

// NameOf returns a short name for a picture, to stand in its place.
func NameOf(reference string) string {
	if dataurl.Is(reference) {
		return embeddedImage
	}
	return filepath.Base(reference)
}

// openImageOrURI allows for XHTML and its like, which name a file by a URI, in which a space is %20.
func (l *Loader) openImageOrURI(reference string) (*imageFile, string, error) {
	file, path, err := l.openImage(reference)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(reference, "%") {
		return l.openImage(confine.Unescape(reference))
	}
	return file, path, err
}

// openImage returns a file with its path.
func (l *Loader) openImage(reference string) (*imageFile, string, error) {
	if dataurl.Is(reference) {
		return l.openEmbeddedImage(reference)
	}
	path, err := l.resolve(reference)
	if err != nil {
		return nil, "", err
	}
	files := l.filesFor(reference)
	file, err := l.imageOnce(imageKey{address: path, files: files}, func() (*imageFile, error) {
		// A file that is missing or damaged counts too, since mending it may change the pages.
		l.Inputs = append(l.Inputs, path)
		file, err := l.loadImageFile(files, path)
		if err == nil {
			l.guessNextImages(reference)
		}
		return file, err
	})
	return file, path, err
}

// openEmbeddedImage reads a data URL as if it were a file beside the document.
func (l *Loader) openEmbeddedImage(address string) (*imageFile, string, error) {
	path, err := l.resolve(embeddedImage)
	if err != nil {
		return nil, "", err
	}
	files := l.filesOf(ByInput)
	file, err := l.imageOnce(imageKey{address: address, files: files}, func() (*imageFile, error) {
		data, err := dataurl.Decode(address)
		if err != nil {
			return nil, err
		}
		return l.config.Cache.decodeImage(files, path, data, l.config.Memory.Room())
	})
	return file, path, err
}

// imageKey is a path or a data URL with whose it is, since the input may not show what the layout may.
type imageKey struct {
	address string
	files   *confine.Files
	// page is set instead for a page of a PDF, whose memory is counted apart from its file's.
	page *imported.Page
}

func (l *Loader) imageOnce(key imageKey, load func() (*imageFile, error)) (*imageFile, error) {
	if file, ok := l.images[key]; ok {
		return file, nil
	}
	file, err := load()
	if err == nil {
		err = l.hold(file)
	}
	if err != nil {
		return nil, err
	}
	if l.images == nil {
		l.images = map[imageKey]*imageFile{}
	}
	l.images[key] = file
	return file, nil
}

// hold counts a picture toward the run's memory and inputs, and reports what is wrong within it.
func (l *Loader) hold(file *imageFile) error {
	if err := l.config.Memory.Hold(file.bytes); err != nil {
		return err
	}
	for _, n := range file.neighbours {
		l.Inputs = append(l.Inputs, n.path)
	}
	if file.warning != nil {
		l.config.Log.Add(diag.Warningf(l.config.Place.Pos(), "image: %v", file.warning))
	}
	if file.svg != nil {
		for _, fault := range file.svg.Faults {
			l.config.Log.Add(report.ShownAt(fault, l.config.Place.Pos()))
		}
	}
	return nil
}

// inlineSVG is all that decides how an svg element looks, so that one in a header is drawn once.
type inlineSVG struct {
	root     *xmlsrc.Node
	revision uint64
	around   svg.Surroundings
}

// BadSVG is the error for an svg element that cannot be drawn, as against one that there is no memory to keep.
type BadSVG struct{ *diag.Diagnostic }

// InlineSVG draws an svg element that lies within a document. The page's styles may be nil.
func (l *Loader) InlineSVG(root *xmlsrc.Node, around svg.Surroundings, page svg.PageStyles) (*svg.Picture, error) {
	key := inlineSVG{root, root.Document().Revision(), around}
	if picture := l.inlineSVGs[key]; picture != nil {
		return picture, nil
	}
	file := new(imageFile)
	options := l.config.Cache.svgOptions(l.filesForSVG(root), file, l.config.Memory.Room())
	options.PageStyles = page
	picture, err := svg.Draw(root, around, options)
	if err != nil {
		return nil, BadSVG{diag.AsList(err)[0]}
	}
	file.svg = picture
	file.bytes = picture.Bytes
	if err := l.hold(file); err != nil {
		return nil, err
	}
	if l.inlineSVGs == nil {
		l.inlineSVGs = map[inlineSVG]*svg.Picture{}
	}
	l.inlineSVGs[key] = picture
	return picture, nil
}
