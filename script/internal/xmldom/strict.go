package xmldom

import (
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/builtin"
	"github.com/kitty-typeset/kitty/script/internal/vm"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// checkField refuses a misspelt name in strict code. It is called when the name has found nothing.
func checkField(c *vm.Context, from *xmlsrc.Node, name string, where xmlsrc.FieldAxis) error {
	if !c.IsStrict() {
		return nil
	}
	scope, err := vm.Attached[state](c).scope(c)
	if err != nil || scope.options.Strict == nil {
		return err
	}
	local := name[strings.IndexByte(name, ':')+1:]
	if fault := xpath.CheckField(from, local, where, scope.options.Strict.IsKnown); fault != nil {
		return &vm.Exception{Type: exceptionType, Message: fault.Message, Hint: fault.Hint}
	}
	return nil
}

var falseClass builtin.Class

// falseNodeClass is that of the element of JSON's false, which is a node like any other, but tests as false.
func falseNodeClass() *vm.HostClass {
	return falseClass.Get(func() vm.HostClass {
		class := *nodeClass()
		class.IsFalse = true
		return class
	})
}

// falseText returns the text of JSON's false, which reads "false" and tests as false.
func falseText(c *vm.Context) (vm.Value, error) {
	create, err := c.Builtin("$falseText")
	if err != nil {
		return vm.Value{}, err
	}
	return c.Call(create)
}
