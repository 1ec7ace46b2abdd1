package bind

import (
	"sync"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func blockAPI() []*script.Function {
	return []*script.Function{
		function("box(...content)", func(r *Run, args []script.Value) (script.Value, error) {
			return r.block(display.RoleNone, nil, args)
		}),
		function("paragraph(...content)", func(r *Run, args []script.Value) (script.Value, error) {
			return r.block(display.RoleParagraph, nil, args)
		}),
		function("heading(...content)", func(r *Run, args []script.Value) (script.Value, error) {
			return r.block(display.RoleHeading, plainHeading(), args)
		}),
		function("listing(...content)", (*Run).listing),
		function("inlineCode(...content)", (*Run).inlineCode),
		function("space(height: object|string|number)", (*Run).space),
		function("columns(...content)", (*Run).columns),
		function("firstFit(...alternatives)", (*Run).firstFit),
		function("float(...content)", (*Run).float),
		function("note(...content)", (*Run).note),
		function("fixed(...content)", (*Run).fixed),
	}
}

// plainHeading is how a heading looks until its layout says more.
var plainHeading = sync.OnceValue(func() *props.Look {
	return props.Literal("size", "1.3em", "leading", "1.2em", "weight", "bold", "align", "left", "hyphenate", "no",
		"margin", "1.2em 0 0.6em", "keepTogether", "yes", "keepWithNext", "yes")
})

type blockSettings struct {
	id     string
	marker script.Value
	shape  []content.LineShape
}

var blockFields = props.Fields[blockSettings]{
	{Name: "id", Set: func(b *blockSettings, v *props.Value) { b.id = v.Text() }},
	{Name: "marker", Set: func(b *blockSettings, v *props.Value) { b.marker = v.Raw }},
	{Name: "shape", Set: func(b *blockSettings, v *props.Value) { b.shape = lineShapes(v) }},
}

// lineShapes reads [[indent, width], ...], with a pair for each line.
func lineShapes(v *props.Value) (shapes []content.LineShape) {
	v.Each(func(line *props.Value) {
		pair := line.Raw.Object()
		if pair == nil || pair.Len() < 1 || pair.Len() > 2 {
			line.Fail("", "expected an array with [indent, width] for each line")
			return
		}
		var shape content.LineShape
		line.Part(pair.At(0), func(v *props.Value) { shape.Indent = v.Offset() })
		if pair.Len() == 2 {
			line.Part(pair.At(1), func(v *props.Value) { shape.Width = v.Size() })
		}
		shapes = append(shapes, shape)
	})
	return shapes
}

func (r *Run) block(role display.Role, base *props.Look, args []script.Value) (script.Value, error) {
	node := &content.Block{Meta: r.meta(role)}
	if object, _ := properties(args); object == nil {
		children, err := r.gather(args...)
		if err != nil {
			return script.Value{}, err
		}
		node.Children = children.nodes
		return r.open(node, base, children)
	}
	var settings blockSettings
	look, children, err := construct(r, blockFields, &settings, args)
	if err != nil {
		return script.Value{}, err
	}
	marker, err := r.gather(settings.marker)
	if err != nil {
		return script.Value{}, err
	}
	node.ID, node.Marker, node.Shape, node.Children = settings.id, marker.node(), settings.shape, children.nodes
	return r.open(node, r.program.looks.Merge(base, look), children, marker, &piece{size: int64(32 * len(node.Shape))})
}

var spaceFields = props.Fields[content.Space]{
	{Name: "height", Set: func(s *content.Space, v *props.Value) { s.Height = v.Offset() }},
	{Name: "fill", Set: func(s *content.Space, v *props.Value) { s.Fill = v.Number(0, mostFill) }},
}

func (r *Run) space(args []script.Value) (_ script.Value, err error) {
	node := &content.Space{Meta: r.meta(display.RoleNone)}
	if object := args[0].Object(); object != nil {
		err = spaceFields.Read(node, object)
	} else {
		node.Height, err = convert("space", args[0], (*props.Value).Offset)
	}
	if err != nil {
		return script.Value{}, err
	}
	return r.content(node)
}

var columnsFields = props.Fields[content.Columns]{
	{Name: "count", Set: func(c *content.Columns, v *props.Value) { c.Count = v.Int(1, 20) }},
	{Name: "gap", Set: func(c *content.Columns, v *props.Value) { c.Gap = v.Length() }},
	{Name: "rule", Set: func(c *content.Columns, v *props.Value) { c.Rule = v.Stroke() }},
	{Name: "balance", Set: func(c *content.Columns, v *props.Value) { c.Unbalanced = !v.Bool() }},
}

func (r *Run) columns(args []script.Value) (script.Value, error) {
	node := &content.Columns{Meta: r.meta(display.RoleNone), Count: 2, Gap: content.Em(1.6)}
	children, err := enclose(r, columnsFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	if node.Count == 1 {
		return r.value(children)
	}
	node.Children = children.nodes
	return r.content(node, children)
}

func (r *Run) firstFit(args []script.Value) (script.Value, error) {
	node := &content.FirstFit{Meta: r.meta(display.RoleNone)}
	var inside []*piece
	for _, v := range args {
		alternative, err := r.gather(v)
		if err != nil {
			return script.Value{}, err
		}
		if len(alternative.nodes) > 0 {
			node.Alternatives, inside = append(node.Alternatives, alternative.node()), append(inside, alternative)
		}
	}
	return r.content(node, inside...)
}

var floatFields = props.Fields[content.Float]{
	{Name: "side", Set: func(f *content.Float, v *props.Value) {
		f.Side = props.Choice[content.Side](v, "auto", "top", "bottom", "left", "right")
	}},
	{Name: "width", Set: func(f *content.Float, v *props.Value) { f.Width = v.Length() }},
	{Name: "gap", Set: func(f *content.Float, v *props.Value) { f.Gap = v.Length() }},
	{Name: "spanColumns", Set: func(f *content.Float, v *props.Value) { f.SpanColumns = v.Bool() }},
}

func (r *Run) float(args []script.Value) (script.Value, error) {
	node := &content.Float{Meta: r.meta(display.RoleNone), Gap: content.Em(1.2)}
	children, err := enclose(r, floatFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	node.Children = children.nodes
	return r.content(node, children)
}

var noteFields = props.Fields[content.Note]{
	{Name: "side", Set: func(n *content.Note, v *props.Value) { n.InMargin = props.Choice[int](v, "foot", "margin") == 1 }},
}

func (r *Run) note(args []script.Value) (script.Value, error) {
	node := &content.Note{Meta: r.meta(display.RoleNote)}
	children, err := enclose(r, noteFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	node.Children = children.nodes
	return r.content(node, children)
}

var fixedFields = props.Fields[content.Fixed]{
	{Name: "x", Set: func(f *content.Fixed, v *props.Value) { f.X = v.Offset() }},
	{Name: "y", Set: func(f *content.Fixed, v *props.Value) { f.Y = v.Offset() }},
	{Name: "width", Set: func(f *content.Fixed, v *props.Value) { f.Width = v.Length() }},
	{Name: "behind", Set: func(f *content.Fixed, v *props.Value) { f.Behind = v.Bool() }},
}

func (r *Run) fixed(args []script.Value) (script.Value, error) {
	node := &content.Fixed{Meta: r.meta(display.RoleNone), PlacedBy: r.layoutLine()}
	children, err := enclose(r, fixedFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	node.Children = children.nodes
	return r.content(node, children)
}
