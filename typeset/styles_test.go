package typeset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func TestVocabulary(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"an empty document has a page": {``, []string{"1"}},
		"the title block is in its own order": {
			`<date>1851</date><p>Text</p><author>Ann</author><title>Title</title><abstract>Short</abstract>`,
			[]string{"Title | Ann | 1851 | Abstract | Short | Text | 1"},
		},
		"sections": {
			`<section><title>A</title><section><title>B</title></section><section numbered="no"><title>C</title></section></section>
			 <section><title>D</title><section><title>E</title></section></section>
			 <appendix><title>F</title><section><title>G</title></section></appendix>`,
			[]string{"1 A | 1.1 B | C | 2 D | 2.1 E | A F | A.1 G | 1"},
		},
		"lists": {
			`<ol start="3"><li>a<ol><li>b</li></ol></li><li id="x">c<ul><li>d</li></ul></li></ol><dl><dt>e</dt><dd><ref to="x"/></dd></dl>`,
			[]string{"3. a | a. b | 4. c | • d | e | 4 | 1"},
		},
		"quotation marks follow the language": {
			`<p><q>a <q>b</q></q> <q lang="de" hyphenate="no">c</q></p>`, []string{"“a ‘b’” „c“ | 1"},
		},
		"verse and code keep their lines": {"<verse>\na\nb\n</verse><pre>\nc\nd\n</pre>", []string{"a | b | c | d | 1"}},
		"references": {
			`<p><ref to="s"/>, <ref to="s" show="number"/>, <ref to="s" show="title"/>, <ref to="s" show="page"/>, <ref to="f"/>, <ref to="g"/>, <ref to="s">own</ref></p>
			 <pagebreak/><section id="s"><title>Sea</title><figure id="f"><figure id="g">x<caption>Part</caption></figure><caption>Tail</caption></figure></section>`,
			[]string{"Section 1, 1, Sea, 2, Figure 1, Figure 1a, own | 1", "1 Sea | x | (a) Part | Figure 1 Tail | 2"},
		},
		"a note in a heading is printed once, and not in the contents": {
			`<toc id="contents"/><section><title>A<footnote>Note</footnote></title><p>B<footnote id="n">Next</footnote> <ref to="n"/></p></section>`,
			[]string{"Contents | 1 A 1 | 1 A1 | B2 Note 2 | 1. Note | 2. Next | 1"},
		},
		"a list of figures gives the page where a float is printed": {
			`<toc of="figures"><title/></toc><div height="60%"/><figure float="top"><div height="60%"/><caption>Late</caption></figure>`,
			[]string{"1 Late 2 | 1", "Figure 1 Late | 2"},
		},
		"end notes": {
			`<p>a<endnote>One</endnote></p><endnotes><title>First</title></endnotes><p>b<endnote>Two</endnote></p>`,
			[]string{"a1 | First | 1. One | b2 | Notes | 2. Two | 1"},
		},
		"end notes beside footnotes": {
			`<p>a<endnote>End</endnote> b<footnote>Foot</footnote></p>`, []string{"ai b1 | Notes | i. End | 1. Foot | 1"},
		},
		"numbered citations": {
			`<p><cite to="b"/> <cite to="a, b">p. 3</cite> <cite to="a" form="text"/></p><bibliography sort="cited">
			 <entry id="a"><author>Ann Able</author><author>Bo Baker</author><title>Why?</title><in>Mind</in><year>1900</year></entry>
			 <entry id="b">Written <em>out</em>.</entry></bibliography>`,
			[]string{"[1] [2, 1, p. 3] Able and Baker [2] | References | [1] Written out. | [2] Ann Able and Bo Baker. Why? Mind, 1900. | 1"},
		},
		"several numbers are cited in order, with ranges": {
			`<p><cite to="e c #b a c"/> <cite to="b a"/></p><bibliography><title/>
			 <entry id="a">A</entry><entry id="b">B</entry><entry id="c">C</entry><entry>D</entry><entry id="e">E</entry></bibliography>`,
			[]string{"[1–3, 5] [1, 2] | [1] A | [2] B | [3] C | [4] D | [5] E | 1"},
		},
		"end notes precede the bibliography and the index": {
			`<p>a<endnote>One</endnote><indexterm>a</indexterm><indexterm see="b">a</indexterm></p><bibliography/><index/>`,
			[]string{"a1 | Notes | 1. One | References | Index | a, 1; see also b | 1"},
		},
		"end notes wait for those of an appendix": {
			`<p>a<endnote>One</endnote></p><bibliography/><appendix><p>b<endnote>Two</endnote></p></appendix>`,
			[]string{"a1 | References | b2 | Notes | 1. One | 2. Two | 1"},
		},
		"a note's mark can be repeated": {
			`<p>a<footnote id="n">One</footnote> b<ref to="#n" show="mark"/></p>`, []string{"a1 b1 | 1. One | 1"},
		},
		"parts": {
			`<toc/><part id="p"><title>Out</title><section><title>A</title></section></part>
			 <part numbered="no"><title>Home</title><section><title>B</title><ref to="p"/></section></part>`,
			[]string{"Contents | Part I Out 1 | 1 A 1 | Home 1 | 2 B 1 | Part I | Out | 1 A | Home | 2 B | Part I | 1"},
		},
		"HTML's headings": {
			`<toc depth="1"/><h1 id="a">A</h1><h2>B</h2><p><ref to="a"/></p>`, []string{"Contents | A 1 | A | B | A | 1"},
		},
		"words follow the language": {
			`<section lang="es" hyphenate="no" id="a"><title>A</title></section><section lang="ja" id="b"><title>B</title></section>
			 <section lang="fi" hyphenate="no" id="c"><title>C</title><ref to="a"/>, <ref to="c"/><br/><ref to="b"/></section>`,
			[]string{"1 A | 2 B | 3 C | Sección 1, Section 3 | 2節 | 1"},
		},
		"citations by author and year": {
			`<p><cite to="z a2"/> <cite to="a1" form="text">p. 3</cite></p><bibliography style="author-year">
			 <entry id="z"><author>Zed, Z.</author><author>Y</author><author>X</author><year>1800</year><title>Last</title></entry>
			 <entry id="a1"><author>Äble, A.</author><year>1900</year><title>One</title></entry>
			 <entry id="a2"><author>Äble, A.</author><year>1900</year><title>Two</title></entry></bibliography>`,
			[]string{"(Zed et al. 1800; Äble 1900b) Äble (1900a, p. 3) | References | Äble, A. (1900a). One. | Äble, A. (1900b). Two. | Zed, Z., Y and X (1800). Last. | 1"},
		},
		"the index": {
			`<p>a<indexterm>whale</indexterm><indexterm to="end">Zebra</indexterm><indexterm see="whale">éclair</indexterm></p><pagebreak/>
			 <p>b<indexterm>whale</indexterm><indexterm sub="blue">whale</indexterm> <indexterm term="map">shown</indexterm></p><pagebreak/>
			 <p id="end">c<indexterm sort="ahab">Captain Ahab</indexterm></p><index/>`,
			[]string{"a | 1", "b shown | 2", "c | Index | Captain Ahab, 3 | éclair, see whale | map, 2 | whale, 1–2 | blue, 2 | Zebra, 1–3 | 3"},
		},
		"headers by kind of page": {
			`<header pages="first"/><header pages="verso"><running/></header><header pages="recto"><running level="2" pick="last"/></header>
			 <footer><pagenumber/> of <pagenumber of="total"/></footer><footer>too</footer>
			 <section><title short="Short">Long</title><p>a</p><pagebreak/><p>b</p><pagebreak/>
			 <section><title>X</title></section><section><title>Y</title></section></section>`,
			[]string{"1 Long | a | 1 of 3 | too", "Short | b | 2 of 3 | too", "Y | 1.1 X | 1.2 Y | 3 of 3 | too"},
		},
		"numbering that changes and restarts": {
			`<pages numerals="i"><footer>(<pagenumber/>)</footer><p>a</p></pages><pagebreak to="recto" restart="1"/><p>b</p><pagebreak numerals="A"/><p>c</p>`,
			[]string{"a | (i)", "", "b | 1", "c | B"},
		},
		"backgrounds and fixed boxes": {
			`<background><fixed x="0" y="0">under</fixed></background><foreground><fixed x="0" y="2cm">over</fixed></foreground><p>text</p>`,
			[]string{"under | text | 1 | over"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			texts := set(t, "<document>"+c.body+"</document>").texts()
			for i := range texts {
				texts[i] = withoutLeaders(texts[i])
			}
			assert.Equal(t, c.want, texts)
		})
	}
}

