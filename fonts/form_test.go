package fonts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
)

func builtIn(t *testing.T, query fonts.Query) *fonts.Font {
	return selectFont(t, fonts.NewLibrary(fonts.Options{NoSystemFonts: true}), query)
}

func TestVerticalTextStandsOrLiesByCharacter(t *testing.T) {
	var upright []bool
	for _, run := range shape(t, builtIn(t, fonts.Query{Family: "mincho"}), fonts.Shaping{Stance: fonts.Mixed}, "「猫」cat").Runs {
		upright = append(upright, run.Upright)
	}
	assert.Equal(t, []bool{true, false}, upright)
}

func TestCharactersSetTogetherTakeOneSquare(t *testing.T) {
	for text, isNarrowed := range map[string]bool{"7": false, "42": false, "1851": true} {
		word := shape(t, builtIn(t, fonts.Query{}), fonts.Shaping{Stance: fonts.Together}, text)
		assert.InDelta(t, 1, float64(word.Advance), 1e-6, text)
		assert.Equal(t, isNarrowed, word.Runs[0].Widening < 0, text)
	}
}

func TestSmallCapitalsAreImitatedOnlyWhereTheFontHasNone(t *testing.T) {
	small := fonts.Shaping{Features: "smcp"}
	assert.Len(t, shape(t, builtIn(t, fonts.Query{}), small, "Ab").Runs, 1)
	sans := builtIn(t, fonts.Query{Family: "sans"})
	runs := shape(t, sans, small, "Ab").Runs
	require.Len(t, runs, 2)
	assert.True(t, runs[1].Small)
	assert.Equal(t, shape(t, sans, fonts.Shaping{}, "B").Runs[0].Glyphs[0].ID, runs[1].Glyphs[0].ID)
}

func TestFormsThatTheTextAsksForAreUsedOrToldOf(t *testing.T) {
	font := builtIn(t, fonts.Query{})
	japanese := fonts.Shaping{Language: "ja"}
	first, second := shape(t, font, japanese, "葛\U000e0100"), shape(t, font, japanese, "葛\U000e0101")
	assert.NotEqual(t, first.Runs[0].Glyphs[0].ID, second.Runs[0].Glyphs[0].ID)
	assert.Empty(t, first.Mismatch()+second.Mismatch())
	assert.Contains(t, shape(t, font, japanese, "猫\U000e0120").Mismatch(), "lacks the variant U+E0120 of 猫")
	assert.Contains(t, shape(t, font, fonts.Shaping{Language: "zh-TW"}, "骨").Mismatch(), "no traditional Chinese font was found")
}

func TestListFindsTheFacesThatHaveACharacter(t *testing.T) {
	faces, faults := fonts.NewLibrary(fonts.Options{NoSystemFonts: true}).List("鯨")
	assert.Empty(t, faults)
	assert.Equal(t, []fonts.Listed{{Family: "IPAexMincho", Lightest: 400, Boldest: 400}}, faces)
}
