package batch

import (
	"encoding/json"
	"fmt"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// note is what the journal keeps of a PDF besides its seal. Most records have none.
type note struct {
	IsEncrypted bool      `json:"encrypted,omitzero"`
	Warnings    []Problem `json:"warnings,omitempty"`
	// File, Line and Column are where the record began, if it had warnings.
	File   string `json:"file,omitzero"`
	Line   int    `json:"line,omitzero"`
	Column int    `json:"column,omitzero"`
	// Number is the record's, if its PDF shows it.
	Number int `json:"number,omitzero"`

	// These are for a part of a merged run. If it ShowsRunSheet, it is right only while it starts at FirstSheet.
	FirstSheet    int    `json:"firstSheet,omitzero"`
	ShowsRunSheet bool   `json:"showsRunSheet,omitzero"`
	Records       []note `json:"records,omitempty"`
	// These are for one of its Records, as in the [Outcome].
	Pages      int `json:"pages,omitzero"`
	Sheets     int `json:"sheets,omitzero"`
	FirstPage  int `json:"firstPage,omitzero"`
	FirstLabel int `json:"firstLabel,omitzero"`
}

// noteOn returns the note on a record that begins at start.
func noteOn(result Result, start diag.Pos) note {
	n := note{IsEncrypted: result.IsEncrypted, Warnings: result.Warnings}
	if len(n.Warnings) > 0 {
		n.File = start.File()
		n.Line, n.Column = start.LineColumn()
	}
	return n
}

// line returns the note as JSON, or "" if it says nothing.
func (n *note) line() string {
	line, _ := json.Marshal(n) // It fails only for a type that JSON cannot carry.
	if string(line) == "{}" {
		return ""
	}
	return string(line)
}

func parseNote(line string) (n note) {
	if line != "" {
		_ = json.Unmarshal([]byte(line), &n) // With a damaged note the seal does not match.
	}
	return n
}

// warningsAt returns the warnings of a record that now begins at start. A record is up to date even if it has moved,
// within its file or to another, and its warnings must move with it.
func (n *note) warningsAt(start diag.Pos) []Problem {
	for i := range n.Warnings {
		w := &n.Warnings[i]
		if w.File == n.File {
			n.move(w, start)
		}
		w.Text = briefWarning(w)
	}
	return n.Warnings
}

func (n *note) move(w *Problem, start diag.Pos) {
	line, column := start.LineColumn()
	w.File = start.File()
	isAboveRecord := w.Line < n.Line || w.Line == n.Line && w.Column < n.Column
	if isAboveRecord {
		return
	}
	if w.Line == n.Line {
		w.Column += column - n.Column
	}
	w.Line += line - n.Line
}

// briefWarning is the form for a terminal, without the source line, which the journal does not keep.
func briefWarning(w *Problem) string {
	text := "warning: " + w.Message
	if w.File != "" {
		text = fmt.Sprintf("%s:%d:%d: %s", w.File, w.Line, w.Column, text)
	}
	text = diag.Printable(text) + "\n"
	if w.Fix != "" {
		text += "  fix: " + diag.Printable(w.Fix) + "\n"
	}
	return text
}
