package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// A grid or a vector that starts with zeros soon holds nothing but doubles, except perhaps at an edge. Yet its
// feedback has integers for good, and a formula over it would branch on the kind of every operand and every result.
//
// So such a formula is built twice. The first copy takes every mixed number for a double. Where that fails, the
// second starts again from the first instruction, which it may, since a formula only reads and calculates.

const (
	// minMixedOperators is how many a formula must have to be worth a second copy.
	minMixedOperators = 2
	// maxFormula is in instructions.
	maxFormula = 64
)

// mixedFormula returns the end of such a formula that starts at an instruction, or else that instruction.
func (b *builder) mixedFormula(start int) (end int) {
	// What the first pass of a loop loads must stay known, which it would not if either copy could have loaded it.
	if b.inFirstPass || b.block.Rare {
		return start
	}
	end = start
	mixedOperators := 0
	for pc := start; pc < start+maxFormula && b.belongsToFormula(pc); pc++ {
		if pc > start && len(b.pending[pc]) > 0 {
			break
		}
		seen := b.code.Sites[pc].Seen()
		if isArithmetic(b.code.Body.Code[pc].Op) && (seen.First() == numbers || seen.Second() == numbers) {
			mixedOperators++
			end = pc + 1
		}
	}
	if mixedOperators < minMixedOperators {
		return start
	}
	return end
}

func isArithmetic(op bytecode.Op) bool { return op >= bytecode.Add && op <= bytecode.ShiftRight }

func (b *builder) belongsToFormula(pc int) bool {
	op := b.code.Body.Code[pc].Op
	site := &b.code.Sites[pc]
	seen := site.Seen()
	switch {
	case !onlyComputes(op) || site.Failures() >= maxFailures:
		return false
	case isArithmetic(op):
		return (seen.First()|seen.Second()|seen.Result())&^numbers == 0
	case op == bytecode.GetIndex:
		return seen.First() == objects && seen.Second() == integers && len(site.Cache().Entries) == 0
	case op == bytecode.GetField:
		cache := site.Cache()
		return !cache.Full && !slices.ContainsFunc(cache.Entries, func(e vm.Entry) bool { return e.Place != vm.InSlot })
	}
	return true
}

// asIfDoubles returns the feedback that an instruction would have if its mixed numbers had all been doubles.
func asIfDoubles(op bytecode.Op, seen vm.Seen) vm.Seen {
	narrowed := func(kinds vm.Kinds) vm.Kinds {
		if kinds == numbers {
			return doubles
		}
		return kinds
	}
	if isArithmetic(op) { // whether a quotient is an integer says nothing of the next one
		return seen.WithKinds(narrowed(seen.First()), narrowed(seen.Second()), seen.Result())
	}
	if seen.Result() == numbers {
		seen = seen.WithoutStorage(vm.StoreInts)
	}
	return seen.WithKinds(seen.First(), seen.Second(), narrowed(seen.Result()))
}

// buildFormula builds both copies, and leaves them on their way to the instruction after them.
func (b *builder) buildFormula(start, end int) {
	build := func() {
		for pc := start; pc < end && b.isReachable(); pc++ {
			b.beginInstruction(pc)
			b.instruction(&b.code.Body.Code[pc])
		}
		b.goTo(end)
	}
	registers := slices.Clone(b.registers)
	var missed []edge
	b.optimism = &missed
	build()
	b.optimism = nil

	hasUsualWay := len(b.pending[end]) > 0
	b.registers = registers
	b.merge(missed)
	if hasUsualWay {
		b.markRare()
	}
	build()
}
