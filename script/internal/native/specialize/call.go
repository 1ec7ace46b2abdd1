package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// maxGuessedCallees is how many different callees are worth a case each.
const maxGuessedCallees = 3

// codeOf returns the address of a function's code. The value is known to be a function, and a constant node keeps
// its Target as the pointer that it was made from, so converting that back is sound, here and in knownCode.
func (b *builder) codeOf(function value) *ir.Node {
	if isConstant(function.Tag) && function.Tag.Target != nil {
		return pointerTo(b, vm.CodeOf((*vm.Function)(function.Tag.Target)))
	}
	return b.load(at(immutable, function.Tag, vm.OffsetCode), ir.Pointer)
}

// knownCode returns what a value runs, if it is a function and that is certain.
func (b *builder) knownCode(v value) *vm.Code {
	if v.is(vm.KindFunction) {
		if code := b.codeOf(v); isConstant(code) {
			return (*vm.Code)(code.Target)
		}
	}
	return nil
}

// expectCode requires v to be a function that runs some code, whichever closure of it.
func (b *builder) expectCode(v value, code *vm.Code) value {
	if code.Only != nil {
		only := b.constant(code.Only.Value())
		b.require(equal(v.Tag, only.Tag))
		return only
	}
	v = b.expect(v, vm.KindFunction)
	b.require(equal(b.codeOf(v), pointerTo(b, code)))
	b.assumeCode(v, code)
	return v
}

func (b *builder) assumeCode(function value, code *vm.Code) {
	b.remember(b.loadKey(at(immutable, function.Tag, vm.OffsetCode)), pointerTo(b, code))
}

func (b *builder) callValue(callee value, args []value) value {
	if code := b.knownCode(callee); code != nil {
		return b.callCode(code, callee, args, false)
	}
	cache := b.site().Cache()
	seen := b.seen()
	if len(cache.Entries) == 0 {
		return b.general()
	}
	p := plan{incomplete: seen.First()&^(functions|objects) != 0}
	if len(cache.Entries) > maxGuessedCallees {
		p.incomplete = seen.First() != functions
		p.add(func() value { return b.callUnknown(b.expect(callee, vm.KindFunction), args) })
		return b.specialized(p)
	}
	for _, entry := range cache.Entries {
		p.add(func() value {
			function := callee
			if entry.Kind == vm.KindObject {
				object := b.expectReceiver(callee, &entry)
				function = b.loadValue(b.slot(object, entry.Shape, entry.Slot, vm.CreateField), 0)
			}
			return b.callCode(entry.Callee, b.expectCode(function, entry.Callee), args, false)
		})
	}
	return b.specialized(p)
}

// methodPlaces are where native code can find a method by itself.
var methodPlaces = []vm.Place{vm.InSlot, vm.InClass, vm.InTable, vm.InHost}

// invoke builds a call to a method of args[0].
func (b *builder) invoke(name string, args []value) value {
	p := b.eachEntry(args[0], func(entry *vm.Entry) alternative {
		if entry.Callee == nil || !slices.Contains(methodPlaces, entry.Place) {
			return nil
		}
		return func() value {
			receiver := b.expectReceiver(args[0], entry)
			withReceiver := slices.Concat([]value{receiver}, args[1:])
			switch entry.Place {
			case vm.InSlot:
				return b.callMember(b.loadValue(b.slot(receiver, entry.Shape, entry.Slot, name), 0), entry, args[1:])
			case vm.InHost:
				return b.callHostAfter(fiberRoutine(entry.Callee, len(args)), entry.Callee, withReceiver)
			case vm.InClass:
				return b.callCode(entry.Callee, b.classMethod(receiver, entry), withReceiver, true)
			}
			return b.callTableMethod(entry, name, withReceiver)
		}
	})
	if b.needsLookup() {
		b.addMethodLookups(&p, name, args)
	}
	return b.specialized(p)
}

// callTableMethod calls the method that an entry has found in the table of the receiver's kind.
func (b *builder) callTableMethod(entry *vm.Entry, name string, args []value) value {
	return b.callMember(b.loadValue(b.tableSlot(entry, name), 0), entry, args)
}

func (b *builder) tableSlot(entry *vm.Entry, name string) address {
	table := b.as(b.loadedBuiltin(entry.Table), vm.KindObject)
	b.expectShape(table, entry.Next, false)
	return b.slot(table, entry.Next, entry.Slot, name)
}

// callMember calls a function that was read from the slot that an entry names.
func (b *builder) callMember(member value, entry *vm.Entry, args []value) value {
	if b.seen().Has(vm.Varied) {
		return b.callUnknown(b.expect(member, vm.KindFunction), args)
	}
	return b.callCode(entry.Callee, b.expectCode(member, entry.Callee), args, entry.Place != vm.InSlot)
}

