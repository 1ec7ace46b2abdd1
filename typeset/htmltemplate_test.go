package typeset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

const orderJSON = `{"id": "A&B <i>7</i>", "paid": false, "sent": true, "note": "", "due": "2026-03-02", "rate": 0.075,
	"customer": {"name": "Ada"}, "Unit price": 2, "german": "1.234,50", "day": "31.01.2024", "colour": "#008000",
	"item": [{"name": "Rope", "price": 1.005, "count": 1}, {"name": "Tar", "price": 9.90, "count": 3}]}`

// tryTemplate sets inbox/data.json with own/layout.klt or else own/page.html. More files come as names and texts.
func tryTemplate(t *testing.T, job typeset.Job, page, data string, pairs ...string) (result, error) {
	t.Helper()
	files := map[string]string{
		"own/page.html": page, "inbox/data.json": data,
		"own/logo.png": picture(t), "own/private.png": picture(t), "inbox/photo.png": picture(t),
	}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = pairs[i+1]
	}
	folder := folderOf(t, files)
	layout := "own/page.html"
	if files["own/layout.klt"] != "" {
		layout = "own/layout.klt"
	}
	template, err := typeset.Compile(filepath.Join(folder, layout), typeset.Options{NoSystemFonts: true})
	if err != nil {
		return result{}, err
	}
	job.Path = filepath.Join(folder, job.Path)
	if job.Path == folder {
		job.Path = filepath.Join(folder, "inbox/data.json")
	}
	pages, report, err := template.Pages(t.Context(), job)
	return result{pages, report.Warnings}, err
}

func filled(t *testing.T, page, data string, pairs ...string) result {
	t.Helper()
	r, err := tryTemplate(t, typeset.Job{Strict: true}, page, data, pairs...)
	require.NoError(t, err, page)
	return r
}

func TestATemplateIsFilledFromItsRecord(t *testing.T) {
	for page, want := range map[string]string{
		`{id} for {customer/name}{fax?}`:                                               "A&B <i>7</i> for Ada",
		`<p data-each=item>{position()}/{last()} {name} {../rate}`:                     "1/2 Rope 0.075 | 2/2 Tar 0.075",
		`<table><tr data-each="item[count > 1]"><td>{name}</table>`:                    "Tar",
		`<body><template data-each=item data-if="price < 2">{name}.</template>`:        "Rope.",
		`<p data-each=fee>x<p data-else>No fees`:                                       "No fees",
		`<p data-if=paid>a<p data-else data-if=note>b<p data-else>c`:                   "c",
		`<p data-if=sent><b data-if=paid></b>a<p data-else data-if=id>b<p data-else>c`: "a",
		`<p data-let-netSum="sum(item, price * count)">{$netSum}`:                      "30.705",
		`{money(item/price * 1, 'EUR')} {money(sum(item/price), 'JPY')}`:               "€1.01 ¥11",
		`<p lang=de>{format(decimal(german, 'de') * 2, 2)} {date(due, 'long')}`:        "2.469,00 2. März 2026",
		`{percent(rate)} {rounded(item/price, 2)} {join(item/name, ', ')}`:             "7.5% 1.01 Rope, Tar",
		`{date(read-date(day, '%DD%.%MM%.%YYYY%'), 'short', 'en-GB')}`:                 "31/01/2024",
		`{param('copy', 'Original')}`:                                                  "Original",
		`<style>p{color:green} i{id}</style><p>{rate} {{id}} {1} {} { x } {a, b} {`:    "0.075 {id} {1} {} { x } {a, b} {",
		`{rate} {"a":{"b":1}} {2-4} {$5} <code data-verbatim>{id} {{x}}</code>`:        `0.075 {"a":{"b":1}} {2-4} {$5} {id} {{x}}`,
		`<p hidden="{paid}">a<p hidden="{sent}">b`:                                     "a",
	} {
		assert.Equal(t, want, filled(t, page, orderJSON).page(0), page)
	}
}

