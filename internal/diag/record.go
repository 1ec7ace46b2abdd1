package diag

// Record is a diagnostic or a note as plain data, for JSON. Lines and columns count from 1, columns in characters.
type Record struct {
	File   string `json:"file,omitzero"`
	Line   int    `json:"line,omitzero"`
	Column int    `json:"column,omitzero"`
	// Page is as in a Diagnostic, and Repeats counts the further places.
	Page    int `json:"page,omitzero"`
	Repeats int `json:"repeats,omitzero"`
	// Severity is "error" or "warning". A note has none.
	Severity string   `json:"severity,omitzero"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix,omitzero"`
	Notes    []Record `json:"notes,omitempty"`
}

func (s Severity) String() string { return [...]string{Error: "error", Warning: "warning"}[s] }

// Record returns the diagnostic without its source.
func (d *Diagnostic) Record() Record {
	r := recordAt(d.Pos, d.Message)
	r.Severity = d.Severity.String()
	r.Fix = d.Hint
	r.Page = d.Page
	r.Repeats = len(d.Repeats)
	for _, note := range d.Notes {
		r.Notes = append(r.Notes, recordAt(note.Pos, note.Message))
	}
	return r
}

func recordAt(pos Pos, message string) Record {
	line, column := pos.LineColumn()
	return Record{File: pos.File(), Line: line, Column: column, Message: message}
}
