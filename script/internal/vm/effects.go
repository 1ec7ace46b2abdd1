package vm

// Native code keeps what it has loaded from objects for as long as nothing can have changed them. Most of what Go does
// for it changes nothing, but nearly all of it may call a script on some rare path, for an operator or a toString.
// So a context counts whatever could have an effect, and native code that relied on there being none looks at the
// count afterwards. If that has moved, it hands the call to the interpreter, and is compiled again with less trust.

// Pure declares that a host function does not itself change any object, array or binary that a script already has.
// It may make new ones, fail, change the host's own state and call scripts. Pure returns the function.
func (f *Function) Pure() *Function {
	f.code.host.isPure = true
	return f
}

// AllPure declares each of some host functions to be Pure, and returns them.
func AllPure(functions ...*Function) []*Function {
	for _, f := range functions {
		f.Pure()
	}
	return functions
}

// IsPure reports whether this is a host function that was declared Pure.
func (code *Code) IsPure() bool { return code.host != nil && code.host.isPure }

// Effects counts the calls of script functions, and of host functions that are not Pure, that Go has made.
func (c *Context) Effects() uint64 { return c.effects }

// CountEffect is for a call that does not go through the vm.
func (c *Context) CountEffect() { c.effects++ }

// sawEffects returns the feedback for an instruction that has had effects or not.
// Its first run does not count, since that may have had to load a part of the library.
func (s *Site) sawEffects(hadEffects bool) Seen {
	if hadEffects && s.Seen().Result() != 0 {
		return HadEffects
	}
	return 0
}

// RecordEffects notes that an instruction has had an effect where native code expected none.
func (s *Site) RecordEffects() { s.record(HadEffects) }

// Calculation is a function of one double or of two, as Go's package math has them.
// Native code calls one by a short way, since it can neither fail nor touch a script's values.
type Calculation struct {
	OfOne func(x float64) float64
	OfTwo func(x, y float64) float64
}

// NewCalculation makes a Pure host function whose parameters are numbers and whose result is a double.
func NewCalculation(intrinsic Intrinsic, signature string, calculation Calculation) *Function {
	f := NewIntrinsic(intrinsic, signature, func(_ *Context, args []Value) (Value, error) {
		if calculation.OfOne != nil {
			return Double(calculation.OfOne(args[0].Double())), nil
		}
		return Double(calculation.OfTwo(args[0].Double(), args[1].Double())), nil
	})
	f.code.host.calculation = calculation
	return f.Pure()
}

// Calculation returns what a function that NewCalculation made calculates.
func (code *Code) Calculation() *Calculation { return &code.host.calculation }

// Shortcut works out the result of a host function from its first two arguments, or returns null to leave that to the
// function. Native code calls it by a short way, since it has no context: it cannot fail, call a script or change a
// value, and the memory limit does not see what it allocates. If there is no second argument, that is null.
type Shortcut func(first, second Value) Value

// WithShortcut gives a Pure host function a shortcut, and returns the function.
func (f *Function) WithShortcut(shortcut Shortcut) *Function {
	f.code.host.shortcut = shortcut
	return f.Pure()
}

// NewShortcut makes a host function of one parameter or two whose shortcut is all that it does.
func NewShortcut(intrinsic Intrinsic, signature string, shortcut Shortcut) *Function {
	f := NewIntrinsic(intrinsic, signature, func(_ *Context, args []Value) (Value, error) {
		if len(args) == 1 {
			return shortcut(args[0], Value{}), nil
		}
		return shortcut(args[0], args[1]), nil
	})
	return f.WithShortcut(shortcut)
}

// Shortcut returns that of a host function, or nil.
func (code *Code) Shortcut() Shortcut { return code.host.shortcut }
