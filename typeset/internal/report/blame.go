package report

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Blame follows an error up through the rules, so that its diagnostic can name the element that was being processed.
type Blame struct {
	// Rules names the functions in a stack trace that are rules.
	Rules *RuleNames

	// node is the innermost that err has passed through.
	err  error
	node *xmlsrc.Node
}

// RuleNames has the pattern of each function that is a rule.
type RuleNames = memo.Map[Function, string]

// Function identifies one of a layout's functions.
type Function struct {
	Source *diag.Source
	Name   string
}

// Note says that an error is passing through a node. The first node that it passes is the one that is kept.
func (b *Blame) Note(err error, n *xmlsrc.Node) {
	if !b.isFollowing(err) {
		b.err = err
		b.node = n
	}
}

// Replace keeps the blame when an error changes form.
func (b *Blame) Replace(old, replacement error) {
	if b.isFollowing(old) {
		b.err = replacement
	}
}

func (b *Blame) isFollowing(err error) bool { return b.err != nil && errors.Is(err, b.err) }

// Diagnose describes an error that ended the run, with the script's stack and the element being processed.
func (b *Blame) Diagnose(err error) *diag.Diagnostic {
	var culprit *xmlsrc.Node
	if b.isFollowing(err) {
		culprit = b.node
	}
	var d diag.Diagnostic
	if placed, ok := errors.AsType[*diag.Diagnostic](err); ok {
		d = *placed
	} else {
		d = b.fromScript(err)
		// The built-in styles are not the user's to mend, so what trips them is in the document.
		if culprit != nil && (!d.Pos.IsValid() || IsBuiltin(d.Pos)) {
			d.Pos = culprit.Pos()
		}
	}
	if culprit != nil && culprit.Pos().Source != d.Pos.Source {
		note := diag.Note{Pos: culprit.Pos(), Message: "while processing " + Describe(culprit)}
		d.Notes = append(slices.Clip(d.Notes), note)
	}
	return &d
}

func (b *Blame) fromScript(err error) diag.Diagnostic {
	e, isException := errors.AsType[*script.Exception](err)
	if !isException {
		return diag.Diagnostic{Message: err.Error(), Cause: err}
	}
	d := diag.Diagnostic{Pos: e.Pos(), Message: e.Text(), Hint: e.Hint, Notes: b.stackNotes(e.Trace), Cause: err}
	if e.Type == script.ArgumentException || e.IsFatal() {
		d.Message = e.Message
	}
	return d
}

// stackNotes writes a run of calls from one place, as recursion makes, on one line.
func (b *Blame) stackNotes(trace []script.TraceFrame) []diag.Note {
	if len(trace) == 1 && b.node == nil {
		return nil // it would only repeat the error's position
	}
	var notes []diag.Note
	for i := 0; i < len(trace); {
		frame := trace[i]
		var calls, omitted int
		for ; i < len(trace) && trace[i].Pos == frame.Pos; i++ {
			calls++
			omitted += trace[i].Omitted
		}
		message := "in " + frame.Function
		if pattern, isRule := b.Rules.Load(Function{frame.Pos.Source, frame.Function}); isRule {
			message = fmt.Sprintf("in the rule %q", pattern)
		}
		if more := calls - 1 + omitted; more > 0 {
			message += fmt.Sprintf(", and %d more calls", more)
		}
		notes = append(notes, diag.Note{Pos: frame.Pos, Message: message})
	}
	return notes
}
