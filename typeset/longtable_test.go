package typeset_test

import (
	"fmt"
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
