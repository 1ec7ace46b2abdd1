package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kitty-typeset/kitty/typeset/bundle"
)

type compileFlags struct {
	setupFlags
	output, base string
	included     []string
}

func newCompileCommand() *cobra.Command {
	var f compileFlags
	command := &cobra.Command{
		Use:   "compile FILE",
		Short: "Make one executable of a script, or of a layout or template with its fonts and images",
		Long: "Make one executable that runs where neither kitty nor Go is installed. It is this engine with the program's\n" +
			"source and files behind it. The program is compiled to native code as it runs, and not ahead of time.\n" +
			"Flags that kitty build or kitty run also has become the executable's defaults.",
		Example: "  kitty compile tally.klt -o tally\n  kitty compile invoice.klt --font-path fonts --strict -o invoice",
		Args:    needing("a script or a layout", cobra.ExactArgs(1)),
		RunE:    f.run,
	}
	flags := command.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file` (default: the program's, without its extension)")
	flags.StringArrayVar(&f.included, "include", nil, "also bundle this `path`, a file or a folder (repeatable)")
	flags.StringVar(&f.base, "base", "", "take the engine from this kitty `executable`, such as that for another system")
	flags.StringVar(&f.Options.Root, "root", "", "the `folder` below which the layout's assets may lie")
	f.register(command)
	return command
}

func (f *compileFlags) run(command *cobra.Command, args []string) error {
	if err := f.complete(command); err != nil {
		return err
	}
	stderr := command.ErrOrStderr()
	engine, extension, err := f.engine()
	if err != nil {
		return failure(stderr, err)
	}
	contents, err := bundle.Gather(args[0], f.Options, f.included, defaultsOf(command.Flags()))
	if err != nil {
		return failure(stderr, err)
	}
	kind := "layout"
	if !contents.IsLayout {
		kind = "script"
		if err := checkScriptFlags(command.Flags()); err != nil {
			return err
		}
	}
	printDiagnostics(stderr, contents.Warnings)
	if f.Strict && len(contents.Warnings) > 0 {
		return inputFault
	}
	output := cmp.Or(f.output, strings.TrimSuffix(args[0], filepath.Ext(args[0]))+extension)
	if err := contents.Write(output, engine); err != nil {
		return failure(stderr, err)
	}
	fmt.Fprintf(command.OutOrStdout(), "%s is the kitty engine with this %s, which it compiles as it runs:\n", output, kind)
	for _, member := range contents.Members {
		fmt.Fprintf(command.OutOrStdout(), "  %s\n", member.Path)
	}
	return nil
}

// engine returns the executable to copy, and the extension that its system expects.
func (f *compileFlags) engine() (path, extension string, err error) {
	path = f.base
	if path == "" {
		path, err = ownExecutable()
		if err != nil {
			return "", "", fmt.Errorf("cannot find the engine: %w", err)
		}
	} else if err := bundle.CheckEngine(path); err != nil {
		return "", "", err
	}
	if strings.EqualFold(filepath.Ext(path), ".exe") {
		extension = ".exe"
	}
	return path, extension, nil
}

// defaultsOf returns the flags that were given for the executable, and not for the making of it.
func defaultsOf(flags *pflag.FlagSet) (defaults []bundle.Flag) {
	flags.Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"output", "include", "base", "root", "font-path"}, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			isFile := flag.Name == "output-profile" || flag.Name == "css"
			defaults = append(defaults, bundle.Flag{Name: flag.Name, Value: value, IsFile: isFile})
		}
	})
	return defaults
}

// checkScriptFlags refuses the flags that neither kitty run nor the making of the executable has a use for.
func checkScriptFlags(flags *pflag.FlagSet) (err error) {
	ofRun := newRunCommand().Flags()
	flags.Visit(func(flag *pflag.Flag) {
		if ofRun.Lookup(flag.Name) == nil && !slices.Contains([]string{"output", "include", "base"}, flag.Name) {
			err = fmt.Errorf("--%s is for layouts, and this is a script", flag.Name)
		}
	})
	return err
}
