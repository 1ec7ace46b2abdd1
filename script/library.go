package script

import (
	"sync"

	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/script/internal/xmldom"
)

// dataBuiltins lists the library beyond its core. Only with system set can it reach files.
func dataBuiltins(system bool) []vm.Builtin {
	return xmldom.Builtins(nil)
}

var arrayMethods = sync.OnceValue(xmldom.ArrayMethods)

// dataMethods returns what the library beyond the core adds to a table of methods.
func dataMethods(table string) []*vm.Function {
	if table == "Array" {
		return arrayMethods()
	}
	return nil
}
