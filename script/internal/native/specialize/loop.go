package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// The first pass of an innermost loop is built apart, before the loop, within these bounds. Whatever does
// not change from pass to pass is then already known inside the loop, so nothing needs hoisting.
const (
	maxPeeledInstructions = 200
	maxNodesForPeeling    = 4000
)

type loopKey struct {
	path        *path
	head        int
	inFirstPass bool
}

// loopGuess is what earlier attempts found that a loop does. A loop is built on the guess that it does no
// more, and the whole graph is built again if it did.
type loopGuess struct {
	kinds   map[int]vm.Kinds
	written regions
}

func (b *builder) loop(head, end int) {
	key := loopKey{b.path, head, b.inFirstPass}
	if b.loops[key] == nil {
		b.loops[key] = &loopGuess{kinds: map[int]vm.Kinds{}}
	}
	guess := b.loops[key]
	outerWritten := b.written
	b.written = 0
	b.arrive(head)

	// Code that is entered within this loop must first finish that pass, since a loop has only one way in.
	startsInside := b.caller == nil && head < b.graph.Start && b.graph.Start < end
	peels := b.isReachable() && !b.inFirstPass && !b.flow.hasInnerLoop(head) &&
		end-head <= maxPeeledInstructions && b.graph.NodeCount() <= maxNodesForPeeling
	if startsInside || peels {
		wasInFirstPass := b.inFirstPass
		b.inFirstPass = peels
		b.pass(head, end)
		b.inFirstPass = wasInFirstPass
		b.arrive(head)
		if peels {
			guess.written |= b.written
		}
	}
	outerWritten |= b.written
	if b.isReachable() {
		b.repeat(head, end, guess)
	}
	b.written |= outerWritten
}

// pass builds the body once, and leaves the edges back to its head pending.
func (b *builder) pass(head, end int) {
	b.instructions(head+1, end)
	b.goTo(end)
}

// repeat builds the loop itself: a head with a phi for each register that the body changes, the body, and the way back.
func (b *builder) repeat(head, end int, guess *loopGuess) {
	way := b.block
	b.close(way)
	b.enter(ir.NewBlock(way))
	top := b.block
	b.clobber(guess.written)
	clear(b.unshared) // a later part of the loop may share or change them
	b.written = 0

	var carried []int
	for register := range b.flow.assignedIn(head).All() {
		if b.flow.live[head].Has(register) {
			carried = append(carried, register)
			b.registers[register] = b.carry(b.registers[register], guess.kinds[register])
		}
	}
	atTop := slices.Clone(b.registers)
	b.beginInstruction(head)
	b.add(ir.Node{Op: ir.Poll, Exit: b.exitBefore(machine.Poll)})
	b.pass(head, end)

	for _, back := range b.pending[head] {
		b.close(back.block)
		back.block.LeadTo(top)
		for _, register := range carried {
			b.carryBack(top, atTop[register], back.registers[register], func(kinds vm.Kinds) {
				if guess.kinds[register] != 0 {
					kinds = anyKind // a third attempt is not worth it
				}
				guess.kinds[register] = kinds
				b.mustRetry = true
			})
		}
	}
	if len(b.pending[head]) > 0 {
		top.LoopEnd = b.graph.Blocks[len(b.graph.Blocks)-1]
		if b.written&^guess.written != 0 {
			guess.written |= b.written
			b.mustRetry = true
		}
	}
	delete(b.pending, head)
}

// carry returns the value of a register at the head of a loop that writes it.
func (b *builder) carry(entry value, guessed vm.Kinds) value {
	kinds := entry.kinds | guessed
	kind, oneKind := onlyKind(kinds)
	words := entry.Value
	if !oneKind || !scalars.Has(kind) {
		words.Tag = b.newPhi(ir.Pointer)
		b.extendPhi(words.Tag, entry.Tag)
	}
	if !oneKind || kinds&(booleans|numbers|texts) != 0 {
		words.Bits = b.newPhi(bitsRep(kinds))
		b.extendPhi(words.Bits, entry.Bits)
	}
	return newValue(words.Tag, words.Bits, kinds)
}

// carryBack completes the phis that carry made, or widens the guess if they cannot hold the value.
func (b *builder) carryBack(top *ir.Block, atTop, atEnd value, widen func(vm.Kinds)) {
	if atEnd.kinds&^atTop.kinds != 0 {
		widen(atTop.kinds | atEnd.kinds)
	}
	if b.mustRetry {
		return
	}
	if atTop.Tag.Block == top {
		b.extendPhi(atTop.Tag, atEnd.Tag)
	}
	if atTop.Bits.Block == top {
		b.extendPhi(atTop.Bits, atEnd.Bits)
	}
}
