// Package precompiled is the stored form of compiled sources, which spares a program compiling them at each start.
// It knows bytecode, but neither how that is made nor when a stored source may be used: package compile decides that.
package precompiled

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// Sources is this package's own code, which decides the format.
//
//go:embed *.go
var Sources embed.FS

// Key tells one compilation of a source from every other.
type Key struct {
	Name string
	// Length and Checksum are those of the text.
	Length   int
	Checksum uint32
	// Mode is a compile.Mode.
	Mode     int
	IsStrict bool
}

// Module is a compiled source that belongs to no program. Its code has indexes into Symbols where a program's has
// the numbers of globals and built-ins.
type Module struct {
	// Imports are its using statements in their order.
	Imports []Import
	// Assumed is what the names that the source uses without declaring them meant when it was compiled.
	Assumed []Name
	// Exports are its own top-level names.
	Exports []Name
	Symbols []Symbol
	// Globals and Classes count those that the source declares. Hidden fields number the classes from 1.
	Globals, Classes int
	// Main has nil in Functions for the top level of each import. None of its functions has a Source.
	Main *bytecode.Function
}

// Import is a using statement.
type Import struct {
	Path                string
	IsOptional, IsFound bool
}

// Name is all that the compiler knows of a variable of another source.
type Name struct {
	Name string
	Kind Kind
	// Global is the index among the module's own. Only an export has one.
	Global                                int
	IsConstant, IsEnumerator, IsNamespace bool
	// Value counts only if the variable always holds one literal, which code that reads it then contains.
	Value    bytecode.Constant
	HasValue bool
}

// Kind says what a name or a symbol stands for.
type Kind int

// The kinds.
const (
	Undeclared Kind = iota
	// Builtin and Imported are found by their name.
	Builtin
	Imported
	// Own is one of the module's globals, and RanFlag the global which says that one of its imports has run.
	Own
	RanFlag
)

// Symbol is a global or a built-in that the code refers to.
type Symbol struct {
	Kind  Kind
	Name  string
	Index int
}

// Archive is stored modules. Each is decoded only when it is asked for. The zero Archive is empty.
type Archive struct {
	// names has that of each module, between line ends.
	names string
	// modules is not called until a module is wanted, which spares a script that needs none the check of the version.
	modules func() map[Key]string
}

// endOfNames follows the names, which come first and have the same form in every version.
const endOfNames = "\x00"

// Write returns the bytes of an archive. The version identifies the compiler.
func Write(version uint32, modules map[Key]*Module) []byte {
	keys := slices.SortedFunc(maps.Keys(modules), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Checksum, b.Checksum))
	})
	// The index comes before the bodies, so that opening the archive touches little of it.
	var index, bodies coder
	names := []byte("\n")
	count := len(keys)
	number(&index, &version)
	number(&index, &count)
	for _, key := range keys {
		names = append(names, key.Name+"\n"...)
		start := len(bodies.written)
		bodies.module(modules[key])
		length := len(bodies.written) - start
		index.key(&key)
		number(&index, &length)
	}
	return slices.Concat(names, []byte(endOfNames), index.written, bodies.written)
}

// Open takes what [Write] has returned. The archive gives no module if that had another version.
func Open(version func() uint32, data string) Archive {
	names, rest, _ := strings.Cut(data, endOfNames)
	return Archive{names: names, modules: sync.OnceValue(func() map[Key]string { return readIndex(version(), rest) })}
}

// readIndex returns the stored form of each module.
func readIndex(version uint32, data string) map[Key]string {
	c := coder{isReading: true, unread: data}
	var written uint32
	var count int
	number(&c, &written)
	if written != version {
		return nil
	}
	number(&c, &count)
	keys := make([]Key, count)
	lengths := make([]int, count)
	for i := range keys {
		c.key(&keys[i])
		number(&c, &lengths[i])
	}
	modules := make(map[Key]string, count)
	for i, key := range keys {
		modules[key] = c.take(lengths[i])
	}
	return modules
}

// HasName reports whether a source is worth making a key for.
func (a Archive) HasName(name string) bool { return strings.Contains(a.names, "\n"+name+"\n") }

// Prepare does now what the first call of Module would have to, for a host that has a core to spare.
func (a Archive) Prepare() {
	if a.modules != nil {
		a.modules()
	}
}

// Module returns a new copy of one, or nil.
func (a Archive) Module(key Key) *Module {
	if a.modules == nil {
		return nil
	}
	data, ok := a.modules()[key]
	if !ok {
		return nil
	}
	module := new(Module)
	c := coder{isReading: true, unread: data}
	c.module(module)
	return module
}
