package main

import (
	"cmp"
	"errors"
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
		Short:   "Start an article, a book, a letter or an invoice",
		Long:    long,
		Example: "  kitty init book whales",
		Args:    cobra.MaximumNArgs(2),
		RunE:    runInit,
	}
}

func runInit(command *cobra.Command, args []string) error {
	args = append(args, "", "")
	var kinds []string
	for _, s := range starter.Projects() {
		kinds = append(kinds, s.Kind)
	}
	index := slices.Index(kinds, strings.ToLower(args[0]))
	if index < 0 {
		return errors.New(cmp.Or(diag.Suggest(args[0], slices.Values(kinds)), "choose a kind") + " (" + strings.Join(kinds, ", ") + ")")
	}
	chosen, folder := starter.Projects()[index], cmp.Or(args[1], ".")
	written, err := chosen.Write(command.Context(), folder)
	if err != nil {
		return failure(command.ErrOrStderr(), err)
	}
	document := filepath.Join(folder, chosen.Document)
	if strings.ContainsAny(document, " '&();") {
		document = `"` + document + `"`
	}
	fmt.Fprintf(command.OutOrStdout(), "Wrote %s\n\n  kitty build %s    makes the PDF\n  kitty watch %[2]s    shows it as you write\n",
		strings.Join(written, ", "), document)
	return nil
}
