package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// follow loads the object, and then the pointer at each offset in turn.
func (l lookup) follow(to asm.Register, offsets ...int) {
	l.Load(to, l.tagOf(objectArgument))
	for _, offset := range offsets {
		l.Load(to, asm.At(to, offset))
	}
}

// branchIfDictionary leaves the object's shape in y.
func (l lookup) branchIfDictionary(to asm.Label) {
	l.follow(l.y, vm.OffsetShape)
	l.LoadByte(l.x, asm.At(l.y, vm.OffsetIsDictionary))
	l.Branch(ir.NotEqual, l.x, asm.Constant(0), to)
}

func (l lookup) searchDictionary(missing asm.Label) {
	l.follow(l.table, vm.OffsetExtension, vm.OffsetDictionary)
	l.search(missing)
}

// searchSlots looks among the fields of the shape in y.
func (l lookup) searchSlots(missing asm.Label) {
	l.Load(l.table, asm.At(l.y, vm.OffsetSlots))
	l.require(ir.NotEqual, l.table, asm.Constant(0))
	l.search(missing)
}

// slotOfEntry returns the address of the field that an entry of a shape's table stands for.
func (l lookup) slotOfEntry() asm.Address {
	slot, values := l.cell, l.table
	inBlock := l.NewLabel()
	l.Load(slot, asm.At(l.entry, vm.OffsetSlot))
	l.follow(values)
	l.Binary(ir.Add, values, values, asm.Constant(vm.HeaderSize))
	l.follow(l.x, vm.OffsetShape, vm.OffsetFamily, vm.OffsetInline)
	l.Branch(ir.Less, slot, asm.In(l.x), inBlock)
	l.Binary(ir.Sub, slot, slot, asm.In(l.x))
	l.follow(values, vm.OffsetExtension, vm.OffsetOverflow)
	l.Bind(inBlock)
	l.Binary(ir.Add, slot, slot, asm.In(slot)) // a value is two words
	l.LoadAddress(values, asm.Address{Base: values, Index: slot, Scale: machine.WordSize})
	return asm.At(values, 0)
}

func (l lookup) ownField() {
	dictionary, missing := l.NewLabel(), l.NewLabel()
	l.hashName()
	l.branchIfDictionary(dictionary)
	l.searchSlots(missing)
	l.returnValueAt(l.slotOfEntry())

	l.Bind(dictionary)
	l.searchDictionary(missing)
	l.eachWordOfFound(func(word asm.Address) { l.Store(word, asm.In(l.x)) })
	l.Store(l.inState(machine.OffsetFoundEntry), asm.In(l.entry))
	l.returnValueAt(asm.At(l.entry, vm.OffsetEntryValue))

	l.Bind(missing)
	l.returnValue(vm.Value{})
}

// eachWordOfFound visits the words that machine.Found is known by, with what the arguments have for each in x.
func (l lookup) eachWordOfFound(visit func(word asm.Address)) {
	l.Load(l.x, l.tagOf(objectArgument))
	visit(l.inState(machine.OffsetFoundObject))
	l.Load(l.x, l.tagOf(nameArgument))
	visit(l.inState(machine.OffsetFoundKeyTag))
	l.Load(l.x, l.bitsOf(nameArgument))
	visit(l.inState(machine.OffsetFoundKeyBits))
}

func (l lookup) hasField() {
	dictionary, missing := l.NewLabel(), l.NewLabel()
	l.hashName()
	l.branchIfDictionary(dictionary)
	l.searchSlots(missing)
	l.returnValue(vm.Bool(true))

	l.Bind(dictionary)
	l.searchDictionary(missing)
	l.returnValue(vm.Bool(true))

	l.Bind(missing)
	l.returnValue(vm.Bool(false))
}

func (l lookup) hasMethod() {
	inFields := l.NewLabel()
	dictionary := l.NewLabel()
	none := l.NewLabel()
	l.hashName()
	l.searchMethods(inFields)
	l.returnValue(vm.Bool(true))

	l.Bind(inFields)
	l.branchIfDictionary(dictionary)
	l.searchSlots(none)
	l.returnTrueIfFunction(l.slotOfEntry(), none)

	l.Bind(dictionary)
	l.searchDictionary(none)
	l.returnTrueIfFunction(asm.At(l.entry, vm.OffsetEntryValue), none)

	l.Bind(none)
	l.returnValue(vm.Bool(false))
}

