package bind

import (
	"cmp"
	"strconv"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func referenceAPI() []*script.Function {
	return []*script.Function{
		function("step(counter: string, properties?: object)", (*Run).step),
		function("count(counter: string, numerals?: string)", (*Run).count),
		function("numeral(number: int, numerals?: string)", (*Run).numeral),
		function("newId()", (*Run).newID),
		function("label(properties: object, fields?: object)", (*Run).label),
		function("ref(id: string, field: string)", (*Run).ref),
		function("pageRef(id: string)", (*Run).pageRef),
		function("pageList(ids: array)", (*Run).pageList),
		function("pageNumber()", func(r *Run, _ []script.Value) (script.Value, error) {
			return r.content(&content.PageNumber{Meta: r.meta(display.RoleNone)})
		}),
		function("pageTotal()", func(r *Run, _ []script.Value) (script.Value, error) {
			return r.content(&content.PageNumber{Meta: r.meta(display.RoleNone), Total: true})
		}),
		function("bookmark(level: int, ...title)", (*Run).bookmark),
		function("contextual(make: function)", (*Run).contextual),
	}
}

const largestCount = 1_000_000_000

var stepFields = props.Fields[content.Step]{
	{Name: "to", Set: func(s *content.Step, v *props.Value) { s.To = content.Set(v.Int(-largestCount, largestCount)) }},
	{Name: "resets", Set: func(s *content.Step, v *props.Value) { s.Resets = v.Texts() }},
}

func (r *Run) step(args []script.Value) (script.Value, error) {
	node := &content.Step{Meta: r.meta(display.RoleNone), Counter: args[0].Str()}
	if err := stepFields.Read(node, args[1].Object()); err != nil {
		return script.Value{}, err
	}
	return r.content(node)
}

func numerals(v script.Value) (display.Numerals, error) {
	if v.IsNull() {
		return display.Arabic, nil
	}
	return convert("numerals", v, (*props.Value).Numerals)
}

func (r *Run) count(args []script.Value) (script.Value, error) {
	system, err := numerals(args[1])
	if err != nil {
		return script.Value{}, err
	}
	return r.content(&content.Count{Meta: r.meta(display.RoleNone), Counter: args[0].Str(), Numerals: system})
}

func (r *Run) numeral(args []script.Value) (script.Value, error) {
	system, err := numerals(args[1])
	return script.String(system.Format(int(args[0].Int()))), err
}

// newID begins with a character that no XML id can have.
func (r *Run) newID([]script.Value) (script.Value, error) {
	r.lastID++
	return r.c.NewString("~" + strconv.Itoa(r.lastID))
}

var labelFields = props.Fields[content.Label]{
	{Name: "id", Set: func(l *content.Label, v *props.Value) { l.ID = v.Text() }},
	{Name: "kind", Set: func(l *content.Label, v *props.Value) { l.Kind = v.Text() }},
	{Name: "level", Set: func(l *content.Label, v *props.Value) { l.Level = v.Int(0, largestCount) }},
	{Name: "key", Set: func(l *content.Label, v *props.Value) { l.Key = v.Text() }},
}

func (r *Run) label(args []script.Value) (script.Value, error) {
	node := &content.Label{Meta: r.meta(display.RoleNone), Fields: map[string]content.Node{}}
	if err := labelFields.Read(node, args[0].Object()); err != nil {
		return script.Value{}, err
	}
	if owner := ownerOf(node.ID, r.at.node); owner != nil {
		node.Pos = owner.Pos()
	}
	var inside []*piece
	for _, field := range props.Settings(nil, args[1].Object()) {
		p, err := r.gather(field.Value)
		if err != nil {
			return script.Value{}, err
		}
		if len(p.nodes) > 0 {
			node.Fields[field.Name], inside = p.node(), append(inside, p)
		}
	}
	return r.content(node, inside...)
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

func (r *Run) ref(args []script.Value) (script.Value, error) {
	return r.content(&content.Ref{Meta: r.meta(display.RoleNone), To: args[0].Str(), Field: args[1].Str()})
}

func (r *Run) pageRef(args []script.Value) (script.Value, error) {
	return r.content(&content.PageRef{Meta: r.meta(display.RoleNone), To: args[0].Str()})
}

func (r *Run) pageList(args []script.Value) (script.Value, error) {
	node, err := convert("pageList", args[0], func(v *props.Value) *content.PageList {
		list := &content.PageList{Meta: r.meta(display.RoleNone)}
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
	return r.content(node, &piece{size: int64(nodeSize * args[0].Object().Len())})
}

func (r *Run) bookmark(args []script.Value) (script.Value, error) {
	title, err := r.gather(args[1:]...)
	if err != nil || len(title.nodes) == 0 {
		return script.Value{}, err
	}
	return r.content(&content.Bookmark{Meta: r.meta(display.RoleNone), Level: int(args[0].Int()), Title: title.node()}, title)
}

// surroundings is a content.Context while it may be used.
type surroundings struct{ context content.Context }

func (r *Run) contextual(args []script.Value) (script.Value, error) {
	at, build := r.at, args[0]
	r.callbacks = append(r.callbacks, build)
	return r.content(&content.Contextual{Meta: r.meta(display.RoleNone), Build: func(c content.Context) (content.Node, error) {
		here := &surroundings{c}
		defer func() { here.context = nil }()
		return r.callBack(at, build, r.c.NewHost(internals().context, here))
	}})
}

func contextClass() *script.HostClass {
	method := func(signature string, call func(*Run, content.Context, []script.Value) (script.Value, error)) *script.Function {
		return function(signature, func(r *Run, args []script.Value) (script.Value, error) {
			here, _ := script.HostData[*surroundings](args[0])
			if here.context == nil {
				return script.Value{}, misuse("", "a context can be used only while the function that was given it runs")
			}
			return call(r, here.context, args[1:])
		})
	}
	return &script.HostClass{Name: "Context", Methods: script.Methods(
		method("entries(here: Context, kind: string)", func(r *Run, c content.Context, args []script.Value) (script.Value, error) {
			return r.entries(c.Entries(args[0].Str())), nil
		}),
		method("preceding(here: Context, kind: string)", func(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
			return script.Int(c.Preceding(args[0].Str())), nil
		}),
		method("entry(here: Context, id: string)", func(r *Run, c content.Context, args []script.Value) (script.Value, error) {
			label, _ := c.Lookup(args[0].Str())
			return r.entry(content.Entry{ID: args[0].Str(), Label: label}), nil
		}),
		method("count(here: Context, counter: string)", func(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
			return script.Int(c.Counter(args[0].Str())), nil
		}),
		method("points(here: Context, length: string|number)", func(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
			length, err := convert("points", args[0], (*props.Value).Offset)
			return script.Double(float64(c.Resolve(length))), err
		}),
		method("measure(here: Context, content, width?: string|number)", func(r *Run, c content.Context, args []script.Value) (script.Value, error) {
			return r.measureWith(args, c.Resolve, c.Measure)
		}),
	)}
}

// entry is null for one that does not exist.
func (r *Run) entry(e content.Entry) script.Value {
	if e.ID == "" || e.Label == nil {
		return script.Value{}
	}
	return r.c.NewHost(internals().entry, e)
}

func (r *Run) entries(all []content.Entry) script.Value {
	array := r.c.NewArray()
	for _, e := range all {
		r.c.Push(array, r.entry(e))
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
			return r.content(as(r, e, args[1].Str()))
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
				return &content.Ref{Meta: content.Meta{Pos: cmp.Or(e.Label.Pos, r.pos())}, To: e.ID, Field: name}
			}),
			field("field", func(_ *Run, e content.Entry, name string) content.Node { return e.Label.Fields[name] }),
		),
	}
}
