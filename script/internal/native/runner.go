package native

import (
	"math"
	"runtime"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// runner runs native code for one context.
type runner struct {
	// State comes first, so that one address serves for both.
	machine.State
	backend *backend
	context *vm.Context

	// shaded is where logged pointers go, to pass Go's own barrier.
	shaded unsafe.Pointer
	// result keeps alive the value that is on its way in or out. The other two complete the end of a run.
	result   vm.Value
	resumeAt int
	err      error

	returns [31]knownReturn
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
	r := &runner{backend: b, context: c, untilTidy: tidyInterval}
	r.Stubs = b.stubs
	r.Arenas = vm.ArenasOf(c)
	r.ScaledSupply = vm.ScaledSupplyOf(c)
	// The runner is on Go's heap, where nothing moves, so these addresses within it stay right.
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
	used := s.used()
	start := frame{Depth: used + len(registers)*vm.ValueSize}
	s.runs = append(s.runs, run{registers: registers, outer: s.Innermost})
	s.Innermost = frame{Depth: used - machine.WordSize}
	if err = s.reserve(start.Depth); err == nil {
		s.Innermost = start
		args := s.words[s.index(start.Depth):]
		for i, v := range registers {
			// The collector does not see these words, but the run holds the registers until native code has read them.
			tag, bits := vm.Words(v)
			args[2*i] = uintptr(tag)
			args[2*i+1] = uintptr(bits)
		}
		r.Target = code.Address()
		r.prepare(s, start.Depth, r.Stubs.Enter)
		trampoline(r)
		result = r.result
		resume = r.resumeAt
		err = r.err
		r.result = vm.Value{}
		r.err = nil
	} else {
		resume = -1
	}
	// The frame that was waiting before this run is the innermost again.
	s.Innermost = s.latest().outer
	s.runs = s.runs[:len(s.runs)-1]
	return result, resume, err
}

// prepare sets the state for going into generated code. Any Go code may have moved the stack or the globals.
func (r *runner) prepare(s *stack, depth int, stub uintptr) {
	r.Stack = uintptr(unsafe.Pointer(s))
	r.Resume = stub
	r.SP = s.Top - uintptr(depth)
	r.Limit = s.Limit
	r.Globals, r.Builtins = s.thread.Variables()
}

// goOn has the innermost frame go on with the result of what it waited for.
func (r *runner) goOn(s *stack, result vm.Value) {
	tag, bits := vm.Words(result)
	r.result = result
	r.Tag = uintptr(tag)
	r.Bits = uintptr(bits)
	r.prepare(s, s.Innermost.Bottom(), r.Stubs.Return)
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
		r.shaded = asPointer(r.Log[i]) // the store is only for its write barrier
	}
	r.LogCursor = log

	// A stack is kept alive by its thread, and a site by the unit of its code.
	s := (*stack)(asPointer(r.Stack))
	switch r.Site {
	case machine.Drain:
		r.Resume = r.Stubs.Return
		return true
	case machine.Done:
		r.result = vm.FromWords(asPointer(r.Tag), uint64(r.Bits))
		r.resumeAt = -1
		if s.Resumer == 0 {
			return false
		}
		s.end(r.result)
	default:
		site := (*machine.Site)(asPointer(r.Site))
		// A calculation is given no pointer, so Go may reach a safe point at once. It moves nothing that the state has.
		if site.Calculation != nil && s.Resumer == 0 && !r.context.NeedsAttention() {
			r.Resume = r.Stubs.Return
			r.Tag = vm.TagDouble
			r.Bits = uintptr(math.Float64bits(calculate(site.Calculation, r.SP+machine.WordSize)))
			return true
		}
		if site.Shortcut != nil && s.Resumer == 0 && r.takeShortcut(site) {
			r.Resume = r.Stubs.Return
			return true
		}
		depth := int(s.Top-r.SP) - machine.WordSize - site.Saved
		s.Innermost = frame{Site: site, Depth: depth}
		if site.Direct != nil && s.Resumer == 0 && !s.isBorrowed {
			if args := s.takeArguments(site, depth); args != nil {
				return r.callDirectly(s, site, args)
			}
		}
		s.showPointers()
	}
	// Fibers that were resumed without telling Go are left waiting, and Go starts with the outermost resumer.
	for s.Resumer != 0 {
		resumer := (*stack)(asPointer(s.Resumer))
		s.Resumer = 0
		s.exit.stage = max(s.exit.stage, serving)
		s = resumer
		s.showPointers()
	}
	return r.serve(s)
}

// takeShortcut reports whether the shortcut of a host function has given the result, which moves nothing that the state
// has. Go may reach a safe point meanwhile, once it has all the pointers that the site passes.
//
//go:nosplit
//go:norace
//go:nocheckptr
//nolint:unused // only assembly calls its caller
func (r *runner) takeShortcut(site *machine.Site) bool {
	first := r.passed(site, 1)
	second := r.passed(site, 2)
	third := r.passed(site, 3)
	var result vm.Value
	if !r.context.NeedsAttention() {
		result = site.Shortcut(first, second)
	}
	tag, bits := vm.Words(result)
	r.result = result
	r.Tag = uintptr(tag)
	r.Bits = uintptr(bits)
	// If it has declined, they will be read from the native stack again.
	runtime.KeepAlive(first)
	runtime.KeepAlive(second)
	runtime.KeepAlive(third)
	return tag != nil
}

// passed returns a value that a site has just passed to Go, or null if it has fewer. They lie above the return address.
//
//go:nosplit
//go:norace
//go:nocheckptr
//nolint:unused // as takeShortcut
func (r *runner) passed(site *machine.Site, i int) vm.Value {
	if i >= site.Arguments {
		return vm.Value{}
	}
	words := (*[2]uintptr)(asPointer(r.SP + machine.WordSize + uintptr(i)*vm.ValueSize))
	return vm.FromWords(asPointer(words[0]), uint64(words[1]))
}
