package flow

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// tasksPerBatch are claimed at a time, since one task is often too short to be worth an atomic operation.
const tasksPerBatch = 16

// Ahead is tasks that other processors do in order, while the job's goroutine goes on to use their results.
type Ahead struct {
	job   *Job
	count int
	work  func(i int)
	// batches has one for each tasksPerBatch, and next indexes the first that has not been claimed.
	batches []batch
	next    atomic.Int64
	workers sync.WaitGroup
	// failure is the cause of the first panic, which an abort is too.
	failure atomic.Pointer[any]
}

type batch struct {
	once   sync.Once
	isDone atomic.Bool
}

// NewAhead returns the tasks of calling work for 0 to n-1, under the rules of Each. None has started.
func (j *Job) NewAhead(n int, work func(i int)) *Ahead {
	return &Ahead{job: j, count: n, work: work, batches: make([]batch, (n+tasksPerBatch-1)/tasksPerBatch)}
}

// Start sets the other processors to work, if there is enough of it. Finish or Stop must follow.
func (a *Ahead) Start() {
	for range min(runtime.GOMAXPROCS(0), len(a.batches)/2) - 1 {
		a.workers.Go(func() {
			for a.doNext() {
			}
		})
	}
}

// doNext does the first batch that nobody has claimed, and reports false if there is none.
func (a *Ahead) doNext() bool {
	index := int(a.next.Add(1)) - 1
	if index >= len(a.batches) {
		return false
	}
	a.do(index)
	return true
}

// do returns once a batch is done, by this call or by another.
func (a *Ahead) do(index int) {
	b := &a.batches[index]
	b.once.Do(func() {
		defer b.isDone.Store(true)
		defer func() {
			if cause := recover(); cause != nil {
				a.failure.CompareAndSwap(nil, new(cause))
			}
		}()
		a.job.Check()
		for i := index * tasksPerBatch; i < min((index+1)*tasksPerBatch, a.count) && a.failure.Load() == nil; i++ {
			a.work(i)
		}
	})
}

// Await returns once a task is done. Rather than wait for another processor, it does later tasks meanwhile.
func (a *Ahead) Await(task int) {
	index := task / tasksPerBatch
	for !a.batches[index].isDone.Load() {
		if !a.doNext() {
			a.do(index)
		}
	}
	a.raise()
}

// Finish does what is left, and waits for the other processors.
func (a *Ahead) Finish() {
	for a.doNext() {
	}
	a.workers.Wait()
	a.raise()
}

// Stop drops what is left, and waits for the other processors.
func (a *Ahead) Stop() {
	a.next.Store(int64(len(a.batches)))
	a.workers.Wait()
}

// raise panics as a task has, on the caller's goroutine, where Try can see it.
func (a *Ahead) raise() {
	if cause := a.failure.Load(); cause != nil {
		panic(*cause)
	}
}
