package bind

import (
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func inlineAPI() []*script.Function {
	return []*script.Function{
		function("span(...content)", makeSpan),
		function("link(target: string, ...content)", makeLink),
		function("lineBreak()", makeLineBreak),
		function("glue(properties: object|string|number)", makeGlue),
		function("fill(leader?: string)", makeFill),
		function("penalty(cost: number|string, hyphen?: string)", makePenalty),
		function("inlineBox(...content)", makeInlineBox),
		function("dropCap(...content)", makeDropCap),
		function("image(properties: object|string)", makeImage),
		function("formula(...arguments)", makeFormula),
		function("defineMacros(source: string|XmlNode)", defineMacros),
	}
}

var idFields = props.Fields[content.Meta]{{Name: "id", Set: func(m *content.Meta, v *props.Value) { m.ID = v.Text() }}}

func makeSpan(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Group{Meta: r.cursor.Meta(display.RoleNone)}
	return inlineHolder(r, node, &node.Children, args)
}

func makeInlineBox(r *Run, args []script.Value) (script.Value, error) {
	node := &content.InlineBox{Meta: r.cursor.Meta(display.RoleNone)}
	return inlineHolder(r, node, &node.Children, args)
}

func inlineHolder(r *Run, node content.Node, held *[]content.Node, args []script.Value) (script.Value, error) {
	look, children, err := construct(r, idFields, node.Info(), args)
	if err != nil {
		return script.Value{}, err
	}
	*held = children.Nodes
	return r.build.Open(node, look, children)
}

func makeLineBreak(r *Run, _ []script.Value) (script.Value, error) {
	return r.build.Content(&content.LineBreak{Meta: r.cursor.Meta(display.RoleNone)})
}

const mostFill = 1e6

var glueFields = props.Fields[content.Glue]{
	{Name: "width", Set: func(g *content.Glue, v *props.Value) { g.Width = v.Offset() }},
	{Name: "stretch", Set: func(g *content.Glue, v *props.Value) { g.Stretch = v.Length() }},
	{Name: "shrink", Set: func(g *content.Glue, v *props.Value) { g.Shrink = v.Length() }},
	{Name: "fill", Set: func(g *content.Glue, v *props.Value) { g.Fill = v.Number(0, mostFill) }},
	{Name: "leader", Set: func(g *content.Glue, v *props.Value) { g.Leader = v.Text() }},
	{Name: "fixed", Set: func(g *content.Glue, v *props.Value) { g.Fixed = v.Bool() }},
}

func makeGlue(r *Run, args []script.Value) (_ script.Value, err error) {
	node := &content.Glue{Meta: r.cursor.Meta(display.RoleNone)}
	if object := args[0].Object(); object != nil {
		err = glueFields.Read(node, object)
	} else {
		node.Width, err = convert("glue", args[0], (*props.Value).Offset)
	}
	if err != nil {
		return script.Value{}, err
	}
	return r.build.Content(node)
}

func makeFill(r *Run, args []script.Value) (script.Value, error) {
	return r.build.Content(&content.Glue{Meta: r.cursor.Meta(display.RoleNone), Fill: 1, Leader: args[0].Str()})
}

func makePenalty(r *Run, args []script.Value) (script.Value, error) {
	cost, err := convert("penalty", args[0], func(v *props.Value) int {
		if v.Raw.IsNumber() {
			return int(min(max(v.Raw.Int(), content.AlwaysBreak), content.NeverBreak))
		}
		return [...]int{content.NeverBreak, content.AlwaysBreak}[props.Choice[int](v, "never", "always")]
	})
	if err != nil {
		return script.Value{}, err
	}
	return r.build.Content(&content.Penalty{Meta: r.cursor.Meta(display.RoleNone), Cost: cost, Hyphen: args[1].Str()})
}

var dropCapFields = props.Fields[content.DropCap]{
	{Name: "lines", Set: func(d *content.DropCap, v *props.Value) { d.Lines = v.Int(1, 20) }},
	{Name: "gap", Set: func(d *content.DropCap, v *props.Value) { d.Gap = v.Offset() }},
}

func makeDropCap(r *Run, args []script.Value) (script.Value, error) {
	capital := &content.DropCap{Meta: r.cursor.Meta(display.RoleNone), Lines: 3, Gap: content.Em(0.2)}
	look, children, err := construct(r, dropCapFields, capital, args)
	if err != nil {
		return script.Value{}, err
	}
	capital.Style, _ = look.Parts()
	var rest []content.Node
	if capital.Text, rest = cutInitial(children.Nodes); capital.Text == "" {
		return r.build.Value(children)
	}
	return r.build.Value(&fragment.Fragment{
		Nodes: append([]content.Node{capital}, rest...),
		Size:  children.Size + fragment.NodeSize,
		Depth: children.Depth,
	})
}

// cutInitial takes the first letter off some content, with its accents and any quotation mark before it.
// It gives "" if the content does not begin with text.
func cutInitial(nodes []content.Node) (initial string, rest []content.Node) {
	for i, node := range nodes {
		var shortened content.Node
		switch n := node.(type) {
		case *content.Text:
			text := strings.TrimLeft(n.Text, " \t\r\n")
			if text == "" {
				continue
			}
			initial = text[:initialLength(text)]
			after := *n
			after.Text = text[len(initial):]
			after.Pos.Offset += len(n.Text) - len(after.Text)
			shortened = &after
		case *content.Group:
			after := *n
			initial, after.Children = cutInitial(n.Children)
			shortened = &after
		case *content.Label, *content.Step, *content.Bookmark:
			continue
		}
		if initial == "" {
			break
		}
		rest = append(rest, nodes...)
		rest[i] = shortened
		break
	}
	return initial, rest
}

func initialLength(text string) int {
	hasLetter := false
	for i, c := range text {
		switch {
		case hasLetter && !unicode.IsMark(c), unicode.IsSpace(c):
			return i
		case !unicode.IsPunct(c):
			hasLetter = true
		}
	}
	return len(text)
}
