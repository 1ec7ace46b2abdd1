package codegen

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Routines work on text in chunks of two words, and may read past its end as long as they stay on its page.
const (
	chunk       = 2 * machine.WordSize
	minPageSize = 4096
	// maxAppended leaves longer copies to Go, which is quicker at them.
	maxAppended = 256
	// masks has, n bytes before its middle, the chunk that keeps the first n bytes of another.
	masks = "\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff" +
		"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
)

// loadText loads a string argument.
func (r routine) loadText(index int, start, length asm.Register) {
	r.Load(start, r.tagOf(index))
	r.Load(length, r.bitsOf(index))
	r.Binary(ir.ShiftRightUnsigned, length, length, asm.Constant(vm.LengthShift))
}

// ensureSlack sees to it that a chunk can be read from anywhere in a string, or from its end. A string that ends too
// near the end of its page is copied to one of the state's spare places if it is short, and else declined.
// To decline them all would slow a script for good whenever one of its constants happened to lie there.
func (r routine) ensureSlack(start, length asm.Register, place int) {
	copying := r.NewLabel()
	again := r.NewLabel()
	copied := r.NewLabel()
	done := r.NewLabel()
	r.LoadAddress(r.Bits, asm.Address{Base: start, Index: length, Scale: 1, Offset: -1})
	r.Binary(ir.And, r.Bits, r.Bits, asm.Constant(minPageSize-1))
	r.Branch(ir.NotBelow, r.Bits, asm.Constant(minPageSize-chunk), copying)
	r.Bind(done)
	r.Later(func() {
		spare := machine.OffsetSpareText(place)
		r.Bind(copying)
		r.require(ir.LessEqual, length, asm.Constant(machine.MaxSpareText))
		r.Move(r.Tag, asm.In(length))
		r.Bind(again)
		r.Branch(ir.Equal, r.Tag, asm.Constant(0), copied)
		r.Binary(ir.Sub, r.Tag, r.Tag, asm.Constant(1))
		r.LoadByte(r.Bits, asm.Address{Base: start, Index: r.Tag, Scale: 1})
		r.StoreByte(asm.Address{Base: r.State, Index: r.Tag, Scale: 1, Offset: spare}, asm.In(r.Bits))
		r.Jump(again)
		r.Bind(copied)
		r.LoadAddress(start, r.inState(spare))
		r.Jump(done)
	})
}

// loadArena loads the address of the arena for strings of some length. It changes Bits.
func (r routine) loadArena(arena, length asm.Register) {
	r.Load(arena, r.inState(machine.OffsetArenas))
	r.LoadAddress(r.Bits, asm.At(arena, vm.ArenaRecordSize))
	r.Select(ir.LessEqual, arena, arena, r.Bits, length, asm.Constant(vm.MaxWordString))
}

// loadMasked loads the first bytes of a chunk, at most all, with zeros after them.
func (r routine) loadMasked(words [2]asm.Register, start, length asm.Register) {
	// masks is a constant, whose bytes stay at one address for the life of the process.
	r.Move(r.Bits, asm.Constant(uintptr(unsafe.Pointer(unsafe.StringData(masks)))+chunk))
	r.Binary(ir.Sub, r.Bits, r.Bits, asm.In(length))
	for i, word := range words {
		r.Load(word, asm.At(start, i*machine.WordSize))
		r.Load(r.Tag, asm.At(r.Bits, i*machine.WordSize))
		r.Binary(ir.And, word, word, asm.In(r.Tag))
	}
}

// copyChunks may write up to a chunk too much.
func (r routine) copyChunks(to, from, length, offset asm.Register) {
	again := r.NewLabel()
	r.Move(offset, asm.Constant(0))
	r.Bind(again)
	for word := 0; word < chunk; word += machine.WordSize {
		r.Load(r.Bits, asm.Address{Base: from, Index: offset, Scale: 1, Offset: word})
		r.Store(asm.Address{Base: to, Index: offset, Scale: 1, Offset: word}, asm.In(r.Bits))
	}
	r.Binary(ir.Add, offset, offset, asm.Constant(chunk))
	r.Branch(ir.Less, offset, asm.In(length), again)
}

