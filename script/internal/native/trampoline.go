//go:build (amd64 || arm64) && !go1.28

package native

// trampoline goes into generated code by the state's Resume stub, and calls dispatch each time that it comes
// out, until that returns false.
func trampoline(r *runner)
