package content

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Drawing is vector art, to be the Source of an Image. Its coordinates are points from its top left corner.
type Drawing struct {
	Width, Height display.Pt
	Marks         []Mark
	// IsImported says that the art was made elsewhere, so that where its text overlaps, that is its design.
	IsImported bool
}

// Size returns the natural size.
func (d *Drawing) Size() (width, height display.Pt) { return d.Width, d.Height }

// Sketch is a Source that is drawn afresh for the size that its Image gets, so that its text and
// strokes are not scaled. Width and Height are its natural size.
type Sketch struct {
	Width, Height display.Pt
	// Draw is called for one size at a time, and perhaps for sizes that are not used in the end.
	Draw func(width, height, em display.Pt) ([]Mark, error)
}

// Size returns the natural size.
func (s *Sketch) Size() (width, height display.Pt) { return s.Width, s.Height }

// Mark is a *Shape, *Layer, *Inset, *Lettering, *Picture or *Hotspot. Later marks cover earlier ones.
type Mark interface{ isMark() }

// Shape is a filled or stroked path.
type Shape struct{ display.Shape }

// Faded returns the shape, which it may change, with an opacity. Its fill does not show through its stroke.
func (s *Shape) Faded(opacity float64) Mark {
	if opacity < 1 && s.Fill.Opacity > 0 && s.Stroke.Opacity > 0 {
		return &Layer{Group: display.Group{Transform: display.Identity(), Transparency: 1 - opacity}, Marks: []Mark{s}}
	}
	s.Fill.Opacity *= opacity
	s.Stroke.Opacity *= opacity
	return s
}

// Layer transforms, clips or fades its marks.
type Layer struct {
	display.Group
	Marks []Mark
}

// Inset is typeset content in a drawing: a label, a paragraph, an image. It inherits the style of the Image.
type Inset struct {
	At display.Point
	// Align and VAlign say which point of the content is put there.
	Align  Align
	VAlign VAlign
	// Width is where lines wrap. If it is zero they do not.
	Width   display.Pt
	Content Node
	// PlacedBy is the line of the layout that chose the point, if one did.
	PlacedBy diag.Pos
}

// Lettering is text that is already shaped, from a point on its baseline. It inherits nothing.
type Lettering struct {
	At   display.Point
	Word *fonts.Word
	// Tracking follows each glyph that has an advance.
	Size, Tracking display.Pt
	Color          display.Color
}

// Hotspot makes an area lead where a Link does. The link's children are not used.
type Hotspot struct {
	Area display.Rect
	Link *Link
}

// Picture is an image that an output can embed, stretched over a rectangle.
type Picture struct{ display.Picture }

func (*Shape) isMark()     {}
func (*Layer) isMark()     {}
func (*Inset) isMark()     {}
func (*Picture) isMark()   {}
func (*Lettering) isMark() {}
func (*Hotspot) isMark()   {}
