package main

import (
	"github.com/spf13/cobra"
)

func newSchemaCommand() *cobra.Command {
	var f setupFlags
	command := &cobra.Command{
		Use:   "schema [FILE.xml]",
		Short: "Print a RELAX NG schema of <document>, for XML editors",
		Long: "Print a RELAX NG schema of the built-in vocabulary, with which XML editors complete and check a document.\n" +
			"Given a document, it also has that document's data- attributes, and the elements that its layout adds.",
		Example: "  kitty schema > kitty.rng\n  xmllint --noout --relaxng kitty.rng report.xml",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := f.complete(command); err != nil {
				return err
			}
			setter, err := f.Compile()
			if err == nil {
				job := f.Job()
				if len(args) > 0 {
					job.Path = args[0]
				}
				err = setter.Template.WriteSchema(command.Context(), command.OutOrStdout(), job)
			}
			if err != nil {
				return failure(command.ErrOrStderr(), err)
			}
			return nil
		},
	}
	f.register(command)
	f.registerFiles(command)
	return command
}
