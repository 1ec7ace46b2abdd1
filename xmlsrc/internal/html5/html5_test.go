package html5

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func parse(t *testing.T, text string) *xmlsrc.Document {
	t.Helper()
	doc, err := Parse("a.html", []byte(text), "", xmlsrc.Options{})
	require.NoError(t, err)
	return doc
}

// outline writes a tree as name(children).
func outline(n *xmlsrc.Node) string {
	if n.Kind() == xmlsrc.TextNode {
		return n.Text()
	}
	var children []string
	for child := range n.Children() {
		children = append(children, outline(child))
	}
	return n.Name() + "(" + strings.Join(children, " ") + ")"
}

func first(doc *xmlsrc.Document, name string) *xmlsrc.Node {
	elements, _ := doc.ElementsNamed(name)
	return elements[0]
}

func TestTreeIsABrowsers(t *testing.T) {
	for text, body := range map[string]string{
		"<P>one<p>two &amp three":             "body(p(one) p(two & three))",
		"<table><td>a<td>b</table>":           "body(table(tbody(tr(td(a) td(b)))))",
		"<b>one<p>two</b>three":               "body(b(one) p(b(two) three))",
		"<table>stray<tr><td>a</table>":       "body(stray table(tbody(tr(td(a)))))",
		"<p>a<o:p @click=x :a=1 _a=2>b":       "body(p(a o_p(b)))",
		"<body><noscript><i>a</i></noscript>": "body(noscript(i(a)))",
		"a<!-- b -->c &#150; &nosuch; &":      "body(ac – &nosuch; &)",
	} {
		assert.Equal(t, body, outline(first(parse(t, text), "body")), text)
	}
}

func TestForeignContent(t *testing.T) {
	doc := parse(t, `<svg viewbox="0 0 1 1"><use xlink:href="#a"/><foreignobject><p>a</svg><math><mi>x`)
	assert.NotNil(t, first(doc, "svg").Attribute("viewBox"))
	assert.NotNil(t, first(doc, "use").AttributeNS("http://www.w3.org/1999/xlink", "href"))
	assert.Equal(t, "http://www.w3.org/2000/svg", first(doc, "foreignObject").NamespaceURI())
	assert.Equal(t, xhtmlNamespace, first(doc, "p").NamespaceURI())
	assert.Equal(t, "http://www.w3.org/1998/Math/MathML", first(doc, "mi").NamespaceURI())
}

func TestPositions(t *testing.T) {
	const text = "<title>T</title><style>\np > a { x: '&lt;' }</style>\n<table><tr><td title='a' class=b>one</table>\n" +
		"<table><tbody><tr><th>two &amp; <!-- > --> three</table><b><p>four<p><em>five</em> six"
	doc := parse(t, text)
	bodies, _ := doc.ElementsNamed("tbody")
	assert.Equal(t, strings.Index(text, "<tbody"), bodies[1].Pos().Offset)
	for _, name := range []string{"style", "td", "em"} {
		assert.Equal(t, strings.Index(text, "<"+name), first(doc, name).Pos().Offset, name)
	}
	assert.Equal(t, strings.Index(text, "class"), first(doc, "td").Attribute("class").Pos().Offset)
	found := 0
	for n := range doc.Root().Descendants() {
		for _, word := range []string{"' }", "one", "three", "four", "five", "six"} {
			if at := strings.Index(n.Text(), word); at >= 0 && n.Kind() == xmlsrc.TextNode {
				assert.Equal(t, strings.Index(text, word), n.PosAt(at).Offset, word)
				found++
			}
		}
	}
	assert.Equal(t, 6, found)
}

func TestEncodings(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for _, text := range []string{
		"é", padding + "é", "\xe9", "\uFEFFé", "\xff\xfe\xe9\x00", "<meta charset=macintosh>\x8e",
		`<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">` + "\xe9",
	} {
		assert.Equal(t, "é", parse(t, text).Root().Text(), "%q", text)
	}
	_, err := Parse("a.html", []byte("<meta charset=utf-8>\xe9 "), "", xmlsrc.Options{})
	require.ErrorContains(t, err, "UTF-8")
}

