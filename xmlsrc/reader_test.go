package xmlsrc_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func parse(t testing.TB, text string) *xmlsrc.Document {
	t.Helper()
	doc, err := xmlsrc.Parse("d.xml", []byte(text), xmlsrc.Options{})
	require.NoError(t, err)
	return doc
}

func written(t testing.TB, n *xmlsrc.Node) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, n.Write(&out, xmlsrc.WriteOptions{}))
	return out.String()
}

// fault returns a diagnostic on one line: its message, notes and hint.
func fault(t *testing.T, err error) string {
	t.Helper()
	var d *diag.Diagnostic
	require.ErrorAs(t, err, &d)
	parts := []string{d.Error()}
	for _, note := range d.Notes {
		parts = append(parts, note.Pos.String()+": "+note.Message)
	}
	return filepath.ToSlash(strings.TrimSuffix(strings.Join(append(parts, d.Hint), " | "), " | "))
}

func withFiles(files map[string]string) xmlsrc.Options {
	return xmlsrc.Options{ReadFile: func(path string) ([]byte, error) {
		if text, ok := files[filepath.ToSlash(path)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}}
}

var wellFormed = map[string]string{
	`<a>x<![CDATA[<&]]>&#65;&#x1F600;&lt;]]</a>`:      `<a>x&lt;&amp;A😀&lt;]]</a>`,
	"<a b='1\r\n2\t3&#10;'>x\r\ny\rz&#13;</a>":        "<a b=\"1 2 3&#xA;\">x\ny\nz&#xD;</a>",
	`<a t="&eacute;">&mdash;&agr;&b.alpha;&nvlt;</a>`: "<a t=\"é\">—α𝛂&lt;\u20D2</a>",
	`<a ><?p  q ?><!-- c --><日本語 x = "'" /></a >`:     `<a><?p q ?><!-- c --><日本語 x="'"/></a>`,

	`<!DOCTYPE a [<!ENTITY e "<b>&f;</b>"><!ENTITY f "1"><!ENTITY f "2">]><a>&e;&f;</a>`: `<a><b>1</b>1</a>`,
	`<!DOCTYPE a [<!ENTITY mdash "--"><!ENTITY q '"&#38;#60;'>]><a b="&q;">&mdash;</a>`:  `<a b="&quot;&lt;">--</a>`,
	`<!DOCTYPE a [<!ENTITY % p "<!ENTITY e 'x'>"> %p;]><a>&e;</a>`:                       `<a>x</a>`,

	`<!DOCTYPE a [<!ATTLIST a b CDATA " 1 " c (x|y) "x" d NMTOKENS #IMPLIED>]><a c="y" d=" p  q "/>`: `<a c="y" d="p q" b=" 1 "/>`,
	`<!DOCTYPE a [<!ATTLIST a xmlns:p CDATA #FIXED "u"><!ELEMENT a (b,(c|d)*)+>]><a p:b=""/>`:        `<a p:b="" xmlns:p="u"/>`,

	`<!DOCTYPE a PUBLIC "-//X//EN" "http://example.invalid/a.dtd"><a>&nbsp;</a>`:                    "<a>\u00A0</a>",
	`<!DOCTYPE a [<!ENTITY % iso SYSTEM "http://example.invalid/l.ent">%iso;%more;]><a>&oelig;</a>`: `<a>œ</a>`,
}

func TestWellFormed(t *testing.T) {
	for source, want := range wellFormed {
		doc := parse(t, source)
		assert.Equal(t, want, written(t, doc.Element()), source)
		assert.Empty(t, doc.Warnings())
	}
}

var illFormed = map[string]string{
	"":                            `1:1: the document has no element | an XML document needs one, such as <document>...</document>`,
	"a,b":                         `1:1: text before the first element: this may not be XML | put all text inside one outermost element`,
	"<a/><b/>":                    `1:5: content after the end of the outermost element | put everything inside one outermost element`,
	"<a>\n<b>":                    `2:1: <b> is never closed | 2:4: the file ends here | add </b>`,
	"<p>\n<br></p>":               `2:5: </p> does not match the open element <br> | 2:1: <br> begins here | add </br> before it, or write <br/> if that element is empty`,
	"<p></P>":                     `1:4: </P> does not match the open element <p> | 1:1: <p> begins here | letter case matters: write </p>`,
	"<a>R&D </a>":                 `1:5: "&" does not begin a reference such as &name; | write &amp; for an ampersand`,
	"<a>1 < 2</a>":                `1:6: "<" is not followed by an element's name | write &lt; for a less-than sign`,
	"<a>&hellipp;</a>":            `1:4: the entity &hellipp; is not declared | did you mean "hellip"?`,
	"<a>&#1;</a>":                 `1:4: &#1; is not a character that XML allows`,
	"<a>&#xZ;</a>":                `1:4: this character reference is malformed | write it as &#233; or &#xE9;`,
	"<a>é\f</a>":                  `1:5: the character U+000C is not allowed in XML | remove it`,
	"<a>]]></a>":                  `1:4: "]]>" is not allowed in text | write ]]&gt;`,
	"<a><!-- a -- b -->":          `1:11: "--" is not allowed inside a comment | write "- -"; comments do not nest`,
	"<a><![CDATA[</a>":            `1:4: this CDATA section is never closed | end it with ]]>`,
	"<a b=“1”/>":                  `1:6: expected a value in quotation marks, found '“' | put straight quotation marks around it: "..."`,
	"<a b/>":                      `1:5: expected "=" after b, found '/' | every attribute needs a value: b="..."`,
	`<a b="1><c d="2"/>`:          `1:9: "<" is not allowed in an attribute's value | write &lt;, or add the missing quotation mark`,
	`<a b="1"c="2"/>`:             `1:9: expected a space and an attribute, ">" or "/>" in <a>, found 'c'`,
	`<a b="1" b="2"/>`:            `1:10: <a> has the attribute b twice | 1:4: the first is here`,
	`<a xlink:href=""/>`:          `1:4: the namespace prefix of xlink:href is not declared | add xmlns:xlink="http://www.w3.org/1999/xlink" to this element or one around it`,
	`<a xmlns:p=""/>`:             `1:4: the prefix p needs a namespace that is not empty`,
	"PK\x03\x04":                  `1:1: this is an archive or a PDF, not XML`,
	"\n<?xml version='1.0'?><a/>": `2:1: the XML declaration must be the very first thing in the file, in lower case | remove what precedes it, even blank lines`,

	`<a xmlns:p="u" xmlns:q="u" p:b="" q:b=""/>`:          `1:35: <a> has the attribute q:b twice | 1:28: the first is here`,
	`<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>`:          `1:36: &e; refers to itself | 1:23: in the text of &e;, declared here`,
	`<!DOCTYPE a [<!ENTITY e "<b>">]><a>&e;</b></a>`:      `1:36: <b> is never closed | 1:36: &e; ends here | add </b>`,
	`<!DOCTYPE a [<!ENTITY e "50% off">]><a/>`:            `1:28: "%" does not begin a reference such as %name; | write &#37; for a percent sign`,
	`<!DOCTYPE a [<!ELEMENT a (b,c|d)>]><a/>`:             `1:30: expected ",", found '|'`,
	`<!DOCTYPE a [<!ENTITY e SYSTEM "e.xml">]><a>&e;</a>`: `1:45: &e; was not read: no files may be read for this document | 1:23: it is declared here`,
}

func TestIllFormed(t *testing.T) {
	for source, want := range illFormed {
		_, err := xmlsrc.Parse("d.xml", []byte(source), xmlsrc.Options{})
		assert.Equal(t, want, strings.ReplaceAll(fault(t, err), "d.xml:", ""), source)
	}
}

func TestPositions(t *testing.T) {
	doc := parse(t, "<!DOCTYPE a [<!ENTITY e 'uv<i/>'><!ATTLIST a d CDATA ''>]>\r\n<a b='1'>\r\n é&amp;x<![CDATA[y]]>&e;z<?p?></a>")
	var got []string
	for _, n := range slices.Concat(slices.Collect(doc.Element().Attributes()), slices.Collect(doc.Root().Descendants())) {
		got = append(got, fmt.Sprint(n.Kind(), " ", n.Name(), " ", n.Pos()))
	}
	assert.Equal(t, []string{
		"attribute b d.xml:2:4", "attribute d d.xml:2:1", "element a d.xml:2:1", "text  d.xml:2:10",
		"element i d.xml:3:22", "text  d.xml:3:25", "processing-instruction p d.xml:3:26",
	}, got)

	text := doc.Element().FirstChild()
	for character, want := range map[string]string{"é": "3:2", "&": "3:3", "x": "3:8", "y": "3:18", "v": "3:22"} {
		assert.Equal(t, "d.xml:"+want, text.PosAt(strings.Index(text.Text(), character)).String(), character)
	}
}

func TestNamesAndAttributes(t *testing.T) {
	doc := parse(t, `<a xmlns="d" xmlns:p="u" p:id="1" xml:lang="en"><p:b xmlns:p="v"/><p:b id="2"/><c xmlns=""/></a>`)
	var uris []string
	for n := range doc.Root().Descendants() {
		uris = append(uris, n.NamespaceURI())
	}
	assert.Equal(t, []string{"d", "v", "u", ""}, uris)

	a := doc.Element()
	_, found := a.Attr("id")
	assert.False(t, found)
	assert.Equal(t, "1", a.AttributeNS("u", "id").Text())
	assert.Equal(t, "en", a.AttributeNS(xmlsrc.XMLNamespace, "lang").Text())
	assert.Len(t, slices.Collect(a.Attributes()), 2)
	assert.Nil(t, doc.ElementByID("1"))
	assert.Same(t, a.LastChild().PreviousSibling(), doc.ElementByID("2"))

	assert.Equal(t, "u", doc.Etree().Root().SelectAttr("p:id").NamespaceURI())
	assert.Equal(t, "/a/b", doc.Etree().FindElement("//b[@id='2']").GetPath())
}

func TestMisplacedColonsAreReadWithAWarning(t *testing.T) {
	for _, source := range []string{`<a:b:c/>`, `<a :b=""/>`, `<?a:b?><a/>`} {
		assert.Len(t, parse(t, source).Warnings(), 1, source)
	}
}

func TestPseudoAttributes(t *testing.T) {
	doc := parse(t, "<?other?>\n<?kitty-layout href = 'a&amp;b.klt' mode=\"x\"?>\n<?bad href=a.klt?><a/>")
	values, err := doc.Instruction("kitty-layout").PseudoAttributes()
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"href": "a&b.klt", "mode": "x"}, values)
	assert.Nil(t, doc.Instruction("absent"))

	_, err = doc.Instruction("bad").PseudoAttributes()
	require.EqualError(t, err, "d.xml:3:1: expected a value in quotation marks, found 'a'")
}

