package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// The arguments of the routines that stand for vm.Lookups.
const (
	objectArgument = 1 + iota
	nameArgument
	valueArgument
)

// lookup writes a routine that looks a name up in the vm's tables. It must stay the same as vm/table.go.
type lookup struct {
	routine
	// The name is described by these throughout.
	text, length, hash asm.Register
	head               [2]asm.Register
	// A search takes a table, and leaves the entry or else the number of the empty cell.
	table, entry, cell asm.Register
	// x and y last only from one step to the next.
	x, y asm.Register
}

func (r routine) lookup() lookup {
	g := r.General
	return lookup{
		routine: r, text: g[0], length: g[1], hash: g[2], head: [2]asm.Register{g[3], g[4]},
		table: g[5], entry: g[6], cell: g[7], x: g[8], y: g[9],
	}
}

func (l lookup) hashName() {
	long, hashed := l.NewLabel(), l.NewLabel()
	l.loadText(nameArgument, l.text, l.length)
	l.Branch(ir.NotLessEqual, l.length, asm.Constant(vm.KeyHeadSize), long)
	l.Move(l.x, asm.In(l.text))
	l.ensureSlack(l.x, l.length, 0)
	l.loadMasked(l.head, l.x, l.length)
	l.mix(l.head[0], l.head[1])
	l.Later(func() {
		l.Bind(long)
		l.hashLongName()
		l.Jump(hashed)
	})
	l.Bind(hashed)
	l.Binary(ir.Add, l.hash, l.hash, asm.In(l.length))
	l.Binary(ir.Mul, l.hash, l.hash, asm.Constant(int64(vm.HashMultiplier)))
	l.Binary(ir.ShiftRightUnsigned, l.hash, l.hash, asm.Constant(vm.HashShift))
}

// mix sets hash from two words, which are not in x or y.
func (l lookup) mix(first, second asm.Register) {
	seeds := vm.HashSeeds()
	l.Move(l.x, asm.Constant(int64(seeds[0])))
	l.Move(l.y, asm.Constant(int64(seeds[1])))
	l.Binary(ir.Xor, l.x, l.x, asm.In(first))
	l.Binary(ir.Xor, l.y, l.y, asm.In(second))
	l.Binary(ir.MulHigh, l.hash, l.x, asm.In(l.y))
	l.Binary(ir.Mul, l.x, l.x, asm.In(l.y))
	l.Binary(ir.Xor, l.hash, l.hash, asm.In(l.x))
}

func (l lookup) hashLongName() {
	// Nothing has been searched yet, so the registers of a search are free.
	offset := l.cell
	first := l.table
	second := l.entry
	l.Load(l.head[0], asm.At(l.text, 0))
	l.Load(l.head[1], asm.At(l.text, machine.WordSize))
	l.mix(l.head[0], l.head[1])
	l.eachPieceAfterHead(offset, vm.KeyHeadSize, func() {
		piece := asm.Address{Base: l.text, Index: offset, Scale: 1}
		l.Load(first, piece)
		l.Load(second, piece.Plus(machine.WordSize))
		l.Binary(ir.Xor, second, second, asm.In(l.hash))
		l.mix(first, second)
	})
}

// eachPieceAfterHead loops over the rest of a long name. The last piece may overlap the one before.
func (l lookup) eachPieceAfterHead(offset asm.Register, size int, body func()) {
	again, fits := l.NewLabel(), l.NewLabel()
	l.Move(offset, asm.Constant(vm.KeyHeadSize))
	l.Bind(again)
	l.LoadAddress(l.Bits, asm.At(l.length, -size))
	l.Branch(ir.LessEqual, offset, asm.In(l.Bits), fits)
	l.Move(offset, asm.In(l.Bits))
	l.Bind(fits)
	body()
	l.Binary(ir.Add, offset, offset, asm.Constant(size))
	l.Branch(ir.Less, offset, asm.In(l.length), again)
}

