package vm

import "github.com/kitty-typeset/kitty/internal/diag"

// hostCallWeight is what a call from the host adds to a thread's depth, since the host's frames are large.
const hostCallWeight = 8

// Call calls a function, or the create function of an object.
func (c *Context) Call(callee Value, args ...Value) (Value, error) {
	return c.fromHost(func() (Value, error) { return c.callValue(callee, args) })
}

// Invoke calls a method.
func (c *Context) Invoke(receiver Value, name string, args ...Value) (Value, error) {
	return c.fromHost(func() (Value, error) {
		t := c.thread
		all := t.prepend(receiver, args)
		result, err := c.invoke(nil, name, all)
		t.Pop(all)
		return result, err
	})
}

// fromHost makes a call for Go code. The outermost one also runs the clock and contains panics.
func (c *Context) fromHost(call func() (Value, error)) (result Value, err error) {
	t := c.thread
	if t == &c.main && t.depth == 0 {
		if c.Limits.Time > 0 {
			c.startClock()
			defer c.stopClock()
		}
		defer c.containPanic(&err)
	}
	if err = c.enter(t, hostCallWeight); err == nil {
		result, err = call()
	}
	t.depth -= hostCallWeight
	if err != nil {
		e := c.raise(err)
		e.fillTrace()
		return Value{}, e
	}
	return result, nil
}

// containPanic makes a fault in a host function end its own run, and no other in the process.
func (c *Context) containPanic(err *error) {
	if cause := recover(); cause != nil {
		c.stop(diag.Recovered(cause))
		*err = &Exception{
			Type: SystemException, Message: c.stopped.Error(), Cause: c.stopped, isFatal: true, isTraced: true,
		}
	}
}

// enter deepens a thread, even if it fails.
func (c *Context) enter(t *Thread, weight int) error {
	t.depth += weight
	if t.depth > c.Limits.Depth {
		return c.StackOverflow()
	}
	return c.Poll()
}

// StackOverflow returns the exception for calls that nest too deeply.
func (c *Context) StackOverflow() error {
	return Errorf(StackOverflowException, "calls are nested more deeply than the limit of %d", c.Limits.Depth).
		WithHint("look for a function that calls itself without end")
}

// copyFew is quicker than copy for as few values as a call has.
func copyFew(to, from []Value) {
	for i := range min(len(to), len(from)) {
		to[i] = from[i]
	}
}

func (t *Thread) prepend(first Value, rest []Value) []Value {
	all := t.Push(1 + len(rest))
	all[0] = first
	copyFew(all[1:], rest)
	return all
}

func (c *Context) callValue(callee Value, args []Value) (Value, error) {
	if o := callee.Object(); o != nil && isCallable(callee) {
		callee = c.calleeOf(o)
	}
	if f := callee.Function(); f != nil {
		return c.call(f, args)
	}
	if handler := Attached[globalMethodMissing](c); handler.function != nil {
		return handler.call(c, args)
	}
	return Value{}, Errorf(MethodMissingException, "%s is not a function", callee.TypeName())
}

func (c *Context) call(f *Function, args []Value) (Value, error) {
	code := f.code
	switch {
	case code.host != nil:
		return c.callHost(code, args)
	case code.isBound:
		t := c.thread
		all := t.prepend(f.capture(1), args)
		result, err := c.call(f.capture(0).Function(), all)
		t.Pop(all)
		return result, err
	}
	return c.callScript(f, args, code.Body.Variadic)
}

// callScript gathers the last arguments into an array if gather is set.
func (c *Context) callScript(f *Function, args []Value, gather bool) (result Value, err error) {
	code := f.code
	t := c.thread
	params := code.Body.Params
	c.effects++
	if err = c.enter(t, 1); err != nil {
		t.depth--
		return Value{}, err
	}
	native := code.nativeEntry()
	size := code.Body.Registers
	if native != nil {
		size = 1 + params // native code keeps the other registers in its own frame
	}
	registers := t.Push(size)
	registers[0] = f.Value()
	copyFew(registers[1:1+params], args)
	if gather {
		registers[params] = c.NewArray(args[min(params-1, len(args)):]...).Value()
	}
	if native != nil {
		result, _, err = c.runNative(native, registers)
	} else {
		result, err = c.interpret(code, registers, 0, nil)
	}
	t.Pop(registers)
	t.depth--
	return result, err
}
