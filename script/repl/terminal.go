//go:build !wasm

package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/reeflective/readline"

	"github.com/kitty-typeset/kitty/script"
)

// RunTerminal prompts until Ctrl-D, or System.exit, whose error it returns.
// Ctrl-C drops the input, or stops it if it is running.
func (s *Session) RunTerminal(options Terminal) error {
	s.colour = palette(options.Colour)
	shell := s.newShell()
	if options.History != "" {
		if err := keepHistory(shell, options.History); err != nil {
			fmt.Fprintf(s.stderr, "the history will not be kept: %v\n", err)
		}
	}
	for count := 1; ; {
		input, err := shell.Readline()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, readline.ErrInterrupt), err == nil && strings.TrimSpace(input) == "":
			continue
		case err != nil:
			return err
		}
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process
		err = s.evaluate(ctx, fmt.Sprintf("<input %d>", count), 1, input)
		stop()
		if _, exits := errors.AsType[*script.ExitError](err); exits {
			return err
		}
		count++
	}
}

func (s *Session) newShell() *readline.Shell {
	shell := readline.NewShell()
	shell.Prompt.Primary(func() string { return s.colour.paint(keywordColour, "klt>") + " " })
	shell.AcceptMultiline = func(input []rune) bool {
		_, finished := finish(string(input))
		return finished
	}
	shell.SyntaxHighlighter = func(input []rune) string { return s.colour.highlight(string(input)) }
	shell.Completer = func(input []rune, cursor int) readline.Completions {
		return s.completions(string(input[:cursor]))
	}
	// By default é is taken for Alt-i, and a pasted tab asks for completions.
	shell.Config.Vars["convert-meta"] = false
	shell.Config.Vars["enable-bracketed-paste"] = true
	// The library's own command moves the cursor by a character's width, and so skips one after 鯨.
	shell.Keymap.Register(map[string]func(){"self-insert": func() {
		shell.History.SkipSave()
		shell.Cursor().InsertAt(shell.Keys.Caller()[0])
	}})
	return shell
}

// completions replace just the last character, which must be ASCII: the library counts what it replaces
// in bytes but cuts in characters, and takes nothing to mean the whole word.
func (s *Session) completions(text string) readline.Completions {
	last := text[max(len(text)-1, 0):]
	start, names := s.complete(text)
	var offers []readline.Completion
	if utf8.ValidString(last) && (start != "" || last == ".") {
		for _, name := range names {
			offers = append(offers, readline.Completion{Value: last + name[len(start):], Display: name})
		}
	}
	completions := readline.CompleteRaw(offers)
	completions.PREFIX = last
	return completions
}

func keepHistory(shell *readline.Shell, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// The library cannot tell a missing file from one that it may not write.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	shell.History.AddFromFile("history", path)
	return file.Close()
}
