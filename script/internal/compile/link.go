package compile

import (
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/precompiled"
)

// link returns the unit that compiling a source would give, or nil if the archive cannot vouch for that.
func (c *Compiler) link(source *diag.Source, options Options) *Unit {
	if c.archive == nil || !options.canBeStored() || !c.archive.HasName(source.Name) {
		return nil
	}
	module := c.archive.Module(c.keyOf(source, options.Mode))
	if module == nil {
		return nil
	}
	unit := new(Unit)
	for _, using := range module.Imports {
		imported, err := c.unitOf(using.Path, using.IsOptional, source)
		if err != nil || using.IsFound != (imported != nil) {
			return nil
		}
		if imported != nil {
			unit.imports = append(unit.imports, imported)
		}
	}
	visible := exportsOf(unit.imports, len(module.Exports))
	if !c.meetsAssumptions(module, visible) {
		return nil
	}

	firstGlobal := c.environment.NewGlobals(module.Globals)
	l := linker{source: source, imports: unit.imports, classesBefore: c.classes}
	c.classes += module.Classes
	l.numbers = make([]int32, len(module.Symbols))
	for i, symbol := range module.Symbols {
		switch symbol.Kind {
		case precompiled.Own:
			l.numbers[i] = int32(firstGlobal + symbol.Index)
		case precompiled.RanFlag:
			l.numbers[i] = int32(unit.imports[symbol.Index].ranFlag)
		case precompiled.Imported:
			l.numbers[i] = visible[symbol.Name].global
		default:
			index, _ := c.environment.Builtin(symbol.Name)
			l.numbers[i] = int32(index)
		}
	}
	l.attach(module.Main)
	unit.Main = module.Main
	if options.Mode.exports() {
		addExports(visible, module.Exports, firstGlobal)
		unit.exports = visible
	}
	c.linked++
	return unit
}

// Linked counts the sources that have been taken from the archive.
func (c *Compiler) Linked() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.linked
}

// exportsOf returns the variables that some imports bring, in a new map with room for more.
func exportsOf(imports []*Unit, more int) map[string]*variable {
	most := 0
	for _, unit := range imports {
		most = max(most, len(unit.exports))
	}
	all := make(map[string]*variable, most+more)
	for _, unit := range imports {
		maps.Copy(all, unit.exports)
	}
	return all
}

func (c *Compiler) meetsAssumptions(module *precompiled.Module, imported map[string]*variable) bool {
	for _, assumed := range module.Assumed {
		meaning, ok := c.meaningOf(assumed.Name, imported)
		// The signs are compared because 0.0 and -0.0 are equal, yet print differently.
		if !ok || meaning != assumed || math.Signbit(meaning.Value.Double) != math.Signbit(assumed.Value.Double) {
			return false
		}
	}
	// Compiled code also calls built-ins that its source does not name.
	for _, symbol := range module.Symbols {
		if symbol.Kind != precompiled.Builtin {
			continue
		}
		if _, ok := c.environment.Builtin(symbol.Name); !ok {
			return false
		}
	}
	return true
}

func addExports(to map[string]*variable, exports []precompiled.Name, firstGlobal int) {
	variables := make([]variable, len(exports))
	for i, export := range exports {
		variables[i] = variable{
			name: export.Name, home: inGlobal, global: int32(firstGlobal + export.Global),
			imported: true, exported: true,
			constant: export.IsConstant, enumerator: export.IsEnumerator, namespace: export.IsNamespace,
		}
		if export.HasValue {
			variables[i].value = literalOf(export.Value)
		}
		to[export.Name] = &variables[i]
	}
}

// linker gives a module's code the numbers of one program.
type linker struct {
	source *diag.Source
	// imports are those whose top level is still to be put in its place.
	imports []*Unit
	// numbers has one for each of the module's symbols.
	numbers       []int32
	classesBefore int
}

func (l *linker) attach(f *bytecode.Function) {
	f.Source = l.source
	for i := range f.Code {
		if in := &f.Code[i]; namesGlobal(in.Op) {
			in.K = l.numbers[in.K]
		}
	}
	renumberClasses(f.Names, l.classesBefore)
	for i, inner := range f.Functions {
		if inner != nil {
			l.attach(inner)
			continue
		}
		f.Functions[i] = l.imports[0].Main
		l.imports = l.imports[1:]
	}
}

// fieldName is that of the hidden field which holds a variable of a class's body.
func fieldName(variable string, class int) string {
	return bytecode.HiddenPrefix + variable + " " + strconv.Itoa(class)
}

// renumberClasses adds to the number of the class in those of some names that come from [fieldName].
func renumberClasses(names []string, by int) {
	for i, name := range names {
		field, isHidden := strings.CutPrefix(name, bytecode.HiddenPrefix)
		if !isHidden {
			continue
		}
		variable, digits, _ := strings.Cut(field, " ")
		if class, err := strconv.Atoi(digits); err == nil {
			names[i] = fieldName(variable, class+by)
		}
	}
}
