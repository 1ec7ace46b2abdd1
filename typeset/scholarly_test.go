package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// scholarlyText returns the text of all the pages of a document, on one line.
func scholarlyText(t *testing.T, attributes, body string) string {
	t.Helper()
	pages := set(t, "<document "+attributes+">"+body+"</document>").texts()
	return strings.ReplaceAll(strings.Join(pages, " "), " | ", " ")
}

func TestStatementsAreCounted(t *testing.T) {
	const body = `<section><title>A</title><theorem>a</theorem><lemma>b</lemma><lemma numbered="no">c</lemma></section>
		<section><title>B</title><lemma id="d">d</lemma><lemma name="Claim" counter="claim">e</lemma>
		<proof of="d">f</proof></section>`
	for attributes, want := range map[string][]string{
		``:                            {"Theorem 1. a Lemma 2. b Lemma. c", "Lemma 3. d Claim 1. e Proof of Lemma 3. f □"},
		`theorem-counters="separate"`: {"Theorem 1. a Lemma 1. b", "Lemma 2. d Claim 1. e"},
		`theorem-numbers="section"`:   {"Theorem 1.1. a Lemma 1.2. b", "Lemma 2.1. d Claim 2.1. e"},
		`style="book"`:                {"Theorem 1.1. a Lemma 1.2. b", "Lemma 2.1. d Claim 2.1. e"},
		`style="thesis" lang="de"`:    {"Satz 1.1. a", "Beweis von Lemma 2.1. f"},
	} {
		text := scholarlyText(t, attributes, body)
		for _, part := range want {
			assert.Contains(t, text, part, attributes)
		}
	}
}

func TestEachProofHasOneMarkAtItsEnd(t *testing.T) {
	for body, want := range map[string]string{
		`<p>a</p><p><em>b</em></p>`:                       "a b □",
		`<ul><li><em>a</em></li></ul>`:                    "a □",
		`<p>a<footnote><p>b</p></footnote></p>`:           "a1 □",
		`<table><tr><td>a</td></tr></table>`:              "a □",
		`<p>a</p><math display="block" id="e">1</math>`:   "1 (1) □",
		`<lemma>a</lemma><proof><p>b</p></proof><p>c</p>`: "b □ c □",
		``: "Proof. □",
	} {
		text := scholarlyText(t, "", "<proof>"+body+"</proof>")
		assert.Contains(t, text, want, body)
		assert.Equal(t, strings.Count(want, "□"), strings.Count(text, "□"), body)
	}
}

func TestAnAcronymIsSpeltOutWhereAReaderFirstMeetsIt(t *testing.T) {
	const use = `<term to="a"/>`
	text := scholarlyText(t, "", `<abstract>`+use+` `+use+`</abstract>
		<section><title>On `+use+`</title>
		<p>One<footnote>`+use+`</footnote> <term to="a" plural="yes" capital="yes"/> `+use+` <term to="a" form="long"/></p>
		</section><acronyms list="no"><dt id="a">EB</dt><dd plural="ebb tides"> ebb tide </dd></acronyms>`)
	assert.Equal(t, "Abstract ebb tide (EB) EB 1 On EB One1 Ebb tides (EBs) EB ebb tide 1. ebb tide (EB) 1", text)
}

func TestAGlossaryIsSortedAndHasThePagesOfUses(t *testing.T) {
	text := scholarlyText(t, `lang="de"`, `<glossary show="used">
		<dt id="z">Zug</dt><dd>z</dd><dt id="o">Öl</dt><dd>o <term to="b"/></dd>
		<dt id="b">Boot</dt><dd>b</dd><dt id="u">Ufer</dt><dd>u</dd></glossary>
		<pagebreak/><term to="z"/> <term to="o"/><pagebreak/><term to="z">Züge</term>`)
	assert.Equal(t, "Glossar Boot b Öl o Boot 2 Zug z 2–3 1 Zug Öl 2 Züge 3", text)
}

func TestKeywordsAreFoundButProseIsLeftAlone(t *testing.T) {
	r := set(t, `<document><algorithm><step>if it is at the end then return to port</step>
		<step>do not go</step></algorithm></document>`)
	keyword := r.run(t, "if").Face
	assert.Equal(t, keyword, r.run(t, "return").Face)
	assert.NotEqual(t, keyword, r.run(t, "end").Face)
	assert.NotEqual(t, keyword, r.run(t, "to port").Face)
}

// textLeftOf returns the lines of all the pages that end before a margin.
func textLeftOf(r result, margin float64) (texts []string) {
	for page := range r.Pages {
		for _, l := range r.lines(page) {
			if l.right < margin {
				texts = append(texts, l.text)
			}
		}
	}
	return texts
}

