package typeset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func onSmallPages(body string) string {
	return `<document paper="A6" margin="10mm" size="10pt">` + body + "</document>"
}

func numberedRows(count int) string {
	var rows strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&rows, "<tr><td>item %d</td><td>%d.25</td></tr>", i, i)
	}
	return rows.String()
}

func TestAFirstRowOfHeadingsIsTheHeader(t *testing.T) {
	for first, repeats := range map[string]bool{
		`<tr><th>Name</th><th>Sum</th></tr>`:                                   true,
		`<tr><td/><th>Sum</th></tr>`:                                           true,
		`<tr><th>Sum</th><td/></tr>`:                                           false,
		`<tr><th>Sum</th><td>1</td></tr>`:                                      false,
		`<tr repeat="no"><th colspan="2">Sum</th></tr>`:                        false,
		`<thead><tr><th/><th/></tr></thead><tr><th>Name</th><th>Sum</th></tr>`: false,
	} {
		r := set(t, onSmallPages("<table>"+first+numberedRows(30)+"</table>"))
		assert.Equal(t, 1, strings.Count(r.page(0), "Sum"), first)
		assert.Equal(t, repeats, strings.Contains(r.page(1), "Sum"), first)
	}
}

func TestColumnsAreTheSameHoweverTheyAreDescribed(t *testing.T) {
	const cells = `<td>b</td><td>c</td></tr></table>`
	want := set(t, onSmallPages(`<table columns="30mm 1fr 1fr" align="left right right"><tr><td>a</td>`+cells))
	for _, start := range []string{
		`<table><col width="30mm"/><col span="2" width="1fr" align="right"/><tr><td>a</td>`,
		`<table><colgroup width="1fr" align="right"><col width="30mm" align="left"/><col/><col class="last"/></colgroup><tr><td>a</td>`,
		`<table><colgroup/><colgroup span="2" width="1fr" align="right"/><tr><td width="30mm">a</td>`,
	} {
		got := set(t, onSmallPages(start+cells))
		for _, text := range []string{"a", "b", "c"} {
			assert.Equal(t, want.run(t, text).Origin, got.run(t, text).Origin, "%s in %s", text, start)
		}
	}
}

func TestFaultsOfTablesHaveTheirPositions(t *testing.T) {
	const row = "<tr><td>a</td><td>b</td></tr>"
	for _, c := range []struct{ before, at, message string }{
		{row + row, "<tr><td>c</td></tr>", "this row fills 1 column, but other rows have 2"},
		{`<tr><td/><td rowspan="2"/></tr><tr>`, `<td colspan="2"/></tr>`, "this cell's span of 2 columns overlaps"},
		{"<tr><td ", `colspan="-1"/></tr>`, "colspan: expected a number from 0 to 1000"},
		{`<tr id="x">`, `<td id="x">a</td></tr>`, `the id "x" is used twice`},
		{"<tr><td>", `<ref to="x"/></td></tr>`, `nothing in the document has the id "x"`},
		{"", `<col span="0"/>` + row, "span: a table has from 1 to 1000 columns"},
		{row, `<pagebreak paper="A4"/>` + row, "a break between rows only goes on to the next page or column"},
	} {
		_, err := trySetting(t, "", "<document><table>"+c.before+"\n"+c.at+"</table></document>", typeset.Job{Strict: true})
		assert.ErrorContains(t, err, "doc.xml:2:1: "+c.message)
	}
}

func TestAFootnoteInARepeatedHeaderTakesOneNumber(t *testing.T) {
	r := set(t, onSmallPages(`<table><thead><tr><th>Name</th><th>Sum<footnote>Gross.</footnote></th></tr></thead>`+
		numberedRows(50)+`</table><p>After<footnote>Next.</footnote></p>`))
	all := strings.Join(r.texts(), "\n")
	assert.Equal(t, 3, strings.Count(all, "Name Sum1"), all)
	assert.Equal(t, 1, strings.Count(all, "Gross."), all)
	assert.Contains(t, r.page(0), "1. Gross.")
	assert.Contains(t, r.page(2), "2. Next.")
}

func TestALedgerCarriesExactTotals(t *testing.T) {
	const rows = 500
	r := set(t, onSmallPages(`<table carry="1" width="100%"><caption>Ledger</caption>`+numberedRows(rows)+"</table>"))
	next, cents := 1, 0
	for page := range r.Pages {
		for _, l := range r.lines(page) {
			if strings.HasPrefix(l.text, "item") {
				require.Equal(t, fmt.Sprintf("item %d %d.25", next, next), l.text)
				next, cents = next+1, cents+100*next+25
			} else if _, total, ok := strings.Cut(l.text, " forward "); ok {
				require.Equal(t, fmt.Sprintf("%d.%02d", cents/100, cents%100), strings.ReplaceAll(total, ",", ""))
			}
		}
		assert.Equal(t, page > 0, strings.Contains(r.page(page), "(continued) | Brought forward"), r.page(page))
		assert.Equal(t, page < len(r.Pages)-1, strings.Contains(r.page(page), "Carried forward"), r.page(page))
	}
	assert.Equal(t, rows+1, next)
}

