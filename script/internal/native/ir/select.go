package ir

import "slices"

// A branch that goes either way by chance costs far more than a few operations do. These bound what is worked out
// in vain to save one.
const (
	maxArmNodes = 3
	maxSelects  = 3
)

// ReplaceShortBranches has both ways of a branch worked out, where they are short and have no effects,
// and a Select pick the result.
func (g *Graph) ReplaceShortBranches() {
	removed := map[*Block]bool{}
	for _, b := range g.Blocks {
		if !removed[b] && b.Last().Op == Branch && isReplaceable(b) {
			removed[b.Succs[1]] = true
			g.replaceBranch(b)
		}
	}
	if len(removed) == 0 {
		return
	}
	for _, b := range g.Blocks {
		for removed[b.LoopEnd] {
			b.LoopEnd = g.Blocks[b.LoopEnd.Index-1]
		}
	}
	g.Blocks = slices.DeleteFunc(g.Blocks, func(b *Block) bool { return removed[b] })
	for i, b := range g.Blocks {
		b.Index = i
	}
}

// differingPhis returns those that depend on which of two blocks, which lead to the same one, control came by.
func differingPhis(yes, no *Block) (phis []*Node) {
	join := yes.Succs[0]
	for _, phi := range join.Phis {
		if phi.Args[slices.Index(join.Preds, yes)] != phi.Args[slices.Index(join.Preds, no)] {
			phis = append(phis, phi)
		}
	}
	return phis
}

// isReplaceable reports whether the two ways from a block are short, and meet again at once.
func isReplaceable(b *Block) bool {
	yes, no := b.Succs[0], b.Succs[1]
	if !isShortArm(yes) || !isShortArm(no) || yes.Succs[0] != no.Succs[0] || yes.Succs[0].LoopEnd != nil {
		return false
	}
	phis := differingPhis(yes, no)
	if len(phis) == 0 && len(yes.Nodes) == 1 && len(no.Nodes) == 1 {
		return true // the branch makes no difference at all
	}
	// A test of a tag nearly always goes the same way, and amd64 can select neither a double nor by their equality.
	branch := b.Last()
	tested := branch.Args[0].Rep
	isSuitableTest := tested == Word || tested == Float && branch.Cond.Positive() != Equal
	hasFloat := slices.ContainsFunc(phis, func(phi *Node) bool { return phi.Rep == Float })
	return isSuitableTest && !hasFloat && len(phis) <= maxSelects
}

// replaceBranch moves the nodes of both ways into a block. That then leads only to the first, which is left empty.
func (g *Graph) replaceBranch(b *Block) {
	branch := b.Last()
	yes, no := b.Succs[0], b.Succs[1]
	b.Nodes = b.Nodes[:len(b.Nodes)-1]
	g.hoist(yes, branch, branch.Cond)
	g.hoist(no, branch, branch.Cond.Negated())

	join := yes.Succs[0]
	yesIndex, noIndex := slices.Index(join.Preds, yes), slices.Index(join.Preds, no)
	for _, phi := range differingPhis(yes, no) {
		first, second := phi.Args[yesIndex], phi.Args[noIndex]
		switch {
		case addsOnlyIf(first, second, branch, branch.Cond):
		case addsOnlyIf(second, first, branch, branch.Cond.Negated()):
			phi.Args[yesIndex] = second
		default:
			phi.Args[yesIndex] = g.addSelect(branch, branch.Cond, first, second)
		}
	}
	for _, phi := range join.Phis {
		phi.Args = slices.Delete(phi.Args, noIndex, noIndex+1)
	}
	join.Preds = slices.Delete(join.Preds, noIndex, noIndex+1)
	b.Succs = b.Succs[:1]
	b.adopt(g.NewNode(Node{Op: Jump}))
}

// hoist moves all but the jump of an arm, which is taken if a condition holds, to the block of its branch.
func (g *Graph) hoist(arm *Block, branch *Node, taken Cond) {
	jump := len(arm.Nodes) - 1
	for _, n := range arm.Nodes[:jump] {
		if n.isChecked() {
			// Unless its way is taken it adds 0, so it overflows only where its exit is right.
			n.Args[1] = g.addSelect(branch, taken, n.Args[1], g.NewNode(Node{Op: Const, Rep: Word}))
		}
		branch.Block.adopt(n)
	}
	arm.Nodes = arm.Nodes[jump:]
}

// addSelect appends to a branch's block a Select by a condition on the branch's arguments.
func (g *Graph) addSelect(branch *Node, cond Cond, yes, no *Node) *Node {
	n := g.NewNode(Node{Op: Select, Rep: yes.Rep, Cond: cond, Args: slices.Concat([]*Node{yes, no}, branch.Args)})
	branch.Block.adopt(n)
	return n
}

func (b *Block) adopt(n *Node) {
	n.Block = b
	b.Nodes = append(b.Nodes, n)
}

// addsOnlyIf reports whether a sum is just its first operand unless a condition holds of a branch's arguments.
func addsOnlyIf(sum, operand, branch *Node, cond Cond) bool {
	if !sum.isChecked() || sum.Args[0] != operand {
		return false
	}
	added := sum.Args[1]
	return added.Op == Select && added.Cond == cond && slices.Equal(added.Args[2:], branch.Args) &&
		added.Args[1].Op == Const && added.Args[1].Imm == 0
}

// isShortArm reports whether a successor of a branch does only a little, which is harmless if its way is not taken.
func isShortArm(arm *Block) bool {
	if arm.Rare || arm.Last().Op != Jump || len(arm.Nodes) > maxArmNodes+1 {
		return false
	}
	return !slices.ContainsFunc(arm.Nodes[:len(arm.Nodes)-1], func(n *Node) bool { return !isHarmless(n) })
}

func isHarmless(n *Node) bool {
	switch n.Op {
	case Add, Sub, And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned, Compare:
		return n.Rep == Word // a pointer might come to point outside its object
	case Mul:
		return !n.isChecked()
	}
	return false
}
