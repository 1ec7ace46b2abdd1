package vm

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Function is a closure, a bound method or a function of the host. It heads a block whose values are its captures.
type Function struct {
	code *Code
	// rest holds the captures that do not fit in the block.
	rest *Value
}

// Value returns the function as a script value.
func (f *Function) Value() Value { return pointer(f, KindFunction) }

// Name returns the name that stack traces show.
func (f *Function) Name() string { return f.unbound().code.name }

// Pos returns where a script's function was written, and nowhere for the host's.
func (f *Function) Pos() diag.Pos {
	if body := f.unbound().code.Body; body != nil {
		return body.Source.At(body.Offset)
	}
	return diag.Pos{}
}

// Params returns how many parameters the function declares, and whether the last takes all remaining arguments.
func (f *Function) Params() (count int, variadic bool) {
	if f.code.isBound {
		count, variadic = f.capture(0).Function().Params()
		if variadic && count == 1 {
			return count, true
		}
		return max(count-1, 0), variadic
	}
	if f.code.Body == nil {
		host := f.code.host.ready()
		return len(host.params), host.variadic
	}
	return f.code.Body.Params, f.code.Body.Variadic
}

// Discarded returns "[]" if a script's function ends by making an array that it does not return, or the name of
// the built-in function whose result it so drops. Otherwise it returns "".
func (f *Function) Discarded() string {
	if body := f.unbound().code.Body; body != nil {
		return body.Discarded
	}
	return ""
}

func (f *Function) unbound() *Function {
	for f.code.isBound {
		f = f.capture(0).Function()
	}
	return f
}

// capture needs no check of i: the compiler numbers the captures, and newClosure makes room for all of them.
func (f *Function) capture(i int) Value {
	if i >= MaxBlockValues {
		return unsafe.Slice(f.rest, i-MaxBlockValues+1)[i-MaxBlockValues]
	}
	return *blockValue(unsafe.Pointer(f), i)
}

func (c *Context) newClosure(code *Code, captures ...Value) *Function {
	if len(captures) == 0 {
		return code.Only
	}
	f := (*Function)(c.newBlock(BlockClass(len(captures))))
	f.code = code
	inline := copy(unsafe.Slice(blockValue(unsafe.Pointer(f), 0), min(len(captures), MaxBlockValues)), captures)
	if rest := captures[inline:]; len(rest) > 0 {
		c.Charge(len(rest) * ValueSize)
		f.rest = &append([]Value(nil), rest...)[0]
	}
	return f
}

// Bind returns f with its first argument fixed.
func (c *Context) Bind(f *Function, first Value) Value {
	return c.newClosure(c.program.bound, f.Value(), first).Value()
}
