package cascade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

func TestATextDecorationIsReadInAnyOrder(t *testing.T) {
	look := Fixed("textDecoration", "2pt red overline underline wavy")
	assert.Equal(t, content.TextRule{
		Under: true, Over: true, Pattern: content.WavyRule,
		Color: content.Set(display.Color{R: 255}), Thickness: content.Set(content.Pt(2)),
	}, look.Style.Rule)
	assert.Nil(t, look.Box, "it makes no block of a word")

	look = Fixed("textDecoration", "underline dotted", "textDecorationLine", "line-through")
	assert.Equal(t, content.TextRule{Through: true, Pattern: content.DottedRule}, look.Style.Rule)
}

func TestTextShadowsTakeTheirColourFirstOrLast(t *testing.T) {
	shadows := Fixed("textShadow", "red 1pt 2pt, 0 -1pt 3pt red, 1pt 1pt").Style.Shadows.Value.List
	require.Len(t, shadows, 3)
	assert.Equal(t, shadows[0].Color, shadows[1].Color)
	assert.Equal(t, content.Pt(3), shadows[1].Blur)
	assert.False(t, shadows[2].Color.IsSet)
}

func TestALengthShiftsABoxFromTheBaseline(t *testing.T) {
	box := Fixed("valign", "top", "valign", "-2pt").Box
	assert.Equal(t, content.Baseline, box.VAlign)
	assert.Equal(t, content.Pt(-2), box.Shift)
}

func TestWrongTextAndTablePropertiesAreRefused(t *testing.T) {
	for name, texts := range map[string][]string{
		"textDecoration":     {"", "underline underline", "red blue", "underline red overline"},
		"textDecorationLine": {"wavy", "none underline"},
		"textShadow":         {"red", "1pt", "1pt 1pt -1pt", "1pt 1pt,"},
		"borderSpacing":      {"-1pt", "10%", "1pt 2pt 3pt"},
		"valign":             {"center"},
	} {
		for _, text := range texts {
			_, err := newLook([]Declaration{{Name: name, Value: Text(text)}})
			assert.Error(t, err, "%s: %s", name, text)
		}
	}
}
