package bind

import (
	"strconv"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func referenceAPI() []*script.Function {
	return []*script.Function{
		function("step(counter: string, properties?: object)", makeStep),
		function("count(counter: string, numerals?: string)", makeCount),
		function("numeral(number: int, numerals?: string)", numeral),
		function("newId()", newID),
		function("label(properties: object, fields?: object)", makeLabel),
		function("ref(id: string, field: string)", makeRef),
		function("pageRef(id: string)", makePageRef),
		function("numberOnPage(id: string)", func(r *Run, args []script.Value) (script.Value, error) {
			node := &content.PageRef{Meta: r.cursor.Meta(display.RoleNone), To: args[0].Str(), CountsOnPage: true}
			return r.build.Content(node)
		}),
		function("pageList(ids: array)", makePageList),
		function("pageNumber()", func(r *Run, _ []script.Value) (script.Value, error) {
			return r.build.Content(&content.PageNumber{Meta: r.cursor.Meta(display.RoleNone)})
		}),
		function("pageTotal()", func(r *Run, _ []script.Value) (script.Value, error) {
			return r.build.Content(&content.PageNumber{Meta: r.cursor.Meta(display.RoleNone), Total: true})
		}),
		function("bookmark(level: int, ...title)", makeBookmark),
		function("contextual(make: function)", makeContextual),
	}
}

const largestCount = 1_000_000_000

var stepFields = props.Fields[content.Step]{
	{Name: "to", Set: func(s *content.Step, v *props.Value) { s.To = content.Set(v.Int(-largestCount, largestCount)) }},
	{Name: "resets", Set: func(s *content.Step, v *props.Value) { s.Resets = v.Texts() }},
}

func makeStep(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Step{Meta: r.cursor.Meta(display.RoleNone), Counter: args[0].Str()}
	if err := stepFields.Read(node, args[1].Object()); err != nil {
		return script.Value{}, err
	}
	return r.build.Content(node)
}

func numerals(v script.Value) (display.Numerals, error) {
	if v.IsNull() {
		return display.Arabic, nil
	}
	return convert("numerals", v, (*props.Value).Numerals)
}

func makeCount(r *Run, args []script.Value) (script.Value, error) {
	system, err := numerals(args[1])
	if err != nil {
		return script.Value{}, err
	}
	node := &content.Count{Meta: r.cursor.Meta(display.RoleNone), Counter: args[0].Str(), Numerals: system}
	return r.build.Content(node)
}

func numeral(r *Run, args []script.Value) (script.Value, error) {
	system, err := numerals(args[1])
	return script.String(system.Format(int(args[0].Int()))), err
}

// newID begins with a character that no XML id can have.
func newID(r *Run, _ []script.Value) (script.Value, error) {
	r.lastID++
	return r.script.NewString("~" + strconv.Itoa(r.lastID))
}

var labelFields = props.Fields[content.Label]{
	{Name: "id", Set: func(l *content.Label, v *props.Value) { l.ID = v.Text() }},
	{Name: "kind", Set: func(l *content.Label, v *props.Value) { l.Kind = v.Text() }},
	{Name: "level", Set: func(l *content.Label, v *props.Value) { l.Level = v.Int(0, largestCount) }},
	{Name: "key", Set: func(l *content.Label, v *props.Value) { l.Key = v.Text() }},
}

func makeLabel(r *Run, args []script.Value) (script.Value, error) {
	node := &content.Label{Meta: r.cursor.Meta(display.RoleNone), Fields: map[string]content.Node{}}
	if err := labelFields.Read(node, args[0].Object()); err != nil {
		return script.Value{}, err
	}
	if owner := ownerOf(node.ID, r.cursor.Node()); owner != nil {
		node.Pos = owner.Pos()
	}
	var inside []*fragment.Fragment
	for _, field := range props.Settings(nil, args[1].Object()) {
		p, err := r.build.Gather(field.Value)
		if err != nil {
			return script.Value{}, err
		}
		if len(p.Nodes) > 0 {
			node.Fields[field.Name] = p.Node()
			inside = append(inside, p)
		}
	}
	return r.build.Content(node, inside...)
}

// ownerOf returns the element at or around n that has an id, or nil. A label with that id stands for that element,
// even if it is made by the rule for its title.
func ownerOf(id string, n *xmlsrc.Node) *xmlsrc.Node {
	if id == "" {
		return nil
	}
	for ; n != nil; n = n.Parent() {
		plain, _ := n.Attr("id")
		prefixed, _ := n.Attr("xml:id")
		if plain == id || prefixed == id {
			return n
		}
	}
	return nil
}

func makeRef(r *Run, args []script.Value) (script.Value, error) {
	return r.build.Content(&content.Ref{Meta: r.cursor.Meta(display.RoleNone), To: args[0].Str(), Field: args[1].Str()})
}

func makePageRef(r *Run, args []script.Value) (script.Value, error) {
	return r.build.Content(&content.PageRef{Meta: r.cursor.Meta(display.RoleNone), To: args[0].Str()})
}

func makePageList(r *Run, args []script.Value) (script.Value, error) {
	node, err := convert("pageList", args[0], func(v *props.Value) *content.PageList {
		list := &content.PageList{Meta: r.cursor.Meta(display.RoleNone)}
		v.Each(func(item *props.Value) {
			switch ids := item.Texts(); len(ids) {
			case 1:
				list.To = append(list.To, ids[0])
			case 2:
				list.Ranges = append(list.Ranges, [2]string(ids))
			default:
				item.Fail("", "expected an id, or [first, last] for a range")
			}
		})
		return list
	})
	if err != nil {
		return script.Value{}, err
	}
	return r.build.Content(node, &fragment.Fragment{Size: int64(fragment.NodeSize * args[0].Object().Len())})
}

func makeBookmark(r *Run, args []script.Value) (script.Value, error) {
	title, err := r.build.Gather(args[1:]...)
	if err != nil || len(title.Nodes) == 0 {
		return script.Value{}, err
	}
	node := &content.Bookmark{Meta: r.cursor.Meta(display.RoleNone), Level: int(args[0].Int()), Title: title.Node()}
	return r.build.Content(node, title)
}
