package report

import "github.com/kitty-typeset/kitty/internal/diag"

// Log holds the warnings of a run, and the errors that leave a placeholder on the page. The zero Log is empty.
type Log struct {
	Diagnostics diag.List

	seen      map[logKey]*diag.Tally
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

// AddOnce reports only the first diagnostic about a topic. The places of the others become its repeats.
func (l *Log) AddOnce(topic string, d *diag.Diagnostic) { l.add(logKey{text: topic}, d) }

// Repeat counts one more place of a topic, and reports whether it could: AddOnce must have been told of the topic.
// It saves making a diagnostic that would not be reported.
func (l *Log) Repeat(topic string, pos diag.Pos) bool { return l.repeat(logKey{text: topic}, pos) }

func (l *Log) repeat(key logKey, pos diag.Pos) bool {
	tally, isKnown := l.seen[key]
	if isKnown {
		tally.Add(diag.Repeat{Pos: pos})
	}
	return isKnown
}

func (l *Log) add(key logKey, d *diag.Diagnostic) {
	// There is always room for the first error, which decides the result.
	isFirstError := d.Severity == diag.Error && !l.hasErrors
	if l.repeat(key, d.Pos) || len(l.seen) >= mostDiagnostics && !isFirstError {
		return
	}
	if l.seen == nil {
		l.seen = map[logKey]*diag.Tally{}
	}
	tally := diag.NewTally(d)
	l.seen[key] = tally
	l.hasErrors = l.hasErrors || isFirstError
	l.Diagnostics = append(l.Diagnostics, tally.First)
}
