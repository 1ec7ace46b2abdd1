// Package prefetch has other cores fill caches with what a job is likely to need: fonts, words, formulas and pictures.
// A wrong guess changes no result, and an error that a task meets shows again when the job gets that far.
// A panic is different, since it may have left a cache damaged: it becomes the job's internal error.
package prefetch

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Group runs tasks in the background. The zero Group is ready for use.
type Group struct {
	running sync.WaitGroup
	// fault is the first panic that Wait has not yet returned.
	fault atomic.Pointer[diag.Diagnostic]
}

// Go starts a task, unless there is no other core for it to run on. It reports whether it did.
func (g *Group) Go(task func()) bool {
	if runtime.GOMAXPROCS(0) == 1 {
		return false
	}
	g.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				g.fault.CompareAndSwap(nil, InternalError(cause))
			}
		}()
		task()
	})
	return true
}

// Wait returns once all tasks have ended, with an error if one of them panicked. Only one caller gets that error,
// so a group that outlives a job does not fail all the later ones.
func (g *Group) Wait() error {
	g.running.Wait()
	if fault := g.fault.Swap(nil); fault != nil {
		return fault
	}
	return nil
}

// InternalError describes a panic with its stack. It must be called by the deferred function that recovered it.
func InternalError(cause any) *diag.Diagnostic {
	d := &diag.Diagnostic{Message: fmt.Sprintf("internal error: %v", cause)}
	for line := range strings.Lines(string(debug.Stack())) {
		d.Notes = append(d.Notes, diag.Note{Message: strings.TrimSpace(line)})
	}
	return d
}
