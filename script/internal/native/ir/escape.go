package ir

import "slices"

// BlockOffset returns the Allocate or Deferred node whose block n points into, if that is plain, and how far.
func (n *Node) BlockOffset() (block *Node, offset int) {
	switch {
	case n == nil:
	case n.Op == Allocate || n.Op == Deferred && n.Args == nil:
		return n, 0
	case n.Op == Deferred || n.Op == Add && n.Args[0].Op == Allocate && n.Args[1].Op == Const:
		return n.Args[0], int(n.Args[1].Imm)
	}
	return nil, 0
}

// initializes returns the new block that a node fills in.
func (n *Node) initializes() *Node {
	storesWithoutIndex := (n.Op == Store || n.Op == StorePointer) && len(n.Args) == 2
	if storesWithoutIndex && n.Args[0].Op == Allocate {
		return n.Args[0]
	}
	return nil
}

// DeferAllocations drops the blocks that are only filled in, and that at most exits keep.
// Each such exit then has what Go needs to make them.
func (g *Graph) DeferAllocations() {
	escapes := g.findEscapes()
	isDeferred := func(n *Node) bool {
		block, _ := n.BlockOffset()
		return block != nil && !escapes[block]
	}
	var deferred []*Node
	words := map[*Node][]DeferredWord{}
	for _, b := range g.Blocks {
		b.Nodes = slices.DeleteFunc(b.Nodes, func(n *Node) bool {
			switch block := n.initializes(); {
			case isDeferred(n):
				deferred = append(deferred, n)
			case isDeferred(block):
				words[block] = append(words[block], DeferredWord{Block: block, Offset: int(n.Imm), Value: n.Args[1]})
			default:
				if n.Exit != nil && len(deferred) > 0 {
					n.Exit.describeDeferred(words)
				}
				return false
			}
			return true
		})
	}
	for _, n := range deferred {
		n.Op = Deferred
		n.Exit = nil
	}
}

// findEscapes returns the new blocks that something uses other than to fill them in, and all that those hold.
func (g *Graph) findEscapes() map[*Node]bool {
	var escaping []*Node
	holds := map[*Node][]*Node{}
	for _, b := range g.Blocks {
		for _, phi := range b.Phis {
			escaping = append(escaping, phi.Args...)
		}
		for _, n := range b.Nodes {
			if block := n.initializes(); block != nil {
				holds[block] = append(holds[block], n.Args[1])
			} else if block, _ := n.BlockOffset(); block == nil {
				escaping = append(escaping, n.Args...)
			}
		}
	}
	escapes := map[*Node]bool{}
	escaping = append(escaping, g.findUncertain()...)
	for i := 0; i < len(escaping); i++ {
		if block, _ := escaping[i].BlockOffset(); block != nil && !escapes[block] {
			escapes[block] = true
			escaping = append(escaping, holds[block]...)
		}
	}
	return escapes
}

// findUncertain returns the new blocks whose content at some exit depends on the way there: those that are written
// in a loop which does not make them, or on a branch that an exit which keeps them need not have passed.
func (g *Graph) findUncertain() (uncertain []*Node) {
	lateStores := map[*Node][]*Block{}
	holds := map[*Node][]*Node{}
	var loops []*Block
	for _, b := range g.Blocks {
		loops = slices.DeleteFunc(loops, func(head *Block) bool { return head.LoopEnd.Index < b.Index })
		if b.LoopEnd != nil {
			loops = append(loops, b)
		}
		var kept []*Node
		keep := func(n *Node) {
			if block, _ := n.BlockOffset(); block != nil && !slices.Contains(kept, block) {
				kept = append(kept, block)
			}
		}
		for _, n := range b.Nodes {
			block := n.initializes()
			switch {
			case block == nil && len(lateStores) > 0:
				n.Exit.EachKept(keep)
			case block == nil:
			case len(loops) > 0 && loops[len(loops)-1].Index > block.Block.Index:
				uncertain = append(uncertain, block)
			default:
				if block.Block != b {
					lateStores[block] = append(lateStores[block], b)
				}
				holds[block] = append(holds[block], n.Args[1])
			}
		}
		for i := 0; i < len(kept); i++ {
			for _, inner := range holds[kept[i]] {
				keep(inner)
			}
			if slices.ContainsFunc(lateStores[kept[i]], func(store *Block) bool { return !store.Dominates(b) }) {
				uncertain = append(uncertain, kept[i])
			}
		}
	}
	return uncertain
}

// describeDeferred adds the words, as written so far, of the deferred blocks that the exit reaches.
func (e *Exit) describeDeferred(words map[*Node][]DeferredWord) {
	var described []*Node
	var all []DeferredWord
	describe := func(n *Node) {
		if block, _ := n.BlockOffset(); block != nil && !slices.Contains(described, block) {
			described = append(described, block)
			all = append(all, words[block]...)
		}
	}
	e.EachKept(describe)
	for i := 0; i < len(all); i++ {
		describe(all[i].Value)
	}
	e.Deferred = all
}
