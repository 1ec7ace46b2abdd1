package fonts_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
)

// picturesOf returns those of a word, from left to right.
func picturesOf(word *fonts.Word) (pictures []*fonts.Picture) {
	for _, run := range word.Runs {
		for _, glyph := range run.Glyphs {
			if picture := run.Face.Picture(glyph.ID); picture != nil {
				pictures = append(pictures, picture)
			}
		}
	}
	return pictures
}

func TestEachEmojiIsOnePictureOfItsOwn(t *testing.T) {
	serif := bundled(t, "serif")
	seen := map[*fonts.Picture]string{}
	for _, emoji := range []string{
		"🚀", "✅", "⚡", "😀", "👍", "👍🏽", "☝🏿", "👩\u200d🔬", "👨\u200d👩\u200d👧", "🇯🇵", "🇵🇪", "🩷",
		"1\ufe0f\u20e3", "#\u20e3", "⚠\ufe0f", "❤\u200d🔥", "👁\u200d🗨", "🏳\ufe0f\u200d🌈", "🛠",
		"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
	} {
		var first *fonts.Picture
		for _, shaping := range []fonts.Shaping{{}, {Direction: fonts.RightToLeft}, {Stance: fonts.Mixed}, {Features: "-liga"}} {
			word := shape(t, serif, shaping, emoji)
			pictures := picturesOf(word)
			require.Len(t, pictures, 1, "%s with %+v", emoji, shaping)
			assert.NotEmpty(t, pictures[0].Layers, emoji)
			assert.Len(t, word.Runs[0].Glyphs, utf8.RuneCountInString(emoji), "a glyph carries each character")
			assert.Equal(t, shaping.Stance == fonts.Mixed, word.Runs[0].Upright, emoji)
			if first == nil {
				first = pictures[0]
			}
			assert.Same(t, first, pictures[0], "%s with %+v", emoji, shaping)
		}
		assert.Empty(t, seen[first], "%s looks like another", emoji)
		seen[first] = emoji
	}
}

func TestSelectorsChooseBetweenTextAndPicture(t *testing.T) {
	for text, want := range map[string]int{
		"⚠": 0, "⚠\ufe0f": 1, "⚠\ufe0e": 0, "⚡": 1, "⚡\ufe0e": 0, "©": 0, "©\ufe0f": 1, "12#*": 0, "1\ufe0f": 0, "a\ufe0f": 0,
		"🚀\ufe0e":  1, // No text font has it.
		"🚀\u200d🚀": 2, // Nor has any this sequence.
		"a🚀b🎉":     2,
	} {
		word := shape(t, bundled(t, "serif"), fonts.Shaping{}, text)
		assert.Len(t, picturesOf(word), want, "%+q", text)
		assert.Empty(t, word.Missing(), "%+q", text)
	}
}

func TestAnEmojiFontSuppliesNoDigits(t *testing.T) {
	assert.Equal(t, "STIXTwoText-Regular[0 1]", outline(shape(t, bundled(t, "serif, emoji"), fonts.Shaping{}, "12")))
	// The built-in one has only blanks for them.
	assert.Equal(t, "STIXTwoText-Regular[0 1]", outline(shape(t, bundled(t, "emoji"), fonts.Shaping{}, "12")))
}

func TestEmojiAreNeitherThickenedNorSlanted(t *testing.T) {
	library := fonts.NewLibrary(fonts.Options{NoSystemFonts: true})
	font := selectFont(t, library, fonts.Query{Weight: fonts.Bold, Italic: true})
	assert.Zero(t, shape(t, font, fonts.Shaping{}, "🎉").Runs[0].Form)
}