func TestMode(t *testing.T) {
	const transitional = `<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"`
	for start, mode := range map[string]xmlsrc.Mode{
		"":                           xmlsrc.HTMLQuirks,
		"x<!DOCTYPE html>":           xmlsrc.HTMLQuirks,
		"<!-- a --> <!doctype html>": xmlsrc.HTMLStandards,
		"<!DOCTYPE HTML>":            xmlsrc.HTMLStandards,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01//EN">`: xmlsrc.HTMLStandards,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 3.2//EN">`:  xmlsrc.HTMLQuirks,
		transitional + ">":             xmlsrc.HTMLQuirks,
		transitional + ` "loose.dtd">`: xmlsrc.HTMLLimitedQuirks,
	} {
		assert.Equal(t, mode, parse(t, start+"<p>a").Mode(), start)
	}
}

func TestLimits(t *testing.T) {
	_, err := Parse("a.html", []byte(strings.Repeat("<div>", 600)), "", xmlsrc.Options{})
	require.ErrorContains(t, err, "nested deeper")

	var copied strings.Builder
	copied.WriteString("<p>")
	for i := range 400 {
		fmt.Fprintf(&copied, "<b id=%d>", i)
	}
	copied.WriteString(strings.Repeat("<p>x", 100_000))
	_, err = Parse("a.html", []byte(copied.String()), "", xmlsrc.Options{MemoryLimit: 64 << 20})
	require.ErrorIs(t, err, budget.ErrMemory)

	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err = Parse("a.html", []byte("<p>a"), "", xmlsrc.Options{Context: stopped})
	require.ErrorIs(t, err, context.Canceled)
}

func TestTooManyAttributes(t *testing.T) {
	var page strings.Builder
	page.WriteString("<p>\n<a")
	for i := range 100_001 {
		fmt.Fprintf(&page, " a%d", i)
	}
	page.WriteString(">")
	_, err := Parse("a.html", []byte(page.String()), "", xmlsrc.Options{})
	require.ErrorContains(t, err, "a.html:2:1: <a> has more attributes than the limit of 100000")

	// The tag is not read to its end if the job has been stopped.
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err = Parse("a.html", []byte(page.String()), "", xmlsrc.Options{Context: stopped})
	require.ErrorIs(t, err, context.Canceled)
}

func TestWhichReader(t *testing.T) {
	assert.True(t, IsFile("A.HTM", nil))
	assert.True(t, IsFile("stdin", []byte("\uFEFF<!-- a -->\n<!DOCTYPE html><p>")))
	assert.False(t, IsFile("a.xht", []byte("<!DOCTYPE html><p>")))
	assert.False(t, IsFile("stdin", []byte("<document> <html>")))

	for text, isXML := range map[string]bool{
		`<html><body><p>plain</p></body></html>`:                  true,
		`<html><body style="margin: 0"><br/></body></html>`:       false,
		`<html><body style="margin: 0"><a id="x"/></body></html>`: true,
		`<?xml version="1.0"?><html><style></style></html>`:       true,
		`<div>a fragment</div>`:                                   false,
		`<document style="book"/>`:                                true,
	} {
		doc, err := xmlsrc.Parse("a.html", []byte(text), xmlsrc.Options{})
		require.NoError(t, err)
		assert.Equal(t, isXML, IsMeantAsXML(doc), text)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("<!DOCTYPE HTML><?a b?><table>x<b a:b=1 xml:=2><td>&amp;&lt</b><svg><title/><a xlink:href=c><![CDATA[é]]>")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse("a.html", []byte(text), "", xmlsrc.Options{MemoryLimit: 64 << 20})
		if err != nil {
			require.Regexp(t, "nested deeper|memory|encoding|UTF|binary", err.Error())
			return
		}
		for n := range doc.Root().Descendants() {
			require.LessOrEqual(t, n.Pos().Offset, len(n.Pos().Source.Text))
		}
	})
}
