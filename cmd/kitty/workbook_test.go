package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAWorkbookIsDataWhereverCSVIs(t *testing.T) {
	products := contentOf(t, "../../examples/retail/products.xlsx")
	workIn(t, map[string]string{
		"in/products.xlsx": products, "in/~$products.xlsx": "lock", "old.xls": "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1",
		"row.klt": `rule("record") { &(n) => paragraph(n.string("Price")) };`,
		"read.klt": `var shown = Excel.parse("in/products.xlsx", { header: true })[0];
			var values = Excel.parse("in/products.xlsx", { header: true, values: true, sheet: "products" })[0];
			System.println([shown, values].map { => [_1.Article, _1.Price, _1["Best before"]].join("|") }.join(" "));`,
	})
	got := kitty(t, "batch in --sheet Products --layout row.klt -o out/{Article}-{Price/@value}.pdf", "")
	require.Equal(t, 0, got.code, got.stderr)
	assert.FileExists(t, "out/00407-6.5.pdf")
	assert.Contains(t, got.stderr, "the lock that Excel keeps")

	assert.Equal(t, "00407|£6.50|12 Jun 2028 407|6.5|2028-06-12\n", kitty(t, "run read.klt", "").stdout)
	assert.Contains(t, kitty(t, "build in/products.xlsx --layout row.klt", "").stderr, "has 21 records")
	assert.Contains(t, kitty(t, "build in/products.xlsx --sheet x --layout row.klt", "").stderr, `no sheet "x"`)
	assert.Contains(t, kitty(t, "batch old.xls --layout row.klt -o out/{Article}.pdf", "").stderr, "Excel 97-2003")
}
