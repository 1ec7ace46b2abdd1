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

func TestWhichRuleApplies(t *testing.T) {
	for name, c := range map[string]struct{ layout, xml, want string }{
		"without a rule the text is printed": {`;`, `<a>one <b>two</b><!-- no --><?no?></a>`, "one two"},
		"the later rule wins": {
			`rule("b") { => "first" }; rule("b") { => "second" };`, `<a><b/></a>`, "second",
		},
		"the more specific wins although it is earlier": {
			`rule("a/b[@x]") { => "x " }; rule("a/b") { => "child " }; rule("b") { => "any" };`,
			`<a><b x=""/><b/><c><b/></c></a>`, "x child any",
		},
		"next gives each overridden rule in turn, then the text": {
			`rule("b") { &(n, next) => ["(", next(), ")"] }; rule("a/b") { &(n, next) => ["[", next(), "]"] };`,
			`<a><b>text</b></a>`, "[(text)]",
		},
		"a rule with two alternatives runs once": {
			`rule("b | a/b") { &(n, next) => ["<", next(), ">"] };`, `<a><b>text</b></a>`, "<text>",
		},
		"a mode has its own rules, lasts through apply, and falls back": {
			`rule("a") { &(n) => [apply(), " / ", apply(n.children, { mode: "brief" })] };
			 rule("b") { => ["b", apply()] }; rule("c") { => "long" }; rule("c", { mode: "brief" }) { => "short" };`,
			`<a><b>-<c/></b></a>`, "b-long / b-short",
		},
		"attributes and text have rules": {
			`rule("a") { &(n) => apply(n.xpath("@* | text()")) }; rule("@x") { &(n) => "%{n.text}" * 2 }; rule("text()") { &(n) => n.text.toUpper() };`,
			`<a x="1" y="2">z</a>`, "112Z",
		},
		"a plain name matches in any namespace, and a prefix in its own": {
			`xmlns("m", "urn:two"); rule("b") { => "any " }; rule("m:b") { => "two" };`,
			`<a xmlns="urn:one"><b/><b xmlns="urn:two"/></a>`, "any two",
		},
		"null and false are nothing, and numbers are text": {
			`rule("a") { => [null, false, [[1.5]], " ", 0, " ", Decimal("2.50")] };`, `<a/>`, "1.5 0 2.50",
		},
		"display none hides": {`style("b", { display: "none" });`, `<a>shown<b>hidden</b></a>`, "shown"},
		"text is never read as markup or script": {
			`rule("a") { &(n) => [n.attr("x"), " ", apply()] };`,
			`<a x="%{1 + 1} \n">&lt;b&gt;%d&lt;/b&gt;</a>`, `%{1 + 1} \n <b>%d</b>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []string{c.want}, setWith(t, c.layout, c.xml).texts())
		})
	}
}

func TestALayoutBeatsWhatItImports(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"main.klt":       `using parts.base; rule("*[self::b]") { &(n, next) => [greeting, next()] };`,
		"parts/base.klt": `var greeting = "main, "; rule("/a/b[@x][@y]") { => "base" };`,
	})
	template, err := typeset.Compile(filepath.Join(folder, "main.klt"), bundledFonts)
	require.NoError(t, err)
	pages, report, err := template.Pages(t.Context(), typeset.Job{XML: []byte(`<a><b x="" y=""/></a>`)})
	require.NoError(t, err)
	assert.Equal(t, "main, base", result{Document: pages}.page(0))
	assert.Equal(t, []string{filepath.Join(folder, "parts/base.klt"), filepath.Join(folder, "main.klt")}, report.Inputs)
}

func TestEachDocumentMayDeclareOtherRules(t *testing.T) {
	template, err := typeset.CompileString("layout.klt", `
		rule("b") { => "b" };
		if (documentElement().attr("c")) rule("c") { => "C" };
		if (documentElement().attr("d")) rule("d") { => "D" };`, bundledFonts)
	require.NoError(t, err)
	var got []string
	for _, attributes := range []string{`c="y" d="y"`, `c="y"`, `c="y"`, `d="y"`, ``, `c="y" d="y"`} {
		pages, _, err := template.Pages(t.Context(), typeset.Job{XML: []byte(`<a ` + attributes + `><b/><c>c</c><d>d</d></a>`)})
		require.NoError(t, err)
		got = append(got, result{Document: pages}.page(0))
	}
	assert.Equal(t, []string{"bCD", "bCd", "bCd", "bcD", "bcd", "bCD"}, got)
}

func TestStylesCascade(t *testing.T) {
	r := setWith(t, `
		style("/", { size: "20pt" });
		style("a/b", { color: "red" });
		style("b", { color: "blue", size: "0.5em" });
		style("c", { weight: "bold" });`, `<a>outer <b>inner <c>deep</c></b></a>`)
	assert.InDelta(t, 20, float64(r.run(t, "outer").Size), 0.01)
	deep := r.run(t, "deep")
	assert.InDelta(t, 10, float64(deep.Size), 0.01)
	assert.Equal(t, display.Color{R: 255}, deep.Color)
	assert.Equal(t, "STIXTwoText-Bold", deep.Face.Name)
}

func TestAStyleReplacesThePropertiesThatARuleGave(t *testing.T) {
	r := setWith(t, `
		page({ margin: 100 });
		rule("b") { => box({ marginLeft: 50, paddingLeft: 5 }, apply()) };
		rule("b[@again]") { &(n, next) => next() };
		style("b", { marginLeft: 20 });`, `<a><b>once</b><b again="">twice</b></a>`)
	for _, l := range r.lines(0) {
		assert.InDelta(t, 125, l.left, 0.01, l.text)
	}
}

func TestStyledPutsAnElementsStylesOnAPartOfItsContent(t *testing.T) {
	r := setWith(t, `rule("b") { &(n) => ["outside ", styled(n, apply())] }; style("b", { size: 20 });`, `<a><b>inside</b></a>`)
	assert.InDelta(t, 10, float64(r.run(t, "outside").Size), 0.01)
	assert.InDelta(t, 20, float64(r.run(t, "inside").Size), 0.01)
}

func TestParams(t *testing.T) {
	job := typeset.Job{Params: map[string]string{"name": "Ahab", "colour": "red"}}
	r, err := trySetting(t, `rule("a") { => [param("name"), " ", param("color", "plain")] };`, `<a/>`, job)
	require.NoError(t, err)
	assert.Equal(t, "Ahab plain", r.page(0))
	require.EqualError(t, r.warnings, `warning: the layout has no parameter "colour"`)
	assert.Equal(t, `did you mean "color"?`, r.warnings[0].Hint)
}

func TestTheDeepestDocumentIsSet(t *testing.T) {
	const depth = 1990
	r := set(t, "<document>"+strings.Repeat("<div>", depth)+"deep"+strings.Repeat("</div>", depth)+"</document>")
	assert.Equal(t, "deep | 1", r.page(0))
}
