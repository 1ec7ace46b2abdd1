package vm

import (
	"errors"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"
)

// FiberException is raised by a yield outside a fiber, and by resuming a fiber that is running.
const FiberException = "FiberException"

const (
	// fiberSize is about what a goroutine's first stack and a fiber's records take.
	fiberSize = 8 << 10
	// fiberWeight is what resuming adds to the depth, so that endless nesting of fibers ends early.
	fiberWeight = 32
	// frameSize is about what a call in the interpreter takes of a goroutine's stack.
	frameSize = 1 << 10
	// fewFibers is how many may be suspended before a sweep is worth its time.
	fewFibers = 2048
	// maxIdle is how many coroutines wait for new fibers. Making one costs more than most generators run for.
	maxIdle = 16
	// maxBorrowed keeps a long chain of fibers from piling up on one stack.
	maxBorrowed = 64
)

var errAbandoned = errors.New("the fiber was abandoned")

// Fiber is a function that can yield and go on later. Once nothing holds it, its stack is released.
type Fiber struct {
	// coroutine is nil before the fiber starts, and after it has returned.
	coroutine *coroutine
	// body is null once the fiber has started.
	body Value
	// cleanup is set from the first time that the fiber is suspended.
	cleanup    runtime.Cleanup
	hasCleanup bool
}

// coroutine runs a fiber, and may then go on to run another. It is apart from Fiber so that its goroutine does not keep
// the Fiber alive.
type coroutine struct {
	thread Thread
	body   Value
	next   func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool

	// args go in to the fiber; result and err come out.
	args   []Value
	result Value
	err    error

	isRunning, isDone bool
}

// FiberHandle is the data of a script's fiber. It keeps the body so that it can start again.
type FiberHandle struct {
	Body    Value
	Current *Fiber
	// Box carries each item to a for-in loop.
	Box *Object
}

// NewFiberHandle returns the handle of a new fiber.
func (c *Context) NewFiberHandle(body Value) *FiberHandle {
	return &FiberHandle{Body: body, Current: c.NewFiber(body), Box: c.NewArray(Value{})}
}

// Measure counts the fiber and what it last yielded.
func (h *FiberHandle) Measure(m *Meter) {
	m.Visit(h.Body)
	m.Visit(h.Box.Value())
	h.Current.Measure(m)
}

// fibers are a context's started and unfinished fibers.
type fibers struct {
	live    map[*coroutine]struct{}
	current *coroutine
	idle    []*coroutine
	// borrowed counts the running fibers that are on the goroutine of their resumer.
	borrowed int

	// The collector adds to abandoned from a goroutine of its own.
	mu        sync.Mutex
	abandoned []*coroutine
}

// NewFiber returns a fiber that will run body.
func (c *Context) NewFiber(body Value) *Fiber {
	c.Charge(fiberSize)
	return &Fiber{body: body}
}

// IsAlive reports whether the fiber can be resumed or is running.
func (f *Fiber) IsAlive() bool { return !f.body.IsNull() || f.coroutine != nil && !f.coroutine.isDone }

// Measure counts the stack and what is on it.
func (f *Fiber) Measure(m *Meter) {
	m.Visit(f.body)
	if f.coroutine != nil {
		m.Shared(f.coroutine)
	}
}

func (co *coroutine) Measure(m *Meter) {
	m.Visit(co.body)
	if !co.isDone {
		m.Add(fiberSize + len(co.thread.frames)*frameSize)
		co.thread.measure(m)
	}
}

// Resume runs a live fiber until it yields or returns, and gives that value. The arguments are those of the
// body the first time, and afterwards what Yield returns.
func (c *Context) Resume(f *Fiber, args ...Value) (Value, error) {
	if !f.IsAlive() || f.coroutine != nil && f.coroutine.isRunning {
		return Value{}, Errorf(FiberException, "a fiber that is running or has ended cannot be resumed")
	}
	if f.coroutine == nil {
		c.start(f)
	}
	co := f.coroutine
	outer := co.enter(c)
	if yielded, ok := co.borrow(c, args); ok {
		co.exit(c, outer)
		runtime.KeepAlive(f) // or it would count as abandoned while it runs
		return yielded, nil
	}
	co.args = args
	co.next()
	co.exit(c, outer)
	result := co.result
	err := co.err
	co.args = nil
	co.result = Value{}
	co.err = nil
	if co.isDone {
		c.retire(f)
	} else if !f.hasCleanup {
		c.closeWhenAbandoned(f)
	}
	return result, err
}

func (c *Context) start(f *Fiber) {
	all := &c.fibers
	if all.live == nil {
		all.live = map[*coroutine]struct{}{}
	}
	c.sweepFibersIfDue()
	var co *coroutine
	if last := len(all.idle) - 1; last >= 0 {
		co = all.idle[last]
		all.idle = slices.Delete(all.idle, last, last+1)
	} else {
		co = c.newCoroutine()
	}
	all.live[co] = struct{}{}
	co.thread.depth = c.thread.depth + fiberWeight
	co.body = f.body
	co.isDone = false
	f.body = Value{}
	f.coroutine = co
}

