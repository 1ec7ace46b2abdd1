package table

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// sumsAbove returns the totals of the amounts that are printed in full above a position.
func (p *panel) sumsAbove(l *ledger, at position) []*big.Int {
	sums := make([]*big.Int, len(l.accounts))
	for i, a := range l.accounts {
		sums[i] = new(big.Int).Set(&a.sums[at.rowsBegun()-l.first])
	}
	for _, open := range at.open {
		c := &p.cells[open.index]
		if !c.isCarried || open.rest == nil {
			continue
		}
		isOfCell := func(a *account) bool { return p.Table.columns[a.column] == p.columns[c.column] }
		if i := slices.IndexFunc(l.accounts, isOfCell); i >= 0 {
			above, row := l.accounts[i].sums, int(c.row)-l.first
			sums[i].Sub(sums[i], &above[row+1])
			sums[i].Add(sums[i], &above[row])
		}
	}
	return sums
}

// totalsRows makes the rows that show some sums: as a footer to carry them forward, or as part of
// the body to bring them in.
func (t *Table) totalsRows(l *ledger, part content.TablePart, sums []*big.Int) *grid {
	key, totals := totalsKey{part: part}, make([]content.Total, len(sums))
	for i, sum := range sums {
		totals[i] = l.accounts[i].total(sum)
		totals[i].Lang = t.style.Lang
		totals[i].Group = l.group
		key.totals += totals[i].Exact + " "
	}
	if g := l.rows[key]; g != nil {
		return g
	}
	build := l.Brought
	if part == content.TableFooter {
		build = l.Forward
	}
	var made content.Node
	if build != nil {
		var err error
		if made, err = build(totals); err != nil {
			t.job.Abort(err)
		}
	}
	if !content.HoldsRows(made) {
		made = t.labelled(l, made, func(account int) *content.Cell {
			meta := content.Meta{Pos: l.pos}
			return &content.Cell{Meta: meta, Children: []content.Node{&content.Text{Meta: meta, Text: totals[account].Text}}}
		})
	}
	k := &collector{Table: t, part: part, shared: &rowStyle{part: part}}
	k.compose = func(s *style.Computed, children []content.Node) *galley.Flow {
		return t.composer.Detached(s, children)
	}
	_, outer := t.composer.Enter(display.RoleArtifact, &t.node.Meta, t.style)
	defer t.composer.Leave(outer)
	columns := len(t.columns)
	k.addRows([]content.Node{made}, part)
	k.endGroup()
	if len(k.above) > columns {
		t.job.Abort(diag.Errorf(cmp.Or(made.Info().Pos, t.node.Pos),
			"a row of carried totals fills %d columns, but the table has %d", len(k.above), columns))
	}
	k.finish(columns)
	g := new(k.grid)
	t.measureCells(g)
	l.rows[key] = g
	return g
}

// labelled returns a row of totals, with a label in the widest stretch of columns that they leave.
func (t *Table) labelled(l *ledger, label content.Node, cellOf func(account int) *content.Cell) content.Node {
	meta := content.Meta{Pos: l.pos}
	row := &content.Row{Meta: meta}
	var widest, last *content.Cell
	for i := range t.columns {
		if account := slices.Index(l.Columns, i); account >= 0 {
			row.Children = append(row.Children, cellOf(account))
			last = nil
			continue
		}
		if last == nil {
			last = &content.Cell{Meta: meta, Style: &flushLeft}
			row.Children = append(row.Children, last)
		}
		last.ColumnSpan++
		if widest == nil || last.ColumnSpan > widest.ColumnSpan {
			widest = last
		}
	}
	if widest == nil {
		// Every column has a total, so the label takes a row of its own.
		widest = &content.Cell{
			Meta: meta, Style: &flushLeft, ColumnSpan: content.SpanToEnd, Children: []content.Node{label},
		}
		labelRow := &content.Row{Meta: meta, Children: []content.Node{widest}}
		return &content.Group{Meta: meta, Children: []content.Node{labelRow, row}}
	}
	widest.Children = []content.Node{label}
	return row
}

var flushLeft = content.Style{Align: content.Set(content.Left)}

// view returns what a panel shows of the rows of some totals.
func (p *panel) view(g *grid) *grid {
	if p.window == nil {
		return g
	}
	return g.throughWindows([]window{*p.window})[0]
}

// shows reports whether the panel has a column of a ledger, which may be nil.
func (p *panel) shows(l *ledger) bool {
	isShown := func(column int) bool { return slices.Contains(p.columns, p.Table.columns[column]) }
	return l != nil && slices.ContainsFunc(l.Columns, isShown)
}

// sampleTotals returns those of all the ledgers that the panel shows.
func (p *panel) sampleTotals() (samples []*grid) {
	for _, l := range p.ledgers() {
		samples = append(samples, p.samplesOf(l)...)
	}
	return samples
}

func (p *panel) samplesOf(l *ledger) (samples []*grid) {
	if !p.shows(l) {
		return nil
	}
	for _, g := range l.samples {
		samples = append(samples, p.view(g))
	}
	return samples
}

// totalsAt returns the rows that end a page with a ledger's totals, as a footer, or that begin the next with them.
func (l *panelLayout) totalsAt(of *ledger, part content.TablePart, at position) *rowRun {
	var g *grid
	l.job.Alone(func() { g = l.totalsRows(of, part, l.sumsAbove(of, at)) })
	return l.layTotals(l.view(g))
}

// layTotals returns nil if there are no rows.
func (l *panelLayout) layTotals(g *grid) *rowRun {
	if len(g.rows) == 0 {
		return nil
	}
	s := l.newRowLayout(g)
	s.layRows(0, len(g.rows), l.room.Full)
	p := s.whole(0, len(g.rows))
	p.isRepeat = false
	return p
}
