package compile

import (
	"embed"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/precompiled"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// Sources can be compiled when the host is built, and kept in an archive (record.go). A program then only links them
// (link.go). An archive that is out of date costs time and nothing else, since a source is taken from it only if
//
//   - this very compiler wrote it,
//   - the source has the same name, text and options, and
//   - each name that the source uses without declaring it means the same as it did then.

//go:embed *.go
var sources embed.FS

// version is a checksum of the compiler's own code. Unlike a number, nobody can forget to change it.
var version = sync.OnceValue(func() uint32 {
	var sum checksum
	for _, folder := range []embed.FS{syntax.Sources, sources, bytecode.Sources, precompiled.Sources} {
		entries, _ := fs.ReadDir(folder, ".") // Embedded files cannot fail to be read.
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), "_test.go") {
				file, _ := folder.Open(entry.Name())
				sum.add(file)
			}
		}
	}
	return sum.value
})

// checksum reads through a small buffer, since fresh memory for a copy would cost more than the sum.
type checksum struct {
	value  uint32
	buffer [2048]byte
}

func (c *checksum) add(from io.Reader) {
	for {
		length, err := from.Read(c.buffer[:])
		c.value = crc32.Update(c.value, crc32.IEEETable, c.buffer[:length])
		if err != nil {
			return
		}
	}
}

// OpenArchive takes what [Recorder.Archive] has returned, or "".
func OpenArchive(data string) precompiled.Archive { return precompiled.Open(version, data) }

// UseArchive has the compiler take sources from an archive where it can.
func (c *Compiler) UseArchive(archive *precompiled.Archive) { c.archive = archive }

func (c *Compiler) keyOf(source *diag.Source, mode Mode) precompiled.Key {
	c.sum.value = 0
	c.sum.add(strings.NewReader(source.Text))
	return precompiled.Key{
		Name:     source.Name,
		Length:   len(source.Text),
		Checksum: c.sum.value,
		Mode:     int(mode),
		IsStrict: c.isStrictIn(source, mode),
	}
}

// canBeStored leaves out the code of eval and of a prompt.
func (o Options) canBeStored() bool { return o.Mode != Eval && o.Continues == nil && !o.LastValue }

// describe returns what an archive keeps of a variable that another source sees.
// It reports false for one with a type, which an archive cannot keep.
func describe(v *variable, kind precompiled.Kind) (precompiled.Name, bool) {
	name := precompiled.Name{
		Name: v.name, Kind: kind, IsConstant: v.constant, IsEnumerator: v.enumerator, IsNamespace: v.namespace,
	}
	if v.value != nil {
		name.Value = constantOf(v.value)
		name.HasValue = true
	}
	return name, v.annotation == nil && name.Value.Kind != bytecode.Big
}

// meaningOf describes a name that a source does not declare, given the variables that it imports.
func (c *Compiler) meaningOf(name string, imported map[string]*variable) (precompiled.Name, bool) {
	if v := imported[name]; v != nil {
		return describe(v, precompiled.Imported)
	}
	if _, isBuiltin := c.environment.Builtin(name); isBuiltin {
		return precompiled.Name{Name: name, Kind: precompiled.Builtin}, true
	}
	return precompiled.Name{Name: name, Kind: precompiled.Undeclared}, true
}

// namesGlobal reports whether the K of an instruction is the number of a global or of a built-in.
func namesGlobal(op bytecode.Op) bool {
	return op == bytecode.GetGlobal || op == bytecode.SetGlobal || op == bytecode.GetBuiltin
}