func TestASlipInATemplateIsAnErrorAtItsPlace(t *testing.T) {
	for page, want := range map[string]string{
		"<p>\n  Dear {custmer/name}":            `page.html:2:8: {custmer/name}: the data has no element "custmer"`,
		"<p>\n<b data-each=itme>x":              `page.html:2:4: data-each="itme": the data has no element "itme"`,
		`<p title="{custmer}">`:                 `page.html:1:4: {custmer}: the data has no element`,
		`{@id}`:                                 "is an element and not an attribute",
		`{money(rate, 'EUR'}`:                   "page.html:1:1: {money(rate, 'EUR'}: ",
		`{mony(rate, 'EUR')}`:                   "no function mony()",
		`{customer/name`:                        "no closing brace",
		`{money(fee, 'EUR')}`:                   "absent or empty",
		`{money(german, 'EUR')}`:                "decimal(amount, 'de')",
		`{money(rate)}`:                         "write it as money(amount, currency, locale?)",
		`{date(day)}`:                           "read-date",
		`{sum(item, price * cuont)}`:            `no element "cuont"`,
		`{id} {Unit price}`:                     "{Unit price} is not how a field is written",
		`{customer.name}`:                       "{customer.name} is not how a field is written",
		`{id} {{ customer.name }}`:              "is not how a field is written",
		`{id} {% for x in item %}`:              "another template language",
		`<p>{{id}}`:                             "has no fields",
		`<p>{id}<p data-else>`:                  "must follow an element with",
		`<p title="{html(id)}">`:                "cannot hold HTML",
		`<img src="{note}">`:                    "the path is empty",
		`<p style="color: {id}">`:               "in a style, a field must be",
		`<p data-each=item>{$nothing}`:          "nothing",
		`<html data-each=item><p>{name}`:        "cannot be repeated",
		`<template data-if=id><p>x</template>`:  "in the page's head",
		`{concat('x', html(id))}`:               "must be the whole of a field",
		`<link rel=stylesheet href=no.css>{id}`: "no.css",
	} {
		_, err := tryTemplate(t, typeset.Job{}, page, orderJSON)
		require.ErrorContains(t, err, want, page)
	}
	r, err := tryTemplate(t, typeset.Job{}, `He said {sic}`, orderJSON)
	require.NoError(t, err)
	require.ErrorContains(t, r.warnings, `{sic} prints nothing`)

	row := typeset.Job{Path: "row.csv"}
	r, err = tryTemplate(t, row, `<p data-if=note>Note<p>{NAME}`, "", "row.csv", "name,note\nAda,\n")
	require.NoError(t, err)
	assert.Equal(t, "Ada", r.page(0))
	_, err = tryTemplate(t, row, `<p data-if=surname>x`, "", "row.csv", "name,note\nAda,\n")
	require.ErrorContains(t, err, `no column "surname"`)
	_, err = tryTemplate(t, row, `{name}`, "", "row.csv", "name\nAda\nBo\n")
	require.ErrorContains(t, err, "has 2 records")
}

func TestDataStaysWithinItsValue(t *testing.T) {
	r := filled(t, `<p style="color: {colour}">Ebb`, orderJSON)
	assert.Equal(t, cssGreen, r.run(t, "Ebb").Color)

	const quoting = `<style>p::after { content: var(--tail) }</style><p style="--tail: '{x}'">Ebb`
	r = filled(t, quoting, `{"x": "'; display: none; \\ \""}`)
	assert.Equal(t, `Ebb'; display: none; \ "`, r.page(0))
	for _, value := range []string{"red; display: none", "url(logo.png)", "red !important", "red /*", "var(--x)", `\\72 ed`} {
		_, err := tryTemplate(t, typeset.Job{}, `<p style="background: {x}">Ebb`, `{"x": "`+value+`"}`)
		require.ErrorContains(t, err, "in a style, a field must be", value)
	}

	const links = `<a href="https://a.example/{x}?q={x}">1</a> <a href="{site}">2</a> <a href="mailto:{mail}">3</a>`
	r = filled(t, links, `{"x": "../a b&c=#", "site": "https://b.example/?a=1", "mail": "a+b@c.example?cc=d"}`)
	var addresses []string
	for _, link := range r.list(0).Links {
		addresses = append(addresses, link.URL)
	}
	assert.Equal(t, []string{
		"https://a.example/..%2Fa%20b%26c%3D%23?q=..%2Fa%20b%26c%3D%23", "https://b.example/?a=1",
		"mailto:a+b@c.example%3Fcc%3Dd",
	}, addresses)
}

