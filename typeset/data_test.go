package typeset_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// setRecords streams the records of a file, and gives for each its text, or "error: " with the message and the hint.
func setRecords(t *testing.T, layout, name, data string) (outcomes []string) {
	t.Helper()
	template, err := typeset.CompileString("layout.klt", layout, bundledFonts)
	require.NoError(t, err)
	input := xmlsrc.Input{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(data)), nil }}
	for record, err := range input.Survey(xmlsrc.Path{"*", "*"}).Records() {
		var pages *display.Document
		if err == nil {
			pages, _, err = template.Pages(t.Context(), typeset.Job{Node: record, Strict: true})
		}
		if err != nil {
			fault := diag.AsList(err)[0]
			outcomes = append(outcomes, fmt.Sprintf("error: %s; %s", fault.Message, fault.Hint))
		} else {
			outcomes = append(outcomes, result{Document: pages}.page(0))
		}
	}
	return outcomes
}

// checkExpressions prints each expression for a file's first record. A wanted error need only be a part of the message.
func checkExpressions(t *testing.T, name, data string, cases map[string]string) {
	t.Helper()
	for expression, want := range cases {
		got := setRecords(t, `rule("/*/*") { &(n) => paragraph(`+expression+`) };`, name, data)[0]
		if part, isError := strings.CutPrefix(want, "error: "); isError {
			assert.Regexp(t, "^error: ", got, expression)
			assert.Contains(t, got, part, expression)
		} else {
			assert.Equal(t, want, got, expression)
		}
	}
}

func TestXPathGivesTheNumberOrAnError(t *testing.T) {
	const data = `<all><r price="9.90" day="2026-03-01" none=""><a>0.10</a><a>0.20</a><de>1,50</de><de>2,50</de></r></all>`
	checkExpressions(t, "d.xml", data, map[string]string{
		`n.string("sum(a)")`:                          "0.3",
		`n.string("@price * 3")`:                      "29.7",
		`n.xpath("sum(absent)")`:                      "0",
		`n.xpath("count(a[. > 0.15])")`:               "1",
		`n.xpath("count(self::*[@none > 1])")`:        "0",
		`n.string("@day = 5")`:                        "false",
		`n.string("string(number(@day)) = 'NaN'")`:    "true",
		`n.string("number(@price) = number(@price)")`: "true",
		`n.string("@price > 10") ? "dear" : "cheap"`:  "cheap",
		`n.xpath("sum(de)")`:                          `error: "1,50" is used as a number`,
		`n.xpath("count(de[. > 2])")`:                 `error: "1,50" is used as a number`,
		`n.xpath("count(de[. = 1.5])")`:               `error: "1,50" is used as a number`,
		`n.string("@day > '2026-01-01'")`:             "error: is used as a number",
		`n.string("@none * 2")`:                       "error: gives NaN",
		`n.xpath("@price div 0")`:                     "error: gives Infinity",
		`n.string("concat('Due: ', @absent + 1)")`:    "error: gives NaN",
		`Math.sqrt(-1)`:                               "error: gave nan",
		`"Due: %{Math.INFINITY}"`:                     "error: gave inf",
		`n.attr("price") > 10 ? "dear" : "cheap"`:     "cheap",
		`n.first("a") == 0.1 ? "same" : "other"`:      "same",
		`n.attr("price") * 3`:                         "error: Decimal(text)",
		`Decimal(n.attr("price")) * 3`:                "29.70",
	})
}

func TestNaNIsRefusedInWhatARuleReturns(t *testing.T) {
	for _, result := range []string{`Math.sqrt(-1)`, `["Due: ", "%.2f" % Math.INFINITY]`} {
		assert.Contains(t, setRecords(t, `rule("r") { => `+result+` };`, "d.xml", "<all><r/></all>")[0], "a calculation gave", result)
	}
}

