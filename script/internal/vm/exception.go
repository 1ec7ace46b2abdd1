package vm

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// The types of exception that the engine raises.
const (
	SystemException        = "SystemException"
	RuntimeException       = "RuntimeException"
	ArgumentException      = "ArgumentException"
	DivideByZeroException  = "DivideByZeroException"
	MethodMissingException = "MethodMissingException"
	StackOverflowException = "StackOverflowException"
	// LimitException is for a limit on time or memory, or a cancellation. No script can catch it.
	LimitException = "LimitException"
)

// Hidden fields of an exception object, which the library's class of exceptions gives it.
const (
	typeField    = bytecode.HiddenPrefix + "type"
	messageField = bytecode.HiddenPrefix + "message"
	thrownField  = bytecode.HiddenPrefix + "thrown"
)

// Exception is an error on its way through scripts.
type Exception struct {
	// Type is empty when a script threw something other than an exception object.
	Type    string
	Message string
	// Hint is the fix, where there is one.
	Hint string
	// Trace starts at the innermost call. It is filled in when the exception reaches the host.
	Trace []TraceFrame
	// Cause is the Go error that a host function returned, if that was not an Exception.
	Cause error

	// thrown is what a script threw, or was given on catching.
	thrown   Value
	hasValue bool
	isFatal  bool
	isTraced bool

	// Most exceptions are caught, and nobody asks for their trace. So until then there are only its calls, which
	// lie in fewCalls if they fit.
	calls    []frame
	fewCalls [3]frame
	omitted  int
	// wrapper lets a register or a field hold the exception.
	wrapper Host
}

// TraceFrame is a call in progress.
type TraceFrame struct {
	Function string
	Pos      diag.Pos
	// Omitted is how many calls are left out after this one. In the last frame it is only a lower bound.
	Omitted int
}

// Errorf makes an exception of the given type for a host function to return.
func Errorf(exceptionType, format string, args ...any) *Exception {
	return &Exception{Type: exceptionType, Message: fmt.Sprintf(format, args...)}
}

// Fatal makes an error pass every catch and finally.
func Fatal(cause error) *Exception {
	return &Exception{Type: LimitException, Message: cause.Error(), Cause: cause, isFatal: true}
}

// WithHint sets the fix and returns e.
func (e *Exception) WithHint(hint string) *Exception {
	e.Hint = hint
	return e
}

// IsFatal reports whether scripts are kept from catching the exception.
func (e *Exception) IsFatal() bool { return e.isFatal }

// Pos returns the innermost place in a script.
func (e *Exception) Pos() diag.Pos {
	if len(e.Trace) == 0 {
		return diag.Pos{}
	}
	return e.Trace[0].Pos
}

// Text returns the type and the message.
func (e *Exception) Text() string {
	if e.Type == "" {
		return e.Message
	}
	return e.Type + ": " + e.Message
}

func (e *Exception) Error() string {
	if pos := e.Pos(); pos.IsValid() {
		return pos.String() + ": " + e.Text()
	}
	return e.Text()
}

// TraceText returns the stack trace as the language's specification prints it.
func (e *Exception) TraceText() string {
	const indent = "        "
	var b strings.Builder
	b.WriteString("Stack Trace Information:\n")
	for i, frame := range e.Trace {
		line, _ := frame.Pos.LineColumn()
		fmt.Fprintf(&b, "%sat %s(%s:%d)\n", indent, frame.title(), frame.Pos.File(), line)
		if frame.Omitted > 0 && i == len(e.Trace)-1 {
			fmt.Fprintf(&b, "%s... over %d more calls\n", indent, frame.Omitted)
		} else if frame.Omitted > 0 {
			fmt.Fprintf(&b, "%s... %d more calls\n", indent, frame.Omitted)
		}
	}
	return b.String()
}

func (f TraceFrame) title() string {
	if strings.HasPrefix(f.Function, "<") {
		return f.Function
	}
	return "function " + f.Function
}

// UncaughtText returns the report that the language's specification gives for an exception that ends a script.
func (e *Exception) UncaughtText() string {
	return "Uncaught exception: No one catch the exception.\n" + e.Text() + "\n" + e.TraceText()
}

func (e *Exception) Unwrap() error { return e.Cause }

// Measure counts the thrown value.
func (e *Exception) Measure(m *Meter) { m.Visit(e.thrown) }

// Thrown returns the exception that an exception object was thrown as, or nil if it has not been.
func Thrown(v Value) *Exception {
	e := thrownAs(v)
	if e != nil {
		e.fillTrace()
	}
	return e
}

func thrownAs(v Value) *Exception {
	if o := v.Object(); o != nil {
		v = o.Get(thrownField)
	}
	e, _ := HostData[*Exception](v)
	return e
}

// raise turns any error into an exception, and notes the calls in progress if it is new.
func (c *Context) raise(err error) *Exception {
	e, ok := err.(*Exception) //nolint:errorlint // a wrapper adds to the message, so it is a new exception
	if !ok {
		e = &Exception{Type: RuntimeException, Message: err.Error(), Cause: err}
		if inner, wraps := errors.AsType[*Exception](err); wraps {
			e.isFatal = inner.isFatal
		}
	}
	if !e.isTraced {
		Attached[tracer](c).trace(c, e)
		e.isTraced = true
	}
	return e
}

// callerSearch is made once for a context, since a new visitor would be allocated for each search.
type callerSearch struct {
	found diag.Pos
	visit func(*Code, int) bool
}

// Caller returns the place in a script from which the running host function was called, library code aside.
func (c *Context) Caller() diag.Pos {
	s := Attached[callerSearch](c)
	if s.visit == nil {
		s.visit = func(code *Code, pc int) bool {
			if !code.Body.Internal {
				s.found = code.Body.Pos(pc)
			}
			return code.Body.Internal
		}
	}
	s.found = diag.Pos{}
	c.visitCalls(s.visit)
	return s.found
}

// Throw returns the error that throws a script's value.
func (c *Context) Throw(v Value) error {
	if earlier := thrownAs(v); earlier != nil {
		return earlier
	}
	e := &Exception{thrown: v, hasValue: true}
	if o := v.Object(); o != nil {
		if name := o.Get(typeField); !name.IsNull() {
			e.Type = name.Str()
			c.Define(o, thrownField, c.wrapException(e))
			v = o.Get(messageField)
		}
	}
	var err error
	if e.Message, err = c.ToString(v); err != nil {
		return err
	}
	return e
}

// wrapException wraps an exception, so that a register or a field can hold it.
func (c *Context) wrapException(e *Exception) Value {
	if e.wrapper.class == nil {
		c.Charge(int(unsafe.Sizeof(*e)))
		e.wrapper = Host{&exceptionClass, e}
	}
	return pointer(&e.wrapper, KindHost)
}

var exceptionClass = HostClass{Name: "exception"}

// valueFor returns what a handler gets in its register.
func (c *Context) valueFor(handler *bytecode.Handler, e *Exception) (Value, error) {
	if handler.Finally {
		return c.wrapException(e), nil
	}
	return c.Caught(e)
}

// Caught returns the value that a catch clause gets for an exception.
func (c *Context) Caught(e *Exception) (Value, error) {
	if e.hasValue {
		return e.thrown, nil
	}
	create, err := c.Builtin(exceptionBuiltin)
	if err != nil {
		return Value{}, err
	}
	v, err := c.Call(create, String(e.Type), String(e.Message))
	if o := v.Object(); o != nil {
		c.Define(o, thrownField, c.wrapException(e))
		e.thrown = v
		e.hasValue = true
	}
	return v, err
}
