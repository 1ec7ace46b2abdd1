package fonts

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// comparePairwise shapes random words both ways, and returns the share that the quick way took.
func comparePairwise(t *testing.T, font *Font, shaping Shaping, words int) float64 {
	s, err := font.Shaper(shaping)
	require.NoError(t, err)
	s.quick.misses.Store(wordsBeforeSurvey)
	alphabets := [][]rune{[]rune("etaoinshrdlucmfwypvbgkjqxzTAVWY.,’"), []rune("0123456789.,-/:€"), []rune(extraLetters + ` !"#$%&'()*+-<=>?@[\]^_{|}~fijlQJ1`)}
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for i := range words {
		text, alphabet := make([]rune, 1+random.IntN(8)), alphabets[i%len(alphabets)]
		for j := range text {
			text[j] = alphabet[random.IntN(len(alphabet))]
		}
		quick, slow := &Word{Text: string(text)}, &Word{Text: string(text)}
		if s.shapePairwise(quick, nil) {
			taken++
			require.NoError(t, s.shapeFully(slow, 0, len(slow.Text)))
			require.Equal(t, slow, quick, "%s with %+v", font.Face.Name, shaping)
		}
	}
	return float64(taken) / float64(words)
}

func TestPlainWordsShapeAsHarfBuzzShapesThem(t *testing.T) {
	library := NewLibrary(Options{NoSystemFonts: true})
	for _, query := range []Query{{}, {Italic: true}, {Weight: Bold}, {Family: "sans-serif"}, {Family: "monospace"}, {Family: "DejaVu Sans"}} {
		font, err := library.Select(query)
		require.NoError(t, err)
		require.Greater(t, comparePairwise(t, font, Shaping{Language: "en"}, 1500), 0.5, font.Face.Name)
		for _, shaping := range []Shaping{{Features: "smcp, c2sc, onum"}, {Features: "frac, -liga, -kern"}, {Language: "tr"}, {Language: "ca"}} {
			comparePairwise(t, font, shaping, 600)
		}
	}
}
