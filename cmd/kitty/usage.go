package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// needing says what a command lacks when it has no arguments, and leaves all else to another check.
func needing(what string, check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name %s, as in: %s", what, command.UseLine())
		}
		return check(command, args)
	}
}

// onlyDocuments refuses the files that belong to a flag or to another command.
// With a layout, a file of data may be one record.
func onlyDocuments(command *cobra.Command, paths []string) error {
	layout, _ := command.Flags().GetString("layout") // A command without that flag has no layout.
	for _, path := range paths {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".klt", ".kx":
			return fmt.Errorf("%s is a script, not a document; name a document, and pass --layout %[1]s", path)
		case ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".json", ".jsonl", ".ndjson":
			if layout == "" {
				return fmt.Errorf("%s is data, not a document; the command batch sets its records, with a --layout", path)
			}
		}
	}
	return nil
}

// usageHint guesses what was meant by a command line that is at fault, or returns "".
func usageHint(command *cobra.Command, args []string, err error) string {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name := cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())
		var flags []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
		return diag.Suggest("--"+name, slices.Values(flags))
	}
	if !command.Runnable() && len(args) > 0 {
		if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
			return "begin with a command, such as build or run"
		}
	}
	return ""
}
