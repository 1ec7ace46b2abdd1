package bind

import (
	"cmp"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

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

// contextClass is that of what a contextual function is given: the place at which layout has arrived.
func contextClass() *script.HostClass {
	return &script.HostClass{Name: "Context", Methods: script.Methods(
		contextMethod("entries(here: Context, kind: string)", entriesOfKind),
		contextMethod("preceding(here: Context, kind: string)", countPreceding),
		contextMethod("entry(here: Context, id: string)", entryWithID),
		contextMethod("count(here: Context, counter: string)", counterHere),
		contextMethod("points(here: Context, length: string|number)", pointsHere),
		contextMethod("measure(here: Context, content, width?: string|number)", measureHere),
	)}
}

func contextMethod(
	signature string, call func(*Run, content.Context, []script.Value) (script.Value, error),
) *script.Function {
	return function(signature, func(r *Run, args []script.Value) (script.Value, error) {
		here, _ := script.HostData[*surroundings](args[0])
		if here.context == nil {
			const message = "a context can be used only while the function that was given it runs"
			return script.Value{}, report.Misuse("", message)
		}
		return call(r, here.context, args[1:])
	})
}

func entriesOfKind(r *Run, c content.Context, args []script.Value) (script.Value, error) {
	return entriesValue(r, c.Entries(args[0].Str())), nil
}

func countPreceding(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
	return script.Int(c.Preceding(args[0].Str())), nil
}

func entryWithID(r *Run, c content.Context, args []script.Value) (script.Value, error) {
	label, _ := c.Lookup(args[0].Str())
	return entryValue(r, content.Entry{ID: args[0].Str(), Label: label}), nil
}

func counterHere(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
	return script.Int(c.Counter(args[0].Str())), nil
}

func pointsHere(_ *Run, c content.Context, args []script.Value) (script.Value, error) {
	length, err := convert("points", args[0], (*props.Value).Offset)
	return script.Double(float64(c.Resolve(length))), err
}

func measureHere(r *Run, c content.Context, args []script.Value) (script.Value, error) {
	return measureWith(r, args, c.Resolve, c.Measure)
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
