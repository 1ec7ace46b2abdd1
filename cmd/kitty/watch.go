package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/collector"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/preview"
)

// usualPort lets a browser's tab find the preview again after a restart.
const usualPort = 8040

type watchFlags struct {
	setupFlags
	output, encoding, sheet string
	editor                  string
	port                    uint16
	join, noPreview         bool
}

func newWatchCommand() *cobra.Command {
	var f watchFlags
	command := &cobra.Command{
		Use:   "watch FILE",
		Short: "Build a document whenever it changes, and show it in a browser",
		Long: "Build a document again whenever a file that it read changes, and serve a preview of the PDF to this machine.\n" +
			"The preview keeps its place, shows errors over the last good pages, and leads from a word to its source.",
		Example: "  kitty watch report.xml\n  kitty watch --join one.md two.md -o book.pdf",
		Args:    needing("a document", onlyDocuments),
		RunE:    f.run,
	}
	flags := command.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file`, or into this folder")
	flags.BoolVar(&f.join, "join", false, "make one book of several files, named after the first")
	registerEncoding(command, &f.encoding)
	registerSheet(command, &f.sheet)
	flags.Uint16Var(&f.port, "port", usualPort, "the `port` of the preview, or 0 for any that is free")
	flags.StringVar(&f.editor, "editor", "",
		"the `command` that opens a word's source, such as 'code -g {file}:{line}:{column}'")
	flags.BoolVar(&f.noPreview, "no-preview", false, "only write the PDF")
	f.register(command)
	f.registerFiles(command)
	command.MarkFlagsMutuallyExclusive("port", "no-preview")
	command.MarkFlagsMutuallyExclusive("editor", "no-preview")
	return command
}

func (f *watchFlags) run(command *cobra.Command, inputs []string) error {
	switch {
	case len(inputs) > 1 && !f.join:
		return errors.New("several files need --join, since there is one preview")
	case slices.Contains(inputs, standardStream) || f.output == standardStream:
		return errors.New("watching needs files, not stdin or stdout")
	case namesPNG(f.output):
		return errors.New("watching writes a PDF; kitty build makes a PNG")
	}
	outputs, err := outputPaths(inputs[:1], f.output, "pdf")
	if err != nil {
		return err
	}
	viewer := preview.NewViewer(filepath.Base(inputs[0]))
	if f.editor != "" {
		if viewer.Editor, err = preview.ParseEditor(f.editor); err != nil {
			return fmt.Errorf("--editor: %w", err)
		}
	}
	if err := f.complete(command); err != nil {
		return err
	}
	defer collector.Tune(collector.OneDocument())()
	signalled, stop := untilSignal(command.Context())
	defer stop()
	ctx, end := context.WithCancel(signalled)
	defer end()

	stderr := command.ErrOrStderr()
	served := make(chan error, 1)
	if f.noPreview {
		served <- nil
	} else {
		listener, err := f.listen(command)
		if err != nil {
			return failure(stderr, err)
		}
		fmt.Fprintf(stderr, "kitty: the preview is at http://%s/ until Ctrl-C\n", listener.Addr())
		go func() {
			defer end()
			served <- viewer.Serve(ctx, listener)
		}()
	}
	document := preview.Document{Setup: f.Setup, Paths: inputs, Encoding: f.encoding, Sheet: f.sheet, Output: outputs[0]}
	document.Begin = viewer.Begin
	document.Prepare = func(setup *batch.Setup) error {
		for _, path := range []string{f.pdf.profile, f.pdf.passwordFile} {
			setup.Options.Observe(path)
		}
		return f.pdf.complete(&setup.Options.PDF)
	}
	document.Watch(ctx, func(build preview.Build) {
		viewer.Show(build)
		printBuild(stderr, document.Output, build)
	})
	if err := <-served; err != nil {
		return failure(stderr, err)
	}
	return nil
}

// listen takes another port if the usual one is another preview's.
func (f *watchFlags) listen(command *cobra.Command) (net.Listener, error) {
	listener, err := preview.Listen(f.port)
	if err != nil && !command.Flags().Changed("port") {
		return preview.Listen(0)
	}
	return listener, err
}

func printBuild(w io.Writer, output string, build preview.Build) {
	printDiagnostics(w, build.Warnings)
	printDiagnostics(w, build.Errors)
	outcome := fmt.Sprintf("%s in %d ms", pageCount(build.Pages), build.Time.Milliseconds())
	if len(build.Errors) > 0 {
		outcome = "not written; waiting for a change"
	}
	if build.Unwritten != nil {
		printDiagnostics(w, diag.AsList(build.Unwritten))
		outcome += ", but the file could not be written"
	}
	fmt.Fprintf(w, "%s %s: %s\n", time.Now().Format(time.TimeOnly), output, outcome)
}
