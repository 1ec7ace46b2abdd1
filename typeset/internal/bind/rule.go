package bind

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/dispatch"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
)

func ruleAPI() []*script.Function {
	return []*script.Function{
		function("rule(pattern: string, options?: object|function, make?: function)", declareRule),
		function("style(pattern: string, properties: object)", declareStyle),
		function("xmlns(prefix: string, uri: string)", declarePrefix),
		function("vocabulary(root: string, attributes: object)", declareVocabulary),
		function("apply(...arguments)", apply),
		function("styled(node: XmlNode, ...content)", applyStyleOf),
	}
}

var modeFields = props.Fields[string]{{Name: "mode", Set: func(mode *string, v *props.Value) { *mode = v.Text() }}}

// contentMakers are an array and the functions that a rule usually ends with, whose results are their only purpose.
var contentMakers = []string{
	"[]", "apply", "styled", "paragraph", "heading", "box", "span", "inlineBox", "link", "image", "drawing", "svg",
	"barcode", "formula", "listing", "inlineCode", "table", "rowGroup", "row", "cell", "columns", "float", "note",
	"fixed", "pages", "pageBreak", "lineBreak", "space", "ref", "pageRef", "contextual", "field",
}

func declareRule(r *Run, args []script.Value) (script.Value, error) {
	var mode string
	if options := args[1].Object(); options != nil {
		var err error
		if mode, err = readMode(options); err != nil {
			return script.Value{}, err
		}
	}
	maker := args[1]
	if maker.Function() == nil {
		maker = args[2]
	}
	if maker.IsNull() {
		return script.Value{}, report.Misuse(`write rule("p") { &(n) => paragraph(apply()) };`,
			"rule: the function is missing")
	}
	if err := r.dispatcher.Rulebook.AddRule(args[0].Str(), mode, maker, formOf(maker.Function())); err != nil {
		return script.Value{}, err
	}
	if dropped := maker.Function().Discarded(); dropped != "" && slices.Contains(contentMakers, dropped) {
		const message = "this rule ends by making content that it does not return, so that is not printed"
		r.log.Add(diag.Warningf(r.script.Caller(), message).WithHint("put return before its last statement"))
	}
	return script.Value{}, nil
}

// wrappers are the constructors that may be a rule by themselves.
var wrappers = map[string]dispatch.RuleForm{
	"paragraph": dispatch.Wrapper,
	"box":       dispatch.Wrapper,
	"span":      dispatch.Wrapper,
	"rowGroup":  dispatch.Wrapper,
	"row":       dispatch.RowWrapper,
	"cell":      dispatch.CellWrapper,
}

func formOf(rule *script.Function) dispatch.RuleForm {
	if rule.Pos().IsValid() {
		return dispatch.Scripted // A layout's own function may have any name.
	}
	return wrappers[rule.Name()]
}

func readMode(options *script.Object) (mode string, err error) {
	err = modeFields.Read(&mode, options)
	return mode, err
}

func declareStyle(r *Run, args []script.Value) (script.Value, error) {
	var mode string
	look, err := props.ReadLook(r.looks, modeFields, &mode, args[1].Object())
	if err != nil {
		return script.Value{}, err
	}
	return script.Value{}, r.dispatcher.Rulebook.AddStyle(args[0].Str(), mode, look)
}

func declarePrefix(r *Run, args []script.Value) (script.Value, error) {
	prefix := args[0].Str()
	if prefix == "" || strings.Contains(prefix, ":") {
		const hint = "a name without a prefix already matches in every namespace"
		return script.Value{}, report.Misuse(hint, "%q is not a prefix", prefix)
	}
	r.dispatcher.Rulebook.AddPrefix(prefix, args[1].Str())
	return script.Value{}, nil
}

func declareVocabulary(r *Run, args []script.Value) (script.Value, error) {
	return script.Value{}, r.dispatcher.Rulebook.AddVocabulary(args[0].Str(), args[1].Object())
}

type applyOptions struct {
	mode   string
	isCopy bool
}

var applyFields = props.Fields[applyOptions]{
	{Name: "mode", Set: func(o *applyOptions, v *props.Value) { o.mode = v.Text() }},
	{Name: "copy", Set: func(o *applyOptions, v *props.Value) { o.isCopy = v.Bool() }},
}

func apply(r *Run, args []script.Value) (script.Value, error) {
	switch len(args) {
	case 0:
		return r.build.Result(r.dispatcher.ApplyToChildren())
	case 1:
		return r.build.Result(r.dispatcher.Apply(args[0], r.cursor.Mode(), false))
	}
	object := args[1].Object()
	if len(args) > 2 || object == nil || object.IsArray() {
		const hint = `write apply([a, b]) or apply(nodes, { mode: "toc" })`
		return script.Value{}, report.Misuse(hint, "apply takes nodes and then, if need be, options")
	}
	options := applyOptions{mode: r.cursor.Mode()}
	if err := applyFields.Read(&options, object); err != nil {
		return script.Value{}, err
	}
	return r.build.Result(r.dispatcher.Apply(args[0], options.mode, options.isCopy))
}

func applyStyleOf(r *Run, args []script.Value) (script.Value, error) {
	made, err := r.build.Gather(args[1:]...)
	if err != nil {
		return script.Value{}, err
	}
	return r.build.Result(r.dispatcher.Styled(script.AsNode(args[0]), made))
}

// applyNext is what a rule gets as its second argument.
func applyNext(r *Run, args []script.Value) (script.Value, error) {
	return r.build.Result(r.dispatcher.Next(args[0]))
}

func applyToDocument(r *Run, _ []script.Value) (script.Value, error) {
	return r.build.Result(r.dispatcher.ApplyToDocument())
}
