package pdfout

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

func appendRGB(out *pdf.Buffer, c display.Color) *pdf.Buffer {
	return out.Numbers(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
}

func appendInks(out *pdf.Buffer, c display.Color) *pdf.Buffer {
	for _, ink := range c.Inks {
		out.Numbers(float64(ink) / 100)
	}
	return out
}

// writeColor gives greys one component, so that a press prints black text with black ink alone.
func (c *content) writeColor(color display.Color, stroking bool) {
	out, operators := c.out, [...]string{"k\n", "g\n", "rg\n", "cs", "scn\n"}
	if stroking {
		operators = [...]string{"K\n", "G\n", "RG\n", "CS", "SCN\n"}
	}
	switch spot, isSpot := color.Spot(); {
	case isSpot:
		space := new(pdf.Buffer).Raw("/Separation").Name(spot.Name).Raw("/DeviceCMYK<</FunctionType 2/Domain[0 1]/N 1/C0[0 0 0 0]/C1[")
		c.invoke(newPart(spacePart, appendInks(space, display.Color{Inks: spot.Inks}).Raw("]>>").Bytes, nil, nil), " "+operators[3])
		out.Numbers(float64(spot.Tint) / 100).Raw(operators[4])
	case color.IsCMYK:
		appendInks(out, color).Raw(operators[0])
	case color.R == color.G && color.G == color.B:
		out.Numbers(float64(color.R) / 255).Raw(operators[1])
	default:
		appendRGB(out, color).Raw(operators[2])
	}
}

// checkInk is called once for each way in which a spot colour is described.
func (w *writer) checkInk(space *part) {
	name, _, _ := strings.Cut(strings.TrimPrefix(string(space.entries), "/Separation/"), "/")
	if slices.Contains(w.inks, name) {
		w.refuse(managed, nil, "give it the same inks everywhere", "does not allow the spot colour %s to stand for two mixtures", strings.ReplaceAll(name, "#20", " "))
	}
	w.inks = append(w.inks, name)
}

// channels is what a shading takes from the stops of a gradient.
type channels struct {
	space  string
	append func(*pdf.Buffer, display.Stop)
}

var opacities = channels{"/DeviceGray", func(out *pdf.Buffer, s display.Stop) { out.Numbers(s.Opacity) }}

// colorsOf blends in inks only if every stop is given in them.
func colorsOf(g *display.Gradient) channels {
	if slices.ContainsFunc(g.Stops, func(s display.Stop) bool { return !s.Color.IsCMYK }) {
		return channels{"/DeviceRGB", func(out *pdf.Buffer, s display.Stop) { appendRGB(out, s.Color) }}
	}
	return channels{"/DeviceCMYK", func(out *pdf.Buffer, s display.Stop) { appendInks(out, s.Color) }}
}

// appendShading appends the entries of a shading dictionary.
func appendShading(out *pdf.Buffer, g *display.Gradient, of channels) *pdf.Buffer {
	if g.Radius > 0 {
		out.Raw("/ShadingType 3/Coords[").Precise(float64(g.From.X), float64(g.From.Y), float64(g.FocusRadius), float64(g.To.X), float64(g.To.Y), float64(g.Radius))
	} else {
		out.Raw("/ShadingType 2/Coords[").Precise(float64(g.From.X), float64(g.From.Y), float64(g.To.X), float64(g.To.Y))
	}
	out.Raw("]/ColorSpace").Raw(of.space).Raw("/Extend[true true]/Function<</FunctionType 3/Domain[0 1]/Functions[")

	// The blends must cover the whole domain, and none may be empty: so a sharp edge at either end gets a sliver.
	const sliver = 1e-4
	first, last := g.Stops[0], g.Stops[len(g.Stops)-1]
	first.Offset, last.Offset = -1, 2
	var bounds []float64
	before, reached := first, 0.0
	for _, stop := range append(slices.Clone(g.Stops), last) {
		end := min(max(stop.Offset, sliver), 1-sliver)
		if stop.Offset > 1 {
			end = 1
		}
		if end-reached >= sliver/2 {
			of.append(out.Raw("<</FunctionType 2/Domain[0 1]/N 1/C0["), before)
			of.append(out.Raw("]/C1["), stop)
			out.Raw("]>>")
			bounds, reached = append(bounds, end), end
		}
		before = stop
	}
	out.Raw("]/Bounds[").Precise(bounds[:len(bounds)-1]...).Raw("]/Encode[")
	for range bounds {
		out.Raw("0 1")
	}
	return out.Raw("]>>")
}
