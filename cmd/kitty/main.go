// Command kitty sets XML as PDF, and runs Kilite scripts. It has the flags, the terminal output and the
// exit codes, and leaves all else to the packages typeset and script.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// exitCode is the error of a command that has already said what went wrong.
// Any other error that a command returns is a fault in the command line.
type exitCode int

const (
	inputFault       exitCode = 1
	commandLineFault exitCode = 2
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func main() {
	os.Exit(execute(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// execute runs a command line, and returns its exit code.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "kitty",
		Short:         "kitty sets XML, Markdown, HTML and data as PDF, with layouts written in the Kilite language",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newBuildCommand(), newExplainCommand(), newBatchCommand(), newServeCommand(), newWorkerCommand(),
		newFontsCommand(), newRunCommand(), newReplCommand(), newVersionCommand(),
		newInitCommand(), newWatchCommand(), newSchemaCommand(), newCompileCommand(),
	)
	root, release := orCompiled(root)
	defer release()
	// A compiled script has no commands, and --version is then its own argument.
	if root.HasSubCommands() && slices.Equal(args, []string{"--version"}) {
		args = []string{"version"}
	}
	prepareCompletion(root, args)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	if lines, ok := command.ErrOrStderr().(*jsonLines); ok {
		lines.flush()
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintf(stderr, "kitty: %v\n", err)
		if hint := usageHint(command, args, err); hint != "" {
			fmt.Fprintf(stderr, "  fix: %s\n", hint)
		}
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return int(commandLineFault)
	}
	return 0
}

// mostDiagnostics is how many are shown at once. The same fault in every row of a ledger would fill the screen.
const mostDiagnostics = 50

func printDiagnostics(w io.Writer, all diag.List) {
	if lines, ok := w.(*jsonLines); ok {
		for _, d := range all {
			lines.print(jsonLine{Record: d.Record()})
		}
		return
	}
	for _, d := range all[:min(len(all), mostDiagnostics)] {
		if !d.Pos.IsValid() {
			fmt.Fprint(w, "kitty: ")
		}
		fmt.Fprint(w, d.Render())
	}
	if more := len(all) - mostDiagnostics; more > 0 {
		fmt.Fprintf(w, "kitty: and %d more\n", more)
	}
}

// failure prints an error in the input, and returns what a command returns for it.
func failure(w io.Writer, err error) error {
	all, ok := errors.AsType[diag.List](err)
	if !ok {
		d, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok {
			d = &diag.Diagnostic{Message: err.Error()}
		}
		all = diag.List{d}
	}
	printDiagnostics(w, all)
	return inputFault
}
