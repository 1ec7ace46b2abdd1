package script

import (
	"fmt"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Ways to watch the engine at work.
type (
	// Listings say where to write the IR and the assembly of each native compilation.
	Listings = native.Listings
	// Profile finds the lines that a program spends its time on.
	Profile = vm.Profile
	// LineTime is one of those lines.
	LineTime = vm.LineTime
)

// Engine says how a program's code runs. It can be the value of a command-line flag.
type Engine uint8

const (
	// Auto interprets, and compiles what gets hot to native code where it can.
	Auto Engine = iota
	// Native compiles each function on its first call.
	Native
	// Interpreter never compiles to native code.
	Interpreter
)

var engineNames = [...]string{"auto", "native", "interp"}

func (e Engine) String() string { return engineNames[e] }

// Set chooses the engine named auto, native or interp.
func (e *Engine) Set(name string) error {
	index := slices.Index(engineNames[:], name)
	if index < 0 {
		return fmt.Errorf("the engine must be auto, native or interp, not %q", name)
	}
	*e = Engine(index)
	return nil
}

// Type names the values in a command's help.
func (Engine) Type() string { return "auto|native|interp" }

// UnmarshalText is Set.
func (e *Engine) UnmarshalText(name []byte) error { return e.Set(string(name)) }

// NativeUnavailable says why this build cannot compile to native code, and is nil if it can.
func NativeUnavailable() error { return native.Unavailable() }
