package regalloc

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/bitset"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

// life is what is known of one value. Positions count the nodes of the graph in order.
type life struct {
	node *ir.Node
	// index is the value's number in the sets of live values.
	index int
	// uses are the positions that want it in a register.
	uses []int32
	// from and to bound the positions at which its slot may be needed.
	from, to int32
	// lastUse is the last position that needs it in the block being planned.
	lastUse int32
	// phi is one that the value is an argument of, whose register it had best share.
	phi *life

	register, preferred asm.Register
	hasSlot             bool
}

const noRegister asm.Register = asm.RegisterCount

type loop struct {
	from, to int32
	outer    *loop
}

// span is the positions of a block, and the innermost loop that it lies in.
type span struct {
	from, to int32
	loop     *loop
}

// lives is where each value of a graph is needed.
type lives struct {
	byID    []*life
	all     []life
	spans   []span
	liveIn  []bitset.Set
	liveOut []bitset.Set
}

// of returns nil for a constant.
func (l *lives) of(n *ir.Node) *life { return l.byID[n.ID] }

// eachInput visits the values that a node reads, or that its exit keeps.
func (l *lives) eachInput(n *ir.Node, visit func(*life)) {
	each := func(input *ir.Node) {
		if v := l.of(input); v != nil {
			visit(v)
		}
	}
	for _, arg := range n.Args {
		each(arg)
	}
	n.Exit.EachKept(each)
}

// eachPhiArgument visits the values that a block gives to the phis of its successor.
func (l *lives) eachPhiArgument(b *ir.Block, visit func(arg, phi *life)) {
	if len(b.Succs) != 1 {
		return
	}
	predIndex := slices.Index(b.Succs[0].Preds, b)
	for _, phi := range b.Succs[0].Phis {
		if arg := l.of(phi.Args[predIndex]); arg != nil {
			visit(arg, l.of(phi))
		}
	}
}

func analyse(g *ir.Graph) *lives {
	l := &lives{byID: make([]*life, g.NodeCount()), spans: make([]span, len(g.Blocks))}
	l.number(g)
	l.findUses(g)
	l.spreadLiveness(g)
	for _, b := range g.Blocks {
		for index := range l.liveOut[b.Index].All() {
			l.all[index].reach(l.spans[b.Index].to)
		}
		for _, phi := range b.Phis {
			for _, pred := range b.Preds {
				l.of(phi).reach(l.spans[pred.Index].to)
			}
		}
	}
	return l
}

// reach widens the range in which the value's slot may be needed.
func (v *life) reach(position int32) {
	v.from = min(v.from, position)
	v.to = max(v.to, position)
}

// number gives each node its position, each value its life, and each block its span and its loop.
func (l *lives) number(g *ir.Graph) {
	define := func(n *ir.Node, position int32) {
		l.all = append(l.all, life{
			node: n, index: len(l.all), from: position, to: position, register: noRegister, preferred: noRegister,
		})
	}
	var position int32
	for _, b := range g.Blocks {
		l.spans[b.Index].from = position
		for _, phi := range b.Phis {
			define(phi, position)
		}
		for _, n := range b.Nodes {
			if n.Rep != ir.NoResult {
				define(n, position)
			}
			position++
		}
		l.spans[b.Index].to = position - 1
	}
	for i := range l.all {
		l.byID[l.all[i].node.ID] = &l.all[i]
	}
	var inner *loop
	for _, b := range g.Blocks {
		at := &l.spans[b.Index]
		for inner != nil && inner.to < at.from {
			inner = inner.outer
		}
		if b.LoopEnd != nil {
			inner = &loop{at.from, l.spans[b.LoopEnd.Index].to, inner}
		}
		at.loop = inner
	}
}

// findUses notes where each value is wanted. A use in a rare block is no reason to keep it in a register.
func (l *lives) findUses(g *ir.Graph) {
	for _, b := range g.Blocks {
		position := l.spans[b.Index].from
		use := func(v *life) {
			if v != nil && !b.Rare {
				v.uses = append(v.uses, position)
			}
		}
		for _, n := range b.Nodes {
			l.eachInput(n, func(v *life) { v.reach(position) })
			for _, arg := range n.Args {
				use(l.of(arg))
			}
			position++
		}
		position--
		l.eachPhiArgument(b, func(arg, phi *life) {
			use(arg)
			arg.phi = phi
		})
	}
}

func (l *lives) spreadLiveness(g *ir.Graph) {
	count := len(g.Blocks)
	sets := bitset.Many(3*count, len(l.all))
	l.liveIn = sets[:count]
	l.liveOut = sets[count : 2*count]
	defined := sets[2*count:]
	for _, b := range g.Blocks {
		in := l.liveIn[b.Index]
		l.eachPhiArgument(b, func(arg, _ *life) { l.liveOut[b.Index].Add(arg.index) })
		for _, n := range slices.Concat(b.Phis, b.Nodes) {
			if n.Rep != ir.NoResult {
				defined[b.Index].Add(l.of(n).index)
			}
			if n.Op != ir.Phi {
				l.eachInput(n, func(v *life) {
					if v.node.Block != b {
						in.Add(v.index)
					}
				})
			}
		}
	}
	for grew := true; grew; {
		grew = false
		for _, b := range slices.Backward(g.Blocks) {
			for _, next := range b.Succs {
				l.liveOut[b.Index].Include(l.liveIn[next.Index])
			}
			grew = l.liveIn[b.Index].IncludeExcept(l.liveOut[b.Index], defined[b.Index]) || grew
		}
	}
}

// afterLoop makes any use within a loop count as nearer than those after it.
const afterLoop = 1 << 20

// distance says how far from a position in a loop, or in none, the value is next wanted in a register.
func (v *life) distance(position int32, in *loop) int {
	next, _ := slices.BinarySearch(v.uses, position)
	penalty := 0
	for ; in != nil && (next == len(v.uses) || v.uses[next] > in.to); in = in.outer {
		// A value from outside the loop that was used earlier in it is wanted again on the next pass.
		first, _ := slices.BinarySearch(v.uses, in.from)
		if first < next && v.from < in.from && v.node.Op != ir.Phi {
			return penalty + int(in.to-position+v.uses[first]-in.from)
		}
		penalty += afterLoop
	}
	if next == len(v.uses) {
		return penalty + afterLoop
	}
	return penalty + int(v.uses[next]-position)
}

// numberSlots lets values share a slot if one is past before the other starts.
func (l *lives) numberSlots() (slotOf []int32, count int) {
	var stored []*life
	for i := range l.all {
		if v := &l.all[i]; v.hasSlot && !IsPassed(v.node) {
			stored = append(stored, v)
		}
	}
	slices.SortStableFunc(stored, func(a, b *life) int { return cmp.Compare(a.from, b.from) })
	slotOf = make([]int32, len(l.byID))
	var busyUntil []int32
	for _, v := range stored {
		slot := slices.IndexFunc(busyUntil, func(to int32) bool { return to < v.from })
		if slot < 0 {
			slot = len(busyUntil)
			busyUntil = append(busyUntil, 0)
		}
		slotOf[v.node.ID] = int32(slot)
		busyUntil[slot] = v.to
	}
	return slotOf, len(busyUntil)
}
