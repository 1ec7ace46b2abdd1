package typeset_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func TestPageRangesAreReadAsTheyAreWritten(t *testing.T) {
	for text, want := range map[string]string{"2-5,8": "2-5,8", "3 - , -2": "3-,1-2", "4-4": "4"} {
		var ranges typeset.PageRanges
		require.NoError(t, ranges.Set(text))
		assert.Equal(t, want, ranges.String())
	}
	for _, text := range []string{"", "0", "5-2", "1-0", "1,,2", "1-2-3", "+1", "iv", "99999999999"} {
		require.Error(t, new(typeset.PageRanges).Set(text), text)
	}
}

func FuzzPageRanges(f *testing.F) {
	f.Add("2-5,8,11-,-3")
	f.Fuzz(func(t *testing.T, text string) {
		var first, second typeset.PageRanges
		if first.Set(text) == nil {
			require.NoError(t, second.Set(first.String()))
			assert.Equal(t, first, second)
		}
	})
}

func TestPickedPagesKeepOnlyTheLinksAndBookmarksAmongThem(t *testing.T) {
	const xml = `<document><section id="a"><title>A</title><pagebreak/>
		<section id="b"><title>B</title><p><ref to="a"/> <ref to="c"/> <a href="https://example.org">out</a></p></section></section>
		<pagebreak/><p>Between</p><pagebreak/><section id="c"><title>C</title></section></document>`
	r, err := trySetting(t, "", xml, typeset.Job{Pages: typeset.PageRanges{{First: 4, Last: 9}, {First: 2, Last: 2}, {First: 4}}})
	require.NoError(t, err)
	require.Len(t, r.Pages, 2)
	assert.Equal(t, "2 4", fmt.Sprint(r.Pages[0].Label, r.Pages[1].Label))
	var found []string
	for _, link := range r.list(0).Links {
		found = append(found, link.URL+link.Destination)
	}
	for _, b := range r.Outline {
		found = append(found, fmt.Sprint(b.Title, " on ", b.Destination.Page))
	}
	assert.Equal(t, []string{"c", "https://example.org", "1.1 B on 0", "2 C on 1"}, found)
	assert.NotContains(t, slices.Collect(maps.Keys(r.Destinations)), "a")

	_, err = trySetting(t, "", xml, typeset.Job{Pages: typeset.PageRanges{{First: 5, Last: 6}}})
	require.EqualError(t, err, "cannot pick page 5-6: the document's last is 4")
}

func TestDebugBoxesOutlineBlocksAndBaselinesAndMoveNothing(t *testing.T) {
	const layout = `page({ paper: "200pt 200pt", margin: 20 }); style("p", { margin: 10, padding: 5, leading: "20pt" });`
	const xml = `<a><p>Call me Ishmael. Some years ago, never mind how long.</p></a>`
	plain := setWith(t, layout, xml)
	guided, err := trySetting(t, layout, xml, typeset.Job{DebugBoxes: true})
	require.NoError(t, err)
	assert.Empty(t, plain.list(0).Shapes)
	assert.Equal(t, plain.list(0).Glyphs, guided.list(0).Glyphs)
	require.Len(t, plain.list(0).Runs, 2)

	var outlines []string
	for _, shape := range guided.list(0).Shapes {
		outlines = append(outlines, fmt.Sprintf("%.2f", shape.Path.Bounds()))
	}
	want := []display.Rect{{X: 20, Y: 20, Width: 160, Height: 160}, {X: 30, Y: 20, Width: 140, Height: 50}}
	for _, run := range plain.list(0).Runs {
		want = append(want, display.Rect{X: 35, Y: run.Origin.Y, Width: 130})
	}
	for _, r := range want {
		assert.Contains(t, outlines, fmt.Sprintf("%.2f", r))
	}
}

func BenchmarkPNG(b *testing.B) {
	template, err := builtinStyles()
	require.NoError(b, err)
	for _, name := range []string{"book", "paper", "report"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := template.RenderPNG(b.Context(), typeset.Job{Path: "../examples/" + name + "/" + name + ".xml"}, typeset.DefaultDPI, func(int, []byte) error { return nil })
				require.NoError(b, err)
			}
		})
	}
}