// callCode calls a function whose code is known. The first argument may be the instruction's receiver.
func (b *builder) callCode(code *vm.Code, callee value, args []value, hasReceiver bool) value {
	switch {
	case !b.isReachable():
		return b.null()
	case code.IsBound():
		target := b.as(b.capture(callee, 0, 0), vm.KindFunction)
		args = slices.Concat([]value{b.capture(callee, 1, 0)}, args)
		if inner := b.knownCode(target); inner != nil && inner.Body != nil {
			return b.callCode(inner, target, args, false)
		}
		return b.callUnknown(target, args)
	case code.Body == nil:
		return b.intrinsic(code, args, hasReceiver)
	}
	task := machine.Call
	if code.Body.Variadic {
		task = machine.CallGathered
		fixed := code.Body.Params - 1
		rest := slices.Clone(args[min(fixed, len(args)):])
		if len(rest) > vm.MaxInlineElements {
			return b.general()
		}
		if !b.code.PassesRest() {
			args = append(b.exactly(fixed, args), b.newArray(rest, 0))
		}
	}
	passed := slices.Concat([]value{callee}, b.exactly(code.Body.Params, args))
	if b.shouldInline(code, passed) {
		return b.inline(code, passed)
	}
	exit := &ir.Exit{Task: task, Frame: b.frameDuring(), Callee: code.Only}
	if code.Only != nil {
		passed = passed[1:]
	}
	return b.callNative(pointerTo(b, code), exit, passed)
}

// exactly drops extra arguments, and supplies null for missing ones.
func (b *builder) exactly(count int, args []value) []value {
	return slices.Concat(args[:min(len(args), count)], slices.Repeat([]value{b.null()}, max(count-len(args), 0)))
}

func (b *builder) callHost(code *vm.Code, args []value) value {
	return b.callHostAfter(machine.NoRoutine, code, args)
}

// fiberRoutine returns the routine for a method whose receiver is known to have its class.
func fiberRoutine(method *vm.Code, arguments int) machine.Routine {
	switch which := method.Intrinsic(); {
	case which == vm.IntrinsicResume && arguments == 1:
		return machine.Resume
	case which == vm.IntrinsicResume:
		return machine.ResumeWith
	case which == vm.IntrinsicStep:
		return machine.Step
	case which == vm.IntrinsicIsAlive:
		return machine.IsAlive
	}
	return machine.NoRoutine
}

// callHostAfter calls a host function, unless a routine can do its work without leaving for Go.
func (b *builder) callHostAfter(routine machine.Routine, code *vm.Code, args []value) value {
	args = b.exactly(code.HostArguments(len(args)), args)
	areChecked := b.checkArguments(code, args)
	exit := &ir.Exit{Task: machine.Host, Frame: b.frameDuring(), Callee: code.Only, Routine: routine}
	if areChecked && routine == machine.NoRoutine && code.Intrinsic() != vm.IntrinsicYield {
		exit.Direct = code.HostFunc()
	}
	if exit.Direct != nil && len(args) <= machine.MaxShortcutArguments {
		exit.Shortcut = code.Shortcut()
	}
	if code.Intrinsic() == vm.IntrinsicYield {
		exit.Task = machine.Yield
		exit.Routine = machine.YieldBack
	}
	exit.ExpectsNoEffects = code.IsPure() && !b.seen().Has(vm.HadEffects)
	result := b.callWith(ir.Node{Op: ir.CallGo, Exit: exit}, args)
	if !exit.ExpectsNoEffects {
		b.clobber(everywhere)
	}
	return result
}

// checkArguments expects of a host function's arguments the kinds that they are likely to have and that it takes,
// and reports whether Go then has nothing left to check.
func (b *builder) checkArguments(code *vm.Code, args []value) (areChecked bool) {
	seen := b.seen()
	areChecked = true
	for i, arg := range args {
		accepted := code.AcceptedKinds(i)
		if arg.kinds&^accepted == 0 {
			continue
		}
		kind, oneKind := onlyKind(likely(arg, seen.Second()) & accepted)
		if oneKind && b.site().Failures() == 0 && !b.block.Rare {
			args[i] = b.expect(arg, kind)
		} else {
			areChecked = false
		}
	}
	return areChecked
}

func (b *builder) callUnknown(callee value, args []value) value {
	exit := &ir.Exit{Task: machine.Call, Frame: b.frameDuring()}
	code := b.load(at(immutable, callee.Tag, vm.OffsetCode), ir.Pointer)
	// Native code reads all its parameters, so the call passes null for those that the callees so far have had more.
	count := len(args)
	for _, entry := range b.site().Cache().Entries {
		if entry.Callee != nil && entry.Callee.Body != nil && !entry.Callee.Body.Variadic {
			count = max(count, entry.Callee.Body.Params)
		}
	}
	exit.Padding = count - len(args)
	return b.callNative(code, exit, slices.Concat([]value{callee}, b.exactly(count, args)))
}

func (b *builder) callNative(code *ir.Node, exit *ir.Exit, values []value) value {
	result := b.callWith(ir.Node{Op: ir.Call, Args: []*ir.Node{code}, Exit: exit}, values)
	b.clobber(everywhere)
	return result
}
