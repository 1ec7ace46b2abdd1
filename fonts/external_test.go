//go:build external

package fonts_test

import (
	"encoding/json"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
)

func output(t *testing.T, program string, arguments ...string) string {
	out, err := exec.CommandContext(t.Context(), program, arguments...).Output()
	require.NoError(t, err, program)
	return string(out)
}

func TestSystemFontsShapeAsHarfBuzzDoes(t *testing.T) {
	type glyph struct{ G, Cl, Dx, Dy, Ax int }
	library := fonts.NewLibrary(fonts.Options{})
	for family, text := range map[string]string{
		"Noto Serif":            "Affluent office, To\u0328\u0304 AVATAR",
		"Noto Sans":             "Съешь же ещё этих булок",
		"Noto Naskh Arabic":     "السَّلام عليكم",
		"Noto Serif Hebrew":     "שָׁלוֹם",
		"Noto Serif Devanagari": "हिन्दी किताब कर्म",
		"Noto Serif Thai":       "น้ำที่ป่า",
		"Noto Serif CJK JP":     "吾輩は猫である。",
	} {
		path, index, _ := strings.Cut(output(t, "fc-match", "--format=%{file}\n%{index}", family), "\n")
		var want, got []glyph
		require.NoError(t, json.Unmarshal([]byte(output(t, "hb-shape", "--output-format=json", "--no-glyph-names",
			"--utf8-clusters", "--language=und", "--face-index="+index, path, text)), &want))
		units := func(length fonts.Em) int { return int(math.Round(float64(length) * 1000)) }
		for _, run := range shape(t, selectFont(t, library, fonts.Query{Family: strings.ToLower(family)}), fonts.Shaping{}, text).Runs {
			for _, g := range run.Glyphs {
				got = append(got, glyph{int(g.ID), int(g.Cluster), units(g.XOffset), units(g.YOffset), units(g.Advance)})
			}
		}
		assert.Equal(t, want, got, family)
	}
}

func TestSystemFontsAreTheLastFallback(t *testing.T) {
	word := shape(t, selectFont(t, fonts.NewLibrary(fonts.Options{}), fonts.Query{}), fonts.Shaping{}, "a☃鯨")
	require.Empty(t, word.Missing())
	assert.Regexp(t, `^STIXTwoText-Regular\[0\] DejaVuSans\[1\] \S+\[4\]$`, outline(word))
}

type hbGlyph struct{ G, Dx, Dy, Ax, Ay int }

func hbShape(t *testing.T, pattern, text string, options ...string) (glyphs []hbGlyph) {
	path, index, _ := strings.Cut(output(t, "fc-match", "--format=%{file}\n%{index}", pattern), "\n")
	arguments := slices.Concat(options, []string{"--output-format=json", "--no-glyph-names", "--face-index=" + index, path, text})
	require.NoError(t, json.Unmarshal([]byte(output(t, "hb-shape", arguments...)), &glyphs))
	return glyphs
}

func TestVerticalTextShapesAsHarfBuzzDoes(t *testing.T) {
	const text = "「吾輩」は猫、である。ー"
	word := shape(t, selectFont(t, fonts.NewLibrary(fonts.Options{}), fonts.Query{Family: "Noto Serif CJK JP"}), fonts.Shaping{Language: "ja", Stance: fonts.Mixed}, text)
	var got []hbGlyph
	units := func(length fonts.Em) int { return int(math.Round(float64(length) * 1000)) }
	for _, run := range word.Runs {
		for _, g := range run.Glyphs {
			got = append(got, hbGlyph{G: int(g.ID), Dx: units(g.YOffset - fonts.Centre), Dy: -units(g.XOffset), Ay: -units(g.Advance)})
		}
	}
	assert.Equal(t, hbShape(t, "Noto Serif CJK JP", text, "--direction=ttb", "--language=ja"), got)
}

func TestIdeographsHaveTheFormsOfTheirLanguage(t *testing.T) {
	font := selectFont(t, fonts.NewLibrary(fonts.Options{}), fonts.Query{})
	for language, family := range map[string]string{"zh": "SC", "zh-Hant": "TC", "ko": "KR"} {
		word := shape(t, font, fonts.Shaping{Language: language}, "骨")
		assert.Empty(t, word.Mismatch())
		assert.Contains(t, word.Runs[0].Face.Name, "NotoSerifCJK")
		assert.Equal(t, hbShape(t, "Noto Serif CJK "+family, "骨", "--language="+language)[0].G, int(word.Runs[0].Glyphs[0].ID), language)
	}
}

func TestAVariableFontTakesTheWeightAskedFor(t *testing.T) {
	library := fonts.NewLibrary(fonts.Options{Dirs: []string{"/usr/share/fonts/truetype/inter-vf"}})
	var widths []fonts.Em
	for _, weight := range []fonts.Weight{150, 400, 650} {
		font := selectFont(t, library, fonts.Query{Family: "Inter", Weight: weight})
		assert.Empty(t, font.Mismatch)
		glyph := shape(t, font, fonts.Shaping{}, "m").Runs[0].Glyphs[0]
		assert.InDelta(t, float64(font.Face.Advance(glyph.ID)), float64(glyph.Advance), 1e-3)
		program, err := font.Face.Subset([]fonts.GlyphID{0, fonts.Blank, glyph.ID})
		require.NoError(t, err)
		assert.Equal(t, weight != 400, program.CFF)
		widths = append(widths, glyph.Advance)
	}
	assert.IsIncreasing(t, widths)
}

func TestSystemFallbackSuitsTheText(t *testing.T) {
	library := fonts.NewLibrary(fonts.Options{})
	for _, c := range []struct{ family, language, text, want string }{
		{"serif", "th", "ที่นี่", "NotoSerifThai-Regular"},
		{"sans-serif", "th", "ที่นี่", "NotoSansThai-Regular"},
		{"serif", "zh", "骨", "NotoSerifCJKsc-Regular"},
		{"serif", "ko", "骨", "NotoSerifCJKkr-Regular"},
		// The built-in fonts have all the letters of the first word, and only some of the second.
		{"serif", "ur", "اردو", "NotoNaskhArabic-Regular"},
		{"serif", "en", "بڑے", "NotoNaskhArabic-Regular"},
	} {
		word := shape(t, selectFont(t, library, fonts.Query{Family: c.family}), fonts.Shaping{Language: c.language}, c.text)
		require.Len(t, word.Runs, 1, c.text)
		assert.Equal(t, c.want, word.Runs[0].Face.Name, c.text)
	}
}

func TestEBGaramondIsSetInOneSizeOfItsDesign(t *testing.T) {
	library := fonts.NewLibrary(fonts.Options{})
	for weight, want := range map[fonts.Weight]string{fonts.Regular: "EBGaramond12-Regular", fonts.Bold: "EBGaramond12-Bold"} {
		assert.Equal(t, want, selectFont(t, library, fonts.Query{Family: "EB Garamond", Weight: weight}).Face.Name)
	}
}
