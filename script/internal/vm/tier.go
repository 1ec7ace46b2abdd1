package vm

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Heat is gained by calls and by passes of a loop, and code is compiled when it has enough. The more that has been
// compiled of a function already, the more heat the next compilation takes. So interpreting pays for compiling,
// however often a function meets something new and however many loops it has.
const (
	callHeat    = 4
	loopHeat    = 1
	compileHeat = 200
	// Compiling bytesPerHeat bytes of code takes about as long as interpreting a pass of a short loop.
	bytesPerHeat = 2
	// A function also waits by its own size and by how much of the program is compiled, up to maxWait.
	programBytesPerHeat = 32
	maxWait             = 6000
)

// Pace says when functions are compiled.
type Pace uint8

const (
	WhenHot Pace = iota
	// Patient waits for patience times the heat, and that again for each bytesPerWait that it has compiled.
	// A large program that is warm all over would otherwise take longer to compile than to run.
	Patient
	// Eager compiles a function on its first call.
	Eager
)

// The measures of the Patient pace.
const (
	patience     = 4
	bytesPerWait = 8 << 10
	mostWaits    = 32
)

// maxEagerShift bounds how often the Eager pace doubles the heat for a function whose code was thrown away.
const maxEagerShift = 6

// maxCost keeps the heat that a function needs within reach.
const maxCost = 1 << 20

// AtEntry stands in place of a loop's instruction for the start of a function.
const AtEntry = -1

// Backend compiles to native code. It is safe for concurrent use.
type Backend interface {
	// Compile compiles a function from its entry or from a loop, or returns nil if it cannot.
	// If cautious, the result does not assume that what has never run never will.
	// For a loop, registers are those of the call that has made it hot.
	Compile(code *Code, start int, registers []Value, cautious bool) Native
	// NewRuntime returns the state that a context needs to run native code.
	NewRuntime(c *Context) Runtime
}

// Native is compiled code.
type Native interface {
	// Address is where other native code calls it.
	Address() uintptr
	// Size is in bytes.
	Size() int
}

// Runtime runs native code for one context.
type Runtime interface {
	// Run runs code on a call's registers. Code that started at a loop may hand the call back: then it has
	// updated the registers, and resume is the instruction to go on from or, with an error, the one that raised
	// it. Otherwise resume is negative.
	Run(t *Thread, code Native, registers []Value) (result Value, resume int, err error)
}

// NativeStack is the native calls of one thread.
type NativeStack interface {
	Measurer
	// Calls visits the calls of a Runtime.Run in progress, innermost first, and reports whether it finished.
	// The latest run is number 0.
	Calls(run int, visit func(code *Code, pc int) bool) bool
	// ForgetEndedCalls lets the collector have what they have left on the stack.
	ForgetEndedCalls()
	// Borrow goes on from a yield in native code on the caller's goroutine, which saves two switches, and reports
	// whether it came to the next yield. If not, the fiber's own goroutine must take over.
	Borrow(received Value) (yielded Value, ok bool)
}

// tier is the native code of one function.
type tier struct {
	heat     atomic.Int32
	versions atomic.Pointer[map[int]Native]
	function atomic.Pointer[Native]
	// discards counts how often native code was thrown away.
	discards atomic.Int32
	// cost is the heat that the compilations so far are worth.
	cost atomic.Int32
	// refused has the starts that could not be compiled. It is guarded by mu.
	refused []int

	// mu makes other goroutines go on interpreting while one compiles.
	mu     sync.Mutex
	report Report
}

// maxOptimisticDiscards is how often a function may be recompiled because it reached code that had never run.
const maxOptimisticDiscards = 30

func (code *Code) nativeEntry() Native {
	if native := code.tier.function.Load(); native != nil {
		return *native
	}
	return code.warm(AtEntry, nil, callHeat)
}

func (code *Code) nativeLoop(pc int, registers []Value) Native {
	if code.program.backend == nil {
		return nil
	}
	if native := code.tier.version(pc); native != nil {
		return native
	}
	return code.warm(pc, registers, loopHeat)
}

func (t *tier) version(start int) Native {
	if versions := t.versions.Load(); versions != nil {
		return (*versions)[start]
	}
	return nil
}

// enoughHeat returns what the function needs for its next compilation.
func (code *Code) enoughHeat(discards int32) int32 {
	p := code.program
	if p.pace == Eager {
		return compileHeat << min(discards/2, maxEagerShift)
	}
	// Compiling an instruction takes as long as interpreting it a thousand times. A small function in a small
	// program is compiled much sooner than that, since little is lost if it never pays.
	compiled := p.nativeBytes.Load()
	enough := compileHeat + min(int64(len(code.Body.Code))+compiled/programBytesPerHeat, maxWait)
	if p.pace == Patient {
		enough = max(enough, compileHeat*patience*min(1+compiled/bytesPerWait, mostWaits))
	}
	return int32(enough) + code.tier.cost.Load()
}

