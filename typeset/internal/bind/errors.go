package bind

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// BuiltinPrefix begins the name of each script that comes with kitty.
const BuiltinPrefix = "kitty:"

// layoutLine returns the line of the user's layout that is calling. It is nowhere within a built-in style, whose
// user has only the document to change.
func (r *Run) layoutLine() diag.Pos {
	caller := r.c.Caller()
	if isBuiltin(caller) {
		return diag.Pos{}
	}
	return caller
}

// fault remembers the innermost element that an error passed through.
type fault struct {
	err  error
	node *xmlsrc.Node
}

func (r *Run) blame(err error, n *xmlsrc.Node) {
	if r.fault.err == nil || !errors.Is(err, r.fault.err) {
		r.fault = fault{err, n}
	}
}

func misuse(hint, format string, args ...any) error {
	return script.Errorf(script.ArgumentException, format, args...).WithHint(hint)
}

// resultError places an error in what a function returned at that function, which has left the stack.
func resultError(f script.Value, err error) error {
	if e, ok := errors.AsType[*script.Exception](err); ok && len(e.Trace) == 0 && !e.IsFatal() {
		return diag.Errorf(f.Function().Pos(), "in what this function returned: %s", e.Message).WithHint(e.Hint)
	}
	return err
}

// exception gives the API's errors the form that scripts can catch.
func (r *Run) exception(err error) error {
	var e *script.Exception
	switch cause := err.(type) { //nolint:errorlint // what an exception wraps has been through here
	case *props.Error:
		e = &script.Exception{Message: cause.Message, Hint: cause.Hint}
		if origin := r.attributeWith(cause.Text); origin != nil {
			message := strings.Replace(cause.Message, cause.Name+": ", origin.Name()+": ", 1)
			e.Cause = diag.Errorf(origin.Pos(), "%s", message).WithHint(cause.Hint)
		} else if name := r.paramWith(cause.Text); name != "" {
			e.Cause = diag.Errorf(diag.Pos{}, "--set %s: %s", name, strings.TrimPrefix(cause.Message, cause.Name+": ")).WithHint(cause.Hint)
		}
	case *xpath.Error:
		e = &script.Exception{Message: cause.Error(), Hint: cause.Hint, Cause: cause}
	case *diag.Diagnostic:
		e = &script.Exception{Message: cause.Message, Hint: cause.Hint, Cause: cause}
	default:
		return err
	}
	e.Type = script.ArgumentException
	r.adopt(err, e)
	return e
}

// adopt keeps the blame when an error changes form.
func (r *Run) adopt(old, replacement error) {
	if r.fault.err != nil && errors.Is(old, r.fault.err) {
		r.fault.err = replacement
	}
}

// attributeWith finds the attribute that a property's value came from: one with that very text on
// the element being processed, on a child or on an ancestor.
func (r *Run) attributeWith(text string) *xmlsrc.Node {
	find := func(n *xmlsrc.Node) *xmlsrc.Node {
		for attribute := range n.Attributes() {
			if attribute.Text() == text {
				return attribute
			}
		}
		return nil
	}
	n := r.at.node
	if n == nil {
		return nil
	}
	found := find(n)
	if text == "" {
		return found
	}
	for child := n.FirstChild(); child != nil && found == nil; child = child.NextSibling() {
		found = find(child)
	}
	for above := n.Parent(); above != nil && found == nil; above = above.Parent() {
		found = find(above)
	}
	return found
}

// diagnose describes an error that ended the run, with the script's stack and the element being processed.
func (r *Run) diagnose(err error) *diag.Diagnostic {
	e, isException := errors.AsType[*script.Exception](err)
	if placed, ok := errors.AsType[*diag.Diagnostic](err); ok {
		d := *placed
		r.addElement(&d, err)
		return &d
	}
	d := &diag.Diagnostic{Message: err.Error(), Cause: err}
	if isException {
		d.Pos, d.Message, d.Hint = e.Pos(), e.Text(), e.Hint
		if e.Type == script.ArgumentException || e.IsFatal() {
			d.Message = e.Message
		}
		d.Notes = r.stackNotes(e.Trace)
	}
	// The built-in styles are not the user's to mend, so what trips them is in the document.
	if n := r.fault.node; n != nil && errors.Is(err, r.fault.err) && (!d.Pos.IsValid() || isBuiltin(d.Pos)) {
		d.Pos = n.Pos()
	}
	r.addElement(d, err)
	return d
}

func isBuiltin(pos diag.Pos) bool { return strings.HasPrefix(pos.File(), BuiltinPrefix) }

func (r *Run) addElement(d *diag.Diagnostic, err error) {
	if n := r.fault.node; n != nil && errors.Is(err, r.fault.err) && n.Pos().Source != d.Pos.Source {
		d.Notes = append(d.Notes[:len(d.Notes):len(d.Notes)], diag.Note{Pos: n.Pos(), Message: "while processing " + describe(n)})
	}
}

// stackNotes writes a run of calls from one place, as recursion makes, on one line.
func (r *Run) stackNotes(trace []script.TraceFrame) []diag.Note {
	if len(trace) == 1 && r.fault.node == nil {
		return nil // it would only repeat the error's position
	}
	var notes []diag.Note
	for i := 0; i < len(trace); {
		frame, calls, omitted := trace[i], 0, 0
		for ; i < len(trace) && trace[i].Pos == frame.Pos; i++ {
			calls++
			omitted += trace[i].Omitted
		}
		message := "in " + frame.Function
		if pattern, isRule := r.program.patternOf.Load(functionName{frame.Pos.Source, frame.Function}); isRule {
			message = fmt.Sprintf("in the rule %q", pattern)
		}
		if more := calls - 1 + omitted; more > 0 {
			message += fmt.Sprintf(", and %d more calls", more)
		}
		notes = append(notes, diag.Note{Pos: frame.Pos, Message: message})
	}
	return notes
}

func describe(n *xmlsrc.Node) string {
	switch n.Kind() {
	case xmlsrc.ElementNode:
		return "<" + n.Name() + ">"
	case xmlsrc.AttributeNode:
		return "the attribute " + n.Name()
	case xmlsrc.RootNode:
		return "the document"
	default:
		return "this " + n.Kind().String()
	}
}

// report identifies a diagnostic, so that a header or a contents that is built again does not repeat it.
type report struct {
	pos     diag.Pos
	message string
}

// mostDiagnostics keeps a script that warns in a loop from filling the memory.
const mostDiagnostics = 10_000

func (r *Run) report(d *diag.Diagnostic) { r.reportOnce(report{d.Pos, d.Message}, d) }

func (r *Run) reportOnce(key report, d *diag.Diagnostic) {
	// There is always room for the first error, which decides the result.
	if r.reported[key] || len(r.reported) >= mostDiagnostics && (d.Severity == diag.Warning || r.hasErrors) {
		return
	}
	if r.reported == nil {
		r.reported = map[report]bool{}
	}
	r.reported[key] = true
	r.hasErrors = r.hasErrors || d.Severity == diag.Error
	r.Diagnostics = append(r.Diagnostics, d)
}
