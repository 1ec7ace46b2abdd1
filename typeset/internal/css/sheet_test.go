package css_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const sample = `<a xml:lang="de-Latn-CH" xmlns:p="urn:p">
	<b/><c id="x" class="k l" n="1-2" p:m="Up"><d><e/></d></c><c/></a>`

func nowhere(int) diag.Pos { return diag.Pos{} }

// declarationsFor returns those that a sheet has for the element whose id is x, and the complaints.
func declarationsFor(t *testing.T, text string) (found, complaints []string) {
	t.Helper()
	document, err := xmlsrc.ParseString("a.xml", sample, xmlsrc.Options{})
	require.NoError(t, err)
	parser := css.Parser{
		Supports: func(name, value string) bool { return name == "color" && value == "red" },
		Warn: func(_ diag.Pos, format string, args ...any) {
			complaints = append(complaints, fmt.Sprintf(format, args...))
		},
		OverLimit: func(_ diag.Pos, limit string) { complaints = append(complaints, limit) },
	}
	var sheet css.Sheet
	parser.ReadSheet(&sheet, text, nowhere)
	isRoot := func(n *xmlsrc.Node) bool { return n == document.Element() }
	work := 0
	matcher := css.NewMatcher(isRoot, func(more int, _ *xmlsrc.Node) bool {
		work += more
		return true
	})
	for _, d := range sheet.For(document.ElementByID("x"), matcher) {
		found = append(found, d.Name+"="+d.Value+map[bool]string{true: "!"}[d.IsImportant])
	}
	require.Less(t, work, 100*len(text)+100, "matching must not take exponential time")
	return found, complaints
}

func TestSheets(t *testing.T) {
	for text, want := range map[string]string{
		`#x { A: 1 } .k { b: "; }" ! important } c { --Own: 3; /* d: 4 */ } .l { e: 5 }`: `--Own=3 b="; }"! e=5 a=1`,
		`:where(#x) { a: 1 } * { b: 2 } :is(#y, c) { c: 3 } .k { d: 4 }`:                 "a=1 b=2 d=4 c=3",
		// Recovery from errors.
		`#x { a: 1; b; c: ; : 2; 3: 4; d: (;); e: 5 }`:           "a=1 d=(;) e=5",
		"#x { a: 'open\n; b: 2 }":                                "b=2",
		`#x { a: url(b c); b: ); c: 1 !wrong; d: 4 }`:            "d=4",
		`#x, .1 { a: 1 } @odd { #x { b: 2 } } @odd; #x { c: 3 }`: "c=3",
		`} #x { a: 1 } <!-- #x { b: 2 } --> #x { c: f("open`:     `b=2 c=f("open")`,
		`#\78 { c\6flor: gr\65 en; a: 1/**/px }`:                 "color=green a=1 px",
		`#x { a: var(1); b: var(--b,); --c: {;}; --d: }`:         "b=var(--b,) --c={;} --d=",
		// Nesting.
		`a { > c { a: 1; &.k { b: 2 } c: 3 } d: 4 }`:                  "a=1 c=3 b=2",
		`c { b + & { a: 1 } @media print { b: 2 } &:hover { c: 3 } }`: "b=2 a=1",
		// Conditions.
		`@media screen { c { a: 1 } } @media not screen, tv { c { b: 2 } } @media print and { c { c: 3 } }`:    "b=2",
		`@media (min-width: 576px) { c { a: 1 } } @media (min-width: 48em) { c { b: 2 } }`:                     "a=1",
		`@media (400px < width <= 740px) and (orientation: portrait) { c { a: 1 } }`:                           "a=1",
		`@media not (odd) { c { a: 1 } } @media (odd) or (color) { c { b: 2 } }`:                               "b=2",
		`@media (prefers-color-scheme: dark), (hover) { c { a: 1 } }`:                                          "",
		`@supports (color: red) and (not (color: odd)) { c { a: 1 } } @supports (odd: 1) { c { b: 2 } }`:       "a=1",
		`@supports selector(:has(a)) { c { a: 1 } } @supports (color: red) and (--a: 1) or (a) { c { b: 2 } }`: "a=1",
		`@namespace q "urn:p"; [q|m] { a: 1 } q|c { b: 2 } |c { c: 3 } r|c, c { d: 4 }`:                        "c=3 a=1",
		`@namespace "urn:p"; .k { a: 1 } *|c { b: 2 }`:                                                         "b=2",
	} {
		found, _ := declarationsFor(t, text)
		assert.Equal(t, want, strings.Join(found, " "), text)
	}
}