func TestATemplateReadsItsOwnFilesAndTheDataOnlyTheInputs(t *testing.T) {
	const data = `{"photo": "photo.png", "stem": "logo", "away": "../own/private.png", "sheet": "../own/look.css"}`
	const svgOf = `<svg width=9 height=9><image width=9 height=9 href="%s"/></svg>`
	sheet := []string{"own/look.css", "p { background: url(logo.png) }"}
	for _, page := range []string{
		`<img src=logo.png>`, `<img src="logo.png?v=2">`, `<p style="background: url(logo.png); order: {1 + count(id)}">x`,
		`<link rel=stylesheet href=look.css><p>x`, `<style>@import "look.css";</style><p>x`,
		`<img src="{asset(stem, '.png')}">`, `<p style="background: url({asset(stem, '.png')})">x`,
		`<link rel=stylesheet href="{asset('look.css')}"><p>x`, fmt.Sprintf(svgOf, "logo.png"),
	} {
		for _, isData := range []bool{true, false} {
			_, err := tryTemplate(t, typeset.Job{IsData: isData, Strict: true}, page+"{stem}", data, sheet...)
			require.NoError(t, err, page)
		}
	}
	for _, page := range []string{`<img src="%s">`, `<p style="background: url(%s)">x`, `<p style="background: url('%s')">x`,
		`<table background="%s"><td>x</table>`, `<img srcset="%s">`, svgOf} {
		filled(t, fmt.Sprintf(page, "{photo}"), data)
		_, err := tryTemplate(t, typeset.Job{IsData: true, Strict: true}, fmt.Sprintf(page, "{photo}"), data)
		require.ErrorContains(t, err, "brings only data", page)
		for _, field := range []string{"{away}", "{asset('flags/', '../', away)}"} {
			_, err = tryTemplate(t, typeset.Job{Strict: true}, fmt.Sprintf(page, field), data)
			require.ErrorContains(t, err, "outside", page)
		}
	}
	_, err := tryTemplate(t, typeset.Job{}, `<link rel=stylesheet href="{sheet}">`, data, sheet...)
	require.ErrorContains(t, err, "outside")
}

// The ways to set the field notes as HTML, between two other words.
var fragmentSetters = map[string][]string{
	"template": {},
	"script": {"own/layout.klt", `rule("record") { &(n) => [paragraph("Ebb"), html(n.first("notes")), paragraph("Flood")] };
		rule("b") { => "the layout's" };`},
}

func TestAFieldOfHTMLKeepsToItself(t *testing.T) {
	const page = `<p>Ebb</p><div>{html(notes)}</div><p>Flood</p><img src=logo.png>`
	for name, files := range fragmentSetters {
		t.Run(name, func(t *testing.T) {
			try := func(markup string) (result, error) {
				return tryTemplate(t, typeset.Job{}, page, fmt.Sprintf(`{"notes": %q}`, markup), files...)
			}
			r, err := try(`<p>One <b style="color: green">two</b><br>{id}</div><ol><li>three</ol><table><td>four<td>five`)
			require.NoError(t, err)
			assert.Empty(t, r.warnings)
			assert.Regexp(t, `^Ebb \| One two \| \{id\} \| 1\. ?three \| four.*five \| Flood$`, r.page(0))
			assert.Equal(t, cssGreen, r.run(t, "two").Color)

			r, err = try(`<style>p { color: red }</style><link rel=stylesheet href=x.css><script>no</script>` +
				`<p style="position: fixed; top: 0; margin-top: -9em; background: url(photo.png)">One`)
			require.NoError(t, err)
			assert.Len(t, r.warnings, 6)
			assert.Equal(t, "Ebb | One | Flood", r.page(0))
			assert.Equal(t, display.Color{}, r.run(t, "Flood").Color)

			const svg = `<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><image href='logo.png'/></svg>`
			for _, markup := range []string{
				`<img src=photo.png>`, `<img src=logo.png>`, `<table background=logo.png><td>x`, svg,
				`<img src="data:image/svg+xml,` + svg + `">`,
			} {
				r, err = try(markup)
				assert.Contains(t, fmt.Sprint(err, r.warnings), "HTML in a field reads no file", markup)
			}
			_, err = try(`<img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>">`)
			require.NoError(t, err)

			xml := append([]string{"r.xml", `<record><notes>A &lt;b&gt; <i/><br/>z</notes></record>`}, files...)
			r, err = tryTemplate(t, typeset.Job{Path: "r.xml"}, page, "", xml...)
			require.NoError(t, err)
			assert.Equal(t, "Ebb | A <b> | z | Flood", r.page(0))
		})
	}
}

