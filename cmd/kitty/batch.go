package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/collector"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

type batchFlags struct {
	setupFlags
	natsFlags
	mergeFlags
	job            batch.Job
	input          batch.Input
	output, report string
	resume, quiet  bool
}

func newBatchCommand() *cobra.Command {
	var f batchFlags
	command := &cobra.Command{
		Use:   "batch DATA... -o PATTERN",
		Short: "Set each record of XML, CSV, Excel or JSON as a PDF",
		Long: "Set each record of XML, CSV, Excel, JSON or JSON Lines as a PDF, or all of them as one. " +
			"DATA is a file, a folder of files, or - for stdin.\nA bad record fails alone, and makes the exit code 1.",
		Example: "  kitty batch export.xml --each /export/invoice --layout invoice.klt -o 'out/{@id}.pdf'\n" +
			"  kitty batch members.csv --layout letter.klt --merge -o letters.pdf",
		Args: needing("the data", cobra.ArbitraryArgs),
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the `path` of each PDF, with XPath on the record in braces")
	flags.StringVar(&f.job.Each, "each", "", "the `XPath` of the records (default: each XML file, or each row)")
	flags.BoolVar(&f.job.NoStream, "no-stream", false, "read each file whole, so that a record can see the others")
	f.mergeFlags.register(command)
	flags.BoolVar(&f.resume, "resume", false, "keep the PDFs whose record and template have not changed")
	flags.StringVar(&f.report, "report", "", "write what became of each record to this `file`, as JSON Lines")
	flags.IntVar(&f.Workers, "jobs", 0, "how many records to set at once (default: one for each core)")
	flags.BoolVarP(&f.quiet, "quiet", "q", false, "show no progress and no summary")
	flags.Var(&f.input.Format, "format", "xml, html, csv, tsv, xlsx, json or jsonl (default: by the file's extension)")
	flags.StringVar(&f.input.Encoding, "encoding", "", "the data's `encoding`, such as windows-1252 or shift_jis")
	flags.StringVar(&f.input.Separator, "separator", "",
		"the `character` between CSV cells (default: found from the first rows)")
	flags.IntVar(&f.input.Skip, "skip", 0, "how many `lines` stand above the header of CSV or a sheet")
	registerSheet(command, &f.input.Sheet)
	f.setupFlags.register(command)
	f.registerFiles(command)
	f.natsFlags.register(command, "have workers set the records, through the NATS server at this `URL`")
	_ = command.MarkFlagRequired("output")
	return command
}

// writeBatch runs a job to where the flags say.
type writeBatch func(context.Context, *batch.Job) (batch.Summary, error)

func (f *batchFlags) run(command *cobra.Command, paths []string) error {
	write, err := f.destination(command)
	if err != nil {
		return err
	}
	if err := batch.CheckEach(f.job.Each); err != nil {
		return err
	}
	if err := f.complete(command); err != nil {
		return err
	}
	// An export that is read whole takes memory that no flag bounds.
	if !f.job.NoStream {
		defer collector.LimitHeap(int64(f.WorkerCount())*f.Options.Limits.Memory + budget.Shared)()
	}
	defer collector.Tune(collector.ManyJobs)()
	ctx, stop := untilSignal(command.Context())
	defer stop()
	stderr := command.ErrOrStderr()

	f.job.Setup = f.Setup
	release, err := f.job.Open(ctx, paths, command.InOrStdin(), f.input)
	if err != nil {
		return failure(stderr, err)
	}
	defer release()
	report, err := f.job.CreateReport(f.report, f.output)
	if err != nil {
		return failure(stderr, err)
	}
	progress := newProgress(stderr, f.quiet)
	f.job.Log = progress
	f.job.Observe = func(outcome *batch.Outcome, sofar batch.Summary) error {
		progress.show(outcome, sofar)
		return report.Add(outcome)
	}
	summary, err := write(ctx, &f.job)
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err != nil && f.merge && f.merged.Split == 0 {
		summary = batch.Summary{Skipped: summary.Skipped} // nothing was written after all
	}
	err = cmp.Or(err, report.Close())
	progress.finish(summary, err == nil)
	switch {
	case err != nil:
		return failure(stderr, err)
	case summary.Failed > 0:
		return inputFault
	}
	return nil
}

// destination checks the flags that say where the PDFs go, and returns the function that writes them there.
func (f *batchFlags) destination(command *cobra.Command) (writeBatch, error) {
	if namesPNG(f.output) {
		return nil, errors.New("a batch writes only PDF; kitty build writes PNG")
	}
	if err := f.check(command); err != nil {
		return nil, err
	}
	if f.merge {
		return f.mergedDestination(command)
	}
	names, err := batch.ParseNames(f.output)
	if err != nil {
		return nil, err
	}
	return f.withFarm(func(ctx context.Context, job *batch.Job, farm batch.Farm) (batch.Summary, error) {
		return job.WriteFiles(ctx, batch.Files{Names: names, Resume: f.resume, Farm: farm})
	}), nil
}

// mergedDestination is destination for --merge.
func (f *batchFlags) mergedDestination(command *cobra.Command) (writeBatch, error) {
	run, err := f.describeRun()
	if err != nil {
		return nil, err
	}
	run.Path = f.output
	run.Resume = f.resume
	if f.output == standardStream {
		run.Writer = command.OutOrStdout()
	}
	return f.withFarm(func(ctx context.Context, job *batch.Job, farm batch.Farm) (batch.Summary, error) {
		run.Farm = farm
		return job.WriteRun(ctx, run)
	}), run.Check()
}

// withFarm gives write the workers that --nats leads to, or nil.
func (f *batchFlags) withFarm(write func(context.Context, *batch.Job, batch.Farm) (batch.Summary, error)) writeBatch {
	return func(ctx context.Context, job *batch.Job) (batch.Summary, error) {
		if f.url == "" {
			return write(ctx, job, nil)
		}
		queue, err := f.connect(ctx, job.Log)
		if err != nil {
			return batch.Summary{}, err
		}
		defer queue.Close()
		return write(ctx, job, queue)
	}
}