func withoutLeaders(text string) string { return strings.ReplaceAll(text, " .", "") }

func TestTheDocumentsAttributesSetItsPagesAndType(t *testing.T) {
	r := set(t, `<document paper="6in 9in" margin="1in 2in 1in 0.5in" mirror="yes" font="sans-serif" size="12pt" leading="20pt" lang="en-GB">
		<p>one<br/>two</p><pagebreak/><p>verso</p><pages orientation="landscape"><p>wide</p></pages><p>back</p></document>`)
	var sizes [][2]display.Pt
	for _, page := range r.Pages {
		sizes = append(sizes, [2]display.Pt{page.Width, page.Height})
	}
	assert.Equal(t, [][2]display.Pt{{432, 648}, {432, 648}, {648, 432}, {432, 648}}, sizes)
	one, two, verso := r.lines(0)[0], r.lines(0)[1], r.lines(1)[0]
	assert.InDelta(t, 36, one.left, 0.01)
	assert.InDelta(t, 144, verso.left, 0.01)
	assert.InDelta(t, 20, two.base-one.base, 0.01)
	assert.Equal(t, "LiberationSans", r.run(t, "one").Face.Name)
	assert.Equal(t, "en-GB", r.Metadata.Language)
}

func TestParamsOverrideTheDocumentsAttributes(t *testing.T) {
	job := typeset.Job{Strict: true, Params: map[string]string{"style": "letter", "paper": "A6", "size": "7pt", "notes": "end"}}
	r, err := trySetting(t, "", `<document paper="A3" size="20pt"><p>text<footnote>note</footnote></p></document>`, job)
	require.NoError(t, err)
	assert.Equal(t, []string{"text1 | Notes | 1. note"}, r.texts())
	assert.InDelta(t, 297.6, float64(r.Pages[0].Width), 0.1)
	assert.InDelta(t, 7, float64(r.run(t, "text").Size), 0.01)
}

