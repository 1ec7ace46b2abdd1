package repl

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/script"
)

// ErrFaults is the result of a stream in which some input failed. The faults have been printed.
var ErrFaults = errors.New("some input failed")

// RunStream runs each input on the session's Stdin as soon as it is complete, without prompts.
// It goes on after a fault, and ends early only at System.exit, whose error it returns, or with ctx.
func (s *Session) RunStream(ctx context.Context) (result error) {
	// A script that reads its stdin takes the lines that follow.
	lines := bufio.NewReader(s.context.Stdin)
	s.context.Stdin = lines
	var input strings.Builder
	for first, next := 1, 2; ctx.Err() == nil; next++ {
		line, readErr := lines.ReadString('\n')
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return readErr
		}
		input.WriteString(line)
		if _, finished := finish(input.String()); !finished && readErr == nil {
			continue
		}
		err := s.evaluate(ctx, "<stdin>", first, input.String())
		if _, exits := errors.AsType[*script.ExitError](err); exits {
			return err
		} else if err != nil {
			result = ErrFaults
		}
		if readErr != nil {
			return result
		}
		input.Reset()
		first = next
	}
	return context.Cause(ctx)
}
