package table

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// ledger holds the running totals of a table, and the rows that have been made to show them.
type ledger struct {
	accounts []*account
	rows     map[totalsKey]*grid
	// samples show the widest totals.
	samples []*grid
}

type totalsKey struct {
	part   content.TablePart
	totals string
}

// account is one column that is added up.
type account struct {
	column int
	// sums holds the total above each row of the table and below the last, in units of the last place.
	sums   []big.Int
	places int
	// suspect is the first cell that is counted, but may be a subtotal.
	suspect *cell

	// Totals are written as the column's own amounts are.
	sign               string
	positive, negative amount
	grouping           grouping
}

// readNumbers settles the decimal signs, and adds up the columns that are carried.
func (t *Table) readNumbers(g *grid) {
	carried := t.carriedColumns()
	if len(carried) == 0 && !slices.ContainsFunc(t.columns, func(c *column) bool { return c.Decimal }) {
		return
	}
	cells, texts := make([][]*cell, len(t.columns)), make([][]string, len(t.columns))
	for i := range g.cells {
		c := &g.cells[i]
		hasNumbers := t.columns[c.column].Decimal || slices.Contains(carried, int(c.column))
		if hasNumbers && c.columns == 1 && !g.isHeading(c) && int(c.row) < g.foot {
			cells[c.column] = append(cells[c.column], c)
			texts[c.column] = append(texts[c.column], c.shownText())
		}
	}
	usualSign, usualGrouping := numberFormatOf(t.style.LangOfNumbers())
	signOfColumn := func(i int) string {
		if t.node.DecimalSign != "" {
			return t.node.DecimalSign
		}
		return signOf(texts[i], usualSign)
	}
	for i, c := range t.columns {
		if c.Decimal {
			c.sign = signOfColumn(i)
		}
	}
	if len(carried) == 0 {
		return
	}

	t.ledger = &ledger{rows: map[totalsKey]*grid{}}
	widest := make([]*big.Int, len(carried))
	for index, i := range carried {
		a := &account{column: i, sign: t.columns[i].sign, grouping: usualGrouping, sums: make([]big.Int, len(g.rows)+1)}
		if a.sign == "" {
			a.sign = signOfColumn(i)
		}
		if a.sign != usualSign {
			a.grouping = grouping{separator: otherSign(a.sign)}
		}
		for _, c := range cells[i] {
			c.carried = int16(index + 1)
		}
		a.addUp(g, cells[i], t.readAmounts(a, cells[i], texts[i]))
		t.ledger.accounts = append(t.ledger.accounts, a)
		widest[index] = a.widest()
	}
	t.ledger.samples = []*grid{t.totalsRows(content.TableFooter, widest), t.totalsRows(content.TableBody, widest)}
}

func (t *Table) carriedColumns() []int {
	if t.node.Carry == nil {
		return nil
	}
	columns := t.node.Carry.Columns
	for index, i := range columns {
		switch {
		case i < 0 || i >= len(t.columns):
			t.job.Abort(diag.Errorf(t.node.Pos, "the table has no column %d to carry", i).
				WithHint(fmt.Sprintf("columns count from 0, so its last is %d", len(t.columns)-1)))
		case slices.Contains(columns[:index], i):
			t.job.Abort(diag.Errorf(t.node.Pos, "column %d is carried twice", i))
		}
	}
	return columns
}

