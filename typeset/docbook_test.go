package typeset_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func docbookArticle(body string) string {
	return `<article xmlns="http://docbook.org/ns/docbook" xmlns:xlink="http://www.w3.org/1999/xlink"><title>T</title>` + body + `</article>`
}

// setAmong sets doc.xml in a folder of files, and requires that there be nothing to warn of.
func setAmong(t *testing.T, files map[string]string) result {
	t.Helper()
	template, err := builtinStyles()
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folderOf(t, files), "doc.xml"), Strict: true})
	require.NoError(t, err)
	return result{Document: pages}
}

// descriptions are the alternative texts of an element and of all within it.
func descriptions(e *display.Element) (texts []string) {
	if e.Details != nil && e.Alt != "" {
		texts = append(texts, e.Alt)
	}
	for _, child := range e.Children {
		texts = append(texts, descriptions(child)...)
	}
	return texts
}

func TestDocBookElements(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"inlines": {
			`<para><quote>a <quote>b</quote></quote> <tag class="endtag">p</tag> <trademark class="registered">X</trademark> <optional>o</optional>
			<menuchoice><guimenu>File</guimenu><guimenuitem>Quit</guimenuitem></menuchoice>
			<citerefentry><refentrytitle>ls</refentrytitle> <manvolnum>1</manvolnum></citerefentry> <link xlink:href="https://example.org"/></para>`,
			"“a ‘b’” </p> X® [o] File › Quit ls(1) https://example.org",
		},
		"admonitions": {
			`<tip><para>a</para></tip><warning><title>Hot</title><para>b</para></warning><note xml:lang="de"><para>c</para></note>`,
			"Tip | a | Warning: Hot | b | Anmerkung | c",
		},
		"lists": {
			`<orderedlist numeration="upperroman" startingnumber="3"><listitem><para>a</para></listitem></orderedlist>
			<orderedlist continuation="continues"><listitem xml:id="b"><para>b</para></listitem></orderedlist>
			<simplelist type="horiz" columns="2"><member>c</member><member>d</member><member><xref linkend="b"/></member></simplelist>`,
			"III. a | 4. b | c d | 4",
		},
		"procedures": {
			`<procedure xml:id="p"><title>Land</title><step><para>a</para><substeps><step xml:id="s"><para>b</para></step></substeps></step></procedure>
			<para><xref linkend="p"/>, <xref linkend="s"/></para>`,
			"Procedure 1 Land | 1. a | a. b | Procedure 1, Step 1.a",
		},
		"questions": {
			`<qandaset defaultlabel="qanda"><qandaentry><question><para>Why?</para></question><answer><para>So.</para></answer></qandaentry></qandaset>`,
			"Q: Why? | A: So.",
		},
		"callouts": {
			`<programlistingco><areaspec><area xml:id="a" coords="2 9"/></areaspec><programlisting>x` + "\ny\nz" + `</programlisting>
			<calloutlist><callout arearefs="a"><para>why</para></callout></calloutlist></programlistingco><screen>w <co xml:id="c"/> <coref linkend="c"/></screen>`,
			"x | y 1 | z | 1 why | w 1 1",
		},
		"synopses": {
			`<cmdsynopsis><command>cp</command><group choice="req"><arg>-a</arg><arg>-b</arg></group><arg rep="repeat">file</arg></cmdsynopsis>
			<funcsynopsis><funcprototype><funcdef>int <function>f</function></funcdef><paramdef>int <parameter>n</parameter></paramdef><varargs/></funcprototype></funcsynopsis>
			<classsynopsis><ooclass><modifier>final</modifier><classname>A</classname></ooclass><ooclass><classname>B</classname></ooclass>
			<methodsynopsis><void/><methodname>m</methodname><void/><exceptionname>E</exceptionname></methodsynopsis></classsynopsis>`,
			"cp {-a | -b} [file...] | int f(int n, ...); | final class A extends B { | void m() throws E; | }",
		},
		"references": {
			`<section xml:id="s"><title>Sails <xref linkend="p" xrefstyle="select: labelnumber"/></title><para xml:id="p"><xref linkend="e" xrefstyle="template:no. %n, p. %p"/>;
			<xref linkend="e" xrefstyle="select: quotedtitle page"/>; <xref linkend="l"/>; <xref linkend="s" endterm="l"/></para>
			<example xml:id="e"><title>Jib</title><para xml:id="l" xreflabel="there">here</para></example></section>`,
			"1 Sails 1 | no. 1, p. 1; “Jib” (page 1); there; here | Example 1 Jib | here",
		},
		"a title that refers to itself": {
			`<sidebar xml:id="s"><title>See <xref linkend="s"/></title><para>a</para></sidebar>`,
			"See “See “See”” | a",
		},
		"a quoted title keeps its ids": {
			`<sidebar xml:id="s"><title><phrase xml:id="p">Aft</phrase></title><para><xref linkend="s"/> <link linkend="p">b</link></para></sidebar>`,
			"Aft | “Aft” b",
		},
		"equations": {
			`<equation xml:id="e"><mathphrase>E</mathphrase></equation><equation><alt role="tex">\[ x \]</alt></equation><para><xref linkend="e"/></para>`,
			"E (1) | x (2) | Equation (1)",
		},
		"bibliographies": {
			`<para><citation>Mel51</citation> <biblioref linkend="d" begin="3"/></para><bibliography>
			<biblioentry><abbrev>Mel51</abbrev><title>Moby-Dick</title><author><personname><surname>Melville</surname><firstname>Herman</firstname></personname></author>
			<publisher><publishername>Harper</publishername></publisher><pubdate>1851</pubdate></biblioentry>
			<bibliomixed xml:id="d">Dana, <title>Two Years</title>!</bibliomixed></bibliography>`,
			"[Mel51] [1], 3 | References | [Mel51] Herman Melville. Moby-Dick. Harper, 1851. | [1] Dana, Two Years!",
		},
		"glossaries": {
			`<glossary><glossentry xml:id="g"><glossterm>Aft</glossterm><glossdef><para>Behind.</para></glossdef></glossentry>
			<glossentry><glossterm>Astern</glossterm><glosssee otherterm="g"/></glossentry></glossary>`,
			"Glossary | Aft | Behind. | Astern | See Aft.",
		},
		"indexes": {
			`<para>a<indexterm><primary sortas="z">Ahab</primary></indexterm><indexterm><primary>sail</primary><secondary>fore</secondary><tertiary>top</tertiary></indexterm>
			<indexterm><primary>canvas</primary><see>sail</see></indexterm></para><index/>`,
			"a | Index | canvas, see sail | sail | fore | top, 1 | Ahab, 1",
		},
		"HTML tables": {
			`<table><caption>Crew</caption><tr><th>a</th><th>b</th></tr><tr><td colspan="2" align="center">c</td></tr></table>`,
			"Table 1 Crew | a b | c",
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []string{"T | " + c.want + " | 1"}, set(t, docbookArticle(c.body)).texts())
		})
	}
}

