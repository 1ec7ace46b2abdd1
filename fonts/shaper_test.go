package fonts_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-fonts/dejavu/dejavuserif"
	"github.com/go-fonts/stix/stix2mathregular"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
)

func shaperOf(t testing.TB, font *fonts.Font, shaping fonts.Shaping) *fonts.Shaper {
	shaper, err := font.Shaper(shaping)
	require.NoError(t, err)
	return shaper
}

func shape(t testing.TB, font *fonts.Font, shaping fonts.Shaping, text string) *fonts.Word {
	word, err := shaperOf(t, font, shaping).Shape(text)
	require.NoError(t, err)
	return word
}

func bundled(t testing.TB, family string) *fonts.Font {
	return selectFont(t, fonts.NewLibrary(fonts.Options{NoSystemFonts: true}), fonts.Query{Family: family})
}

// outline gives each run's face and the cluster of each of its glyphs.
func outline(word *fonts.Word) string {
	var runs []string
	for _, run := range word.Runs {
		var clusters []uint32
		for _, glyph := range run.Glyphs {
			clusters = append(clusters, glyph.Cluster)
		}
		runs = append(runs, fmt.Sprint(run.Face.Name, clusters))
	}
	return strings.Join(runs, " ")
}

func glyphIDs(word *fonts.Word) (ids []fonts.GlyphID) {
	for _, run := range word.Runs {
		for _, glyph := range run.Glyphs {
			ids = append(ids, glyph.ID)
		}
	}
	return ids
}

func TestKerningAndLigaturesAreOnUntilTurnedOff(t *testing.T) {
	serif, sans := bundled(t, "serif"), bundled(t, "DejaVu Sans")
	kerned, plain := shape(t, serif, fonts.Shaping{}, "AV"), shape(t, serif, fonts.Shaping{Features: "-kern"}, "AV")
	assert.Less(t, kerned.Advance, plain.Advance-0.05)
	assert.Equal(t, "DejaVuSans[0 1 4 5]", outline(shape(t, sans, fonts.Shaping{}, "office")))
	assert.Equal(t, "DejaVuSans[0 1 2 3 4 5]", outline(shape(t, sans, fonts.Shaping{Features: "onum, -liga"}, "office")))
}

// The widths are those of hb-shape. Without repairDigests, none of these pairs is kerned.
func TestKerningReachesGlyphsLateInACoverageTable(t *testing.T) {
	serif := bundled(t, "serif")
	for pair, want := range map[string]float64{"r.": 0.560, "y,": 0.653, "av": 0.936, "Гд": 0.998} {
		assert.InDelta(t, want, float64(shape(t, serif, fonts.Shaping{}, pair).Advance), 1e-6, pair)
	}
}

func TestSettingsChangeTheGlyphs(t *testing.T) {
	serif := bundled(t, "serif")
	differs := func(shaping fonts.Shaping, text string) bool {
		return !slices.Equal(glyphIDs(shape(t, serif, shaping, text)), glyphIDs(shape(t, serif, fonts.Shaping{}, text)))
	}
	assert.True(t, differs(fonts.Shaping{Features: "smcp"}, "a"))
	assert.True(t, differs(fonts.Shaping{Language: "ro"}, "ş"))
	assert.False(t, differs(fonts.Shaping{Language: "tr"}, "ş"))
	assert.False(t, differs(fonts.Shaping{Language: "ro", Script: "Grek"}, "ş"))
	assert.True(t, differs(fonts.Shaping{Direction: fonts.RightToLeft}, "("))
}

func TestBadSettingsAreErrors(t *testing.T) {
	for _, shaping := range []fonts.Shaping{{Features: "small-caps"}, {Features: "lig"}, {Features: "salt=x"}, {Script: "Latin"}} {
		_, err := bundled(t, "serif").Shaper(shaping)
		require.ErrorContains(t, err, shaping.Features+shaping.Script)
	}
}

func TestClustersAndFallback(t *testing.T) {
	serif := bundled(t, "serif")
	for text, want := range map[string]string{
		"":               "",
		"\u200b\u00ad":   "",
		"a\u00adb\u2060": "STIXTwoText-Regular[0 3]",
		"\ufeffab":       "STIXTwoText-Regular[0 4]",
		"e\u0301q\u0301": "STIXTwoText-Regular[0 3 3]",
		"a☃\ufe0fb":      "STIXTwoText-Regular[0] TwemojiMozilla[1 1] STIXTwoText-Regular[7]",
		"☃\u200b☃":       "DejaVuSans[0 6]",
		"ab\u0353":       "STIXTwoText-Regular[0] LiberationSans[1 1]",
		"aβ":             "STIXTwoText-Regular[0] STIXTwoText-Regular[1]",
		"אב.":            "STIXTwoText-Regular[4] LiberationSans[2 0]",
	} {
		word := shape(t, serif, fonts.Shaping{}, text)
		assert.Equal(t, want, outline(word), "%+q", text)
		assert.Empty(t, word.Missing(), "%+q", text)
	}
}

func TestDecomposedAccentsLookLikeComposedOnes(t *testing.T) {
	for _, family := range []string{"serif", "sans-serif", "monospace"} {
		font := bundled(t, family)
		assert.Equal(t, glyphIDs(shape(t, font, fonts.Shaping{}, "éñ")), glyphIDs(shape(t, font, fonts.Shaping{}, "e\u0301n\u0303")), family)
	}
}

func TestAMarkWithoutAnchorsIsPlacedByItsOutline(t *testing.T) {
	plain := renamed(dejavuserif.TTF, "GPOS", "GPOX")
	font := selectFont(t, libraryOf(t, files{"plain.ttf": plain}), fonts.Query{Family: "DejaVu Serif"})
	assert.Greater(t, shape(t, font, fonts.Shaping{}, "Q\u0301").Runs[0].Glyphs[1].YOffset, fonts.Em(0.1))
}