func TestALayoutFillsATemplateWithItsOwnValues(t *testing.T) {
	const layout = `using kitty.template;
		var order = documentElement();
		template("page.html", { total: Decimal("1.10") * 3, items: order.xpath("item").reverse(), late: false, none: null,
			paid: order.string("paid"), day: DateTime("2026-03-02") + 30 });
		rule("stamp") { &(n) => ["[", apply(), "]"] };`
	const page = `<title>{rate}</title>{$total} {date($day)}<p data-each=$items>{name}
		<p data-if="$late or $none or $paid">x<p><stamp>{count($items)}</stamp>`
	r := filled(t, page, orderJSON, "own/layout.klt", layout)
	assert.Equal(t, "3.30 Apr 1, 2026 | Tar | Rope | [2]", r.page(0))
	assert.Equal(t, "0.075", r.Metadata.Title)

	for layout, want := range map[string]string{
		`template("page.html");`: "template needs its style",
		`using kitty.template;`:  "has filled no template",
		`using kitty.template; template("page.html"); template("page.html");`: "makes the whole document",
		`using kitty.template; template("page.html", { a: {} });`:             "$a: a template cannot use",
		`using kitty.template; template("../inbox/" + "data.json");`:          "is not read",
		`using kitty.template; template("bad.html");`:                         `bad.html:1:4: {custmer}`,
	} {
		_, err := tryTemplate(t, typeset.Job{}, "{id}", orderJSON, "own/layout.klt", layout, "own/bad.html", "<p>{custmer}")
		require.ErrorContains(t, err, want, layout)
	}
}

func TestATemplateKeepsToTheLimits(t *testing.T) {
	data := `{"a": [` + strings.Repeat("1,", 999) + `1]}`
	const loops = `<%[1]s data-each="//a"><%[1]s data-each="//a"><%[1]s data-each="//a">`
	job := typeset.Job{Limits: typeset.Limits{Memory: 16 << 20}}
	_, err := tryTemplate(t, job, fmt.Sprintf(loops, "div"), data)
	require.ErrorIs(t, err, typeset.ErrMemoryLimit)
	job = typeset.Job{Limits: typeset.Limits{Time: 100 * time.Millisecond}}
	_, err = tryTemplate(t, job, fmt.Sprintf(loops, "template"), data)
	require.ErrorIs(t, err, typeset.ErrTimeLimit)
}

func TestATemplateIsReadOnceAndTakesBytes(t *testing.T) {
	path := filepath.Join(folderOf(t, map[string]string{"page.html": "<p>{name}"}), "page.html")
	template, err := typeset.Compile(path, typeset.Options{NoSystemFonts: true})
	require.NoError(t, err)
	require.NoError(t, os.Remove(path))
	for name, data := range map[string]string{"": ` {"name": "Ada"}`, "a.csv": "name\nAda", "a.xml": "<a><name>Ada</name></a>"} {
		pages, report, err := template.Pages(t.Context(), typeset.Job{Path: name, XML: []byte(data)})
		require.NoError(t, err)
		assert.Equal(t, "Ada", result{Document: pages}.page(0))
		assert.Contains(t, report.Inputs, path)
	}
}
