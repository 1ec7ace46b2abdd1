package assets

import (
	"io/fs"
	"math"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
)

// Illustrate returns a box with the pictures that its background and its border name. It reports those that cannot
// be shown, and leaves them out.
func (l *Loader) Illustrate(box *content.Box) *content.Box {
	load := func(image *content.Backdrop) *content.Backdrop {
		if image == nil || image.Gradient != nil {
			return image
		}
		picture, err := l.scalable(image.Address)
		if err != nil {
			l.config.Log.Add(urlFault(l.config.Place.Pos(), err))
		}
		return &content.Backdrop{Address: image.Address, Picture: picture}
	}
	loaded, decoration := *box, *box.Decoration
	loaded.Decoration = &decoration
	decoration.Background.Images = slices.Clone(decoration.Background.Images)
	for i, image := range decoration.Background.Images {
		decoration.Background.Images[i] = load(image)
	}
	if decoration.BorderImage != nil {
		border := *decoration.BorderImage
		border.Source = load(border.Source)
		decoration.BorderImage = &border
	}
	return &loaded
}

// scalable returns nil for a picture that has no area.
func (l *Loader) scalable(reference string) (*content.Scalable, error) {
	file, _, err := l.openImageOrURI(reference)
	if err != nil {
		return nil, err
	}
	if file.svg != nil {
		return file.scalableSVG(), nil
	}
	image, err := l.Image(reference, 1)
	if err != nil {
		return nil, err
	}
	width, height := image.Source.Size()
	if bitmap, ok := image.Source.(*raster.Image); ok {
		// CSS takes no notice of a file's resolution.
		const pixel = 0.75
		across, down := bitmap.Pixels()
		width, height = display.Pt(across)*pixel, display.Pt(down)*pixel
	}
	at := func(_, _ display.Pt) display.Image { return image.Source }
	return &content.Scalable{Width: width, Height: height, Ratio: float64(width / height), At: at}, nil
}

func (f *imageFile) scalableSVG() *content.Scalable {
	drawing, given := f.svg.Drawing, f.svg.Given
	if drawing.Width == 0 || given.IsViewEmpty {
		return nil
	}
	picture := naturalSize(given)
	hasSize := given.Width > 0 && given.Height > 0
	// One with a size but no viewBox is stretched like a bitmap. So is one that shows other files, since those can be
	// read only while the rules run.
	isStretched := hasSize && given.ViewRatio == 0 || len(f.neighbours) > 0
	picture.At = func(width, height display.Pt) display.Image {
		const slack = 1e-3
		if isStretched || math.Abs(picture.Ratio*float64(height/width)-1) < slack {
			return drawing
		}
		if resized := f.resized.at(width, height); resized != nil {
			return resized
		}
		return drawing
	}
	return picture
}

// resizedSVG draws a file again for sizes that are not in its own proportions.
type resizedSVG struct {
	path    string
	data    []byte
	options svg.Options

	mutex sync.Mutex
	drawn map[svg.Surroundings]*content.Drawing
}

// at returns nil if the picture passes a limit at that size.
func (r *resizedSVG) at(width, height display.Pt) *content.Drawing {
	const mostKept = 4
	r.mutex.Lock()
	defer r.mutex.Unlock()
	around := svg.Surroundings{Width: width, Height: height}
	if drawing, ok := r.drawn[around]; ok {
		return drawing
	}
	if r.drawn == nil || len(r.drawn) == mostKept {
		r.drawn = map[svg.Surroundings]*content.Drawing{}
	}
	options := r.options
	options.ReadFile = func(string) ([]byte, error) { return nil, fs.ErrNotExist }
	var drawing *content.Drawing
	if picture, err := svg.ReadIn(r.path, r.data, around, options); err == nil {
		drawing = picture.Drawing
	}
	r.drawn[around] = drawing
	return drawing
}
