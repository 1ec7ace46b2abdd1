package regalloc

import (
	"iter"
	"math/bits"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

// registers is a set of registers.
type registers uint64

func (set registers) has(r asm.Register) bool { return set&(1<<r) != 0 }

func (set registers) all() iter.Seq[asm.Register] {
	return func(yield func(asm.Register) bool) {
		for set != 0 {
			lowest := asm.Register(bits.TrailingZeros64(uint64(set)))
			if !yield(lowest) {
				return
			}
			set &^= 1 << lowest
		}
	}
}

// state is what the registers hold at some point. A live value that none holds is in its slot.
type state struct {
	holds [asm.RegisterCount]*life
	// Those of the busy registers that are unsaved have the only copy of their value.
	busy, unsaved registers
}

func (s *state) find(v *life) asm.Register {
	for r := range s.busy.all() {
		if s.holds[r] == v {
			return r
		}
	}
	return noRegister
}

type allocator struct {
	*lives
	processor      *asm.Processor
	plan           *Plan
	atStart, atEnd []*state

	state
	steps    []Step
	position int32
	loop     *loop
	// pinned are the registers that the step being planned needs.
	pinned registers
	spare  []Location
}

func (a *allocator) block(b *ir.Block) {
	a.position = a.spans[b.Index].from
	a.loop = a.spans[b.Index].loop
	a.steps = make([]Step, 0, len(b.Nodes)+4)
	a.begin(b)
	for i, n := range b.Nodes {
		a.eachInput(n, func(v *life) { v.lastUse = a.position + int32(i) })
	}
	for _, n := range b.Nodes {
		a.node(n)
		a.position++
	}
	end := a.state
	a.atEnd[b.Index] = &end
	a.plan.Steps[b.Index] = a.steps
	if len(b.Succs) == 1 && b.Succs[0].Index <= b.Index {
		a.connect(b, b.Succs[0])
	}
}

func (a *allocator) node(n *ir.Node) {
	if IsPassed(n) {
		return
	}
	a.pinned = 0
	step := Step{Node: n, Args: a.locations(len(n.Args))}
	switch n.Op {
	case ir.Call, ir.CallGo, ir.Assist, ir.Return:
		for i, arg := range n.Args {
			step.Args[i] = a.locate(arg)
		}
	default:
		a.fetchArguments(n, step.Args)
	}
	if n.Op == ir.Call || n.Op == ir.CallGo {
		a.saveAll(n)
	}

	result := noRegister
	if n.Rep != ir.NoResult && n.Exit != nil {
		result = a.registerBesideExit(n)
	}
	a.keep(&step)
	a.eachInput(n, func(v *life) {
		if a.endsAt(n, v) && v.register != noRegister {
			a.pinned &^= 1 << v.register
			a.release(v.register)
		}
	})
	if n.Rep != ir.NoResult {
		if result == noRegister {
			a.pinned &= a.busy // a constant's register is free again
			result = a.take(n.Rep, a.preferences(a.of(n), step.Args)...)
		}
		a.assign(result, a.of(n), true)
		step.Result = a.locate(n)
	}
	a.steps = append(a.steps, step)
}

// endsAt reports whether nothing after the node needs a value.
func (a *allocator) endsAt(n *ir.Node, v *life) bool {
	return v.lastUse <= a.position && !a.liveOut[n.Block.Index].Has(v.index)
}

// locations cuts small slices from a large one, which saves an allocation for each step.
func (a *allocator) locations(count int) []Location {
	if count > len(a.spare) {
		a.spare = make([]Location, max(count, 256))
	}
	taken := a.spare[:count:count]
	a.spare = a.spare[count:]
	return taken
}

func (a *allocator) locate(n *ir.Node) Location {
	if v := a.of(n); v != nil && v.register != noRegister {
		return Location{Value: n, InRegister: true, Register: v.register}
	}
	return Location{Value: n}
}

// fetchArguments brings a node's arguments into registers, and pins those so that no later one evicts an earlier.
func (a *allocator) fetchArguments(n *ir.Node, args []Location) {
	for _, arg := range n.Args {
		if at := a.locate(arg); at.InRegister {
			a.pinned |= 1 << at.Register
		}
	}
	for i, arg := range n.Args {
		args[i] = a.locate(arg)
		mayBeConstant := i > 0 && i == len(args)-1 && n.Op != ir.Load && n.Op != ir.LoadByte
		if args[i].InRegister || arg.Op == ir.Const && mayBeConstant {
			continue
		}
		r := a.take(arg.Rep, a.preferences(a.of(arg), nil)...)
		a.pinned |= 1 << r
		if v := a.of(arg); v != nil {
			a.assign(r, v, false)
		}
		args[i] = Location{Value: arg, InRegister: true, Register: r}
		a.steps = append(a.steps, a.move(args[i], Location{Value: arg}))
	}
}

func (a *allocator) move(to, from Location) Step {
	step := Step{Result: to, Args: a.locations(1)}
	step.Args[0] = from
	if to.InSlot() {
		a.of(to.Value).hasSlot = true
	}
	return step
}

// saveAll empties the registers for a call, and stores the values that outlast it.
func (a *allocator) saveAll(call *ir.Node) {
	call.Exit.EachKept(func(kept *ir.Node) {
		if at := a.locate(kept); at.InRegister {
			a.evict(at.Register)
		}
	})
	for r := range a.busy.all() {
		if a.endsAt(call, a.holds[r]) {
			a.release(r)
		} else {
			a.evict(r)
		}
	}
}

// registerBesideExit chooses a result's register before the inputs are released, since the exit may still need them.
func (a *allocator) registerBesideExit(n *ir.Node) asm.Register {
	if len(n.Args) > 0 {
		if first := a.of(n.Args[0]); first != nil && a.endsAt(n, first) {
			return first.register
		}
	}
	return a.take(n.Rep, a.preferences(a.of(n), nil)...)
}

// keep records where the values of a step's exit are, and which registers hold pointers.
func (a *allocator) keep(step *Step) {
	if step.Node.Exit == nil {
		return
	}
	count := 0
	step.Node.Exit.EachKept(func(*ir.Node) { count++ })
	step.Kept = a.locations(count)[:0]
	step.Node.Exit.EachKept(func(kept *ir.Node) { step.Kept = append(step.Kept, a.locate(kept)) })
	for r := range a.busy.all() {
		if a.holds[r].node.Rep == ir.Pointer {
			step.Pointers |= 1 << r
		}
	}
}

// preferences returns the registers that would save a move, best first.
func (a *allocator) preferences(v *life, args []Location) []asm.Register {
	preferred := make([]asm.Register, 0, 4)
	if v != nil && v.phi != nil {
		preferred = append(preferred, v.phi.preferred)
	}
	if len(args) > 0 && args[0].InRegister {
		preferred = append(preferred, args[0].Register)
	}
	if v != nil {
		preferred = append(preferred, v.preferred)
	}
	return preferred
}

func (a *allocator) class(rep ir.Rep) []asm.Register {
	if rep == ir.Float {
		return a.processor.Float
	}
	return a.processor.General
}

// free returns a register that holds nothing, or noRegister.
func (a *allocator) free(rep ir.Rep, preferred ...asm.Register) asm.Register {
	for _, choices := range [...][]asm.Register{preferred, a.class(rep)} {
		for _, r := range choices {
			if r != noRegister && r.IsFloat() == (rep == ir.Float) && !(a.busy | a.pinned).has(r) {
				return r
			}
		}
	}
	return noRegister
}

// take returns a free register, and makes one if there is none.
func (a *allocator) take(rep ir.Rep, preferred ...asm.Register) asm.Register {
	r := a.free(rep, preferred...)
	if r == noRegister {
		r = a.leastNeeded(rep)
		a.evict(r)
	}
	return r
}

// leastNeeded returns the register whose value is wanted last. No step pins them all.
func (a *allocator) leastNeeded(rep ir.Rep) asm.Register {
	best := noRegister
	farthest := -1
	for _, r := range a.class(rep) {
		if !a.pinned.has(r) {
			if distance := a.holds[r].distance(a.position, a.loop); distance > farthest {
				best, farthest = r, distance
			}
		}
	}
	return best
}

func (a *allocator) evict(r asm.Register) {
	n := a.holds[r].node
	if a.unsaved.has(r) {
		a.steps = append(a.steps, a.move(Location{Value: n}, a.locate(n)))
	}
	a.release(r)
}

func (a *allocator) release(r asm.Register) {
	a.holds[r].register = noRegister
	a.holds[r] = nil
	a.busy &^= 1 << r
	a.unsaved &^= 1 << r
}

func (a *allocator) assign(r asm.Register, v *life, isUnsaved bool) {
	a.holds[r] = v
	v.register = r
	v.preferred = r
	a.busy |= 1 << r
	if isUnsaved {
		a.unsaved |= 1 << r
	}
	if v.phi != nil && v.phi.preferred == noRegister {
		v.phi.preferred = r
	}
}
