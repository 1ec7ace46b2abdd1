package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kitty-typeset/kitty/internal/collector"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
)

// defaultRunMemoryMB ends a runaway script with a message before the system kills it.
const defaultRunMemoryMB = 2048

type runFlags struct {
	engine    script.Engine
	timeLimit time.Duration
	memoryMB  uint32
	stats     bool
	profile   bool
	dump      string
	// read reads the script and its imports.
	read func(path string) ([]byte, error)
}

func newRunCommand() *cobra.Command { return newRunCommandOn(os.ReadFile) }

func newRunCommandOn(read func(path string) ([]byte, error)) *cobra.Command {
	f := runFlags{read: read}
	command := &cobra.Command{
		Use:   "run FILE.klt [ARGUMENT...]",
		Short: "Run a Kilite script",
		Long: "Run a Kilite script, or with - the one on stdin. " +
			"Flags go before the file; what follows it is the script's, in $$.",
		Example: "  kitty run tally.klt orders.csv\n  kitty run --engine=interp --stats tally.klt",
		Args:    needing("a script", cobra.ArbitraryArgs),
		RunE:    f.run,
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.Var(&f.engine, "engine", "how the script runs")
	flags.DurationVar(&f.timeLimit, "time-limit", 0, "stop the script after this time")
	flags.Uint32Var(&f.memoryMB, "memory-limit", defaultRunMemoryMB, "the script's memory in `MB`, or 0 for no limit")
	flags.BoolVar(&f.stats, "stats", false, "list what ran as native code")
	flags.StringVar(&f.dump, "dump", "",
		"show a `stage` of compiling: bytecode in place of running, or ir or asm on stderr as it runs")
	flags.BoolVar(&f.profile, "profile", false, "list the lines that took the most time")
	return command
}

func (f *runFlags) run(command *cobra.Command, args []string) error {
	stderr := command.ErrOrStderr()
	options, err := f.options(stderr)
	if err != nil {
		return err
	}
	defer collector.Tune(collector.OneScript)()
	warnOfInterpreter(stderr, f.engine)
	program, err := f.compile(command.InOrStdin(), args[0], options)
	if err != nil {
		code := scriptFailure(stderr, err)
		if slices.ContainsFunc(diag.AsList(err), lacksRules) {
			fmt.Fprintf(stderr, "fix: a layout needs a document, as in: kitty build DOCUMENT --layout %s\n", args[0])
		}
		return code
	}
	if f.dump == "bytecode" {
		fmt.Fprint(command.OutOrStdout(), program.Bytecode())
		return nil
	}

	config := script.Config{
		Limits: script.Limits{Time: f.timeLimit, Memory: int64(f.memoryMB) << 20},
		Stdin:  command.InOrStdin(), Stdout: command.OutOrStdout(), Stderr: stderr, Args: args,
	}
	output := &gatheringWriter{buffer: bufio.NewWriterSize(config.Stdout, gatheredBytes)}
	if !isTerminal(config.Stdout) {
		config.Stdout = output
		config.Stderr = afterFlush{stdout: output, stderr: stderr}
	}
	ctx, stop := untilLateSignal(command.Context())
	defer stop()
	c := program.NewContext(ctx, config)
	c.HostKeepsNoValues()
	var result script.Value
	if f.profile {
		lines := options.Profile.Sample(func() { result, err = program.Run(c) })
		defer printProfile(stderr, lines) // It follows whatever else is reported.
	} else {
		result, err = program.Run(c)
	}
	if closing := errors.Join(c.Close(), output.Flush()); closing != nil {
		_ = scriptFailure(stderr, err)
		return failure(stderr, closing)
	}
	if f.stats {
		var compiled []typeset.Compiled
		for _, report := range program.Compiled() {
			compiled = append(compiled, typeset.Compiled{Report: report})
		}
		printCompiled(stderr, f.engine, compiled)
	}
	// An integer that the script returns is its exit code.
	if result.Kind() == script.KindInt {
		return exitCode(result.Int())
	}
	return scriptFailure(stderr, err)
}

// lacksRules reports whether a fault is the use of what only a layout can declare.
func lacksRules(fault *diag.Diagnostic) bool { return fault.Message == "Symbol(rule) is not found" }

func (f *runFlags) options(stderr io.Writer) (script.Options, error) {
	options := script.Options{Engine: f.engine, System: true, Import: script.FileImporter(f.read)}
	options.Archive = typeset.Precompiled()
	if f.profile {
		options.Profile = new(script.Profile)
	}
	switch f.dump {
	case "", "bytecode":
		return options, nil
	case "ir":
		options.Listings.IR = stderr
	case "asm":
		options.Listings.Assembly = stderr
	default:
		return options, fmt.Errorf("--dump must be bytecode, ir or asm, not %q", f.dump)
	}
	if f.engine == script.Interpreter {
		return options, fmt.Errorf("--dump=%s shows native code, and --engine=interp makes none", f.dump)
	}
	return options, script.NativeUnavailable()
}

func (f *runFlags) compile(stdin io.Reader, path string, options script.Options) (*script.Program, error) {
	read := f.read
	if path == standardStream {
		path, read = "<stdin>", func(string) ([]byte, error) { return io.ReadAll(stdin) }
	}
	source, err := script.ReadSource(read, path)
	if err != nil {
		return nil, err
	}
	return script.Compile(source, options)
}

// scriptFailure reports in the words of the language's specification, where that has any.
// A terminal gets the fuller form, with the fix.
func scriptFailure(w io.Writer, err error) error {
	if exit, ok := errors.AsType[*script.ExitError](err); ok {
		return exitCode(exit.Code)
	}
	if exception, ok := errors.AsType[*script.Exception](err); ok {
		fmt.Fprint(w, exception.UncaughtText())
		if exception.Hint != "" && (isTerminal(w) || !errors.Is(exception, script.ErrSpecified)) {
			fmt.Fprintf(w, "fix: %s\n", exception.Hint)
		}
		return inputFault
	}
	if err == nil {
		return nil
	}
	faults, _ := errors.AsType[diag.List](err)
	if faults == nil || isTerminal(w) {
		return failure(w, err)
	}
	for _, fault := range faults {
		if errors.Is(fault, script.ErrSpecified) {
			line, _ := fault.Pos.LineColumn()
			fmt.Fprintf(w, "Error: %s near the <%s>:%d\n", fault.Message, fault.Pos.File(), line)
		} else {
			printDiagnostics(w, diag.List{fault})
		}
	}
	return inputFault
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

const (
	gatheredBytes = 32 << 10
	// gatheringTime is how long output may wait, so that a reader at the end of a pipe sees a prompt.
	gatheringTime = 20 * time.Millisecond
)

// gatheringWriter spares a script a system call for each line that it prints.
type gatheringWriter struct {
	mutex   sync.Mutex
	buffer  *bufio.Writer
	waiting bool
}

func (w *gatheringWriter) Write(p []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.waiting {
		w.waiting = true
		time.AfterFunc(gatheringTime, func() { w.Flush() }) // the buffer keeps an error for the next call
	}
	return w.buffer.Write(p)
}

func (w *gatheringWriter) Flush() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.waiting = false
	return w.buffer.Flush()
}

// afterFlush keeps stderr in order with stdout.
type afterFlush struct {
	stdout *gatheringWriter
	stderr io.Writer
}

func (w afterFlush) Write(p []byte) (int, error) {
	w.stdout.Flush()
	return w.stderr.Write(p)
}
