package batch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// source is one input with the way to its records.
type source struct {
	input  xmlsrc.Input
	each   string
	limits typeset.Limits
	// isChosen is set if the user named the records, so that finding none is a mistake.
	isChosen bool
	// survey is nil if the input is read whole. Otherwise filter picks the records among the elements that stream.
	survey *xmlsrc.Survey
	filter *xpath.Filter
	// warnings go with the next record.
	warnings diag.List
}

// compileXPath gives names the meaning that they have in a layout.
func compileXPath(expression string) (*xpath.Expr, error) {
	return xpath.Compile(expression, xpath.Options{AnyNamespace: true, DocumentPrefixes: true})
}

// CheckEach returns the fault in an XPath of records.
func CheckEach(each string) error {
	_, err := compileXPath(cmp.Or(each, "."))
	return err
}

func (j *Job) sources(ctx context.Context) ([]*source, error) {
	if err := CheckEach(j.Each); err != nil {
		return nil, err
	}
	sources := make([]*source, len(j.Inputs))
	for i, input := range j.Inputs {
		sources[i] = j.sourceOf(ctx, input)
	}
	return sources, context.Cause(ctx)
}

// sourceOf surveys an input, if its records can stream.
func (j *Job) sourceOf(ctx context.Context, input xmlsrc.Input) *source {
	s := &source{input: input, each: j.Each, isChosen: j.Each != ""}
	s.input.Open = func() (io.ReadCloser, error) {
		file, err := input.Open()
		return interruptible{file, ctx}, err
	}
	// What is read at a time is mostly one record, and must keep to the limits of one.
	s.limits = j.Options.Limits.OrDefault()
	s.input.Context = ctx
	s.input.MemoryLimit = cmp.Or(input.MemoryLimit, s.limits.Memory)
	if !s.isChosen {
		s.each = s.input.UsualRecords()
	}
	expression, err := compileXPath(s.each)
	if err != nil || j.NoStream || input.IsHTML() {
		return s
	}
	path, filter, canStream := expression.Stream()
	if !canStream {
		return s
	}
	// An inclusion may bring records of its own, or point at any other part of its file.
	if survey := s.input.Survey(path); !survey.NeedsAssembly {
		s.survey = survey
		s.filter = filter
		s.warnings = survey.Warnings
	}
	return s
}

func (j *Job) inputNames() (names []string) {
	for _, input := range j.Inputs {
		names = append(names, input.Name)
	}
	return names
}

// interruptible lets a long read be stopped.
type interruptible struct {
	io.ReadCloser
	ctx context.Context
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	return r.ReadCloser.Read(p)
}

// expected is how many records the source counts for before it is read.
func (s *source) expected() int {
	if s.survey == nil {
		return 1
	}
	return s.survey.Count
}

// records yields each record, a fault in the place of one, or a record with the fault that spoils it.
// It corrects the total by what was not expected.
func (s *source) records(ctx context.Context, total *atomic.Int64) iter.Seq2[*xmlsrc.Node, error] {
	return func(yield func(*xmlsrc.Node, error) bool) {
		counted := s.expected()
		recount := func(count int) {
			total.Add(int64(count - counted))
			counted = count
		}
		var all iter.Seq2[*xmlsrc.Node, error]
		var outermost string
		if s.survey != nil {
			all = s.stream(ctx, func() { recount(counted - 1) })
			outermost = s.survey.Outermost
		} else {
			whole := s.readInTime(ctx)
			all = whole.all
			outermost = whole.outermost
			recount(len(whole.faults) + len(whole.records))
		}
		given := 0
		for record, err := range all {
			given++
			recount(max(given, counted))
			if ctx.Err() != nil || !yield(record, err) {
				return
			}
		}
		if given > 0 || !s.isChosen {
			recount(given)
			return
		}
		recount(1)
		yield(nil, diag.Errorf(diag.Pos{}, "%s has no records at %s", s.input.Name, s.each).
			WithHint(fmt.Sprintf("--each starts at the outermost element, as in /%s/*", outermost)))
	}
}

