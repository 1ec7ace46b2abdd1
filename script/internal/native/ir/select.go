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
		if removed[b] || b.Last().Op != Branch {
			continue
		}
		if second := b.Succs[1]; g.replaceBranch(b) {
			removed[second] = true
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

// replaceBranch reports whether it could. Then the block leads only to its first successor, which is left empty.
func (g *Graph) replaceBranch(b *Block) bool {
	branch := b.Last()
	yes, no := b.Succs[0], b.Succs[1]
	if !isShortArm(yes) || !isShortArm(no) || yes.Succs[0] != no.Succs[0] {
		return false
	}
	join := yes.Succs[0]
	yesIndex, noIndex := slices.Index(join.Preds, yes), slices.Index(join.Preds, no)
	var differing []*Node
	for _, phi := range join.Phis {
		if phi.Args[yesIndex] != phi.Args[noIndex] {
			differing = append(differing, phi)
		}
	}
	hasFloat := slices.ContainsFunc(differing, func(phi *Node) bool { return phi.Rep == Float })
	// A test of a tag nearly always goes the same way, and a processor cannot select by the equality of doubles.
	tested := branch.Args[0].Rep
	isSuitable := tested == Word || tested == Float && branch.Cond.Positive() != Equal
	if join.LoopEnd != nil || len(differing) > maxSelects || hasFloat || !isSuitable && len(differing) > 0 {
		return false
	}
	hasNodes := len(yes.Nodes) > 1 || len(no.Nodes) > 1
	if hasNodes && !isSuitable {
		return false
	}

	b.Nodes = b.Nodes[:len(b.Nodes)-1]
	add := func(n *Node) *Node {
		n.Block = b
		b.Nodes = append(b.Nodes, n)
		return n
	}
	selected := func(cond Cond, first, second *Node) *Node {
		args := []*Node{first, second, branch.Args[0], branch.Args[1]}
		return add(g.NewNode(Node{Op: Select, Rep: first.Rep, Cond: cond, Args: args}))
	}
	for i, arm := range []*Block{yes, no} {
		for _, n := range arm.Nodes[:len(arm.Nodes)-1] {
			if n.isChecked() {
				// Unless its way is taken it adds 0, so it overflows only where its exit is right.
				zero := g.NewNode(Node{Op: Const, Rep: Word})
				n.Args[1] = selected(branch.Cond^Cond(i), n.Args[1], zero)
			}
			add(n)
		}
		arm.Nodes = arm.Nodes[len(arm.Nodes)-1:]
	}
	for _, phi := range differing {
		first, second := phi.Args[yesIndex], phi.Args[noIndex]
		switch {
		case addsOnlyIf(first, second, branch, branch.Cond):
		case addsOnlyIf(second, first, branch, branch.Cond.Negated()):
			phi.Args[yesIndex] = second
		default:
			phi.Args[yesIndex] = selected(branch.Cond, first, second)
		}
	}
	for _, phi := range join.Phis {
		phi.Args = slices.Delete(phi.Args, noIndex, noIndex+1)
	}
	join.Preds = slices.Delete(join.Preds, noIndex, noIndex+1)
	b.Succs = b.Succs[:1]
	add(g.NewNode(Node{Op: Jump}))
	return true
}

// addsOnlyIf reports whether a sum is just its first operand unless a condition holds of a branch's arguments.
func addsOnlyIf(sum, operand, branch *Node, cond Cond) bool {
	if !sum.isChecked() || sum.Op == Mul || sum.Args[0] != operand {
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
	return !slices.ContainsFunc(arm.Nodes[:len(arm.Nodes)-1], func(n *Node) bool {
		switch n.Op {
		case Add, Sub, And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned, Compare:
			return n.Rep != Word // a pointer might come to point outside its object
		case Mul:
			return n.isChecked()
		}
		return true
	})
}
