package inline

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Image is a picture as an Object.
type Image struct {
	Node *content.Image
	Em   Pt
	// Depth is how far the line reaches below a picture that stands on its baseline.
	Depth Pt
	// Bleeds lets the picture cover the whole of its room, as a page's background does.
	Bleeds bool
	// Art is not nil for a drawing.
	Art Art
}

// Art is a drawing that is ready to be painted.
type Art interface {
	// Fill adds it to a frame, at the frame's size.
	Fill(*frame.Frame)
}

// tallestShare of a page is the most that an image takes unless its height is given, which leaves
// room for a caption.
const tallestShare = 0.85

// Set scales the image to fit the room.
func (m Image) Set(room frame.Room) (*frame.Frame, content.VAlign) {
	width, height := m.size(room)
	tallest := room.Full
	if m.Node.Height.IsZero() && !m.Bleeds {
		tallest *= tallestShare
	}
	align := m.Node.VAlign
	if m.Bleeds && height > room.Full-m.Depth {
		align = content.Top
	}
	if align == content.Baseline {
		tallest = min(tallest, room.Full-m.Depth)
	}
	f := &frame.Frame{}
	if width > 0 && height > 0 {
		scale := min(1, max(room.Width, 1)/width, max(tallest, 1)/height)
		f.Width = width * scale
		f.Height = height * scale
		m.Cover(f)
	}
	return f, align
}

// Cover adds the picture to a frame, fitted to the frame's size.
func (m Image) Cover(f *frame.Frame) {
	naturalWidth, naturalHeight := m.Node.Source.Size()
	decor.Fit(f, naturalWidth, naturalHeight, m.Node.Fitting, m.Em, m.fill)
}

// Size returns the size that the picture has where nothing limits it.
func (m Image) Size() (width, height Pt) { return m.size(frame.Room{Width: frame.Unlimited}) }

// fill stretches the picture over a frame.
func (m Image) fill(f *frame.Frame) {
	if m.Art != nil {
		m.Art.Fill(f)
	} else {
		f.Add(0, 0, picture{m.Node, f.Width, f.Height})
	}
}

func (m Image) size(room frame.Room) (width, height Pt) {
	naturalWidth, naturalHeight := m.Node.Source.Size()
	base := Measure{Room: room}.percentBase()
	width = m.Node.Width.Resolve(m.Em, base)
	height = m.Node.Height.Resolve(m.Em, room.Full)
	switch {
	case width > 0 && height > 0:
		return width, height
	case width > 0:
		return width, width * naturalHeight / naturalWidth
	case height > 0:
		return height * naturalWidth / naturalHeight, height
	default:
		return naturalWidth, naturalHeight
	}
}

// Widths counts an image as able to shrink unless its width is given outright.
func (m Image) Widths() frame.Widths {
	width, _ := m.size(frame.Room{Width: frame.Unlimited})
	if m.Node.Width.IsZero() || m.Node.Width.Percent != 0 {
		return frame.Widths{Min: min(width, 4*m.Em), Max: width}
	}
	return frame.Widths{Min: width, Max: width}
}

type picture struct {
	node          *content.Image
	width, height Pt
}

func (p picture) Draw(list *display.List, x, y Pt) {
	area := display.Rect{X: x, Y: y, Width: p.width, Height: p.height}
	list.AddWord(display.Word{Bounds: area, From: p.node.Pos})
	decor.Bitmap(list, p.node.Source, area)
}
