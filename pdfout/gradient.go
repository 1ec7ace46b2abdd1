package pdfout

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// gradient returns a pattern for the colours, and sets a mask for the opacities.
func (c *content) gradient(g *display.Gradient) *part {
	placed := g.Transform.Then(c.upward())
	if slices.ContainsFunc(g.Stops, func(s display.Stop) bool { return s.Opacity < 1 }) {
		var shading pdf.Buffer
		appendShading(&shading, g, func(out *pdf.Buffer, s display.Stop) { out.Numbers(s.Opacity) })
		shading.Raw("/ColorSpace/DeviceGray")
		c.setMask(display.LightMask, func(inner *content) {
			inner.concat(placed)
			inner.invoke(newPart(shadingPart, shading.Bytes, nil, nil), "sh\n")
		})
	}
	// A pattern is placed in the coordinates that its page or form starts with.
	placed = placed.Then(c.transform)
	var pattern pdf.Buffer
	pattern.Raw("/PatternType 2/Matrix[").Precise(placed[:]...).Raw("]/Shading<<")
	space, appendColor := colorsOf(g)
	appendShading(&pattern, g, appendColor)
	pattern.Raw("/ColorSpace")
	return newPartAround(patternPart, pattern.Bytes, space)
}

// stopWriter appends what a shading takes from a stop of a gradient.
type stopWriter func(*pdf.Buffer, display.Stop)

// colorsOf blends in the narrowest space that holds every stop. A press would print a grey that is given in RGB
// with all four inks, and a spot colour that is given as a mixture without its own.
func colorsOf(g *display.Gradient) (space *part, appendColor stopWriter) {
	all := func(test func(display.Color) bool) bool {
		return !slices.ContainsFunc(g.Stops, func(s display.Stop) bool { return !test(s.Color) })
	}
	if all(isGrey) {
		return deviceSpace(deviceGray), func(out *pdf.Buffer, s display.Stop) { appendGrey(out, s.Color) }
	}
	if ink, isOneInk := onlySpot(g.Stops); isOneInk {
		return spotSpace(ink), func(out *pdf.Buffer, s display.Stop) {
			spot, _ := s.Color.Spot() // White is no tint at all.
			out.Numbers(float64(spot.Tint) / 100)
		}
	}
	if all(func(color display.Color) bool { return color.IsCMYK || isGrey(color) }) {
		return deviceSpace(deviceCMYK), func(out *pdf.Buffer, s display.Stop) { appendInks(out, inksOf(s.Color)) }
	}
	return deviceSpace(deviceRGB), func(out *pdf.Buffer, s display.Stop) { appendRGB(out, s.Color) }
}

// inksOf takes a mixture or a grey.
func inksOf(color display.Color) [4]uint8 {
	if color.IsCMYK {
		return color.Inks
	}
	return [4]uint8{3: uint8(math.Round(100 - float64(color.R)*100/255))}
}

// onlySpot returns the ink of which every stop is a tint, if there is one. White counts as a tint of any.
func onlySpot(stops []display.Stop) (ink display.Spot, isFound bool) {
	for _, stop := range stops {
		spot, isSpot := stop.Color.Spot()
		spot.Tint = 0
		isWhite := min(stop.Color.R, stop.Color.G, stop.Color.B) == math.MaxUint8
		switch {
		case isSpot && (!isFound || spot == ink):
			ink, isFound = spot, true
		case isSpot || !isWhite:
			return ink, false
		}
	}
	return ink, isFound
}

// appendShading appends the entries of a shading dictionary, but for its colour space.
func appendShading(out *pdf.Buffer, g *display.Gradient, appendStop stopWriter) {
	if g.Radius > 0 {
		out.Raw("/ShadingType 3/Coords[")
		out.Precise(float64(g.From.X), float64(g.From.Y), float64(g.FocusRadius))
		out.Precise(float64(g.To.X), float64(g.To.Y), float64(g.Radius))
	} else {
		out.Raw("/ShadingType 2/Coords[")
		out.Precise(float64(g.From.X), float64(g.From.Y), float64(g.To.X), float64(g.To.Y))
	}
	out.Raw("]/Extend[true true]/Function")
	appendBlends(out, g.Stops, appendStop)
}

// appendBlends appends a function that joins a blend from each stop to the next.
func appendBlends(out *pdf.Buffer, stops []display.Stop, appendStop stopWriter) {
	// The blends must cover the whole domain, and none may be empty: so a sharp edge at either end gets a sliver.
	const sliver = 1e-4
	var ends []float64
	previous, reached := stops[0], 0.0
	blendTo := func(stop display.Stop, end float64) {
		if end-reached >= sliver/2 {
			out.Raw("<</FunctionType 2/Domain[0 1]/N 1/C0[")
			appendStop(out, previous)
			out.Raw("]/C1[")
			appendStop(out, stop)
			out.Raw("]>>")
			ends = append(ends, end)
			reached = end
		}
		previous = stop
	}
	out.Raw("<</FunctionType 3/Domain[0 1]/Functions[")
	for _, stop := range stops {
		blendTo(stop, min(max(stop.Offset, sliver), 1-sliver))
	}
	blendTo(previous, 1)
	out.Raw("]/Bounds[").Precise(ends[:len(ends)-1]...).Raw("]/Encode[")
	for range ends {
		out.Raw("0 1")
	}
	out.Raw("]>>")
}
