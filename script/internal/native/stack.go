package native

import (
	"iter"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Sizes of a stack, in bytes.
const (
	firstStackSize = 4 << 10
	maxStackSize   = 1 << 30
	// stackMargin is what the stubs may use below the last frame.
	stackMargin = 768
	// A stack is cut down only if it is larger than keptStackSize.
	keptStackSize = 64 << 10
)

// stack has the native calls of one thread. It grows downwards. Nothing on it points into it, so it can move.
type stack struct {
	// Stack comes first, so that one address serves for both.
	machine.Stack
	words  []uintptr
	shadow []unsafe.Pointer
	runs   []run
	thread *vm.Thread
	runner *runner

	// isBorrowed is set while a fiber runs on the goroutine of its resumer.
	isBorrowed bool
	exit       unfinishedExit
}

// run is one call from Go, with all the native calls that it has made in turn.
type run struct {
	registers []vm.Value
	// outer is the innermost frame of the run before.
	outer frame
	// argumentsAreTaken is set while those of the innermost frame are among the thread's registers, and not on the
	// shadow stack.
	argumentsAreTaken bool
}

type frame = machine.Frame

func (s *stack) size() int { return len(s.words) * machine.WordSize }

// index returns the number of the word at a depth.
//
//go:nosplit
func (s *stack) index(depth int) int { return len(s.words) - depth/machine.WordSize }

// used returns the depth down to which the stack is in use.
func (s *stack) used() int {
	if len(s.runs) == 0 {
		return 0
	}
	return s.Innermost.Bottom()
}

func (s *stack) latest() *run { return &s.runs[len(s.runs)-1] }

func (s *stack) caller(f frame) frame {
	depth := f.Depth - f.Site.FrameSize
	return frame{Site: s.runner.siteOf(s.words[s.index(depth)]), Depth: depth - machine.WordSize}
}

// innermost returns the frame by which a run has left for Go.
func (s *stack) innermost(run int) frame {
	if run+1 < len(s.runs) {
		return s.runs[run+1].outer
	}
	return s.Innermost
}

// frames visits those of a run, innermost first.
func (s *stack) frames(run int) iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for f := s.innermost(run); f.Site != nil; f = s.caller(f) {
			if !yield(f) {
				return
			}
		}
	}
}

// showPointers copies those of the innermost frame to where the collector sees them.
//
//go:nosplit
func (s *stack) showPointers() { //nolint:unused // only assembly calls its caller
	for _, offset := range s.Innermost.Site.Pointers {
		at := s.index(s.Innermost.Depth - int(offset))
		s.shadow[at] = asPointer(s.words[at])
	}
}

// arguments pushes the values that a frame passes to Go.
func (s *stack) arguments(f frame) []vm.Value {
	args := s.thread.Push(f.Site.Arguments)
	first := 0
	if f.Site.Callee != nil {
		args[0] = f.Site.Callee.Value()
		first = 1
	}
	for i := first; i < len(args); i++ {
		args[i] = s.argument(f, i)
	}
	return args
}

// takeArguments pushes what the innermost frame passes to a host function, straight from the native stack.
// It returns nil if the thread has no room.
//
//go:nosplit
func (s *stack) takeArguments(site *machine.Site, depth int) []vm.Value { //nolint:unused // as showPointers
	args := s.thread.TryPush(site.Arguments - 1)
	words := s.words[s.index(depth)+2:] // after the callee's place
	for i := range args {
		args[i] = vm.FromWords(asPointer(words[2*i]), uint64(words[2*i+1]))
	}
	return args
}

func (s *stack) argument(f frame, i int) vm.Value {
	at := s.index(f.Depth) + 2*i
	return vm.FromWords(s.shadow[at], uint64(s.words[at+1]))
}

func (s *stack) Calls(run int, visit func(code *vm.Code, pc int) bool) bool {
	for f := s.innermost(len(s.runs) - 1 - run); f.Site != nil; f = s.caller(f) {
		for i := len(f.Site.Calls) - 1; i >= 0; i-- {
			if call := &f.Site.Calls[i]; !visit(call.Code, call.PC) {
				return false
			}
		}
	}
	return true
}

// knownReturn is a return address whose site has been looked up.
type knownReturn struct {
	address uintptr
	site    *machine.Site
}

// siteOf remembers the backend's answers, since each throw walks through much the same frames.
func (r *runner) siteOf(address uintptr) *machine.Site {
	known := &r.returns[address%uintptr(len(r.returns))]
	if known.address != address {
		*known = knownReturn{address, r.backend.siteOf(address)}
	}
	return known.site
}

// reserve makes room down to a depth. Native code does not count its calls, so the limit on them is checked here,
// and the stack grows no further than the calls so far suggest that it allows.
func (s *stack) reserve(depth int) error {
	needed := depth + stackMargin
	if needed <= s.size() {
		return nil
	}
	calls := 1
	for i := range s.runs {
		for f := range s.frames(i) {
			calls += len(f.Site.Calls)
		}
	}
	c := s.thread.Context()
	allowed := c.Limits.Depth - s.thread.Depth()
	if calls > allowed || needed > maxStackSize {
		return c.StackOverflow()
	}
	doubled := 2 * int64(s.size())
	sizeAtLimit := int64(needed) * int64(allowed) / int64(calls)
	size := firstStackSize + max(needed, int(min(doubled, sizeAtLimit)))
	c.Charge(2 * size) // the shadow stack is as large again
	s.resize(size)
	return nil
}

func (s *stack) resize(size int) {
	words, shadow := make([]uintptr, size/machine.WordSize), make([]unsafe.Pointer, size/machine.WordSize)
	used := s.used() / machine.WordSize
	copy(words[len(words)-used:], s.words[len(s.words)-used:])
	copy(shadow[len(shadow)-used:], s.shadow[len(s.shadow)-used:])
	s.words = words
	s.shadow = shadow
	// Both slices are on Go's heap, where nothing moves, and s keeps them alive for as long as it has these addresses.
	base := uintptr(unsafe.Pointer(&words[0]))
	s.Top = base + uintptr(s.size())
	s.Limit = base + stackMargin
	s.Shadow = uintptr(unsafe.Pointer(&shadow[0])) - base
}

// ForgetEndedCalls lets the collector have what they left on the shadow stack, and their room too if it is large.
// A frame that is about to open may need more than is left, and then asks for it.
func (s *stack) ForgetEndedCalls() {
	if used := s.used(); s.size() > keptStackSize && s.size() > 8*used {
		s.resize(2*used + firstStackSize)
	} else {
		clear(s.shadow[:s.index(used)])
	}
}

// asPointer is for a word that is nil, a tag, or the address of something that is known to be alive.
// Generated code hands pointers over as plain words. The collector cannot have freed what they point to, since it
// makes no progress from one phase to the next until Go has stored them as pointers again.
//
//go:nosplit
//go:nocheckptr
func asPointer(word uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&word)) }
