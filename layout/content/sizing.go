package content

// Sizing gives a box its size as CSS does. Where a box has it, it takes the place of Box.Width, Box.FitContent and
// Box.Height, and content that is too large for the box overflows.
type Sizing struct {
	// A percentage in a height is of the containing block's, and counts as automatic where that is not definite.
	Width, MinWidth, MaxWidth    Dimension
	Height, MinHeight, MaxHeight Dimension
	// BorderBox says that the sizes include padding and border.
	BorderBox bool
	// Ratio is the width divided by the height, or 0. With PrefersNaturalRatio, a picture keeps its own instead.
	Ratio               float64
	PrefersNaturalRatio bool
	// AutoMargin marks the margins that share the spare room. Their lengths in Box.Margin are zero.
	AutoMargin Sides[bool]
	// IsPicture says that the only child is an Image, which gives the box a natural size and fills its content area.
	IsPicture bool
}

// noSizing is that of a box with none.
var noSizing Sizing

// Sizes returns the box's sizing, which is never nil and must not be changed.
func (b *Box) Sizes() *Sizing {
	if b == nil || b.Sizing == nil {
		return &noSizing
	}
	return b.Sizing
}
