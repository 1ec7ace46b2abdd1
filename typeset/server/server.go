// Package server answers each record that is posted to a named template with its PDF.
// A request brings only data: it chooses no script, and reads no file unless the operator names a root.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"slices"
	"time"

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
}

// The default limits.
const (
	DefaultBodyLimit = 10 << 20
	DefaultTimeout   = 30 * time.Second
	DefaultQueue     = 64
)

// Server is an [http.Handler].
type Server struct {
	options   Options
	templates map[string]*template
	// admitted has a place for each request in the server, and working one for each that is being set.
	admitted, working chan struct{}
}

// New compiles layouts. A folder stands for the layouts directly in it.
func New(layouts []string, options Options) (*Server, error) {
	options.BodyLimit, options.Timeout = cmp.Or(options.BodyLimit, DefaultBodyLimit), cmp.Or(options.Timeout, DefaultTimeout)
	workers := options.Setup.WorkerCount()
	templates, err := compileAll(layouts, options.Setup)
	return &Server{
		options: options, templates: templates,
		admitted: make(chan struct{}, workers+cmp.Or(options.Queue, DefaultQueue)), working: make(chan struct{}, workers),
	}, err
}

// Names lists the templates in order.
func (s *Server) Names() []string { return slices.Sorted(maps.Keys(s.templates)) }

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
	web := &http.Server{
		Handler: s, ReadTimeout: s.options.Timeout, WriteTimeout: longest, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(cmp.Or(s.options.Setup.Log, io.Discard), "kitty: ", 0),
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
