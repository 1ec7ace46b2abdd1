package bind

import (
	"cmp"
	"strconv"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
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
	return r.build.Content(&content.Count{Meta: r.cursor.Meta(display.RoleNone), Counter: args[0].Str(), Numerals: system})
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
			node.Fields[field.Name], inside = p.Node(), append(inside, p)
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
	return r.build.Content(&content.Bookmark{Meta: r.cursor.Meta(display.RoleNone), Level: int(args[0].Int()), Title: title.Node()}, title)
}

// surroundings is a content.Context while it may be used.
type surroundings struct{ context content.Context }

func makeContextual(r *Run, args []script.Value) (script.Value, error) {
	build := newCallback(r, args[0])
	node := &content.Contextual{Meta: r.cursor.Meta(display.RoleNone)}
	node.Build = func(c content.Context) (content.Node, error) {
		here := &surroundings{c}
		defer func() { here.context = nil }()
		return build.content(r.script.NewHost(internals().context, here))
	}
	return r.build.Content(node)
}

func contextClass() *script.HostClass {
	method := func(signature string, call func(*Run, content.Context, []script.Value) (script.Value, error)) *script.Function {
		return function(signature, func(r *Run, args []script.Value) (script.Value, error) {
			here, _ := script.HostData[*surroundings](args[0])
			if here.context == nil {
				return script.Value{}, report.Misuse("", "a context can be used only while the function that was given it runs")
			}
			return call(r, here.context, args[1:])
		})
	}
	return &script.HostClass{Name: "Context", Methods: script.Methods(
		method("entries(here: Context, kind: string)", func(r *Run, c content.Context, args []script.Value) (script.Value, error) {
			return entriesValue(r, c.Entries(args[0].Str())), nil
		}),
		method("preceding(here: Context, kind: string)", func(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
			return script.Int(c.Preceding(args[0].Str())), nil
		}),
		method("entry(here: Context, id: string)", func(r *Run, c content.Context, args []script.Value) (script.Value, error) {
			label, _ := c.Lookup(args[0].Str())
			return entryValue(r, content.Entry{ID: args[0].Str(), Label: label}), nil
		}),
		method("count(here: Context, counter: string)", func(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
			return script.Int(c.Counter(args[0].Str())), nil
		}),
		method("points(here: Context, length: string|number)", func(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
			length, err := convert("points", args[0], (*props.Value).Offset)
			return script.Double(float64(c.Resolve(length))), err
		}),
		method("measure(here: Context, content, width?: string|number)", func(r *Run, c content.Context, args []script.Value) (script.Value, error) {
			return measureWith(r, args, c.Resolve, c.Measure)
		}),
	)}
}

// entryValue is null for one that does not exist.
func entryValue(r *Run, e content.Entry) script.Value {
	if e.ID == "" || e.Label == nil {
		return script.Value{}
	}
	return r.script.NewHost(internals().entry, e)
}

func entriesValue(r *Run, all []content.Entry) script.Value {
	array := r.script.NewArray()
	for _, e := range all {
		r.script.Push(array, entryValue(r, e))
	}
	return array.Value()
}

func entryClass() *script.HostClass {
	// field gives null for a field that the label lacks.
	field := func(name string, as func(*Run, content.Entry, string) content.Node) *script.Function {
		return function(name+"(entry: Entry, field: string)", func(r *Run, args []script.Value) (script.Value, error) {
			e, _ := script.HostData[content.Entry](args[0])
			if e.Label.Fields[args[1].Str()] == nil {
				return script.Value{}, nil
			}
			return r.build.Content(as(r, e, args[1].Str()))
		})
	}
	return &script.HostClass{
		Name: "Entry",
		Getters: script.Methods(
			getter("id", func(e content.Entry) script.Value { return script.String(e.ID) }),
			getter("level", func(e content.Entry) script.Value { return script.Int(e.Label.Level) }),
			getter("key", func(e content.Entry) script.Value { return script.String(e.Label.Key) }),
		),
		Methods: script.Methods(
			field("ref", func(r *Run, e content.Entry, name string) content.Node {
				return &content.Ref{Meta: content.Meta{Pos: cmp.Or(e.Label.Pos, r.cursor.Pos())}, To: e.ID, Field: name}
			}),
			field("field", func(_ *Run, e content.Entry, name string) content.Node { return e.Label.Fields[name] }),
		),
	}
}
