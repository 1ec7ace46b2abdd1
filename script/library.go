package script

import (
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/bridge"
	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/csvtext"
	"github.com/kitty-typeset/kitty/script/internal/datetime"
	"github.com/kitty-typeset/kitty/script/internal/decimal"
	"github.com/kitty-typeset/kitty/script/internal/files"
	"github.com/kitty-typeset/kitty/script/internal/jsontext"
	"github.com/kitty-typeset/kitty/script/internal/unitext"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
	"github.com/kitty-typeset/kitty/script/internal/ziparchive"
)

// dataBuiltins lists the library beyond its core. Without system, it reaches only the files that the host gives it.
func dataBuiltins(system bool) []vm.Builtin {
	open := builtin.OpenFile(files.OpenConfined)
	access := files.ConfinedBuiltins()
	if system {
		open = files.Open
		access = slices.Concat(files.Builtins(), ziparchive.Builtins())
	}
	return slices.Concat(access, decimal.Builtins(), datetime.Builtins(),
		jsontext.Builtins(open), csvtext.Builtins(open), xmldom.Builtins(open), bridge.Builtins())
}

var (
	stringMethods = sync.OnceValue(unitext.StringMethods)
	numberMethods = sync.OnceValue(decimal.FormatMethods)
	arrayMethods  = sync.OnceValue(func() []*vm.Function {
		return slices.Concat(xmldom.ArrayMethods(), jsontext.ArrayMethods(), unitext.ArrayMethods())
	})
)

// dataMethods returns what the library beyond the core adds to a table of methods.
func dataMethods(table string) []*vm.Function {
	switch table {
	case "String":
		return stringMethods()
	case "Integer", "Double":
		return numberMethods()
	case "Array":
		return arrayMethods()
	}
	return nil
}
