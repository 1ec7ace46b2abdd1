package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func jatsArticle(parts string) string {
	return `<article xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:oasis="urn:oasis">` + parts + `</article>`
}

func TestJATSElements(t *testing.T) {
	for name, c := range map[string]struct{ parts, want string }{
		"sections keep their own labels": {
			`<body><sec id="s"><label>2.</label><title>Oil</title><sec id="t"><title>Casks</title><p><xref rid="s"/>, <xref rid="t"/></p></sec></sec></body>
			<back><ack><p>a</p></ack><app-group><app><label>Appendix B</label><p>b</p></app></app-group></back>`,
			"2 Oil | Casks | Section 2, “Casks” | Acknowledgements | a | Appendix B | b",
		},
		"one form of a formula": {
			`<body><p><inline-formula><alternatives><inline-graphic xlink:href="absent"/><tex-math>t</tex-math><mml:math><mml:mi>m</mml:mi></mml:math></alternatives></inline-formula>
			<xref rid="e"/></p><disp-formula id="e"><label>7</label><tex-math>\documentclass{minimal}\begin{document}$$x$$\end{document}</tex-math><graphic xlink:href="absent"/></disp-formula></body>`,
			"m (7) | x (7)",
		},
		"lists": {
			`<body><list list-type="alpha-upper"><list-item><p>a</p></list-item><list-item><label>(x)</label><p>b</p></list-item></list>
			<def-list><def-item><term>SI</term><def><p>c</p></def></def-item></def-list></body>`,
			"A. a | (x) b | SI c",
		},
		"boxes and statements": {
			`<body><boxed-text><label>Box 1.</label><caption><title>Aside</title></caption><sec><title>In</title><p>a</p></sec></boxed-text>
			<statement><label>Lemma 2</label><title>Ahab</title><p>b</p></statement><disp-quote><p>c</p><attrib>Ishmael</attrib></disp-quote></body>`,
			"Box 1 Aside | In | a | Lemma 2 (Ahab). b | c | — Ishmael",
		},
		"tables of both models": {
			`<body><table-wrap position="anchor"><label>Table 1.</label><caption><title>Crew</title></caption>
			<alternatives><graphic xlink:href="absent"/><table><tr><td>a<xref ref-type="table-fn" rid="n"/></td></tr></table></alternatives>
			<table-wrap-foot><fn id="n"><label>*</label><p>why</p></fn></table-wrap-foot></table-wrap>
			<table-wrap position="anchor"><oasis:table><oasis:tgroup cols="2"><oasis:tbody><oasis:row><oasis:entry>b</oasis:entry><oasis:entry>c</oasis:entry></oasis:row>
			</oasis:tbody></oasis:tgroup></oasis:table></table-wrap></body>`,
			"Table 1 Crew | a* | * why | b c",
		},
		"a note goes to the page that cites it": {
			`<body><p>a<xref ref-type="fn" rid="n"/> b<xref ref-type="fn" rid="n"/></p></body><back><fn-group><title>Notes</title><fn id="n"><p>why</p></fn></fn-group></back>`,
			"a1 b1 | 1. why",
		},
		"a float follows the paragraph that cites it": {
			`<body><p><xref rid="f"/></p><p>later</p></body><floats-group><fig id="f" position="anchor"><caption><p>Fin</p></caption><preformat>x</preformat></fig></floats-group>`,
			"Figure 1 | x | Figure 1 Fin | later",
		},
		"fields are punctuated": {
			`<back><ref-list><ref><element-citation><article-title>Why?</article-title><person-group><name><given-names>AB</given-names><surname>Cee</surname></name><etal/></person-group>
			<source>Sea</source><year>1851</year><volume>3</volume><issue>2</issue><fpage>5</fpage><lpage>9</lpage><pub-id pub-id-type="doi">10.1/x</pub-id></element-citation></ref>
			<ref><label>2</label><element-citation><name><surname>Dee</surname></name><chapter-title>Oil</chapter-title><person-group person-group-type="editor"><name><surname>Eff</surname></name></person-group>
			<source>Casks</source><publisher-name>Gee</publisher-name><publisher-loc>Hull</publisher-loc><year>1900</year><comment>In press</comment></element-citation></ref></ref-list></back>`,
			"References | Cee AB, et al. (1851). Why? Sea 3(2): 5–9. doi:10.1/x | 2. Dee. Oil. In: Eff (ed.), Casks, Hull: Gee, 1900. In press.",
		},
		"mixed citations stay as they are": {
			`<body><p><xref ref-type="bibr" rid="r"/></p></body><back><ref-list><title>Works</title><ref id="r"><mixed-citation><name><surname>Cee</surname><given-names>A</given-names></name><name><surname>Dee</surname></name>;
			<year>1851</year> / <source>Sea</source>, doi: <pub-id pub-id-type="doi">10.1/x</pub-id></mixed-citation></ref></ref-list></back>`,
			"[1] | Works | 1. Cee A, Dee; 1851 / Sea, doi: 10.1/x",
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []string{c.want + " | 1"}, set(t, jatsArticle(c.parts)).texts())
		})
	}
}

