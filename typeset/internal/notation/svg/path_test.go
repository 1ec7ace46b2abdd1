package svg_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
)

func TestShortFormsOfPathsEqualTheLong(t *testing.T) {
	for short, long := range map[string]string{
		"m1 2 3 4h1v-1z":            "M 1 2 L 4 6 L 5 6 L 5 5 Z",
		"M.5.5-1e1,+2":              "M 0.5 0.5 L -10 2",
		"M0 0c1 1 2 1 3 0s2-1 3 0":  "M 0 0 C 1 1 2 1 3 0 C 4 -1 5 -1 6 0",
		"M0 0q3 3 6 0t6 0":          "M 0 0 C 2 2 4 2 6 0 C 8 -2 10 -2 12 0",
		"M0 0a5 5 0 0110 0":         "M 0 0 A 5 5 0 0 1 10 0",
		"M0 0a7e15 7e15 0 0 1 80 0": "M 0 0 L 80 0",
		"M0 0a1e300 3e38 0 0 0 8 0": "M 0 0 L 8 0",
		"M0 0a1e11 1e11 0 0 0 80 0": "M 0 0 L 80 0",
		"M0 0A0 5 0 0 1 10 0":       "M 0 0 L 10 0",
	} {
		got, err := svg.ParsePath(short)
		require.NoError(t, err, short)
		want, err := svg.ParsePath(long)
		require.NoError(t, err, long)
		assert.Equal(t, want, got, short)
	}
	for _, bad := range []string{"L 1 1", "M 1", "M 0 0 X", "M 0 0 L 1e999 0"} {
		_, err := svg.ParsePath(bad)
		assert.Error(t, err, bad)
	}
}

func TestTheLastTransformActsFirst(t *testing.T) {
	matrix, err := svg.ParseTransform("translate(10, 20) rotate(90) scale(2)")
	require.NoError(t, err)
	got := matrix.Apply(display.Point{X: 1})
	assert.InDeltaSlice(t, []float64{10, 22}, []float64{float64(got.X), float64(got.Y)}, 1e-9)
}

func FuzzPath(f *testing.F) {
	f.Add("M0 0a5 5 30 1110 0q1 2 3 4t5 6z")
	f.Add("matrix(1 0 0 1 2 3) skewX(9)")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = svg.ParseTransform(text)
		if path, err := svg.ParsePath(text); err == nil {
			for _, point := range path.Points {
				sum := float64(point.X + point.Y)
				require.False(t, math.IsNaN(sum) || math.IsInf(sum, 0))
			}
		}
	})
}
