package bind

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/barcodes"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

type barcodeSettings struct {
	barcodes.Options
	caption    barcodes.Choice
	color      display.Color
	background content.Opt[display.Color]
	// module and quietZone, if they are set, take the place of the standard's.
	module, quietZone content.Opt[content.Length]
}

func choiceOf(v *props.Value) barcodes.Choice {
	if v.Bool() {
		return barcodes.Yes
	}
	return barcodes.No
}

var barcodeFields = props.Fields[barcodeSettings]{
	{Name: "type", Set: func(b *barcodeSettings, v *props.Value) {
		b.Type = props.Choice[barcodes.Type](v, barcodes.TypeNames()...)
	}},
	{Name: "level", Set: func(b *barcodeSettings, v *props.Value) {
		b.Level = props.Choice[barcodes.Level](v, "L", "M", "Q", "H")
	}},
	{Name: "module", Set: func(b *barcodeSettings, v *props.Value) {
		length := v.Length()
		if length.IsZero() || length.Pt < 0 || length.Em < 0 || length.Percent != 0 {
			v.Fail("", "expected a length such as 0.33mm")
		}
		b.module = content.Set(length)
	}},
	{Name: "quietZone", Set: func(b *barcodeSettings, v *props.Value) {
		length := v.Length()
		if length.Pt < 0 || length.Em < 0 || length.Percent != 0 {
			v.Fail("", "expected a length such as 5mm, or 0")
		}
		b.quietZone = content.Set(length)
	}},
	{Name: "caption", Set: func(b *barcodeSettings, v *props.Value) { b.caption = choiceOf(v) }},
	{Name: "check", Set: func(b *barcodeSettings, v *props.Value) { b.Check = choiceOf(v) }},
	{Name: "gs1", Set: func(b *barcodeSettings, v *props.Value) { b.GS1 = choiceOf(v) }},
	{Name: "eci", Set: func(b *barcodeSettings, v *props.Value) { b.ECI = choiceOf(v) }},
	{Name: "color", Set: func(b *barcodeSettings, v *props.Value) { b.color = v.Color() }},
	{Name: "background", Set: func(b *barcodeSettings, v *props.Value) { b.background = v.Fill() }},
}

const millimetre display.Pt = 72 / 25.4

func makeBarcode(r *Run, args []script.Value) (script.Value, error) {
	b := &barcodeSettings{
		Options:    barcodes.Options{Level: 1},
		background: content.Set(display.Color{R: 255, G: 255, B: 255}),
	}
	node, err := readPicture(r, barcodeFields, b, args[0].Object())
	text := args[0].Str()
	if err == nil && !args[1].IsNull() {
		if text != "" {
			return script.Value{}, report.Misuse(`write barcode({ type: "code128" }, text)`,
				"properties must be the first argument")
		}
		text, err = r.script.ToString(args[1])
	}
	if err != nil {
		return script.Value{}, err
	}
	symbol, err := barcodes.Encode(text, b.Options)
	if err != nil {
		return placeholder(r, diag.Errorf(node.Pos, "barcode: %w", err), "no barcode")
	}
	if symbol.Warning != "" {
		r.log.Add(diag.Warningf(node.Pos, "barcode: %s", symbol.Warning))
	}
	if node.Alt == "" {
		node.Alt = symbol.Text
	}
	picture := b.pictureOf(r, symbol, node.Pos)
	if err := sizeBarcode(r, node, picture); err != nil {
		return script.Value{}, err
	}
	return r.build.Content(node, &fragment.Fragment{Size: int64(symbol.Columns*symbol.Rows) * pointSize})
}

func (b *barcodeSettings) pictureOf(r *Run, symbol barcodes.Symbol, pos diag.Pos) *barcodes.Picture {
	picture := &barcodes.Picture{
		Symbol: symbol, Color: b.color, Background: b.background, Pos: pos,
		HasCaption: b.caption == barcodes.Yes || b.caption == barcodes.Auto && symbol.NeedsCaption,
	}
	if b.quietZone.IsSet {
		picture.QuietZone = barcodes.Margins{}
		picture.Margin = resolveLength(r, b.quietZone.Value)
	}
	if b.module.IsSet {
		picture.Module = resolveLength(r, b.module.Value)
		picture.IsExact = true
	}
	return picture
}

// sizeBarcode makes the picture the node's source. Layout may yet shrink it, if its room is too small.
func sizeBarcode(r *Run, node *content.Image, picture *barcodes.Picture) error {
	switch {
	case node.Width.IsZero():
	case picture.IsExact:
		return report.Misuse("give only one of them", "barcode: the module decides the width")
	case resolveLength(r, node.Width) <= 2*picture.Margin:
		return report.Misuse("the width includes the quiet zone on both sides",
			"barcode: the quiet zone leaves no room for the symbol")
	}
	width, height := picture.Size(sizeOf(r.cursor.Inherited()))
	// A retail code is magnified as a whole. Other bars keep their height whatever their width.
	if node.Height.IsZero() && picture.IsLinear() && picture.Digits == nil {
		node.Height.Pt = height
	}
	if node.Width.IsZero() && (picture.IsLinear() || picture.IsExact) {
		node.Width.Pt = width
	}
	hasWarned := false
	draw := func(width, height, em display.Pt) ([]content.Mark, error) {
		const rounding = 1e-4
		module := picture.ModuleIn(width, height) * (1 + rounding)
		if picture.IsExact && module < picture.Module {
			const format = "the barcode does not fit with modules of %.3gmm: it needs a width of %.1fmm"
			needed := picture.WidthFor(picture.Module) / millimetre
			return nil, diag.Errorf(node.Pos, format, picture.Module/millimetre, needed)
		}
		if picture.IsExact {
			module = picture.Module * (1 + rounding)
		}
		if module < picture.LeastModule && !hasWarned {
			hasWarned = true
			needed := picture.WidthFor(picture.LeastModule)/millimetre + 0.5
			r.log.Add(diag.Warningf(node.Pos, "the barcode is too narrow to be scanned: it needs %.0fmm", needed))
		}
		return picture.Marks(width, height, em), nil
	}
	node.Source = &content.Sketch{Width: width, Height: height, Draw: draw}
	return nil
}
