package diag

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// Severity says whether a diagnostic stops the job.
type Severity uint8

const (
	// Error is for input that cannot be processed or printed.
	Error Severity = iota
	// Warning is for what is printed but doubtful.
	Warning
)

// Note is a further place that explains a diagnostic, such as a stack frame.
type Note struct {
	Pos     Pos
	Message string
}

// Diagnostic is one fault in a user's input.
type Diagnostic struct {
	Severity Severity
	Pos      Pos
	Message  string
	// Hint is the fix, where there is one.
	Hint  string
	Notes []Note
	// Page is where the fault shows, counted from the document's first page as 1. It is 0 if that is not known.
	Page int
	// Repeats are the further places of a fault that is reported once for them all.
	Repeats []Repeat
	// Cause lets errors.Is see an underlying error, such as a cancellation.
	Cause error

	// secrets, unless it is nil, decides whether the source line may be shown.
	secrets *Secrets
}

// Errorf makes an error at pos. A %w verb sets the cause.
func Errorf(pos Pos, format string, args ...any) *Diagnostic {
	err := fmt.Errorf(format, args...)
	return &Diagnostic{Pos: pos, Message: err.Error(), Cause: err}
}

// Warningf makes a warning at pos.
func Warningf(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Warning, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// WithHint sets the fix and returns d.
func (d *Diagnostic) WithHint(hint string) *Diagnostic {
	d.Hint = hint
	return d
}

// WithNote adds a related place and returns d.
func (d *Diagnostic) WithNote(pos Pos, message string) *Diagnostic {
	d.Notes = append(d.Notes, Note{pos, message})
	return d
}

// Error returns the one-line form, file:line:column: message.
func (d *Diagnostic) Error() string {
	if d.Severity == Warning {
		return located(d.Pos, "warning: "+d.Message)
	}
	return located(d.Pos, d.Message)
}

func (d *Diagnostic) Unwrap() error { return d.Cause }

// List is several diagnostics as one error.
type List []*Diagnostic

// Error returns a line for each diagnostic.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, d := range l {
		errs[i] = d
	}
	return errs
}

// AsList returns any error as diagnostics, and nil as none.
func AsList(err error) List {
	switch e := err.(type) { //nolint:errorlint // a wrapper adds to the message, so it is a diagnostic of its own
	case nil:
		return nil
	case List:
		return e
	case *Diagnostic:
		return List{e}
	default:
		return List{Errorf(Pos{}, "%w", err)}
	}
}

func located(pos Pos, message string) string {
	if !pos.IsValid() {
		return message
	}
	return pos.String() + ": " + message
}

// Recovered returns the error for a panic that has just been recovered, with its stack.
func Recovered(cause any) error { return fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()) }