func (c *Context) newCoroutine() *coroutine {
	co := &coroutine{thread: Thread{context: c}}
	co.next, co.stop = iter.Pull(func(yield func(struct{}) bool) {
		co.yield = yield
		for hasFiber := true; hasFiber; hasFiber = yield(struct{}{}) {
			co.result, co.err = c.Call(co.body, co.args...)
			co.isDone = true
			co.body = Value{}
			delete(c.fibers.live, co)
		}
		co.thread = Thread{}
	})
	return co
}

func (c *Context) closeWhenAbandoned(f *Fiber) {
	f.hasCleanup = true
	f.cleanup = runtime.AddCleanup(f, func(co *coroutine) {
		c.fibers.mu.Lock()
		defer c.fibers.mu.Unlock()
		c.fibers.abandoned = append(c.fibers.abandoned, co)
		c.attention.Store(true)
	}, f.coroutine)
}

// retire takes the coroutine from a fiber that has returned, and keeps it for the next one unless it has grown.
func (c *Context) retire(f *Fiber) {
	co := f.coroutine
	f.coroutine = nil
	if f.hasCleanup {
		f.cleanup.Stop()
		runtime.KeepAlive(f) // or the cleanup might already be on its way
	}
	if len(c.fibers.idle) == maxIdle || len(co.thread.segments) > 1 {
		co.stop()
		return
	}
	if co.thread.Native != nil {
		co.thread.Native.ForgetEndedCalls()
	}
	c.fibers.idle = append(c.fibers.idle, co)
}

// enter makes the fiber the running one, in place of the one that it returns.
func (co *coroutine) enter(c *Context) (outer *coroutine) {
	outer = c.fibers.current
	co.thread.resumer = c.thread
	co.isRunning = true
	c.thread = &co.thread
	c.fibers.current = co
	return outer
}

// exit undoes enter.
func (co *coroutine) exit(c *Context, outer *coroutine) {
	c.thread = &c.main
	c.fibers.current = outer
	if outer != nil {
		c.thread = &outer.thread
	}
	co.thread.resumer = nil
	co.isRunning = false
}

// borrow tries to run a fiber that waits in native code on the caller's goroutine. See [NativeStack.Borrow].
func (co *coroutine) borrow(c *Context, args []Value) (yielded Value, ok bool) {
	if co.thread.Native == nil || c.fibers.borrowed == maxBorrowed {
		return Value{}, false
	}
	c.fibers.borrowed++
	yielded, ok = co.thread.Native.Borrow(first(args))
	c.fibers.borrowed--
	return yielded, ok
}

func first(args []Value) Value {
	if len(args) == 0 {
		return Value{}
	}
	return args[0]
}

// YieldForOne is Yield for the first argument of the next Resume.
func (c *Context) YieldForOne(v Value) (Value, error) {
	received, err := c.Yield(v)
	return first(received), err
}

// Yield suspends the running fiber with a value, and returns the arguments of the next Resume.
// They are only valid until the fiber next yields.
func (c *Context) Yield(v Value) ([]Value, error) {
	co := c.fibers.current
	if co == nil {
		return nil, Errorf(FiberException, "yield is only possible inside a fiber")
	}
	co.result = v
	if !co.yield(struct{}{}) {
		e := Fatal(errAbandoned)
		e.isTraced = true
		return nil, e
	}
	return co.args, nil
}

// close unwinds a suspended fiber, running none of its code.
func (co *coroutine) close() {
	if !co.isDone && !co.isRunning {
		c := co.thread.context
		outer := co.enter(c)
		co.stop()
		co.exit(c, outer)
	}
}

func (all *fibers) closeAbandoned() {
	all.mu.Lock()
	abandoned := all.abandoned
	all.abandoned = nil
	all.mu.Unlock()
	for _, co := range abandoned {
		co.close()
	}
}

// HostKeepsNoValues promises that the host holds no script value, except through a Measurer.
// Fibers that only hold themselves can then end early, and not just at the memory limit.
func (c *Context) HostKeepsNoValues() { Attached[sweeps](c).early = true }

// sweeps says when a context looks for fibers that nothing can resume.
type sweeps struct {
	early bool
	// nextAt is how many fibers may be live before the next sweep.
	nextAt int
}

func (c *Context) sweepFibersIfDue() {
	if plan := Attached[sweeps](c); plan.early && len(c.fibers.live) >= max(plan.nextAt, fewFibers) {
		// The next sweep waits for as much memory in new fibers as this one had to walk.
		walked := c.sweepFibers()
		plan.nextAt = len(c.fibers.live) + int(walked/fiberSize)
	}
}

// sweepFibers ends the fibers that the script cannot reach, and returns the bytes that it can. Go's collector
// misses a fiber whose own stack reaches it, such as a generator in a field of the instance that it works on.
func (c *Context) sweepFibers() int64 {
	all := &c.fibers
	m := c.meterAtRoots()
	for co := range all.live {
		if co.isRunning {
			m.Shared(co)
		}
	}
	m.finish(math.MaxInt64)
	for co := range all.live {
		if _, reached := m.shared[co]; !reached {
			co.close()
		}
	}
	return m.total
}

func (all *fibers) closeAll() {
	for co := range all.live {
		co.close()
	}
	for _, co := range all.idle {
		co.stop()
	}
	all.idle = nil
}
