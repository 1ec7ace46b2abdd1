package server

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/kitty-typeset/kitty/typeset/internal/filestate"
)

const (
	// shortestPause is between two looks at the files. A change is loaded once it has stood for one pause.
	shortestPause = 500 * time.Millisecond
	// restFactor keeps the polling of very many files to a small share of one core.
	restFactor = 100
)

// Reload reads all the layouts and their files again. Requests that have begun finish with what they began with.
// A layout that is broken leaves its old version in service, and its fault is logged and returned.
func (s *Server) Reload(ctx context.Context) error { return s.reload(ctx, true) }

// Watch reloads each layout whose files change, until the context is done.
func (s *Server) Watch(ctx context.Context) {
	var previous, loaded filestate.Snapshot
	for {
		started := time.Now()
		now := s.catalogue.look()
		pause := max(shortestPause, restFactor*time.Since(started))
		// Files that are still being copied would make a layout of two versions.
		if now.Equal(previous) && !now.Equal(loaded) {
			_ = s.reload(ctx, false) // Its faults are logged.
			loaded = now
		}
		previous = now
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

func (s *Server) reload(ctx context.Context, compilesAll bool) error {
	outcomes, err := s.catalogue.load(ctx, compilesAll)
	if err != nil {
		s.metrics.countReload(err)
		s.options.Logger.ErrorContext(ctx, "reload failed", slog.String("error", err.Error()))
		return err
	}
	var faults []error
	for _, result := range outcomes {
		s.metrics.countReload(result.fault)
		name := slog.String("template", "/"+result.name)
		if result.fault == nil {
			s.options.Logger.InfoContext(ctx, "reloaded", name)
			continue
		}
		// No record has been near this fault, so all of it may be logged.
		s.options.Logger.ErrorContext(ctx, "reload failed", name, slog.String("error", result.fault.Error()))
		faults = append(faults, result.fault)
	}
	return errors.Join(faults...)
}
