package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// made sets what an expression makes, on a measure of 200 points that starts at 50.
func made(t *testing.T, expression string) result {
	t.Helper()
	return setWith(t, `page({ paper: "300pt 300pt", margin: 50 }); rule("a") { &(n) => `+expression+` };`, "<a>"+sentence+"</a>")
}

func TestWhatScriptsCanMake(t *testing.T) {
	for name, c := range map[string]struct {
		expression string
		want       []string
	}{
		"breaks": {`["a", lineBreak(), "b", penalty("always"), "c", pageBreak(), "d"]`, []string{"a | b | c", "d"}},
		"a penalty with its own hyphen": {
			`box({ width: 25 }, "one", penalty(0, "="), "two")`, []string{"one= | two"},
		},
		"a penalty that holds two words together": {
			`box({ width: 45 }, "one two", penalty("never"), " three")`, []string{"one | two three"},
		},
		"markers":   {`box({ marker: "§", markerGap: 10 }, "text")`, []string{"§ text"}},
		"first fit": {`box({ width: 60 }, firstFit("far too long to fit here", "fits", "x"))`, []string{"fits"}},
		"counters": {
			`[step("a"), step("b"), count("a", "I"), count("b", "a"), step("a", { resets: ["b"] }), count("a"), count("b"), step("a", { to: 7 }), count("a"), numeral(2, "*")]`,
			[]string{"Ia207†"},
		},
		"what is measured uses up no number": {`[measure([step("a"), "x"]).lines, step("a"), count("a")]`, []string{"11"}},
		"a reference forward": {
			`[ref("x", "name"), " on ", pageRef("x"), pageBreak(), step("a"), label({ id: "x" }, { name: ["No. ", count("a")] }), pageNumber(), "/", pageTotal()]`,
			[]string{"No. 1 on 2", "2/2"},
		},
		"a list of pages": {
			`[pageList(["e", ["b", "c"], "b"]), ["b", "c", "d", "e"].map { => [pageBreak(), span({ id: _1 }, _1)] }]`,
			[]string{"2–3, 5", "b", "c", "d", "e"},
		},
		"content that depends on the whole document": {
			`[label({ kind: "k", key: "one", level: 2 }, { f: "F" }), step("c"),
			  contextual { &(here) => [here.entries("k").map { => [_1.key, _1.level, _1.ref("f"), _1.field("f"), " "] }, here.preceding("k"), here.count("c"), here.entry("z").key] },
			  label({ id: "z", kind: "k", key: "two" })]`,
			[]string{"one2FF two0 11two"},
		},
		"lengths in points": {
			`[points("1in"), " ", points("50%"), " ", page().textWidth, " ", span({ size: 20 }, contextual { => _1.points("2em") })]`,
			[]string{"72 100 200 40"},
		},
		"notes":    {`["a", note("foot"), " b"]`, []string{"a b | foot"}},
		"a float":  {`[box("text"), float({ side: "top" }, "float")]`, []string{"float | text"}},
		"language": {`language()`, []string{"en"}},
		"sorting":  {`["z10", "Z9", "é", "f"].sortBy { => sortKey(_1) }.join(" ")`, []string{"é f Z9 z10"}},
		"pages with a master of their own": {
			`["a", pages({ numerals: "I", restart: 4, footer: &(p) => p.number }, "b"), "c"]`, []string{"a", "b | IV", "c"},
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, made(t, c.expression).texts()) })
	}
}

func TestAShapePlacesEachLine(t *testing.T) {
	lines := made(t, `box({ align: "justify", shape: [[60, 80], [30, "70%"], [10]] }, apply(), apply())`).lines(0)
	require.Greater(t, len(lines), 3)
	for i, want := range [][2]float64{{110, 190}, {80, 220}, {60, 250}} {
		assert.InDelta(t, want[0], lines[i].left, 1, lines[i].text)
		assert.InDelta(t, want[1], lines[i].right, 3, lines[i].text)
	}
}

