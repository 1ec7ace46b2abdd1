// Package server answers each record that is posted to a named template with its PDF.
// A request brings only data: it chooses no script, and reads no file unless the operator names a root.
package server

import (
	"cmp"
	"container/list"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// Options are a server's settings. A zero limit takes its default.
type Options struct {
	// Setup holds for every template, but for its Layout. Its Workers is how many records are set at once.
	Setup batch.Setup
	// Token, if it is set, must be the bearer token of every request but the health check.
	Token string
	// CertFile and KeyFile, if they are set, make Serve speak HTTPS.
	CertFile, KeyFile string
	// BodyLimit is in bytes.
	BodyLimit int64
	// Timeout is the time to send a request, and again to wait for its PDF.
	Timeout time.Duration
	// Queue is how many requests may wait besides those being set.
	Queue int
	// Logger, if it is set, hears of each request, fault and reload. It hears nothing of what a record holds.
	Logger *slog.Logger
	// OwnsProcess says that the heap holds nothing but this server's. If the heap then nears [Server.MostMemory],
	// the records that are being set are refused.
	OwnsProcess bool
}

// The default limits.
const (
	DefaultBodyLimit = 10 << 20
	DefaultTimeout   = 30 * time.Second
	DefaultQueue     = 64
)

// DefaultLimits are those of a request, which are lower than a document's.
var DefaultLimits = typeset.Limits{Time: DefaultTimeout, Memory: 256 << 20, Pages: 10_000}.OrDefault()

// waitingBodies is how many bodies of the largest size may be in memory besides those being set.
const waitingBodies = 8

// mostHeaderBytes is for the request's line too.
const mostHeaderBytes = 16 << 10

// Server is an [http.Handler].
type Server struct {
	options   Options
	catalogue *catalogue
	metrics   meters
	// These are semaphores. admitted has a slot for each request that has arrived whole, working one for each that
	// is being set, and express one for the worker that tries small records.
	admitted, working, express chan struct{}
	transfers                  *transfers
}

// New compiles layouts. A folder stands for the layouts directly in it, but for those that others import.
// Without any, the server sets what is posted to / with the built-in style for its kind.
func New(layouts []string, options Options) (*Server, error) {
	options.BodyLimit = cmp.Or(options.BodyLimit, DefaultBodyLimit)
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.Queue = cmp.Or(options.Queue, DefaultQueue)
	limits := &options.Setup.Options.Limits
	limits.Time = cmp.Or(limits.Time, options.Timeout)
	*limits = limits.Or(DefaultLimits)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if options.Setup.Options.FS != nil {
		return nil, errors.New("the server reads its layouts from the disk, not from Options.FS")
	}
	templates := &catalogue{paths: layouts, setup: options.Setup}
	outcomes, err := templates.load(context.Background(), true)
	if err != nil {
		return nil, err
	}
	for _, result := range outcomes {
		if result.fault != nil {
			return nil, result.fault
		}
	}
	workers := options.Setup.WorkerCount()
	// However low the limit of a body is, there is room for the requests of many clients.
	const leastBody = 4 << 20
	roomForBody := max(options.BodyLimit, leastBody) + chunkSize + transferOverhead
	s := &Server{
		options:   options,
		catalogue: templates,
		admitted:  make(chan struct{}, workers+options.Queue),
		working:   make(chan struct{}, workers),
		express:   make(chan struct{}, 1),
		transfers: newTransfers(int64(workers+waitingBodies) * roomForBody),
	}
	s.metrics = newMeters(s)
	return s, nil
}

// MostMemory returns the bytes that the server can take, with all its requests.
func (s *Server) MostMemory() int64 {
	setting := int64(cap(s.working))*s.options.Setup.Options.Limits.Memory + expressMemory
	smallBodies := int64(cap(s.admitted)) * (chunkSize + transferOverhead)
	var kept int64
	for _, t := range s.catalogue.templates() {
		kept += t.files.bytesKept()
	}
	return setting + smallBodies + kept + s.transfers.room + budget.Shared
}

// Names lists the templates in order.
func (s *Server) Names() []string { return slices.Sorted(maps.Keys(s.catalogue.templates())) }

// ErrNeedsToken refuses to offer a server without a token to other machines.
var ErrNeedsToken = errors.New("an address that other machines can reach needs a token")

// Listen opens a TCP address, which must be on loopback unless there is a token.
func (s *Server) Listen(address string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	if !resolved.IP.IsLoopback() && s.options.Token == "" {
		return nil, ErrNeedsToken
	}
	return net.Listen("tcp", resolved.String())
}

// Serve answers requests until the context is done, and then finishes those that have begun.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	// A request has one timeout to arrive, one to be set, and one to be sent.
	longest := 3 * s.options.Timeout
	silent := &silentConnections{places: map[net.Conn]*list.Element{}}
	web := &http.Server{
		Handler: s, ReadTimeout: s.options.Timeout, WriteTimeout: longest, IdleTimeout: time.Minute,
		MaxHeaderBytes: mostHeaderBytes, ConnState: silent.note,
		ErrorLog: slog.NewLogLogger(s.options.Logger.Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() {
		if s.options.CertFile != "" {
			failed <- web.ServeTLS(listener, s.options.CertFile, s.options.KeyFile)
		} else {
			failed <- web.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), longest)
	defer cancel()
	return web.Shutdown(ending)
}