func TestFallbackOrder(t *testing.T) {
	library := libraryOf(t, files{"math.otf": stix2mathregular.TTF})
	assert.Equal(t, "STIXTwoMath-Regular[0]", outline(shape(t, selectFont(t, library, fonts.Query{}), fonts.Shaping{}, "⊕")))
	named := selectFont(t, library, fonts.Query{Family: "serif, DejaVu Sans"})
	assert.Equal(t, "DejaVuSans[0]", outline(shape(t, named, fonts.Shaping{}, "⊕")))

	bold := selectFont(t, library, fonts.Query{Weight: fonts.Bold})
	assert.Equal(t, "LiberationSans-Bold[0]", outline(shape(t, bold, fonts.Shaping{}, "ש")))
	assert.Empty(t, shape(t, bold, fonts.Shaping{}, "ש☃").Mismatch())
	assert.True(t, shape(t, bold, fonts.Shaping{}, "ա").Runs[0].Thickened)
}

func TestACharacterThatNoFontHasIsReported(t *testing.T) {
	word := shape(t, bundled(t, "serif"), fonts.Shaping{}, "é한x\U0001D17B\x07")
	require.Equal(t, []fonts.Missing{{2, '한'}, {6, 0x1D17B}, {10, 7}}, word.Missing())
	assert.Equal(t, 3, strings.Count(fmt.Sprint(glyphIDs(word)), " 0"))
	at := diag.NewSource("a.xml", word.Text).At
	assert.Equal(t, "a.xml:1:2: no font has the character U+D55C '한'", word.Missing()[0].Diagnostic(at(2)).Error())
	assert.Equal(t, "a.xml:1:5: the control character U+0007 cannot be printed", word.Missing()[2].Diagnostic(at(10)).Error())
}

func TestEveryVisibleCharacterIsInExactlyOneRun(t *testing.T) {
	serif, random := bundled(t, "serif"), rand.New(rand.NewPCG(3, 4))
	const invisible = "\u200d\u200c\u00ad\ufe0f"
	pieces := append(strings.Split("fiA1.( é\u0301\u0353βאبل☃鯨\t"+invisible, ""), "\xff")
	for range 2000 {
		var text string
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		word := shape(t, serif, fonts.Shaping{Direction: fonts.Direction(random.IntN(3))}, text)
		covered, advance := 0, fonts.Em(0)
		for _, run := range slices.SortedFunc(slices.Values(word.Runs), func(a, b fonts.Run) int { return a.Start - b.Start }) {
			require.Empty(t, strings.Trim(text[covered:run.Start], invisible), "%+q", text)
			first := run.End
			for _, glyph := range run.Glyphs {
				require.Less(t, int(glyph.Cluster), run.End, "%+q", text)
				first, advance = min(first, int(glyph.Cluster)), advance+glyph.Advance
			}
			require.Equal(t, run.Start, first, "%+q", text)
			covered = run.End
		}
		require.Empty(t, strings.Trim(text[covered:], invisible), "%+q", text)
		require.InDelta(t, float64(advance), float64(word.Advance), 1e-4)
		require.Equal(t, slices.Contains(glyphIDs(word), 0), len(word.Missing()) > 0, "%+q", text)
	}
}

func TestGoroutinesShareTheCache(t *testing.T) {
	font, alone := bundled(t, "serif"), bundled(t, "serif")
	var group sync.WaitGroup
	var got, want [8][]*fonts.Word
	for worker := range got {
		shaping := fonts.Shaping{Features: []string{"", "smcp"}[worker%2]}
		shared, reference := shaperOf(t, font, shaping), shaperOf(t, alone, shaping)
		group.Go(func() {
			for i := range 1500 {
				word, _ := shared.Shape(fmt.Sprint("w☃", i))
				got[worker] = append(got[worker], word)
			}
		})
		for i := range 1500 {
			word, err := reference.Shape(fmt.Sprint("w☃", i))
			require.NoError(t, err)
			want[worker] = append(want[worker], word)
		}
	}
	group.Wait()
	for worker := range got {
		for i, word := range got[worker] {
			require.Equal(t, glyphIDs(want[worker][i]), glyphIDs(word))
		}
	}
	first := shape(t, font, fonts.Shaping{}, "again")
	assert.Same(t, first, shape(t, font, fonts.Shaping{}, "again"))
}

func TestTheCacheStopsGrowing(t *testing.T) {
	shaper := shaperOf(t, bundled(t, "monospace"), fonts.Shaping{})
	heapAfter := func(from, to int) uint64 {
		for i := from; i < to; i++ {
			_, _ = shaper.Shape(fmt.Sprint(i))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	full := heapAfter(100_000, 200_000)
	assert.Less(t, heapAfter(200_000, 300_000), full+full/10)
	runtime.KeepAlive(shaper)
}

func BenchmarkShape(b *testing.B) {
	shaper := shaperOf(b, bundled(b, "serif"), fonts.Shaping{Language: "en"})
	words := strings.Fields("Call me Ishmael. Some years ago, never mind how long precisely, having little or no money in my purse")
	b.Run("cached", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = shaper.Shape(words[i%len(words)])
		}
	})
	b.Run("new", func(b *testing.B) {
		text := []byte("aaaaaaa")
		for i := 0; b.Loop(); i++ {
			for place, rest := 0, i*7919; place < len(text); place, rest = place+1, rest/26 {
				text[place] = byte('a' + rest%26)
			}
			_, _ = shaper.Shape(string(text))
		}
	})
}
