package galley

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Picture is an image that fills the content area of its box, and gives the box a natural size.
type Picture struct {
	// Width and Height are the natural size.
	Width, Height Pt
	// Fill adds the image to a frame, at the frame's size.
	Fill func(*frame.Frame)
	Tag  display.Tag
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
