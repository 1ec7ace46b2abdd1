package batch

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Task is a record on its way to an outcome.
type Task struct {
	// Record is nil if it could not be read.
	Record *xmlsrc.Node
	// Place is what the layout is to be told of the record's.
	Place typeset.BatchPlace

	outcome Outcome
	// fatal is a fault that the other records would meet too, such as a full disk.
	fatal error
	// done is closed when the task needs no more work. It then belongs to the goroutine that collects.
	done chan struct{}

	// file is set if each record has its own PDF and this one has a name.
	file *file

	// The rest is for a merged run. Its farm gets a task of its own for each try at a record, which has takePages.
	takePages func(*display.Document, Result)
	pages     *display.Document
	result    Result
	// part, start and digest are set if the run has a journal.
	part   *part
	start  diag.Pos
	digest digest
	// sheetsKept counts the sheets of the kept records between this one and the last that was set.
	sheetsKept int
}

func (t *Task) fail(problems []Problem) {
	t.outcome.Status = Failed
	t.outcome.Errors = append(t.outcome.Errors, problems...)
	if t.Record != nil {
		t.outcome.Line, _ = t.Record.Pos().LineColumn()
	} else if len(problems) > 0 {
		t.outcome.Line = problems[0].Line
	}
}

// end lets go of the record, since the task may wait long for those before it.
func (t *Task) end() {
	t.Record = nil
	close(t.done)
}

// pipeline reads records on one goroutine, works on many, and collects them in order.
//
// The reader sends each task down two channels: waiting, from which the workers take them as they become free,
// and ordered, from which the caller's goroutine takes each and waits until it is done.
type pipeline struct {
	job    *Job
	setter *Setter
	// window is the most records between reading and collecting, which bounds the memory.
	window   int
	isMerged bool
	// admit, if it is set, sees each task in order, even one that has failed already.
	// It gives the task a status if no work is needed.
	admit func(context.Context, *Task)
	// work ends each task that it takes, unless the context is done.
	work func(context.Context, <-chan *Task) error
	// collect sees each task that has ended, in order, and has it reported. Its error stops the batch.
	collect func(*Task) error
	// finish, if it is set, is called once every record has been collected.
	finish func() error

	// total is written by the reader, and summary by the collector.
	total   atomic.Int64
	summary Summary
}

func (p *pipeline) run(ctx context.Context, sources []*source) (Summary, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ordered := make(chan *Task, p.window)
	waiting := make(chan *Task, p.window)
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
	isAllCollected := true
	for t := range ordered {
		select {
		case <-t.done:
		case <-ctx.Done():
			// What was finished before the work stopped is still accounted for.
			running.Wait()
		}
		// A merged PDF cannot go on after a gap.
		if !isAllCollected && p.isMerged {
			continue
		}
		isCollected, err := p.account(t)
		if err != nil {
			stop(err)
		}
		isAllCollected = isAllCollected && isCollected
	}
	err := context.Cause(ctx)
	stop(nil)
	running.Wait()
	// A filter may have passed over more elements after the last record.
	p.summary.Total = int(p.total.Load())
	// A signal that comes after the last record has interrupted nothing.
	if isAllRead && isAllCollected && errors.Is(err, context.Canceled) {
		err = nil
	}
	if err == nil && p.finish != nil {
		err = p.finish()
	}
	skippedErr := p.accountSkipped()
	return p.summary, cmp.Or(err, skippedErr)
}

func (p *pipeline) read(ctx context.Context, sources []*source, ordered, waiting chan<- *Task) (isAllRead bool) {
	for _, s := range sources {
		p.total.Add(int64(s.expected()))
	}
	number := 0
	var heavy backlog
	for _, s := range sources {
		// near tells whether the faults of this input may show passwords, even those that are in no record.
		var near *xmlsrc.Node
		for record, fault := range s.records(ctx, &p.total) {
			number++
			near = cmp.Or(record, near)
			t := &Task{Record: record, outcome: Outcome{Number: number, Input: s.input.Name}, done: make(chan struct{})}
			t.Place.RecordsBefore = number - 1
			t.outcome.Warnings = p.setter.ProblemsInReading(ctx, near, s.warnings)
			s.warnings = nil
			if record == nil {
				t.fail(p.setter.ProblemsInReading(ctx, near, fault))
			} else if fault != nil {
				t.fail(concealed(p.setter.Template.SecretsOf(ctx, record), fault))
			}
			if p.admit != nil {
				p.admit(ctx, t)
			}
			needsWork := t.outcome.Status == ""
			if !needsWork {
				t.end()
			}
			heavy.add(t)
			if !send(ctx, ordered, t) {
				return false
			}
			if needsWork && !send(ctx, waiting, t) {
				return false
			}
			heavy.wait(ctx, p.job.WorkerCount())
		}
	}
	// A source also ends when the context is done.
	return ctx.Err() == nil
}

// send reports whether the batch goes on.
func send(ctx context.Context, to chan<- *Task, t *Task) bool {
	select {
	case to <- t:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// account collects a task, unless the batch stopped before it was done.
func (p *pipeline) account(t *Task) (isCollected bool, err error) {
	p.summary.Total = int(p.total.Load())
	select {
	case <-t.done:
	default:
		return false, nil
	}
	if t.fatal != nil {
		return false, t.fatal
	}
	err = p.collect(t)
	return err == nil, err
}

// accountSkipped comes after the records, so that line n of a report is about record n.
func (p *pipeline) accountSkipped() error {
	for _, outcome := range p.job.skipped {
		if err := p.report(&outcome); err != nil {
			return err
		}
	}
	return nil
}

func (p *pipeline) report(outcome *Outcome) error {
	p.summary.count(outcome)
	if p.job.Observe == nil {
		return nil
	}
	return p.job.Observe(outcome, p.summary)
}
