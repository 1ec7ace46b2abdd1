package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/kitty-typeset/kitty/internal/collector"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/server"
)

type serveFlags struct {
	setupFlags
	options            server.Options
	address, tokenFile string
	bodyMB             uint16
	logFormat          string
	noWatch            bool
}

func newServeCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use:   "serve [LAYOUT...]",
		Short: "Answer each record that is posted with its PDF",
		Long: "Serve layouts, or all those in a folder, over HTTP. A record that is posted to /NAME is set with NAME.klt\n" +
			"or NAME.html. Without a layout, it sets each page of HTML or other document that is posted to /.\n" +
			"To listen beyond this machine it needs a token, from --token-file or $KITTY_TOKEN.",
		Example: "  kitty serve invoice.klt\n" +
			"  curl -H 'Content-Type: application/xml' --data-binary @one.xml localhost:8080/invoice -o one.pdf",
		Args: cobra.ArbitraryArgs,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.address, "listen", "127.0.0.1:8080", "the `address` to listen on")
	flags.StringVar(&f.tokenFile, "token-file", "", "the `file` with the bearer token that requests must have")
	flags.StringVar(&f.options.CertFile, "tls-cert", "", "serve HTTPS with the certificate in this `file`")
	flags.StringVar(&f.options.KeyFile, "tls-key", "", "the `file` with the certificate's key")
	flags.Uint16Var(&f.bodyMB, "body-limit", server.DefaultBodyLimit>>20, "the largest request, in `MB`")
	flags.DurationVar(&f.options.Timeout, "timeout", server.DefaultTimeout,
		"the time to send a request, and again to get its PDF")
	flags.StringVar(&f.Options.Root, "root", "", "the `folder` below which requests may read (default: none)")
	flags.IntVar(&f.Workers, "jobs", 0, "how many records to set at once (default: one for each core)")
	flags.IntVar(&f.options.Queue, "queue", server.DefaultQueue, "how many more requests may wait")
	flags.StringVar(&f.logFormat, "log", "text", "the `format` of the log on stderr: text, json or none")
	flags.BoolVar(&f.noWatch, "no-watch", false, "reload the layouts only at SIGHUP, and not when their files change")
	f.Options.Limits = server.DefaultLimits
	f.register(command)
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	return command
}

func (f *serveFlags) run(command *cobra.Command, layouts []string) error {
	if f.bodyMB == 0 || f.options.Timeout <= 0 || f.options.Queue <= 0 {
		return errLimit
	}
	if err := f.complete(command); err != nil {
		return err
	}
	defer collector.Tune(collector.ManyJobs)()
	ctx, stop := untilSignal(command.Context())
	defer stop()
	stderr := command.ErrOrStderr()

	if !command.Flags().Changed("time-limit") {
		f.Options.Limits.Time = f.options.Timeout
	}
	f.options.Setup = f.Setup
	f.options.BodyLimit = int64(f.bodyMB) << 20
	f.options.OwnsProcess = true
	var err error
	if f.options.Logger, err = newLogger(f.logFormat, stderr); err != nil {
		return err
	}
	if f.options.Token, err = f.token(); err != nil {
		return failure(stderr, err)
	}
	s, err := server.New(layouts, f.options)
	if err != nil {
		return failure(stderr, err)
	}
	defer collector.LimitHeap(s.MostMemory())()
	listener, err := s.Listen(f.address)
	if errors.Is(err, server.ErrNeedsToken) {
		return fmt.Errorf("%w: pass --token-file, or set KITTY_TOKEN", err)
	}
	if err != nil {
		return failure(stderr, err)
	}
	defer reloadAtHangUp(ctx, s)()
	if !f.noWatch {
		go s.Watch(ctx)
	}
	names := "/" + strings.Join(s.Names(), ", /")
	if f.logFormat == "json" {
		f.options.Logger.Info("serving", "templates", names, "address", listener.Addr().String())
	} else {
		fmt.Fprintf(stderr, "kitty: serving %s on %s\n", names, listener.Addr())
	}
	if err := s.Serve(ctx, listener); err != nil {
		return failure(stderr, err)
	}
	return nil
}

func newLogger(format string, to io.Writer) (*slog.Logger, error) {
	switch format {
	case "text":
		return slog.New(slog.NewTextHandler(to, nil)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(to, nil)), nil
	case "none":
		return slog.New(slog.DiscardHandler), nil
	}
	return nil, fmt.Errorf("--log: expected text, json or none, not %q", format)
}

// reloadAtHangUp has SIGHUP reload the layouts, until the function that it returns is called.
func reloadAtHangUp(ctx context.Context, s *server.Server) (stop func()) {
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	go func() {
		for range hangUps {
			_ = s.Reload(ctx) // Its faults are logged.
		}
	}()
	return func() {
		signal.Stop(hangUps)
		close(hangUps)
	}
}

func (f *serveFlags) token() (string, error) {
	if f.tokenFile == "" {
		return strings.TrimSpace(os.Getenv("KITTY_TOKEN")), nil
	}
	source, err := script.ReadSource(os.ReadFile, f.tokenFile)
	if err != nil {
		return "", err
	}
	token := strings.TrimSpace(source.Text)
	if token == "" {
		err = fmt.Errorf("%s has no token in it", f.tokenFile)
	}
	return token, err
}
