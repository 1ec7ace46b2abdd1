package codegen

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/native/regalloc"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// lastExit lets the guards of one instruction share their way out.
type lastExit struct {
	step  *regalloc.Step
	label asm.Label
}

// exit returns the label from which the interpreter takes over at a step.
func (g *generator) exit(s *regalloc.Step) asm.Label {
	if last := g.last.step; last != nil && isSameExit(last, s) {
		return g.last.label
	}
	// The code never goes on, so no pointer matters but those that are kept.
	s.Pointers = 0
	for _, kept := range s.Kept {
		if kept.InRegister && kept.Value.Rep == ir.Pointer {
			s.Pointers |= 1 << kept.Register
		}
	}
	label := g.NewLabel()
	site := g.site(s)
	g.last = lastExit{s, label}
	g.Later(func() {
		g.Bind(label)
		g.leave(site)
	})
	return label
}

func isSameExit(a, b *regalloc.Step) bool {
	x, y := a.Node.Exit, b.Node.Exit
	isSamePlace := x.Task == y.Task && x.Frame == y.Frame && x.Belief == y.Belief
	return isSamePlace && slices.Equal(x.Deferred, y.Deferred) && slices.Equal(a.Kept, b.Kept)
}

func (g *generator) site(s *regalloc.Step) *machine.Site {
	n := s.Node
	site := &machine.Site{
		Task: n.Exit.Task, Arguments: argumentCount(n), Callee: n.Exit.Callee, FrameSize: g.frameSize, Unit: g.unit,
		Padding: n.Exit.Padding, ExpectsNoEffects: n.Exit.ExpectsNoEffects,
		Direct: n.Exit.Direct, Shortcut: n.Exit.Shortcut, Calculation: n.Exit.Calculation, Belief: n.Exit.Belief,
	}
	site.Handler = n.Exit.Handler
	switch site.Task {
	case machine.Yield, machine.Push, machine.Box, machine.Refill, machine.Poll, machine.Calculate:
		site.NeverYields = true
	case machine.Host:
		site.NeverYields = vm.CodeOf(site.Callee).NeverYields()
	default:
		site.NeverYields = n.Exit.RunsNoScript
	}
	if site.Task == machine.Mistaken {
		site.Version = n.Exit.Frame.Code.Sites[n.Exit.Frame.PC].Version()
	}
	if n.Op != ir.Call && n.Op != ir.CallGo {
		site.Saved = g.savedSize()
	}
	for i := range site.Arguments {
		if site.Task != machine.Calculate && (i > 0 || site.Callee == nil) {
			site.Pointers = append(site.Pointers, int32(i*vm.ValueSize))
		}
	}
	for _, r := range g.General {
		if s.Pointers&(1<<r) != 0 {
			site.Pointers = append(site.Pointers, int32(g.savedAt(r)-site.Saved))
		}
	}

	g.describe(site, s)
	return site
}

// describe says where the values that an exit keeps are.
func (g *generator) describe(site *machine.Site, s *regalloc.Step) {
	var blocks []*ir.Node
	word := func(l regalloc.Location) machine.Word {
		switch {
		case l.InRegister:
			return machine.Word{Origin: machine.InFrame, N: int64(g.savedAt(l.Register) - g.savedSize())}
		case l.InSlot():
			return machine.Word{Origin: machine.InFrame, N: int64(g.slotOffset(l.Value))}
		case l.Value.Op == ir.Const:
			return machine.Word{Origin: machine.IsConstant, N: l.Value.Imm}
		}
		block, offset := l.Value.BlockOffset()
		if !slices.Contains(blocks, block) {
			blocks = append(blocks, block)
			site.Deferred = append(site.Deferred, int(block.Imm))
		}
		return machine.Word{Origin: machine.InDeferred, Block: int32(slices.Index(blocks, block)), N: int64(offset)}
	}

	kept := s.Kept
	states := make([]machine.RegisterState, 0, len(s.Kept)/2)
	for frame := s.Node.Exit.Frame; frame != nil; frame = frame.Caller {
		for _, register := range frame.Registers {
			states = append(states,
				machine.RegisterState{Register: register.Index, Tag: word(kept[0]), Bits: word(kept[1])})
			kept = kept[2:]
		}
		site.Calls = append(site.Calls,
			machine.CallState{Code: frame.Code, PC: frame.PC, Registers: states, ComparesBy: frame.ComparesBy})
		site.Catches = site.Catches || frame.Code.Body.HandlerAt(frame.PC) != nil
		states = states[len(states):]
	}
	slices.Reverse(site.Calls)
	for i, stored := range s.Node.Exit.Deferred {
		place := word(regalloc.Location{Value: stored.Block})
		place.N = int64(stored.Offset)
		site.DeferredWords = append(site.DeferredWords,
			machine.DeferredWord{Place: place, Word: word(kept[i]), IsPointer: stored.Value.Rep == ir.Pointer})
	}
}
