// Package native compiles hot bytecode to machine code, and runs it beside Go's collector.
package native

import "github.com/kitty-typeset/kitty/script/internal/vm"

// Unavailable says why this build has no native compiler, and is nil if it has one.
func Unavailable() error { return nil }

// NewBackend returns the native compiler for one program, or nil if it is unavailable.
func NewBackend() vm.Backend { return nil }
