package codegen

import (
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/native/asm"
	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/native/regalloc"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// argumentCount returns how many values a node passes, with a callee that it need not write.
func argumentCount(n *ir.Node) int {
	switch {
	case n.Op != ir.Call && n.Op != ir.CallGo && n.Op != ir.Assist:
		return 0
	case n.Exit.Callee != nil:
		return 1 + len(n.Args)/2
	}
	return len(n.Args) / 2
}

func (w writer) branchIfPreempted(to asm.Label) {
	w.BranchOnMemory(ir.Equal, asm.At(w.Goroutine, machine.OffsetStackGuard), asm.Constant(machine.PreemptMark), to)
}

// prologue opens the frame. If Go must act first, it sees the call as one that has no frame yet.
func (g *generator) prologue() {
	again, wait := g.NewLabel(), g.NewLabel()
	g.OpenFrame(g.frameSize)
	g.Bind(again)
	g.BranchOnMemory(ir.NotBelowEqual, g.inState(machine.OffsetLimit), asm.In(g.Stack), wait)
	g.branchIfPreempted(wait)

	code := g.graph.Code
	pc := max(g.graph.Start, 0)
	site := &machine.Site{
		Task: machine.Enter, NeverYields: true, Unit: g.unit, Calls: []machine.CallState{{Code: code, PC: pc}},
		Catches: g.graph.Start != vm.AtEntry && code.Body.HandlerAt(pc) != nil, Needs: g.frameSize,
	}
	for i := range g.graph.Arguments {
		if i > 0 || code.Only == nil {
			site.Pointers = append(site.Pointers, int32(machine.WordSize+i*vm.ValueSize))
		}
	}
	g.Later(func() {
		g.Bind(wait)
		g.Binary(ir.Add, g.Stack, g.Stack, asm.Constant(g.frameSize))
		g.leave(site)
		g.Binary(ir.Sub, g.Stack, g.Stack, asm.Constant(g.frameSize))
		g.Jump(again)
	})
}

func (g *generator) poll(s *regalloc.Step) {
	wait, polled := g.NewLabel(), g.NewLabel()
	g.branchIfPreempted(wait)
	g.Bind(polled)
	g.detour(wait, g.site(s), polled)
}

func (g *generator) call(s *regalloc.Step) {
	site := g.site(s)
	words := s.Args[len(s.Args)%2:] // values come in pairs of words, after the code's address if there is one
	first := site.Arguments*vm.ValueSize - len(words)*machine.WordSize
	for i, word := range words {
		g.Store(g.onStack(first+i*machine.WordSize), g.operand(word))
	}
	inGo, returned := g.NewLabel(), g.NewLabel()
	switch routine := s.Node.Exit.Routine; {
	case s.Node.Op == ir.Call:
		g.callNative(s.Args[0], site, inGo)
	case routine != machine.NoRoutine:
		g.Move(g.Bits, addressOf(site))
		g.CallThrough(g.inState(machine.OffsetRoutines + int(routine)*machine.WordSize))
		g.Branch(ir.Equal, g.Tag, asm.Constant(machine.Declined), inGo)
	default:
		g.leave(site)
		return
	}
	g.Bind(returned)
	g.detour(inGo, site, returned)
}

func (g *generator) callNative(code regalloc.Location, site *machine.Site, inGo asm.Label) {
	g.fetch(g.Bits, code)
	if code.Value.Op != ir.Const {
		g.BranchOnMemory(ir.NotLess, asm.At(g.Bits, vm.OffsetArity), asm.Constant(site.Arguments), inGo)
	}
	g.Load(g.Bits, asm.At(g.Bits, vm.OffsetEntry))
	g.Branch(ir.Equal, g.Bits, asm.Constant(0), inGo)
	g.Call(g.Bits)
	g.unit.Returns = append(g.unit.Returns, machine.Return{Offset: g.Len(), Site: site})
}

// addressOf may put a site's address in code, since Go's heap never moves and Unit.Sites keeps the site alive.
func addressOf(site *machine.Site) asm.Operand { return asm.Constant(uintptr(unsafe.Pointer(site))) }

// leave goes to Go, and comes back unless the site gives its frame up.
func (g *generator) leave(site *machine.Site) {
	g.unit.Sites = append(g.unit.Sites, site)
	g.Move(g.Bits, addressOf(site))
	if site.Saved > 0 {
		g.CallThrough(g.inState(machine.OffsetSavingExit))
	} else {
		g.CallThrough(g.inState(machine.OffsetExit))
	}
}

// detour writes a way through Go, apart from the usual code.
func (g *generator) detour(from asm.Label, site *machine.Site, to asm.Label) {
	g.Later(func() {
		g.Bind(from)
		g.leave(site)
		g.Jump(to)
	})
}