func TestLinesAreNumbered(t *testing.T) {
	const body = `<footer/><p>a<br/>b<footnote>note</footnote></p><table><tr><td>cell</td></tr></table>
		<p number-lines="no">c</p><pagebreak/><p>d<br/>e</p>`
	for attributes, want := range map[string][]string{
		`line-numbers="continuous"`:                      {"1", "2", "3", "4"},
		`line-numbers="page"`:                            {"1", "2", "1", "2"},
		`line-numbers="continuous" line-number-step="3"`: {"3"},
		`line-numbers="none"`:                            nil,
	} {
		r := set(t, `<document margin="100pt" `+attributes+`>`+body+`</document>`)
		assert.Equal(t, want, textLeftOf(r, 100), attributes)
	}
}

func TestTheBindingWidensTheInnerMargin(t *testing.T) {
	const body = `<section><title>A</title><p>front</p><pagebreak/><p>back</p></section></document>`
	twoSided := set(t, `<document style="thesis" margin="50pt" binding="20pt" protrude="no">`+body)
	assert.InDelta(t, 70, twoSided.find(t, "front").left, 0.01)
	assert.InDelta(t, 50, twoSided.find(t, "back").left, 0.01)
	oneSided := set(t, `<document style="thesis" sides="1" margin="50pt" binding="20pt" protrude="no">`+body)
	assert.InDelta(t, 70, oneSided.find(t, "back").left, 0.01)
}

func TestAThesisWithATitlePageOfItsOwn(t *testing.T) {
	r := set(t, `<document style="thesis" sides="1" title-page="no"><title>Whales</title>
		<pages numerals="i"><footer/><p>Prescribed</p></pages><abstract>a</abstract>
		<section><title>B</title></section></document>`)
	assert.Equal(t, []string{"Prescribed", "Abstract | a | ii", "Chapter 1 | B | 1"}, r.texts())
	assert.Equal(t, "Whales", r.Metadata.Title)
}

func TestTheLastColumnHasItsLineNumbersInTheFarMargin(t *testing.T) {
	r := set(t, `<document paper="400pt 400pt" margin="50pt" columns="2" line-numbers="continuous"><footer/>
		<p>a</p><pagebreak to="column"/><p>b</p></document>`)
	list := r.list(0)
	lefts := map[string]float64{}
	for i := range list.Runs {
		run := &list.Runs[i]
		lefts[string(list.TextOf(run))] = float64(run.Origin.X) + float64(list.GlyphsOf(run)[0].X)
	}
	assert.InDelta(t, 38, lefts["1"], 5)
	assert.InDelta(t, 360, lefts["2"], 5)
}

func TestTheSpacingOfAThesis(t *testing.T) {
	r := set(t, `<document style="thesis" size="10pt" spacing="2"><p>one<br/>two</p>
		<blockquote size="10pt">three<br/>four</blockquote></document>`)
	assert.InDelta(t, 24, r.find(t, "two").base-r.find(t, "one").base, 0.01)
	assert.InDelta(t, 13, r.find(t, "four").base-r.find(t, "three").base, 0.01)
}

func TestFaultsInScholarlyMatter(t *testing.T) {
	for xml, want := range map[string]string{
		`<document><term to="x"/></document>`:                  `1:11: no <dt> of a glossary or of the acronyms has the id "x"`,
		`<document><term/></document>`:                         `1:11: <term> needs the attribute to`,
		`<document><glossary><dd>a</dd></glossary></document>`: `1:21: <dd> needs a <dt> before it`,
		`<document line-number-step="0">a</document>`:          `1:11: line-number-step: expected a whole number`,
		`<document style="thesis" spacing="wide">a</document>`: `1:26: spacing: expected a number from 1 to 3`,
		`<document style="thesis" binding="5">a</document>`:    `1:26: binding: expected a length`,
		`<document lang="de"><term to="a" plural="yes"/>
			<glossary><dt id="a">Boot</dt></glossary></document>`: `<dt> needs the attribute plural`,
	} {
		_, err := trySetting(t, "", xml, typeset.Job{})
		require.ErrorContains(t, err, want, xml)
	}
}

// A layout that had elements or functions of these names before the styles did keeps its own.
func TestALayoutKeepsItsOwnTheorems(t *testing.T) {
	const layout = `using kitty.article;
		function numbered(n) { return ["No. ", apply()]; }
		var statement = "!";
		rule("theorem") { &(n) => paragraph(numbered(n), statement) };`
	r := setWith(t, layout, `<document><theorem id="a">A <term>b</term></theorem>
		<lemma><a href="#a">c</a></lemma></document>`)
	assert.Contains(t, r.page(0), "No. A b!")
}
