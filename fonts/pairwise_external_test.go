//go:build external

package fonts

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPlainWordsOfSystemFontsShapeAsHarfBuzzShapesThem(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "fc-list", "--format=%{family[0]}\n", ":lang=en").Output()
	require.NoError(t, err)
	library, compared := NewLibrary(Options{}), 0
	for _, family := range slices.Compact(slices.Sorted(strings.Lines(string(out)))) {
		// Some of what fontconfig lists is in formats that are not read here.
		if font, err := library.Select(Query{Family: strings.TrimSpace(family)}); err == nil {
			t.Logf("%s: %.2f", font.Face.Name, comparePairwise(t, font, Shaping{Language: "en"}, 3000))
			compared++
		}
	}
	require.Positive(t, compared)
}
