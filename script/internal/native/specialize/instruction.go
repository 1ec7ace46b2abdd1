package specialize

import (
	"strconv"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

func (b *builder) instruction(in *bytecode.Instr) {
	if line, word := b.code.ProfiledLine(b.pc); word != nil {
		b.store(ir.Store, at(profiledLine, b.pointer(word), 0), b.word(int(line)))
	}
	switch in.Op {
	case bytecode.Move:
		b.registers[in.A] = b.operand(in.B)
	case bytecode.Loop: // one that nothing jumps back to
	case bytecode.Jump:
		b.goTo(int(in.K))
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse, bytecode.JumpIfNull, bytecode.JumpIfNotNull:
		b.branch(in)
	case bytecode.Return:
		b.ret(b.operand(in.B))
	case bytecode.Throw:
		b.general()
		b.add(ir.Node{Op: ir.Return, Args: []*ir.Node{b.tag(0), b.word(0)}}) // never reached: Go unwinds the stack
		b.abandon()
	default:
		result := b.operation(in)
		if in.Op.HasResult() && b.isReachable() {
			b.noteCount(in)
			b.registers[in.A] = result
			if b.site().Failures() < maxFailures && in.Op != bytecode.GetBuiltin {
				b.guessResult(int(in.A))
			}
		}
	}
}

func (b *builder) inputs() []value {
	var inputs []value
	for _, operand := range b.code.Body.Code[b.pc].AppendInputs(nil) {
		inputs = append(inputs, b.operand(operand))
	}
	return inputs
}

// operation builds an instruction that goes on to the next.
func (b *builder) operation(in *bytecode.Instr) value {
	hasOverflowed := (isArithmetic(in.Op) || in.Op == bytecode.Negate) && b.seen().Result().Has(vm.KindBig)
	switch failures := b.site().Failures(); {
	case failures >= maxFailures:
		return b.general()
	case failures >= failuresToTolerate || hasOverflowed:
		return b.tolerantly(func() value { return b.specialCases(in) })
	}
	return b.specialCases(in)
}

func (b *builder) specialCases(in *bytecode.Instr) value {
	args := b.inputs()
	seen := b.seen()
	b.hoist(in, args)
	switch in.Op {
	case bytecode.GetGlobal:
		return b.loadValue(b.global(in.K), seen.Result())
	case bytecode.SetGlobal:
		b.storeValue(b.global(in.K), args[0])
		return b.null()
	case bytecode.GetBuiltin:
		return b.builtin(int(in.K))
	case bytecode.GetCapture:
		if in.K < vm.MaxBlockValues {
			return b.capture(args[0], int(in.K), seen.Result())
		}
	case bytecode.GetCell:
		return b.loadValue(b.cell(args[0].Tag, in.K), seen.Result())
	case bytecode.SetCell:
		b.storeValue(b.cell(args[0].Tag, in.K), args[1])
		return b.null()
	case bytecode.NewCell, bytecode.NewClosure, bytecode.NewArray, bytecode.NewObject,
		bytecode.NewInstance, bytecode.Bind:
		return b.create(in, args)
	case bytecode.GetField:
		return b.getField(args[0], b.code.Body.Names[in.K])
	case bytecode.SetField:
		return b.setField(args[0], b.code.Body.Names[in.K], args[1])
	case bytecode.GetIndex:
		return b.getIndex(args[0], args[1])
	case bytecode.SetIndex:
		return b.setIndex(args[0], args[1], args[2])
	case bytecode.Length:
		return b.specialized(b.lengths(args[0], seen.First(), objects|texts|binaries))
	case bytecode.Negate, bytecode.Complement:
		return b.negate(in.Op, args[0])
	case bytecode.Plus:
		return b.plus(args[0])
	case bytecode.Convert:
		return b.character(args[0])
	case bytecode.Not:
		return b.boolean(b.likelyTruth(args[0], seen.First()).negated())
	case bytecode.Is:
		return b.typeTest(args[0], bytecode.TypeTest(in.K))
	case bytecode.Call:
		return b.callValue(args[0], args[1:])
	case bytecode.Invoke:
		return b.invoke(b.code.Body.Names[in.K], args)
	}
	if in.Op >= bytecode.Add && in.Op <= bytecode.Compare {
		return b.operator(in.Op, args[0], args[1])
	}
	return b.general()
}

// callWith adds a call that passes values.
func (b *builder) callWith(call ir.Node, values []value) value {
	for _, v := range values {
		call.Args = append(call.Args, v.Tag, v.Bits)
		b.unshared.share(v.Tag)
	}
	b.add(call)
	result := unknown(
		b.add(ir.Node{Op: ir.ResultTag, Rep: ir.Pointer}),
		b.add(ir.Node{Op: ir.ResultBits, Rep: ir.Word}))
	if call.Op != ir.Assist && b.seen().Has(vm.Threw) {
		b.catchFrom(call.Exit, result)
	}
	return result
}

func (b *builder) ret(v value) {
	if b.caller != nil {
		b.returns = append(b.returns, b.leave(v))
		return
	}
	b.add(ir.Node{Op: ir.Return, Args: []*ir.Node{v.Tag, v.Bits}})
	b.abandon()
}

func (b *builder) typeTest(v value, test bytecode.TypeTest) value {
	if test != bytecode.IsArray {
		return b.boolean(b.hasKind(v, vm.TestedKinds(test)))
	}
	if !v.kinds.Has(vm.KindObject) {
		return b.constant(vm.Bool(false))
	}
	return b.firstOf(func() value {
		b.expectArray(v)
		return b.constant(vm.Bool(true))
	}, func() value {
		object := b.expect(v, vm.KindObject)
		wasMadeAsArray := b.load(at(bytes, b.familyOf(object), vm.OffsetIsArray), ir.Word)
		return b.boolean(b.isNonZero(b.binary(ir.Or, wasMadeAsArray, b.lengthOfAny(object))))
	}, just(b.constant(vm.Bool(false))))
}

func (b *builder) global(index int32) address {
	globals := b.load(at(layouts, nil, machine.OffsetGlobals), ir.Word)
	return at(b.regionNamed(bytecode.HiddenPrefix+strconv.Itoa(int(index))), globals, int(index)*vm.ValueSize)
}

// cell returns the address of what the cell of a variable holds.
func (b *builder) cell(cell *ir.Node, variable int32) address {
	return inBlock(b.regionNamed(bytecode.HiddenPrefix+"cell "+strconv.Itoa(int(variable))), cell, 0)
}

func (b *builder) builtin(index int) value {
	if v, ok := b.code.ConstantBuiltin(index); ok {
		return b.constant(v)
	}
	if !b.seen().Has(vm.Reached) {
		return b.general()
	}
	return b.loadedBuiltin(index)
}

// loadedBuiltin returns a built-in that each context loads for itself, and never changes afterwards.
func (b *builder) loadedBuiltin(index int) value {
	builtins := b.load(at(immutable, nil, machine.OffsetBuiltins), ir.Word)
	v := b.loadValue(at(immutable, builtins, index*vm.ValueSize), 0)
	b.guardBefore(b.isNonZero(v.Tag), machine.Unloaded)
	return b.within(v, anyKind&^nulls)
}

func (b *builder) capture(closure value, index int, seen vm.Kinds) value {
	v := b.loadValue(inBlock(immutable, closure.Tag, index), seen)
	if seen == vm.KindsOf(vm.KindCell) || seen == vm.KindsOf(vm.KindClass) {
		return b.within(v, seen) // what the compiler captures as a cell or a class always is one
	}
	return v
}
