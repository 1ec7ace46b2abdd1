package table

import (
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
)

// ledger holds the running totals of a table or a group, and the rows that have been made to show them.
type ledger struct {
	content.Carry
	pos diag.Pos
	// It adds up the rows from first up to end. group names them, unless they are the whole table.
	first, end int
	group      string

	accounts []*account
	rows     map[totalsKey]*grid
	// samples show the widest totals, as they are carried forward and as they are brought in.
	samples []*grid
}

type totalsKey struct {
	part   content.TablePart
	totals string
}

// account is one column that is added up.
type account struct {
	column int
	// sums holds the total above each row of the ledger and below the last, in units of the last place.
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
	if t.node.Carry != nil {
		t.ledger = &ledger{Carry: *t.node.Carry, pos: t.node.Pos, end: len(g.rows)}
	}
	if len(t.isSummed) == 0 && !slices.ContainsFunc(t.columns, func(c *column) bool { return c.Decimal }) {
		return
	}
	cells, texts := make([][]*cell, len(t.columns)), make([][]string, len(t.columns))
	for i := range g.cells {
		c := &g.cells[i]
		hasNumbers := t.columns[c.column].Decimal || t.isSummed[int(c.column)]
		if hasNumbers && c.columns == 1 && !g.isHeading(c) && int(c.row) < g.foot {
			cells[c.column] = append(cells[c.column], c)
			texts[c.column] = append(texts[c.column], c.shownText())
		}
	}
	usualSign, usualGrouping := numberFormatOf(t.style.LangOfNumbers())
	signs := make([]string, len(t.columns))
	for i, c := range t.columns {
		signs[i] = t.node.DecimalSign
		if signs[i] == "" {
			signs[i] = signOf(texts[i], usualSign)
		}
		if c.Decimal {
			c.sign = signs[i]
		}
	}
	for _, l := range t.ledgers() {
		t.checkColumns(l)
		for _, i := range l.Columns {
			a := &account{column: i, sign: signs[i], grouping: usualGrouping, sums: make([]big.Int, l.end-l.first+1)}
			if a.sign != usualSign {
				a.grouping = grouping{separator: otherSign(a.sign)}
			}
			from, to := firstFromRow(cells[i], l.first), firstFromRow(cells[i], l.end)
			own := cells[i][from:to]
			for _, c := range own {
				c.isCarried = true
			}
			a.addUp(g, l.first, own, t.readAmounts(a, own, texts[i][from:to]))
			l.accounts = append(l.accounts, a)
		}
	}
}

// firstFromRow returns the index of the first of a column's cells that starts in a row or below it.
func firstFromRow(cells []*cell, row int) int {
	return sort.Search(len(cells), func(i int) bool { return int(cells[i].row) >= row })
}

// ledgers returns the table's and those of its groups.
func (t *Table) ledgers() (all []*ledger) {
	if t.ledger != nil {
		all = append(all, t.ledger)
	}
	for _, s := range t.stretches {
		if s.ledger != nil {
			all = append(all, s.ledger)
		}
	}
	return all
}

func (t *Table) makeSamples() {
	for _, l := range t.ledgers() {
		widest := make([]*big.Int, len(l.accounts))
		for i, a := range l.accounts {
			widest[i] = a.widest()
		}
		l.rows = map[totalsKey]*grid{}
		l.samples = []*grid{t.totalsRows(l, content.TableFooter, widest), t.totalsRows(l, content.TableBody, widest)}
	}
}

func (t *Table) checkColumns(l *ledger) {
	for index, i := range l.Columns {
		switch {
		case i < 0 || i >= len(t.columns):
			t.job.Abort(diag.Errorf(l.pos, "the table has no column %d to carry", i).
				WithHint(fmt.Sprintf("columns count from 0, so its last is %d", len(t.columns)-1)))
		case slices.Contains(l.Columns[:index], i):
			t.job.Abort(diag.Errorf(l.pos, "column %d is carried twice", i))
		}
	}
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

// addUp takes the first row of the ledger.
func (a *account) addUp(g *grid, first int, cells []*cell, amounts []amount) {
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
		if len(entries) > 0 && int(entries[0].cell.row) == first+r {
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
