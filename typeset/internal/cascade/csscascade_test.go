package cascade

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

func newCascade() *Cascade {
	return &Cascade{
		Looks:       &Looks{Fonts: fonts.NewLibrary(fonts.Options{NoSystemFonts: true})},
		Viewport:    css.UsualViewport,
		Variables:   css.Substitution{Spend: func(int) bool { return true }},
		Unsupported: func(Candidate, bool) {},
	}
}

func authors(text string) []Matched {
	declarations := css.Parser{}.Declarations(text, func(int) diag.Pos { return diag.Pos{} })
	return []Matched{{Declarations: declarations, Origin: AuthorOrigin}}
}

// innermost returns the style of the last of some elements, each of which is the child of the one before.
func innermost(c *Cascade, styles ...string) (style *Computed) {
	for _, text := range styles {
		style = c.Compute(Element{Parent: style, Matched: authors(text)})
	}
	return style
}

func TestStylesThatComeToTheSame(t *testing.T) {
	c := newCascade()
	for want, styles := range map[string][]string{
		"font-size: 13px; font-family: monospace": {"", "font-family: monospace"},
		"font-size: 32px; font-family: serif":     {"font-family: monospace", "font: 2em serif; font-size: 200%"},
		"font-size: 12px":                         {"font-size: 10px", "font-size: larger"},
		"line-height: 30px":                       {"font-size: 20px", "line-height: 150%"},
		"background: blue":                        {"background: url(a) blue", "background: red; background-color: inherit"},
		"background: red; color: red":             {"color: blue; background: currentcolor", "color: red; background: inherit"},
		"border: 3px solid red; color: red":       {"", "border-style: solid; color: red"},
		"border-top: 1px solid":                   {"", "border-block-start: 0.1px solid"},
		"flex: 2 1 0%":                            {"flex: 2", "flex: inherit"},
		"flex: 2 1 auto":                          {"flex: 2 3 4px", "flex-grow: inherit"},
		"display: flex":                           {"display: grid", "display: contents", "display: inline flex"},
		"display: table; float: left":             {"", "display: inline-table; float: left"},
	} {
		expected := innermost(c, "", want).Look
		actual := innermost(c, styles...).Look
		assert.Equal(t, expected.Display, actual.Display, want)
		if expected.Box != nil {
			assert.Equal(t, expected.Box.Fill, actual.Box.Fill, want)
			assert.Equal(t, expected.Box.Border, actual.Box.Border, want)
			assert.Equal(t, expected.Box.Item, actual.Box.Item, want)
		}
		if expected.Style != nil {
			assert.InDelta(t, float64(expected.Style.Size.Value.Pt), float64(actual.Style.Size.Value.Pt), 1e-3, want)
			assert.Equal(t, expected.Style.Leading.Value, actual.Style.Leading.Value, want)
		}
	}
}

func TestALayoutsColorIsTheCurrentOne(t *testing.T) {
	style := newCascade().Compute(Element{Matched: authors("border: solid"), Styled: Fixed("color", "rgb(1, 2, 3)")})
	assert.Equal(t, display.Color{R: 1, G: 2, B: 3}, style.Look.Box.Border.Top.Color)
}

// A look is made from values that have been checked one by one, and may not then be refused.
func TestAnyDeclarationsMakeALook(t *testing.T) {
	names := append(slices.Sorted(maps.Keys(cssProperties().byName)), "all", "font", "border", "inset", "list-style")
	values := []string{
		"inherit", "inherit", "initial", "unset", "revert", "0", "1", "-1", "2em", "1e9em", "50%", "none", "auto", "normal",
		"currentcolor", "solid", "1ex 1ch", "calc(1% - 1e9px)", "calc(1 / 0)", "1lh solid red", "0 serif", "url(a)", "'a'",
		"var(--a)", "flex", "absolute", "min(5%, 1em)", "larger", "1 / 2", ",", "(",
	}
	random := rand.New(rand.NewPCG(1, 2))
	c := newCascade()
	for range 3000 {
		c.IsOverLayout = random.IntN(4) == 0
		// Neighbours in the alphabet are mostly a shorthand and its parts.
		first := random.IntN(len(names))
		styles := []string{"font-size: 0;", "", ""}[random.IntN(2):]
		for i := range 12 {
			name := names[(first+random.IntN(6))%len(names)]
			styles[i%len(styles)] += name + ":" + values[random.IntN(len(values))] + ";"
		}
		require.NotPanics(t, func() { innermost(c, styles...) }, styles)
	}
}
