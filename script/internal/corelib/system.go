package corelib

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// ExitError is the cause of the exception with which System.exit, halt and abort end a script.
type ExitError struct{ Code int }

func (e *ExitError) Error() string { return fmt.Sprintf("the script ended with exit code %d", e.Code) }

func (l *library) systemFunctions() []*vm.Function {
	functions := []*vm.Function{
		vm.NewFunction("print(...values)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return write(c, args, "")
		}),
		vm.NewFunction("println(...values)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return write(c, args, "\n")
		}),
		vm.NewFunction("sleep(milliseconds?: number)", sleep),
		vm.NewFunction("try(attempt: function)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return callBuiltin(c, "$try", args[0])
		}),
		vm.NewFunction("defineException(type: string)", func(c *vm.Context, args []vm.Value) (vm.Value, error) {
			return callBuiltin(c, defineException, args[0])
		}),
		vm.NewFunction("isUtf8Bytes(first: int|string)", utf8SequenceLength),
		vm.NewFunction("localtime(unixTime?: number)", localTime),
		vm.NewFunction("mktime(time: object)", unixTime),
	}
	if l.System {
		functions = append(functions, processFunctions()...)
	}
	return functions
}

func processFunctions() []*vm.Function {
	executable := func(*vm.Context, []vm.Value) (vm.Value, error) {
		path, err := os.Executable()
		return vm.String(path), err
	}
	return []*vm.Function{
		vm.NewFunction("exit(code?: int)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			return vm.Value{}, vm.Fatal(&ExitError{int(args[0].Int())})
		}),
		vm.NewFunction("halt()",
			func(*vm.Context, []vm.Value) (vm.Value, error) { return vm.Value{}, vm.Fatal(&ExitError{}) }),
		vm.NewFunction("abort()", func(c *vm.Context, _ []vm.Value) (vm.Value, error) {
			fmt.Fprintln(c.Stderr, "This program aborted.")
			return vm.Value{}, vm.Fatal(&ExitError{1})
		}),
		vm.NewFunction("exec(command: string)", execute),
		vm.NewFunction("gc()", func(c *vm.Context, _ []vm.Value) (vm.Value, error) {
			runtime.GC()
			return vm.Value{}, c.Poll()
		}),
		vm.NewFunction("exepath()", executable),
		vm.NewFunction("kinxpath()", executable),
		vm.NewFunction("getPlatform()", func(*vm.Context, []vm.Value) (vm.Value, error) {
			return vm.String(runtime.GOARCH + "-" + runtime.GOOS), nil
		}),
	}
}

func write(c *vm.Context, values []vm.Value, end string) (vm.Value, error) {
	b := builder{context: c}
	for _, v := range values {
		b.addValue(v)
	}
	b.add(end)
	line, err := b.value()
	if err == nil {
		_, err = io.WriteString(c.Stdout, line.Str())
	}
	return vm.Value{}, err
}

// sleep wakes now and then, since a limit does not interrupt it.
func sleep(c *vm.Context, args []vm.Value) (vm.Value, error) {
	const nap, longest = 20 * time.Millisecond, 1e12
	end := time.Now().Add(time.Duration(min(args[0].Double(), longest) * float64(time.Millisecond)))
	for left := time.Until(end); left > 0; left = time.Until(end) {
		time.Sleep(min(left, nap))
		if err := c.Poll(); err != nil {
			return vm.Value{}, err
		}
	}
	return vm.Value{}, nil
}

func execute(c *vm.Context, args []vm.Value) (vm.Value, error) {
	shell, flag := "/bin/sh", "-c"
	if runtime.GOOS == "windows" {
		shell, flag = "cmd", "/C"
	}
	command := exec.CommandContext(c.Cancellation(), shell, flag, args[0].Str())
	command.Stdout = c.Stdout
	command.Stderr = c.Stderr
	if file, ok := c.Stdin.(*os.File); ok { // any other reader would be drained, whether the command reads or not
		command.Stdin = file
	}
	err := command.Run()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return vm.Int(failure.ExitCode()), c.Poll()
	}
	return vm.Int(0), err
}

func environment(c *vm.Context) (vm.Value, error) {
	variables := c.NewObject()
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		c.Set(variables, name, vm.String(value))
	}
	return variables.Value(), nil
}

// utf8SequenceLength gives the length of the character that a byte begins, or 0 if it begins none.
func utf8SequenceLength(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	first := args[0].Int()
	if text := args[0].Str(); text != "" {
		first = int64(text[0])
	}
	switch {
	case first >= 0 && first < 0x80:
		return vm.Int(1), nil
	case first < 0xc2 || first > 0xf4:
		return vm.Int(0), nil
	case first < 0xe0:
		return vm.Int(2), nil
	case first < 0xf0:
		return vm.Int(3), nil
	}
	return vm.Int(4), nil
}

func localTime(c *vm.Context, args []vm.Value) (vm.Value, error) {
	t := time.Now()
	if !args[0].IsNull() {
		t = time.Unix(args[0].Int(), 0)
	}
	return c.NewRecord([]string{"year", "month", "day", "hour", "minute", "second", "weekday"},
		vm.Int(t.Year()), vm.Int(int(t.Month())), vm.Int(t.Day()), vm.Int(t.Hour()),
		vm.Int(t.Minute()), vm.Int(t.Second()),
		vm.Int(int(t.Weekday()))).Value(), nil
}

func unixTime(_ *vm.Context, args []vm.Value) (vm.Value, error) {
	field := func(name string, fallback int) int { return intOr(args[0].Object().Get(name), fallback) }
	t := time.Date(field("year", 1970), time.Month(field("month", 1)), field("day", 1),
		field("hour", 0), field("minute", 0), field("second", 0), 0, time.Local)
	return vm.Int(t.Unix()), nil
}

var timerClass = sync.OnceValue(func() *vm.HostClass {
	return &vm.HostClass{Name: "SystemTimer", Methods: vm.Methods(
		vm.NewFunction("elapsed(timer: SystemTimer)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			started, _ := vm.HostData[*time.Time](args[0])
			return vm.Double(time.Since(*started).Seconds()), nil
		}),
		vm.NewFunction("restart(timer: SystemTimer)", func(_ *vm.Context, args []vm.Value) (vm.Value, error) {
			started, _ := vm.HostData[*time.Time](args[0])
			*started = time.Now()
			return args[0], nil
		}),
	)}
})

func newTimer(c *vm.Context, _ []vm.Value) (vm.Value, error) {
	return c.NewHost(timerClass(), new(time.Now())), nil
}
