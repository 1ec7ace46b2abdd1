package vm

// Thread is one stack of calls: a context's own, or a fiber's.
type Thread struct {
	context *Context
	// resumer is the thread that is waiting for this fiber.
	resumer *Thread

	// Registers lie in segments that never move, since callers hold slices of them. All above top is null.
	segments [][]Value
	segment  int
	stack    []Value
	top      int
	// tops has where each segment below the current one was left.
	tops []int

	frames []frame
	// depth weighs the Go stack in use, in calls of the interpreter.
	depth int
	// Native is the native engine's stack, made when native code first runs on the thread.
	Native NativeStack
}

// frame is a call that the interpreter is running, or a run of native calls if code is nil.
type frame struct {
	code *Code
	// pc is negative while native code has taken the call over.
	pc int
}

const (
	firstSegmentSize = 128
	maxSegmentSize   = 1 << 16
)

// Push returns n null registers, which the collector and the memory limit see until they are popped.
func (t *Thread) Push(n int) []Value {
	if n > len(t.stack)-t.top {
		t.nextSegment(n)
	}
	t.top += n
	return t.stack[t.top-n : t.top : t.top]
}

// Pop releases the registers that were pushed last.
func (t *Thread) Pop(registers []Value) {
	// There are seldom more than a few, and for so few a loop is quicker than clear.
	for i := len(registers) - 1; i >= 0; i-- {
		registers[i] = Value{}
	}
	t.top -= len(registers)
	if t.top == 0 && t.segment > 1 && len(registers) > 0 {
		t.segment--
		t.stack = t.segments[t.segment-1]
		t.top = t.tops[t.segment]
	}
}

// nextSegment moves to a segment with room for n values. Segments are counted from 1.
func (t *Thread) nextSegment(n int) {
	t.tops = append(t.tops[:t.segment], t.top)
	if t.segment == len(t.segments) {
		t.segments = append(t.segments, nil)
	}
	if len(t.segments[t.segment]) < n {
		size := max(n, firstSegmentSize, min(2*len(t.stack), maxSegmentSize))
		t.context.Charge(size * ValueSize)
		t.segments[t.segment] = make([]Value, size)
	}
	t.stack = t.segments[t.segment]
	t.top = 0
	t.segment++
}

// visitCalls visits the calls in progress, innermost first, with the instruction that each is at.
// It reports whether it came to their end.
func (c *Context) visitCalls(visit func(*Code, int) bool) bool {
	for t := c.thread; t != nil; t = t.resumer {
		runs := 0
		for i := len(t.frames) - 1; i >= 0; i-- {
			switch f := t.frames[i]; {
			case f.code == nil:
				if !t.Native.Calls(runs, visit) {
					return false
				}
				runs++
			case f.pc >= 0 && !visit(f.code, f.pc):
				return false
			}
		}
	}
	return true
}
