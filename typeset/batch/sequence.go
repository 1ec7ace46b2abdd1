package batch

import (
	"context"
	"fmt"
	"sync"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// sequence has the records of a merged run set in any order, and yet gives each the numbers of its sheets in the run.
//
// Those depend on the sheets of all the records before it, so each record is set with a guess: that the records which
// are not back yet are as long as the last that was. Once they are back, a record whose layout has read such a number
// is set again if the guess was wrong. A record is accepted only when all before it are, so its numbers are then sure.
type sequence struct {
	*merging
	// waiting has the records that are not accepted yet, in order, and sheets counts those of the records before them.
	waiting []*sequenced
	sheets  int
	// usualSheets is the guess at a record that is not back, and nextGuess at the sheets before one that is to come.
	usualSheets, nextGuess int

	// A record has at most one try in either of these, so neither is ever full.
	tries chan *Task
	back  chan finishedTry
}

// sequenced is a record with what its latest try has given.
type sequenced struct {
	*Task
	isAway, hasResult bool
	pages             *display.Document
	result            Result
}

type finishedTry struct {
	record *sequenced
	pages  *display.Document
	result Result
}

// setInSequence is the work of a merged run's pipeline.
func (m *merging) setInSequence(ctx context.Context, farm Farm, tasks <-chan *Task) error {
	// The pipeline's reader and its collector each hold a record besides those in its window.
	most := m.pipeline.window + 2
	s := &sequence{merging: m, usualSheets: 1, tries: make(chan *Task, most), back: make(chan finishedTry, most)}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var farming sync.WaitGroup
	var err error
	farming.Go(func() {
		err = farm.Work(ctx, m.pipeline.setter, s.tries)
		stop()
	})
	s.run(ctx, tasks)
	close(s.tries)
	farming.Wait()
	return err
}

func (s *sequence) run(ctx context.Context, tasks <-chan *Task) {
	for tasks != nil || len(s.waiting) > 0 {
		select {
		case t, isOpen := <-tasks:
			if !isOpen {
				tasks = nil
				break
			}
			record := &sequenced{Task: t}
			s.waiting = append(s.waiting, record)
			s.try(record, s.nextGuess+t.sheetsKept)
			s.nextGuess += t.sheetsKept + s.usualSheets
		case try := <-s.back:
			record := try.record
			record.isAway = false
			record.hasResult = true
			record.pages = try.pages
			record.result = try.result
			s.usualSheets = max(record.sheets(), 1)
			s.acceptReady(ctx)
			s.correctGuesses()
		case <-ctx.Done():
			return
		}
	}
}

// try has a record set as if it followed so many sheets.
func (s *sequence) try(record *sequenced, sheetsBefore int) {
	record.isAway = true
	record.Place.IsDuplex = s.Duplex
	record.Place.SheetsBefore = sheetsBefore
	finish := func(pages *display.Document, result Result) { s.back <- finishedTry{record, pages, result} }
	s.tries <- &Task{Record: record.Record, Place: record.Place, takePages: finish}
}

// sheets is how many the record takes, going by its latest result.
func (r *sequenced) sheets() int {
	if r.pages == nil {
		return 0
	}
	return r.Place.Sheets(len(r.pages.Pages))
}

// suits reports whether the latest try holds for a record that follows so many sheets.
func (r *sequenced) suits(sheetsBefore int) bool {
	return !r.result.Asked.RunSheet || r.Place.SheetsBefore == sheetsBefore
}

// acceptReady ends the first of the waiting records, as far as their results hold.
func (s *sequence) acceptReady(ctx context.Context) {
	for len(s.waiting) > 0 {
		first := s.waiting[0]
		if first.isAway || !first.suits(s.sheets+first.sheetsKept) {
			return
		}
		s.waiting[0] = nil
		s.waiting = s.waiting[1:]
		s.sheets += first.sheetsKept
		s.accept(ctx, first)
		s.sheets += first.outcome.Sheets
		first.end()
	}
}

// correctGuesses has those records set again whose guess is now known to be wrong.
func (s *sequence) correctGuesses() {
	sheets, isKnown := s.sheets, true
	for _, record := range s.waiting {
		sheets += record.sheetsKept
		if !record.hasResult {
			isKnown = false
			sheets += s.usualSheets
			continue
		}
		if isKnown && !record.isAway && !record.suits(sheets) {
			s.try(record, sheets)
		}
		sheets += record.sheets()
	}
	s.nextGuess = sheets
}

// accept gives a record its outcome, and its pages unless it has failed.
func (s *sequence) accept(ctx context.Context, record *sequenced) {
	t := record.Task
	t.outcome.Warnings = append(t.outcome.Warnings, record.result.Warnings...)
	t.result = record.result
	if len(record.result.Errors) > 0 {
		t.fail(record.result.Errors)
		return
	}
	err := s.entitle(ctx, t, record.pages)
	if err == nil && s.labels != nil {
		t.fatal = s.labels.fit(&record.pages.Pages[0])
		err = s.labels.checkSizes(record.pages.Pages, t.Record.Pos())
	}
	if err != nil {
		t.fail(Problems(err))
		return
	}
	t.pages = record.pages
	t.outcome.Status = Written
	t.outcome.Pages = len(record.pages.Pages)
	t.outcome.Sheets = record.sheets()
	t.outcome.FirstSheet = s.sheets + 1
}

// entitle gives a record's pages the title of their bookmark.
func (s *sequence) entitle(ctx context.Context, t *Task, pages *display.Document) (err error) {
	if s.Bookmark != nil {
		asItIs := func(_ *xpath.Expr, value string) (string, error) { return value, nil }
		pages.Metadata.Title, err = s.Bookmark.expand(ctx, t, asItIs)
	}
	if pages.Metadata.Title == "" {
		pages.Metadata.Title = fmt.Sprintf("Record %d", t.outcome.Number)
	}
	return err
}

// pagesHere is the farm of the local processors, for a merged run.
type pagesHere struct{ workers int }

// Window is small, since finished pages take far more memory than their PDF.
func (h pagesHere) Window() int { return 8 * h.workers }

func (pagesHere) Work(ctx context.Context, setter *Setter, tasks <-chan *Task) error {
	setter.inParallel(func() {
		for t := range tasks {
			pages, result := setter.SetPages(ctx, t.Record, t.Place)
			if ctx.Err() != nil {
				return
			}
			t.FinishPages(pages, result)
		}
	})
	return nil
}

// WantsPages reports whether the record is to be merged with others. It is then set by [Setter.SetPages].
func (t *Task) WantsPages() bool { return t.takePages != nil }

// FinishPages is [Task.Finish] for a task that wants pages. They are nil if the record has failed.
func (t *Task) FinishPages(pages *display.Document, result Result) { t.takePages(pages, result) }