// concat joins two strings.
func (r routine) concat() {
	left := r.General[0]
	leftLength := r.General[1]
	right := r.General[2]
	rightLength := r.General[3]
	onlyLeft := r.NewLabel()
	onlyRight := r.NewLabel()
	r.loadText(0, left, leftLength)
	r.loadText(1, right, rightLength)
	r.Branch(ir.Equal, rightLength, asm.Constant(0), onlyLeft)
	r.Branch(ir.Equal, leftLength, asm.Constant(0), onlyRight)
	r.ensureSlack(right, rightLength, 1)
	r.join(left, leftLength, right, rightLength)

	r.Bind(onlyLeft)
	r.returnValueAt(r.tagOf(0))
	r.Bind(onlyRight)
	r.returnValueAt(r.tagOf(1))
}

// The upper word of a product with tenthMultiplier, shifted right by tenthShift, is a tenth of any integer from 0 up.
const (
	tenthMultiplier = int64(0x6666666666666667)
	tenthShift      = 2
)

// concatInteger joins a string and the digits of an integer.
func (r routine) concatInteger() {
	left := r.General[0]
	leftLength := r.General[1]
	digits := r.General[2]
	count := r.General[3]
	r.writeDigits(1, digits, count)
	r.loadText(0, left, leftLength)
	r.join(left, leftLength, digits, count)
}

// integerConcat joins the digits of an integer and a string.
func (r routine) integerConcat() {
	digits := r.General[0]
	count := r.General[1]
	right := r.General[2]
	rightLength := r.General[3]
	r.writeDigits(0, digits, count)
	r.loadText(1, right, rightLength)
	// For a long result, join would look for room after its first argument, which here is no string.
	r.require(ir.LessEqual, rightLength, asm.Constant(vm.MaxArenaString-machine.MaxDigits))
	r.ensureSlack(right, rightLength, 1)
	r.join(digits, count, right, rightLength)
}

// integerText gives the digits of an integer, joined to nothing.
func (r routine) integerText() {
	digits := r.General[0]
	count := r.General[1]
	nothing := r.General[2]
	zero := r.General[3]
	r.writeDigits(1, digits, count)
	r.Move(nothing, asm.In(digits))
	r.Move(zero, asm.Constant(0))
	r.join(digits, count, nothing, zero)
}

// writeDigits writes those of an integer argument into the state, from the last to the first.
func (r routine) writeDigits(argument int, digits, count asm.Register) {
	rest := r.General[4]
	tenth := r.General[5]
	digit := r.General[6]
	end := r.inState(machine.OffsetDigits + machine.MaxDigits)
	prepend := func(character asm.Operand) {
		r.Binary(ir.Sub, digits, digits, asm.Constant(1))
		r.StoreByte(asm.At(digits, 0), character)
	}
	again, written := r.NewLabel(), r.NewLabel()
	r.LoadAddress(digits, end)
	r.Load(rest, r.bitsOf(argument))
	r.Branch(ir.NotLess, rest, asm.Constant(0), again)
	r.Binary(ir.Mul, rest, rest, asm.Constant(-1))
	r.require(ir.NotLess, rest, asm.Constant(0)) // the least integer has no opposite
	r.Bind(again)
	r.Binary(ir.MulHigh, tenth, rest, asm.Constant(tenthMultiplier))
	r.Binary(ir.ShiftRight, tenth, tenth, asm.Constant(tenthShift))
	r.Binary(ir.Mul, digit, tenth, asm.Constant(-10))
	r.LoadAddress(digit, asm.Address{Base: digit, Index: rest, Scale: 1, Offset: '0'})
	prepend(asm.In(digit))
	r.Move(rest, asm.In(tenth))
	r.Branch(ir.NotEqual, rest, asm.Constant(0), again)
	r.BranchOnMemory(ir.NotLess, r.bitsOf(argument), asm.Constant(0), written)
	prepend(asm.Constant(int('-')))
	r.Bind(written)

	r.LoadAddress(count, end)
	r.Binary(ir.Sub, count, count, asm.In(digits))
}

