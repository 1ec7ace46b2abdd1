// Package batch sets each record of an export with one template, into a PDF each or into one for all.
// A bad record fails alone. It knows nothing of terminals, or of how records reach other machines.
package batch

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Job is the records to set, and how.
type Job struct {
	Setup
	Inputs []xmlsrc.Input
	// Each is the XPath of the records. If it is empty, an XML file is one record, and so is each row of the other formats.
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
)

// Outcome is a line of the report.
type Outcome struct {
	// Number counts the records of all the inputs from 1. A skipped file has none.
	Number int    `json:"record,omitzero"`
	Status Status `json:"status"`
	Input  string `json:"input"`
	// Reason says why a file was skipped.
	Reason string `json:"reason,omitzero"`
	// Line is where a record that failed begins.
	Line   int    `json:"line,omitzero"`
	Output string `json:"output,omitzero"`
	Pages  int    `json:"pages,omitzero"`
	// FirstPage is the record's place in a merged PDF.
	FirstPage int       `json:"firstPage,omitzero"`
	Errors    []Problem `json:"errors,omitempty"`
	Warnings  []Problem `json:"warnings,omitempty"`
}

// Summary counts the outcomes so far.
type Summary struct {
	// Total is the number of records. It can grow while inputs that do not stream are read.
	Total                 int
	Written, Kept, Failed int
	Pages                 int
	// Skipped counts files, which are no part of Total.
	Skipped int
}

// Done returns how many records have an outcome.
func (s Summary) Done() int { return s.Written + s.Kept + s.Failed }

// Task is a record on its way to an outcome.
type Task struct {
	// Record is nil if it could not be read.
	Record *xmlsrc.Node

	outcome Outcome
	// fatal is a fault that the other records would meet too, such as a full disk.
	fatal error
	done  chan struct{}

	file  *file
	pages *display.Document
}

func (t *Task) fail(problems []Problem) {
	t.outcome.Status, t.outcome.Errors = Failed, problems
	if t.Record != nil {
		t.outcome.Line, _ = t.Record.Pos().LineColumn()
	} else if len(problems) > 0 {
		t.outcome.Line = problems[0].Line
	}
}

func (t *Task) end() {
	t.Record = nil
	close(t.done)
}

// pipeline reads records on one goroutine, works on many, and collects them in order.
type pipeline struct {
	job *Job
	// window is the most records between reading and collecting, which bounds the memory.
	window int
	// admit comes in record order. It gives the task a status if no work is needed.
	admit func(*Task)
	// work ends each task that it takes, unless the context is done.
	work    func(context.Context, <-chan *Task) error
	collect func(*Task) error

	total   atomic.Int64
	summary Summary
}

func (p *pipeline) run(ctx context.Context, sources []*source) (Summary, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ordered, waiting := make(chan *Task, p.window), make(chan *Task, p.window)
	var running sync.WaitGroup
	var isAllRead bool
	running.Go(func() {
		isAllRead = p.read(ctx, sources, ordered, waiting)
		close(ordered)
		close(waiting)
	})
	running.Go(func() {
		if err := p.work(ctx, waiting); err != nil {
			stop(err)
		}
	})
	for t := range ordered {
		select {
		case <-t.done:
		case <-ctx.Done():
			// What was finished before the work stopped is still accounted for.
			running.Wait()
		}
		if err := p.account(t); err != nil {
			stop(err)
		}
	}
	err := context.Cause(ctx)
	stop(nil)
	running.Wait()
	if isAllRead && p.summary.Done() == p.summary.Total && errors.Is(err, context.Canceled) {
		err = nil
	}
	skipErr := p.accountSkipped()
	return p.summary, cmp.Or(err, skipErr)
}

// accountSkipped comes after the records, so that line n of a report is about record n.
func (p *pipeline) accountSkipped() error {
	for _, outcome := range p.job.skipped {
		p.summary.Skipped++
		if p.job.Observe == nil {
			continue
		}
		if err := p.job.Observe(&outcome, p.summary); err != nil {
			return err
		}
	}
	return nil
}

func (p *pipeline) read(ctx context.Context, sources []*source, ordered, waiting chan<- *Task) (isAllRead bool) {
	send := func(to chan<- *Task, t *Task) bool {
		select {
		case to <- t:
			return ctx.Err() == nil
		case <-ctx.Done():
			return false
		}
	}
	for _, s := range sources {
		p.total.Add(int64(s.expected()))
	}
	number := 0
	var heavy backlog
	for _, s := range sources {
		for record, err := range s.records(ctx, &p.total) {
			number++
			t := &Task{Record: record, outcome: Outcome{Number: number, Input: s.input.Name}, done: make(chan struct{})}
			if t.outcome.Warnings, s.warnings = ProblemsOf(s.warnings), nil; err != nil {
				t.fail(Problems(err))
			} else {
				p.admit(t)
			}
			needsWork := t.outcome.Status == ""
			if !needsWork {
				t.end()
			}
			heavy.add(t)
			if !send(ordered, t) || needsWork && !send(waiting, t) {
				return false
			}
			heavy.wait(ctx, p.job.WorkerCount())
		}
	}
	return true
}

func (p *pipeline) account(t *Task) error {
	p.summary.Total = int(p.total.Load())
	select {
	case <-t.done:
	default:
		return nil
	}
	if t.fatal != nil {
		return t.fatal
	}
	if p.collect != nil {
		if err := p.collect(t); err != nil {
			return err
		}
	}
	switch p.summary.Pages += t.outcome.Pages; t.outcome.Status {
	case Written:
		p.summary.Written++
	case Kept:
		p.summary.Kept++
	case Failed:
		p.summary.Failed++
	}
	if p.job.Observe == nil {
		return nil
	}
	return p.job.Observe(&t.outcome, p.summary)
}

// start compiles the template while the inputs are surveyed.
func (j *Job) start(ctx context.Context) (*Setter, []*source, error) {
	var setter *Setter
	var compiling sync.WaitGroup
	var compileErr error
	compiling.Go(func() { setter, compileErr = j.Compile() })
	sources, err := j.sources(ctx)
	if compiling.Wait(); compileErr != nil {
		err = compileErr
	}
	return setter, sources, err
}
