package xmlsrc_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

func must(n *xmlsrc.Node, err error) *xmlsrc.Node {
	if err != nil {
		panic(err)
	}
	return n
}

func TestBuildingADocument(t *testing.T) {
	doc := xmlsrc.NewDocument()
	svg := must(doc.NewElement("svg"))
	require.NoError(t, svg.SetAttribute("xmlns", "s"))
	require.NoError(t, svg.SetAttributeNS("x", "x:href", "a\n\"<"))
	for _, child := range []*xmlsrc.Node{
		must(doc.NewElement("g")), must(doc.NewElementNS("", "plain")), must(doc.NewElementNS("u", "p:q")),
		must(doc.NewText("a<b")), must(doc.NewCDATA("]]>")), must(doc.NewEntityText("eacute")),
		must(doc.NewComment("c")), must(doc.NewInstruction("t", "d")),
	} {
		require.NoError(t, svg.AppendChild(child))
	}
	require.NoError(t, doc.Root().AppendChild(svg))
	assert.Equal(t, "s", svg.FirstChild().NamespaceURI())
	assert.Equal(t, `<svg xmlns="s" x:href="a&#xA;&quot;&lt;" xmlns:x="x"><g/><plain xmlns=""/><p:q xmlns:p="u"/>`+
		"a&lt;b<![CDATA[]]]]><![CDATA[>]]>é<!--c--><?t d?></svg>\n", written(t, doc.Root()))
}

func TestMovingKeepsNamespaces(t *testing.T) {
	from, to := parse(t, `<a xmlns="d" xmlns:p="u"><b p:c="1" id="x"><p:d/></b></a>`), parse(t, `<z xmlns:p="other"><y/></z>`)
	b := from.ElementByID("x")
	assert.Nil(t, to.ElementByID("x"))
	require.NoError(t, to.Element().FirstChild().ReplaceWith(b))
	assert.Equal(t, `<z xmlns:p="other"><b p:c="1" id="x" xmlns="d" xmlns:p="u"><p:d/></b></z>`, written(t, to.Element()))
	assert.Same(t, b, to.ElementByID("x"))
	assert.Nil(t, from.ElementByID("x"))
}

func TestEditingAttributes(t *testing.T) {
	doc := parse(t, `<a id="1" xmlns:p="u" p:id="2"><b id="1"/></a>`)
	a, id := doc.Element(), doc.Element().Attribute("id")
	require.NoError(t, a.SetAttribute("c", "3"))
	require.NoError(t, a.SetAttributeNS("u", "q:id", "4"))
	assert.Same(t, a, doc.ElementByID("1"))
	id.Remove()
	a.Attribute("absent").Remove()
	assert.Equal(t, "1", id.Text())
	assert.Same(t, a.FirstChild(), doc.ElementByID("1"))
	require.NoError(t, a.SetText("t"))
	assert.Equal(t, `<a xmlns:p="u" p:id="4" c="3">t</a>`, written(t, a))
}

func TestEditsThatXMLCannotHoldAreRefused(t *testing.T) {
	doc := parse(t, `<a xmlns:p="u"><b/>t</a>`)
	a, deep := doc.Element(), parse(t, nested(xmlsrc.MaxDepth)).Element()
	second := func(_ *xmlsrc.Node, err error) error { return err }
	for want, err := range map[string]error{
		"not an XML name":            second(doc.NewElement("a><script")),
		"U+0000 is not allowed":      second(doc.NewText("\x00")),
		"not valid UTF-8":            a.SetAttribute("b", "\xFF"),
		"a comment cannot hold":      second(doc.NewComment("--><x/>")),
		"instruction cannot hold":    second(doc.NewInstruction("p", "?>")),
		"not an entity":              second(doc.NewEntityText("nothing")),
		"prefix of q:b is not":       a.SetAttribute("q:b", ""),
		"already means":              a.SetAttributeNS("v", "p:b", ""),
		"needs a prefix":             a.SetAttributeNS("v", "b", ""),
		"inside itself":              a.FirstChild().AppendChild(a),
		"have no children":           a.LastChild().AppendChild(a.FirstChild()),
		"only one outermost element": a.InsertAfter(a.FirstChild()),
		"text cannot stand outside":  a.InsertBefore(a.LastChild()),
		"cannot nest more than":      a.AppendChild(deep),
		"prefix of <q:b> is not":     must(doc.NewElement("q:b")).Write(&strings.Builder{}, xmlsrc.WriteOptions{}),
	} {
		require.ErrorContains(t, err, want)
	}
	assert.Equal(t, `<a xmlns:p="u"><b/>t</a>`, written(t, a))
}

func TestOrderAndEtreeSurviveRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	doc := parse(t, "<r>"+strings.Repeat(`<a b="1">t<c/></a>`, 20)+"</r>")
	pool := slices.Collect(doc.Element().Descendants())
	for range 500 {
		x, y := pool[random.IntN(len(pool))], pool[random.IntN(len(pool))]
		if x.Top() != doc.Root() {
			require.NoError(t, doc.Element().AppendChild(x))
		}
		before := written(t, doc.Element())
		if edits := []func(*xmlsrc.Node) error{x.AppendChild, x.InsertBefore, x.InsertAfter, x.ReplaceWith}; edits[random.IntN(4)](y) != nil {
			require.Equal(t, before, written(t, doc.Element()))
		}

		var want []*xmlsrc.Node
		for n := range doc.Root().Descendants() {
			want = slices.AppendSeq(append(append(want, n), n.Namespaces()...), n.Attributes())
			var backward []*xmlsrc.Node
			for child := n.LastChild(); child != nil; child = child.PreviousSibling() {
				backward = append(backward, child)
			}
			slices.Reverse(backward)
			require.True(t, slices.Equal(slices.Collect(n.Children()), backward))
		}
		got := slices.Clone(want)
		random.Shuffle(len(got), func(i, j int) { got[i], got[j] = got[j], got[i] })
		slices.SortFunc(got, xmlsrc.Compare)
		require.True(t, slices.Equal(want, got))
		fromEtree, err := doc.Etree().WriteToString()
		require.NoError(t, err)
		require.Equal(t, fromEtree, written(t, doc.Element()))
	}
}

func TestIndentingLeavesTextAlone(t *testing.T) {
	doc := parse(t, "<a> <b><c/></b>\n<p>x <i><j/></i></p><q xml:space='preserve'> <r/></q><s> </s></a>")
	var out strings.Builder
	require.NoError(t, doc.Root().Write(&out, xmlsrc.WriteOptions{Indent: "  ", Declaration: true, SpaceBeforeSlash: true}))
	assert.Equal(t, `<?xml version="1.0" encoding="UTF-8"?>
<a>
  <b>
    <c />
  </b>
  <p>x <i><j /></i></p>
  <q xml:space="preserve"> <r /></q>
  <s> </s>
</a>
`, out.String())
}

func TestOrderSurvivesManyInsertionsAtOnePlace(t *testing.T) {
	doc := parse(t, "<r><a/><z/></r>")
	r, a, z := doc.Element(), doc.Element().FirstChild(), doc.Element().LastChild()
	for range 2000 {
		require.NoError(t, r.FirstChild().InsertBefore(must(doc.NewElement("b"))))
		require.NoError(t, a.InsertAfter(must(doc.NewElement("b"))))
		require.NoError(t, z.InsertBefore(must(doc.NewElement("b"))))
	}
	assert.True(t, slices.IsSortedFunc(slices.Collect(r.Children()), xmlsrc.Compare))
	assert.Same(t, z, r.FirstChild().SeekElement("z", false))
	assert.Len(t, doc.Etree().Root().Child, 6002)
}

func TestDeclarationsKeepTheirPlaceAmongAttributes(t *testing.T) {
	doc := parse(t, `<r a="1" xmlns:p="u" b = '2' xmlns="v" c="&lt;"/>`)
	r := doc.Element()
	r.Attribute("a").Remove()
	require.NoError(t, r.SetAttribute("xmlns:q", "w"))
	require.NoError(t, r.SetAttribute("d", "4"))
	assert.Equal(t, `<r xmlns:p="u" b="2" xmlns="v" c="&lt;" xmlns:q="w" d="4"/>`, written(t, r))
}

func TestOneSpellingHasTheNamespaceOfEachPlace(t *testing.T) {
	doc := parse(t, `<r a="1"><a/><a xmlns="u" a="2"/><a/></r>`)
	var namespaces []string
	for child := range doc.Element().Children() {
		namespaces = append(namespaces, child.NamespaceURI())
	}
	assert.Equal(t, []string{"", "u", ""}, namespaces)
	assert.True(t, doc.MayHaveElement("a"))
	assert.False(t, doc.MayHaveElement("b"))
}
