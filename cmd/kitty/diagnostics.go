package main

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// jsonLines is stderr under --diagnostics json. As a writer it makes each line of other text an object too.
type jsonLines struct {
	mu      sync.Mutex
	encoder *json.Encoder
	// unended is the start of a line whose end has not been written yet.
	unended []byte
}

// jsonLine has the number of a record in a batch.
type jsonLine struct {
	diag.Record
	Number int `json:"record,omitzero"`
}

func newJSONLines(out io.Writer) *jsonLines {
	j := &jsonLines{encoder: json.NewEncoder(out)}
	j.encoder.SetEscapeHTML(false)
	return j
}

func (j *jsonLines) print(line jsonLine) {
	j.mu.Lock()
	defer j.mu.Unlock()
	_ = j.encoder.Encode(line) // There is nowhere else to complain.
}

func (j *jsonLines) Write(text []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for line := range bytes.Lines(text) {
		j.unended = append(j.unended, line...)
		if message, isWhole := bytes.CutSuffix(j.unended, []byte("\n")); isWhole {
			j.unended = j.unended[:0]
			if err := j.encoder.Encode(diag.Record{Severity: "info", Message: string(message)}); err != nil {
				return 0, err
			}
		}
	}
	return len(text), nil
}

// flush ends a last line. No other goroutine may be writing.
func (j *jsonLines) flush() {
	if len(j.unended) > 0 {
		_, _ = j.Write([]byte("\n"))
	}
}

// printOutcome prints the errors of a record, and then its warnings.
func (j *jsonLines) printOutcome(outcome *batch.Outcome) {
	for _, problem := range outcome.Errors {
		j.printProblem(outcome, problem, diag.Error)
	}
	for _, problem := range outcome.Warnings {
		j.printProblem(outcome, problem, diag.Warning)
	}
}

// printProblem gives a problem that has no position of its own that of its record.
func (j *jsonLines) printProblem(outcome *batch.Outcome, p batch.Problem, severity diag.Severity) {
	if p.File == "" {
		p.File = outcome.Input
		p.Line = outcome.Line
	}
	record := diag.Record{
		File: p.File, Line: p.Line, Column: p.Column, Page: p.Page, Repeats: p.Repeats,
		Severity: severity.String(), Message: p.Message, Fix: p.Fix, Notes: p.Notes,
	}
	j.print(jsonLine{Record: record, Number: outcome.Number})
}
