package specialize

import (
	"github.com/kitty-typeset/kitty/script/internal/bytecode"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// plan is the special cases of an instruction.
type plan struct {
	cases []alternative
	// incomplete is set if the instruction has met something that no case covers.
	incomplete bool
}

func (p *plan) add(build alternative) { p.cases = append(p.cases, build) }

// specialized builds a plan, with the general case after it if that is likely to be needed.
func (b *builder) specialized(p plan) value { return b.specializedOr(p, b.general) }

// specializedOr is specialized with another way than the general case to have Go do the rest.
func (b *builder) specializedOr(p plan, inGo alternative) value {
	switch {
	case len(p.cases) == 0:
		return inGo()
	case !p.incomplete:
		return b.firstOf(p.cases...)
	}
	return b.orElse(func() value { return b.firstOf(p.cases...) }, inGo)
}

// orElse builds the usual way, and apart from it a slow one for where its requirements fail.
// The registers are then planned for the usual way, and only the slow one saves them.
func (b *builder) orElse(usual, slow alternative) value {
	hasUsualWay := false
	return b.firstOf(func() value {
		result := usual()
		hasUsualWay = b.isReachable()
		return result
	}, func() value {
		if hasUsualWay {
			b.markRare()
		}
		return slow()
	})
}

// tolerantly builds an instruction whose guesses have failed before, by an overflow for instance.
// Where they fail again Go does that one instruction, and the code goes on.
func (b *builder) tolerantly(build alternative) value {
	return b.orElse(func() value {
		b.lastResort = b.misses
		result := build()
		b.lastResort = nil
		return result
	}, b.general)
}

// isTolerant reports whether the instruction is being built by tolerantly.
func (b *builder) isTolerant() bool { return b.lastResort != nil }

// insist is require for a case that no later alternative may take.
func (b *builder) insist(c condition) {
	outerMisses := b.misses
	b.misses = b.lastResort
	b.require(c)
	b.misses = outerMisses
}

// general leaves the instruction to the vm, which may run any code.
func (b *builder) general() value { return b.generalAfter(machine.NoRoutine) }

// generalAfter is general, unless a routine can do the instruction.
func (b *builder) generalAfter(routine machine.Routine) value {
	exit := &ir.Exit{Routine: routine, ExpectsNoEffects: b.onlyReads()}
	result := b.execute(exit)
	if !exit.ExpectsNoEffects {
		b.clobber(everywhere)
	}
	return result
}

// onlyReads reports whether the instruction changes nothing unless it calls a script, and never has called one.
func (b *builder) onlyReads() bool {
	op := b.code.Body.Code[b.pc].Op
	isOperator := op >= bytecode.Add && op <= bytecode.Is
	isRead := op == bytecode.GetField || op == bytecode.GetIndex || op == bytecode.Length
	return (isOperator || isRead) && !b.seen().Has(vm.HadEffects)
}

// generalPure is general for inputs with which the instruction changes nothing that can be seen.
func (b *builder) generalPure() value { return b.generalPureAfter(machine.NoRoutine) }

func (b *builder) generalPureAfter(routine machine.Routine) value {
	return b.execute(&ir.Exit{Routine: routine, RunsNoScript: true})
}

func (b *builder) execute(exit *ir.Exit) value {
	exit.Frame = b.frameDuring()
	if !b.seen().Has(vm.Reached) {
		exit.Task = machine.Unprofiled
	}
	return b.callWith(ir.Node{Op: ir.CallGo, Exit: exit}, b.inputs())
}
