package content

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Decoration is what a box shows besides its Fill and its Border. None of it takes any room.
type Decoration struct {
	// Radii round the corners, clockwise from the top left. Percentages are of the box's width and height.
	Radii [4]Offset
	// Background is painted over the Fill.
	Background Background
	// Shadows has the one on top first.
	Shadows []Shadow
	// Outline is drawn over the content, OutlineOffset outside the border.
	Outline       Stroke
	OutlineOffset Length
	// BorderImage, unless it is nil or has no picture, is drawn in the place of the Border.
	BorderImage *BorderImage
	// Fitting places the picture of a box that stands for one.
	Fitting Fitting
	// CoversCanvas spreads the fill and the background over the text area of each page that the box is on, under all
	// else. The root of an HTML page has it.
	CoversCanvas bool
}

// Offset is a length across and one down.
type Offset struct{ X, Y Length }

// Centre is the position in the middle of a box.
var Centre = Offset{Length{Percent: 50}, Length{Percent: 50}}

// IsPainted reports whether the box shows anything of its own.
func (b *Box) IsPainted() bool {
	sides := &b.Border
	hasBorder := !sides.Top.Width.IsZero() || !sides.Right.Width.IsZero() ||
		!sides.Bottom.Width.IsZero() || !sides.Left.Width.IsZero()
	if hasBorder || b.Fill.IsSet {
		return true
	}
	d := b.Decoration
	if d == nil {
		return false
	}
	hasOutline := !d.Outline.Width.IsZero() && d.Outline.Style != NoLine
	hasBorderImage := d.BorderImage != nil && d.BorderImage.Source != nil
	return len(d.Background.Images) > 0 || len(d.Shadows) > 0 || hasOutline || hasBorderImage
}

// NamesPictures reports whether the box's decoration needs any files.
func (b *Box) NamesPictures() bool {
	d := b.Decoration
	isFile := func(image *Backdrop) bool { return image != nil && image.Gradient == nil }
	return d != nil &&
		(slices.ContainsFunc(d.Background.Images, isFile) || d.BorderImage != nil && isFile(d.BorderImage.Source))
}

// Unpainted returns a box that takes the same room, and shows nothing.
func (b Box) Unpainted() *Box {
	b.Fill = Opt[display.Color]{}
	for _, side := range [...]*Stroke{&b.Border.Top, &b.Border.Right, &b.Border.Bottom, &b.Border.Left} {
		side.Color = display.Color{}.Faded(0)
	}
	if b.Decoration != nil {
		b.Decoration = &Decoration{Radii: b.Decoration.Radii} // They still shape a clip.
	}
	return &b
}

// LineStyle is the pattern of a Stroke.
type LineStyle uint8

const (
	// PlainLine is solid. Where two meet at a square corner, the level one covers it. All others meet in a mitre.
	PlainLine LineStyle = iota
	SolidLine
	DashedLine
	DottedLine
	DoubleLine
	GrooveLine
	RidgeLine
	InsetLine
	OutsetLine
	// HiddenLine shows nothing, and in a table with collapsed borders it also removes its neighbour.
	HiddenLine
	NoLine
)

// Shadow is cast by the outside of a box's border, or if IsInset by its inside.
type Shadow struct {
	Offset
	// Blur is how far the edge fades each way, and Spread is how much larger than the box the shadow is.
	Blur, Spread Length
	Color        display.Color
	IsInset      bool
}

// BoxArea is one of the nested rectangles of a box.
type BoxArea uint8

const (
	BorderArea BoxArea = iota
	PaddingArea
	ContentArea
)

// Background is layers of pictures, the one on top first. There is a layer for each of Images. The other lists
// repeat as often as that takes, and one that is empty gives its default.
type Background struct {
	// Images has nil for a layer that shows nothing.
	Images []*Backdrop
	// X and Y place each picture in its origin. A percentage is of the room that the picture leaves.
	X, Y    []Length
	Sizes   []BackdropSize
	Repeats []Repeats
	// Origins are PaddingArea by default, and Clips BorderArea. The last layer's clip is also the fill's.
	Origins, Clips []BoxArea
	// AreFixed has the layers that are placed in the text area of each styled page, rather than in their box.
	AreFixed []bool
}

