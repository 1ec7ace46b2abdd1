package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// ledger makes a table that breaks after some rows, each written as "label amount". A star makes one bold.
func ledger(rows, total string) string {
	xml := `<document><table carry="1">`
	for row := range strings.SplitSeq(rows, ", ") {
		tag := "<tr>"
		if plain, isBold := strings.CutPrefix(row, "*"); isBold {
			tag, row = `<tr weight="bold">`, plain
		}
		at := strings.LastIndex(row, " ")
		xml += tag + "<td>" + row[:at] + "</td><td>" + row[at+1:] + "</td></tr>"
	}
	xml += `<pagebreak/><tr><td>Last</td><td>1</td></tr>`
	if total != "" {
		xml += `<tfoot><tr><th>In all</th><td>` + total + `</td></tr></tfoot>`
	}
	return xml + `</table></document>`
}

func TestASubtotalIsNotCarriedTwice(t *testing.T) {
	for _, c := range []struct{ rows, total, want string }{
		{"Oil 7, Rope 4, *Subtotal 11", "", "11"},
		{"Oil 7, Rope 4, Total for March 11", "", "11"},
		{"Oil 7, Subtotal 7, Rope 4, Tar 2, Subtotal 6, *Total 13", "", "13"},
		{"Oil 7, Rope 4, *Stores 11", "12", "11"},
		{"Oil 7, Rope 4, Stores 11, Tar 2", "14", "13"},
		{"Oil 2, Rope 2, Tar 4, *Stores 8", "9", "8"},
		// These are ordinary rows.
		{"Oil 7, Rope 4, Tar 11", "", "22"},
		{"Oil 7, Rope 4, *Tar 11", "23", "22"},
		{"Oil 7, Rope 4, *Tar 12", "", "23"},
		{"Oil 7, *Rope 4, Tar 11", "", "22"},
		{"Oil 7, Total Marine Fuels 7", "", "14"},
		{"Oil 7, Rope 4, Tar 11", "27.37", "22"},
	} {
		assert.Contains(t, set(t, ledger(c.rows, c.total)).page(0), "Carried forward "+c.want+" ", c.rows)
	}
}

func TestARowThatMayBeASubtotalHasToSay(t *testing.T) {
	for _, rows := range []string{"Oil 7, Rope 4, *Stores 11", "Oil 7, Rope 3, *Subtotal 11"} {
		xml := ledger(rows, "")
		_, err := trySetting(t, "", xml, typeset.Job{})
		assert.Contains(t, brief(t, err), `"11" looks like a subtotal`)
		assert.Contains(t, brief(t, err), `amount="0"`)

		set(t, strings.Replace(xml, "<td>11", `<td amount="0">11`, 1))
		set(t, strings.Replace(xml, "<td>11", `<td amount="11">11`, 1))
		set(t, strings.Replace(xml, "<pagebreak/>", "", 1))
	}
}

func TestCarriedTotalsAreLabelledInTheTablesLanguage(t *testing.T) {
	const rows = `["a", "1"], pageBreak(), ["b", "2"]`
	for content, want := range map[string][2]string{
		`table({ carry: 1 }, ` + rows + `)`:                           {"Carried forward", "Brought forward"},
		`table({ carry: 1, lang: "de-AT" }, ` + rows + `)`:            {"Übertrag", "Übertrag"},
		`box({ lang: "fr" }, table({ carry: 1 }, ` + rows + `))`:      {"À reporter", "Report"},
		`table({ carry: 1, lang: "fr", carried: "X" }, ` + rows + `)`: {"X", "Report"},
	} {
		r := setWith(t, onSmallPaper("", content), "<r/>")
		require.Len(t, r.Pages, 2)
		assert.Contains(t, r.page(0), want[0])
		assert.Contains(t, r.page(1), want[1])
	}
}
