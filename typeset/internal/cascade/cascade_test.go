package cascade_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// declare returns the declarations of names and texts, in pairs. A text may end in !important.
func declare(pairs ...string) (declarations []cascade.Declaration) {
	for pair := range slices.Chunk(pairs, 2) {
		text, isImportant := strings.CutSuffix(pair[1], "!important")
		d := cascade.Declaration{Name: pair[0], Value: cascade.Text(text), IsImportant: isImportant}
		declarations = append(declarations, d)
	}
	return declarations
}

func lookOf(t *testing.T, looks *cascade.Looks, declarations []cascade.Declaration) *cascade.Look {
	t.Helper()
	look, err := looks.Of(declarations)
	require.NoError(t, err)
	return look
}

func TestDeclarationsApplyInTheirOrder(t *testing.T) {
	for _, c := range []struct {
		pairs []string
		top   float64
	}{
		{[]string{"marginTop", "100pt", "margin", "0"}, 0},
		{[]string{"margin", "0", "marginTop", "100pt"}, 100},
		{[]string{"marginTop", "1pt", "margin", "2pt", "marginTop", "3pt"}, 3},
		{[]string{"marginTop", "1pt!important", "margin", "2pt", "marginTop", "3pt"}, 1},
		{[]string{"marginTop", "1pt!important", "margin", "2pt!important"}, 2},
	} {
		look := lookOf(t, new(cascade.Looks), declare(c.pairs...))
		assert.Equal(t, content.Pt(c.top), look.Box.Margin.Top, "%v", c.pairs)
	}
}

func TestMergingIsDeclaringInTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"margin", "marginTop", "marginLeft", "padding", "paddingTop", "border", "borderLeft", "size"}
	looks := new(cascade.Looks)
	for range 500 {
		var all []cascade.Declaration
		var merged *cascade.Look
		for range 3 {
			some := make([]cascade.Declaration, 1+random.IntN(3))
			for i := range some {
				some[i].Name = names[random.IntN(len(names))]
				some[i].Value = cascade.Number(float64(1 + random.IntN(9)))
				some[i].IsImportant = random.IntN(4) == 0
			}
			all = append(all, some...)
			merged = looks.Merge(merged, lookOf(t, looks, some))
		}
		whole := lookOf(t, looks, all)
		require.Equal(t, whole.Apply(&content.Cell{}), merged.Apply(&content.Cell{}), "%v", all)
	}
}

func TestEqualDeclarationsShareALook(t *testing.T) {
	looks := new(cascade.Looks)
	red := lookOf(t, looks, declare("color", "red"))
	assert.Same(t, red, lookOf(t, looks, declare("color", "red")))
	assert.NotSame(t, red, lookOf(t, looks, declare("color", "red!important")))
}

func TestNullSetsNothing(t *testing.T) {
	declarations := append(declare("marginTop", "5pt"), cascade.Declaration{Name: "margin"})
	assert.Equal(t, content.Pt(5), lookOf(t, new(cascade.Looks), declarations).Box.Margin.Top)
}

func TestRefusalsSayHowToMend(t *testing.T) {
	for _, c := range []struct{ name, text, message, hint string }{
		{"colour", "red", `unknown property "colour"`, `"color"`},
		{"font-size", "9pt", `unknown property "font-size"`, `"size"`},
		{"backgroundColor", "red", `unknown property "backgroundColor"`, `"fill"`},
		{"margin", "0 3pts", `margin: the length "3pts" needs one of the units`, `"3pt"`},
		{"align", "centre", `align: expected left, center, right or justify, not "centre"`, `"center"`},
	} {
		_, err := new(cascade.Looks).Of(declare(c.name, c.text))
		var fault *cascade.Error
		require.ErrorAs(t, err, &fault)
		assert.Contains(t, fault.Message, c.message)
		assert.Contains(t, fault.Hint, c.hint)
	}
}

func TestOnlyPropertiesOfTextAreInherited(t *testing.T) {
	look := cascade.Fixed("color", "red", "padding", "2pt").Uninherited()
	assert.Nil(t, look.Style)
	assert.Equal(t, content.All(content.Pt(2)), look.Box.Padding)
	assert.Nil(t, cascade.Fixed("color", "red").Uninherited())
}

func TestApply(t *testing.T) {
	group := &content.Group{}
	assert.IsType(t, &content.Group{}, cascade.Fixed("color", "red").Apply(group))
	assert.IsType(t, &content.Block{}, cascade.Fixed("margin", "0").Apply(group))
	assert.IsType(t, &content.InlineBox{}, cascade.Fixed("display", "inlineBox").Apply(group))
	assert.Equal(t, display.RoleParagraph, cascade.Fixed("display", "paragraph").Apply(group).Info().Role)
	assert.Equal(t, &content.Group{}, group, "the node itself is not changed")

	cell, ok := cascade.Fixed("paddingLeft", "0").Apply(&content.Cell{}).(*content.Cell)
	require.True(t, ok)
	assert.Equal(t, content.Sides[bool]{Left: true}, cell.Padded)
}

func TestTheStrongestStyleWins(t *testing.T) {
	type style struct {
		pattern, mode string
		precedence    int
	}
	document, err := xmlsrc.ParseString("a.xml", `<p kind="a"/>`, xmlsrc.Options{})
	require.NoError(t, err)
	for name, c := range map[string]struct {
		styles []style
		winner int
	}{
		"the later":            {[]style{{"p", "", 0}, {"p", "", 0}}, 1},
		"the more specific":    {[]style{{"p[@kind]", "", 0}, {"p", "", 0}}, 0},
		"the importing file's": {[]style{{"*", "", 1}, {"p[@kind]", "", 0}}, 0},
		"the mode's":           {[]style{{"*", "toc", 0}, {"p", "", 1}}, 0},
		"no other mode's":      {[]style{{"*", "", 0}, {"p", "index", 1}}, 0},
	} {
		sheet := cascade.NewSheet(new(cascade.Looks), new(rules.Cache))
		for i, s := range c.styles {
			alternatives, err := xpath.CompilePattern(s.pattern, xpath.Options{})
			require.NoError(t, err)
			pattern := &rules.Pattern{Text: s.pattern, Alternatives: alternatives}
			selector := rules.Selector{Pattern: pattern, Mode: s.mode, Precedence: s.precedence}
			sheet.Add(selector, cascade.Fixed("raise", fmt.Sprintf("%dpt", i)))
		}
		sheet.Close()
		query := cascade.Query{Node: document.Element(), Mode: "toc"}
		look, _, err := sheet.LookOf(query, &xpath.Env{Context: t.Context()})
		require.NoError(t, err)
		assert.Equal(t, content.Pt(float64(c.winner)), look.Style.Raise.Value, name)
	}
}