// stream yields the records that pass the filter, and all faults, since a record that cannot be read may be a wanted
// one. It calls passOver for each of the rest.
func (s *source) stream(ctx context.Context, passOver func()) iter.Seq2[*xmlsrc.Node, error] {
	return func(yield func(*xmlsrc.Node, error) bool) {
		for record, err := range s.survey.Records() {
			isWanted := false
			if err == nil {
				isWanted, err = s.filter.Accepts(record, &xpath.Env{Context: ctx})
			}
			if err == nil && !isWanted {
				passOver()
			} else if !yield(record, err) {
				return
			}
		}
	}
}

// wholeInput is the records of an input that does not stream.
type wholeInput struct {
	// faults stand in the place of records that could not be read.
	faults  diag.List
	records []*xmlsrc.Node
	// spoiled has the fault of each record that lacks something that it includes.
	spoiled   map[*xmlsrc.Node]error
	outermost string
}

// readInTime holds a file that is one record to the limits of one. An export that is read whole may take more.
func (s *source) readInTime(ctx context.Context) wholeInput {
	if s.each != "/*" {
		s.input.MemoryLimit = max(s.input.MemoryLimit, xmlsrc.DefaultMemoryLimit)
		return s.readWhole(ctx)
	}
	ctx, cancel := s.limits.StartClock(ctx)
	defer cancel()
	s.input.Context = ctx
	return s.readWhole(ctx)
}

func (s *source) readWhole(ctx context.Context) wholeInput {
	export, lost, err := assemble.ReadExport(s.input)
	if err != nil {
		return wholeInput{faults: diag.AsList(err)}
	}
	s.warnings = export.Warnings
	whole := wholeInput{faults: lost, outermost: strings.Clone(export.Document.Element().Name())}
	whole.records, err = selectRecords(ctx, export.Document, s.each)
	whole.faults = append(whole.faults, diag.AsList(err)...)
	whole.blame(export.Failures)
	return whole
}

// blame spoils the records that hold a failed inclusion. One that stands outside them spoils all, since any may use it.
func (w *wholeInput) blame(failures []assemble.Failure) {
	if len(failures) == 0 {
		return
	}
	isRecord := map[*xmlsrc.Node]bool{}
	for _, record := range w.records {
		isRecord[record] = true
	}
	w.spoiled = map[*xmlsrc.Node]error{}
	var outside error
	for _, failure := range failures {
		isInRecord := false
		for n := failure.Element; n != nil; n = n.Parent() {
			if isRecord[n] {
				isInRecord = true
				w.spoiled[n] = cmp.Or(w.spoiled[n], failure.Err)
			}
		}
		if !isInRecord {
			outside = cmp.Or(outside, failure.Err)
		}
	}
	if outside == nil {
		return
	}
	if len(w.records) == 0 {
		w.faults = append(w.faults, diag.AsList(outside)...)
	}
	for _, record := range w.records {
		w.spoiled[record] = cmp.Or(w.spoiled[record], outside)
	}
}

func (w *wholeInput) all(yield func(*xmlsrc.Node, error) bool) {
	for _, fault := range w.faults {
		if !yield(nil, fault) {
			return
		}
	}
	for _, record := range w.records {
		if !yield(record, w.spoiled[record]) {
			return
		}
	}
}

// OnlyRecord reads an input that must have just one of its usual records.
func OnlyRecord(ctx context.Context, input xmlsrc.Input) (*xmlsrc.Node, error) {
	s := &source{input: input, each: input.UsualRecords()}
	whole := s.readWhole(ctx)
	switch {
	case len(whole.faults) > 0:
		return nil, whole.faults
	case len(whole.records) != 1:
		return nil, fmt.Errorf("expected one record, and found %d", len(whole.records))
	}
	record := whole.records[0]
	if err := whole.spoiled[record]; err != nil {
		return nil, err
	}
	return record, nil
}

func selectRecords(ctx context.Context, doc *xmlsrc.Document, each string) ([]*xmlsrc.Node, error) {
	expression, err := compileXPath(each)
	if err != nil {
		return nil, err
	}
	records, err := expression.Select(doc.Root(), &xpath.Env{Context: ctx})
	for i, n := range records {
		if n.Kind() == xmlsrc.RootNode {
			records[i] = doc.Element()
		} else if n.Kind() != xmlsrc.ElementNode {
			return nil, diag.Errorf(n.Pos(), "--each must select elements, not this %s", n.Kind())
		}
	}
	return records, err
}
