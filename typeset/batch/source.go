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
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// source is one input with the way to its records.
type source struct {
	input xmlsrc.Input
	each  string
	// isChosen is set if the user named the records, so that finding none is a mistake.
	isChosen bool
	// survey is nil if the input is read whole.
	survey *xmlsrc.Survey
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
		open := input.Open
		input.Open = func() (io.ReadCloser, error) {
			file, err := open()
			return interruptible{file, ctx}, err
		}
		s := &source{input: input, each: j.Each, isChosen: j.Each != ""}
		if !s.isChosen {
			s.each = input.UsualRecords()
		}
		if path, isPlain := xmlsrc.PlainPath(s.each); isPlain && !j.NoStream {
			s.survey = s.input.Survey(path)
			s.warnings = s.survey.Warnings
		}
		sources[i] = s
	}
	return sources, context.Cause(ctx)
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

func (s *source) expected() int {
	if s.survey == nil {
		return 1
	}
	return s.survey.Count
}

// records yields each record, or the fault in its place, and corrects the total by what was not expected.
func (s *source) records(ctx context.Context, total *atomic.Int64) iter.Seq2[*xmlsrc.Node, error] {
	return func(yield func(*xmlsrc.Node, error) bool) {
		counted, given := s.expected(), 0
		recount := func(count int) {
			total.Add(int64(count - counted))
			counted = count
		}
		var all iter.Seq2[*xmlsrc.Node, error]
		var outermost string
		if s.survey != nil {
			all, outermost = s.survey.Records(), s.survey.Outermost
		} else {
			whole := s.readWhole(ctx)
			all, outermost = whole.all, whole.outermost
			recount(len(whole.faults) + len(whole.records))
		}
		for record, err := range all {
			if given++; given > counted {
				recount(given)
			}
			if ctx.Err() != nil || !yield(record, err) {
				return
			}
		}
		if recount(given); given == 0 && s.isChosen {
			recount(1)
			yield(nil, diag.Errorf(diag.Pos{}, "%s has no records at %s", s.input.Name, s.each).
				WithHint(fmt.Sprintf("--each starts at the outermost element, as in /%s/*", outermost)))
		}
	}
}

// wholeInput is the records of an input that does not stream.
type wholeInput struct {
	faults    diag.List
	records   []*xmlsrc.Node
	outermost string
}

func (s *source) readWhole(ctx context.Context) wholeInput {
	doc, lost, err := s.input.Read()
	if err != nil {
		return wholeInput{faults: diag.AsList(err)}
	}
	s.warnings = doc.Warnings()
	records, err := selectRecords(ctx, doc, s.each)
	if err != nil {
		lost = append(lost, diag.AsList(err)...)
	}
	return wholeInput{lost, records, strings.Clone(doc.Element().Name())}
}

// OnlyRecord reads an input that must have just one of its usual records.
func OnlyRecord(ctx context.Context, input xmlsrc.Input) (*xmlsrc.Node, error) {
	whole := (&source{input: input, each: input.UsualRecords()}).readWhole(ctx)
	switch {
	case len(whole.faults) > 0:
		return nil, whole.faults
	case len(whole.records) != 1:
		return nil, fmt.Errorf("expected one record, and found %d", len(whole.records))
	}
	return whole.records[0], nil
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

func (w wholeInput) all(yield func(*xmlsrc.Node, error) bool) {
	for _, fault := range w.faults {
		if !yield(nil, fault) {
			return
		}
	}
	for _, record := range w.records {
		if !yield(record, nil) {
			return
		}
	}
}
