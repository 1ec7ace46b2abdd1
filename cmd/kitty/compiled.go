package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/typeset/bundle"
)

// orCompiled returns the command of the program that kitty compile has put in this executable, or else kitty's.
// Call release when the command has run.
func orCompiled(kitty *cobra.Command) (root *cobra.Command, release func()) {
	release = func() {}
	self, _ := ownExecutable() // WASI has none, and then no program is found
	program, err := bundle.Open(self)
	switch {
	case err != nil:
	// It is reported below.
	case program == nil:
		return kitty, release
	case program.IsLayout:
		var folder string
		folder, release, err = program.Unpack()
		if err == nil {
			root, err = layoutCommand(filepath.Base(self), folder, program.Manifest)
		}
	default:
		root, err = scriptCommand(program)
	}
	if err != nil {
		root = failingCommand(err)
	}
	root.SilenceErrors = true
	root.SilenceUsage = true
	return root, release
}

// failingCommand reports an error, whatever its arguments are.
func failingCommand(err error) *cobra.Command {
	return &cobra.Command{
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, _ []string) error {
			return failure(command.ErrOrStderr(), err)
		},
	}
}

// ownExecutable also works in a container without /proc.
func ownExecutable() (string, error) {
	path, err := os.Executable()
	if err != nil && len(os.Args) > 0 {
		return exec.LookPath(os.Args[0])
	}
	return path, err
}

// scriptCommand gives all the arguments to the script.
func scriptCommand(program *bundle.Bundle) (*cobra.Command, error) {
	run := newRunCommandOn(program.ReadFile)
	if err := setFlags(run, program.Flags); err != nil {
		return nil, err
	}
	return &cobra.Command{
		DisableFlagParsing: true,
		Args:               cobra.ArbitraryArgs,
		CompletionOptions:  cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(command *cobra.Command, args []string) error {
			return run.RunE(command, append([]string{filepath.FromSlash(program.Main)}, args...))
		},
	}, nil
}

// layoutCommand is kitty build with the layout given, and has the other commands that use a layout below it.
func layoutCommand(name, folder string, manifest bundle.Manifest) (*cobra.Command, error) {
	layout := filepath.Join(folder, filepath.FromSlash(manifest.Main))
	root := newBuildCommand()
	root.Use = name + " FILE..."
	root.Long = fmt.Sprintf("Set documents as PDF with the layout %s, which is in this program with the kitty engine.",
		filepath.Base(layout))
	batch := newBatchCommand()
	watch := newWatchCommand()

	// kitty serve takes its layouts as arguments, where the others have a flag.
	serve := newServeCommand()
	serve.Use = "serve"
	serve.Long = ""
	serve.Args = cobra.NoArgs
	serveLayouts := serve.RunE
	serve.RunE = func(command *cobra.Command, _ []string) error { return serveLayouts(command, []string{layout}) }

	// What is on the font path may be read, so this also allows assets that lie above the layout.
	defaults := append([]bundle.Flag{{Name: "font-path", Value: folder}}, manifest.Flags...)
	for i, flag := range defaults {
		if flag.IsFile {
			defaults[i].Value = filepath.Join(folder, filepath.FromSlash(flag.Value))
		}
	}
	for _, command := range []*cobra.Command{root, batch, watch, serve} {
		command.Example = ""
		if err := setFlags(command, defaults); err != nil {
			return nil, err
		}
		if flag := command.Flags().Lookup("layout"); flag != nil {
			_ = flag.Value.Set(layout) // A flag that holds a string takes any.
			flag.Hidden = true
		}
	}
	root.AddCommand(batch, watch, serve, newVersionCommand())
	return root, nil
}

func setFlags(command *cobra.Command, flags []bundle.Flag) error {
	for _, flag := range flags {
		if err := command.Flags().Set(flag.Name, flag.Value); err != nil {
			return fmt.Errorf("this engine cannot run its program: %w", err)
		}
	}
	return nil
}