func TestScriptsMakeRowsOfArrays(t *testing.T) {
	r := setWith(t, `rule("d") { => table({ header: ["A", "B"], footer: [["x", null]] },
		[["a", 1], pageBreak(), [false, "b", 2]], "across", row(cell({ colspan: "all" }, "wide"))) };`, "<d/>")
	assert.Equal(t, []string{"A B | a 1 | x", "A B | b 2 | across | wide | x"}, r.texts())
}

func BenchmarkLedger(b *testing.B) {
	template, err := builtinStyles()
	require.NoError(b, err)
	benchmarkRender(b, template, typeset.Job{XML: []byte(`<document><table carry="1">` + numberedRows(10000) + "</table></document>")})
}

func TestAScriptsGroupsNestWithTheirHeadingsAndTotals(t *testing.T) {
	const layout = `rule("a") { => table({ columns: "1fr 1fr" },
		rowGroup({ heading: "North", carry: 1, subtotal: "All north" },
			rowGroup({ heading: ["Leith", "EUR"], carry: 1, carried: "On", brought: "From", subtotal: "All Leith" },
				["a", "1.5"], ["b", "2"], pageBreak(), ["c", "4"]),
			["d", "10"])) };`
	r := setWith(t, layout, "<a/>")
	assert.Equal(t, []string{
		"North | Leith EUR | a 1.5 | b 2 | On 3.5 | North – Carried forward 3.5",
		"North | North – Brought forward 3.5 | Leith EUR | From 3.5 | c 4 | All Leith 7.5 | d 10 | All north 17.5",
	}, r.texts())

	for script, message := range map[string]string{
		`rowGroup({ subtotal: "Sum" }, ["a", "1"])`:           "names no column to add up",
		`rowGroup({ subtotal: "Sum", carry: 2 }, ["a", "1"])`: "has no column 2",
		`rowGroup({ part: "footer", carry: 1 }, ["a", "1"])`:  "only a group of the body",
	} {
		_, err := trySetting(t, `rule("a") { => table(`+script+`) };`, "<a/>", typeset.Job{})
		require.ErrorContains(t, err, message)
	}
}

func TestWhatATableRepeatsIsAnArtifact(t *testing.T) {
	r := set(t, onSmallPages(`<table><tbody><tr><th colspan="all">Group</th></tr>
		<tr><td rowspan="2">Span</td><td>a</td></tr><pagebreak/><tr><td>b</td></tr></tbody></table>`))
	list := r.list(1)
	isTagged := map[string]bool{}
	for _, op := range list.Ops {
		if op.Kind == display.OpRun {
			isTagged[string(list.TextOf(&list.Runs[op.Index]))] = list.TagAt(op.Tag).Element != nil
		}
	}
	assert.Equal(t, map[string]bool{"Group": false, "Span": false, "b": true, "2": false}, isTagged)
}

func TestAPageOfHTMLRepeatsOnlyWhatItAsksFor(t *testing.T) {
	for start, want := range map[string]string{
		`<tr><th colspan=2>Group<tr><td rowspan=2>Span`:                                "b",
		`<tr><th colspan=2 scope=rowgroup>Group<tr><td rowspan=2>Span`:                 "Group b",
		`<tr class=again><td colspan=2>Group<tr><td rowspan=2 class=again>Span`:        "Group Span b",
		`<tbody class=again><tr><th>Group<th><tr><td rowspan=2 class=once>Span`:        "Group b",
		`<thead class=once><tr><th>Head<th></thead><tr><td rowspan=2 class=again>Span`: "Span b",
	} {
		page := `<!DOCTYPE html><style>.again { -kitty-repeat: yes } .once { -kitty-repeat: no }</style><table>` +
			start + `<td>a<tr style="break-before: page"><td>b</table>`
		template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true})
		require.NoError(t, err)
		pages, _, err := template.Pages(t.Context(), typeset.Job{Path: "page.html", XML: []byte(page)})
		require.NoError(t, err)
		var list display.List
		pages.Pages[1].Content.Paint(&list)
		assert.Equal(t, strings.ReplaceAll(want, " ", ""), string(list.Text), start)
	}
}
