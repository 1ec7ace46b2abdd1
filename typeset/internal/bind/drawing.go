package bind

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func graphicsAPI() []*script.Function {
	return []*script.Function{
		function("drawing(properties: object, draw: function)", (*Run).drawing),
		function("svg(node: XmlNode, properties?: object)", (*Run).svg),
		function("barcode(properties: object|string, text?: string|int)", (*Run).barcode),
		function("pdfPageCount(path: string)", (*Run).pdfPageCount),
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
}

// readPicture reads the properties of a picture with some of its own. The object may be nil.
func readPicture[T any](r *Run, own props.Fields[T], target *T, object *script.Object) (*content.Image, error) {
	node := &content.Image{Meta: r.meta(display.RoleFigure)}
	rest, err := pictureFields.Take(node, props.Settings(nil, object))
	if err == nil {
		rest, err = own.Take(target, rest)
	}
	if len(rest) > 0 {
		err = props.Unknown(rest[0].Name, pictureFields.Names(), own.Names())
	}
	return node, err
}

var aspectFields = props.Fields[float64]{{Name: "aspect", Set: func(aspect *float64, v *props.Value) {
	if *aspect = v.Number(0, 1000); *aspect < 0.001 {
		v.Fail("", "the ratio of width to height must be above zero")
	}
}}}

// drawing draws at once, unless its size is a share of a room that only layout will know.
func (r *Run) drawing(args []script.Value) (script.Value, error) {
	var aspect float64
	node, err := readPicture(r, aspectFields, &aspect, args[0].Object())
	if err != nil {
		return script.Value{}, err
	}
	if node.Width.IsZero() || node.Height.IsZero() && aspect == 0 {
		return script.Value{}, misuse("", "a drawing needs a width, and a height or an aspect")
	}
	width, draw := max(r.resolveLength(node.Width), 1e-3), args[1]
	height := cmp.Or(r.resolveLength(node.Height), width/display.Pt(aspect))
	if node.Width.Percent != 0 || node.Height.Percent != 0 {
		node.Source = &content.Sketch{Width: width, Height: height, Draw: r.drawLater(draw)}
		return r.content(node)
	}
	c, err := r.paint(draw, width, height, r.sizeOf(r.inherited))
	if err != nil {
		return script.Value{}, err
	}
	node.Source = &content.Drawing{Width: width, Height: height, Marks: c.marks}
	return r.content(node, &c.weight)
}

func (r *Run) paint(draw script.Value, width, height, em display.Pt) (*canvas, error) {
	c := &canvas{width: width, height: height, em: em}
	c.self = r.c.NewHost(canvasClass(), c)
	_, err := r.c.Call(draw, c.self)
	c.isFinished = true
	return c, err
}

// drawLater returns what draws on behalf of layout, as if the rules were still at their present place.
func (r *Run) drawLater(draw script.Value) func(width, height, em display.Pt) ([]content.Mark, error) {
	at, inherited := place{node: r.at.node, mode: r.at.mode}, slices.Clone(r.inherited)
	r.callbacks = append(r.callbacks, draw)
	return func(width, height, em display.Pt) ([]content.Mark, error) {
		outer, outerStyles := r.at, r.inherited
		defer func() { r.at, r.inherited = outer, outerStyles }()
		r.at, r.inherited = at, slices.Concat(inherited, []*content.Style{{Size: content.Set(content.Length{Pt: em})}})
		c, err := r.paint(draw, width, height, em)
		if err != nil {
			r.blame(err, at.node)
			return nil, r.diagnose(err)
		}
		return c.marks, nil
	}
}
