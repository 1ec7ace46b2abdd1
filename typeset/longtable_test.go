package typeset_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// longTable has a row on each line from the second on. Its last cell is what cell gives.
func longTable(rows int, cell func(row int) string) typeset.Job {
	var xml strings.Builder
	xml.WriteString("<document><table>\n")
	for row := range rows {
		fmt.Fprintf(&xml, "<tr><td>r%d</td><td>%s</td></tr>\n", row, cell(row))
	}
	xml.WriteString("</table></document>")
	return typeset.Job{Path: "t.xml", XML: []byte(xml.String())}
}

func TestPlainRowsKeepTheirOrderAmongOthers(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	const rows = 300
	pages, _, err := template.Pages(t.Context(), longTable(rows, func(row int) string {
		if row%70 == 69 {
			return "<em>x</em>"
		}
		return "x"
	}))
	require.NoError(t, err)
	assert.Less(t, pages.ElementCount, 2*rows, "most cells have no element of their own")

	var got, want strings.Builder
	for _, page := range pages.Pages {
		var list display.List
		page.Content.Paint(&list)
		for _, op := range list.Ops {
			if op.Kind == display.OpRun && list.TagAt(op.Tag).Element != nil {
				got.Write(list.TextOf(&list.Runs[op.Index]))
			}
		}
	}
	for row := range rows {
		fmt.Fprintf(&want, "r%dx", row)
	}
	assert.Equal(t, want.String(), got.String())
}

func TestAFaultInAPlainRowHasItsPlace(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	_, _, err = template.Pages(t.Context(), longTable(300, func(row int) string {
		if row == 200 {
			return "a\ue123"
		}
		return "a"
	}))
	assert.ErrorContains(t, err, "t.xml:202:23: no font has the character U+E123")
}

func TestFinishedPagesDoNotKeepTheDOM(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	const prose = `<toc/><section id="s"><title>T</title><p>See <ref to="s" show="page"/>.<footnote>N</footnote></p></section>`
	table := longTable(200, func(int) string { return "a" })
	doc, err := xmlsrc.ParseString("t.xml", strings.Replace(string(table.XML), "<table>", prose+"<table>", 1), xmlsrc.Options{})
	require.NoError(t, err)
	remains := weak.Make(doc)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Node: doc.Root()})
	require.NoError(t, err)

	// What is in a pool outlives one collection.
	for range 3 {
		runtime.GC()
	}
	assert.True(t, remains.Value() == nil) //nolint:testifylint // Printing a whole DOM would not help.
	runtime.KeepAlive(pages)
}

func TestShortRulesMakeWhatLongOnesDo(t *testing.T) {
	const short = `rule("table") { => table(apply()) }; rule("tr | head", row); rule("td", cell); rule("p", paragraph);`
	const long = `rule("table") { => table(apply()) };
		rule("tr | head") { => row(apply()) }; rule("td") { => cell(apply()) }; rule("p") { => paragraph(apply()) };`
	rows := []string{
		`<tr><td>a</td><td>b</td></tr>`,
		`<tr> <td/> <td>two words</td> </tr>`,
		`<tr><td k="1">c</td><td>d</td></tr>`,
		`<tr k="1"><td>e</td><td xml:lang="de">f</td></tr>`,
		`<tr><td><p>g</p></td><td>h<!-- i --></td></tr>`,
		`<head><td>o</td><td>p</td></head>`,
		`<tr><td>j</td>loose</tr>`,
		`<tr><td>k</td><other>l</other></tr>`,
		`<tr><td xml:id="m%">m</td><td>n</td></tr>`,
	}
	var xml strings.Builder
	for i := range 200 {
		xml.WriteString(strings.ReplaceAll(rows[i%len(rows)], "%", fmt.Sprint(i)) + "\n")
	}
	job := typeset.Job{XML: []byte("<table>" + xml.String() + "</table>")}
	for name, more := range map[string]string{
		"alone":           ``,
		"styled cells":    `style("td[@k]", { color: "red", fill: "#eee", role: "tableHeader" });`,
		"styled rows":     `style("tr[position() mod 3 = 0]", { weight: "bold", fill: "#eef" });`,
		"cells by name":   `style("tr/td", { color: "red" }); style("head/td", { color: "blue" });`,
		"cells by row":    `style("tr[position() mod 3 = 0]/td", { color: "red" });`,
		"hidden cells":    `style("td[@k]", { display: "none" });`,
		"styled text":     `style("td/text()", { color: "blue" });`,
		"a rule for text": `rule("td/text()") { &(n) => n.text.toUpper() };`,
		"a rule for gaps": `rule("tr/text()") { => "gap" };`,
		"next":            `rule("td[@k] | tr[@k]") { &(n, next) => next() };`,
		"a vocabulary":    `vocabulary("table", { "*": "k" }); rule("other", span);`,
	} {
		t.Run(name, func(t *testing.T) {
			folder := folderOf(t, map[string]string{"long.klt": long + more, "short.klt": short + more})
			want := pdfOfLayout(t, filepath.Join(folder, "long.klt"), typeset.Options{}, job)
			got := pdfOfLayout(t, filepath.Join(folder, "short.klt"), typeset.Options{}, job)
			assert.True(t, bytes.Equal(want, got))
		})
	}
}
