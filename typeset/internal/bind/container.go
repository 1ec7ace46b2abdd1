package bind

import (
	"fmt"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

// containerSettings are what flex and grid take beside the properties of a box.
type containerSettings struct {
	id string
	// declarations are those that the short names stand for.
	declarations []cascade.Declaration
}

var containerID = props.Field[containerSettings]{
	Name: "id",
	Set:  func(s *containerSettings, v *props.Value) { s.id = v.Text() },
}

var flexFields = props.Fields[containerSettings]{
	containerID,
	{Name: "direction", Set: shortFor("flexDirection")},
	{Name: "wrap", Set: shortFor("flexWrap")},
}

var gridFields = props.Fields[containerSettings]{
	containerID,
	{Name: "columns", Set: countOr("gridTemplateColumns", "minmax(0, 1fr)")},
	{Name: "rows", Set: countOr("gridTemplateRows", "1fr")},
	{Name: "areas", Set: shortFor("gridTemplateAreas")},
}

func shortFor(property string) func(*containerSettings, *props.Value) {
	return func(s *containerSettings, v *props.Value) {
		s.declarations = append(s.declarations, cascade.Declaration{Name: property, Value: v.Literal})
	}
}

// countOr is shortFor a template, which may also be given as a count of equal tracks.
func countOr(property, track string) func(*containerSettings, *props.Value) {
	return func(s *containerSettings, v *props.Value) {
		isCount := v.Raw.IsNumber()
		if v.Raw.Kind() == script.KindString {
			_, unit, isDimension := css.ParseDimension(v.Text())
			isCount = isDimension && unit == ""
		}
		if isCount {
			v.Literal = cascade.Text(fmt.Sprintf("repeat(%d, %s)", v.Int(1, content.MostTracks), track))
		}
		shortFor(property)(s, v)
	}
}

func makeFlex(r *Run, args []script.Value) (script.Value, error) {
	return makeContainer(r, "flex", flexFields, args)
}

func makeGrid(r *Run, args []script.Value) (script.Value, error) {
	return makeContainer(r, "grid", gridFields, args)
}

func makeContainer(r *Run, kind string, own props.Fields[containerSettings], args []script.Value) (script.Value, error) {
	settings := containerSettings{declarations: []cascade.Declaration{{Name: "display", Value: cascade.Text(kind)}}}
	look, children, err := construct(r, own, &settings, args)
	if err != nil {
		return script.Value{}, err
	}
	base, err := r.looks.Of(settings.declarations)
	if err != nil {
		return script.Value{}, err
	}
	node := &content.Block{Meta: r.cursor.Meta(display.RoleNone), Children: children.Nodes}
	node.ID = settings.id
	return r.build.Open(node, r.looks.Merge(base, look), children)
}