func TestAMisspeltFieldIsAnError(t *testing.T) {
	checkExpressions(t, "d.csv", "Name,Unit price\nAhab,3\n", map[string]string{
		`n.string("name")`:                  "Ahab",
		`n.string("naem")`:                  `error: did you mean "Name"?`,
		`n.first("unitPrice").text`:         `error: did you mean "Unit_price"?`,
		`n.string("surname")`:               `error: the columns are Name, Unit_price`,
		`n.xpath("sum(total)")`:             `error: no column "total"`,
		`n.attr("Name")`:                    `error: n.string("Name")`,
		`n.string("naem?") || "nobody"`:     "nobody",
		`n.first("surname").text ?? "none"`: "none",
	})
	checkExpressions(t, "d.jsonl", `{"payer":{"name":"Ahab"},"lines":[{"amount":1}],"notes":"x","note":null,"line":[]}`, map[string]string{
		`n.string("pyaer/name")`:                           `error: did you mean "payer"?`,
		`n.xpath("sum(lines/amont)")`:                      `error: did you mean "amount"?`,
		`n.xpath("count(.//amonut)")`:                      `error: did you mean "amount"?`,
		`n.string("payer/Name")`:                           `error: did you mean "name"?`,
		`n.string("payer/fax") || "-"`:                     "-",
		`n.string("note") || "-"`:                          "-",
		`n.xpath("count(line)")`:                           "0",
		`n.string("payee/name") || n.string("payer/name")`: "Ahab",
	})
	checkExpressions(t, "d.xml", `<all><r price="3" tax="1" line1="Quay"><items/></r></all>`, map[string]string{
		`n.attr("prise")`:                 `error: no attribute "prise"; did you mean "price"?`,
		`n.string("@pirce")`:              `error: did you mean "price"?`,
		`n.xpath("count(item)")`:          `error: did you mean "items"?`,
		`n.getElementsByTagName("itmes")`: `error: did you mean "items"?`,
		`n.attr("prise", "-")`:            "-",
		`n.attr("prise?") ?? "-"`:         "-",
		`n.string("@prise?") || "-"`:      "-",
		`n.attr("fax") ?? "-"`:            "-",
		`n.attr("line2") ?? "-"`:          "-",
		`n.xpath("count(items/item)")`:    "0",
		`n.xpath("count(.//item)")`:       "0",
	})
}

func TestAFieldThatOnlyOtherRecordsHaveIsNotMisspelt(t *testing.T) {
	const layout = `rule("r") { &(n) => paragraph(n.string("lender") || "-", n.attr("color") ?? "-") };`
	const data = `<all><r colour="x"><sender>A</sender></r><r color="red"><lender>B</lender></r></all>`
	assert.Equal(t, []string{"--", "Bred"}, setRecords(t, layout, "d.xml", data))
}

func TestFalseInJSONNeverTestsAsTrue(t *testing.T) {
	for test, want := range map[string]string{
		`n.string("paid")`:                                "no yes",
		`n.first("paid")`:                                 "no yes",
		`n.first("paid").text`:                            "no yes",
		`n.xpath("paid")[0]`:                              "no yes",
		`n.xpath("string(paid)")`:                         "no yes",
		`n.xpath("boolean(paid | settled)")`:              "no yes",
		`n.xpath("paid = true()")`:                        "no yes",
		`n.first("self::*[paid]")`:                        "no yes",
		`n.string("paid") == true`:                        "no yes",
		`n.string("paid") == "true"`:                      "no yes",
		`n.xpath("not(paid)")`:                            "yes no",
		`n.xpath("paid = 'false'")`:                       "yes no",
		`n.xpath("boolean(paid[. = 'false'])")`:           "yes no",
		`n.string("paid") == "false"`:                     "yes no",
		`n.string("paid") == false`:                       "yes no",
		`n.first("paid").text.upper() == "FALSE"`:         "yes no",
		`n.string("paid").trim()`:                         "no yes",
		`n.first("paid") == true`:                         "no yes",
		`"false" == n.first("paid")`:                      "yes no",
		`n.xpath("boolean($p)", { p: n.string("paid") })`: "no yes",
		`n.string("word")`:                                "yes yes",
	} {
		layout := `rule("record") { &(n) => paragraph((` + test + `) ? "yes" : "no") };`
		got := setRecords(t, layout, "d.json", `[{"paid":false,"word":"false"},{"paid":true,"word":"false"}]`)
		assert.Equal(t, want, strings.Join(got, " "), test)
	}
	const layout = `rule("record") { &(n) => paragraph({ underline: n.string("paid") }, "Open: ", n.string("paid"), " ", apply()) };
		rule("record[paid]") { => "Paid" };`
	assert.Equal(t, []string{"Open: false false", "Paid"}, setRecords(t, layout, "d.json", `[{"paid":false},{"paid":true}]`))
}

func TestFalseStaysFalseInNativeCode(t *testing.T) {
	const layout = `rule("record") { &(n)
		var values = [n.string("paid"), n.first("paid"), n, "text", null], count = 0;
		for (var i = 0; i < 50000; ++i) if (values[i % 5]) ++count;
		for (var i = 0; i < 50000; ++i) if (values[0]) ++count;
		return paragraph(count);
	};`
	assert.Equal(t, []string{"20000"}, setRecords(t, layout, "d.jsonl", `{"paid":false}`))
}

