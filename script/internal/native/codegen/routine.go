package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// routine writes one of machine's routines. It may use any register.
type routine struct {
	writer
	decline asm.Label
}

func (w writer) routine(which machine.Routine) {
	r := routine{w, w.NewLabel()}
	r.OpenFrame(0)
	switch which {
	case machine.Concat:
		r.concat()
	case machine.SameText, machine.OtherText:
		r.compareText(which)
	case machine.GetEntry:
		r.getEntry()
	case machine.SetEntry:
		r.setEntry()
	case machine.YieldBack:
		r.yield()
	case machine.Resume, machine.ResumeWith, machine.Step:
		r.resume(which)
	case machine.IsAlive:
		r.isAlive()
	}
	r.Bind(r.decline)
	r.Move(r.Tag, asm.Constant(machine.Declined))
	r.Return(0)
}

func (r routine) tagOf(argument int) asm.Address {
	return r.onStack(machine.WordSize + argument*vm.ValueSize)
}

func (r routine) bitsOf(argument int) asm.Address { return r.tagOf(argument).Plus(vm.OffsetBits) }

func (r routine) require(cond ir.Cond, x asm.Register, y asm.Operand) {
	r.Branch(cond.Negated(), x, y, r.decline)
}

func (r routine) returnValue(scalar vm.Value) {
	tag, bits := vm.Words(scalar)
	r.Move(r.Tag, asm.Constant(uintptr(tag)))
	r.Move(r.Bits, asm.Constant(int64(bits)))
	r.Return(0)
}

func (r routine) returnValueAt(at asm.Address) {
	r.Load(r.Tag, at)
	r.Load(r.Bits, at.Plus(vm.OffsetBits))
	r.Return(0)
}

// findEntry looks in an object's dictionary for a string, and returns the address of its value.
func (r routine) findEntry(missing asm.Label) asm.Address {
	g := r.General
	dictionary := g[0]
	key := g[1]
	length := g[2]
	digest := [2]asm.Register{g[3], g[4]}
	x := g[5]
	y := g[6]
	entry := g[7]
	r.Load(dictionary, r.tagOf(0))
	for _, offset := range []int{vm.OffsetExtension, vm.OffsetDictionary} {
		r.Load(dictionary, asm.At(dictionary, offset))
		r.require(ir.NotEqual, dictionary, asm.Constant(0))
	}
	r.BranchOnMemory(ir.Equal, asm.At(dictionary, vm.OffsetIsPlain), asm.Constant(0), r.decline)
	r.loadText(1, key, length)
	r.Binary(ir.Sub, x, length, asm.Constant(1))
	r.require(ir.Below, x, asm.Constant(vm.MaxShortKey))
	r.requireSlack(key, length)
	r.loadMasked(digest, key, length)

	// From here on this is the vm's dictionary.bucket and dictionary.link, and it must stay the same as they.
	for i, seeded := range []asm.Register{x, y} {
		r.Load(seeded, asm.At(dictionary, vm.OffsetSeeds+i*machine.WordSize))
		r.Binary(ir.Xor, seeded, seeded, asm.In(digest[i]))
	}
	r.Binary(ir.MulHigh, entry, x, asm.In(y))
	r.Binary(ir.Mul, x, x, asm.In(y))
	r.Binary(ir.Xor, x, x, asm.In(entry))
	r.Load(y, asm.At(dictionary, vm.OffsetBucketCount))
	r.Binary(ir.Sub, y, y, asm.Constant(1))
	r.Binary(ir.And, x, x, asm.In(y))
	r.Load(y, asm.At(dictionary, vm.OffsetBuckets))
	r.Load(entry, asm.Address{Base: y, Index: x, Scale: machine.WordSize})
	r.Load(y, asm.At(dictionary, vm.OffsetEntries))

	try := r.NewLabel()
	next := r.NewLabel()
	at := asm.At(entry, -vm.EntrySize) // entries count from 1
	r.Bind(try)
	r.Branch(ir.Equal, entry, asm.Constant(0), missing)
	r.Binary(ir.Mul, entry, entry, asm.Constant(vm.EntrySize))
	r.Binary(ir.Add, entry, entry, asm.In(y))
	r.BranchOnMemory(ir.NotEqual, at.Plus(vm.OffsetDigest), asm.In(digest[0]), next)
	r.BranchOnMemory(ir.NotEqual, at.Plus(vm.OffsetDigest+machine.WordSize), asm.In(digest[1]), next)
	r.BranchOnMemory(ir.NotEqual, at.Plus(vm.OffsetKeyLength), asm.In(length), next)
	r.Later(func() {
		r.Bind(next)
		r.Load(entry, at.Plus(vm.OffsetNextEntry))
		r.Jump(try)
	})
	return at.Plus(vm.OffsetEntryValue)
}

func (r routine) getEntry() {
	missing := r.NewLabel()
	r.returnValueAt(r.findEntry(missing))
	r.Bind(missing)
	r.returnValue(vm.Value{})
}

func (r routine) setEntry() {
	at := r.findEntry(r.decline)
	word := r.General[0]
	r.Load(word, r.tagOf(2))
	r.storePointer(at, asm.In(word))
	r.Load(word, r.bitsOf(2))
	r.Store(at.Plus(vm.OffsetBits), asm.In(word))
	r.returnValue(vm.Value{})
}
