package report

import "github.com/kitty-typeset/kitty/internal/diag"

// Log holds the warnings of a run, and the errors that leave a placeholder on the page. The zero Log is empty.
type Log struct {
	Diagnostics diag.List

	seen      map[logKey]bool
	hasErrors bool
}

// logKey is a diagnostic's place and message, or else a topic alone.
type logKey struct {
	pos  diag.Pos
	text string
}

// mostDiagnostics keeps a script that warns in a loop from filling the memory.
const mostDiagnostics = 10_000

// Add leaves out a repetition, such as a header or a contents makes when it is built again.
func (l *Log) Add(d *diag.Diagnostic) { l.add(logKey{d.Pos, d.Message}, d) }

// AddOnce keeps only the first diagnostic about a topic, wherever the others are.
func (l *Log) AddOnce(topic string, d *diag.Diagnostic) { l.add(logKey{text: topic}, d) }

// Has reports whether AddOnce has been told of a topic.
func (l *Log) Has(topic string) bool { return l.seen[logKey{text: topic}] }

func (l *Log) add(key logKey, d *diag.Diagnostic) {
	// There is always room for the first error, which decides the result.
	isFirstError := d.Severity == diag.Error && !l.hasErrors
	if l.seen[key] || len(l.seen) >= mostDiagnostics && !isFirstError {
		return
	}
	if l.seen == nil {
		l.seen = map[logKey]bool{}
	}
	l.seen[key] = true
	l.hasErrors = l.hasErrors || isFirstError
	l.Diagnostics = append(l.Diagnostics, d)
}
