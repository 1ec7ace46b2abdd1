package corelib

import "github.com/kitty-typeset/kitty/script/internal/vm"

// exceptionTypes are those whose classes scripts can name, with or without Class at the end.
var exceptionTypes = [...]string{
	vm.SystemException, vm.RuntimeException, vm.ArgumentException, vm.DivideByZeroException, vm.MethodMissingException,
	vm.StackOverflowException, vm.FiberException, deadFiberException, typeMismatchException, compileException,
	regexException, "NoMatchingPatternException", "StopIterationException",
	"FileException", "XmlException", "ZipException",
}

const defineException = "$defineException"

func (l *library) exceptions() []vm.Builtin {
	builtins := l.unit("exception").builtins("$exception", defineException)
	for _, name := range exceptionTypes {
		class := func(c *vm.Context) (vm.Value, error) { return callBuiltin(c, defineException, vm.String(name)) }
		builtins = append(builtins, vm.Builtin{Name: name, Load: class}, vm.Builtin{Name: name + "Class", Load: class})
	}
	return builtins
}

func traceOf(c *vm.Context, args []vm.Value) (vm.Value, error) {
	thrown := vm.Thrown(args[0])
	if thrown == nil {
		thrown = &vm.Exception{}
	}
	return c.NewString(thrown.TraceText())
}