func (l lookup) returnTrueIfFunction(at asm.Address, other asm.Label) {
	l.BranchOnMemory(ir.NotEqual, at.Plus(vm.OffsetBits), asm.Constant(int(vm.KindFunction)), other)
	l.Load(l.x, at)
	l.Branch(ir.BelowEqual, l.x, asm.Constant(vm.LastTag), other)
	l.returnValue(vm.Bool(true))
}

// searchMethods looks among those of the object's class, if it has one.
func (l lookup) searchMethods(missing asm.Label) {
	l.follow(l.table, vm.OffsetShape, vm.OffsetFamily, vm.OffsetLayout)
	l.Branch(ir.Equal, l.table, asm.Constant(0), missing)
	l.Load(l.table, asm.At(l.table, vm.OffsetMethodPlaces))
	l.search(missing)
}

func (l lookup) classMethod() {
	dictionary := l.NewLabel()
	inClass := l.NewLabel()
	none := l.NewLabel()
	l.hashName()
	l.branchIfDictionary(dictionary)
	l.searchSlots(inClass)
	l.Jump(none)
	l.Bind(dictionary)
	l.searchDictionary(inClass)
	l.Bind(none)
	l.returnValue(vm.Value{})

	l.Bind(inClass)
	l.searchMethods(none)
	l.Load(l.x, asm.At(l.entry, vm.OffsetSlot))
	l.follow(l.y, vm.HeaderSize, vm.OffsetMethods) // an instance's first value is its class
	l.Load(l.Tag, asm.Address{Base: l.y, Index: l.x, Scale: machine.WordSize})
	l.Move(l.Bits, asm.Constant(int(vm.KindFunction)))
	l.Return(0)
}

func (l lookup) setField() {
	dictionary := l.NewLabel()
	absent := l.NewLabel()
	inEntry := l.NewLabel()
	notJustFound := l.NewLabel()
	noTransition := l.NewLabel()
	inSlot := l.NewLabel()
	l.eachWordOfFound(func(word asm.Address) { l.BranchOnMemory(ir.NotEqual, word, asm.In(l.x), notJustFound) })
	l.Load(l.entry, l.inState(machine.OffsetFoundEntry))
	l.Jump(inEntry)

	l.Bind(notJustFound)
	l.hashName()
	l.branchIfDictionary(dictionary)

	// A name that leads to another shape is not among the fields of this one.
	l.Load(l.table, asm.At(l.y, vm.OffsetTransitions))
	l.Branch(ir.Equal, l.table, asm.Constant(0), noTransition)
	l.search(noTransition)
	l.follow(l.y)
	l.Load(l.x, asm.At(l.y, vm.OffsetShape))
	l.LoadByte(l.x, asm.At(l.x, vm.OffsetHasRoom))
	l.require(ir.NotEqual, l.x, asm.Constant(0))
	l.Load(l.x, asm.At(l.entry, vm.OffsetNextShape))
	l.Store(asm.At(l.y, vm.OffsetShape), asm.In(l.x)) // a shape needs no barrier: its program keeps it alive
	l.Jump(inSlot)

	l.Bind(noTransition)
	l.follow(l.y, vm.OffsetShape)
	l.searchSlots(l.decline)
	l.Bind(inSlot)
	l.storeValue(l.slotOfEntry())

	l.Bind(absent)
	l.addEntry()
	l.Jump(inEntry)
	l.Bind(dictionary)
	l.searchDictionary(absent)
	l.Bind(inEntry)
	l.storeValue(asm.At(l.entry, vm.OffsetEntryValue))
}

// storeValue stores the last argument, and returns.
func (l lookup) storeValue(at asm.Address) {
	l.Load(l.x, l.tagOf(valueArgument))
	l.storePointer(at, asm.In(l.x))
	l.Load(l.x, l.bitsOf(valueArgument))
	l.Store(at.Plus(vm.OffsetBits), asm.In(l.x))
	l.returnValue(vm.Value{})
}
