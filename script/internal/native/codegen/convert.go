package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// receiverArgument is the place of a host function's first argument, after that of the function itself.
const receiverArgument = 1

// inEachByte returns a word whose bytes are all the same.
func inEachByte(b int) asm.Operand { return asm.Constant(int64(uint64(b) * 0x0101010101010101)) }

// requireLengthUpTo declines a string that is empty, or longer than some bytes.
func (r routine) requireLengthUpTo(length asm.Register, most int) {
	r.LoadAddress(r.Bits, asm.At(length, -1))
	r.require(ir.Below, r.Bits, asm.Constant(most))
}

// recase changes the case of the 26 letters from first on, in a string of ASCII that is no longer than a chunk.
// It works on eight bytes at once, and puts the result in the arena.
func (r routine) recase(first int) {
	const highBit, letters, caseBitShift = 0x80, 26, 2
	g := r.General
	text := g[0]
	length := g[1]
	arena := g[2]
	cursor := g[3]
	fromFirst := g[4]
	pastLast := g[5]
	words := [2]asm.Register{g[6], g[7]}
	r.loadText(receiverArgument, text, length)
	r.requireLengthUpTo(length, chunk)
	r.ensureSlack(text, length, 0)
	r.loadMasked(words, text, length)
	r.Binary(ir.Or, fromFirst, words[0], asm.In(words[1]))
	r.Binary(ir.And, fromFirst, fromFirst, inEachByte(highBit))
	r.require(ir.Equal, fromFirst, asm.Constant(0))

	r.loadArena(arena, length)
	r.Load(cursor, asm.At(arena, vm.OffsetArenaCursor))
	r.LoadAddress(fromFirst, asm.At(cursor, chunk))
	r.BranchOnMemory(ir.Below, asm.At(arena, vm.OffsetArenaLimit), asm.In(fromFirst), r.decline)
	for i, word := range words {
		// The first sum sets the high bit of each byte from the first letter on, and the second past the last.
		// Where they differ the byte is a letter, and that bit is moved to where its case is.
		r.Binary(ir.Add, fromFirst, word, inEachByte(highBit-first))
		r.Binary(ir.Add, pastLast, word, inEachByte(highBit-first-letters))
		r.Binary(ir.Xor, fromFirst, fromFirst, asm.In(pastLast))
		r.Binary(ir.And, fromFirst, fromFirst, inEachByte(highBit))
		r.Binary(ir.ShiftRightUnsigned, fromFirst, fromFirst, asm.Constant(caseBitShift))
		r.Binary(ir.Xor, word, word, asm.In(fromFirst))
		r.Store(asm.At(cursor, i*machine.WordSize), asm.In(word))
	}
	// The cursor still points into the same block, so the store needs no barrier.
	r.Binary(ir.Add, length, length, asm.In(cursor))
	r.Store(asm.At(arena, vm.OffsetArenaCursor), asm.In(length))
	r.Move(r.Tag, asm.In(cursor))
	r.Load(r.Bits, r.bitsOf(receiverArgument))
	r.Return(0)
}

// parseInteger reads a string of decimal digits, too few to overflow.
func (r routine) parseInteger() {
	const mostDigits = 18
	text := r.General[0]
	end := r.General[1]
	number := r.General[2]
	digit := r.General[3]
	again := r.NewLabel()
	r.loadText(receiverArgument, text, end)
	r.requireLengthUpTo(end, mostDigits)
	r.Binary(ir.Add, end, end, asm.In(text))
	r.Move(number, asm.Constant(0))
	r.Bind(again)
	r.LoadByte(digit, asm.At(text, 0))
	r.Binary(ir.Sub, digit, digit, asm.Constant(int('0')))
	r.require(ir.Below, digit, asm.Constant(10))
	r.Binary(ir.Mul, number, number, asm.Constant(10))
	r.Binary(ir.Add, number, number, asm.In(digit))
	r.Binary(ir.Add, text, text, asm.Constant(1))
	r.Branch(ir.NotEqual, text, asm.In(end), again)
	r.Move(r.Tag, asm.Constant(vm.TagInt))
	r.Move(r.Bits, asm.In(number))
	r.Return(0)
}
