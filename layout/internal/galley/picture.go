package galley

import (
	"cmp"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Picture is an image that fills the content area of its box, and gives the box a natural size.
type Picture struct {
	// Width and Height are the natural size.
	Width, Height Pt
	// ratio is that of width to height, or 0 for a picture that has no proportions to keep.
	ratio Pt
	// fillsRoom says that it has proportions but no size, and so is as wide as it can be.
	fillsRoom bool
	// Fill adds the image to a frame, at the frame's size.
	Fill func(*frame.Frame)
	Tag  display.Tag
}

// SetNaturalSize completes what a picture says of its size, as CSS 2.1 does in sections 10.3.2 and 10.6.2.
func (p *Picture) SetNaturalSize(given *content.Scalable) {
	const usualWidth, usualHeight = 225, 112.5 // 300 by 150 pixels
	p.ratio = Pt(given.Ratio)
	if given.Width > 0 && given.Height > 0 {
		p.ratio = given.Width / given.Height
	}
	p.fillsRoom = p.ratio > 0 && given.Width == 0 && given.Height == 0
	p.Width = cmp.Or(given.Width, given.Height*p.ratio, usualWidth)
	p.Height = cmp.Or(given.Height, usualHeight)
	if given.Height == 0 && p.ratio > 0 {
		p.Height = p.Width / p.ratio
	}
}

// AddPicture makes a picture the content of the innermost open box.
func (b *Builder) AddPicture(p *Picture) {
	b.box.picture = p
	b.Add(p)
}

func (p *Picture) widths() frame.Widths { return frame.Widths{Min: p.Width, Max: p.Width} }

func (p *Picture) stack(s *stacker) {
	box := s.box
	area := &frame.Frame{Width: box.Measure(), Height: box.Around.Least}
	if !box.Around.IsDefinite && p.Width > 0 {
		area.Height = box.Around.Clamp(area.Width * p.Height / p.Width)
	}
	shown := &frame.Frame{Width: area.Width, Height: area.Height}
	if shown.Width > 0 && shown.Height > 0 {
		p.Fill(shown)
	}
	if box.declared != nil {
		// The surface is in the picture's coordinates.
		surface := decor.Surface{Box: box.Style, Em: box.Em, Border: box.Border, Padding: box.Padding}
		above := box.Border.Top + box.Padding.Top
		surface.Rect = display.Rect{
			X: box.X - box.Left, Y: -above,
			Width: box.Width, Height: above + area.Height + box.Padding.Bottom + box.Border.Bottom,
		}
		shown = surface.ClipPicture(shown)
	}
	area.Add(0, 0, frame.Sealed{What: shown, Tag: p.Tag})
	area.Announce(0, 0, shown.Events)
	s.addContent(itemOf(area, box.Left))
}

// StandUpright turns the picture back, for lines that are turned to run downward.
func (p *Picture) StandUpright() {
	fill := p.Fill
	p.Width, p.Height = p.Height, p.Width
	if p.ratio > 0 {
		p.ratio = 1 / p.ratio
	}
	p.Fill = func(f *frame.Frame) {
		upright := &frame.Frame{Width: f.Height, Height: f.Width}
		fill(upright)
		f.Add(0, 0, upright.Turned(false))
	}
}