// readAmounts returns the amount of each cell, and learns from them how to write a total. A cell
// without digits counts as nothing.
func (t *Table) readAmounts(a *account, cells []*cell, texts []string) []amount {
	const mostErrors = 5
	errors := 0
	refuse := func(d *diag.Diagnostic) {
		errors++
		if errors <= mostErrors {
			t.composer.Report(d)
		}
	}
	amounts := make([]amount, len(cells))
	// model is the amount that shows the most of its unit, such as the only one with a currency sign.
	var model *amount
	var isGrouped, hasNegative, hasPositive bool
	for i, c := range cells {
		shown, ok := readAmount(texts[i], a.sign)
		if c.declared.Amount != "" {
			amounts[i], ok = readAmount(c.declared.Amount, ".")
			if !ok || amounts[i].separator != "" || amounts[i].units() != [2]string{} {
				amounts[i] = amount{}
				refuse(diag.Errorf(c.pos(), "the amount %.40q is not a number of the form -1234.56", c.declared.Amount))
			}
			continue
		}
		if !ok {
			if strings.ContainsFunc(texts[i], unicode.IsDigit) {
				refuse(diag.Errorf(c.pos(),
					"%.40q cannot be added to the carried total: it is not one number with the decimal sign %q",
					texts[i], a.sign).
					WithHint("give the cell an amount, or the table its decimal sign"))
			}
			continue
		}
		if model != nil && !shown.addsTo(model) {
			refuse(diag.Errorf(c.pos(),
				"%.40q cannot be added to the carried total: the amounts above it have another unit", texts[i]).
				WithHint("give the cell an amount"))
			continue
		}
		amounts[i] = shown
		isFuller := model == nil ||
			shown.before+shown.after != model.before+model.after && len(shown.unit()) > len(model.unit())
		if isFuller {
			model = &amounts[i]
		}
		if shown.isNegative && (!hasNegative || isFuller) {
			a.negative = shown
			hasNegative = true
		} else if !shown.isNegative && (!hasPositive || isFuller) {
			a.positive = shown
			hasPositive = true
		}
		switch {
		case shown.separator != "" && (!isGrouped || shown.inPairs):
			// With fewer digits than this, the Indian grouping looks like the Western one.
			const digitsOfLakh = 6
			inPairs := shown.inPairs || a.grouping.inPairs && len(shown.whole) < digitsOfLakh
			a.grouping = grouping{shown.separator, inPairs}
			isGrouped = true
		case shown.separator == "" && len(shown.whole) > 3 && !isGrouped:
			a.grouping = grouping{}
		}
	}
	if model != nil {
		units := model.units()
		if !hasPositive || a.positive.units() != units {
			a.positive = model.unsigned()
		}
		if !hasNegative || a.negative.units() != units {
			a.negative = model.unsigned()
		}
	}
	a.positive = a.positive.unsigned()
	if !a.negative.isNegative {
		a.negative.before = "−" + a.negative.before
	}
	return amounts
}

func (a *amount) unit() string {
	units := a.units()
	return units[0] + units[1]
}

func (a *amount) unsigned() amount {
	drop := func(r rune) rune {
		if strings.ContainsRune(minusSigns+"+()", r) {
			return -1
		}
		return r
	}
	return amount{before: strings.Map(drop, a.before), after: strings.Map(drop, a.after)}
}

// addsTo reports whether two amounts have the same unit. Accounts often show a currency on the first line only.
func (a *amount) addsTo(other *amount) bool {
	if a.before == other.before && a.after == other.after {
		return true
	}
	ours, theirs := a.units(), other.units()
	for side := range ours {
		isCurrency := strings.ContainsFunc(ours[side]+theirs[side], func(r rune) bool {
			return unicode.Is(unicode.Sc, r)
		})
		if ours[side] != theirs[side] && (!isCurrency || a.unit() != "" && other.unit() != "") {
			return false
		}
	}
	return true
}

func (a *account) addUp(g *grid, cells []*cell, amounts []amount) {
	for i := range amounts {
		a.places = max(a.places, len(amounts[i].fraction))
	}
	entries := make([]entry, 0, len(cells))
	for i, c := range cells {
		if amounts[i].whole+amounts[i].fraction != "" {
			entries = append(entries, entry{cell: c})
			amounts[i].scaled(&entries[len(entries)-1].value, a.places)
		}
	}
	entries = a.settleSubtotals(g, entries)
	for r := range len(a.sums) - 1 {
		a.sums[r+1].Set(&a.sums[r])
		if len(entries) > 0 && int(entries[0].cell.row) == r {
			a.sums[r+1].Add(&a.sums[r], &entries[0].value)
			entries = entries[1:]
		}
	}
}

