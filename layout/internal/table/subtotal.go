package table

import (
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// A subtotal among the body's rows must not be carried, or its rows would count twice. It is an amount that equals the
// sum of those above it. Since an ordinary row may do so by chance, more has to speak for it: the footer's total, or
// the row's label. Where only its look does, the table does not guess, but asks.

// evidence is how surely a row is a subtotal.
type evidence uint8

const (
	noEvidence evidence = iota
	// bySum is a row that only happens to equal the sum above it.
	bySum
	// byLook is one that also stands out from those rows.
	byLook
	// byLabel is one that also says that it is a total.
	byLabel
)

// entry is an amount of a carried column, in units of the column's last place.
type entry struct {
	cell  *cell
	value big.Int
}

// settleSubtotals returns the entries without the subtotals, and records the first that is in doubt.
func (a *account) settleSubtotals(g *grid, entries []entry) []entry {
	if totals := a.footerTotals(g); len(totals) > 0 {
		agrees := func(counted []entry) bool {
			sum := sumOf(counted)
			return slices.ContainsFunc(totals, func(total *big.Int) bool { return total.Cmp(sum) == 0 })
		}
		if agrees(entries) {
			return entries
		}
		for _, least := range []evidence{byLabel, byLook, bySum} {
			if counted, _ := g.withoutSubtotals(entries, least); agrees(counted) {
				return counted
			}
		}
	}
	counted, suspect := g.withoutSubtotals(entries, byLabel)
	a.suspect = suspect
	return counted
}

func sumOf(entries []entry) *big.Int {
	sum := new(big.Int)
	for i := range entries {
		sum.Add(sum, &entries[i].value)
	}
	return sum
}

// footerTotals returns the amounts that the footer shows in the column.
func (a *account) footerTotals(g *grid) (totals []*big.Int) {
	if g.foot == len(g.rows) {
		return nil
	}
	first, _ := g.cellsOf(g.foot)
	for i := first; i < len(g.cells); i++ {
		c := &g.cells[i]
		if c.endColumn() != a.column+1 {
			continue
		}
		shown, ok := readAmount(c.shownText(), a.sign)
		shown.fraction = strings.TrimRight(shown.fraction, "0")
		if ok && len(shown.fraction) <= a.places {
			totals = append(totals, shown.scaled(new(big.Int), a.places))
		}
	}
	return totals
}

// section is a stretch of entries that a subtotal may sum up, from some place down to the latest.
type section struct {
	// sumBefore and countBefore are those of the entries above it.
	sumBefore   *big.Int
	countBefore int
}

// mostSections bounds how far back a subtotal is looked for, apart from one of the whole table.
const mostSections = 16

// withoutSubtotals leaves out the entries that have some evidence of being subtotals. It also returns the first of the
// others that may be one, or nil.
func (g *grid) withoutSubtotals(entries []entry, least evidence) (counted []entry, suspect *cell) {
	counted = make([]entry, 0, len(entries))
	sum := new(big.Int)
	sections := []section{{sumBefore: new(big.Int)}}
	startSection := func() {
		if sections[len(sections)-1].countBefore == len(counted) {
			return
		}
		if len(sections) > mostSections {
			sections = slices.Delete(sections, 1, 2)
		}
		sections = append(sections, section{new(big.Int).Set(sum), len(counted)})
	}

	var rest big.Int
	for i := range entries {
		e := &entries[i]
		if len(counted) > 0 && e.value.Sign() != 0 && e.cell.declared.Amount == "" {
			rest.Sub(sum, &e.value)
			summed := 0
			if at := slices.IndexFunc(sections, func(s section) bool { return s.sumBefore.Cmp(&rest) == 0 }); at >= 0 {
				summed = len(counted) - sections[at].countBefore
			}
			found, isDoubtful := g.weigh(int(e.cell.row), int(counted[len(counted)-1].cell.row), summed)
			if found >= least {
				startSection()
				continue
			}
			if isDoubtful && suspect == nil {
				suspect = e.cell
			}
		}
		// A group of rows, or a heading between them, starts a section.
		if row := e.cell.row; g.rows[row].opensGroup || i > 0 && entries[i-1].cell.row < row-1 {
			startSection()
		}
		counted = append(counted, *e)
		sum.Add(sum, &e.value)
	}
	return counted, suspect
}

// weigh returns the evidence against a row whose amount is the sum of some entries, of which there may be none.
// Above is the row of the last entry before it.
func (g *grid) weigh(row, above, summed int) (found evidence, isDoubtful bool) {
	standsOut := g.emphasis(row) > g.emphasis(above)
	if summed == 0 && !standsOut {
		return noEvidence, false
	}
	isTotal, isOnlyTotal := g.readLabel(row)
	switch {
	case summed == 0:
		return noEvidence, isOnlyTotal
	case isOnlyTotal, isTotal && (standsOut || summed > 1):
		return byLabel, false
	case standsOut:
		return byLook, summed > 1
	case summed > 1:
		return bySum, false
	default:
		return noEvidence, false
	}
}

// emphasis counts the ways in which a row is set off.
func (g *grid) emphasis(row int) (count int) {
	if r := &g.rows[row]; r.fill.IsSet || r.top.width > 0 || r.topBorder > 0 {
		count++
	}
	from, to := g.cellsOf(row)
	for i := from; i < to; i++ {
		c := &g.cells[i]
		isHeading := c.columns > 1 || c.declared.Role == display.RoleTableHeader
		if isHeading || c.isEmphatic || slices.ContainsFunc(c.children(), isEmphatic) {
			count++
		}
	}
	return count
}

func isEmphatic(n content.Node) bool {
	own, _, children := content.Unwrap(n)
	if own != nil && (own.Weight.Value >= boldWeight || own.Slant.Value != content.Upright) {
		return true
	}
	return slices.ContainsFunc(children, isEmphatic)
}

// boldWeight is the least that looks bold.
const boldWeight = 600

// totalWords are what accounts call a total, in lower case.
var totalWords = []string{
	"subtotal", "sub-total", "total", "totals", "sum",
	"zwischensumme", "summe", "gesamt", "gesamtsumme", "gesamtbetrag", "zwischentotal",
	"sous-total", "subtotale", "totale", "subtotaal", "totaal", "suma", "soma",
	"delsumma", "summa", "delsum", "mellemsum", "välisumma", "yhteensä",
	"razem", "mezisoučet", "celkem", "részösszeg", "összesen", "toplam", "итого", "всего", "разом",
	"小計", "合計", "小计", "合计", "소계", "합계", "المجموع", "סה״כ",
}

// readLabel reports whether a row has a word for a total, and whether some cell has nothing but that word.
func (g *grid) readLabel(row int) (isTotal, isOnlyTotal bool) {
	isBetweenWords := func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '״' }
	isTotalWord := func(word string) bool { return slices.Contains(totalWords, word) }
	from, to := g.cellsOf(row)
	for i := from; i < to; i++ {
		words := strings.FieldsFunc(strings.ToLower(plainText(g.cells[i].children())), isBetweenWords)
		if slices.ContainsFunc(words, isTotalWord) {
			isTotal = true
			isOnlyTotal = isOnlyTotal || len(words) == 1
		}
	}
	return isTotal, isOnlyTotal
}

// suspectedSubtotalsAbove returns an error for each carried total that would include what may be a subtotal. A
// table that does not break below such a row prints nothing wrong.
func (l *ledger) suspectedSubtotalsAbove(at position) (faults []*diag.Diagnostic) {
	for _, a := range l.accounts {
		if a.suspect != nil && int(a.suspect.row) < at.row {
			faults = append(faults, a.doubt())
		}
	}
	return faults
}

// doubt returns the error about the account's suspect.
func (a *account) doubt() *diag.Diagnostic {
	const message = "%.40q looks like a subtotal, which the carried total would count twice"
	const hint = `mark a subtotal's cell with amount="0"; if it does count, give the cell its amount`
	return diag.Errorf(a.suspect.pos(), message, a.suspect.shownText()).WithHint(hint)
}
