package cascade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
)

// boxOf returns what names and values, in pairs, make of a box.
func boxOf(pairs ...string) (*content.Box, error) {
	var declarations []Declaration
	for i := 0; i < len(pairs); i += 2 {
		declarations = append(declarations, Declaration{Name: pairs[i], Value: Text(pairs[i+1])})
	}
	look, err := new(Looks).Of(declarations)
	if err != nil {
		return nil, err
	}
	return look.Box, nil
}

func TestContainerShorthandsSetTheirParts(t *testing.T) {
	for _, c := range []struct{ short, long []string }{
		{[]string{"flex", "2"}, []string{"flexGrow", "2", "flexShrink", "1", "flexBasis", "0%"}},
		{[]string{"flex", "auto"}, []string{"flexGrow", "1", "flexShrink", "1", "flexBasis", "auto"}},
		{[]string{"flex", "none"}, []string{"flexGrow", "0", "flexShrink", "0", "flexBasis", "auto"}},
		{[]string{"flex", "3em 2 0"}, []string{"flexGrow", "2", "flexShrink", "0", "flexBasis", "3em"}},
		{[]string{"flex", "1 1 0"}, []string{"flexGrow", "1", "flexShrink", "1", "flexBasis", "0"}},
		{[]string{"flexFlow", "wrap column"}, []string{"flexDirection", "column", "flexWrap", "wrap"}},
		{[]string{"gap", "1em 2em"}, []string{"rowGap", "1em", "columnGap", "2em"}},
		{[]string{"placeItems", "safe end left"}, []string{"alignItems", "safe end", "justifyItems", "left"}},
		{[]string{"placeContent", "first baseline"}, []string{"alignContent", "baseline", "justifyContent", "start"}},
		{[]string{"gridArea", "main"}, []string{"gridRow", "main / main", "gridColumn", "main/main"}},
		{[]string{"gridArea", "1 / a / span 2"}, []string{"gridRow", "1 / 2 span", "gridColumn", "a / a"}},
		{[]string{"gridColumn", "2 a"}, []string{"gridColumnStart", "a 2"}},
		{
			[]string{"gridTemplateColumns", "[a]repeat(2,[b]1fr[c])auto"},
			[]string{"gridTemplateColumns", "[a b] minmax(auto, 1fr) [c b] 1fr [c] auto"},
		},
		{
			[]string{"gridTemplate", `[top] "a a" 2em [middle] "b..." / 1fr 2fr`},
			[]string{
				"gridTemplateRows", "[top] 2em [middle] auto", "gridTemplateColumns", "1fr 2fr",
				"gridTemplateAreas", "'a a' 'b .'",
			},
		},
		{
			[]string{"grid", "1em / dense auto-flow 2em"},
			[]string{"gridTemplateRows", "1em", "gridAutoFlow", "column dense", "gridAutoColumns", "2em"},
		},
	} {
		short, err := boxOf(c.short...)
		require.NoError(t, err, c.short)
		long, err := boxOf(c.long...)
		require.NoError(t, err, c.long)
		assert.Equal(t, long, short, c.short)
	}
}

func TestWrongContainerValuesAreRefused(t *testing.T) {
	for name, values := range map[string][]string{
		"flex":           {"", "-1", "1 2 3", "1 2em 3", "1em 2em", "none 1"},
		"flexFlow":       {"row column", "wrap nowrap", "sideways"},
		"gap":            {"-1em", "1em 2em 3em"},
		"order":          {"1.5", "first"},
		"alignItems":     {"auto", "left", "space-between", "safe stretch", "center safe", "first"},
		"justifyContent": {"baseline", "self-end"},
		"gridRow":        {"0", "span", "span -1", "1 / 2 / 3", "1 /", "a b", "span auto"},
		"gridAutoFlow":   {"row column", "dense dense"},
		"gridTemplateColumns": {
			"", "3", "-1fr", "[a]", "[a] [b] 1fr", "[span] 1fr", "minmax(1fr, 1em)", "minmax(1em)", "repeat(0, 1em)",
			"repeat(2, repeat(2, 1em))", "repeat(auto-fill, 1fr)", "auto repeat(auto-fit, 1em)", "repeat(2, 1em",
			"repeat(auto-fill, 1em) repeat(auto-fit, 1em)",
		},
		"gridTemplateAreas": {"a b", "''", "'a' 'a b'", "'a b a'", "'a a' 'a b'", "'a#'"},
		"gridTemplate":      {"1em", "1em 'a'", "1em / 1em / 1em"},
	} {
		for _, value := range values {
			_, err := boxOf(name, value)
			assert.ErrorContains(t, err, name+": ", "%q", value)
		}
	}
}

func TestATemplateStopsAtTheLimit(t *testing.T) {
	box, err := boxOf("gridTemplateColumns", "repeat(99999999999, [a] 1pt 2pt) 3pt")
	require.NoError(t, err)
	assert.Len(t, box.Container.Columns.Tracks, content.MostTracks)
}

func FuzzContainerValues(f *testing.F) {
	f.Add(`[a] "b c" minmax(1em, 2fr) / repeat(auto-fit, [d] 10%) fit-content(3pt)`)
	f.Add("dense auto-flow 1fr / span 2 a")
	f.Add("safe center last baseline")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range containerProperties {
			box, err := boxOf(p.Name, text)
			if err == nil && box.Container != nil {
				assert.LessOrEqual(t, len(box.Container.Columns.Tracks), content.MostTracks)
			}
		}
	})
}
