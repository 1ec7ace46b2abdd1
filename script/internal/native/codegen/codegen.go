// Package codegen writes the machine code of a graph, and the records by which Go understands its frames.
// It knows the conventions of package machine, and of a processor only what package asm says.
package codegen

import (
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/native/regalloc"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

const maxRepeatedSteps = 8

// writer writes code for a processor.
type writer struct {
	asm.Assembler
	*asm.Processor
}

func (w writer) inState(offset int) asm.Address { return asm.At(w.State, offset) }
func (w writer) onStack(offset int) asm.Address { return asm.At(w.Stack, offset) }

type generator struct {
	writer
	graph *ir.Graph
	plan  *regalloc.Plan
	unit  *machine.Unit
	// slots is the offset of the first slot, which follows the arguments of calls.
	slots, frameSize int
	labels           []asm.Label
	// next is the block that will be written after the current one.
	next *ir.Block
	last lastExit
}

// Generate returns the code for a graph, which is yet to be given an address.
func Generate(graph *ir.Graph, p *asm.Processor) *machine.Unit {
	g := &generator{
		writer: writer{p.NewAssembler(), p}, graph: graph, plan: regalloc.Allocate(graph, p),
		unit: &machine.Unit{Code: graph.Code, Start: graph.Start, Constants: graph.Constants},
	}
	for _, b := range graph.Blocks {
		g.labels = append(g.labels, g.NewLabel())
		for _, n := range b.Nodes {
			g.slots = max(g.slots, argumentCount(n)*vm.ValueSize)
		}
	}
	g.frameSize = g.slots + g.plan.Slots*machine.WordSize
	g.prologue()
	order := g.order()
	for i, b := range order {
		g.next = nil
		if i+1 < len(order) {
			g.next = order[i+1]
		}
		g.block(b)
	}
	g.unit.Text, g.unit.Instructions = g.Finish()
	return g.unit
}

// order puts rare blocks last, and leaves out those that only jump on.
func (g *generator) order() []*ir.Block {
	var usual, rare []*ir.Block
	for _, b := range g.graph.Blocks {
		switch {
		case g.destination(b) != b:
		case b.Rare:
			rare = append(rare, b)
		default:
			usual = append(usual, b)
		}
	}
	return append(usual, rare...)
}

// destination returns the first block with any code that a block leads to. The head of a loop always has some.
func (g *generator) destination(b *ir.Block) *ir.Block {
	for b.Index > 0 && len(g.plan.Steps[b.Index]) == 1 && b.Last().Op == ir.Jump {
		b = b.Succs[0]
	}
	return b
}

func (g *generator) block(b *ir.Block) {
	if b.LoopEnd != nil {
		g.AlignLoop()
	}
	g.Bind(g.labels[b.Index])
	g.steps(b)
}

func (g *generator) steps(b *ir.Block) {
	steps := g.plan.Steps[b.Index]
	for i := range steps {
		if step := &steps[i]; step.Node == nil {
			g.move(step.Result, step.Args[0])
		} else {
			g.step(step)
		}
	}
}

func (g *generator) step(s *regalloc.Step) {
	n := s.Node
	to := s.Result.Register
	switch n.Op {
	case ir.Argument:
		g.Load(to, g.onStack(g.passed(n)))
	case ir.ResultTag:
		g.Move(to, asm.In(g.Tag))
	case ir.ResultBits:
		g.Move(to, asm.In(g.Bits))
	case ir.Compare:
		g.Compare(n.Cond, to, s.Args[0].Register, s.Args[1].Operand())
	case ir.Select:
		g.Select(n.Cond, to, s.Args[0].Register, s.Args[1].Register, s.Args[2].Register, s.Args[3].Operand())
	case ir.Load:
		g.Load(to, g.address(s))
	case ir.LoadByte:
		g.LoadByte(to, g.address(s))
	case ir.Store:
		g.Store(g.address(s), s.Args[len(s.Args)-1].Operand())
	case ir.StoreByte:
		g.StoreByte(g.address(s), s.Args[len(s.Args)-1].Operand())
	case ir.StorePointer:
		g.storePointer(g.address(s), s.Args[len(s.Args)-1].Operand())
	case ir.Allocate:
		g.allocate(s)
	case ir.Guard:
		g.Branch(n.Cond.Negated(), s.Args[0].Register, s.Args[1].Operand(), g.exit(s))
	case ir.Leave:
		g.Jump(g.exit(s))
	case ir.Poll:
		g.poll(s)
	case ir.Call, ir.CallGo, ir.Assist:
		g.call(s)
	case ir.Jump:
		g.jump(n.Block)
	case ir.Branch:
		g.branch(s)
	case ir.Return:
		g.fetch(g.Tag, s.Args[0])
		g.fetch(g.Bits, s.Args[1])
		g.Return(g.frameSize)
	default:
		g.arithmetic(s)
	}
}

func (g *generator) arithmetic(s *regalloc.Step) {
	n := s.Node
	to := s.Result.Register
	x := s.Args[0].Register
	switch {
	case len(s.Args) == 1:
		g.Unary(n.Op, to, x)
	case n.Exit != nil:
		g.Checked(n.Op, to, x, s.Args[1].Operand(), g.exit(s))
	default:
		g.Binary(n.Op, to, x, s.Args[1].Operand())
	}
}

// jump ends a block. At the end of a loop it repeats a short test from the head, which saves a jump on each pass.
func (g *generator) jump(from *ir.Block) {
	to := g.destination(from.Succs[0])
	isShortTest := to.Last().Op == ir.Branch && len(g.plan.Steps[to.Index]) <= maxRepeatedSteps
	if to.Index <= from.Index && !from.Rare && isShortTest {
		g.steps(to)
	} else {
		g.goTo(to)
	}
}

func (g *generator) goTo(b *ir.Block) {
	b = g.destination(b)
	if b != g.next {
		g.Jump(g.labels[b.Index])
	}
}

func (g *generator) branch(s *regalloc.Step) {
	cond := s.Node.Cond
	yes := g.destination(s.Node.Block.Succs[0])
	no := g.destination(s.Node.Block.Succs[1])
	if yes == g.next {
		cond = cond.Negated()
		yes, no = no, yes
	}
	g.Branch(cond, s.Args[0].Register, s.Args[1].Operand(), g.labels[yes.Index])
	g.goTo(no)
}
