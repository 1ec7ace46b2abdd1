//go:build external

package fonts_test

import (
	"encoding/json"
	"math"
	"os/exec"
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
	require.Empty(t, word.Missing)
	assert.Regexp(t, `^STIXTwoText-Regular\[0\] DejaVuSans\[1\] \S+\[4\]$`, outline(word))
}
