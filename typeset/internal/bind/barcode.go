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
	isLinear, hasCaption bool
	level                barcodes.Level
	color                display.Color
	background           content.Opt[display.Color]
	// quietZone, if it is set, takes the place of the standard's, which depends on the size of a module.
	quietZone content.Opt[content.Length]
}

var barcodeFields = props.Fields[barcodeSettings]{
	{Name: "type", Set: func(b *barcodeSettings, v *props.Value) {
		b.isLinear = props.Choice[int](v, "qr", "code128") == 1
	}},
	{Name: "level", Set: func(b *barcodeSettings, v *props.Value) {
		b.level = props.Choice[barcodes.Level](v, "L", "M", "Q", "H")
	}},
	{Name: "quietZone", Set: func(b *barcodeSettings, v *props.Value) {
		length := v.Length()
		if length.Pt < 0 || length.Em < 0 || length.Percent != 0 {
			v.Fail("", "expected a length such as 5mm, or 0")
		}
		b.quietZone = content.Set(length)
	}},
	{Name: "caption", Set: func(b *barcodeSettings, v *props.Value) { b.hasCaption = v.Bool() }},
	{Name: "color", Set: func(b *barcodeSettings, v *props.Value) { b.color = v.Color() }},
	{Name: "background", Set: func(b *barcodeSettings, v *props.Value) { b.background = v.Fill() }},
}

// The natural sizes, and the narrowest module that common printers and scanners manage.
const (
	millimetre     display.Pt = 72 / 25.4
	qrModule                  = 0.6 * millimetre
	barModule                 = 0.33 * millimetre
	barHeight                 = 12 * millimetre
	smallestModule            = 0.16 * millimetre
)

// quietZone is the light margin on each side of a symbol: a number of modules, or a fixed length.
type quietZone struct{ modules, fixed display.Pt }

// widthOf returns the width of a symbol and its quiet zone, for a size of module.
func (z quietZone) widthOf(symbol barcodes.Symbol, module display.Pt) display.Pt {
	return (display.Pt(symbol.Columns)+2*z.modules)*module + 2*z.fixed
}

// within returns the width of the quiet zone on one side, when it shares a width with its symbol.
func (z quietZone) within(symbol barcodes.Symbol, width display.Pt) display.Pt {
	return min(z.fixed, width/2) + z.modules*width/(display.Pt(symbol.Columns)+2*z.modules)
}

func makeBarcode(r *Run, args []script.Value) (script.Value, error) {
	b := &barcodeSettings{level: 1, background: content.Set(display.Color{R: 255, G: 255, B: 255})}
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
	symbol, err := b.encode(text)
	if err != nil {
		return placeholder(r, diag.Errorf(node.Pos, "barcode: %w", err), "no barcode")
	}
	if node.Alt == "" {
		node.Alt = text
	}
	zone := quietZone{modules: display.Pt(symbol.QuietZone)}
	if b.quietZone.IsSet {
		zone = quietZone{fixed: resolveLength(r, b.quietZone.Value)}
	}
	width := resolveLength(r, node.Width)
	if !node.Width.IsZero() && width <= 2*zone.fixed {
		return script.Value{}, report.Misuse("the width includes the quiet zone on both sides",
			"barcode: the quiet zone leaves no room for the symbol")
	}
	if least := zone.widthOf(symbol, smallestModule); !node.Width.IsZero() && width < least {
		needed := least/millimetre + 0.5
		r.log.Add(diag.Warningf(node.Pos, "the barcode is too narrow to be scanned: it needs %.0fmm", needed))
	}
	sketch := &content.Sketch{Width: zone.widthOf(symbol, qrModule), Height: zone.widthOf(symbol, qrModule)}
	if b.isLinear {
		sketch.Width = zone.widthOf(symbol, barModule)
		sketch.Height = barHeight
		if node.Height.IsZero() {
			node.Height.Pt = barHeight
		}
		if node.Width.IsZero() {
			node.Width.Pt = sketch.Width
		}
	}
	sketch.Draw = func(width, height, em display.Pt) ([]content.Mark, error) {
		caption := &content.Text{Meta: content.Meta{Pos: node.Pos}, Text: text}
		return b.marks(symbol, zone, display.Rect{Width: width, Height: height}, em, caption), nil
	}
	node.Source = sketch
	return r.build.Content(node, &fragment.Fragment{Size: int64(symbol.Columns*symbol.Rows) * pointSize})
}

func (b *barcodeSettings) encode(text string) (barcodes.Symbol, error) {
	if b.isLinear {
		return barcodes.Code128(text)
	}
	return barcodes.QR(text, b.level)
}

func (b *barcodeSettings) marks(
	symbol barcodes.Symbol, zone quietZone, area display.Rect, em display.Pt, text *content.Text,
) (marks []content.Mark) {
	if b.background.IsSet {
		paper := &content.Shape{Shape: display.Shape{Fill: display.Solid(b.background.Value)}}
		paper.Path.Rect(area)
		marks = append(marks, paper)
	}
	side := min(area.Width, area.Height)
	switch {
	case !b.isLinear:
		area = display.Rect{X: (area.Width - side) / 2, Y: (area.Height - side) / 2, Width: side, Height: side}
	case b.hasCaption:
		const widestCharacter = 0.6
		size := min(0.8*em, area.Height/4, area.Width/display.Pt(len(text.Text))/widestCharacter)
		look := &content.Style{
			Font:  content.Set("monospace"),
			Size:  content.Set(content.Length{Pt: size}),
			Color: content.Set(b.color),
		}
		marks = append(marks, &content.Inset{
			At: display.Point{X: area.Width / 2, Y: area.Height - size/4}, Align: content.Center,
			Content: &content.Group{Meta: text.Meta, Style: look, Children: []content.Node{text}},
		})
		area.Height -= 1.2 * size
	}
	margin := zone.within(symbol, area.Width)
	area.X += margin
	area.Width -= 2 * margin
	if !b.isLinear {
		area.Y += margin
		area.Height -= 2 * margin
	}
	return append(marks, &content.Shape{Shape: display.Shape{Path: symbol.Path(area), Fill: display.Solid(b.color)}})
}
