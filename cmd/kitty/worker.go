package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/collector"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/farm"
)

type natsFlags struct{ url, credentials string }

func (f *natsFlags) register(command *cobra.Command, usage string) {
	command.Flags().StringVar(&f.url, "nats", "", usage)
	command.Flags().StringVar(&f.credentials, "nats-creds", "", "the `file` with the credentials for the NATS server")
}

func (f *natsFlags) connect(ctx context.Context, log io.Writer) (*farm.Queue, error) {
	return farm.Connect(ctx, farm.Options{URL: f.url, Credentials: f.credentials, Log: log})
}

type workerFlags struct {
	natsFlags
	setup batch.Setup
}

func newWorkerCommand() *cobra.Command {
	var f workerFlags
	command := &cobra.Command{
		Use:     "worker --nats URL",
		Short:   "Set records for batches that run on other machines",
		Long:    "Set the records that kitty batch --nats queues, until stopped. Templates, fonts and images come through NATS.",
		Example: "  kitty worker --nats nats://localhost:4222",
		Args:    cobra.NoArgs,
		RunE:    f.run,
	}
	f.register(command, "the NATS server's `URL`")
	command.Flags().IntVar(&f.setup.Workers, "jobs", 0, "how many records to set at once (default: one for each core)")
	_ = command.MarkFlagRequired("nats")
	return command
}

func (f *workerFlags) run(command *cobra.Command, _ []string) error {
	if f.setup.Workers < 0 {
		return errLimit
	}
	defer collector.Tune(collector.ManyJobs)()
	ctx, stop := untilSignal(command.Context())
	defer stop()
	stderr := command.ErrOrStderr()
	warnOfInterpreter(stderr, f.setup.Options.Engine)
	queue, err := f.connect(ctx, stderr)
	if err != nil {
		return failure(stderr, err)
	}
	defer queue.Close()
	fmt.Fprintln(stderr, "kitty: waiting for records")
	if err := queue.Serve(ctx, f.setup.WorkerCount()); err != nil {
		return failure(stderr, err)
	}
	return nil
}
