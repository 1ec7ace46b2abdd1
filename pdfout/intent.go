package pdfout

import "github.com/kitty-typeset/kitty/pdfout/internal/pdf"

// manageColor writes the output intent, and says what colours of another kind than its own mean.
func (w *writer) manageColor() {
	if w.Standards&managed == 0 && w.Profile == nil {
		return
	}
	output := sRGB()
	if w.Profile != nil {
		output, _ = readProfile(w.Profile) // Check has read it.
	}
	outputRef := w.writeProfile(output)
	w.file.SetOutputIntent(output.data, output.components)
	w.intents.Raw("/OutputIntents[")
	// A file that claims no standard names its press in the way of PDF/X.
	if w.Standards&X4 != 0 || w.Standards&archival == 0 {
		w.appendIntent("GTS_PDFX", output.name, outputRef)
	}
	if w.Standards&archival != 0 {
		w.appendIntent("GTS_PDFA1", output.name, outputRef)
	}
	w.intents.Raw("]")

	screenRef := outputRef
	if w.Profile != nil {
		screenRef = w.writeProfile(sRGB())
		w.defaultRGB.Raw("[/ICCBased").Ref(screenRef).Raw("]")
	}
	if output.components != componentsOfSpaces["CMYK"] {
		w.describeInksOnScreen(screenRef)
	}
}

// appendDefaultSpaces appends entries for the colour spaces of a page's or a form's resources.
func (w *writer) appendDefaultSpaces(out *pdf.Buffer) {
	if w.defaultRGB.Bytes != nil {
		out.Raw("/DefaultRGB").Append(w.defaultRGB.Bytes)
	}
	if w.defaultCMYK.Bytes != nil {
		out.Raw("/DefaultCMYK").Append(w.defaultCMYK.Bytes)
	}
}

func (w *writer) writeProfile(p profile) pdf.Ref {
	ref := w.file.Reserve()
	entries := w.scratch.Reset().Raw("/N").Int(p.components)
	w.file.Deflated(ref, entries, w.effort.Deflate(nil, p.data))
	return ref
}

func (w *writer) appendIntent(kind, name string, profile pdf.Ref) {
	w.intents.Raw("<</Type/OutputIntent/S").Name(kind)
	w.intents.Raw("/OutputConditionIdentifier").Text(name).Raw("/Info").Text(name)
	w.intents.Raw("/DestOutputProfile").Ref(profile).Raw(">>")
}

// inksToRGB is a function that mixes inks as [display.CMYK] does. PDF's subset of PostScript has no loops, so the
// step for each ink is written out. The comments show the stack.
const inksToRGB = "{" + // cyan magenta yellow black
	"1 exch sub 4 1 roll " + // light cyan magenta yellow, where light is what the black lets through
	"1 exch sub 3 index mul 3 1 roll " + // light blue cyan magenta
	"1 exch sub 3 index mul 3 1 roll " + // light green blue cyan
	"1 exch sub 3 index mul 3 1 roll " + // light red green blue
	"4 -1 roll pop}" // red green blue

// describeInksOnScreen gives inks a meaning where no press's profile does.
func (w *writer) describeInksOnScreen(screenProfile pdf.Ref) {
	mix := w.file.Reserve()
	entries := w.scratch.Reset().Raw("/FunctionType 4/Domain[0 1 0 1 0 1 0 1]/Range[0 1 0 1 0 1]")
	w.file.Stream(mix, entries, []byte(inksToRGB))
	w.defaultCMYK.Raw("[/DeviceN[/Cyan/Magenta/Yellow/Black]")
	w.defaultCMYK.Raw("[/ICCBased").Ref(screenProfile).Raw("]").Ref(mix).Raw("]")
}
