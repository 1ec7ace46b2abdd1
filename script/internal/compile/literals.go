package compile

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
)

// Literals returns the strings that are written whole in the unit and in all that it uses,
// leaving out the sources that are not wanted.
func (u *Unit) Literals(isWanted func(*diag.Source) bool) map[string]bool {
	literals := map[string]bool{}
	visited := map[*Unit]bool{}
	var visit func(*Unit)
	visit = func(unit *Unit) {
		if visited[unit] {
			return
		}
		visited[unit] = true
		if isWanted(unit.Main.Source) {
			addLiterals(literals, unit.Main)
		}
		for _, imported := range unit.imports {
			visit(imported)
		}
	}
	visit(u)
	return literals
}

func addLiterals(literals map[string]bool, f *bytecode.Function) {
	for _, constant := range f.Constants {
		if constant.Kind == bytecode.String {
			literals[constant.Text] = true
		}
	}
	for _, inner := range f.Functions {
		addLiterals(literals, inner)
	}
}