// warm adds heat, and compiles if that is enough.
func (code *Code) warm(start int, registers []Value, heat int32) Native {
	p := code.program
	t := &code.tier
	if p.backend == nil {
		return nil
	}
	discards := t.discards.Load()
	isEager := p.pace == Eager && discards == 0
	gained := t.heat.Add(heat)
	if gained < code.enoughHeat(discards) && !isEager {
		return nil
	}
	if !t.mu.TryLock() { // another goroutine is compiling
		return nil
	}
	defer t.mu.Unlock()
	if native := t.version(start); native != nil {
		return native
	}
	t.heat.Store(0)
	if slices.Contains(t.refused, start) {
		return nil
	}
	native := p.backend.Compile(code, start, registers, isEager || discards >= maxOptimisticDiscards)
	if native == nil {
		t.refused = append(t.refused, start)
		t.addCost(refusalCost)
		return nil
	}
	// Even for one loop, all the function is analysed.
	t.addCost(native.Size()/bytesPerHeat + 2*len(code.Body.Code))
	t.heat.Store(compileHeat / 2) // a function with a hot loop is likely to be worth compiling as a whole
	code.publish(start, native)
	p.nativeBytes.Add(int64(native.Size()))
	if t.report.Entries+t.report.Loops == 0 {
		p.mu.Lock()
		p.compiled = append(p.compiled, code)
		p.mu.Unlock()
	}
	t.report.Bytes += native.Size()
	if start == AtEntry {
		t.report.Entries++
	} else {
		t.report.Loops++
	}
	return native
}

// refusalCost is about what it takes to find that code is too large.
const refusalCost = 1 << 16

// addCost is called with the lock held.
func (t *tier) addCost(heat int) { t.cost.Store(int32(min(int(t.cost.Load())+heat, maxCost))) }

// publish sets or, with nil, removes the native code for a start. The caller holds the lock.
func (code *Code) publish(start int, native Native) {
	t := &code.tier
	// Readers take no lock, so the map is replaced and never changed.
	versions := map[int]Native{start: native}
	if old := t.versions.Load(); old != nil {
		for other, version := range *old {
			if other != start {
				versions[other] = version
			}
		}
	}
	t.versions.Store(&versions)
	switch {
	case start != AtEntry:
	case native == nil:
		t.function.Store(nil)
		code.entry.Store(0)
	default:
		t.function.Store(&native)
		code.entry.Store(native.Address())
	}
}

// Discard stops new calls from using native code, and reports whether it was still in use.
// Calls that are already in it stay correct, since it checks all that it assumes.
func (code *Code) Discard(start int, native Native) bool {
	t := &code.tier
	if t.version(start) != native {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.version(start) != native {
		return false
	}
	code.publish(start, nil)
	t.heat.Store(0)
	t.discards.Add(1)
	return true
}

func (c *Context) runNative(native Native, registers []Value) (result Value, resume int, err error) {
	if c.runtime == nil {
		c.runtime = c.program.backend.NewRuntime(c)
	}
	t := c.thread
	t.frames = append(t.frames, frame{})
	t.depth += nativeRunWeight
	result, resume, err = c.runtime.Run(t, native, registers)
	t.depth -= nativeRunWeight
	t.frames = t.frames[:len(t.frames)-1]
	return result, resume, err
}

// nativeRunWeight is what entering native code and coming out again adds to the Go stack.
const nativeRunWeight = 1

// Report says what was compiled of one function.
type Report struct {
	Name string
	Pos  diag.Pos
	// Internal is set for library code.
	Internal bool
	// Entries and Loops count compilations from the function's start and from a loop. There is more than one
	// of either when native code met something new and was replaced.
	Entries, Loops int
	// Bytes is the size of all that machine code.
	Bytes int
}

// Compiled reports on the functions that have been compiled to native code, in the order of their source.
func (p *Program) Compiled() []Report {
	p.mu.Lock()
	codes := slices.Clone(p.compiled)
	p.mu.Unlock()
	reports := make([]Report, len(codes))
	for i, code := range codes {
		code.tier.mu.Lock()
		reports[i] = code.tier.report
		code.tier.mu.Unlock()
		reports[i].Name = code.name
		reports[i].Pos = code.Body.Source.At(code.Body.Offset)
		reports[i].Internal = code.Body.Internal
	}
	slices.SortStableFunc(reports, func(a, b Report) int {
		return cmp.Or(cmp.Compare(a.Pos.File(), b.Pos.File()), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
	return reports
}
