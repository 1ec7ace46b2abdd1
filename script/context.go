package script

import "github.com/kitty-typeset/kitty/script/internal/vm"

// The parts of one run.
type (
	// Context is one run of a program, with its own globals. One goroutine uses it at a time.
	Context = vm.Context
	// Config has a context's limits, streams and arguments.
	Config = vm.Config
	// Limits bound a context's time, memory and depth of calls.
	Limits = vm.Limits
	// Exception is the error that a script did not catch, with its stack trace.
	Exception = vm.Exception
	// TraceFrame is a call in a stack trace.
	TraceFrame = vm.TraceFrame
	// Report says what was compiled of one function.
	Report = vm.Report
)

// The causes, for errors.Is, of a run that was stopped at a limit.
var (
	ErrTimeLimit   = vm.ErrTimeLimit
	ErrMemoryLimit = vm.ErrMemoryLimit
)

// The types of exception that a host function commonly raises.
const (
	ArgumentException = vm.ArgumentException
	RuntimeException  = vm.RuntimeException
)

// Errorf makes an exception of the given type for a host function to return.
// Any other error becomes a RuntimeException that wraps it.
func Errorf(exceptionType, format string, args ...any) *Exception {
	return vm.Errorf(exceptionType, format, args...)
}

// CheckFinite returns an exception for NaN or an infinity, and nil for any other value.
func CheckFinite(v Value) error { return vm.CheckFinite(v) }

// Fatal makes an error that no script can catch.
func Fatal(cause error) *Exception { return vm.Fatal(cause) }