func TestJATSFrontMatterAndSubArticles(t *testing.T) {
	r := set(t, jatsArticle(`<front><journal-meta><journal-title-group><journal-title>Sea</journal-title></journal-title-group></journal-meta><article-meta>
		<article-id pub-id-type="doi">10.1/x</article-id><title-group><article-title>Whales</article-title></title-group><contrib-group>
		<contrib><name><surname>Cee</surname><given-names>A</given-names></name><xref ref-type="aff" rid="a"/><xref ref-type="fn" rid="c"/></contrib>
		<contrib corresp="yes"><name><surname>Dee</surname></name><email>d@example.org</email><aff>Ship</aff></contrib>
		<contrib contrib-type="editor"><name><surname>Eff</surname></name></contrib></contrib-group>
		<aff id="a"><institution>Port</institution><country>Peru</country></aff><author-notes><fn id="c"><p>Rowed.</p></fn></author-notes>
		<pub-date><day>9</day><month>01</month><year>2018</year></pub-date><volume>7</volume><fpage>1</fpage>
		<permissions><copyright-year>2018</copyright-year><copyright-holder>Cee</copyright-holder></permissions>
		<abstract><p>Big.</p></abstract><kwd-group><kwd>oil</kwd><kwd>bone</kwd></kwd-group></article-meta></front><body><p>a</p></body>
		<sub-article article-type="reply"><front-stub><title-group><article-title>No</article-title></title-group></front-stub><body><p>b</p></body></sub-article>`))
	assert.Equal(t, []string{
		"Sea 7: 1 (2018) doi:10.1/x | Whales | A Cee1, Dee2,* | 1 Port, Peru | 2 Ship | * Correspondence: d@example.org | Published 9 January 2018 | " +
			"Abstract | Big. | Keywords: oil, bone | a | Article information | Editor: Eff | A Cee: Rowed. | © 2018 Cee. | 1",
		"Whales | No | b | 2",
	}, r.texts())
	assert.Equal(t, []string{"A Cee", "Dee"}, r.Metadata.Authors)
}

func TestAJATSGraphicIsFoundBesideWhatItNames(t *testing.T) {
	for _, href := range []string{"p.g001", "p.g001.tif", "p.g001.png", "info:doi/10.1/p.g001"} {
		r := setAmong(t, map[string]string{
			"p.g001.png": picture(t), "p.g001.tif": "not read",
			"doc.xml": jatsArticle(`<body><fig><alt-text>A whale</alt-text><graphic xlink:href="` + href + `"/></fig></body>`),
		})
		require.Len(t, r.list(0).Pictures, 1, href)
		assert.Contains(t, descriptions(r.Structure), "A whale")
	}
}

func TestABITSBook(t *testing.T) {
	r := set(t, `<book><book-meta><book-title-group><book-title>Whales</book-title></book-title-group></book-meta>
		<front-matter><preface><named-book-part-body><p>a</p></named-book-part-body></preface></front-matter>
		<book-body><book-part><book-part-meta><title-group><label>1</label><title>Blue</title></title-group></book-part-meta>
		<body><p>b<index-term><term>krill</term></index-term></p></body></book-part></book-body><book-back><index/></book-back></book>`)
	assert.Equal(t, "Whales /  / Contents | Preface v | 1 Blue 1 | Index 3 | iii /  / Preface | a | v /  / Chapter 1 | Blue | b | 1 /  / Index | krill, 1 | 3",
		strings.Join(r.texts(), " / "))
}

func TestALayoutChangesJATS(t *testing.T) {
	r := setWith(t, `using kitty.jats;
		design.caption = &(name, text) => box(name, " / ", text);
		rule("italic") { => ["_", apply(), "_"] };`,
		jatsArticle(`<body><fig><label>Fig 1</label><caption><p><italic>a</italic></p></caption></fig></body>`))
	assert.Equal(t, "Fig 1 / _a_ | 1", r.page(0))
}

func TestEmptyFieldsOfJATSPrintNothing(t *testing.T) {
	r := set(t, jatsArticle(`<front>
		<journal-meta><journal-id/><journal-title-group><journal-title/></journal-title-group><issn/><isbn> </isbn>
			<publisher><publisher-name/><publisher-loc/></publisher></journal-meta>
		<article-meta><article-id pub-id-type="doi"/>
			<article-categories><subj-group subj-group-type="heading"><subject/></subj-group>
				<subj-group><subject/></subj-group></article-categories>
			<title-group><article-title>Tides</article-title><subtitle/></title-group>
			<contrib-group>
				<contrib corresp="yes"><contrib-id contrib-id-type="orcid"/><string-name>Ada</string-name><email/><role/><aff/></contrib>
				<contrib><name><surname/><given-names/></name></contrib><contrib contrib-type="editor"/>
			</contrib-group>
			<aff/><author-notes><corresp/></author-notes><pub-date><day/><month/><year/></pub-date><volume/><issue/>
			<history><date date-type="received"><year/></date></history>
			<permissions><copyright-year/><copyright-holder/><license><license-p/></license></permissions>
			<abstract><p/></abstract><kwd-group><kwd/></kwd-group><funding-group><award-group><award-id/></award-group></funding-group>
		</article-meta></front><body><p>Mud.</p></body><back><ack/><ref-list/></back>`))
	assert.Equal(t, []string{"Tides | Ada | Mud. | 1"}, r.texts())
}

func TestJATSSaysEachThingOnce(t *testing.T) {
	r := set(t, jatsArticle(`<front>
		<journal-meta><journal-id journal-id-type="nlm-ta">Harb Notes</journal-id></journal-meta>
		<article-meta><volume>4</volume><fpage>7</fpage><lpage>7</lpage>
			<abstract abstract-type="toc"><object-id pub-id-type="doi">10.5555/1</object-id><p>DOI: 10.5555/1</p></abstract>
		</article-meta></front>
		<back><ref-list><ref><label>Quay (2020)</label><element-citation>
			<name><surname>Quay</surname></name><year>2020</year><source>Mud</source><fpage>3</fpage><lpage>3</lpage>
		</element-citation></ref></ref-list></back>`))
	assert.Equal(t, []string{"Harb Notes 4: 7 | DOI: 10.5555/1 | References | Quay (2020). Mud, 3. | 1"}, r.texts())
}
