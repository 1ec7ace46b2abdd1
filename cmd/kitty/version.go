package main

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/script"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and the engine that runs scripts",
		Args:  cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) {
			version := "(devel)"
			if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
				version = info.Main.Version
			}
			fmt.Fprintf(command.OutOrStdout(), "kitty %s, %s, %s/%s\nengine: %s\n",
				version, runtime.Version(), runtime.GOOS, runtime.GOARCH, describeEngine(script.Auto))
		},
	}
}

func describeEngine(engine script.Engine) string {
	if err := script.NativeUnavailable(); err != nil {
		return "interpreter (" + err.Error() + ")"
	}
	if engine == script.Interpreter {
		return "interpreter"
	}
	return "native (" + runtime.GOARCH + ")"
}

// warnOfInterpreter speaks up when building with another Go release would make scripts many times faster.
func warnOfInterpreter(w io.Writer, engine script.Engine) {
	err := script.NativeUnavailable()
	if engine == script.Auto && err != nil && strings.Contains(err.Error(), "GOTOOLCHAIN") {
		fmt.Fprintf(w, "kitty: warning: scripts run in the interpreter: %v\n", err)
	}
}
