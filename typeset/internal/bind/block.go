package bind

import (
	"sync"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func blockAPI() []*script.Function {
	return []*script.Function{
		function("box(...content)", func(r *Run, args []script.Value) (script.Value, error) {
			return makeBlock(r, display.RoleNone, nil, args)
		}),
		function("paragraph(...content)", func(r *Run, args []script.Value) (script.Value, error) {
			return makeBlock(r, display.RoleParagraph, nil, args)
		}),
		function("heading(...content)", func(r *Run, args []script.Value) (script.Value, error) {
			return makeBlock(r, display.RoleHeading, plainHeading(), args)
		}),
		function("listing(...content)", makeListing),
		function("inlineCode(...content)", makeInlineCode),
		function("space(height: object|string|number)", makeSpace),
		function("columns(...content)", makeColumns),
		function("flex(...content)", makeFlex),
		function("grid(...content)", makeGrid),
		function("firstFit(...alternatives)", makeFirstFit),
		function("float(...content)", makeFloat),
		function("note(...content)", makeNote),
		function("fixed(...content)", makeFixed),
	}
}

// plainHeading is how a heading looks until its layout says more.
var plainHeading = sync.OnceValue(func() *cascade.Look {
	return cascade.Fixed("size", "1.3em", "leading", "1.2em", "weight", "bold", "align", "left", "hyphenate", "no",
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

func makeBlock(r *Run, role display.Role, base *cascade.Look, args []script.Value) (script.Value, error) {
	node := &content.Block{Meta: r.cursor.Meta(role)}
	if object, _ := properties(args); object == nil {
		children, err := r.build.Gather(args...)
		if err != nil {
			return script.Value{}, err
		}
		node.Children = children.Nodes
		return r.build.Open(node, base, children)
	}
	var settings blockSettings
	look, children, err := construct(r, blockFields, &settings, args)
	if err != nil {
		return script.Value{}, err
	}
	marker, err := r.build.Gather(settings.marker)
	if err != nil {
		return script.Value{}, err
	}
	node.ID = settings.id
	node.Marker = marker.Node()
	node.Shape = settings.shape
	node.Children = children.Nodes
	const lineShapeSize = 32
	shape := &fragment.Fragment{Size: int64(lineShapeSize * len(node.Shape))}
	return r.build.Open(node, r.looks.Merge(base, look), children, marker, shape)
}

var spaceFields = props.Fields[content.Space]{
	{Name: "height", Set: func(s *content.Space, v *props.Value) { s.Height = v.Offset() }},
	{Name: "fill", Set: func(s *content.Space, v *props.Value) { s.Fill = v.Number(0, mostFill) }},
}

func makeSpace(r *Run, args []script.Value) (_ script.Value, err error) {
	node := &content.Space{Meta: r.cursor.Meta(display.RoleNone)}
	if object := args[0].Object(); object != nil {
		err = spaceFields.Read(node, object)
	} else {
		node.Height, err = convert("space", args[0], (*props.Value).Offset)
	}
	if err != nil {
		return script.Value{}, err
	}
	return r.build.Content(node)
}

var columnsFields = props.Fields[content.Columns]{
	{Name: "count", Set: func(c *content.Columns, v *props.Value) { c.Count = v.Int(1, 20) }},
	{Name: "gap", Set: func(c *content.Columns, v *props.Value) { c.Gap = v.Length() }},
	{Name: "rule", Set: func(c *content.Columns, v *props.Value) { c.Rule = v.Stroke() }},
	{Name: "balance", Set: func(c *content.Columns, v *props.Value) { c.Unbalanced = !v.Bool() }},
}

func makeColumns(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Columns{Meta: r.cursor.Meta(display.RoleNone), Count: 2, Gap: content.Em(1.6)}
	children, err := enclose(r, columnsFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	if node.Count == 1 {
		return r.build.Value(children)
	}
	node.Children = children.Nodes
	return r.build.Content(node, children)
}

func makeFirstFit(r *Run, args []script.Value) (script.Value, error) {
	node := &content.FirstFit{Meta: r.cursor.Meta(display.RoleNone)}
	var inside []*fragment.Fragment
	for _, v := range args {
		alternative, err := r.build.Gather(v)
		if err != nil {
			return script.Value{}, err
		}
		if len(alternative.Nodes) > 0 {
			node.Alternatives = append(node.Alternatives, alternative.Node())
			inside = append(inside, alternative)
		}
	}
	return r.build.Content(node, inside...)
}

var floatFields = props.Fields[content.Float]{
	{Name: "side", Set: func(f *content.Float, v *props.Value) {
		f.Side = props.Choice[content.Side](v, "auto", "top", "bottom", "left", "right", "here")
	}},
	{Name: "width", Set: func(f *content.Float, v *props.Value) { f.Width = v.Length() }},
	{Name: "gap", Set: func(f *content.Float, v *props.Value) { f.Gap = v.Length() }},
	{Name: "spanColumns", Set: func(f *content.Float, v *props.Value) { f.SpanColumns = v.Bool() }},
}

func makeFloat(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Float{Meta: r.cursor.Meta(display.RoleNone), Gap: content.Em(1.2)}
	children, err := enclose(r, floatFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	node.Children = children.Nodes
	return r.build.Content(node, children)
}

var noteFields = props.Fields[content.Note]{
	{Name: "side", Set: func(n *content.Note, v *props.Value) {
		n.InMargin = props.Choice[int](v, "foot", "margin") == 1
	}},
}

func makeNote(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Note{Meta: r.cursor.Meta(display.RoleNote)}
	children, err := enclose(r, noteFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	node.Children = children.Nodes
	return r.build.Content(node, children)
}

var fixedFields = props.Fields[content.Fixed]{
	{Name: "x", Set: func(f *content.Fixed, v *props.Value) { f.X = v.Offset() }},
	{Name: "y", Set: func(f *content.Fixed, v *props.Value) { f.Y = v.Offset() }},
	{Name: "width", Set: func(f *content.Fixed, v *props.Value) { f.Width = v.Length() }},
	{Name: "behind", Set: func(f *content.Fixed, v *props.Value) { f.Behind = v.Bool() }},
	{Name: "replacesFooter", Set: func(f *content.Fixed, v *props.Value) { f.ReplacesFooter = v.Bool() }},
}

func makeFixed(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Fixed{Meta: r.cursor.Meta(display.RoleNone), PlacedBy: r.cursor.LayoutLine()}
	children, err := enclose(r, fixedFields, node, args)
	if err != nil {
		return script.Value{}, err
	}
	node.Children = children.Nodes
	return r.build.Content(node, children)
}
