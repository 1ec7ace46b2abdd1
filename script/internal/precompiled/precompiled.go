// Package precompiled is the stored form of compiled sources, which spares a program compiling them at each start.
// It knows bytecode, but neither how that is made nor when a stored source may be used: package compile decides that.
package precompiled

import (
	"cmp"
	"embed"
	"maps"
	"slices"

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
	modules map[Key]string
	names   map[string]bool
}

// Write returns the bytes of an archive. The version identifies the compiler.
func Write(version uint32, modules map[Key]*Module) []byte {
	keys := slices.SortedFunc(maps.Keys(modules), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Checksum, b.Checksum))
	})
	// The index comes first, so that opening the archive touches little of it.
	var index, bodies coder
	count := len(keys)
	number(&index, &version)
	number(&index, &count)
	for _, key := range keys {
		start := len(bodies.written)
		bodies.module(modules[key])
		length := len(bodies.written) - start
		index.key(&key)
		number(&index, &length)
	}
	return append(index.written, bodies.written...)
}

// Open reads the index of what [Write] has returned. The archive is empty if that had another version.
func Open(version uint32, data string) Archive {
	c := coder{isReading: true, unread: data}
	var written uint32
	var count int
	if data != "" {
		number(&c, &written)
	}
	if written != version {
		return Archive{}
	}
	number(&c, &count)
	keys := make([]Key, count)
	lengths := make([]int, count)
	for i := range keys {
		c.key(&keys[i])
		number(&c, &lengths[i])
	}
	archive := Archive{modules: make(map[Key]string, count), names: make(map[string]bool, count)}
	for i, key := range keys {
		archive.modules[key] = c.take(lengths[i])
		archive.names[key.Name] = true
	}
	return archive
}

// HasName reports whether a source is worth making a key for.
func (a Archive) HasName(name string) bool { return a.names[name] }

// Module returns a new copy of one, or nil.
func (a Archive) Module(key Key) *Module {
	data, ok := a.modules[key]
	if !ok {
		return nil
	}
	module := new(Module)
	c := coder{isReading: true, unread: data}
	c.module(module)
	return module
}
