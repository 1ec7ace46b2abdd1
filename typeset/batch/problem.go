package batch

import (
	"context"
	"fmt"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Problem is a diagnostic that no longer needs its source.
type Problem struct {
	File    string `json:"file,omitzero"`
	Line    int    `json:"line,omitzero"`
	Column  int    `json:"column,omitzero"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitzero"`
	// Page counts from the record's first page, and Repeats counts the further places of the same fault.
	Page    int `json:"page,omitzero"`
	Repeats int `json:"repeats,omitzero"`
	// Text is the form for a terminal, which has the Notes in it.
	Text  string        `json:"-"`
	Notes []diag.Record `json:"-"`
}

// Problems describes an error, which may be nil.
func Problems(err error) []Problem { return ProblemsOf(diag.AsList(err)) }

// mostProblems is for one record. The same fault may be in each of its rows.
const mostProblems = 20

// ProblemsOf describes the first of some diagnostics, and counts the rest.
func ProblemsOf(all diag.List) (problems []Problem) {
	for _, d := range all[:min(len(all), mostProblems)] {
		problems = append(problems, problemOf(d))
	}
	if more := len(all) - mostProblems; more > 0 {
		rest := &diag.Diagnostic{Severity: all[mostProblems].Severity, Message: fmt.Sprintf("and %d more", more)}
		problems = append(problems, problemOf(rest))
	}
	return problems
}

func problemOf(d *diag.Diagnostic) Problem {
	r := d.Record()
	return Problem{
		File: r.File, Line: r.Line, Column: r.Column, Message: r.Message, Fix: r.Fix, Text: d.Render(), Notes: r.Notes,
		Page: r.Page, Repeats: r.Repeats,
	}
}

// concealed describes a fault that the batch itself finds with a record.
func concealed(secrets *diag.Secrets, err error) []Problem {
	return ProblemsOf(secrets.Conceal(diag.AsList(err)))
}

// ProblemsInReading describes what was met in reading data, without the passwords that the data may hold.
// near is some record of the same input, or nil.
func (s *Setter) ProblemsInReading(ctx context.Context, near *xmlsrc.Node, err error) []Problem {
	all := diag.AsList(err)
	if len(all) == 0 {
		return nil
	}
	return ProblemsOf(s.Template.SecretsOf(ctx, near).ConcealUnread(all))
}
