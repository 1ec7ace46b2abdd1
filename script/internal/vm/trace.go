package vm

import "math"

// A stack trace keeps both ends of a deep stack.
const (
	traceHead = 40
	traceTail = 10
	// traceReach is how far the other end is looked for, or throwing at each level of a recursion would be quadratic.
	traceReach = 1000
)

// tracer notes the calls of a stack trace. A context has one, since a new visitor would be allocated for each throw.
type tracer struct {
	visit func(*Code, int) bool
	head  []frame
	// beyond counts the calls after the head, up to reach. The last few go round in tail.
	beyond, reach int
	tail          [traceTail]frame
}

// trace keeps only the head of a stack that is deeper than the reach.
func (t *tracer) trace(c *Context, e *Exception) {
	if t.visit == nil {
		t.visit = t.note
	}
	t.head = t.head[:0]
	t.beyond = 0
	t.reach = traceReach
	if e.Type == StackOverflowException {
		t.reach = math.MaxInt
	}
	isWhole := c.visitCalls(t.visit)
	e.calls = append(e.fewCalls[:0], t.head...)
	if !isWhole {
		e.omitted = t.beyond
		return
	}
	e.omitted = max(0, t.beyond-traceTail)
	for i := e.omitted; i < t.beyond; i++ {
		e.calls = append(e.calls, t.tail[i%traceTail])
	}
}

func (t *tracer) note(code *Code, pc int) (goOn bool) {
	switch {
	case code.Body.Internal:
	case len(t.head) < traceHead:
		t.head = append(t.head, frame{code, pc})
	case t.beyond == t.reach:
		return false
	default:
		t.tail[t.beyond%traceTail] = frame{code, pc}
		t.beyond++
	}
	return true
}

// fillTrace turns the calls that were noted into Trace.
func (e *Exception) fillTrace() {
	if e.calls == nil {
		return
	}
	e.Trace = nil
	for _, call := range e.calls {
		e.Trace = append(e.Trace, TraceFrame{Function: call.code.name, Pos: call.code.Body.Pos(call.pc)})
	}
	if e.omitted > 0 {
		e.Trace[traceHead-1].Omitted = e.omitted
	}
	e.calls = nil
	clear(e.fewCalls[:]) // or the exception would keep its program alive
}