func TestExternalEntities(t *testing.T) {
	options := withFiles(map[string]string{
		"book/dtd/book.dtd": `<!ENTITY % draft "IGNORE"><!ENTITY % kind "CDATA"><!ENTITY % more SYSTEM "more.ent">%more;
			<![%draft;[ <!ENTITY state "draft"> ]]><![INCLUDE[ <!ENTITY state "final"> ]]><!ATTLIST c by %kind; "&who;">`,
		"book/dtd/more.ent":  `<!ENTITY who "nobody"><!ENTITY one SYSTEM "../ch%201.xml">`,
		"book/ch 1.xml":      "<?xml encoding='ISO-8859-1'?>\n<c>caf\xE9 &state;</c>",
		"book/malformed.xml": "<c>\n&</c>",
	})
	read := func(subset, body string) (*xmlsrc.Document, error) {
		return xmlsrc.ParseString("book/d.xml", `<!DOCTYPE a SYSTEM "dtd\book.dtd" [`+subset+"]>\n<a>"+body+"</a>", options)
	}
	doc, err := read(`<!ENTITY who "me">`, "&one;")
	require.NoError(t, err)
	assert.Equal(t, "<a>\n<c by=\"me\">café final</c></a>", written(t, doc.Element()))
	assert.Equal(t, filepath.FromSlash("book/ch 1.xml:2:1"), doc.Element().LastChild().Pos().String())

	for subset, want := range map[string]string{
		`<!ENTITY e SYSTEM "absent.xml">`:                    `book/d.xml:2:4: &e; was not read: file does not exist`,
		`<!ENTITY e SYSTEM "http://example.invalid/e">`:      `book/d.xml:2:4: &e; was not read: "http://example.invalid/e" is a URL`,
		`<!ENTITY e SYSTEM "malformed.xml">`:                 `book/malformed.xml:2:1: "&" does not begin a reference such as &name; | book/d.xml:2:4: in &e;, read from here`,
		`<!ENTITY % p SYSTEM "absent.ent">%p;`:               `%p; was not read: file does not exist`,
		`<!ENTITY % p SYSTEM "http://example.invalid/p">%p;`: `the entity &e; is not declared | book/d.xml:1:83: %p; was not read: `,
	} {
		_, err := read(subset, "&e;")
		assert.Contains(t, fault(t, err), want)
	}
}

