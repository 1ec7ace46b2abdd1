package script

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bridge"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
)

type (
	// Decimal is a script's exact decimal number. Its String method gives every place.
	Decimal = decimal.Decimal
	// Sizer is a struct that knows how many bytes it holds. They count toward the memory limit
	// of a script to which a Go function has returned it.
	Sizer = bridge.Sizer
	// CompileErrors is the error of a script that does not compile.
	CompileErrors = diag.List
)

// ParseDecimal reads a number like -1234.56.
func ParseDecimal(text string) (Decimal, error) { return decimal.Parse(text) }

// Expose gives scripts a Go function, struct or other value under a name, for Options.Builtins.
//
// A function may take a context.Context first and return an error last; scripts see neither. Scripts reach
// a struct's exported fields and methods, with the first word in lower case, unless a field has the tag
// `script:"name"`, `script:",readonly"` or `script:"-"`. Slices and maps are copied; a pointer to a struct is shared.
func Expose(name string, value any) Builtin { return bridge.Expose(name, value) }

// ToValue returns a Go value as a script sees it.
func ToValue(c *Context, value any) (Value, error) { return bridge.ToScript(c, value) }

// FromValue returns a script's value as a T. What does not fit exactly is an error.
func FromValue[T any](c *Context, v Value) (result T, err error) {
	err = bridge.ToGo(c, "the value", v, &result)
	return result, err
}

// BuiltinNames lists the names that the library and the host give, in no particular order.
func (p *Program) BuiltinNames() iter.Seq[string] { return p.machine.BuiltinNames() }

// Instance is a script whose top level has run, and whose functions the host can call.
// One goroutine uses it at a time; a program can have any number at once.
type Instance struct {
	program *Program
	context *Context
}

// Start runs the script's top level, for which alone ctx holds. Close the instance afterwards.
// To call its functions, compile the program with KeepGlobals.
func (p *Program) Start(ctx context.Context, config Config) (*Instance, error) {
	in := &Instance{p, p.NewContext(context.Background(), config)}
	if _, err := within[Value](ctx, in, "", func() (Value, error) { return p.Run(in.context) }); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in, nil
}

// Context returns the instance's run, for the functions that work on a Value.
func (in *Instance) Context() *Context { return in.context }

// Close releases what the script holds, and writes out the files that it left open.
func (in *Instance) Close() error { return in.context.Close() }

// Call calls a top-level function with Go values, and returns its result as a T.
// The call stops when ctx ends, and has the whole time limit to itself.
func Call[T any](ctx context.Context, in *Instance, function string, args ...any) (T, error) {
	return within[T](ctx, in, "the result of "+function, func() (Value, error) {
		callee, err := in.variable(function)
		values := make([]Value, len(args))
		for i := 0; i < len(args) && err == nil; i++ {
			values[i], err = ToValue(in.context, args[i])
		}
		if err != nil {
			return Value{}, err
		}
		return in.context.Call(callee, values...)
	})
}

// Get returns a top-level variable as a T.
func Get[T any](ctx context.Context, in *Instance, variable string) (T, error) {
	return within[T](ctx, in, variable, func() (Value, error) { return in.variable(variable) })
}

func (in *Instance) variable(name string) (Value, error) {
	if index, ok := in.program.Global(name); ok {
		return in.context.Global(index), nil
	}
	if hint := diag.Suggest(name, in.program.GlobalNames()); hint != "" {
		return Value{}, fmt.Errorf("the script has no top-level %q; %s", name, hint)
	}
	return Value{}, fmt.Errorf("the script has no top-level %q, or was compiled without KeepGlobals", name)
}

func within[T any](
	ctx context.Context, in *Instance, subject string, work func() (Value, error),
) (result T, err error) {
	in.renew(ctx)
	defer in.renew(context.Background())
	v, err := work()
	if err == nil {
		err = bridge.ToGo(in.context, subject, v, &result)
	}
	return result, err
}

// renew leaves an instance stopped at its memory limit, since it may still hold all that memory.
func (in *Instance) renew(ctx context.Context) {
	if !errors.Is(in.context.Poll(), ErrMemoryLimit) {
		in.context.Renew(ctx)
	}
}
