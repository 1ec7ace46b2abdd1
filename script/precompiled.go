package script

import (
	"context"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/compile"
	"github.com/kitty-typeset/kitty/script/internal/precompiled"
)

// Archive is scripts that were compiled when the host was built, for [Options]. Goroutines may share it.
// It never changes a result: a script is compiled after all if it has changed, or the compiler has, or any name that
// it takes from elsewhere.
type Archive = precompiled.Archive

// OpenArchive takes "" or the bytes that a [Recorder] has given. It must not be given any others.
func OpenArchive(data string) *Archive { return new(compile.OpenArchive(data)) }

// Recorder makes an archive of all that is compiled with it in [Options]. It serves one goroutine.
// It leaves out a script that has a using after another statement, or that shares a variable with a type.
type Recorder = compile.Recorder

// CompileLibrary compiles those parts of the library that are written in Kilite, which otherwise wait until a
// script uses them. A recorder then has them too.
func (p *Program) CompileLibrary(ctx context.Context) error {
	c := p.NewContext(ctx, Config{})
	defer c.Close()
	for _, name := range slices.Sorted(p.machine.BuiltinNames()) {
		if _, err := c.Builtin(name); err != nil {
			return err
		}
	}
	return nil
}

// Linked counts the sources that the program has so far taken from its archive.
func (p *Program) Linked() int { return p.compiler.Linked() }
