package pngout

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/kitty-typeset/kitty/layout/display"
)

// pixel is red, green, blue and opacity, by which the first three have been multiplied.
type pixel [4]uint8

func opaque(c display.Color) pixel { return pixel{c.R, c.G, c.B, 0xff} }

// level takes 0 to 1 to a byte.
func level(share float64) uint8 { return uint8(min(max(share, 0), 1)*0xff + 0.5) }

// times multiplies two levels. The shifts divide by 255 and round, exactly.
func times(a, b uint8) uint8 {
	product := uint32(a)*uint32(b) + 0x80
	return uint8((product + product>>8) >> 8)
}

// lay puts some amount of a colour over the pixel.
func (p *pixel) lay(color pixel, amount uint8) {
	through := 0xff - times(color[3], amount)
	if through == 0 {
		*p = color
		return
	}
	for i := range p {
		p[i] = times(color[i], amount) + times(p[i], through)
	}
}

// sheet is pixels that grow to hold what is painted, so that a small group costs little on a large page.
type sheet struct {
	image.RGBA
	limit image.Rectangle
}

// reach makes room for some pixels within the limit.
func (s *sheet) reach(r image.Rectangle) {
	if r.In(s.Rect) {
		return
	}
	old := s.RGBA
	// Room to spare keeps a sheet that grows by little steps from being copied at each.
	spare := max(old.Rect.Dx(), old.Rect.Dy()) / 2
	s.RGBA = *image.NewRGBA(r.Union(old.Rect).Inset(-spare).Intersect(s.limit))
	draw.Draw(&s.RGBA, old.Rect, &old, old.Rect.Min, draw.Src)
}

// row returns the part of a row that lies within r.
func (s *sheet) row(r image.Rectangle, y int) []uint8 {
	return s.Pix[s.PixOffset(r.Min.X, y):][:4*r.Dx()]
}