func TestSelectors(t *testing.T) {
	for matches, selectors := range map[bool][]string{
		true: {
			":root > c", "b+c", "b ~ .k.l", "[n|='1']", "[*|m=up i]", "[class~=l]", "c:nth-child(even)", "c:not(.m, b)",
			":nth-last-child( -n + 2 )", ":nth-child(3n-1)", ":first-of-type", ":nth-child(1 of c)", ":is(:odd, c)",
			":has(e)", ":has(> d > e)", ":has(+ c)", ":has(~ c:empty)", ":lang(de-CH)", ":dir(ltr)", "a :not(:has(b))",
		},
		false: {
			"b c", "c:first-child", "c:hover", "[n^='2']", "[n^='']", "[m]", "[*|m=up]", ":has(> e)", ":has(~ b)",
			":only-of-type", ":empty", ":lang(d)", "C", "c::before", "c::selection", ":nth-child(0n+1)",
		},
	} {
		for _, selector := range selectors {
			found, complaints := declarationsFor(t, selector+" { a: 1 }")
			assert.Equal(t, matches, len(found) == 1, selector)
			assert.Empty(t, complaints, selector)
		}
	}
	for _, wrong := range []string{
		"c >", "> c", "c > > d", "#1", "c::before d", ":not(::before)", ":has(:has(a))", "[n=1]", ":nth-child(+ n)",
		":nth-child(2 n)", ":nth-child(n 2)", "::-moz-odd", ". k",
	} {
		found, complaints := declarationsFor(t, "c, "+wrong+" { a: 1 }")
		assert.Empty(t, found, wrong)
		assert.Len(t, complaints, 1, wrong)
	}
}

func TestLimitsOfSheets(t *testing.T) {
	found, complaints := declarationsFor(t, "c {"+strings.Repeat("&&&, && {", 50)+"a: 1")
	assert.Len(t, found, 2)
	assert.Empty(t, complaints)

	found, complaints = declarationsFor(t, "c { a: "+strings.Repeat("(", 1e5)+strings.Repeat(")", 1e5)+"; b: 2 }")
	assert.Equal(t, []string{"b=2"}, found)
	assert.Equal(t, []string{"brackets may be nested only 64 deep"}, complaints)

	_, complaints = declarationsFor(t, strings.Repeat("z,", 1000)+"z {"+strings.Repeat("a: 1; y {}", 1000))
	assert.Len(t, complaints, 1)
}

func TestEncodings(t *testing.T) {
	assert.Equal(t, "é", css.Decode([]byte("\xef\xbb\xbfé"), "koi8-r"))
	assert.Equal(t, "é", css.Decode([]byte("\xfe\xff\x00\xe9")))
	assert.Equal(t, "é", css.Decode([]byte("\xe9")))
	assert.Equal(t, "И", css.Decode([]byte("\xe9"), "", "koi8-r"))
	assert.Equal(t, `@charset "greek";ι`, css.Decode([]byte("@charset \"greek\";\xe9"), "koi8-r"))
	assert.Equal(t, `@charset "utf-16";é`, css.Decode([]byte(`@charset "utf-16";é`)))
}

var unlimited = css.Substitution{Spend: func(int) bool { return true }}

func TestVariables(t *testing.T) {
	outer := unlimited.Declare(nil, map[string]string{"--a": "1", "--b": "var(--a)", "--gone": "1"})
	inner := unlimited.Declare(outer, map[string]string{
		"--a": "2", "--gone": "initial", "--empty": "", "--x": "var(--y, 1)", "--y": "var(--x, 1)", "--z": "var(--x, 3)",
	})
	for value, want := range map[string]string{
		"var(--a) var(--b)": "2 1", "var(--gone, var(--a))": "2", "var(--a)px": "2 px", "f(VAR(--z))": "f(3)",
		"var(--empty, 1) 2": "2", `"var(--a)"`: `"var(--a)"`, "env(safe-area-inset-top, 0)": "0",
	} {
		got, ok := unlimited.Apply(inner, value)
		assert.True(t, ok, value)
		assert.Equal(t, want, got, value)
	}
	_, ok := unlimited.Apply(inner, "var(--x)")
	assert.False(t, ok)

	registered := unlimited
	registered.Registered = map[string]css.Registration{"--a": {Initial: "0", HasInitial: true}}
	got, _ := registered.Apply(registered.Declare(outer, nil), "var(--a) var(--b)")
	assert.Equal(t, "0 1", got, "a variable that does not inherit starts again")
}