// search goes on if the table has the name, and else jumps.
func (l lookup) search(missing asm.Label) {
	try := l.NewLabel()
	next := l.NewLabel()
	found := l.NewLabel()
	l.Move(l.cell, asm.In(l.hash))
	l.Bind(try)
	l.Load(l.x, asm.At(l.table, vm.OffsetCellCount))
	l.Binary(ir.Sub, l.x, l.x, asm.Constant(1))
	l.Binary(ir.And, l.cell, l.cell, asm.In(l.x))
	l.Load(l.x, asm.At(l.table, vm.OffsetIndex))
	l.Load(l.entry, asm.Address{Base: l.x, Index: l.cell, Scale: machine.WordSize})
	l.Branch(ir.Equal, l.entry, asm.Constant(0), missing)
	l.Binary(ir.ShiftRightUnsigned, l.x, l.entry, asm.Constant(vm.HashShift))
	l.Branch(ir.NotEqual, l.x, asm.In(l.hash), next)
	l.Binary(ir.And, l.entry, l.entry, asm.Constant(int64(1<<vm.HashShift-1)))
	l.Binary(ir.Sub, l.entry, l.entry, asm.Constant(1))
	l.locateEntry()
	for i, word := range l.head {
		l.BranchOnMemory(ir.NotEqual, asm.At(l.entry, vm.OffsetKeyHead+i*machine.WordSize), asm.In(word), next)
	}
	l.BranchOnMemory(ir.NotEqual, asm.At(l.entry, vm.OffsetKeyLength), asm.In(l.length), next)
	long := l.NewLabel()
	l.Branch(ir.NotLessEqual, l.length, asm.Constant(vm.KeyHeadSize), long)
	l.Bind(found)

	l.Later(func() {
		l.Bind(long)
		key, offset := l.x, l.y
		l.Load(key, asm.At(l.entry, vm.OffsetKey))
		l.Branch(ir.Equal, key, asm.In(l.text), found)
		l.eachPieceAfterHead(offset, machine.WordSize, func() {
			l.Load(l.Bits, asm.Address{Base: key, Index: offset, Scale: 1})
			l.Load(l.Tag, asm.Address{Base: l.text, Index: offset, Scale: 1})
			l.Branch(ir.NotEqual, l.Bits, asm.In(l.Tag), next)
		})
		l.Jump(found)

		l.Bind(next)
		l.Binary(ir.Add, l.cell, l.cell, asm.Constant(1))
		l.Jump(try)
	})
}

// locateEntry turns the number in entry, which counts from 0, into an address.
func (l lookup) locateEntry() {
	l.Binary(ir.ShiftRightUnsigned, l.y, l.entry, asm.Constant(vm.ChunkShift))
	l.Binary(ir.Mul, l.y, l.y, asm.Constant(vm.SliceSize))
	l.Load(l.x, asm.At(l.table, vm.OffsetChunks))
	l.Load(l.x, asm.Address{Base: l.x, Index: l.y, Scale: 1})
	l.Binary(ir.And, l.entry, l.entry, asm.Constant(vm.ChunkEntries-1))
	l.Binary(ir.Mul, l.entry, l.entry, asm.Constant(vm.EntrySize))
	l.Binary(ir.Add, l.entry, l.entry, asm.In(l.x))
}

// addEntry follows a search that has failed, and leaves the value null. Only Go makes a table grow.
func (l lookup) addEntry() {
	l.Load(l.entry, asm.At(l.table, vm.OffsetEntryCount))
	l.BranchOnMemory(ir.Equal, asm.At(l.table, vm.OffsetEntryRoom), asm.In(l.entry), l.decline)
	l.Binary(ir.Add, l.y, l.entry, asm.Constant(1))
	l.Store(asm.At(l.table, vm.OffsetEntryCount), asm.In(l.y))
	l.Binary(ir.ShiftLeft, l.hash, l.hash, asm.Constant(vm.HashShift))
	l.Binary(ir.Or, l.y, l.y, asm.In(l.hash))
	l.Load(l.x, asm.At(l.table, vm.OffsetIndex))
	l.Store(asm.Address{Base: l.x, Index: l.cell, Scale: machine.WordSize}, asm.In(l.y))
	l.locateEntry()
	for i, word := range l.head {
		l.Store(asm.At(l.entry, vm.OffsetKeyHead+i*machine.WordSize), asm.In(word))
	}
	l.Store(asm.At(l.entry, vm.OffsetKeyLength), asm.In(l.length))
	l.storePointer(asm.At(l.entry, vm.OffsetKey), asm.In(l.text))
}
