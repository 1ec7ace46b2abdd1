package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/script/repl"
)

type replFlags struct {
	engine   script.Engine
	memoryMB uint32
	history  string
}

func newReplCommand() *cobra.Command {
	var f replFlags
	command := &cobra.Command{
		Use:   "repl",
		Short: "Try Kilite at a prompt",
		Long:  "Try Kilite at a prompt. From a pipe, it prints the value of each input, without prompts.",
		Args:  cobra.NoArgs,
		RunE:  f.run,
	}
	if folder, err := os.UserCacheDir(); err == nil {
		f.history = filepath.Join(folder, "kitty", "history")
	}
	flags := command.Flags()
	flags.Var(&f.engine, "engine", "how scripts run")
	flags.Uint32Var(&f.memoryMB, "memory-limit", defaultRunMemoryMB, "the session's memory in `MB`, or 0 for no limit")
	flags.StringVar(&f.history, "history", f.history, "the `file` that keeps inputs between sessions, or \"\" for none")
	return command
}

func (f *replFlags) run(command *cobra.Command, _ []string) error {
	stdin := command.InOrStdin()
	stdout := command.OutOrStdout()
	stderr := command.ErrOrStderr()
	options := script.Options{Engine: f.engine, System: true, Import: script.FileImporter(os.ReadFile)}
	session, err := repl.New(options, script.Config{
		Limits: script.Limits{Memory: int64(f.memoryMB) << 20},
		Stdin:  stdin, Stdout: stdout, Stderr: stderr, Args: []string{"repl"},
	})
	if err != nil {
		return failure(stderr, err)
	}
	if stdin == os.Stdin && term.IsTerminal(int(os.Stdin.Fd())) && isTerminal(stdout) && os.Getenv("TERM") != "dumb" {
		fmt.Fprintln(stdout, "Kilite. Tab completes, Ctrl-C stops, Ctrl-D leaves.")
		err = session.RunTerminal(repl.Terminal{History: f.history, Colour: os.Getenv("NO_COLOR") == ""})
	} else {
		err = session.RunStream(command.Context())
	}
	if closing := session.Close(); closing != nil {
		return failure(stderr, closing)
	}
	if errors.Is(err, repl.ErrFaults) {
		return inputFault
	}
	return scriptFailure(stderr, err)
}
