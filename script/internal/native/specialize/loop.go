package specialize

import (
	"math"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// The first pass of an innermost loop is built apart, before the loop, within these bounds. Whatever does
// not change from pass to pass is then already known inside the loop, so nothing needs hoisting.
const (
	maxPeeledInstructions = 150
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
	// kinds has what the registers that change come to hold, where the bytecode and the way in do not show it.
	kinds   map[int]vm.Kinds
	written regions
}

// loopState is what the passes of the loop being built have found.
type loopState struct {
	head, end int
	// hasFirstPass is set if a copy of the body stands before the loop, and isFirstPass within that.
	hasFirstPass, isFirstPass bool
	// writtenAtFirst has the regions that only that copy may change.
	writtenAtFirst regions
	// madeRoom has the instructions that have there made room in an array for all passes.
	madeRoom []int
	// firstNode is the lowest ID that a node of the current pass can have.
	firstNode int
	// counters are the phis that hold integers which only ever rise, or only ever fall.
	counters []*ir.Node
	// count is set once the pass has got past the test for going on, if the loop counts.
	count *countTest
}

// clobberInFirstPass is clobberOnly for a change that the later passes will not make.
func (b *builder) clobberInFirstPass(set regions) {
	written := b.written
	b.clobberOnly(set)
	b.written = written
	b.inLoop.writtenAtFirst |= set
}

func (b *builder) loop(head, end int) {
	key := loopKey{b.path, head, b.inFirstPass}
	if b.loops[key] == nil {
		b.loops[key] = &loopGuess{kinds: map[int]vm.Kinds{}}
	}
	guess := b.loops[key]
	outerWritten := b.written
	b.written = 0
	outerLoop := b.inLoop
	b.inLoop = &loopState{head: head, end: end}
	b.arrive(head)

	// Code that is entered within this loop must first finish that pass, since a loop has only one way in.
	startsInside := b.caller == nil && head < b.graph.Start && b.graph.Start < end
	peels := b.isReachable() && !b.inFirstPass && !b.flow.hasInnerLoop(head) &&
		usedSize(b.code.Sites[head:end]) <= maxPeeledInstructions && b.graph.NodeCount() <= maxNodesForPeeling
	if startsInside || peels {
		wasInFirstPass := b.inFirstPass
		b.inFirstPass = peels
		b.inLoop.hasFirstPass = peels
		b.inLoop.isFirstPass = peels
		b.inLoop.firstNode = b.graph.NodeCount()
		b.pass(head, end)
		b.inLoop.isFirstPass = false
		b.inFirstPass = wasInFirstPass
		b.arrive(head)
	}
	// Without a first pass to go by, a guess would cost another attempt, which is dear once calls are inlined.
	guess.written |= b.written
	if !peels && b.flow.hasCall(head, b.code.Sites) {
		guess.written = everywhere
	}
	outerWritten |= b.written | b.inLoop.writtenAtFirst
	if b.isReachable() {
		b.repeat(head, end, guess)
	}
	b.written |= outerWritten
	b.inLoop = outerLoop
}

// pass builds the body once, and leaves the edges back to its head pending.
func (b *builder) pass(head, end int) {
	b.inLoop.count = nil
	b.instructions(head+1, end)
	b.goTo(end)
}

// repeat builds the loop itself: a head with a phi for each register that the body changes, the body, and the way back.
func (b *builder) repeat(head, end int, guess *loopGuess) {
	way := b.block
	outerPreheader := b.preheader
	b.preheader = b.newPreheader(head, end)
	b.inLoop.firstNode = b.graph.NodeCount()
	b.close(way)
	b.enter(ir.NewBlock(way))
	top := b.block
	b.clobberOnly(guess.written)
	clear(b.unshared) // a later part of the loop may share or change them
	b.written = 0

	var carried []carriedValue
	trends, usuallyWritten := b.flow.trendsIn(head, b.code.Sites)
	for register := range b.flow.live[head].All() {
		if trends[register] == 0 {
			continue
		}
		c := carriedValue{register: register, atTop: b.registers[register]}
		if usuallyWritten.Has(register) || b.cautious || guess.kinds[register] != 0 {
			c.hasPhis = true
			c.atTop, c.float = b.carry(c.atTop, guess.kinds[register], trends[register])
			b.registers[register] = c.atTop
		}
		carried = append(carried, c)
	}
	b.beginInstruction(head)
	b.add(ir.Node{Op: ir.Poll, Exit: b.exitBefore(machine.Poll)})
	b.pass(head, end)
	b.preheader = outerPreheader

	for _, back := range b.pending[head] {
		b.close(back.block)
		back.block.LeadTo(top)
		for _, c := range carried {
			b.carryBack(top, c, back.registers[c.register], guess)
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

// carriedValue is a register that a loop writes, at the head of that loop.
type carriedValue struct {
	register int
	atTop    value
	// hasPhis is not set while the guess is that only ways which are never taken write the register.
	hasPhis bool
	// float is the phi of a mixed number's value as a double.
	float *ir.Node
}

// carry returns the value of a register at the head of a loop that writes it.
func (b *builder) carry(entry value, guessed vm.Kinds, changes trend) (atTop value, float *ir.Node) {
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
	atTop = newValue(words.Tag, words.Bits, kinds)
	// A counter that stays an integer has not overflowed, so it never gets behind its start.
	switch {
	case kinds == integers && changes == rises:
		b.bounded(words.Bits, span{b.spanOf(entry.Bits).least, math.MaxInt64})
		b.inLoop.counters = append(b.inLoop.counters, words.Bits)
	case kinds == integers && changes == falls:
		b.bounded(words.Bits, span{math.MinInt64, b.spanOf(entry.Bits).most})
		b.inLoop.counters = append(b.inLoop.counters, words.Bits)
	case kinds == numbers:
		float = b.newPhi(ir.Float)
		b.extendFloatPhi(float, entry)
		b.remember(floatKey(atTop), float)
	}
	return atTop, float
}

// carryBack completes the phis that carry made, or widens the guess if they cannot hold the value.
func (b *builder) carryBack(top *ir.Block, c carriedValue, atEnd value, guess *loopGuess) {
	isCovered := atEnd.kinds&^c.atTop.kinds == 0
	if !c.hasPhis {
		isCovered = atEnd.origin == c.atTop.origin
	}
	if !isCovered {
		kinds := c.atTop.kinds | atEnd.kinds
		if guess.kinds[c.register]&^numbers != 0 {
			kinds = anyKind // a further attempt is not worth it
		}
		guess.kinds[c.register] |= kinds
		b.mustRetry = true
	}
	if b.mustRetry || !c.hasPhis {
		return
	}
	if c.atTop.Tag.Block == top {
		b.extendPhi(c.atTop.Tag, atEnd.Tag)
	}
	if c.atTop.Bits.Block == top {
		b.extendPhi(c.atTop.Bits, atEnd.Bits)
	}
	if c.float != nil {
		b.extendFloatPhi(c.float, atEnd)
	}
}