func TestTextGoesRoundFiguresInitialsAndSideNotes(t *testing.T) {
	text := strings.Repeat(sentence, 5)
	r := set(t, `<document margin="100pt" indent="0"><p dropcap="2">`+text+`<sidenote>side</sidenote></p>
		<figure float="left" width="150pt"><div height="30pt"/></figure><p>Beside `+text+`</p></document>`)
	assert.Greater(t, float64(r.run(t, "I").Size), 25.0)
	beside := r.find(t, "Beside")
	assert.Greater(t, beside.left, 250.0)
	assert.Greater(t, float64(r.run(t, "side").Origin.X), 250.0)
}

func TestColumnsAndWhatSpansThem(t *testing.T) {
	r := set(t, `<document columns="2" margin="50pt"><p>a<br/>b<br/>c<br/>d</p><p span-columns="yes" align="right">across</p></document>`)
	assert.Greater(t, float64(r.run(t, "c").Origin.X), 297.0)
	across := r.find(t, "across")
	assert.InDelta(t, 545.3, across.right, 0.1)
}

func TestBook(t *testing.T) {
	r := set(t, `<document style="book"><title>Whales</title><author>Ann</author><imprint>Printed</imprint><dedication>To you</dedication><toc/>
		<section><title>One</title><p>a<footnote>x</footnote></p><pagebreak/><p>b</p><pagebreak/><p>c</p></section>
		<section><title>Two</title><p>d<footnote>y</footnote></p><figure><caption>Tail</caption></figure></section>
		<appendix><title>More</title></appendix></document>`)
	assert.Equal(t, []string{
		"Whales | Ann", "Printed", "To you", "", "Contents | 1 One 1 | 2 Two 5 | A More 7 | v", "",
		"Chapter 1 | One | a1 | 1. x | 1", "2 Whales | b", "One 3 | c", "",
		"Chapter 2 | Two | d1 | Figure 2.1 Tail | 1. y | 5", "", "Appendix A | More | 7",
	}, r.texts())
	assert.Equal(t, "Whales", r.Metadata.Title)
	assert.Len(t, r.Outline, 4)
}

func TestABooksPartsAndLongTitles(t *testing.T) {
	xml := `<document style="book"><part><title>Out</title><section><title>` + sentence + `</title><p>a</p><pagebreak/><p>b</p></section></part>
		<appendix><title>Last</title></appendix></document>`
	r, err := trySetting(t, "", xml, typeset.Job{Strict: true, Params: map[string]string{"open": "any"}})
	require.NoError(t, err)
	require.Len(t, r.Pages, 4)
	assert.Equal(t, "Part I | Out | 1", r.page(0))
	assert.Regexp(t, `^It is a way I have [a-z ]+… 3 \| b$`, r.page(2))
}

func TestAllThatIsOnACoverShowsAgainstIt(t *testing.T) {
	r := set(t, `<document style="book"><title>T<footnote>note</footnote></title>
		<cover><a href="https://example.org">link</a>`+strings.Repeat("<p>line</p>", 50)+`</cover><p>text</p></document>`)
	for page := range 2 {
		list := r.list(page)
		require.NotEmpty(t, list.Fills, "the cover's second page has its colour too")
		for _, run := range list.Runs {
			assert.Greater(t, run.Color.G, uint8(200), string(list.TextOf(&run)))
		}
	}
}

