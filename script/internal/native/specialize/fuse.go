package specialize

import (
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Where each of some ways has made an object of its own, as in c ? [x, 0] : [0, y], the builder makes one object
// after they meet, from phis of their words. Then neither they nor it need be allocated.

// canFuse reports whether the values with which the current block is reached are such objects.
func (b *builder) canFuse(values []value) bool {
	blocks := make([]*ir.Node, len(values))
	for i, v := range values {
		if !v.is(vm.KindObject) {
			return false
		}
		blocks[i] = v.Tag
	}
	return b.areFusible(blocks, nil)
}

// areFusible requires of blocks that they are alike, that nothing else can lead to them from here on,
// and the same of any block that they hold. holders are the blocks that hold them.
func (b *builder) areFusible(blocks, holders []*ir.Node) bool {
	for i, block := range blocks {
		words := b.unshared[block]
		if words == nil || block.Imm != blocks[0].Imm || block.Block.Dominates(b.block) {
			return false
		}
		for _, word := range words {
			if !word.block.Dominates(b.block.Preds[i]) {
				return false
			}
		}
	}
	// Only the room for an array's numbers is followed, since nothing but its array ever holds that.
	for _, offset := range b.offsetsIn(blocks) {
		words := b.wordsAt(blocks, offset)
		switch {
		case pointIntoOwn(words, blocks):
		case offset == vm.HeaderSize+vm.OffsetData && holders == nil && b.areRoomsForNumbers(words, blocks):
		case slices.ContainsFunc(words, func(word *ir.Node) bool { return b.unshared.holds(word) }):
			return false
		}
	}
	return true
}

func (u unshared) holds(word *ir.Node) bool {
	block, _ := word.BlockOffset()
	return u[block] != nil
}

func (b *builder) areRoomsForNumbers(words, holders []*ir.Node) bool {
	return words[0].Op == ir.Allocate && words[0].Imm == int64(machine.NumberPool) && b.areFusible(words, holders)
}

// pointIntoOwn reports whether each word points to the same place in the block that it lies in.
func pointIntoOwn(words, blocks []*ir.Node) bool {
	_, first := words[0].BlockOffset()
	for i, word := range words {
		if block, offset := word.BlockOffset(); block != blocks[i] || offset != first {
			return false
		}
	}
	return true
}

// offsetsIn returns those that have been written in any of some unshared blocks, in order.
func (b *builder) offsetsIn(blocks []*ir.Node) (offsets []int) {
	for _, block := range blocks {
		offsets = slices.AppendSeq(offsets, maps.Keys(b.unshared[block]))
	}
	slices.Sort(offsets)
	return slices.Compact(offsets)
}

// wordsAt returns what each of some unshared blocks has at an offset.
func (b *builder) wordsAt(blocks []*ir.Node, offset int) []*ir.Node {
	words := make([]*ir.Node, len(blocks))
	for i, block := range blocks {
		words[i] = b.unshared[block][offset].node
		if words[i] == nil {
			words[i] = b.word(0)
		}
	}
	return words
}

func (b *builder) fuse(objects []value) value {
	blocks := make([]*ir.Node, len(objects))
	for i, v := range objects {
		blocks[i] = v.Tag
	}
	return b.reference(vm.KindObject, b.fuseBlocks(blocks))
}

func (b *builder) fuseBlocks(blocks []*ir.Node) *ir.Node {
	// An allocation may reach a safe point, so the inner one comes before the outer is half filled in.
	offsets := b.offsetsIn(blocks)
	fusedWords := make([]*ir.Node, len(offsets))
	for i, offset := range offsets {
		switch words := b.wordsAt(blocks, offset); {
		case pointIntoOwn(words, blocks):
		case b.unshared.holds(words[0]):
			fusedWords[i] = b.fuseBlocks(words)
		default:
			fusedWords[i] = b.phi(commonRep(words), words)
		}
	}
	fused := b.allocate(int(blocks[0].Imm))
	for i, offset := range offsets {
		word := fusedWords[i]
		op := ir.Store
		if word == nil {
			_, into := b.unshared[blocks[0]][offset].node.BlockOffset()
			word = b.binary(ir.Add, fused, b.word(into))
		} else if word.Rep == ir.Pointer && !isConstant(word) {
			op = ir.StorePointer
		}
		a := address{base: fused, offset: offset}
		b.noteStore(a, word)
		b.add(a.node(op, ir.NoResult, word))
	}
	return fused
}

// commonRep returns the representation for a phi of some words, among which a plain 0 can stand for any.
func commonRep(words []*ir.Node) ir.Rep {
	switch {
	case slices.ContainsFunc(words, func(word *ir.Node) bool { return word.Rep == ir.Pointer }):
		return ir.Pointer
	case slices.ContainsFunc(words, func(word *ir.Node) bool { return word.Rep == ir.Word }):
		return ir.Word
	}
	return ir.Float
}
