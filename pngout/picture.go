package pngout

import (
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Bitmap is the kind of image that can be drawn.
type Bitmap interface {
	display.Image
	// Decode returns the pixels in sRGB, in the order in which they are stored.
	Decode() (image.Image, error)
	// Upright maps the unit square onto itself so as to turn those the right way up.
	Upright() display.Matrix
}

func (c *canvas) showPicture(p *display.Picture, tag display.Tag) error {
	bitmap, ok := p.Image.(Bitmap)
	if !ok {
		var pos diag.Pos
		if tag.Element != nil && tag.Element.Source != nil {
			pos = *tag.Element.Source
		}
		return diag.Errorf(pos, "a page of another PDF cannot be drawn in a PNG").
			WithHint("use an SVG or a bitmap in its place, or write a PDF")
	}
	shown := p.Rect.Matrix().Then(c.transform)
	bounds, _ := snap(shown.Cover(display.Rect{Width: 1, Height: 1}))
	if !bounds.Overlaps(c.clip.bounds) {
		return nil
	}
	if keepsAxes(shown) {
		// Stretched to the pixels that it will fill, it is resampled only once.
		toUnit, _ := c.transform.Cover(p.Rect).Matrix().Inverse()
		stretch := display.Scale(float64(bounds.Dx()), float64(bounds.Dy()))
		shift := display.Translate(display.Pt(bounds.Min.X), display.Pt(bounds.Min.Y))
		shown = shown.Then(toUnit).Then(stretch.Then(shift))
	}
	shown = bitmap.Upright().Then(shown)
	size := sidesOf(shown)
	pixels, err := c.bitmaps.reduced(bitmap, touched(0, 0, size[0], size[1]).Size())
	if err != nil {
		return err
	}
	// Enlarged so much, the pixels are the subject, as in a heat map. PDF viewers keep them sharp too.
	const blocky = 4
	isBlocky := size[0] >= blocky*float64(pixels.Rect.Dx()) || size[1] >= blocky*float64(pixels.Rect.Dy())
	c.fillRect(p.Rect, ink{shade: texture{pixels: pixels, isBlocky: isBlocky}.shader(shown), opacity: 1})
	return nil
}

// bitmapCache spares decoding what is on page after page.
type bitmapCache struct {
	entries map[sizedBitmap]*image.RGBA
	bytes   int
}

type sizedBitmap struct {
	Bitmap
	most image.Point
}

// reduced returns the pixels of a bitmap, no more of them across and down than can be shown.
func (c *bitmapCache) reduced(bitmap Bitmap, most image.Point) (*image.RGBA, error) {
	key := sizedBitmap{bitmap, most}
	if pixels, ok := c.entries[key]; ok {
		return pixels, nil
	}
	source, err := bitmap.Decode()
	if err != nil {
		return nil, err
	}
	from := source.Bounds()
	pixels := image.NewRGBA(image.Rect(0, 0, min(from.Dx(), most.X), min(from.Dy(), most.Y)))
	// Scale is the quicker, but takes 32 bytes for each row of the source and column of the result.
	const mostScratch, cacheSize = 4 << 20, 64 << 20
	switch to := pixels.Rect; {
	case to.Size() == from.Size():
		draw.Draw(pixels, to, source, from.Min, draw.Src)
	case float64(to.Dx())*float64(from.Dy()) <= mostScratch:
		draw.BiLinear.Scale(pixels, to, source, from, draw.Src, nil)
	default:
		x, y := float64(to.Dx())/float64(from.Dx()), float64(to.Dy())/float64(from.Dy())
		draw.BiLinear.Transform(pixels, f64.Aff3{x, 0, 0, 0, y, 0}, source, from, draw.Src, nil)
	}
	if c.entries == nil || c.bytes+len(pixels.Pix) > cacheSize {
		c.entries = map[sizedBitmap]*image.RGBA{}
		c.bytes = 0
	}
	c.bytes += len(pixels.Pix)
	c.entries[key] = pixels
	return pixels, nil
}