func TestLetter(t *testing.T) {
	letter := `<document style="letter"><from><name>Firm</name>
		Street
		Town</from><to>
		You
		There
		</to><date>Today</date><title>Subject</title><opening>Dear you,</opening>%s<closing>Yours,</closing><signature>Me</signature></document>`
	r := set(t, fmt.Sprintf(letter, "<p>Text</p>"))
	assert.Equal(t, []string{"Firm | Street | Town | You | There | Today | Subject | Dear you, | Text | Yours, | Me"}, r.texts())
	const mm = 72 / 25.4
	you := r.find(t, "You")
	assert.InDelta(t, 25*mm, you.left, 0.1)
	assert.InDelta(t, 66*mm, you.base, 2*mm, "the address is behind the envelope's window")

	// Wherever the page ends, the signature has some of the letter with it.
	for lines := 18; lines < 26; lines++ {
		r = set(t, fmt.Sprintf(letter, strings.Repeat("<p>Text</p>", lines)))
		assert.Contains(t, r.page(len(r.Pages)-1), "Text | Yours, | Me")
	}
}

func TestALayoutChangesABuiltinStyle(t *testing.T) {
	r := setWith(t, `
		using kitty.article;
		design.numberedLevels = 0;
		design.words.figure = "Fig.";
		page({ footer: false });
		vocabulary("document", { ship: "tons" });
		rule("ship") { &(n) => [apply(), " (", n.attr("tons"), " t)"] };
		rule("em") { &(n, next) => ["*", next(), "*"] };`,
		`<document><section><title>A</title><p><em>b</em> <ship tons="9">c</ship></p><figure><caption>d</caption></figure></section></document>`)
	assert.Equal(t, []string{"A | *b* c (9 t) | Fig. 1 d"}, r.texts())
}

// Whatever an element is put in, in any style, its words are printed or the build says why not.
func TestNoElementSwallowsItsText(t *testing.T) {
	elements := strings.Fields(`title subtitle author affiliation date abstract keywords cover imprint dedication epigraph from to name opening
		closing signature enclosures postscript section appendix p div ul ol li dl dt dd blockquote attribution verse aside hr pre code em q a br
		figure caption footnote endnote endnotes sidenote toc index bibliography entry cite columns pages pagebreak fixed space fill header footer
		background pagenumber table thead tr td nonsense`)
	for _, style := range []string{"article", "book", "letter"} {
		for _, element := range elements {
			xml := fmt.Sprintf(`<document style="%s"><%s>alpha <em>beta</em></%[2]s><section><%[2]s>gamma</%[2]s></section></document>`, style, element)
			if element == "fixed" {
				xml = strings.Replace(xml, "<fixed>", `<fixed y="5mm">`, 1) // Otherwise the two would overlap.
			}
			r, err := trySetting(t, "", xml, typeset.Job{})
			require.NoError(t, err, xml)
			all := strings.ToLower(strings.Join(r.texts(), " "))
			for _, word := range []string{"alpha", "beta", "gamma"} {
				assert.Contains(t, all, word, xml)
			}
		}
	}
}

// A built-in style leaves out the parts that a document has no use for, and that must change nothing.
func TestEachElementBringsThePartsOfTheStyleThatItNeeds(t *testing.T) {
	paths, err := filepath.Glob("styles/base/*.klt")
	require.NoError(t, err)
	pattern, step := regexp.MustCompile(`(?m)^\s*(?:rule|style)\("([^"]*)"`), regexp.MustCompile(`(?:^|\| |/)([a-z]+)`)
	elements := map[string]bool{"tabel": true}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, declaration := range pattern.FindAllSubmatch(text, -1) {
			for _, name := range step.FindAllSubmatch(declaration[1], -1) {
				elements[string(name[1])] = true
			}
		}
	}
	require.Greater(t, len(elements), 60)
	outcome := func(template *typeset.Template, xml string) []string {
		pages, report, err := template.Pages(t.Context(), typeset.Job{XML: []byte(xml)})
		if err != nil {
			return []string{err.Error()}
		}
		all := result{Document: pages}.texts()
		for _, warning := range report.Warnings {
			all = append(all, warning.Render())
		}
		return all
	}
	for _, style := range []string{"article", "book", "letter"} {
		whole, err := typeset.CompileString("whole.klt", "using kitty."+style+";", bundledFonts)
		require.NoError(t, err)
		for element := range elements {
			if style != "article" && element != "section" && element != "footnote" && element != "tabel" {
				continue
			}
			xml := fmt.Sprintf(`<document style="%s"><%s><title>a</title> b</%[2]s></document>`, style, element)
			fresh, err := typeset.ByDocument(bundledFonts)
			require.NoError(t, err)
			assert.Equal(t, outcome(whole, xml), outcome(fresh, xml), xml)
		}
	}
}
