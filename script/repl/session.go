// Package repl runs Kilite at a prompt: from a terminal, with line editing, or from a stream of lines.
// It knows no flag and no exit code.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// Session keeps the variables from one input to the next.
type Session struct {
	program        *script.Program
	context        *script.Context
	stdout, stderr *lineTracker
	colour         palette
}

// New starts a session. Its limit on time is for each input. Close it afterwards.
func New(options script.Options, config script.Config) (*Session, error) {
	options.KeepGlobals = true
	program, err := script.Compile(script.NewSource("<repl>", ""), options)
	if err != nil {
		return nil, err
	}
	c := program.NewContext(context.Background(), config)
	c.HostKeepsNoValues()
	s := &Session{program: program, context: c, stdout: &lineTracker{to: c.Stdout}, stderr: &lineTracker{to: c.Stderr}}
	c.Stdout = s.stdout
	c.Stderr = s.stderr
	return s, nil
}

// Close writes out the files that were left open.
func (s *Session) Close() error { return s.context.Close() }

func parse(text string) error {
	_, err := syntax.Parse(diag.NewSource("", text))
	return err
}

// finish supplies what a prompt lets one leave out. It reports whether there is no sense in waiting for more.
func finish(input string) (code string, finished bool) {
	// At the start of a statement, a brace would open a block.
	if object := "(" + input + "\n);"; strings.HasPrefix(input, "{") && parse(object) == nil {
		return object, true
	}
	err := parse(input)
	if !errors.Is(err, syntax.ErrIncomplete) {
		return input, true
	}
	// After if (x), a semicolon would be taken for the body.
	if ended := input + "\n;"; parse(ended) == nil && parse(input+"\n{}") != nil {
		return ended, true
	}
	return input, false
}

// evaluate prints the input's value or its fault, which it also returns. The input starts at the given line.
func (s *Session) evaluate(ctx context.Context, name string, line int, input string) error {
	code, _ := finish(input)
	s.context.Renew(ctx)
	defer s.context.Renew(context.Background())
	v, err := s.program.Continue(s.context, diag.NewExcerpt(name, code, line, 1))
	text := strconv.Quote(v.Str())
	if err == nil && v.Kind() != script.KindString {
		text, err = s.context.ToString(v)
	}
	s.stdout.endLine()
	s.stderr.endLine()
	if _, exits := errors.AsType[*script.ExitError](err); err != nil && !exits {
		fmt.Fprintln(s.stderr, s.colour.paint(faultColour, describe(err)))
	} else if err == nil && !v.IsNull() {
		_, err = fmt.Fprintln(s.stdout, s.colour.highlight(text))
	}
	return err
}

func describe(err error) string {
	var text strings.Builder
	if faults, ok := errors.AsType[diag.List](err); ok {
		for _, fault := range faults {
			text.WriteString(fault.Render())
		}
	} else if exception, ok := errors.AsType[*script.Exception](err); ok {
		fault := &diag.Diagnostic{Pos: exception.Pos(), Message: exception.Text(), Hint: exception.Hint}
		for _, frame := range exception.Trace[min(1, len(exception.Trace)):min(mostFrames, len(exception.Trace))] {
			fault.WithNote(frame.Pos, "called from "+frame.Function)
		}
		text.WriteString(fault.Render())
	} else {
		text.WriteString(err.Error())
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// mostFrames keeps endless recursion from filling the screen.
const mostFrames = 8

// lineTracker knows whether output stopped in mid-line, where the next prompt would overwrite it.
type lineTracker struct {
	to      io.Writer
	midLine bool
}

func (t *lineTracker) Write(p []byte) (int, error) {
	if len(p) > 0 {
		t.midLine = p[len(p)-1] != '\n'
	}
	return t.to.Write(p)
}

func (t *lineTracker) endLine() {
	if t.midLine {
		fmt.Fprintln(t)
	}
}

// Terminal has the choices for a session at the process's terminal.
type Terminal struct {
	// History is the file that keeps inputs between sessions, if it is not empty.
	History string
	Colour  bool
}