func TestAnUnreadDTDIsTakenToDeclareTheUsualPrefixes(t *testing.T) {
	const doctype, xlink = `<!DOCTYPE a SYSTEM "absent.dtd">`, `xmlns:xlink="http://www.w3.org/1999/xlink"`
	doc, err := xmlsrc.ParseString("d.xml", doctype+`<a><b xlink:href="1"><b xlink:href="2"/></b><b xlink:href="3"/><c xmlns:mml="own"><mml:mi/></c></a>`, xmlsrc.Options{})
	require.NoError(t, err)
	assert.Equal(t, `<a><b xlink:href="1" `+xlink+`><b xlink:href="2"/></b><b xlink:href="3" `+xlink+`/><c xmlns:mml="own"><mml:mi/></c></a>`, written(t, doc.Element()))

	for _, text := range []string{`<mml:a/>`, `<!DOCTYPE a []><mml:a/>`, doctype + `<other:a/>`, `<?xml version="1.0" standalone="yes"?>` + doctype + `<mml:a/>`} {
		_, err := xmlsrc.ParseString("d.xml", text, xmlsrc.Options{})
		require.ErrorContains(t, err, "is not declared", text)
	}
}

func TestEntitiesStayBelowTheRoot(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("book", 0o755))
	require.NoError(t, os.WriteFile("outside", nil, 0o644))
	options := xmlsrc.Options{ReadFile: confine.New("book").ReadFile}

	_, err := xmlsrc.ParseString("book/d.xml", `<!DOCTYPE a [<!ENTITY e SYSTEM "../outside">]><a>&e;</a>`, options)
	require.ErrorContains(t, err, "--root")

	doc, err := xmlsrc.ParseString("book/d.xml", `<!DOCTYPE a SYSTEM "../outside"><a/>`, options)
	require.NoError(t, err)
	require.ErrorContains(t, doc.Warnings(), "--root")

	doc, err = xmlsrc.ParseString("book/d.xml", `<!DOCTYPE a SYSTEM "absent.dtd"><a/>`, options)
	require.NoError(t, err)
	assert.Empty(t, doc.Warnings())
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func nested(depth int) string { return strings.Repeat("<a>", depth) + strings.Repeat("</a>", depth) }