// BackdropSize is the size of a picture in a background. What is unset follows from the picture.
type BackdropSize struct {
	// Fit is Stretch unless it is Contain or Cover, which take the place of the lengths.
	Fit           Fit
	Width, Height Opt[Length]
}

// Repeats says how a picture is repeated across and down.
type Repeats struct{ X, Y Repeat }

// Repeat is a way to fill a length with copies of a picture.
type Repeat uint8

const (
	// Tiled copies touch, and the last is cut off.
	Tiled Repeat = iota
	// Spaced and Rounded show whole copies, with gaps between them or scaled to fit.
	Spaced
	Rounded
	// Once shows a single copy, which a border stretches.
	Once
)

// Backdrop is a picture for a background or a border: a gradient, or else a file.
type Backdrop struct {
	Gradient *Gradient
	// Address names the file. Layout reads no files, so it shows nothing unless the Picture has been filled in.
	Address string
	Picture *Scalable
}

// Scalable is a picture that may lack a natural width, height or proportions, as an SVG may.
type Scalable struct {
	// Width, Height and Ratio, which is of width to height, are each zero where it has none.
	Width, Height display.Pt
	Ratio         float64
	// At returns the image to stretch over a rectangle of some size, or nil. It may be a *Drawing, whose insets are
	// left out. It is called from any goroutine.
	At func(width, height display.Pt) display.Image
}

// GradientShape is the way in which a gradient spreads.
type GradientShape uint8

const (
	Linear GradientShape = iota
	Circular
	Elliptical
	Conic
)

// Reach says how far a round gradient goes, by what its last colour touches.
type Reach uint8

const (
	FarthestCorner Reach = iota
	FarthestSide
	ClosestCorner
	ClosestSide
	// GivenRadii uses Gradient.Radii.
	GivenRadii
)

// Gradient is colours that blend over whatever rectangle it is given.
type Gradient struct {
	Shape GradientShape
	// Angle is in degrees clockwise from upward: where a linear gradient leads, or where a conic one starts.
	Angle float64
	// IsToCorner turns an Angle of 45, 135, 225 or 315 degrees so that the middle colour joins the other two corners.
	IsToCorner bool
	Centre     Offset
	Reach      Reach
	Radii      Offset
	// Stops has at least one entry, and neither starts nor ends with a hint.
	Stops       []ColorStop
	IsRepeating bool
}

// ColorStop is the colour at a place in a gradient. In a conic one, places are percentages of a turn.
type ColorStop struct {
	Color display.Color
	// At is unset for a stop that lies evenly between its neighbours.
	At Opt[Length]
	// IsHint says that this is no colour, but the place at which its neighbours are equally mixed.
	IsHint bool
}

// BorderImage cuts a picture into nine, and draws a border with the corners and sides.
type BorderImage struct {
	Source *Backdrop
	// Slices are measured from the picture's edges, at its natural size.
	Slices Sides[Length]
	// Widths are those of the drawn border, and Outsets how far that lies outside the box.
	Widths, Outsets Sides[BorderMeasure]
	Repeats         Repeats
	// ShowsMiddle draws the ninth part too.
	ShowsMiddle bool
}

// BorderMeasure is a length plus a multiple of the border's width, or else the natural size of a slice.
type BorderMeasure struct {
	Length    Length
	Times     float64
	IsNatural bool
}

// Fit is how a picture is scaled to a rectangle of other proportions.
type Fit uint8

const (
	Stretch Fit = iota
	// Contain shows all of it, and Cover crops it.
	Contain
	Cover
	Unscaled
	// ScaleDown is Contain for a picture that is too large, and Unscaled for any other.
	ScaleDown
)

// Fitting is the size and place of a picture within its rectangle.
type Fitting struct {
	Fit Fit
	// Position is Centre by default. A percentage is of the room that the picture leaves.
	Position Opt[Offset]
	// Radii round the corners of a picture that has no box of its own.
	Radii *[4]Offset
}
