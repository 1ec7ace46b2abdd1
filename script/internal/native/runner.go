package native

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// runner runs native code for one context.
type runner struct {
	// State comes first, so that one address serves for both.
	machine.State
	backend *backend
	// stack is that of the thread whose code is running.
	stack *stack

	// shaded is where logged pointers go, to pass Go's own barrier.
	shaded unsafe.Pointer
	// result keeps alive the value that is on its way in or out. The other two complete the end of a run.
	result   vm.Value
	resumeAt int
	err      error

	batches [machine.Pools]uint8
	// untilTidy counts down the visits to Go.
	untilTidy int
}

// The trampoline reads these.
const (
	offsetResume  = unsafe.Offsetof(machine.State{}.Resume)  //nolint:unused // by assembly
	offsetBarrier = unsafe.Offsetof(machine.State{}.Barrier) //nolint:unused // by assembly
)

func (b *backend) NewRuntime(c *vm.Context) vm.Runtime {
	r := &runner{backend: b, untilTidy: tidyInterval}
	r.Stubs, r.Arena = b.stubs, vm.ArenaOf(c)
	r.LogCursor = uintptr(unsafe.Pointer(&r.Log))
	r.LogEnd = r.LogCursor + unsafe.Sizeof(r.Log)
	return r
}

func (r *runner) Run(t *vm.Thread, code vm.Native, registers []vm.Value) (result vm.Value, resume int, err error) {
	s, ok := t.Native.(*stack)
	if !ok {
		s = &stack{thread: t, runner: r}
		t.Native = s
	}
	start := frame{depth: s.used() + len(registers)*vm.ValueSize}
	s.runs = append(s.runs, run{innermost: frame{depth: s.used() - machine.WordSize}, registers: registers})
	if err = s.reserve(start.depth); err == nil {
		s.latest().innermost = start
		args := s.words[s.index(start.depth):]
		for i, v := range registers {
			tag, bits := vm.Words(v)
			args[2*i], args[2*i+1] = uintptr(tag), uintptr(bits)
		}
		r.Target = code.Address()
		r.prepare(s, start.depth, r.Stubs.Enter)
		trampoline(r)
		result, resume, err = r.result, r.resumeAt, r.err
		r.result, r.err = vm.Value{}, nil
	} else {
		resume = -1
	}
	s.runs = s.runs[:len(s.runs)-1]
	return result, resume, err
}

// prepare sets the state for going into generated code. Any Go code may have moved the stack or the globals.
func (r *runner) prepare(s *stack, depth int, stub uintptr) {
	base := uintptr(unsafe.Pointer(unsafe.SliceData(s.words)))
	r.stack, r.Resume, r.SP, r.Limit = s, stub, s.top()-uintptr(depth), base+stackMargin
	r.Shadow = uintptr(unsafe.Pointer(unsafe.SliceData(s.shadow))) - base
	r.Globals, r.Builtins = s.thread.Variables()
}

// goOn has a frame go on with the result of what it waited for.
func (r *runner) goOn(s *stack, f frame, result vm.Value) {
	tag, bits := vm.Words(result)
	r.result, r.Tag, r.Bits = result, uintptr(tag), uintptr(bits)
	r.prepare(s, f.bottom(), r.Stubs.Return)
}

// dispatch is called by the trampoline, and reports whether generated code is to go on. Before Go can reach
// a safe point, it shows the collector every pointer that generated code has moved or holds.
//
//go:nosplit
//go:norace
//go:nocheckptr
//nolint:unused // by assembly
func dispatch(r *runner) bool {
	log := uintptr(unsafe.Pointer(&r.Log))
	for i := range (r.LogCursor - log) / machine.WordSize {
		r.shaded = asPointer(r.Log[i])
	}
	r.LogCursor = log

	switch r.Site {
	case machine.Drain:
		r.Resume = r.Stubs.Return
		return true
	case machine.Done:
		r.result, r.resumeAt = vm.FromWords(asPointer(r.Tag), uint64(r.Bits)), -1
		return false
	}
	s, site := r.stack, (*machine.Site)(asPointer(r.Site))
	depth := int(s.top()-r.SP) - machine.WordSize - site.Saved
	for _, offset := range site.Pointers {
		at := s.index(depth - int(offset))
		s.shadow[at] = asPointer(s.words[at])
	}
	return r.serve(s, frame{site, depth})
}