func TestCALSEntriesFindTheirColumns(t *testing.T) {
	r := set(t, docbookArticle(`<informaltable><tgroup cols="3"><colspec colname="a"/><colspec colnum="3" colname="c"/>
		<spanspec spanname="all" namest="a" nameend="c"/><tbody>
		<row><entry morerows="1">tall</entry><entry>second</entry><entry>third</entry></row>
		<row><entry>beside</entry></row>
		<row><entry colname="c">skipped</entry></row>
		<row><entry spanname="all">across all three</entry></row></tbody></tgroup></informaltable>`))
	left := func(text string) float64 { return float64(r.run(t, text).Origin.X) }
	assert.InDelta(t, left("second"), left("beside"), 0.01)
	assert.InDelta(t, left("third"), left("skipped"), 0.01)
	assert.InDelta(t, left("tall"), left("across"), 0.01)
}

func TestADocBookBook(t *testing.T) {
	r := set(t, `<book><bookinfo><title>Whales</title><author><firstname>A</firstname><surname>Sailor</surname></author>
		<copyright><year>1851</year><holder>Nobody</holder></copyright></bookinfo><toc/>
		<preface><title>First</title><para><xref linkend="c"/>, <xref linkend="f"/>, <xref linkend="r"/></para></preface>
		<chapter id="c"><title>Blue</title><sect1><title>Size</title><figure id="f"><title>Fin</title><screen>x<indexterm><primary>fin</primary></indexterm></screen></figure></sect1></chapter>
		<appendix><title>Tools</title><refentry id="r"><refmeta><refentrytitle>dive</refentrytitle><manvolnum>1</manvolnum></refmeta>
		<refnamediv><refname>dive</refname><refpurpose>go down</refpurpose></refnamediv></refentry></appendix></book>`)
	assert.Equal(t, []string{
		"Whales | A Sailor", "© 1851 Nobody",
		"Contents | First v | 1 Blue 1 | 1.1 Size 1 | A Tools 3 | dive(1) 3 | Index 5 | Figures | 1.1 Fin 1 | iii", "",
		"First | Chapter 1, “Blue”, Figure 1.1, dive(1) | v", "",
		"Chapter 1 | Blue | 1.1 Size | x | Figure 1.1 Fin | 1", "",
		"Appendix A | Tools | dive(1) | Name | dive — go down | 3", "",
		"Index | fin, 1 | 5",
	}, r.texts())
	assert.Equal(t, "Whales", r.Metadata.Title)
	assert.Equal(t, []string{"A Sailor"}, r.Metadata.Authors)
}

