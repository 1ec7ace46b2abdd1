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

const (
	deviceGray = "/DeviceGray"
	deviceRGB  = "/DeviceRGB"
	deviceCMYK = "/DeviceCMYK"
)

// deviceSpace returns a colour space for a pattern.
func deviceSpace(name string) *part { return newPart(spacePart, []byte(name), nil, nil) }

// writeSpace writes a part that deviceSpace or spotSpace has made. A pattern has no resources, so the default spaces
// of the page do not reach it. It is given the one that would have taken the place of its own.
func (w *writer) writeSpace(ref pdf.Ref, space *part) {
	var out pdf.Buffer
	switch name := string(space.entries); {
	case space.ink != nil:
		w.appendSpotSpace(&out, *space.ink)
	case name == deviceRGB && w.defaultRGB.Bytes != nil:
		out = w.defaultRGB
	case name == deviceCMYK && w.defaultCMYK.Bytes != nil:
		out = w.defaultCMYK
	default:
		out.Raw(name)
	}
	w.file.Object(ref, &out)
}

// spotSpace returns the colour space of an ink. Its entries serve only to name it,
// since how it is written depends on the file.
func spotSpace(spot display.Spot) *part {
	var entries pdf.Buffer
	appendInks(entries.Name(spot.Name), spot.Inks)
	space := newPart(spacePart, entries.Bytes, nil, nil)
	space.ink = &spot
	return space
}

// appendSpotSpace is called once for each way in which a spot colour is described. It says how a device that lacks
// the ink is to imitate each tint.
func (w *writer) appendSpotSpace(out *pdf.Buffer, spot display.Spot) {
	if slices.Contains(w.inks, spot.Name) {
		w.refuse(managed, nil, "give it the same inks everywhere",
			"does not allow the spot colour %s to stand for two mixtures", spot.Name)
	}
	w.inks = append(w.inks, spot.Name)

	const blend = "<</FunctionType 2/Domain[0 1]/N 1"
	out.Raw("[/Separation").Name(spot.Name)
	if w.defaultCMYK.Bytes != nil {
		// Ghostscript paints nothing for an imitation by inks that are themselves imitated.
		spot.Tint = 100
		out.Raw(deviceRGB + blend + "/C0[1 1 1]/C1[")
		appendRGB(out, spot.Color())
	} else {
		out.Raw(deviceCMYK + blend + "/C0[0 0 0 0]/C1[")
		appendInks(out, spot.Inks)
	}
	out.Raw("]>>]")
}
