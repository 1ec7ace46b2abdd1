package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/starter"
)

func newInitCommand() *cobra.Command {
	long := "Start a project in a folder, by default this one. No file is ever overwritten. The kinds are:\n"
	for _, s := range starter.Projects() {
		long += "\n  " + s.Kind + strings.Repeat(" ", 10-len(s.Kind)) + s.About
	}
	return &cobra.Command{
		Use:     "init KIND [FOLDER]",
		Short:   "Start a project, such as an article, a report, a book, a thesis or an invoice",
		Long:    long,
		Example: "  kitty init book whales",
		Args:    cobra.MaximumNArgs(2),
		RunE:    runInit,
	}
}

func runInit(command *cobra.Command, args []string) error {
	kind, folder := "", "."
	if len(args) > 0 {
		kind = args[0]
	}
	if len(args) > 1 && args[1] != "" {
		folder = args[1]
	}
	var kinds []string
	for _, s := range starter.Projects() {
		kinds = append(kinds, s.Kind)
	}
	index := slices.Index(kinds, strings.ToLower(kind))
	if index < 0 {
		advice := cmp.Or(diag.Suggest(kind, slices.Values(kinds)), "choose a kind")
		return fmt.Errorf("%s (%s)", advice, strings.Join(kinds, ", "))
	}
	chosen := starter.Projects()[index]
	written, err := chosen.Write(command.Context(), folder)
	if err != nil {
		return failure(command.ErrOrStderr(), err)
	}
	document := filepath.Join(folder, chosen.Document)
	// The commands below are there to be pasted into a shell.
	if strings.ContainsAny(document, " '&();") {
		document = `"` + document + `"`
	}
	stdout := command.OutOrStdout()
	fmt.Fprintf(stdout, "Wrote %s\n\n", strings.Join(written, ", "))
	fmt.Fprintf(stdout, "  kitty build %s    makes the PDF\n", document)
	fmt.Fprintf(stdout, "  kitty watch %s    shows it as you write\n", document)
	return nil
}
