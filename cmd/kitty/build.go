package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// standardStream stands for stdin among the inputs, and for stdout as the output.
const standardStream = "-"

type buildFlags struct {
	setupFlags
	output   string
	encoding string
	stats    bool
	join     bool
}

func newBuildCommand() *cobra.Command {
	var f buildFlags
	command := &cobra.Command{
		Use:     "build FILE...",
		Short:   "Set XML, Markdown and EPUB documents as PDF",
		Long:    "Set XML, Markdown and EPUB documents as PDF. Each PDF goes beside its document unless -o says otherwise.",
		Example: "  kitty build report.xml\n  kitty build invoice.xml --layout invoice.klt --set copy=yes -o out/invoice.pdf",
		Args:    cobra.MinimumNArgs(1),
		RunE:    f.run,
	}
	flags := command.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file`, into this folder, or with - to stdout")
	flags.BoolVar(&f.join, "join", false, "make one book of all the files, named after the first")
	flags.StringVar(&f.encoding, "encoding", "", "the `encoding` of Markdown, such as windows-1252 or shift_jis")
	flags.BoolVar(&f.stats, "stats", false, "print the time of each stage, and what ran as native code")
	f.register(command)
	f.registerFiles(command)
	return command
}

func (f *buildFlags) run(command *cobra.Command, inputs []string) error {
	var joined []string
	if f.join {
		inputs, joined = inputs[:1], inputs[1:]
	}
	if slices.Contains(joined, standardStream) {
		return errors.New("only the first of the files to join can be stdin")
	}
	outputs, err := outputPaths(inputs, f.output)
	if err == nil {
		err = f.complete(command)
	}
	if err != nil {
		return err
	}
	stderr := command.ErrOrStderr()
	if inputs[0] == standardStream && f.Options.Root == "" {
		f.Options.Root = "."
	}
	defer relaxCollector(largeHeap, expectedMemory(append(inputs[:1:1], joined...)))()

	ctx, stop := untilLateSignal(command.Context())
	defer stop()
	command.SetContext(ctx)

	started := time.Now()
	setter, err := f.Compile()
	if err != nil {
		return failure(stderr, err)
	}
	compiling := time.Since(started)
	var result error
	for i, input := range inputs {
		report, err := f.build(command, setter.Template, input, joined, outputs[i])
		printDiagnostics(stderr, report.Warnings)
		if err != nil {
			result = failure(stderr, err)
		} else if f.stats {
			report.Times.Compile += compiling
			printTimes(stderr, input, report)
		}
		if compiling = 0; command.Context().Err() != nil {
			break
		}
	}
	if f.stats {
		printCompiled(stderr, f.Options.Engine, setter.Template.Compiled())
	}
	return result
}

// expectedMemory is a low guess at what setting a document allocates.
func expectedMemory(paths []string) int {
	const perByte, mostBytes = 60, 1 << 24
	var size int64
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return perByte * int(min(size, mostBytes))
}

func (f *buildFlags) build(command *cobra.Command, template *typeset.Template, input string, joined []string, output string) (*typeset.Report, error) {
	job := f.Job()
	job.Join, job.Encoding = joined, f.encoding
	if job.Path = input; input == standardStream {
		var err error
		if job.XML, err = io.ReadAll(io.LimitReader(command.InOrStdin(), xmlsrc.MaxSize+1)); err != nil {
			return &typeset.Report{}, err
		}
		job.Path = "stdin"
	}
	if output == standardStream {
		return template.Render(command.Context(), command.OutOrStdout(), job)
	}
	return template.RenderFile(command.Context(), output, job)
}

// outputPaths names each input's PDF, and refuses names that would lose one file under another.
func outputPaths(inputs []string, output string) ([]string, error) {
	info, err := os.Stat(output)
	isFolder := err == nil && info.IsDir() || output != "" && os.IsPathSeparator(output[len(output)-1])
	if slices.Contains(inputs, standardStream) && (len(inputs) > 1 || output == "" || isFolder) {
		return nil, errors.New("a document on stdin must be the only one, and needs -o FILE")
	}
	if len(inputs) > 1 && output != "" && !isFolder {
		return nil, fmt.Errorf("with several documents -o must be a folder, such as out%c", os.PathSeparator)
	}
	paths := make([]string, len(inputs))
	taken := map[string]string{}
	for _, input := range inputs {
		taken[absolute(input)] = "the document " + input
	}
	for i, input := range inputs {
		switch paths[i] = strings.TrimSuffix(input, filepath.Ext(input)) + ".pdf"; {
		case isFolder:
			paths[i] = filepath.Join(output, filepath.Base(paths[i]))
		case output != "":
			paths[i] = output
		}
		if other, ok := taken[absolute(paths[i])]; ok && paths[i] != standardStream {
			return nil, fmt.Errorf("%s would overwrite %s", paths[i], other)
		}
		taken[absolute(paths[i])] = "the PDF of " + input
	}
	return paths, nil
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