// widest returns a total at least as long as any that can be shown.
func (a *account) widest() *big.Int {
	most, hasNegative := &a.sums[0], false
	for i := range a.sums {
		if a.sums[i].CmpAbs(most) > 0 {
			most = &a.sums[i]
		}
		hasNegative = hasNegative || a.sums[i].Sign() < 0
	}
	widest := new(big.Int).Abs(most)
	if hasNegative {
		widest.Neg(widest)
	}
	return widest
}

func (a *account) total(sum *big.Int) content.Total {
	digits, isNegative := strings.CutPrefix(sum.String(), "-")
	digits = strings.Repeat("0", max(a.places+1-len(digits), 0)) + digits
	whole, fraction := digits[:len(digits)-a.places], digits[len(digits)-a.places:]
	total, around := content.Total{Exact: whole, Text: a.grouping.apply(whole)}, &a.positive
	if fraction != "" {
		total.Exact = total.Exact + "." + fraction
		total.Text = total.Text + a.sign + fraction
	}
	if isNegative {
		total.Exact = "-" + total.Exact
		around = &a.negative
	}
	total.Text = around.before + total.Text + around.after
	return total
}

// sumsAbove returns the totals of the amounts that are printed in full above a position.
func (p *panel) sumsAbove(at position) []*big.Int {
	rows := at.row
	if at.isBegun {
		rows++
	}
	sums := make([]*big.Int, len(p.ledger.accounts))
	for i, a := range p.ledger.accounts {
		sums[i] = new(big.Int).Set(&a.sums[rows])
	}
	for _, open := range at.open {
		if c := &p.cells[open.index]; c.carried > 0 && open.rest != nil {
			sum, a := sums[c.carried-1], p.ledger.accounts[c.carried-1]
			sum.Sub(sum, &a.sums[c.row+1]).Add(sum, &a.sums[c.row])
		}
	}
	return sums
}

// totalsRows makes the rows that show some sums: as a footer to carry them forward, or as part of
// the body to bring them in.
func (t *Table) totalsRows(part content.TablePart, sums []*big.Int) *grid {
	key, totals := totalsKey{part: part}, make([]content.Total, len(sums))
	for i, sum := range sums {
		totals[i] = t.ledger.accounts[i].total(sum)
		totals[i].Lang = t.style.Lang
		key.totals += totals[i].Exact + " "
	}
	if g := t.ledger.rows[key]; g != nil {
		return g
	}
	build := t.node.Carry.Brought
	if part == content.TableFooter {
		build = t.node.Carry.Forward
	}
	var made content.Node
	if build != nil {
		var err error
		if made, err = build(totals); err != nil {
			t.job.Abort(err)
		}
	}
	if !content.HoldsRows(made) {
		made = t.labelled(made, totals)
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
	t.ledger.rows[key] = g
	return g
}

// labelled returns a row of totals, with a label in the widest stretch of columns that they leave.
func (t *Table) labelled(label content.Node, totals []content.Total) content.Node {
	meta := content.Meta{Pos: t.node.Pos}
	row := &content.Row{Meta: meta}
	var widest, last *content.Cell
	for i := range t.columns {
		if index := slices.IndexFunc(t.ledger.accounts, func(a *account) bool { return a.column == i }); index >= 0 {
			text := &content.Text{Meta: meta, Text: totals[index].Text}
			row.Children = append(row.Children, &content.Cell{Meta: meta, Children: []content.Node{text}})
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

// sampleTotals returns nothing if no column of the panel is carried.
func (p *panel) sampleTotals() (samples []*grid) {
	isShown := func(a *account) bool { return slices.Contains(p.columns, p.Table.columns[a.column]) }
	if p.ledger != nil && slices.ContainsFunc(p.ledger.accounts, isShown) {
		for _, g := range p.ledger.samples {
			samples = append(samples, p.view(g))
		}
	}
	return samples
}

func (l *panelLayout) forward(at position) *rowRun { return l.totalsAt(content.TableFooter, at) }
func (l *panelLayout) brought(at position) *rowRun { return l.totalsAt(content.TableBody, at) }

func (l *panelLayout) totalsAt(part content.TablePart, at position) *rowRun {
	var g *grid
	l.job.Alone(func() { g = l.totalsRows(part, l.sumsAbove(at)) })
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
