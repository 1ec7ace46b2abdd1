package vm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// Limits bound what a context may use. A zero field is no limit, except for Depth.
type Limits struct {
	// Time counts while a script or a function that it called is running.
	Time time.Duration
	// Memory is in bytes that the context can still reach.
	Memory int64
	// Depth is in nested calls. It is at most MaxDepth, which is also the default.
	Depth int
}

// MaxDepth keeps the interpreter well inside the stack that Go allows a goroutine.
const MaxDepth = 250_000

// The causes of a LimitException, other than a cancellation.
var (
	ErrTimeLimit   = errors.New("the script ran past its time limit")
	ErrMemoryLimit = errors.New("the script went past its memory limit")
)

// Config sets up a context.
type Config struct {
	Limits Limits
	// Stdin is empty, and the others discard what is written, unless they are set.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Args are a script's arguments, its own name first.
	Args []string
	// Now, unless it is zero, is the date and time that DateTime() gives.
	Now time.Time
}

// Context is one run of a program, with its own globals. One goroutine uses it at a time.
type Context struct {
	Config

	program  *Program
	globals  []Value
	builtins []Value
	// loading marks the built-ins whose Load is running.
	loading map[int]bool
	// attached holds the host's state for this run, by type.
	attached []any

	main   Thread
	thread *Thread
	// runtime is the native engine's state, made when native code first runs.
	runtime Runtime
	fibers  fibers
	strings [2]stringArena
	scaled  scaledSupply
	spares  spareBuffers
	// numbers is what is left of the room that short arrays of numbers share.
	numbers []uint64
	memory  account
	// effects is what Effects returns.
	effects uint64

	// attention asks the running script to call Poll.
	attention atomic.Bool
	cancel    context.Context
	unwatch   func() bool
	clock     clock
	// stopped is why nothing more may run.
	stopped error
}

// NewContext starts a run that ends when cancel does. Close it afterwards.
func (p *Program) NewContext(cancel context.Context, config Config) *Context {
	c := &Context{Config: config, program: p, builtins: make([]Value, len(p.builtins)), cancel: cancel}
	if c.Limits.Depth <= 0 || c.Limits.Depth > MaxDepth {
		c.Limits.Depth = MaxDepth
	}
	if c.Stdin == nil {
		c.Stdin = io.MultiReader()
	}
	if c.Stdout == nil {
		c.Stdout = io.Discard
	}
	if c.Stderr == nil {
		c.Stderr = io.Discard
	}
	c.main.context = c
	c.thread = &c.main
	c.memory.setBudget(c.Limits.Memory, 0)
	c.attention.Store(cancel.Err() != nil)
	c.unwatch = context.AfterFunc(cancel, func() { c.attention.Store(true) })
	return c
}

// Close ends the run's fibers and timers, and closes what was attached to it and is an io.Closer.
func (c *Context) Close() error {
	c.unwatch()
	c.stop(errors.New("the script's context is closed"))
	c.fibers.closeAll()
	var errs []error
	for _, state := range c.attached {
		if closer, ok := state.(io.Closer); ok {
			errs = append(errs, closer.Close())
		}
	}
	c.attached = nil
	return errors.Join(errs...)
}

// Attached returns the context's own T, which starts as the zero T. It is where a host keeps its state for
// one run. If *T is a Measurer, what it holds counts toward the memory limit.
func Attached[T any](c *Context) *T {
	for _, state := range c.attached {
		if found, ok := state.(*T); ok {
			return found
		}
	}
	state := new(T)
	c.attached = append(c.attached, state)
	return state
}

// Cancellation returns the Go context that the run was started with.
func (c *Context) Cancellation() context.Context { return c.cancel }

// Run runs the linked top level of a file.
func (c *Context) Run(top *Function, args ...Value) (Value, error) {
	c.growGlobals()
	return c.Call(top.Value(), args...)
}

func (c *Context) growGlobals() {
	if missing := int(c.program.globals.Load()) - len(c.globals); missing > 0 {
		c.globals = append(c.globals, make([]Value, missing)...)
	}
}

// Global returns a global variable.
func (c *Context) Global(index int) Value {
	c.growGlobals()
	return c.globals[index]
}

// Builtin returns the value of a built-in.
func (c *Context) Builtin(name string) (Value, error) {
	index, ok := c.program.builtinIndex[name]
	if !ok {
		return Value{}, Errorf(SystemException, "there is no built-in %s", name)
	}
	return c.builtin(index)
}

func (c *Context) builtin(index int) (Value, error) {
	if v := c.builtins[index]; !v.IsNull() {
		return v, nil
	}
	declared := &c.program.builtins[index]
	if declared.Load == nil {
		c.builtins[index] = declared.Value
		return declared.Value, nil
	}
	if c.loading[index] {
		return Value{}, Errorf(SystemException, "the built-in %s is used while it is being loaded", declared.Name)
	}
	if c.loading == nil {
		c.loading = map[int]bool{}
	}
	c.loading[index] = true
	v, err := declared.Load(c)
	delete(c.loading, index)
	if err == nil {
		c.builtins[index] = v
	}
	return v, err
}

// Poll returns an error if the run must stop. A host function that may take long calls it now and then.
func (c *Context) Poll() error {
	if !c.attention.Load() {
		return nil
	}
	return c.attend()
}

// attend finds out why attention was asked for. It is apart from Poll so that Go can inline that.
func (c *Context) attend() error {
	if c.stopped == nil {
		c.attention.Store(false)
		switch {
		case c.cancel.Err() != nil:
			c.stop(fmt.Errorf("the script was stopped: %w", context.Cause(c.cancel)))
		case c.clock.expired.Load():
			c.stop(fmt.Errorf("%w of %v", ErrTimeLimit, c.Limits.Time))
		case !c.fits(0):
			c.stop(fmt.Errorf("%w of %d MB", ErrMemoryLimit, c.Limits.Memory>>20))
		default:
			c.fibers.closeAbandoned()
			return nil
		}
	}
	return Fatal(c.stopped)
}

func (c *Context) stop(reason error) {
	c.stopped = reason
	c.attention.Store(true)
}

// clock runs while the host is inside a call to a script.
type clock struct {
	timer   *time.Timer
	started time.Time
	used    time.Duration
	expired atomic.Bool
}

func (c *Context) startClock() {
	k := &c.clock
	k.started = time.Now()
	if k.timer != nil {
		k.timer.Reset(c.Limits.Time - k.used)
		return
	}
	k.timer = time.AfterFunc(c.Limits.Time, func() {
		k.expired.Store(true)
		c.attention.Store(true)
	})
}

func (c *Context) stopClock() {
	k := &c.clock
	k.timer.Stop()
	k.used += time.Since(k.started)
	if k.used >= c.Limits.Time {
		k.expired.Store(true)
		c.attention.Store(true)
	}
}
