package main

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// progress shows a batch on stderr: its faults, a bar if that is a terminal, and a summary.
// As a writer it puts other text above the bar.
type progress struct {
	hasBar, hasSummary bool
	started            time.Time
	// warnings counts those met. Unlike errors they stop being shown, since every record may have the same one.
	warnings int
	// skipped has the first of the files that were skipped, which the summary names.
	skipped []batch.Outcome

	mu  sync.Mutex
	out io.Writer
	// drawn is when the bar was drawn, and zero while it is not on the screen.
	drawn time.Time
}

func newProgress(out io.Writer, quiet bool) *progress {
	return &progress{out: out, hasBar: !quiet && isTerminal(out), hasSummary: !quiet, started: time.Now()}
}

// clearLine takes a terminal's cursor to the start of its line, and erases the line.
const clearLine = "\r\x1b[K"

func (p *progress) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.drawn.IsZero() {
		fmt.Fprint(p.out, clearLine)
		p.drawn = time.Time{}
	}
	return p.out.Write(text)
}

func (p *progress) show(outcome *batch.Outcome, sofar batch.Summary) {
	if outcome.Status == batch.Skipped {
		if len(p.skipped) < mostDiagnostics {
			p.skipped = append(p.skipped, *outcome)
		}
		return
	}
	if lines, ok := p.out.(*jsonLines); ok {
		lines.printOutcome(outcome)
	} else {
		p.showProblems(outcome)
	}
	if outcome.MovedTo != "" {
		fmt.Fprintf(p, "the PDF of an earlier run is now %s\n", diag.Printable(outcome.MovedTo))
	}
	if p.hasBar && outcome.Status != batch.Outdated {
		p.drawBar(sofar)
	}
}

func (p *progress) showProblems(outcome *batch.Outcome) {
	for _, warning := range outcome.Warnings {
		p.warnings++
		if p.warnings <= mostDiagnostics {
			fmt.Fprint(p, warning.Text)
		}
	}
	if outcome.Status != batch.Failed {
		return
	}
	for _, fault := range outcome.Errors {
		fmt.Fprint(p, fault.Text)
	}
	place := diag.Printable(outcome.Input)
	if outcome.Line > 0 {
		place += fmt.Sprint(":", outcome.Line)
	}
	fmt.Fprintf(p, "%s: record %d failed\n", place, outcome.Number)
}

func (p *progress) drawBar(s batch.Summary) {
	const width, interval = 24, 100 * time.Millisecond
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.drawn) < interval {
		return
	}
	p.drawn = time.Now()
	done, total := s.Done(), max(s.Total, s.Done())
	left := time.Since(p.started) / time.Duration(done) * time.Duration(total-done)
	filled := width * done / total
	fmt.Fprintf(p.out, "%s[%s%s] %d/%d, %d failed, %s left", clearLine,
		strings.Repeat("#", filled), strings.Repeat(".", width-filled), done, total, s.Failed, left.Round(time.Second))
}

func (p *progress) finish(s batch.Summary, isComplete bool) {
	var text strings.Builder
	if more := p.warnings - mostDiagnostics; more > 0 {
		fmt.Fprintf(&text, "kitty: and %s; --report lists them all\n", counted(more, "more warning"))
	}
	if p.hasSummary {
		p.nameSkipped(&text, s.Skipped)
	}
	if p.hasSummary && (isComplete || s.Done() > 0) {
		fmt.Fprintf(&text, "%s: %d written (%s)", counted(s.Total, "record"), s.Written, counted(s.Pages, "page"))
		for _, part := range []struct {
			count int
			name  string
		}{{s.Kept, "up to date"}, {s.Failed, "failed"}, {s.Total - s.Done(), "not reached"}} {
			if part.count > 0 {
				fmt.Fprintf(&text, ", %d %s", part.count, part.name)
			}
		}
		if s.Skipped > 0 {
			fmt.Fprintf(&text, ", %s skipped", counted(s.Skipped, "file"))
		}
		fmt.Fprintf(&text, " in %.2f s\n", time.Since(p.started).Seconds())
	}
	fmt.Fprint(p, text.String())
}

func (p *progress) nameSkipped(text io.Writer, total int) {
	for _, file := range p.skipped {
		// Whoever sent the file chose its name.
		fmt.Fprintf(text, "%s: skipped, since %s\n", diag.Printable(file.Input), file.Reason)
	}
	if more := total - len(p.skipped); more > 0 {
		fmt.Fprintf(text, "kitty: and %s skipped; --report lists them all\n", counted(more, "more file"))
	}
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
