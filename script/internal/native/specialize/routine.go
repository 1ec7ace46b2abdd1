package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// routineFor returns the routine that stands for an intrinsic, and the kinds of the arguments that it takes.
func routineFor(which vm.Intrinsic) (machine.Routine, []vm.Kind) {
	switch which {
	case vm.IntrinsicToLower:
		return machine.LowerCase, []vm.Kind{vm.KindString}
	case vm.IntrinsicToUpper:
		return machine.UpperCase, []vm.Kind{vm.KindString}
	case vm.IntrinsicParseInt:
		return machine.ParseInteger, []vm.Kind{vm.KindString}
	case vm.IntrinsicIntegerText:
		return machine.IntegerText, []vm.Kind{vm.KindInt}
	case vm.IntrinsicHasMethod:
		return machine.HasMethod, []vm.Kind{vm.KindObject, vm.KindString}
	}
	return machine.HasField, []vm.Kind{vm.KindObject, vm.KindString}
}

// operatorRoutine returns the routine, if there is one, for an operator whose receiver is known to be a host's value.
func operatorRoutine(operator *vm.Code) machine.Routine {
	switch operator.Intrinsic() {
	case vm.IntrinsicAddScaled:
		return machine.AddScaled
	case vm.IntrinsicSubtractScaled:
		return machine.SubtractScaled
	case vm.IntrinsicMultiplyScaled:
		return machine.MultiplyScaled
	case vm.IntrinsicCompareScaled:
		return machine.CompareScaled
	}
	return machine.NoRoutine
}

// throughRoutine plans a call to a host function that a routine mostly spares.
func (b *builder) throughRoutine(code *vm.Code, args []value, kinds []vm.Kinds) (p plan) {
	routine, taken := routineFor(code.Intrinsic())
	if len(args) != len(taken) {
		return p
	}
	for i, kind := range taken {
		if !kinds[i].Has(kind) {
			return p
		}
	}
	p.incomplete = kinds[0] != vm.KindsOf(taken[0])
	p.add(func() value {
		checked := make([]value, len(args))
		for i, kind := range taken {
			checked[i] = b.expect(args[i], kind)
		}
		return b.callHostAfter(routine, code, checked)
	})
	return p
}
