package typeset_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// containerPage makes each <b> a box that is painted, and each <i> a word of 30 by 10 pixels.
const containerPage = `<!doctype html><html lang="en"><title>Items</title><style>
	@page { size: 300px 400px; margin: 0 } body { margin: 0; font-size: 0 } b { display: block; background: red }
	i { display: inline-block; width: 30px; height: 10px }
	.flex { display: flex } .grid { display: grid }</style>`

// containerCases have the position and size of each <b> in pixels, in the order of painting.
var containerCases = []struct{ name, html, want string }{
	{
		"spare room goes by the factors, up to a maximum",
		`<div class=flex><b style="flex:1"><i></i></b><b style="flex:2"></b><b style="flex:3;max-width:60px"></b></div>`,
		"0,0 80x10; 80,0 160x10; 240,0 60x10",
	},
	{
		"items shrink by their size, but not below their content",
		`<div class=flex style="width:100px"><b style="width:200px"></b><b style="width:50px"><i></i></b></div>`,
		"0,0 70x10; 70,0 30x10",
	},
	{
		"padding adds to a basis",
		`<div class=flex><b style="flex:0 0 100px;padding:5px"></b></div>`,
		"0,0 110x10",
	},
	{
		"thirds that are rounded up share a line, between negative margins",
		`<div class=flex style="flex-wrap:wrap;margin:0 -15px"><b style="width:33.3334%"><i></i></b>` +
			`<b style="width:66.6667%"></b><b style="width:50%;margin-left:auto"><i></i></b></div>`,
		"-15,0 110x10; 95,0 220x10; 150,10 165x10",
	},
	{
		"a column fills its least height",
		`<div class=flex style="flex-direction:column;min-height:100px;gap:5px">` +
			`<b style="flex:1"></b><b style="align-self:center"><i></i></b></div>`,
		"0,0 300x85; 135,90 30x10",
	},
	{
		"a share of an unknown height keeps clipped content",
		`<div class=flex style="flex-direction:column"><b style="flex:1;overflow:hidden"><i></i></b></div>`,
		"0,0 300x10",
	},
	{
		"order, reversal and right to left",
		`<div class=flex dir=rtl style="flex-direction:row-reverse"><b style="order:1;width:50px"></b><b><i></i></b></div>`,
		"0,0 30x10; 30,0 50x10",
	},
	{
		"baselines are shared",
		`<div class=flex style="align-items:baseline"><b><i></i></b><b style="padding-top:15px"><i></i></b></div>`,
		"0,15 30x10; 30,0 30x25",
	},
	{
		"a stretched height is definite",
		`<div class=flex><div style="height:40px"></div><div><b style="height:50%"><i></i></b></div></div>`,
		"0,0 30x20",
	},
	{
		"white space is no item",
		`<b class=flex style="display:flex;white-space:pre;gap:9px;width:max-content"> <i></i> <i></i> </b>`,
		"0,0 69x10",
	},
	{
		"a line break stays in its text",
		`<b style="display:flex;font:10px/10px monospace">a<br>b</b>`,
		"0,0 300x20",
	},
	{
		"the first draft's properties",
		`<div style="display:-webkit-box;-webkit-box-pack:justify"><b><i></i></b><b><i></i></b></div>`,
		"0,0 30x10; 270,0 30x10",
	},
	{
		"an absolute child is aligned as the only item",
		`<div class=flex style="height:50px;justify-content:center;align-items:end">` +
			`<b style="position:absolute"><i></i></b></div>`,
		"135,40 30x10",
	},
	{
		"a stretched table leaves room for its caption",
		`<div class=flex style="height:50px"><table style="border-spacing:0"><tr><td style="padding:0"><i></i></td></tr>` +
			`<caption style="caption-side:bottom"><b><i></i></b></caption></table></div>`,
		"0,40 30x10",
	},
	{
		"a plain block aligns its content",
		`<div style="height:50px;align-content:center"><b><i></i></b></div>`,
		"0,20 300x10",
	},
	{
		"tracks of each kind",
		`<div class=grid style="grid:10px / 10% auto fit-content(40px) 1fr;column-gap:10px">` +
			`<b></b><b><i></i></b><b><i></i> <i></i></b><b></b></div>`,
		"0,0 30x10; 40,0 30x10; 80,0 40x10; 130,0 170x10",
	},
	{
		"auto-fit takes empty tracks away",
		`<div class=grid style="grid:10px / repeat(auto-fit,minmax(60px,1fr));gap:10px"><b></b><b></b></div>`,
		"0,0 145x10; 155,0 145x10",
	},
	{
		"a dense grid fills its holes",
		`<div class=grid style="grid:auto-flow dense 10px / repeat(3,1fr)">` +
			`<b style="grid-column:span 2"></b><b style="grid-column:span 2"></b><b></b></div>`,
		"0,0 200x10; 0,10 200x10; 200,0 100x10",
	},
	{
		"areas, named lines and implicit tracks",
		`<div class=grid style="grid:'a b' 10px / 50px [x] 60px;grid-auto-columns:20px">` +
			`<b style="grid-area:b"></b><b style="grid-area:1/-5/2/x"></b></div>`,
		"90,0 60x10; 0,0 90x10",
	},
	{
		"a span is shared among automatic rows",
		`<div class=grid style="grid-template-columns:1fr 1fr"><b style="grid-row:span 2;height:50px"></b>` +
			`<b><i></i></b><b></b></div>`,
		"0,0 150x50; 150,0 150x30; 150,30 150x20",
	},
	{
		"a ratio gives the height",
		`<div class=grid style="grid-template-columns:repeat(3,1fr)"><b style="aspect-ratio:2"></b><b></b></div>`,
		"0,0 100x50; 100,0 100x50",
	},
	{
		"an absolute child is placed in its area",
		`<div class=grid style="position:relative;grid:20px / 50px 60px;padding:5px">` +
			`<b style="position:absolute;inset:0;grid-area:1/2/2/auto"></b></div>`,
		"55,5 245x20",
	},
}