func TestTheBooksOfASetHaveTheirOwnContentsAndNumbers(t *testing.T) {
	book := func(name string) string {
		return `<book><title>` + name + `</title><chapter><title>Of ` + name + `</title><para>a</para></chapter></book>`
	}
	text := strings.Join(set(t, `<set><title>All</title>`+book("Oil")+book("Bone")+`</set>`).texts(), " / ")
	assert.Contains(t, text, "Contents | Oil 3 | Bone 9 |")
	assert.Contains(t, text, "Contents | 1 Of Oil 5 | 3 /")
	assert.Contains(t, text, "Contents | 1 Of Bone 11 | 9 /")
}

func TestDocBookShowsTheBestPictureThatIsThere(t *testing.T) {
	r := setAmong(t, map[string]string{"images/print.png": picture(t), "screen.png": picture(t), "note.txt": "from a file", "doc.xml": docbookArticle(`<mediaobject>
		<imageobject><imagedata fileref="absent.eps"/></imageobject>
		<imageobject role="html"><imagedata fileref="screen.png"/></imageobject>
		<imageobject role="fo"><imagedata fileref="print" scale="50"/></imageobject>
		<textobject><phrase>A whale</phrase></textobject></mediaobject><screen><textobject><textdata fileref="note.txt"/></textobject></screen>`)})
	require.Len(t, r.list(0).Pictures, 1)
	assert.Contains(t, descriptions(r.Structure), "A whale")
	assert.InDelta(t, 20, float64(r.list(0).Pictures[0].Rect.Width), 0.01)
	assert.Equal(t, "T | from a file | 1", r.page(0))
}

func TestDocBookSettings(t *testing.T) {
	r, err := trySetting(t, "", docbookArticle(`<para os="bsd;linux">a</para><para os="windows">b</para><para><remark>c</remark><link xlink:href="https://example.org">d</link></para>`),
		typeset.Job{Strict: true, Params: map[string]string{"os": "linux", "remarks": "no", "urls": "footnote", "paper": "A5"}})
	require.NoError(t, err)
	assert.Equal(t, "T | a | d1 | 1. https://example.org | 1", r.page(0))
	assert.InDelta(t, 419.5, float64(r.Pages[0].Width), 0.1)
}

func TestAnUnknownDocBookElementKeepsItsTextAndWarnsOnce(t *testing.T) {
	r, err := trySetting(t, "", docbookArticle(`<para><ship>a</ship> <ship>b</ship></para>`), typeset.Job{})
	require.NoError(t, err)
	assert.Equal(t, "T | a b | 1", r.page(0))
	require.Len(t, r.warnings, 1)
	assert.Contains(t, r.warnings[0].Message, "unknown element <ship>")
}

func TestALayoutChangesDocBook(t *testing.T) {
	r := setWith(t, `using kitty.docbook;
		design.numberedLevels = 0;
		design.words.tip = "Hint";
		rule("command") { &(n, next) => ["$ ", next()] };`,
		docbookArticle(`<section><title>S</title><tip><para><command>ls</command></para></tip></section>`))
	assert.Equal(t, "T | S | Hint | $ ls | 1", r.page(0))
}
