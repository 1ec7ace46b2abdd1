package table_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func TestTotalsAreCarriedFromPageToPage(t *testing.T) {
	table := content.Table{Carry: carry(1, 2), FooterOnce: true}
	Set(t, Document(Paper(20, 6), Table(table, Header(R("", "in", "out")),
		R("a", "999.5", "1"), R("b", "0.75", ""), R("c", "-", "2"), R("d", "10", "3"), R("e", "1", "4"),
		R("f", "1", "5"),
		R("g", "1", "6"), R("h", "1", "7"), R("i", "1", "8"), Footer(R("sum", "1,015.25", "36")),
	))).Expect(t, `
		|           in  out  |           in  out  |           in  out  |
		|a      999.5     1  |b/f  1,010.25    6  |b/f  1,013.25   21  |
		|b        0.75       |e        1       4  |h        1       7  |
		|c           -    2  |f        1       5  |i        1       8  |
		|d       10       3  |g        1       6  |sum  1,015.25   36  |
		|c/f  1,010.25    6  |c/f  1,013.25   21  |                    |
	`)
}

// lastTotal returns what a table carries below some amounts.
func lastTotal(t *testing.T, table content.Table, amounts ...any) (total content.Total, r *Result) {
	t.Helper()
	var rows []content.Node
	for i, cell := range R(amounts...).Children {
		rows = append(rows, R("x", At(i+1, cell)))
	}
	table.Carry = &content.Carry{Columns: []int{1}, Brought: func(totals []content.Total) (content.Node, error) {
		total = totals[0]
		return nil, nil
	}}
	tall := Boxed(content.Box{Height: content.Percent(100)}, R("", ""))
	r = SetWithFaults(t, Document(Paper(60, 20), Table(table, rows, tall)))
	return total, r
}

func TestTotalsAreWrittenLikeTheirAmounts(t *testing.T) {
	note := &content.Group{Style: &content.Style{Script: content.Set(content.Superscript)}, Children: Nodes("7")}
	for _, c := range []struct {
		lang, exact, text string
		amounts           []any
	}{
		{"en", "0.3", "0.3", []any{"0.1", "0.2"}},
		{"en", "9007199254740993.01", "9,007,199,254,740,993.01", []any{"9,007,199,254,740,992.00", "1.01"}},
		{"en", "100000000000000000000", "100000000000000000000", []any{"99999999999999999999", "1"}},
		{"en", "1200.50", "£1,200.50", []any{"£600.25", "600.25"}},
		{"en", "-3.00", "($3.00)", []any{"$2.00", "($5.00)"}},
		{"en", "-3", "-$3", []any{"+$2", "-$5"}},
		{"en", "-3", "3-", []any{"2", "5-"}},
		{"en", "3", "3 kg", []any{"1 kg", "—", "", "n/a", Group("2", note, " kg")}},
		{"en", "1.0", "1.0", []any{".5", ".5"}},
		{"en", "2468", "2,468", []any{"1,234", "1,234"}},
		{"en", "1235.06", "1.235,06 €", []any{"1.234,56 €", "0,50 €"}},
		{"en", "2469134", "24,69,134", []any{"12,34,567", "12,34,567"}},
		{"de", "2468", "2.468", []any{"1.234", "1.234"}},
		{"de", "24.50", "24,50", []any{"12,–", "12,50"}},
		{"de-CH", "1200.00", "CHF 1’200.00", []any{"CHF 600.00", "CHF 600.00"}},
		{"fr", "2000.5", "2\u202f000,5", []any{"1\u202f000,5", "1\u202f000"}},
		{
			"en",
			"7",
			"7",
			[]any{
				"5",
				&content.Cell{Amount: "0", Children: Nodes("5")},
				&content.Cell{Amount: "2", Children: Nodes("two")},
			},
		},
	} {
		total, r := lastTotal(t, content.Table{Style: &content.Style{Lang: content.Set(c.lang)}}, c.amounts...)
		assert.Empty(t, r.Faults, "%v", c.amounts)
		assert.Equal(t, content.Total{Exact: c.exact, Text: c.text, Lang: c.lang}, total)
	}
}

func TestADoubtfulAmountIsAnError(t *testing.T) {
	for _, amounts := range [][]any{
		{"1,234", "12,50", "2,500"},
		{"$5", "€3"},
		{"5", "12 CR"},
		{"$5", "$5k"},
		{"5", "3 or 4"},
		{"5", "1.2.3"},
		{"5", "2026-03-19"},
		{"5", "1e3"},
		{"5", "٣"},
		{"5", Group(P("1"), P("200"))},
		{"5", &content.Cell{Amount: "1,5"}},
	} {
		_, r := lastTotal(t, content.Table{}, amounts...)
		assert.Regexp(t, `(?m)^doc.xml:2:1: .*(cannot be added|is not a number)`, r.Faults.Error(), "%v", amounts)
	}
	_, r := lastTotal(t, content.Table{DecimalSign: "."}, "1,50", "2,50")
	require.ErrorContains(t, r.Faults,
		`"1,50" cannot be added to the carried total: it is not one number with the decimal sign "."`)
}

func TestAScriptsRowsMayBeTallerThanTheSample(t *testing.T) {
	forward := func(totals []content.Total) (content.Node, error) {
		if totals[0].Exact == "9" {
			return R("c/f", totals[0].Text), nil
		}
		return R(Lines("c", 2), totals[0].Text), nil
	}
	var rows []content.Node
	for range 9 {
		rows = append(rows, R("a", "1"))
	}
	Set(t, Document(Paper(8, 6), Table(content.Table{
		Carry: &content.Carry{Columns: []int{1}, Forward: forward, Brought: label("b/f")},
	}, rows))).Expect(t, `
		|a    1  |b/f  4  |
		|a    1  |a    1  |
		|a    1  |a    1  |
		|a    1  |a    1  |
		|c1   4  |a    1  |
		|c2      |a    1  |
	`)
}

func TestFaultsOfCarryEndLayout(t *testing.T) {
	failing := func([]content.Total) (content.Node, error) { return nil, errors.New("the script failed") }
	tooWide := func([]content.Total) (content.Node, error) { return R("a", "b", "c"), nil }
	for message, c := range map[string]*content.Carry{
		"the table has no column 2 to carry":      carry(2),
		"column 1 is carried twice":               carry(1, 1),
		"the script failed":                       {Columns: []int{1}, Forward: failing},
		"a row of carried totals fills 3 columns": {Columns: []int{1}, Brought: tooWide},
	} {
		_, _, err := Engine().Layout(t.Context(), Document(nil, Table(content.Table{Carry: c}, R("a", "1"))),
			layout.Options{})
		assert.ErrorContains(t, err, message)
	}
}
