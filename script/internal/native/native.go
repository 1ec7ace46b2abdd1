// Package native compiles hot bytecode to machine code, and runs it beside Go's collector.
//
// The stages are packages: specialize builds the IR, regalloc and codegen turn it into code through the
// assembler of a processor, and machine is the contract between that code and this package.
//
// Generated code runs on a stack of its own, and never calls Go directly. When it needs Go, it leaves through the
// trampoline with the address of a machine.Site, which says what it wants. dispatch first shows the collector the
// pointers that the code holds. Then serve does the task and goes back in, or leave hands the call to the interpreter,
// for which rebuild.go recovers the registers. Read the comment of package machine before changing any of this.
package native

import (
	"fmt"
	"runtime"
)

// toolchain is a release of Go that the collector stress test has passed on. Generated code relies on Go's
// write barrier flag and preemption mark, which no release promises to keep.
const toolchain = "go1.26.8"

// Unavailable says why this build has no native compiler, and is nil if it has one.
func Unavailable() error {
	switch {
	case !isSupportedTarget:
		return fmt.Errorf("there is no native compiler for %s/%s", runtime.GOOS, runtime.GOARCH)
	case !isSupportedRelease:
		return fmt.Errorf("the native compiler has not been tested with %s; build with GOTOOLCHAIN=%s",
			runtime.Version(), toolchain)
	}
	return nil
}
