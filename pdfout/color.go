package pdfout

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// colorOperators are those that set the colour for filling, or else those for stroking.
type colorOperators struct {
	grey, rgb, cmyk string
	// space sets any other colour space, and inSpace a colour in that.
	space, inSpace string
}

var (
	fillOperators   = colorOperators{grey: "g\n", rgb: "rg\n", cmyk: "k\n", space: "cs", inSpace: "scn\n"}
	strokeOperators = colorOperators{grey: "G\n", rgb: "RG\n", cmyk: "K\n", space: "CS", inSpace: "SCN\n"}
)

func operatorsFor(stroking bool) *colorOperators {
	if stroking {
		return &strokeOperators
	}
	return &fillOperators
}

func isGrey(c display.Color) bool { return !c.IsCMYK && c.R == c.G && c.G == c.B }

func appendGrey(out *pdf.Buffer, c display.Color) *pdf.Buffer { return out.Numbers(float64(c.R) / 255) }

func appendRGB(out *pdf.Buffer, c display.Color) *pdf.Buffer {
	return out.Numbers(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
}

func appendInks(out *pdf.Buffer, inks [4]uint8) *pdf.Buffer {
	for _, ink := range inks {
		out.Numbers(float64(ink) / 100)
	}
	return out
}

// writeColor gives greys one component, so that a press prints black text with black ink alone.
func (c *content) writeColor(color display.Color, stroking bool) {
	operators := operatorsFor(stroking)
	spot, isSpot := color.Spot()
	switch {
	case isSpot:
		c.invoke(spotSpace(spot), operators.space)
		c.out.Numbers(float64(spot.Tint) / 100).Raw(operators.inSpace)
	case color.IsCMYK:
		appendInks(c.out, color.Inks).Raw(operators.cmyk)
	case isGrey(color):
		appendGrey(c.out, color).Raw(operators.grey)
	default:
		appendRGB(c.out, color).Raw(operators.rgb)
	}
}

// spotSpace returns the colour space of an ink. Its entries serve only to name it: how it is written depends on the file.
func spotSpace(spot display.Spot) *part {
	var entries pdf.Buffer
	appendInks(entries.Name(spot.Name), spot.Inks)
	space := newPart(spacePart, entries.Bytes, nil, nil)
	space.ink = spot
	return space
}

// writeSpotSpace is called once for each way in which a spot colour is described. It says how a device that lacks
// the ink is to imitate each tint.
func (w *writer) writeSpotSpace(ref pdf.Ref, spot display.Spot) {
	if slices.Contains(w.inks, spot.Name) {
		w.refuse(managed, nil, "give it the same inks everywhere",
			"does not allow the spot colour %s to stand for two mixtures", spot.Name)
	}
	w.inks = append(w.inks, spot.Name)

	const blend = "<</FunctionType 2/Domain[0 1]/N 1"
	var out pdf.Buffer
	out.Raw("[/Separation").Name(spot.Name)
	if w.imitatesInks {
		// Ghostscript paints nothing for an imitation by inks that are themselves imitated.
		spot.Tint = 100
		out.Raw("/DeviceRGB" + blend + "/C0[1 1 1]/C1[")
		appendRGB(&out, spot.Color())
	} else {
		out.Raw("/DeviceCMYK" + blend + "/C0[0 0 0 0]/C1[")
		appendInks(&out, spot.Inks)
	}
	w.file.Object(ref, out.Raw("]>>]"))
}