func TestPositions(t *testing.T) {
	r := made(t, `[
		fixed({ x: 10, y: "50%" }, "fixed"),
		box(glue({ width: 30, fixed: true }), "glued"),
		box(fill(), "filled"),
		columns({ count: 2, gap: 20 }, box("left"), pageBreak({ to: "column" }), box("right")),
		space({ fill: 1 }), box("foot")]`)
	at := func(text string) display.Point { return r.run(t, text).Origin }
	assert.InDelta(t, 10, float64(at("fixed").X), 0.01)
	assert.InDelta(t, 159, float64(at("fixed").Y), 2)
	glued := r.find(t, "glued")
	assert.InDelta(t, 80, glued.left, 0.01)
	filled := r.find(t, "filled")
	assert.InDelta(t, 250, filled.right, 0.01)
	assert.InDelta(t, 160, float64(at("right").X), 0.01)
	assert.InDelta(t, 247, float64(at("foot").Y), 2)
}

func TestMeasureSeesTheInheritedStyle(t *testing.T) {
	r := setWith(t, `
		style("big", { size: "20pt" });
		var widths = [];
		rule("big | plain") { &(n) widths.push(measure("word").width); };
		rule("a") { => [apply(), widths[0] / widths[1], " ", measure("word word word", widths[1] + 1).lines] };`, `<a><big/><plain/></a>`)
	assert.Equal(t, "2 3", r.page(0))
}

func TestFurnitureKnowsItsPage(t *testing.T) {
	r := setWith(t, `
		function title(entry) { return entry ? entry.ref("t") : "-"; }
		page({
			header: &(p) => [p.number, "/", p.total, p.recto ? " recto" : " verso", p.opening && " opening", p.blank && " blank"],
			footer: &(p) => [title(p.before("w")), title(p.first("w")), title(p.last("w")), p.marks("w").length()],
		});
		rule("w") { &(n) => box(label({ kind: "w" }, { t: n.text }), n.text) };
		rule("new") { => pageBreak({ to: "recto" }) };`, `<a><w>A</w><w>B</w><new/><w>C</w></a>`)
	assert.Equal(t, []string{"1/3 recto opening | A | B | -AB2", "2/3 verso blank | BBB0", "3/3 recto opening | C | BCC1"}, r.texts())
}

func TestMetadataAndBookmarks(t *testing.T) {
	r := setWith(t, `
		metadata({ title: "T", authors: ["A", "B"], keywords: "k", date: "1851-10-18" });
		rule("a") { => [bookmark(1, "One"), "x", bookmark(2, "Two"), "y"] };`, `<a xml:lang="en-GB"/>`)
	assert.Equal(t, "T", r.Metadata.Title)
	assert.Equal(t, []string{"A", "B"}, r.Metadata.Authors)
	assert.Equal(t, "en-GB", r.Metadata.Language)
	assert.Equal(t, 1851, r.Metadata.Date.Year())
	require.Len(t, r.Outline, 1)
	assert.Equal(t, "Two", r.Outline[0].Children[0].Title)
}

func TestLinksLeadOnlyToHarmlessPlaces(t *testing.T) {
	for address, isMade := range map[string]bool{
		"https://example.org/a?b=c:d": true, "MAILTO:someone@example.org": true, "tel:+123": true, "../other.pdf#part:2": true,
		"javascript:alert(1)": false, "  JavaScript:alert(1)": false, "java&#9;script:alert(1)": false, "data:text/html,x": false,
		"file:///etc/hosts": false, "/etc/hosts": false, `C:\tool.exe`: false, "//host/share": false, "///host/share": false,
		`\\host\share`: false, `/\host`: false, "%5c%5chost": false, "smb://host/share": false, "": false, "#": false,
		"chapter.XHTML?a=b": true, "setup.exe": false, "setup.exe#.pdf": false, "setup.exe%00.pdf": false, "c%3a/a.pdf": false, "www.example.org": false,
	} {
		r, err := trySetting(t, "", `<document><a href="`+address+`">text</a></document>`, typeset.Job{})
		require.NoError(t, err)
		assert.Equal(t, "text | 1", r.page(0))
		if isMade {
			assert.Equal(t, strings.TrimSpace(address), r.list(0).Links[0].URL)
			assert.Empty(t, r.warnings, address)
		} else {
			assert.Empty(t, r.list(0).Links, address)
			require.ErrorContains(t, r.warnings, "doc.xml:1:11: warning: no link is made", address)
		}
	}
}
