// Package regalloc gives each value of a graph a register or a slot. It goes through the blocks once, in order.
// When registers run out it gives up the value that is needed last, and it stores a value only when it must.
// It knows how many registers there are, but no instruction.
package regalloc

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
)

// Location is where a value is: in a register, in its slot, or nowhere since it is a constant or deferred.
type Location struct {
	Value      *ir.Node
	InRegister bool
	Register   asm.Register
}

// InSlot reports whether the value is in memory.
func (l Location) InSlot() bool {
	return !l.InRegister && l.Value.Op != ir.Const && l.Value.Op != ir.Deferred
}

// Operand returns a location that is not a slot.
func (l Location) Operand() asm.Operand {
	if l.InRegister {
		return asm.In(l.Register)
	}
	return asm.Constant(l.Value.Imm)
}

// Step is a node with the places of all that it touches or, without a node, a move from Args[0] to Result.
//
// The arguments of calls and returns can be anywhere. Others are in registers, except that the last of several can
// be a constant. While the node's exit can be taken, its result shares a register with nothing but Args[0].
type Step struct {
	Node   *ir.Node
	Result Location
	Args   []Location
	// Kept has the values of the node's exit, in the order of its EachKept.
	Kept []Location
	// Pointers has a bit for each register that holds a pointer when the exit is taken.
	Pointers uint64
}

// Plan is a graph with its registers.
type Plan struct {
	// Steps are those of each block, ending with its last node.
	Steps [][]Step
	// Slots is how many a frame needs.
	Slots int

	slotOf []int32
}

// Slot returns the number of a value's slot. A pointer is kept at that place of the shadow stack.
// A word that the caller passed has no slot of its own.
func (p *Plan) Slot(value *ir.Node) int { return int(p.slotOf[value.ID]) }

// IsPassed reports whether the value stays where the caller put it.
func IsPassed(value *ir.Node) bool { return value.Op == ir.Argument && value.Rep == ir.Word }

// Allocate plans a graph for a processor.
func Allocate(g *ir.Graph, p *asm.Processor) *Plan {
	a := &allocator{
		lives: analyse(g), processor: p, plan: &Plan{Steps: make([][]Step, len(g.Blocks))},
		atStart: make([]*state, len(g.Blocks)), atEnd: make([]*state, len(g.Blocks)),
	}
	for _, b := range g.Blocks {
		a.block(b)
	}
	a.plan.slotOf, a.plan.Slots = a.numberSlots()
	return a.plan
}