// join returns a text with some bytes after it, in the room that vm.Concat has left there or in its arena.
// If the result is too long for the arena, the text must be the first argument.
// It is given the first four general registers, and a chunk can be read past the bytes.
func (r routine) join(left, leftLength, right, rightLength asm.Register) {
	g := r.General
	total := g[4]
	end := g[5]
	arena := g[6]
	scratch := g[7]
	long := r.NewLabel()
	appending := r.NewLabel()
	r.Binary(ir.Add, total, leftLength, asm.In(rightLength))
	r.Binary(ir.Add, end, left, asm.In(leftLength))
	r.Branch(ir.NotLessEqual, total, asm.Constant(vm.MaxArenaString), long)

	inPlace := r.NewLabel()
	cursor := g[8]
	r.loadArena(arena, total)
	r.Load(cursor, asm.At(arena, vm.OffsetArenaCursor))
	r.LoadAddress(scratch, asm.Address{Base: cursor, Index: total, Scale: 1, Offset: chunk})
	r.BranchOnMemory(ir.Below, asm.At(arena, vm.OffsetArenaLimit), asm.In(scratch), r.decline)
	r.Branch(ir.Equal, end, asm.In(cursor), inPlace)
	r.ensureSlack(left, leftLength, 0)
	r.copyChunks(cursor, left, leftLength, scratch)
	r.Move(left, asm.In(cursor))
	r.Binary(ir.Add, end, left, asm.In(leftLength))
	r.Bind(inPlace)
	r.Binary(ir.Add, cursor, left, asm.In(total))
	// The cursor still points into the same block, so the store needs no barrier.
	r.Store(asm.At(arena, vm.OffsetArenaCursor), asm.In(cursor))
	leftBits := leftLength
	r.Binary(ir.ShiftLeft, leftBits, leftLength, asm.Constant(vm.LengthShift))
	r.Binary(ir.Or, leftBits, leftBits, asm.Constant(int(vm.KindString)))

	r.Bind(appending)
	r.copyChunks(end, right, rightLength, scratch)
	r.Binary(ir.ShiftLeft, rightLength, rightLength, asm.Constant(vm.LengthShift))
	r.Binary(ir.Add, r.Bits, leftBits, asm.In(rightLength))
	r.Move(r.Tag, asm.In(left))
	r.Return(0)

	header := g[8]
	r.Bind(long)
	r.require(ir.LessEqual, rightLength, asm.Constant(maxAppended))
	r.Load(scratch, r.bitsOf(0))
	r.Binary(ir.And, scratch, scratch, asm.Constant(vm.Growable))
	r.require(ir.NotEqual, scratch, asm.Constant(0))
	r.Load(header, asm.At(left, -machine.WordSize)) // the bytes used, and above them the capacity
	r.Binary(ir.And, scratch, header, asm.Constant(int64(1<<32-1)))
	r.require(ir.Equal, scratch, asm.In(leftLength))
	r.Binary(ir.ShiftRightUnsigned, scratch, header, asm.Constant(32))
	r.Binary(ir.Add, total, total, asm.Constant(chunk))
	r.require(ir.LessEqual, total, asm.In(scratch))
	r.Binary(ir.Add, header, header, asm.In(rightLength))
	r.Store(asm.At(left, -machine.WordSize), asm.In(header))
	r.Load(leftBits, r.bitsOf(0))
	r.Jump(appending)
}

// compareText says whether two strings of one length are the same or, for OtherText, whether they are not.
func (r routine) compareText(which machine.Routine) {
	g := r.General
	left := g[0]
	right := g[1]
	length := g[2]
	leftWords := [2]asm.Register{g[3], g[4]}
	rightWords := [2]asm.Register{g[5], g[6]}
	again := r.NewLabel()
	last := r.NewLabel()
	differ := r.NewLabel()
	r.loadText(0, left, length)
	r.Load(right, r.tagOf(1))
	r.ensureSlack(left, length, 0)
	r.ensureSlack(right, length, 1)
	r.Bind(again)
	r.Branch(ir.LessEqual, length, asm.Constant(chunk), last)
	r.Load(r.Bits, asm.At(left, 0))
	r.BranchOnMemory(ir.NotEqual, asm.At(right, 0), asm.In(r.Bits), differ)
	r.Binary(ir.Add, left, left, asm.Constant(machine.WordSize))
	r.Binary(ir.Add, right, right, asm.Constant(machine.WordSize))
	r.Binary(ir.Sub, length, length, asm.Constant(machine.WordSize))
	r.Jump(again)

	r.Bind(last)
	r.loadMasked(leftWords, left, length)
	r.loadMasked(rightWords, right, length)
	r.Branch(ir.NotEqual, leftWords[0], asm.In(rightWords[0]), differ)
	r.Branch(ir.NotEqual, leftWords[1], asm.In(rightWords[1]), differ)
	r.returnValue(vm.Bool(which == machine.SameText))
	r.Bind(differ)
	r.returnValue(vm.Bool(which != machine.SameText))
}
