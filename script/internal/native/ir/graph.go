package ir

import (
	"slices"
	"unsafe"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Block is a run of nodes that ends in a Jump, Branch, Return or Leave.
// The successors of a Branch have no other predecessor.
type Block struct {
	// Index is the block's place in the graph, or -1 until it has one.
	Index int
	Phis  []*Node
	Nodes []*Node
	Preds []*Block
	Succs []*Block
	// LoopEnd is set for the head of a loop, which takes in all the blocks up to that one.
	// The head's first predecessor is the way in.
	LoopEnd *Block
	// Rare blocks are kept out of the way of the others.
	Rare bool

	dominator *Block
	depth     int
}

// Graph is one compilation.
type Graph struct {
	Code *vm.Code
	// Start is the loop that the code is entered at, or vm.AtEntry.
	Start int
	// Arguments is how many values the caller passes.
	Arguments int
	// Blocks are in an order in which only the head of a loop precedes a predecessor.
	Blocks []*Block
	// Constants keeps alive what constant nodes point to.
	Constants []unsafe.Pointer

	count int
	spare []Node
}

// NodeCount returns one more than the highest ID.
func (g *Graph) NodeCount() int { return g.count }

// NewNode returns a numbered copy of a node, in no block yet.
func (g *Graph) NewNode(n Node) *Node {
	if len(g.spare) == 0 {
		g.spare = make([]Node, 64)
	}
	node := &g.spare[0]
	g.spare = g.spare[1:]
	*node = n
	node.ID = g.count
	g.count++
	return node
}

// NewBlock returns a block that is not placed yet, and that the given ones lead to.
func NewBlock(preds ...*Block) *Block {
	b := &Block{Index: -1}
	for i, pred := range preds {
		pred.LeadTo(b)
		if i == 0 {
			b.dominator = pred
		}
		for !b.dominator.Dominates(pred) {
			b.dominator = b.dominator.dominator
		}
	}
	if b.dominator != nil {
		b.depth = b.dominator.depth + 1
	}
	return b
}

// LeadTo adds an edge.
func (b *Block) LeadTo(next *Block) {
	b.Succs = append(b.Succs, next)
	next.Preds = append(next.Preds, b)
}

// Dominates reports whether every way to the other block passes this one.
func (b *Block) Dominates(other *Block) bool {
	for other.depth > b.depth {
		other = other.dominator
	}
	return other == b
}

// Place puts a block last, unless it has a place.
func (g *Graph) Place(b *Block) {
	if b.Index < 0 {
		b.Index = len(g.Blocks)
		g.Blocks = append(g.Blocks, b)
	}
}

// Last returns the block's final node.
func (b *Block) Last() *Node { return b.Nodes[len(b.Nodes)-1] }

// RemoveDeadNodes drops the nodes that no effect depends on.
func (g *Graph) RemoveDeadNodes() {
	needed := make([]bool, g.count)
	var pending []*Node
	need := func(n *Node) {
		if !needed[n.ID] {
			needed[n.ID] = true
			pending = append(pending, n)
		}
	}
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			// What follows a check for overflow may rely on it, without using the result.
			if n.Op.HasEffect() || n.isChecked() {
				need(n)
			}
		}
	}
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, arg := range n.Args {
			need(arg)
		}
		n.Exit.EachKept(need)
	}
	isDead := func(n *Node) bool { return !needed[n.ID] }
	for _, b := range g.Blocks {
		b.Phis = slices.DeleteFunc(b.Phis, isDead)
		b.Nodes = slices.DeleteFunc(b.Nodes, isDead)
	}
}
