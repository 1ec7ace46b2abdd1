package content

// Effects change how a box and all within it are shown, once they have been laid out. Nil is none.
type Effects struct {
	// Transparency fades the box as a whole, from 0 for opaque to 1.
	Transparency float64
	// Blend is how it mixes with what is below it, as in display.Group.
	Blend string

	// The box is moved by each step of Transform from the last to the first, and then by Scale, Rotate and Translate.
	Transform                []TransformStep
	Translate, Rotate, Scale Opt[TransformStep]
	// Origin is the point that stays in place, which is Centre by default.
	Origin Opt[Offset]
	// HidesBack shows nothing of a box that has been turned over.
	HidesBack bool

	// OverflowX and OverflowY say what becomes of content beyond the inside of the border.
	OverflowX, OverflowY Overflow
	// Crop hides what is outside four edges, each measured from the top or the left of the box. An edge that is unset
	// is the box's own.
	Crop Opt[Sides[Opt[Length]]]
	// CropNeedsPosition limits the Crop to a box that is out of the flow, as CSS does.
	CropNeedsPosition bool
	// Cutout, unless it is nil, hides what is outside it.
	Cutout *Cutout
}

// TransformStep is one transformation in space: a linear one, followed by a shift. The result of all the steps is
// seen from straight above the paper, without perspective.
type TransformStep struct {
	// Axes are where the steps of one across, one down and one toward the reader lead.
	Axes [3][3]float64
	// Shift has percentages of the box's size, and Lift is toward the reader.
	Shift Offset
	Lift  Length
}

// Overflow is what becomes of content that does not fit its box.
type Overflow uint8

const (
	OverflowShown Overflow = iota
	// OverflowHidden cuts it off, both ways, and keeps floats and margins within the box.
	OverflowHidden
	// OverflowClipped only cuts it off.
	OverflowClipped
)

// CutoutShape says which fields of a Cutout count.
type CutoutShape uint8

const (
	// RectangleCutout has Insets and Corners.
	RectangleCutout CutoutShape = iota
	// CircleCutout and EllipseCutout have a Centre and Radii.
	CircleCutout
	EllipseCutout
	// PolygonCutout has Points and EvenOdd.
	PolygonCutout
)

// Cutout is a shape within an area of a box, which its percentages refer to.
type Cutout struct {
	Shape   CutoutShape
	Area    BoxArea
	Insets  Sides[Length]
	Corners [4]Offset
	Centre  Offset
	// Radii are across and down. A circle has the first alone.
	Radii   [2]CutoutRadius
	Points  []Offset
	EvenOdd bool
}

// CutoutRadius reaches to the ClosestSide or the FarthestSide, or for GivenRadii has a Length.
type CutoutRadius struct {
	Reach  Reach
	Length Length
}

// Transforms reports whether the box is moved, scaled or turned, if only by nothing.
func (e *Effects) Transforms() bool {
	return e != nil && (len(e.Transform) > 0 || e.Translate.IsSet || e.Rotate.IsSet || e.Scale.IsSet)
}

// Stacks reports whether the box is painted in one piece, over the boxes around it that have no position.
func (e *Effects) Stacks() bool {
	return e != nil && (e.Transforms() || e.Transparency > 0 || e.Blend != "" || e.Cutout != nil)
}

// Clips reports whether the box hides its overflow in the way that keeps floats and margins within it.
func (e *Effects) Clips() bool {
	return e != nil && (e.OverflowX == OverflowHidden || e.OverflowY == OverflowHidden)
}

// Show reports whether there is any effect to apply.
func (e *Effects) Show() bool {
	return e != nil && (e.Stacks() || e.Crop.IsSet || e.OverflowX != OverflowShown || e.OverflowY != OverflowShown)
}
