package server

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/internal/filestate"
)

// catalogue is the templates that are served, and what it takes to load them again.
type catalogue struct {
	paths []string
	setup batch.Setup
	// served has the templates by name. The map is replaced and never changed, so that requests need no lock.
	served atomic.Pointer[map[string]*template]
	// broken counts the layouts whose latest version is not in service.
	broken atomic.Int32

	// mu is held for a whole load, and guards what follows.
	mu sync.Mutex
	// latest has the last try at compiling each candidate, by its path. It may have a fault.
	latest map[string]*template
	// fonts are the files in the folders of fonts at the last load.
	fonts filestate.Snapshot
}

// templates returns those in service, by name.
func (c *catalogue) templates() map[string]*template {
	if served := c.served.Load(); served != nil {
		return *served
	}
	return nil
}

// outcome is what came of compiling one layout anew.
type outcome struct {
	name  string
	fault error
}

// load compiles the layouts whose files have changed, or else all of them, and puts the sound ones in service.
// If it returns an error, nothing has changed.
func (c *catalogue) load(ctx context.Context, compilesAll bool) ([]outcome, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	candidates, err := findCandidates(c.paths)
	if err != nil {
		return nil, err
	}
	fonts := filestate.FontsIn(c.setup.Options.FontDirs)
	compilesAll = compilesAll || !fonts.Equal(c.fonts)
	latest := map[string]*template{}
	for _, layout := range candidates {
		t := c.latest[layout.path]
		if t == nil || compilesAll || t.files.haveChanged() {
			t = compile(layout.path, c.setup)
		}
		latest[layout.path] = t
	}
	layouts, err := c.toServe(candidates, latest)
	if err != nil {
		return nil, err
	}

	var outcomes []outcome
	var broken int32
	served := map[string]*template{}
	for _, layout := range layouts {
		t := latest[layout.path]
		old := c.templates()[layout.name()]
		if t != c.latest[layout.path] {
			if old != nil && t.fault == nil {
				t.fault = t.faultBeside(ctx, old)
			}
			outcomes = append(outcomes, outcome{layout.name(), t.fault})
		}
		if t.fault == nil {
			served[layout.name()] = t
			continue
		}
		broken++
		if old != nil {
			served[layout.name()] = old
		}
	}
	c.served.Store(&served)
	c.broken.Store(broken)
	c.latest = latest
	c.fonts = fonts
	return outcomes, nil
}

// toServe leaves out the files in a folder that are parts of other layouts, and the pages that are no templates.
func (c *catalogue) toServe(candidates []candidate, latest map[string]*template) ([]candidate, error) {
	// A layout that is broken may not get as far as its imports, so those of the one in service count too.
	readers := slices.AppendSeq(slices.Collect(maps.Values(latest)), maps.Values(c.templates()))
	isPart := map[string]bool{}
	for _, reader := range readers {
		for _, path := range reader.files.found() {
			isPart[path] = isPart[path] || path != reader.Layout
		}
	}
	var layouts []candidate
	pathOf := map[string]string{}
	for _, layout := range candidates {
		isPlainPage := errors.Is(latest[layout.path].fault, typeset.ErrNoFields)
		if !layout.isNamed && (isPart[layout.path] || isPlainPage) {
			continue
		}
		if other, isTaken := pathOf[layout.name()]; isTaken {
			return nil, fmt.Errorf("%s and %s would both be served as /%s", other, layout.path, layout.name())
		}
		pathOf[layout.name()] = layout.path
		layouts = append(layouts, layout)
	}
	if len(layouts) == 0 {
		return nil, fmt.Errorf("the folder %s has no layouts", c.paths[0])
	}
	return layouts, nil
}

// faultBeside finds what makes a template that has compiled unfit to replace another. It holds against the new one
// only what the old one did right, since a layout may name a file that it never needs, or need a real record to start.
func (t *template) faultBeside(ctx context.Context, old *template) error {
	for _, path := range t.missing {
		if !slices.Contains(old.missing, path) {
			return fmt.Errorf("the layout names %s, which is missing", path)
		}
	}
	empty := t.Job()
	empty.Log = nil
	empty.IsData = true
	empty.XML = []byte("<record/>")
	empty.Path = t.requestName()
	fault := t.Template.TryTopLevel(ctx, empty)
	if fault != nil && old.Template.TryTopLevel(ctx, empty) == nil {
		return fault
	}
	if t.files.haveChanged() {
		return errors.New("its files changed while they were being read")
	}
	return nil
}

// look returns the state of every file that a load depends on.
func (c *catalogue) look() filestate.Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	states := filestate.FontsIn(c.setup.Options.FontDirs)
	candidates, _ := findCandidates(c.paths) // Loading reports the error.
	for _, layout := range candidates {
		states[layout.path] = filestate.Of(layout.path)
	}
	for _, t := range c.latest {
		maps.Copy(states, t.files.statesNow())
	}
	return states
}
