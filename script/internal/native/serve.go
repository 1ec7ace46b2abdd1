package native

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const (
	// profiledVisits is how often an instruction that had never run goes through Go before it is compiled anew.
	profiledVisits = 100
	// tidyInterval is the least number of visits to Go between two tidyings.
	tidyInterval = 4096
	firstBatch   = 4
)

// serve does the innermost frame's task, and reports whether the run goes on. Its own check of Go's stack is what lets
// the scheduler act.
//
//go:noinline
func (r *runner) serve(s *stack) bool {
	site := s.Innermost.Site
	switch {
	case s.isBorrowed && s.mayYield():
		s.exit.stage = serving
		return false
	case site.Task >= machine.Mistaken:
		return r.leave(s, nil)
	case site.Task == machine.Yield:
		return r.yield(s)
	}
	r.untilTidy--
	if r.untilTidy < 0 || site.Task == machine.Poll {
		r.tidy(s)
	}
	var outcome vm.Outcome
	outcome.Err = s.thread.Context().Poll()
	if outcome.Err == nil {
		outcome.Result, outcome.Err = r.perform(s, s.Innermost)
	}
	if outcome.Err != nil || discardOnceProfiled(site) {
		// Only this copy escapes to the heap, so the usual way allocates nothing.
		return r.leave(s, new(outcome))
	}
	r.goOn(s, outcome.Result)
	return true
}

// discardOnceProfiled counts a visit to an instruction that had never run when its code was made. Once there is
// enough feedback to do better, it discards the code and reports so.
func discardOnceProfiled(site *machine.Site) bool {
	return site.Task == machine.Unprofiled && site.Visits.Add(1) == profiledVisits && discard(site.Unit)
}

// perform does a task after which the frame can go on.
func (r *runner) perform(s *stack, f frame) (result vm.Value, err error) {
	t := s.thread
	site := f.Site
	switch site.Task {
	case machine.Poll:
		clear(s.latest().registers) // native code has read them long since
		return result, nil
	case machine.Enter:
		return result, s.reserve(f.Depth + site.Needs)
	case machine.Refill:
		r.refill(t, site.Pool)
		return result, nil
	}
	args := s.arguments(f)
	switch site.Task {
	case machine.Call:
		result, err = t.CallFunction(args[0].Function(), args[1:])
	case machine.Host:
		result, err = t.CallHost(site.Callee, args[1:])
	case machine.Push:
		if r.Wanted != 0 {
			r.refill(t, r.Wanted)
			r.Wanted = 0
		}
		t.Context().Push(args[0].Object(), args[1])
	default:
		call := site.Innermost()
		result, err = t.Execute(call.Code, call.PC, args)
	}
	t.Pop(args)
	return result, err
}

// refill starts with small batches, since most contexts are short.
func (r *runner) refill(t *vm.Thread, index int) {
	r.batches[index] = min(max(2*r.batches[index], firstBatch), machine.PoolSize)
	pool := &r.Pools[index]
	pool.Count = uintptr(r.batches[index])
	allocate(t, index, pool.Blocks[:pool.Count])
}

// allocate fills blocks for a pool. Those for numbers can hold no pointers, and native code stores none in them.
func allocate(t *vm.Thread, pool int, blocks []unsafe.Pointer) {
	switch {
	case pool >= machine.ValuePool:
		t.NewBuffers(vm.StoreValues, machine.FirstBufferWords<<(pool-machine.ValuePool), blocks)
	case pool >= machine.NumberPool:
		t.NewBuffers(vm.StoreInts, machine.FirstBufferWords<<(pool-machine.NumberPool), blocks)
	default:
		t.NewBlocks(pool, blocks)
	}
}

// tidy drops the pointers that generated code leaves behind, which would keep garbage alive.
func (r *runner) tidy(s *stack) {
	s.forgetEndedCalls()
	for i := range r.Pools {
		clear(r.Pools[i].Blocks[r.Pools[i].Count:])
	}
	r.shaded = nil
	r.Caught = vm.Value{}
	r.untilTidy = tidyInterval + len(s.words)
}