func TestVariablesThatDoubleAreCutOff(t *testing.T) {
	declared := map[string]string{"--0": "ha"}
	for i := range 100 {
		declared[fmt.Sprint("--", i+1)] = fmt.Sprintf("var(--%d) var(--%[1]d)", i)
	}
	got, _ := unlimited.Apply(unlimited.Declare(nil, declared), "var(--1) var(--100, no)")
	assert.Equal(t, "ha ha no", got)
}

func computed(value string) string {
	env := css.Environment{CurrentColor: "blue", Resolve: strings.ToUpper}
	env.Units = css.Units{Em: 10, Rem: 20, Viewport: css.Viewport{Width: 300, Height: 600}, Whole: 200}
	return css.Write(env.Compute(css.Tokens(value))...)
}

func TestComputedValues(t *testing.T) {
	for value, want := range map[string]string{
		"4PX 2em 1rem 1ex 10vw 10dvh 1in 0.5turn":                                             "3pt 20pt 20pt 5pt 30pt 60pt 72pt 180deg",
		"calc(1em + 2 * (3pt - 1pt) / 4)":                                                     "11pt",
		"calc(100% - 2em)":                                                                    "calc(100% + -20pt)",
		"clamp(1em, 50vw, 3rem) min(10%, 5%)":                                                 "60pt 5%",
		"round(up, 11pt, 5pt) mod(-1, 3) calc(2em / 1em) sign(-3em) pow(2, 3)":                "15pt 2 2 -1 8",
		"calc(1pt / 0) calc(1pt + 1) calc(1pt+1pt)":                                           "1000000pt calc(1pt + 1) calc(1pt 1pt)",
		`url(a.png) URL( "b" ) currentColor`:                                                  `url("A.PNG") url("B") blue`,
		"rgb(300, 0, -1) rgb(0 50% 0 / 50%) hsl(0.5turn 100 50) hwb(0 100% 100%)":             "#ff0000ff #00800080 #00ffffff #808080ff",
		"rgb(1, 2%, 3) light-dark(red, blue)":                                                 "rgb(1, 2%, 3) #ff0000ff",
		"lab(54.29 80.8 69.89) oklch(62.8% 0.2577 29.23) color(srgb-linear 0.2159 0 1)":       "#ff0000ff #ff0000ff #8000ffff",
		"color-mix(in srgb, red 25%, currentcolor) color-mix(in oklab, red 50%, transparent)": "#4000bfff #ff000080",
		"color-mix(in hsl longer hue, red, lime) rgb(from red g r calc(b + 1) / 0)":           "#0000ffff #00ff0100",
	} {
		assert.Equal(t, want, computed(value), value)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`@media print { a > .k:not([n~="1"]) + c:nth-child(2n+1) { b: rgb(1, 2, 3) !important } }`)
	f.Add(`@import url(a) layer(b.c) supports(a: b) (1px < width); @layer d { c { &:has(~ e) { --f: var(--g, {}) } } }`)
	f.Add(`color-mix(in lch, oklab(from red l a b) 10%, hsl(1 2 3)) clamp(1px, calc(2% * sin(3deg)), 4em)`)
	f.Add(`counters(a, "\2e", disc) attr(n px, 1) \31 a 1e\33 #\0`)
	f.Add("0\\\n0")
	f.Add("1.5e1mm")
	f.Add(`a target-counters(attr(href url), b, ".", disc) leader(dotted) content(before), c element(d, last)`)
	f.Add("chapter:left:nth(2n+1 of chapter), :blank")
	f.Add("spot(Gold, 0%, 20%, 60%, 20%)")
	f.Fuzz(func(t *testing.T, text string) {
		declarationsFor(t, text)
		computed(text)
		css.ParseContent(text)
		css.ParseCounters(text)
		css.ParseStringSet(text)
		css.ParseRunning(text)
		css.ParseLevel(text)
		css.ParsePageSelectors(text)
		unlimited.Apply(unlimited.Declare(nil, map[string]string{"--a": text}), text)
		if tokens := css.Tokens(text); !css.Contains(tokens, func(t css.Token) bool { return t.Kind == css.Bad }) {
			assert.Len(t, css.Solid(css.Tokens(css.Write(tokens...))), len(css.Solid(tokens)), "writing keeps tokens apart")
		}
		if paint, ok := css.ParseColor(text); ok {
			assert.InDelta(t, 0.5, paint.Opacity, 0.5)
		}
		if length, err := css.ParseLength(text); err == nil {
			assert.Less(t, math.Abs(float64(length.Resolve(10, 100))), 100*css.LargestLength)
		}
	})
}
