package decor

import (
	"cmp"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pen"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// sizeless stands for a gradient, which has no size of its own.
var sizeless content.Scalable

// tileSize returns the size of a picture, which is nil for a gradient, in the area that a background is placed in.
func tileSize(picture *content.Scalable, size content.BackdropSize, area display.Rect, em Pt) (width, height Pt) {
	picture = cmp.Or(picture, &sizeless)
	ratio := Pt(picture.Ratio)
	if size.Fit != content.Stretch {
		return scaledTo(area, ratio, size.Fit)
	}
	hasWidth, hasHeight := size.Width.IsSet, size.Height.IsSet
	width, height = size.Width.Value.Resolve(em, area.Width), size.Height.Value.Resolve(em, area.Height)
	if !hasWidth && !hasHeight {
		width, height = picture.Width, picture.Height
		hasWidth, hasHeight = width > 0, height > 0
	}
	switch {
	case hasWidth && hasHeight:
		return width, height
	case hasWidth && ratio > 0:
		return width, width / ratio
	case hasWidth:
		return width, cmp.Or(picture.Height, area.Height)
	case hasHeight && ratio > 0:
		return height * ratio, height
	case hasHeight:
		return cmp.Or(picture.Width, area.Width), height
	default:
		return scaledTo(area, ratio, content.Contain)
	}
}

// scaledTo returns the size at which a picture covers an area, or else is contained in it.
func scaledTo(area display.Rect, ratio Pt, fit content.Fit) (width, height Pt) {
	isWider := ratio*area.Height > area.Width
	switch {
	case ratio <= 0:
		return area.Width, area.Height
	case isWider == (fit == content.Cover):
		return area.Height * ratio, area.Height
	default:
		return area.Width, area.Width / ratio
	}
}

// Fit puts a picture of some natural size in a frame, and crops it to that. It calls fill with a frame of the size
// that the picture gets.
func Fit(f *frame.Frame, width, height Pt, fitting content.Fitting, em Pt, fill func(*frame.Frame)) {
	if fitting == (content.Fitting{}) || width <= 0 || height <= 0 {
		fill(f)
		return
	}
	area := display.Rect{Width: f.Width, Height: f.Height}
	picture := &frame.Frame{Width: width, Height: height}
	switch fits := width <= area.Width && height <= area.Height; {
	case fitting.Fit == content.Stretch:
		picture.Width, picture.Height = area.Width, area.Height
	case fitting.Fit == content.Unscaled, fitting.Fit == content.ScaleDown && fits:
	default:
		picture.Width, picture.Height = scaledTo(area, width/height, fitting.Fit)
	}
	fill(picture)

	spare := display.Rect{Width: area.Width - picture.Width, Height: area.Height - picture.Height}
	at := pointIn(spare, fitting.Position.Or(content.Centre), em)
	placed := new(frame.Frame)
	placed.Add(at.X, at.Y, picture)
	crop := rounded{Rect: area}
	if fitting.Radii != nil {
		crop = roundedBy(area, *fitting.Radii, em)
	}
	f.Add(0, 0, &grouped{placed, display.Group{Transform: display.Identity(), Clip: crop.path()}})
	f.Announce(0, 0, picture.Events)
}

// stretch paints an image, which may be a drawing or nil, over a rectangle.
func stretch(list *display.List, image display.Image, r display.Rect) {
	switch source := image.(type) {
	case nil:
	case *content.Drawing:
		scale := display.Scale(float64(r.Width/source.Width), float64(r.Height/source.Height))
		list.AddGroup(display.Group{Transform: scale.Then(display.Translate(r.X, r.Y))}, func() {
			Marks(list, source.Marks, func(content.Mark) {})
		})
	default:
		list.AddPicture(display.Picture{Rect: r, Image: image})
	}
}

// Marks paints those of a drawing. It leaves hotspots and insets, which depend on the document, to other.
func Marks(list *display.List, marks []content.Mark, other func(content.Mark)) {
	for _, mark := range marks {
		switch m := mark.(type) {
		case *content.Shape:
			list.AddShape(&m.Shape)
		case *content.Picture:
			list.AddPicture(m.Picture)
		case *content.Layer:
			list.AddGroup(m.Group, func() { Marks(list, m.Marks, other) })
		case *content.Lettering:
			look := &style.Computed{Properties: style.Properties{Size: m.Size, Color: m.Color}, Tracking: m.Tracking}
			pen.Write(list, look, m.Word, m.At)
		default:
			other(mark)
		}
	}
}