func TestALayoutMustMatchItsData(t *testing.T) {
	const order = `<all><order><item price="3">Rope</item></order></all>`
	for _, c := range []struct{ layout, name, data, want string }{
		{`rule("invoice") { => "x" };`, "d.xml", order, "error: no rule or style of the layout matches <order>"},
		{`style("/", { size: 9 }); rule("row") { => "x" };`, "d.csv", "a,b\n1,2\n", "error: no rule or style"},
		{`page({ paper: "A5" });`, "d.jsonl", `{"a":1}`, "error: no rule or style"},
		{`rule("order") { => apply() }; rule("itme") { => "x" };`, "d.xml", order, `error: this rule is for <itme>`},
		{`rule("item[@prcie]") { => "x" };`, "d.xml", order, `error: the data has no attribute "prcie"`},
		{`rule("order") { => apply() }; rule("itme? | note | items") { => "x" };`, "d.xml", order, "Rope"},
		{`style("item", { size: 9 });`, "d.xml", order, "Rope"},
		{`style("/", { size: 9 });`, "d.xml", order, "Rope"},
	} {
		got := setRecords(t, c.layout, c.name, c.data)[0]
		assert.True(t, strings.HasPrefix(got, c.want), "%s gave %s", c.layout, got)
	}
}

func TestAStrayQuoteLosesOnlyItsRow(t *testing.T) {
	const layout = `rule("record") { &(n) => paragraph(n.string("name")) };`
	for data, want := range map[string]string{
		"1,\"Ann,5\n2,Bob,6\n3,Cy,7":                   "! Bob Cy",
		"1,\"Ann,5\r\n2,\"Bob, Jr\",6\r\n3,\"Cy,7\r\n": "! Bob, Jr !",
		"1,\"Ann\"x,5\n2,Bob,6\n":                      "! Bob",
		"1,\"Ann,5\n2,Bob,6\n3,Cy 5\",7\n":             `! Bob Cy 5"`,
		"1,\"Ann, Bob\nCy, Di\",5\n2,Ed,6\n":           "Ann, Bob Cy, Di Ed",
	} {
		got := setRecords(t, layout, "d.csv", "id,name,sum\n"+data)
		for i := range got {
			if strings.HasPrefix(got[i], "error: ") {
				got[i] = "!"
			}
		}
		assert.Equal(t, want, strings.Join(got, " "), data)
	}
}

func TestAJSONArrayIsNotTakenForOneRecordOfJSONLines(t *testing.T) {
	const layout = `rule("record") { => paragraph(apply()) };`
	for _, data := range []string{`[{"a":1},{"a":2}]`, "[{\"a\":1}]\n", "[\n{\"a\":1}\n]"} {
		got := setRecords(t, layout, "d.jsonl", data)
		require.Len(t, got, 1, data)
		assert.Contains(t, got[0], "--format json", data)
	}
	assert.Equal(t, []string{"1", "2"}, setRecords(t, layout, "d.jsonl", "[{\"a\":1}]\n[{\"a\":2}]\n"))
}

func TestAQuietZoneOfAFixedLengthGivesAnExactSymbol(t *testing.T) {
	const millimetre = 72 / 25.4
	for _, properties := range []string{`width: "46mm", quietZone: 0`, `width: "56mm", quietZone: "5mm"`} {
		for _, length := range []int{10, 400} {
			layout := fmt.Sprintf(`rule("r") { => barcode({ %s, background: "none" }, "x" * %d) };`, properties, length)
			var left, right display.Pt = 1000, 0
			for _, point := range onPaper(setWith(t, layout, "<r/>").list(0))[0] {
				left, right = min(left, point.X), max(right, point.X)
			}
			assert.InDelta(t, 46*millimetre, float64(right-left), 0.01, layout)
		}
	}
}

func TestAVerticalTabBreaksTheLine(t *testing.T) {
	const layout = `rule("record") { &(n) => paragraph(n.string("to")) };`
	assert.Equal(t, []string{"Pier 4 | Nantucket"}, setRecords(t, layout, "d.csv", "id,to\n1,Pier 4\vNantucket\n"))
	assert.Equal(t, []string{"Pier 4 | Nantucket"}, setRecords(t, layout, "d.jsonl", `{"to":"Pier 4\u000bNantucket"}`))
}
