package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

func tei(body string) string {
	return `<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>` + body + `</body></text></TEI>`
}

func TestTEIElements(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"line numbers": {`<lg><l n="4">a</l><l n="5">b</l><l n="6">c</l></lg><lg><l>d</l><l n="12">e</l></lg>`, "a | 5 b | c | d | 12 e | 1"},
		"speech":       {`<sp><speaker>Ahab</speaker><stage>aside</stage><p>Aye.</p><stage>Exit.</stage></sp>`, "Ahab aside | Aye. | Exit. | 1"},
		"choice":       {`<p><choice><abbr>Dr</abbr><expan>Doctor</expan></choice> <choice><sic>Bungr</sic><corr>Bunger</corr></choice></p>`, "Doctor Bunger1 | 1. Bunger] sic Bungr | 1"},
		"apparatus":    {`<p><app><lem wit="#A">sea</lem><rdg wit="#B #C">see</rdg><rdg wit="#D"/></app></p>`, "sea1 | 1. sea A] see B C; om. D | 1"},
		"editing":      {`<p>wh<supplied>a</supplied>le <gap/> s<ex>ir</ex><fw>catch</fw></p>`, "wh[a]le […] s(ir) | 1"},
		"quotations":   {`<p><said>a <q>b</q></said> <said>“c”</said></p>`, "“a ‘b’” “c” | 1"},
		"line ends":    {"<p>har\n<lb break='no'/> poon<lb/>line</p>", "harpoon | line | 1"},
		"every line":   {"<p>" + strings.Repeat("a<lb/>", 8) + "har¬\n<lb/> poon</p>", "a a a a a a a a harpoon | 1"},
		"notes":        {`<p>a<note n="*">b</note> <note place="inline">c</note></p><note n="7">d</note>`, "a* [c] | 7 d | * b | 1"},
		"page":         {`<pb n="9"/><p>a</p>`, "a [9] | 1"},
		"lists":        {`<list rend="numbered"><item>a</item></list><list><label>b</label><item>c</item></list>`, "1. a | b | c | 1"},
		"table":        {`<table><head>T</head><row role="label"><cell>a</cell><cell>b</cell></row><row><cell cols="2">c</cell></row></table>`, "T | a b | c | 1"},
		"pointer":      {`<p><ptr target="#d"/></p><div xml:id="d"><head>Sea</head><p>a</p></div>`, "Sea | Sea | a | 1"},
		"bibliography": {
			`<listBibl><biblStruct><monogr><author><forename>H.</forename><surname>Melville</surname></author><title>Omoo</title>` +
				`<imprint><date when="1847"/></imprint></monogr></biblStruct></listBibl>`, "H. Melville, Omoo, 1847. | 1",
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, set(t, tei(c.body)).allText()) })
	}
}

func TestTEIOriginalReading(t *testing.T) {
	r, err := trySetting(t, "", tei(`<p><choice><orig>olde</orig><reg>old</reg></choice></p>`), typeset.Job{Strict: true, Params: map[string]string{"reading": "original"}})
	require.NoError(t, err)
	assert.Equal(t, "olde | 1", r.allText())
}

func TestTEISharedLineGoesOn(t *testing.T) {
	r := set(t, tei(`<l part="I">No harm done.</l><l part="F">Woe!</l>`))
	assert.Greater(t, r.find(t, "Woe!").left, r.find(t, "No harm").right)
}

func TestTEIPlayIsABook(t *testing.T) {
	r := set(t, `<TEI xml:lang="de"><teiHeader><fileDesc><titleStmt><title>Sturm</title><author><persName>Anonym</persName><idno>Q1</idno></author></titleStmt>
		<publicationStmt><publisher>Verlag</publisher></publicationStmt></fileDesc></teiHeader>
		<text><body><div type="act"><head>Akt</head><div><head>Deck</head><p>a</p></div><div><head>Insel</head><p>b</p></div></div></body></text></TEI>`)
	assert.Equal(t, []string{"Sturm | Anonym", "Verlag", "Inhalt | Akt 1 | Deck 1 | Insel 1 | iii", "", "Akt | Deck | a | Insel | b | 1"}, r.texts())
	assert.Equal(t, "Inhalt Akt(Deck Insel)", bookmarkTree(r.Outline))
	assert.Equal(t, "de", r.Metadata.Language)
}

func TestAFormulaInATEIFigureIsDisplayed(t *testing.T) {
	const fraction = `<formula notation="TeX">\frac{7}{8}</formula>`
	displayed, inLine := set(t, tei(`<p><figure>`+fraction+`</figure></p>`)), set(t, tei(`<p>`+fraction+`</p>`))
	assert.Greater(t, displayed.run(t, "7").Size, inLine.run(t, "7").Size)
}
