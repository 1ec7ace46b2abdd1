package server

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// A few costly records can keep every worker busy until they time out. So there is one more worker, which tries
// small records within these limits. What it cannot set waits for the others after all.
const (
	expressTime   = time.Second
	expressMemory = 32 << 20
)

// errShortOfMemory does not blame the record, since another may have taken the memory.
var errShortOfMemory = errors.New("the server ran short of memory")

// record is a request that has arrived whole.
type record struct {
	setup   *batch.Setup
	input   xmlsrc.Input
	size    int
	isSmall bool
}

// set waits for a worker, and sets a record.
func (s *Server) set(ctx context.Context, t *template, r *record) (batch.Result, *refusal) {
	select {
	case s.admitted <- struct{}{}:
		defer func() { <-s.admitted }()
	default:
		return batch.Result{}, refuse(http.StatusServiceUnavailable, "too many requests are waiting")
	}
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()

	// A nil channel is never ready, and so closes the express lane.
	var express chan struct{}
	if r.isSmall && len(s.working) == cap(s.working) {
		express = s.express
	}
	for {
		select {
		case s.working <- struct{}{}:
			defer func() { <-s.working }()
			return s.work(ctx, t, r, r.setup.Options.Limits)
		case express <- struct{}{}:
			result, refused := s.tryExpress(ctx, t, r)
			if refused == nil {
				return result, nil
			}
			express = nil
		case <-ctx.Done():
			return batch.Result{}, refuse(http.StatusServiceUnavailable, "the server was busy for %s", s.options.Timeout)
		}
	}
}

// tryExpress tries a record in the express lane, and then leaves the lane.
func (s *Server) tryExpress(ctx context.Context, t *template, r *record) (batch.Result, *refusal) {
	defer func() { <-s.express }()
	limits := r.setup.Options.Limits
	limits.Time = min(limits.Time, expressTime)
	limits.Memory = min(limits.Memory, expressMemory)
	return s.work(ctx, t, r, limits)
}

// work parses a record and sets it, both within the same limits.
func (s *Server) work(ctx context.Context, t *template, r *record, limits typeset.Limits) (batch.Result, *refusal) {
	limited, cancel := limits.StartClock(ctx)
	defer cancel()
	if s.options.OwnsProcess {
		var stop func()
		// The heap goes on growing until the next collection finds that it is too large, so the alarm comes early.
		alarm := s.MostMemory() * 4 / 5
		limited, stop = budget.WatchHeap(limited, alarm, errShortOfMemory)
		defer stop()
	}
	input := r.input
	input.Context = limited
	input.MemoryLimit = limits.Memory
	setup := *r.setup
	setup.Options.Limits = limits
	setter := batch.Setter{Setup: &setup, Template: t.Template}

	var result batch.Result
	status := http.StatusUnprocessableEntity
	node, err := batch.OnlyRecord(limited, input)
	if err == nil {
		result = setter.Set(limited, node, new(bytes.Buffer))
		result.Warnings = append(setter.ProblemsInReading(ctx, node, node.Document().Warnings()), result.Warnings...)
	} else {
		result.Errors = setter.ProblemsInReading(ctx, nil, err)
		if !errors.Is(err, typeset.ErrMemoryLimit) && limited.Err() == nil {
			status = http.StatusBadRequest
		}
	}
	switch {
	case len(result.Errors) == 0:
		return result, nil
	case errors.Is(context.Cause(limited), errShortOfMemory):
		return result, refuse(http.StatusServiceUnavailable, "%w", errShortOfMemory)
	case ctx.Err() != nil:
		return result, refuse(status, "the record was not set within the limit of %s", s.options.Timeout)
	}
	return result, &refusal{status: status, problems: result.Errors}
}
