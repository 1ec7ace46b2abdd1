package css_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func TestParseLength(t *testing.T) {
	for text, points := range map[string]float64{
		"12pt": 12, " 1IN ": 72, "2.54cm": 72, "25.4 mm": 72, "101.6Q": 72, "96px": 72, "6pc": 72,
		"0": 0, "-.5pt": -0.5, "1e2pt": 100, "2em": 20, "50%": 100,
	} {
		length, err := css.ParseLength(text)
		require.NoError(t, err, text)
		assert.InDelta(t, points, float64(length.Resolve(10, 200)), 1e-4, text)
	}
	for text, message := range map[string]string{
		"": "is not a length", "pt": "is not a length", "1,5pt": "is not a length", "NaN": "is not a length",
		"12": "needs one of the units", "12ft": "needs one of the units", "1e9pt": "too large",
	} {
		_, err := css.ParseLength(text)
		assert.ErrorContains(t, err, message, text)
	}
}

// declarationsFor returns those that a sheet has for the element whose id is x, and the warnings.
func declarationsFor(t *testing.T, text string) (found, warnings []string) {
	t.Helper()
	document, err := xmlsrc.ParseString("a.xml", `<a><b/><c id="x" class="k l" n="1-2"/></a>`, xmlsrc.Options{})
	require.NoError(t, err)
	parser := css.Parser{
		Expand: func(to []css.Declaration, d css.Declaration) []css.Declaration { return append(to, d) },
		Warn: func(_ diag.Pos, format string, args ...any) {
			warnings = append(warnings, fmt.Sprintf(format, args...))
		},
	}
	var sheet css.Sheet
	parser.ReadSheet(&sheet, text, func(int) diag.Pos { return diag.Pos{} })
	isRoot := func(n *xmlsrc.Node) bool { return n == document.Element() }
	matcher := css.NewMatcher(isRoot, func(int, *xmlsrc.Node) bool { return true })
	for _, d := range sheet.For(document.Element().FirstChild().NextSibling(), matcher) {
		found = append(found, fmt.Sprint(d.Name, "=", d.Value, " ", d.IsImportant))
	}
	return found, warnings
}

func TestDeclarationsComeBySpecificityAndOrder(t *testing.T) {
	found, warnings := declarationsFor(t, `#x { A: 1 } .k { b: "; }" ! important } c { --Own: 3; /* d: 4 */ }
		.l { e: 5 } @media screen { c { f: 6 } } @media print { * { g: 7 } } c::after { h: 8 }`)
	assert.Equal(t, []string{"g=7 false", "--Own=3 false", `b="; }" true`, "e=5 false", "a=1 false"}, found)
	assert.Empty(t, warnings)
}

func TestSelectors(t *testing.T) {
	for selector, matches := range map[string]bool{
		":root > c": true, "b + c": true, "b ~ .k.l": true, "[n|='1']": true, "c:nth-child(even)": true,
		"c:not(.m)": true, "b c": false, "c:first-child": false, "c:hover": false, "[n^='2']": false,
	} {
		found, warnings := declarationsFor(t, selector+" { a: 1 }")
		assert.Equal(t, matches, len(found) == 1, selector)
		assert.Empty(t, warnings, selector)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`@media print { a > .k:not([n~="1"]) + c:nth-child(2n+1) { b: rgb(1, 2, 3) !important } }`)
	f.Add("1.5e1mm")
	f.Add("spot(Gold, 0%, 20%, 60%, 20%)")
	f.Fuzz(func(t *testing.T, text string) {
		declarationsFor(t, text)
		if paint, ok := css.ParseColor(text); ok {
			assert.InDelta(t, 0.5, paint.Opacity, 0.5)
		}
		if length, err := css.ParseLength(text); err == nil {
			assert.Less(t, math.Abs(float64(length.Resolve(10, 100))), 100*css.LargestLength)
		}
	})
}