func TestLimits(t *testing.T) {
	parse(t, nested(xmlsrc.MaxDepth))
	multiplying := numbered(`<!ENTITY e%[1]d "`+strings.Repeat("&e%[2]d;", 10)+`">`, 12) + `<!ENTITY e12 "">`
	options := withFiles(map[string]string{"big": strings.Repeat("x", 1<<20)})
	for i, c := range []struct{ source, want string }{
		{nested(xmlsrc.MaxDepth + 1), "nested deeper than the limit of 2000"},
		{"<!DOCTYPE a [" + multiplying + "]><a>&e0;</a>", "expand past the limit"},
		{"<!DOCTYPE a [" + multiplying + "]><a b='&e0;'/>", "expand past the limit"},
		{"<!DOCTYPE a [" + numbered(`<!ENTITY e%d "&e%d;">`, 200) + "]><a>&e0;</a>", "nested deeper than the limit of 100"},
		{"<!DOCTYPE a [<!ATTLIST b c CDATA '" + strings.Repeat("x", 1e5) + "'>]><a>" + strings.Repeat("<b/>", 1e3) + "</a>", "expand past"},
		{"<!DOCTYPE a [" + numbered(`<!ENTITY e%[1]d SYSTEM "big">`, 50) + "]><a>" + numbered("&e%[1]d;", 50) + "</a>", "expand past"},
		{"<!DOCTYPE a [<!ELEMENT a " + strings.Repeat("(", 1e5), "nested deeper"},
		{"<a" + numbered(` a%d="%d"`, 1000) + ` a7=""/>`, "has the attribute a7 twice"},
	} {
		_, err := xmlsrc.ParseString("d.xml", c.source, options)
		require.ErrorContains(t, err, c.want, i)
	}
	_, err := xmlsrc.ParseString("d.xml", nested(1000), xmlsrc.Options{MemoryLimit: 1e4})
	require.ErrorContains(t, err, "more memory than the limit")
}

func FuzzParse(f *testing.F) {
	for _, cases := range []map[string]string{wellFormed, illFormed} {
		for source := range cases {
			f.Add([]byte(source), `<!ENTITY % a "CDATA"><![INCLUDE[<!ATTLIST a b %a; "c">]]>`)
		}
	}
	f.Add([]byte(`<!DOCTYPE a SYSTEM "x"><a/>`), `<?xml encoding="UTF-8"?><!ENTITY % p "x"><!ENTITY e "%p;"><![IGNORE[ ]]>`)
	f.Fuzz(func(t *testing.T, data []byte, external string) {
		options := xmlsrc.Options{ReadFile: func(string) ([]byte, error) { return []byte(external), nil }}
		doc, err := xmlsrc.Parse("d.xml", data, options)
		if err != nil {
			var d *diag.Diagnostic
			require.ErrorAs(t, err, &d)
			require.True(t, d.Pos.IsValid())
			require.LessOrEqual(t, d.Pos.Offset, len(d.Pos.Source.Text))
			return
		}
		text := written(t, doc.Root())
		again := parse(t, text)
		require.Equal(t, text, written(t, again.Root()))
		require.Equal(t, doc.Root().Text(), again.Root().Text())
	})
}
