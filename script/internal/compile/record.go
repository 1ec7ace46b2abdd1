package compile

import (
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/precompiled"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

// Recorder gathers what compilers compile, for an archive. It serves one goroutine. The zero Recorder is empty.
type Recorder struct {
	modules map[precompiled.Key]*precompiled.Module
}

// UseRecorder has the compiler give each source that it compiles to a recorder, which may be nil.
func (c *Compiler) UseRecorder(recorder *Recorder) { c.recorder = recorder }

// Archive returns the bytes for [OpenArchive].
func (r *Recorder) Archive() []byte { return precompiled.Write(version(), r.modules) }

// add keeps the first compilation of a source, if that can be stored.
func (r *Recorder) add(comp *compilation, file *syntax.File) {
	if r.modules == nil {
		r.modules = map[precompiled.Key]*precompiled.Module{}
	}
	key := comp.keyOf(comp.source, comp.Mode)
	if r.modules[key] != nil {
		return
	}
	rec := recording{compilation: comp, module: new(precompiled.Module), symbols: map[precompiled.Symbol]int{}}
	if !rec.recordImports(file) || !rec.recordNames() {
		return
	}
	rec.module.Globals = comp.globalCount
	rec.module.Classes = comp.classCount
	rec.module.Main = rec.detach(comp.unit.Main)
	r.modules[key] = rec.module
}

// recording takes one compiled source out of its program.
type recording struct {
	*compilation
	module *precompiled.Module
	// globals and builtins say what the program's numbers stand for, and symbols has their places in the module.
	globals, builtins map[int32]precompiled.Symbol
	symbols           map[precompiled.Symbol]int
}

// recordImports reports false unless all the using statements come first.
// Each name then has one meaning outside the source, wherever in the source it stands.
func (r *recording) recordImports(file *syntax.File) bool {
	for _, statement := range file.Body {
		using, isUsing := statement.(*syntax.Using)
		if !isUsing {
			break
		}
		recorded := precompiled.Import{Path: using.Path, IsOptional: using.Optional, IsFound: r.uses[using] != nil}
		r.module.Imports = append(r.module.Imports, recorded)
	}
	return len(r.module.Imports) == r.usingCount
}

// recordNames reports false if one cannot be described.
func (r *recording) recordNames() bool {
	r.globals = map[int32]precompiled.Symbol{}
	for i := range r.globalCount {
		r.globals[int32(r.firstGlobal+i)] = precompiled.Symbol{Kind: precompiled.Own, Index: i}
	}
	for i, unit := range r.unit.imports {
		r.globals[int32(unit.ranFlag)] = precompiled.Symbol{Kind: precompiled.RanFlag, Index: i}
	}
	r.builtins = map[int32]precompiled.Symbol{}
	for name := range r.environment.BuiltinNames() {
		index, _ := r.environment.Builtin(name)
		r.builtins[int32(index)] = precompiled.Symbol{Kind: precompiled.Builtin, Name: name}
	}
	imported := exportsOf(r.unit.imports, 0)
	for _, name := range slices.Sorted(maps.Keys(r.outerNames)) {
		meaning, ok := r.meaningOf(name, imported)
		if !ok {
			return false
		}
		r.module.Assumed = append(r.module.Assumed, meaning)
		if v := imported[name]; v != nil {
			r.globals[v.global] = precompiled.Symbol{Kind: precompiled.Imported, Name: name}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.unit.exports)) {
		v := r.unit.exports[name]
		symbol := r.globals[v.global]
		if symbol.Kind != precompiled.Own {
			continue
		}
		export, ok := describe(v, precompiled.Own)
		if !ok {
			return false
		}
		export.Global = symbol.Index
		r.module.Exports = append(r.module.Exports, export)
	}
	return true
}

// detach returns a copy of a function that has none of the program's numbers, or nil for an import's top level.
func (r *recording) detach(f *bytecode.Function) *bytecode.Function {
	if f.Source != r.source {
		return nil
	}
	own := *f
	own.Source = nil
	own.Code = slices.Clone(f.Code)
	for i, in := range own.Code {
		if in.Op == bytecode.GetBuiltin {
			own.Code[i].K = r.indexOf(r.builtins[in.K])
		} else if namesGlobal(in.Op) {
			own.Code[i].K = r.indexOf(r.globals[in.K])
		}
	}
	own.Names = slices.Clone(f.Names)
	// The imports have all been compiled before the source's own first class.
	renumberClasses(own.Names, r.classCount-r.classes)
	own.Functions = slices.Clone(f.Functions)
	for i, inner := range own.Functions {
		own.Functions[i] = r.detach(inner)
	}
	return &own
}

func (r *recording) indexOf(symbol precompiled.Symbol) int32 {
	index, isKnown := r.symbols[symbol]
	if !isKnown {
		index = len(r.module.Symbols)
		r.symbols[symbol] = index
		r.module.Symbols = append(r.module.Symbols, symbol)
	}
	return int32(index)
}
