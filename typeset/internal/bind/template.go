package bind

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/dispatch"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// templating is how far a run has come with its template.
type templating struct {
	// declare is the built-in style's function that declares the rules of the filled page. It is null without that style.
	declare  script.Value
	isFilled bool
}

// templateFile has the text itself, so a file that has changed is compiled again.
type templateFile struct{ path, text string }

// FillsTemplate reports whether the layout is a template, or uses the style for one.
func (p *Program) FillsTemplate() bool {
	const style = report.BuiltinPrefix + "template.klt"
	return slices.ContainsFunc(p.sources, func(s *diag.Source) bool { return s.Name == style })
}

func templateAPI() []*script.Function {
	return []*script.Function{
		function("afterTemplate(declare: function)", expectTemplate),
		function("template(path: string, variables?: object)", useTemplate),
		function("html(markup: string|XmlNode)", makeFragment),
	}
}

// expectTemplate is for kitty.template. If the layout is a template itself, this fills it.
func expectTemplate(r *Run, args []script.Value) (script.Value, error) {
	r.template.declare = args[0]
	r.memory.functions = append(r.memory.functions, args[0])
	r.page = pageDesign{Master: styled.UsualMaster()}
	if r.program.Template == nil {
		return script.Value{}, nil
	}
	return script.Value{}, r.fill(r.program.Template, nil)
}

func useTemplate(r *Run, args []script.Value) (script.Value, error) {
	switch {
	case r.template.declare.IsNull():
		return script.Value{}, report.Misuse("start the layout with: using kitty.template;", "template needs its style")
	case r.template.isFilled || r.cursor.Node() != nil:
		return script.Value{}, report.Misuse("call it once, at the top level of the script",
			"a template makes the whole document")
	}
	path, err := r.assets.Beside(r.script.Caller().File(), args[0].Str())
	if err != nil {
		return script.Value{}, err
	}
	// Whatever a template names is the operator's, so the data may not bring its own.
	data, err := r.assets.ReadOwn(path)
	if err != nil {
		return script.Value{}, diag.Errorf(r.script.Caller(), "template: %w", err)
	}
	// Messages name the file as they do the layout.
	name, _ := confine.Resolve(r.script.Caller().File(), args[0].Str())
	page, err := r.program.templates.Get(templateFile{name, string(data)}, func() (*htmltemplate.Template, error) {
		return htmltemplate.Compile(name, data)
	})
	if err != nil {
		return script.Value{}, diag.AsList(err)[0]
	}
	var variables []htmltemplate.Variable
	if given := args[1].Object(); given != nil {
		for _, name := range given.Keys() {
			variable, err := r.templateVariable(name, given.Get(name))
			if err != nil {
				return script.Value{}, err
			}
			variables = append(variables, variable)
		}
	}
	return script.Value{}, r.fill(page, variables)
}

func (r *Run) templateVariable(name string, v script.Value) (variable htmltemplate.Variable, err error) {
	variable.Name = name
	if !v.IsArray() {
		variable.Value, err = r.xpathValue(name, v)
		return variable, err
	}
	for _, item := range v.Object().All() {
		n := script.AsNode(item)
		if n == nil {
			return variable, report.Misuse("", "$%s: an array must hold XML nodes, not %s", name, item.TypeName())
		}
		variable.Order = append(variable.Order, n)
	}
	variable.Value = xpath.NodeSet(variable.Order...)
	return variable, nil
}

// xpathValue converts one value. Anything that is no node, boolean or plain number is its text.
func (r *Run) xpathValue(name string, v script.Value) (xpath.Value, error) {
	switch {
	case v.IsNull():
		return xpath.NodeSet(), nil
	case script.AsNode(v) != nil:
		return xpath.NodeSet(script.AsNode(v)), nil
	case v.Kind() == script.KindBool:
		return xpath.Boolean(v.Truthy()), nil
	case v.Kind() == script.KindDouble:
		return xpath.Number(v.Double()), nil
	case v.Kind() == script.KindInt && int64(float64(v.Int())) == v.Int():
		return xpath.Number(float64(v.Int())), nil
	case v.Object() != nil || v.Function() != nil:
		return xpath.Value{}, report.Misuse("pass text, a number, a date, a boolean or XML nodes",
			"$%s: a template cannot use %s", name, v.TypeName())
	}
	text, err := r.script.ToString(v)
	if err == nil && v.IsText() && !v.Truthy() && text == "false" {
		return xpath.FalseText(), nil
	}
	return xpath.String(text), err
}

// fill puts the page that a template makes of the record in the record's place.
func (r *Run) fill(template *htmltemplate.Template, variables []htmltemplate.Variable) error {
	r.assets.NoteTemplate(template.Path(), template.Addresses)
	page, err := template.Fill(htmltemplate.Job{
		Record:    r.dispatcher.Outermost,
		Variables: variables,
		Host:      templateHost{r, template.Path()},
		Limits:    r.readingLimits(),
	})
	if err != nil {
		return err
	}
	if err := r.memory.Hold(int(page.Size())); err != nil {
		return err
	}
	if err := r.dispatcher.Rulebook.ForgetBuiltins(); err != nil {
		return err
	}
	var trace dispatch.Trace
	if r.job.TraceOfPage != nil {
		if trace, err = r.job.TraceOfPage(page.Root()); err != nil {
			return diag.Errorf(page.Element().Pos(), "%w", err)
		}
	}
	r.template.isFilled = true
	r.sheets.isStyledPage = true
	r.job.Top = page.Root()
	r.dispatcher.StartAt(page.Root(), trace)
	_, err = r.script.Call(r.template.declare)
	return err
}

// readingLimits are those of a document that is made while the run goes on.
func (r *Run) readingLimits() xmlsrc.Options {
	return xmlsrc.Options{
		Context: r.script.Cancellation(), MemoryLimit: r.memory.limit, MemoryHeld: int64(r.memory.bytes),
	}
}

// templateHost implements htmltemplate.Host.
type templateHost struct {
	*Run
	path string
}

func (h templateHost) Param(name string) (string, bool) { return h.dispatcher.Params.Get(name) }

func (h templateHost) RecordNumber() int { return h.job.Place.RecordNumber() }

func (h templateHost) Asset(reference string) (string, error) {
	return h.assets.Beside(h.path, reference)
}

func (h templateHost) DataPath(reference string) string { return h.assets.DataPath(reference) }

func (h templateHost) Confine(source *diag.Source) { h.assets.Confine(source) }

func (h templateHost) Report(fault *diag.Diagnostic) { h.log.Add(fault) }
