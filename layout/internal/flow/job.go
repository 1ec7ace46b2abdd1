package flow

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// Job is the layout of one document: its cancellation, its memory and its share of the processors.
type Job struct {
	// HasGuides has boxes outlined.
	HasGuides bool
	// BeforeLines is that of layout.Options.
	BeforeLines func()

	ctx    context.Context
	memory *budget.Memory
	// isParallel is true while Each is using all processors, so that a nested call does not start more goroutines.
	isParallel atomic.Bool
	// alone is held during a call of Alone.
	alone sync.Mutex
}

// abort unwinds layout, whose many levels of recursion have no other use for an error.
type abort struct{ err error }

// Run calls work with a new job, and returns the error that aborted it, if any. The memory may be nil.
func Run(ctx context.Context, memory *budget.Memory, work func(*Job)) error {
	job := &Job{ctx: ctx, memory: memory}
	return job.Try(func() {
		job.Check()
		work(job)
	})
}

// Try calls work, and returns the error that aborted it, if any.
func (j *Job) Try(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

// Abort ends the job with an error. It does not return.
func (j *Job) Abort(err error) { panic(abort{err}) }

// Check aborts the job if its context is done.
func (j *Job) Check() {
	if j.ctx.Err() != nil {
		j.Abort(context.Cause(j.ctx))
	}
}

// Spend counts bytes that are about to be allocated for the content at a place, and kept.
// It aborts the job if they are too many, or its context is done.
func (j *Job) Spend(bytes int, pos diag.Pos) { j.abortIfRefused(j.memory.Spend(int64(bytes)), pos) }

// Borrow is Spend for scratch memory.
func (j *Job) Borrow(bytes int, pos diag.Pos) { j.abortIfRefused(j.memory.Borrow(int64(bytes)), pos) }

func (j *Job) abortIfRefused(refusal error, pos diag.Pos) {
	if refusal != nil {
		j.Abort(diag.Errorf(pos, "%w", refusal))
	}
	j.Check()
}

// Briefly calls work, none of whose memory is kept afterwards.
func (j *Job) Briefly(work func()) { j.memory.Briefly(work) }

// Alone calls work while no other call of Alone is at work, so that it may use a Composer even within Each.
func (j *Job) Alone(work func()) {
	j.alone.Lock()
	defer j.alone.Unlock()
	work()
}

// Each calls work for 0 to n-1, on all processors if n is large and the job is not using them
// already. The calls must touch different flows, and must not call a Composer or a script
// except through Alone.
func (j *Job) Each(n int, work func(i int)) {
	if n < 2*tasksPerBatch || !j.isParallel.CompareAndSwap(false, true) {
		for i := range n {
			if i%tasksPerBatch == 0 {
				j.Check()
			}
			work(i)
		}
		return
	}
	defer j.isParallel.Store(false)
	tasks := j.NewAhead(n, work)
	tasks.Start()
	tasks.Finish()
}
