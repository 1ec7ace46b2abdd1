package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/collector"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset"
)

// standardStream stands for stdin among the inputs, and for stdout as the output.
const standardStream = "-"

type buildFlags struct {
	setupFlags
	output, format, encoding, sheet, deps string
	pages                                 typeset.PageRanges
	dpi                                   float64
	stats, join, debugBoxes               bool
}

func newBuildCommand() *cobra.Command {
	var f buildFlags
	command := &cobra.Command{
		Use:   "build FILE...",
		Short: "Set XML, Markdown, HTML and EPUB documents as PDF or PNG",
		Long: "Set XML, Markdown, HTML and EPUB documents as PDF or PNG. " +
			"Each PDF goes beside its document unless -o says otherwise.",
		Example: "  kitty build report.xml\n" +
			"  kitty build invoice.xml --layout invoice.klt --set copy=yes -o out/invoice.pdf\n" +
			"  kitty build report.xml --pages 1-3 -o 'page-{n}.png'",
		Args: needing("a document", onlyDocuments),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file`, into this folder, or with - to stdout")
	flags.BoolVar(&f.join, "join", false, "make one book of all the files, named after the first")
	flags.StringVar(&f.format, "format", "", "pdf or png (default: by the extension of -o)")
	flags.Var(&f.pages, "pages", "write only these pages, such as 2-5,8")
	flags.Float64Var(&f.dpi, "dpi", typeset.DefaultDPI, "the `pixels` to the inch of a PNG")
	flags.BoolVar(&f.debugBoxes, "debug-boxes", false, "draw the boxes and baselines")
	flags.StringVar(&f.deps, "deps", "", "write what was read to this `file`, as rules for make")
	registerEncoding(command, &f.encoding)
	registerSheet(command, &f.sheet)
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
	if err := f.checkOutput(command); err != nil {
		return err
	}
	outputs, err := outputPaths(inputs, f.output, f.format)
	if err != nil {
		return err
	}
	if err := f.complete(command); err != nil {
		return err
	}
	stderr := command.ErrOrStderr()
	defer collector.LimitHeap(f.Options.Limits.Memory + budget.Shared)()
	defer collector.Tune(collector.OneDocument())()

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
	var reports []*typeset.Report
	for i, input := range inputs {
		report, err := f.build(command, setter.Template, input, joined, outputs[i])
		printDiagnostics(stderr, report.Warnings)
		if f.deps != "" {
			// The command read these two files itself, so the template does not know of them.
			read := slices.Concat(report.Inputs, []string{f.pdf.profile, f.pdf.passwordFile, f.sign.keyFile, f.sign.passwordFile})
			reports = append(reports, &typeset.Report{Inputs: read, Outputs: report.Outputs})
		}
		if err != nil {
			result = failure(stderr, err)
		} else if f.stats {
			report.Times.Compile += compiling
			printTimes(stderr, input, f.format, report)
		}
		compiling = 0 // Only the first document waited for it.
		if ctx.Err() != nil {
			break
		}
	}
	if f.stats {
		printCompiled(stderr, f.Options.Engine, setter.Template.Compiled())
	}
	// There are reports only under --deps. Rules for some of the documents would tell make that all is done.
	if result == nil && len(reports) == len(inputs) {
		if err := setter.Template.WriteDependencies(f.deps, reports...); err != nil {
			return failure(stderr, err)
		}
	}
	return result
}

func namesPNG(path string) bool { return strings.EqualFold(filepath.Ext(path), ".png") }

// unsupportedExtensions are those of the formats that a user may hope to get by naming them in -o.
var unsupportedExtensions = []string{
	".doc", ".docx", ".odt", ".epub", ".htm", ".html", ".jpeg", ".jpg", ".svg", ".ps", ".tif", ".tiff",
}

// formatOf returns the format that the name of an output asks for.
func formatOf(output string) (string, error) {
	extension := filepath.Ext(output)
	if slices.Contains(unsupportedExtensions, strings.ToLower(extension)) {
		return "", fmt.Errorf("kitty writes PDF or PNG, not %s", extension)
	}
	if namesPNG(output) {
		return "png", nil
	}
	return "pdf", nil
}

// checkOutput settles the format, and refuses the flags that would have no effect on it.
func (f *buildFlags) checkOutput(command *cobra.Command) error {
	f.format = strings.ToLower(f.format)
	if f.format == "" {
		format, err := formatOf(f.output)
		if err != nil {
			return err
		}
		f.format = format
	}
	var uselessFlags []string
	switch f.format {
	case "pdf":
		uselessFlags = []string{"dpi"}
	case "png":
		uselessFlags = []string{"pdf", "output-profile", "password-file", "password-from", "sign"}
	default:
		return fmt.Errorf("--format is pdf or png, not %q", f.format)
	}
	for _, name := range uselessFlags {
		if command.Flags().Changed(name) {
			return fmt.Errorf("--%s does not apply to a %s", name, strings.ToUpper(f.format))
		}
	}
	switch {
	case f.dpi <= 0 || math.IsNaN(f.dpi):
		return errors.New("--dpi must be above zero")
	case f.deps == standardStream || f.deps != "" && f.output == standardStream:
		return errors.New("--deps needs a file for its rules, and another for the output")
	}
	return nil
}

// build sets one document. The report is never nil.
func (f *buildFlags) build(
	command *cobra.Command, template *typeset.Template, input string, joined []string, output string,
) (*typeset.Report, error) {
	job := f.Job()
	job.Path = input
	job.Join = joined
	job.Encoding = f.encoding
	job.Sheet = f.sheet
	job.Pages = f.pages
	job.DebugBoxes = f.debugBoxes
	if _, isForEditor := command.ErrOrStderr().(*jsonLines); isForEditor {
		job.Locate = typeset.LocateFaults
	}
	if input == standardStream {
		data, err := io.ReadAll(io.LimitReader(command.InOrStdin(), typeset.MaxDocumentSize+1))
		if err != nil {
			return &typeset.Report{}, err
		}
		job.XML = data
		job.Path = "stdin"
		job.IsData = true
		// The operator's own paths, such as a logo's in --set, start at the working directory.
		job.Root = "."
	}
	limit := f.Options.Limits.Memory
	ctx, stop := budget.WatchHeap(command.Context(), limit+budget.Shared, budget.Exceeded(limit))
	defer stop()
	switch {
	case f.format == "png" && output == standardStream:
		return f.printPNG(ctx, command.OutOrStdout(), template, job)
	case f.format == "png":
		return template.RenderPNGFiles(ctx, output, job, f.dpi)
	case output == standardStream:
		return template.Render(ctx, command.OutOrStdout(), job)
	default:
		return template.RenderFile(ctx, output, job)
	}
}

// printPNG writes nothing until it knows that there is only one page.
func (f *buildFlags) printPNG(
	ctx context.Context, stdout io.Writer, template *typeset.Template, job typeset.Job,
) (*typeset.Report, error) {
	var only []byte
	report, err := template.RenderPNG(ctx, job, f.dpi, func(_ int, png []byte) error {
		if only != nil {
			return errors.New("stdout can take one PNG; pick its page with --pages")
		}
		only = png
		return nil
	})
	if err == nil {
		_, err = stdout.Write(only)
	}
	return report, err
}

// outputPaths names each input's output, and refuses names that would lose one file under another.
func outputPaths(inputs []string, output, format string) ([]string, error) {
	ending := ".pdf"
	if format == "png" {
		ending = "-{0n}.png"
	}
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
		taken[confine.Absolute(input)] = "the document " + input
	}
	for i, input := range inputs {
		paths[i] = strings.TrimSuffix(input, filepath.Ext(input)) + ending
		switch {
		case isFolder:
			paths[i] = filepath.Join(output, filepath.Base(paths[i]))
		case output != "":
			paths[i] = output
		}
		if other, ok := taken[confine.Absolute(paths[i])]; ok && paths[i] != standardStream {
			return nil, fmt.Errorf("%s would overwrite %s", paths[i], other)
		}
		taken[confine.Absolute(paths[i])] = "the " + strings.ToUpper(format) + " of " + input
	}
	return paths, nil
}
