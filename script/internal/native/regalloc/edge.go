package regalloc

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

// begin chooses what the registers hold at the start of a block, and has the blocks before it see to that.
func (a *allocator) begin(b *ir.Block) {
	for r := range a.busy.all() {
		a.release(r)
	}
	a.pinned = 0
	if len(b.Preds) == 0 {
		return
	}
	if b.LoopEnd != nil {
		a.beginLoop(b)
	} else {
		a.beginJoin(b)
	}
	start := a.state
	a.atStart[b.Index] = &start
	for _, pred := range b.Preds {
		if pred.Index < b.Index && len(pred.Succs) == 1 {
			a.connect(pred, b)
		}
	}
}

// beginJoin follows the first way in that is not rare, which is the likeliest.
func (a *allocator) beginJoin(b *ir.Block) {
	predIndex := max(0, slices.IndexFunc(b.Preds, func(pred *ir.Block) bool { return !pred.Rare }))
	model := a.atEnd[b.Preds[predIndex].Index]
	for r := range model.busy.all() {
		if v := model.holds[r]; a.liveIn[b.Index].Has(v.index) {
			a.assign(r, v, slices.ContainsFunc(b.Preds, func(pred *ir.Block) bool {
				end := a.atEnd[pred.Index]
				return end.unsaved.has(end.find(v))
			}))
		}
	}
	var phis []*life
	for _, phi := range b.Phis {
		phis = append(phis, a.of(phi))
	}
	a.assignAtStart(phis, b, predIndex)
}

// beginLoop fills the registers with what the loop needs first. All else waits in its slot, and what the loop
// does not change is saved before it, so that giving it up costs nothing inside.
func (a *allocator) beginLoop(b *ir.Block) {
	var wanted []*life
	for _, phi := range b.Phis {
		wanted = append(wanted, a.of(phi))
	}
	var invariant []*life
	for index := range a.liveIn[b.Index].All() {
		if v := &a.all[index]; v.distance(a.position, a.loop) < afterLoop {
			invariant = append(invariant, v)
		}
	}
	slices.SortStableFunc(invariant, func(x, y *life) int {
		return cmp.Compare(x.distance(a.position, a.loop), y.distance(a.position, a.loop))
	})
	general, floats := len(a.processor.General)-temporaries, len(a.processor.Float)-temporaries
	wanted = slices.DeleteFunc(append(wanted, invariant...), func(v *life) bool {
		room := &general
		if v.node.Rep == ir.Float {
			room = &floats
		}
		*room--
		return *room < 0
	})
	a.assignAtStart(wanted, b, 0)
}

// temporaries is how many registers of each kind are left free at the head of a loop.
const temporaries = 1

// assignAtStart gives registers to values at the start of a block while there are any: first those in which one of the
// ways in brings them.
func (a *allocator) assignAtStart(values []*life, b *ir.Block, predIndex int) {
	model := a.atEnd[b.Preds[predIndex].Index]
	isOwnPhi := func(v *life) bool { return v.node.Op == ir.Phi && v.node.Block == b }
	for _, v := range values {
		brought := v
		if isOwnPhi(v) {
			brought = a.of(v.node.Args[predIndex])
		}
		if r := model.find(brought); r != noRegister && !a.busy.has(r) {
			a.assign(r, v, isOwnPhi(v))
		}
	}
	for _, v := range values {
		if v.register != noRegister {
			continue
		}
		if r := a.free(v.node.Rep, a.preferences(v, nil)...); r != noRegister {
			a.assign(r, v, isOwnPhi(v))
		}
	}
}

type move struct{ to, from Location }

// connect adds the moves that turn the state at the end of a block into that at the start of its only successor.
func (a *allocator) connect(b, next *ir.Block) {
	end := a.atEnd[b.Index]
	start := a.atStart[next.Index]
	locate := func(s *state, n *ir.Node) Location {
		r := s.find(a.of(n))
		return Location{Value: n, InRegister: r != noRegister, Register: r}
	}
	var moves []move
	for r := range end.unsaved.all() {
		if v := end.holds[r]; a.liveIn[next.Index].Has(v.index) && !start.unsaved.has(start.find(v)) {
			moves = append(moves, move{Location{Value: v.node}, locate(end, v.node)})
		}
	}
	for r := range start.busy.all() {
		if v := start.holds[r]; a.liveIn[next.Index].Has(v.index) {
			moves = append(moves, move{locate(start, v.node), locate(end, v.node)})
		}
	}
	predIndex := slices.Index(next.Preds, b)
	for _, phi := range next.Phis {
		moves = append(moves, move{locate(start, phi), locate(end, phi.Args[predIndex])})
	}
	steps := a.plan.Steps[b.Index]
	a.plan.Steps[b.Index] = slices.Insert(steps, len(steps)-1, a.sequence(moves)...)
}

func (l Location) samePlace(other Location) bool {
	if l.InRegister || other.InRegister {
		return l.InRegister == other.InRegister && l.Register == other.Register
	}
	return l.Value == other.Value
}

// sequence orders moves that are meant to happen at once. A cycle goes through the spare register.
func (a *allocator) sequence(moves []move) []Step {
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.to.samePlace(m.from) })
	var steps []Step
	for len(moves) > 0 {
		ready := slices.IndexFunc(moves, func(m move) bool {
			return !slices.ContainsFunc(moves, func(other move) bool { return other.from.samePlace(m.to) })
		})
		if ready >= 0 {
			steps = append(steps, a.move(moves[ready].to, moves[ready].from))
			moves = slices.Delete(moves, ready, ready+1)
			continue
		}
		blocked := moves[0].from
		aside := Location{Value: blocked.Value, InRegister: true, Register: a.processor.Spare}
		steps = append(steps, a.move(aside, blocked))
		for i := range moves {
			if moves[i].from.samePlace(blocked) {
				moves[i].from = aside
			}
		}
	}
	return steps
}
