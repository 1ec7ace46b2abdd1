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
	c := r.context
	if err := c.Poll(); err != nil {
		return r.leave(s, &vm.Outcome{Err: err})
	}
	effects := c.Effects()
	result, err := r.perform(s, s.Innermost)
	if err == nil && !hadUnexpectedEffects(site, c, effects) && !discardOnceProfiled(site) {
		r.goOn(s, result)
		return true
	}
	return r.leave(s, &vm.Outcome{Result: result, Err: err})
}

// callDirectly is serve for the commonest task, a call to a host function that needs no checks.
//
//go:noinline
//nolint:unused // only assembly calls its caller
func (r *runner) callDirectly(s *stack, site *machine.Site, args []vm.Value) bool {
	c := r.context
	if !site.ExpectsNoEffects {
		c.CountEffect()
	}
	effects := c.Effects()
	run := len(s.runs) - 1
	s.runs[run].argumentsAreTaken = true
	var result vm.Value
	err := c.Poll()
	if err == nil {
		result, err = site.Direct(c, args)
	}
	s.runs[run].argumentsAreTaken = false
	s.thread.Pop(args)
	if err != nil || hadUnexpectedEffects(site, c, effects) {
		return r.leave(s, &vm.Outcome{Result: result, Err: err})
	}
	r.goOn(s, result)
	return true
}

// hadUnexpectedEffects reports whether the code relied on the count of effects to stay as it was, and it has not.
// It then discards the code.
func hadUnexpectedEffects(site *machine.Site, c *vm.Context, before uint64) bool {
	if c.Effects() == before || !site.ExpectsNoEffects {
		return false
	}
	distrust(site)
	return true
}

func distrust(site *machine.Site) {
	call := site.Innermost()
	call.Code.Sites[call.PC].RecordEffects()
	discard(site.Unit)
}

// calculate does the task of that name, for the arguments at an address on the native stack.
//
//go:nocheckptr
func calculate(calculation *vm.Calculation, arguments uintptr) float64 {
	x := (*float64)(asPointer(arguments + uintptr(vm.OffsetBits)))
	if calculation.OfOne != nil {
		return calculation.OfOne(*x)
	}
	return calculation.OfTwo(*x, *(*float64)(unsafe.Add(unsafe.Pointer(x), vm.ValueSize)))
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
	case machine.Calculate:
		return vm.Double(calculate(site.Calculation, s.Top-uintptr(f.Depth))), nil
	case machine.Refill:
		r.refill(t, site.Pool)
		return result, nil
	}
	args := s.arguments(f)
	switch site.Task {
	case machine.Call:
		result, err = t.CallFunction(args[0].Function(), args[1:len(args)-site.Padding])
	case machine.Host:
		result, err = t.CallHost(site.Callee, args[1:])
	case machine.CallGathered:
		result, err = t.CallGathered(args[0].Function(), args[1:])
	case machine.Push:
		if r.Wanted != 0 {
			r.refill(t, r.Wanted)
			r.Wanted = 0
		}
		t.Context().PushFirstOf(args[0].Object(), args[1], int(args[2].Int()))
	case machine.Box:
		t.Context().Box(args[0].Object())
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
	s.ForgetEndedCalls()
	for i := range r.Pools {
		clear(r.Pools[i].Blocks[r.Pools[i].Count:])
	}
	r.shaded = nil
	r.Caught = vm.Value{}
	r.untilTidy = tidyInterval + len(s.words)
}