func TestItemsStandWhereABrowserHasThem(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	for _, c := range containerCases {
		pages, _, err := template.Pages(t.Context(), typeset.Job{Path: "items.html", XML: []byte(containerPage + c.html)})
		require.NoError(t, err, c.name)
		pixels := func(length display.Pt) int { return int(math.Round(float64(length / 0.75))) }
		var got []string
		for _, fill := range (result{Document: pages}).list(0).Fills {
			r := fill.Rect
			got = append(got, fmt.Sprintf("%d,%d %dx%d", pixels(r.X), pixels(r.Y), pixels(r.Width), pixels(r.Height)))
		}
		assert.Equal(t, c.want, strings.Join(got, "; "), c.name)
	}
}

func TestItemsAreReadInTheOrderOfTheDocument(t *testing.T) {
	r := set(t, `<document><flex direction="row-reverse"><h1 order="1">First</h1><p>Second</p></flex></document>`)
	var roles []display.Role
	for _, element := range r.Structure.Children {
		roles = append(roles, element.Role)
	}
	assert.Equal(t, []display.Role{display.RoleHeading, display.RoleParagraph}, roles)
}

// At each level the ratio and the percentages have several widths tried.
func TestNestedRatiosTakeNoExponentialTime(t *testing.T) {
	const level = `<div style="display:grid;aspect-ratio:1;align-items:stretch;height:99%;width:fit-content;` +
		`grid-template-rows:90% auto;padding:1%">`
	page := withSheet("", strings.Repeat(level, 24)+"core"+strings.Repeat("<p>x</p></div>", 24))
	r, _, err := trySheets(t, typeset.Options{}, typeset.Job{Draft: true}, "deep.html", page)
	require.NoError(t, err)
	assert.Contains(t, r.allText(), "core")
}

func TestAGridOfHugeSpansIsRefused(t *testing.T) {
	page := withSheet("body { display: grid } p { grid-area: span 1000 / span 1000 }", strings.Repeat("<p>", 200))
	_, _, err := trySheets(t, typeset.Options{}, typeset.Job{}, "spans.html", page)
	assert.ErrorContains(t, err, "passes the limit of 100 million cells")
}

func TestTextThatOverflowsAPageTallContainerIsAllPrinted(t *testing.T) {
	for _, container := range []string{"flex", "flex; align-items: center", "flex; flex-direction: column", "grid"} {
		sheet := "body { height: 100vh; display: " + container + " } div { min-height: 0 }"
		r := setSheets(t, "tall.html", withSheet(sheet, "<div>"+strings.Repeat("<p>word", 200)+"</div>"))
		assert.Equal(t, 200, strings.Count(r.allText(), "word"), container)
	}
}
