package specialize

import (
	"slices"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// edge is the open end of a block, on its way to code that is yet to be built.
type edge struct {
	block    *ir.Block
	versions versions
	// assumed holds on an edge that comes straight from a branch.
	assumed condition
	// registers is nil within an instruction, where they do not change.
	registers []value
	result    value
}

func (b *builder) isReachable() bool { return b.block.Index >= 0 }

func (b *builder) enter(block *ir.Block) {
	b.graph.Place(block)
	b.block = block
}

// abandon says that control cannot get here. What is built next goes to a block that is never placed.
func (b *builder) abandon() { b.block = ir.NewBlock() }

// leave ends the current block, for now, with a result.
func (b *builder) leave(result value) edge {
	e := edge{block: b.block, versions: b.versions, result: result}
	b.abandon()
	return e
}

// goTo sends the current block to an instruction.
func (b *builder) goTo(pc int) {
	if b.isReachable() {
		b.send(b.leave(value{}), pc)
	}
}

func (b *builder) send(e edge, pc int) {
	if e.registers == nil {
		e.registers = slices.Clone(b.registers)
	}
	b.pending[pc] = append(b.pending[pc], e)
}

// arrive joins the edges to an instruction, and the current block if that falls through to it.
func (b *builder) arrive(pc int) {
	b.goTo(pc)
	edges := b.pending[pc]
	delete(b.pending, pc)
	b.merge(edges)
	if len(edges) == 0 {
		return
	}
	b.registers = edges[0].registers
	if len(edges) == 1 {
		return
	}
	inEach := func(register int) []value {
		values := make([]value, len(edges))
		for i := range edges {
			values[i] = edges[i].registers[register]
		}
		return values
	}
	// Just one register may have its objects fused, since two might hold the same one.
	fused := -1
	var joined []value
	for register := range b.flow.live[pc].All() {
		if values := inEach(register); fused < 0 && b.canFuse(values) {
			fused = register
			joined = values
			b.registers[register] = b.null()
		} else {
			b.registers[register] = b.join(values)
		}
	}
	switch {
	case fused < 0:
	case b.canFuse(joined): // unless one of the others has shared them
		b.beginInstruction(pc)
		b.registers[fused] = b.fuse(joined)
	default:
		b.registers[fused] = b.join(joined)
	}
}

// merge goes on where the edges meet, and returns their result.
func (b *builder) merge(edges []edge) value {
	if len(edges) == 0 {
		b.abandon()
		return b.null()
	}
	b.versions = edges[0].versions
	// A single edge needs no new block, unless other blocks have been placed after its own.
	only := edges[0]
	if len(edges) == 1 && (only.block.Index < 0 || only.block.Index == len(b.graph.Blocks)-1) {
		b.enter(only.block)
		if only.assumed.x != nil {
			b.assume(only.assumed)
		}
		return only.result
	}
	preds := make([]*ir.Block, len(edges))
	results := make([]value, len(edges))
	allRare := true
	for i, e := range edges {
		preds[i] = e.block
		results[i] = e.result
		allRare = allRare && e.block.Rare
		b.close(e.block)
		for r := range b.versions {
			if b.versions[r] != e.versions[r] {
				b.versions[r] = b.newVersion()
			}
		}
	}
	b.enter(ir.NewBlock(preds...))
	b.block.Rare = allRare
	if results[0].Tag == nil {
		return value{}
	}
	return b.join(results)
}

// close ends a block with a jump.
func (b *builder) close(block *ir.Block) {
	b.graph.Place(block)
	b.addTo(block, ir.Node{Op: ir.Jump})
}

// join returns the value that is one of the given ones, by the way that the current block was reached.
func (b *builder) join(values []value) value {
	joined := values[0]
	sameWords := true
	sameOrigin := true
	for _, v := range values[1:] {
		joined.kinds |= v.kinds
		sameWords = sameWords && v.Value == joined.Value
		sameOrigin = sameOrigin && v.origin == joined.origin
	}
	_, oneKind := onlyKind(joined.kinds)
	switch {
	case sameOrigin && sameWords:
		return joined
	case sameOrigin && !oneKind:
		return newValue(joined.origin.Tag, joined.origin.Bits, joined.kinds)
	}
	tags := make([]*ir.Node, len(values))
	allBits := make([]*ir.Node, len(values))
	for i, v := range values {
		tags[i] = v.Tag
		allBits[i] = v.Bits
	}
	tag := b.phi(ir.Pointer, tags)
	bits := b.phi(bitsRep(joined.kinds), allBits)
	result := newValue(tag, bits, joined.kinds)
	if sameOrigin {
		result.origin = joined.origin
	}
	switch joined.kinds {
	case integers:
		all := b.spanIn(b.block.Preds[0], values[0].Bits)
		for i, v := range values {
			all = all.union(b.spanIn(b.block.Preds[i], v.Bits))
		}
		b.bounded(bits, all)
	case numbers:
		float := b.newPhi(ir.Float)
		for _, v := range values {
			b.extendFloatPhi(float, v)
		}
		b.remember(floatKey(result), float)
	}
	return result
}

func bitsRep(kinds vm.Kinds) ir.Rep {
	if kinds == doubles {
		return ir.Float
	}
	return ir.Word
}

// phi returns the word that is one of the given ones, by the way that the current block was reached.
func (b *builder) phi(rep ir.Rep, words []*ir.Node) *ir.Node {
	first := words[0]
	if first.Rep == rep && !slices.ContainsFunc(words, func(word *ir.Node) bool { return word != first }) {
		return first
	}
	phi := b.newPhi(rep)
	for _, word := range words {
		b.extendPhi(phi, word)
	}
	return phi
}

func (b *builder) newPhi(rep ir.Rep) *ir.Node {
	phi := b.graph.NewNode(ir.Node{Op: ir.Phi, Rep: rep, Block: b.block})
	b.block.Phis = append(b.block.Phis, phi)
	return phi
}

// extendPhi gives a phi its argument for the next predecessor, which is closed.
func (b *builder) extendPhi(phi, arg *ir.Node) {
	b.unshared.share(arg)
	b.extendPhiWith(phi, func() *ir.Node { return b.reinterpret(arg, phi.Rep) })
}

// extendPhiWith is extendPhi for an argument that is yet to be built, at the end of the predecessor.
func (b *builder) extendPhiWith(phi *ir.Node, build func() *ir.Node) {
	current := b.block
	pred := phi.Block.Preds[len(phi.Args)]
	// What is built must stand before the jump, so that is taken off for a moment.
	jump := pred.Last()
	pred.Nodes = pred.Nodes[:len(pred.Nodes)-1]
	b.block = pred
	phi.Args = append(phi.Args, build())
	b.block = current
	pred.Nodes = append(pred.Nodes, jump)
}
