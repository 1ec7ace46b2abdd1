package pngout

import "math"

// rgb is a colour apart from its opacity.
type rgb [3]float64

func (p pixel) rgb() rgb {
	opacity := float64(p[3])
	return rgb{min(float64(p[0])/opacity, 1), min(float64(p[1])/opacity, 1), min(float64(p[2])/opacity, 1)}
}

func (c rgb) pixel(opacity float64) pixel {
	part := func(i int) uint8 { return level(min(c[i], 1) * opacity) }
	return pixel{part(0), part(1), part(2), level(opacity)}
}

// toward returns the colour some share of the way to another.
func (c rgb) toward(other rgb, share float64) rgb {
	for i := range c {
		c[i] += (other[i] - c[i]) * share
	}
	return c
}

// blend mixes a colour with the one below it, as section 11.3.5 of ISO 32000-1 defines.
type blend func(below, above rgb) rgb

// apply returns what to lay in place of a colour. Neither pixel may be clear.
func (mix blend) apply(below, above pixel) pixel {
	own := above.rgb()
	return own.toward(mix(below.rgb(), own), float64(below[3])/0xff).pixel(float64(above[3]) / 0xff)
}

// blendNamed returns nil for the usual way, which hides what is below.
func blendNamed(name string) blend {
	switch name {
	case "Hue":
		return func(below, above rgb) rgb {
			return above.withSaturation(below.saturation()).withLuminosity(below.luminosity())
		}
	case "Saturation":
		return func(below, above rgb) rgb {
			return below.withSaturation(above.saturation()).withLuminosity(below.luminosity())
		}
	case "Color":
		return func(below, above rgb) rgb { return above.withLuminosity(below.luminosity()) }
	case "Luminosity":
		return func(below, above rgb) rgb { return below.withLuminosity(above.luminosity()) }
	}
	each := separableBlend(name)
	if each == nil {
		return nil
	}
	return func(below, above rgb) rgb {
		return rgb{each(below[0], above[0]), each(below[1], above[1]), each(below[2], above[2])}
	}
}

// separableBlend returns one that treats each channel on its own, or nil.
func separableBlend(name string) func(below, above float64) float64 {
	switch name {
	case "Multiply":
		return func(below, above float64) float64 { return below * above }
	case "Screen":
		return screen
	case "Overlay":
		return func(below, above float64) float64 { return hardLight(above, below) }
	case "Darken":
		return math.Min
	case "Lighten":
		return math.Max
	case "ColorDodge":
		return dodge
	case "ColorBurn":
		return func(below, above float64) float64 { return 1 - dodge(1-below, 1-above) }
	case "HardLight":
		return hardLight
	case "SoftLight":
		return softLight
	case "Difference":
		return func(below, above float64) float64 { return math.Abs(below - above) }
	case "Exclusion":
		return func(below, above float64) float64 { return below + above - 2*below*above }
	}
	return nil
}

func screen(below, above float64) float64 { return below + above - below*above }

func dodge(below, above float64) float64 {
	if below == 0 {
		return 0
	}
	return min(1, below/(1-above))
}

func hardLight(below, above float64) float64 {
	if above <= 0.5 {
		return 2 * below * above
	}
	return screen(below, 2*above-1)
}

func softLight(below, above float64) float64 {
	switch {
	case above <= 0.5:
		return below - (1-2*above)*below*(1-below)
	case below <= 0.25:
		return below + (2*above-1)*(((16*below-12)*below+4)*below-below)
	}
	return below + (2*above-1)*(math.Sqrt(below)-below)
}

func (c rgb) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

func (c rgb) saturation() float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

func (c rgb) withSaturation(saturation float64) rgb {
	least, old := min(c[0], c[1], c[2]), c.saturation()
	if old == 0 {
		return rgb{}
	}
	return rgb{}.toward(rgb{c[0] - least, c[1] - least, c[2] - least}, saturation/old)
}

// withLuminosity shifts a colour, and draws it toward grey if that takes a channel out of range.
func (c rgb) withLuminosity(l float64) rgb {
	shift, grey := l-c.luminosity(), rgb{l, l, l}
	c = rgb{c[0] + shift, c[1] + shift, c[2] + shift}
	if least := min(c[0], c[1], c[2]); least < 0 {
		return grey.toward(c, l/(l-least))
	}
	if most := max(c[0], c[1], c[2]); most > 1 {
		return grey.toward(c, (1-l)/(most-l))
	}
	return c
}
