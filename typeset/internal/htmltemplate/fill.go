package htmltemplate

import (
	"context"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Host is the job that a template is filled for.
type Host interface {
	// Param returns one that the job was given.
	Param(name string) (value string, ok bool)
	// RecordNumber counts the records of a batch from 1.
	RecordNumber() int
	// Asset returns the absolute path of a file beside the template, and lets the page read it.
	Asset(reference string) (string, error)
	// DataPath returns the absolute path that a reference from the data means. A URL stays as it is.
	DataPath(reference string) string
	// Confine says that what comes from a source may read no file.
	Confine(source *diag.Source)
	Report(fault *diag.Diagnostic)
}

// Job is what one page is filled with.
type Job struct {
	// Record is the element at which the expressions start.
	Record    *xmlsrc.Node
	Variables []Variable
	Host      Host
	// Limits must have a context.
	Limits xmlsrc.Options
}

// filler is the state of filling one page.
type filler struct {
	Job
	out *xmlsrc.Builder
	// env has the position of the node at which expressions start, among those of the nearest data-each.
	env xpath.Env
	at  *xmlsrc.Node
	// variables has the inner ones last.
	variables []Variable
	// language is that of the element being filled, in which amounts and dates are written.
	language string
	// isChainShown says that the last element was shown, or one before it in its chain of data-else.
	isChainShown bool
}

// Variable is what expressions know as $name.
type Variable struct {
	Name  string
	Value xpath.Value
	// Order, unless it is nil, has the value's nodes in the order in which data-each is to take them.
	Order []*xmlsrc.Node
}

// fillerKey is how an XPath function finds the filler in its context.
type fillerKey struct{}

// Fill returns the page for a record.
func (t *Template) Fill(job Job) (*xmlsrc.Document, error) {
	f := &filler{Job: job, at: job.Record, variables: slices.Clip(job.Variables), language: "en"}
	f.env = xpath.Env{Context: context.WithValue(job.Limits.Context, fillerKey{}, f), Variables: f.valueOf}
	f.out = xmlsrc.NewBuilder(t.page.Root().Pos().Source)
	f.out.Limit(job.Limits)
	f.out.TakeDoctype(t.page)
	t.top.fill(f)
	return f.out.Document()
}

// variable returns the innermost of a name. Letter case does not count, since HTML has none in data-let-name.
func (f *filler) variable(name string) (Variable, bool) {
	for _, v := range slices.Backward(f.variables) {
		if strings.EqualFold(v.Name, name) {
			return v, true
		}
	}
	return Variable{}, false
}

func (f *filler) valueOf(name string) (xpath.Value, bool) {
	v, ok := f.variable(name)
	return v.Value, ok
}

// items returns the nodes for which an element is repeated.
func (f *filler) items(each *field) []*xmlsrc.Node {
	name, isVariable := strings.CutPrefix(each.expr.String(), "$")
	if v, _ := f.variable(name); isVariable && v.Order != nil {
		return v.Order
	}
	nodes, err := each.expr.Select(f.at, &f.env)
	f.fail(each, err)
	return nodes
}

// fail ends the filling with a field's error, unless that is nil.
func (f *filler) fail(at *field, err error) {
	switch {
	case err == nil:
	case f.Limits.Context.Err() != nil:
		f.out.Fail(diag.Errorf(at.pos, "%w", context.Cause(f.Limits.Context)))
	default:
		f.out.Fail(at.fault(err).WithNote(f.at.Pos(), "in this data"))
	}
}

func (e *element) fill(f *filler) {
	if e.isElse && f.isChainShown {
		return
	}
	if e.each == nil {
		f.isChainShown = e.fillOnce(f)
		return
	}
	nodes := f.items(e.each)
	outer := f.at
	outerPosition := f.env.Position
	outerSize := f.env.Size
	isShown := false
	for i, n := range nodes {
		f.fail(e.each, f.Limits.Context.Err())
		if f.out.Failed() {
			break
		}
		f.at = n
		f.env.Position = i + 1
		f.env.Size = len(nodes)
		isShown = e.fillOnce(f) || isShown
	}
	f.at = outer
	f.env.Position = outerPosition
	f.env.Size = outerSize
	f.isChainShown = isShown
}

// fillOnce reports whether the element is shown.
func (e *element) fillOnce(f *filler) bool {
	if f.out.Failed() || e.test != nil && !f.holds(e.test) {
		return false
	}
	outerVariables := len(f.variables)
	outerLanguage := f.language
	for _, d := range e.variables {
		value, err := d.value.expr.Eval(f.at, &f.env)
		f.fail(d.value, err)
		f.variables = append(f.variables, Variable{Name: d.name, Value: value})
	}
	if !e.isWrapper {
		f.out.OpenCopy(e.node, f.attributes(e))
	}
	for _, child := range e.children {
		child.fill(f)
	}
	if !e.isWrapper {
		f.out.Close()
	}
	f.variables = f.variables[:outerVariables]
	f.language = outerLanguage
	return true
}

// holds is XPath's truth, except for an empty field of CSV or JSON. A row has all its columns, filled in or not.
func (f *filler) holds(test *field) bool {
	value, err := test.expr.Eval(f.at, &f.env)
	if err == nil && value.Type() == xpath.NodeSetType && len(value.Nodes()) == 0 {
		_, err = test.expr.Text(f.at, &f.env) // This finds a column that the file lacks.
	}
	f.fail(test, err)
	if value.Type() != xpath.NodeSetType {
		return value.Boolean()
	}
	return slices.ContainsFunc(value.Nodes(), func(n *xmlsrc.Node) bool {
		isField := n.Parent() != nil && (n.Parent().IsRow() || n.Parent().IsObject())
		isBlank := isField && !n.IsObject() && strings.TrimSpace(n.Text()) == ""
		return !isBlank && !n.IsFalse()
	})
}

func (p *pattern) fill(f *filler) {
	f.checkLookalikes(p)
	if p.pieces == nil {
		f.out.CopyLeaf(p.node)
	}
	for _, piece := range p.pieces {
		switch {
		case f.out.Failed():
			return
		case piece.field == nil:
			f.out.Text(piece.text, piece.pos)
		case piece.field.isHTML:
			f.fragment(piece.field)
		default:
			f.out.Text(f.text(piece.field), piece.field.pos)
		}
	}
}

func (f *filler) text(of *field) string {
	value, err := of.expr.Text(f.at, &f.env)
	f.fail(of, err)
	text := value.String()
	if text == "" && err == nil {
		f.checkAbsent(of)
	}
	return text
}

// checkAbsent warns of a field that no record has, and that resembles none. It may be a word that was meant as text.
func (f *filler) checkAbsent(of *field) {
	path := of.expr.String()
	name := path[strings.LastIndex(path, "/")+1:]
	if !isPlainPath(path) || strings.Trim(name, ".") == "" || f.at.HasField(name) {
		return
	}
	warning := diag.Warningf(of.pos, "%s prints nothing, since the data has no %q", of.written, name)
	f.Host.Report(warning.WithHint("if the field may be absent, write {" + path + "?}; " + literalHint))
}

func (f *filler) checkLookalikes(p *pattern) {
	for _, l := range p.lookalikes {
		// A name may have a full stop in it.
		if f.at.HasField(strings.Trim(l.written, "{}")) {
			continue
		}
		found, _ := l.meant.Select(f.at, &f.env) // After a fault, the guess has found nothing.
		if len(found) > 0 {
			f.out.Fail(diag.Errorf(l.pos, "%s is not how a field is written", l.written).
				WithHint("write {" + l.meant.String() + "}, or give the element data-verbatim if this is text"))
		}
	}
}

func (f *filler) fragment(of *field) {
	value, err := of.expr.Eval(f.at, &f.env)
	f.fail(of, err)
	var markup string
	if nodes := value.Nodes(); len(nodes) > 0 {
		markup, err = MarkupOf(nodes[0])
		f.fail(of, err)
	} else {
		markup = f.text(of)
	}
	limits := f.Limits
	limits.MemoryHeld += f.out.Size()
	fragment := Fragment{Markup: markup, From: f.at.Pos(), Host: f.Host, Limits: limits}
	fragment.copyTo(f.out)
}
