package script

import (
	"slices"
	"sync"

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

// dataBuiltins lists the library beyond its core. Only with system set can it reach files.
func dataBuiltins(system bool) []vm.Builtin {
	all, read := slices.Concat(decimal.Builtins(), datetime.Builtins(), jsontext.Builtins()), files.Refuse
	if system {
		all, read = slices.Concat(all, files.Builtins(), ziparchive.Builtins()), files.Read
	}
	return slices.Concat(all, csvtext.Builtins(read), xmldom.Builtins(read))
}

var (
	stringMethods = sync.OnceValue(unitext.StringMethods)
	arrayMethods  = sync.OnceValue(func() []*vm.Function {
		return slices.Concat(xmldom.ArrayMethods(), jsontext.ArrayMethods(), unitext.ArrayMethods())
	})
)

// dataMethods returns what the library beyond the core adds to a table of methods.
func dataMethods(table string) []*vm.Function {
	switch table {
	case "String":
		return stringMethods()
	case "Array":
		return arrayMethods()
	}
	return nil
}
