package assets

import (
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
)

// PagePath returns the path in a page's address of a picture, without the query that a server would be given.
func PagePath(address string) string {
	end := strings.IndexAny(address, "?#")
	if end <= 0 || dataurl.Is(address) {
		return address
	}
	return address[:end]
}

// SizeByCSS gives an image, which has been loaded from a reference, the natural size that a browser finds for it.
func (l *Loader) SizeByCSS(image *content.Image, reference string) {
	file, _, err := l.openImageOrURI(reference)
	switch {
	case err != nil || file.pdf != nil:
	case file.svg != nil:
		SizeSVG(image, file.svg)
	default:
		image.Natural, _ = l.scalable(reference) // It has been loaded.
	}
}

// SizeSVG is SizeByCSS for an SVG. One with a viewBox keeps its proportions in a box of any shape.
func SizeSVG(image *content.Image, picture *svg.Picture) {
	image.Natural = naturalSize(picture.Given)
	if picture.Given.ViewRatio > 0 && !picture.Given.IsStretched {
		image.Fitting.Fit = content.Contain
	}
}

func naturalSize(given svg.GivenSize) *content.Scalable {
	size := &content.Scalable{Width: given.Width, Height: given.Height, Ratio: given.ViewRatio}
	if given.Width > 0 && given.Height > 0 {
		size.Ratio = float64(given.Width / given.Height)
	}
	return size
}
