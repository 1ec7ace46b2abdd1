package display

import (
	"math"
	"unique"
)

// Color is an sRGB colour, or a mixture of inks. The zero Color is black.
type Color struct {
	// R, G and B are set for inks too, as a screen would show them.
	R, G, B uint8
	IsCMYK  bool
	// Inks is cyan, magenta, yellow and black in per cent.
	Inks [4]uint8
	// rare is unset for an opaque colour of the usual inks. It is held apart so that a colour stays two words long.
	rare unique.Handle[rareColor]
}

// rareColor is what few colours have.
type rareColor struct {
	// spot has a name for an ink of its own. The rest of the colour is then its nearest mixture.
	spot Spot
	// transparency is in thousandths, which is as fine as a PDF records it.
	transparency uint16
}

func (c Color) rarities() rareColor {
	if c.rare == (unique.Handle[rareColor]{}) {
		return rareColor{}
	}
	return c.rare.Value()
}

// Faded returns the colour with an opacity from 0 to 1 in the place of its own.
func (c Color) Faded(opacity float64) Color {
	rare := c.rarities()
	rare.transparency = uint16(math.Round(1000 * (1 - min(max(opacity, 0), 1))))
	c.rare = unique.Handle[rareColor]{}
	if rare != (rareColor{}) {
		c.rare = unique.Make(rare)
	}
	return c
}

// Opacity is 1 unless the colour was faded.
func (c Color) Opacity() float64 { return float64(1000-c.rarities().transparency) / 1000 }

// Spot is a tint of an ink that a press has on a plate of its own.
type Spot struct {
	Name string
	// Inks is the mixture nearest to the full ink, and Tint is in per cent.
	Inks [4]uint8
	Tint uint8
}

// Color returns the tint as a colour.
func (s Spot) Color() Color {
	part := func(i int) uint8 { return uint8((int(s.Inks[i])*int(s.Tint) + 50) / 100) }
	color := CMYK(part(0), part(1), part(2), part(3))
	color.rare = unique.Make(rareColor{spot: s})
	return color
}

// Spot returns the colour's ink, if it has one of its own.
func (c Color) Spot() (Spot, bool) {
	spot := c.rarities().spot
	return spot, spot != Spot{}
}

// CMYK returns a mixture of inks, each in per cent.
func CMYK(c, m, y, k uint8) Color {
	light := func(ink uint8) uint8 { return uint8((255*(100-int(ink))*(100-int(k)) + 5000) / 10000) }
	return Color{R: light(c), G: light(m), B: light(y), IsCMYK: true, Inks: [4]uint8{c, m, y, k}}
}

// Paint is what covers a shape or its outline.
type Paint struct {
	Color Color
	// Gradient, if not nil, takes the place of Color.
	Gradient *Gradient
	// IsTiled has the latest tile of an enclosing group take the place of Color.
	IsTiled bool
	// Opacity runs from 0 to 1, so the zero Paint is none.
	Opacity float64
}

// Solid returns the paint of one colour. A paint keeps the opacity apart, so its Color is always opaque.
func Solid(color Color) Paint { return Paint{Color: color.Faded(1), Opacity: color.Opacity()} }

// Gradient is colours that blend along a line, or from a focus out to a circle. Beyond its ends they stay the same.
type Gradient struct {
	// From and To are the ends of the line, or the focus and the circle's centre.
	From, To Point
	// Radius is above zero for a radial gradient, whose focus may be a circle too.
	Radius, FocusRadius Pt
	// Transform leads from the gradient's coordinates to the shape's.
	Transform Matrix
	// Stops has at least one entry, and offsets that never fall, from 0 to 1.
	Stops []Stop
}

// Stop is the colour at one place in a gradient.
type Stop struct {
	Offset  float64
	Color   Color
	Opacity float64
}
