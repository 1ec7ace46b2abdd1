package css_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

func TestParseLength(t *testing.T) {
	for text, points := range map[string]float64{
		"12pt": 12, " 1IN ": 72, "2.54cm": 72, "25.4 mm": 72, "101.6Q": 72, "96px": 72, "6pc": 72,
		"0": 0, "-.5pt": -0.5, "1e2pt": 100, "2em": 20, "50%": 100,
	} {
		length, err := css.ParseLength(text)
		require.NoError(t, err, text)
		assert.InDelta(t, points, float64(length.Resolve(10, 200)), 1e-4, text)
	}
	for text, message := range map[string]string{
		"": "is not a length", "pt": "is not a length", "1,5pt": "is not a length", "NaN": "is not a length",
		"12": "needs one of the units", "12ft": "needs one of the units", "1e9pt": "too large",
	} {
		_, err := css.ParseLength(text)
		assert.ErrorContains(t, err, message, text)
	}
}
