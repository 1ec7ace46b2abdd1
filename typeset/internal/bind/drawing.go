package bind

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

func graphicsAPI() []*script.Function {
	return []*script.Function{
		function("drawing(properties: object, draw: function)", makeDrawing),
		function("svg(node: XmlNode, properties?: object)", makeSVG),
		function("barcode(properties: object|string, text?: string|int)", makeBarcode),
		function("pdfPageCount(path: string)", pdfPageCount),
	}
}

// pictureFields are what images, drawings and barcodes have in common.
var pictureFields = props.Fields[content.Image]{
	{Name: "alt", Set: func(i *content.Image, v *props.Value) {
		if i.Alt = v.Text(); i.Alt == "" {
			i.Role = display.RoleArtifact
		}
	}},
	{Name: "width", Set: func(i *content.Image, v *props.Value) { i.Width = v.Size() }},
	{Name: "height", Set: func(i *content.Image, v *props.Value) { i.Height = v.Size() }},
	{Name: "valign", Set: func(i *content.Image, v *props.Value) { i.VAlign = v.VAlign() }},
	{Name: "borderRadius", Set: func(i *content.Image, v *props.Value) { i.Fitting.Radii = new(v.Radii()) }},
	{Name: "objectFit", Set: func(i *content.Image, v *props.Value) { i.Fitting.Fit = v.Fit() }},
	{Name: "objectPosition", Set: func(i *content.Image, v *props.Value) {
		i.Fitting.Position = content.Set(v.Position())
	}},
}

// readPicture reads the properties of a picture with some of its own. The object may be nil.
func readPicture[T any](r *Run, own props.Fields[T], target *T, object *script.Object) (*content.Image, error) {
	node := &content.Image{Meta: r.cursor.Meta(display.RoleFigure)}
	rest, err := pictureFields.Take(node, props.Settings(nil, object))
	if err == nil {
		rest, err = own.Take(target, rest)
	}
	if len(rest) > 0 {
		err = cascade.Unknown(rest[0].Name, pictureFields.Names(), own.Names())
	}
	return node, err
}

var aspectFields = props.Fields[float64]{{Name: "aspect", Set: func(aspect *float64, v *props.Value) {
	if *aspect = v.Number(0, 1000); *aspect < 0.001 {
		v.Fail("", "the ratio of width to height must be above zero")
	}
}}}

// makeDrawing draws at once, unless its size is a share of a room that only layout will know.
func makeDrawing(r *Run, args []script.Value) (script.Value, error) {
	var aspect float64
	node, err := readPicture(r, aspectFields, &aspect, args[0].Object())
	if err != nil {
		return script.Value{}, err
	}
	if node.Width.IsZero() || node.Height.IsZero() && aspect == 0 {
		return script.Value{}, report.Misuse("", "a drawing needs a width, and a height or an aspect")
	}
	width := max(resolveLength(r, node.Width), 1e-3)
	draw := args[1]
	height := cmp.Or(resolveLength(r, node.Height), width/display.Pt(aspect))
	if node.Width.Percent != 0 || node.Height.Percent != 0 {
		node.Source = &content.Sketch{Width: width, Height: height, Draw: drawLater(r, draw)}
		return r.build.Content(node)
	}
	c, err := paintCanvas(r, draw, width, height, sizeOf(r.cursor.Inherited()))
	if err != nil {
		return script.Value{}, err
	}
	node.Source = &content.Drawing{Width: width, Height: height, Marks: c.marks}
	return r.build.Content(node, &c.weight)
}

func paintCanvas(r *Run, draw script.Value, width, height, em display.Pt) (*canvas, error) {
	c := &canvas{width: width, height: height, em: em}
	c.self = r.script.NewHost(canvasClass(), c)
	_, err := r.script.Call(draw, c.self)
	c.isFinished = true
	return c, err
}

// drawLater returns what draws on behalf of layout, as if the rules were still at their present place.
func drawLater(r *Run, draw script.Value) func(width, height, em display.Pt) ([]content.Mark, error) {
	later := newCallback(r, draw)
	inherited := slices.Clone(r.cursor.Inherited())
	return func(width, height, em display.Pt) (marks []content.Mark, err error) {
		size := &content.Style{Size: content.Set(content.Length{Pt: em})}
		err = later.revisit(slices.Concat(inherited, []*content.Style{size}), func() error {
			c, err := paintCanvas(r, draw, width, height, em)
			marks = c.marks
			return err
		})
		return marks, err
	}
}
