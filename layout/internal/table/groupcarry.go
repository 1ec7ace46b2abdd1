package table

import (
	"cmp"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// eachGroupCarry calls visit for each group among some nodes that has totals of its own.
func eachGroupCarry(nodes []content.Node, visit func(*content.Carry)) {
	for _, n := range nodes {
		_, _, children := content.Unwrap(n)
		if group, isGroup := n.(*content.RowGroup); isGroup {
			children = group.Children
			if group.Carry != nil {
				visit(group.Carry)
			}
		}
		eachGroupCarry(children, visit)
	}
}

// hasTotals reports whether a table or any of its groups carries some.
func hasTotals(node *content.Table) bool {
	isFound := node.Carry != nil
	eachGroupCarry(node.Children, func(*content.Carry) { isFound = true })
	return isFound
}

// findSummedColumns returns those that the table or any of its groups adds up, or nil.
func findSummedColumns(node *content.Table) (isSummed map[int]bool) {
	add := func(carry *content.Carry) {
		if isSummed == nil {
			isSummed = map[int]bool{}
		}
		for _, column := range carry.Columns {
			isSummed[column] = true
		}
	}
	if node.Carry != nil {
		add(node.Carry)
	}
	eachGroupCarry(node.Children, add)
	return isSummed
}

// groupLedger returns an empty ledger for a group whose rows have just been added.
func (k *collector) groupLedger(n *content.RowGroup, first int) *ledger {
	l := &ledger{Carry: *n.Carry, pos: cmp.Or(n.Pos, k.node.Pos), first: first, group: k.nameOfGroup(n)}
	if len(l.Columns) > 0 {
		return l
	}
	if k.node.Carry == nil {
		k.job.Abort(diag.Errorf(l.pos, "this group has a subtotal, but names no column to add up").
			WithHint("give the group or its table a carry, such as 1 for the second column"))
	}
	l.Columns = k.node.Carry.Columns
	return l
}

// blank is a cell of a subtotal. Its text has to wait until the decimal sign of its whole column is known.
type blank struct {
	ledger *ledger
	// account indexes the ledger's, and cell the grid's.
	account, cell int
}

var bold = content.Style{Weight: content.Set(700)}

// addSubtotal ends a group with the row of its totals, if it asks for one.
func (k *collector) addSubtotal(n *content.RowGroup, l *ledger) {
	if l.Subtotal == nil {
		return
	}
	k.column(max(len(k.above), len(k.node.Columns), 1) - 1)
	k.checkColumns(l)
	if k.blanks == nil {
		k.blanks = map[*content.Cell]*blank{}
	}
	made := k.labelled(l, l.Subtotal, func(account int) *content.Cell {
		// With an amount of nothing, no total counts the group's rows twice.
		cell := &content.Cell{Meta: content.Meta{Pos: l.pos}, Amount: "0"}
		k.blanks[cell] = &blank{ledger: l, account: account}
		return cell
	})
	box := &content.Box{KeepWithPrevious: true, KeepTogether: true, Fill: boxOf(n.Box).Fill}
	box.Border.Top = k.node.Rules.Groups
	k.push(n.Style)
	k.addGroup(&content.Meta{Pos: l.pos}, &bold, box, []content.Node{made}, k.part)
	if n.Style != nil {
		k.styles = k.styles[:len(k.styles)-1]
	}
}

// fillBlanks composes the subtotals, once their columns have been added up.
func (k *collector) fillBlanks(g *grid) {
	for _, b := range k.waitingBlanks {
		a := b.ledger.accounts[b.account]
		if a.suspect != nil {
			k.composer.Report(a.doubt())
		}
		c := &g.cells[b.cell]
		total := a.total(&a.sums[len(a.sums)-1])
		c.declared.Children = []content.Node{&content.Text{Meta: c.declared.Meta, Text: total.Text}}
		_, current := k.composer.Enter(display.RoleNone, &c.declared.Meta, c.style)
		k.composer.Leave(c.element) // This goes back into the cell, where the text belongs.
		k.composeContent(c, c.declared.Children)
		k.composer.Leave(current)
	}
}
