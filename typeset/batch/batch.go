// Package batch sets each record of an export with one template, into a PDF each or into one for all.
// A bad record fails alone. It knows nothing of terminals, or of how records reach other machines.
package batch

import (
	"cmp"
	"context"
	"sync"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Job is the records to set, and how.
type Job struct {
	Setup
	Inputs []xmlsrc.Input
	// Each is the XPath of the records. If it is empty, an XML file is one record,
	// and so is each row of the other formats.
	Each string
	// NoStream reads each input whole, so that a record can see all the others.
	NoStream bool
	// Observe, if it is set, is told of each record in order, on the caller's goroutine. Its error stops the batch.
	// It hears of the files that were skipped after the last record.
	Observe func(*Outcome, Summary) error

	// skipped is what [Job.Open] found in folders besides data.
	skipped []Outcome
}

// Status is what became of a record.
type Status string

const (
	// Written is for a record that was set.
	Written Status = "written"
	// Kept is for a record whose PDF was found up to date on resuming.
	Kept Status = "kept"
	// Failed is for a record that has no PDF.
	Failed Status = "failed"
	// Skipped is for a file in an input folder that was not taken for data.
	Skipped Status = "skipped"
	// Outdated is for a file of an earlier run that was split into more parts than this one. It has been moved aside.
	Outdated Status = "outdated"
)

// Outcome is a line of the report.
type Outcome struct {
	// Number counts the records of all the inputs from 1. A skipped file has none.
	Number int    `json:"record,omitzero"`
	Status Status `json:"status"`
	Input  string `json:"input,omitzero"`
	// Reason says why a file was skipped.
	Reason string `json:"reason,omitzero"`
	// Line is where a record that failed begins.
	Line int `json:"line,omitzero"`
	// Output is the path of the record's own PDF, or of its part of a run. A field of it that is the password is masked.
	Output string `json:"output,omitzero"`
	// MovedTo is where the PDF of an earlier run went, if the record has now failed.
	MovedTo string `json:"movedTo,omitzero"`
	Pages   int    `json:"pages,omitzero"`
	// FirstPage is the record's place in a merged PDF, and FirstLabel its place on that page, if it has labels.
	FirstPage  int `json:"firstPage,omitzero"`
	FirstLabel int `json:"firstLabel,omitzero"`
	// Sheets is how many a merged record takes, and FirstSheet the number of its first in the whole run.
	// A label counts as a sheet.
	Sheets     int `json:"sheets,omitzero"`
	FirstSheet int `json:"firstSheet,omitzero"`

	Errors   []Problem `json:"errors,omitempty"`
	Warnings []Problem `json:"warnings,omitempty"`
}

// Summary counts the outcomes so far.
type Summary struct {
	// Total is the number of records. It can change while inputs are read that do not stream, or are filtered.
	Total                 int
	Written, Kept, Failed int
	Pages                 int
	// Skipped counts files, which are no part of Total.
	Skipped int
}

// Done returns how many records have an outcome.
func (s Summary) Done() int { return s.Written + s.Kept + s.Failed }

func (s *Summary) count(outcome *Outcome) {
	s.Pages += outcome.Pages
	switch outcome.Status {
	case Written:
		s.Written++
	case Kept:
		s.Kept++
	case Failed:
		s.Failed++
	case Skipped:
		s.Skipped++
	case Outdated:
	}
}

// start compiles the template while the inputs are surveyed.
func (j *Job) start(ctx context.Context) (*Setter, []*source, error) {
	var setter *Setter
	var compiling sync.WaitGroup
	var compileErr error
	compiling.Go(func() { setter, compileErr = j.Compile() })
	sources, err := j.sources(ctx)
	compiling.Wait()
	return setter, sources, cmp.Or(compileErr, err)
}
