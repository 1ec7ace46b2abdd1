package woff

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzRestoreOutlines reaches what a fuzzer of whole files cannot, since those have it compressed.
func FuzzRestoreOutlines(f *testing.F) {
	oneTriangle := []byte{
		0, 0, 0, 0, 0, 1, 0, 0, // The version, one glyph, and the format of the offsets.
		0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, // The streams' sizes.
		0, 1, 3, 1, 11, 0, 9, 9, 9, 0, 0, 0, 0, 0,
	}
	_, err := restoreOutlines(oneTriangle)
	require.NoError(f, err)
	f.Add(oneTriangle)
	f.Fuzz(func(t *testing.T, data []byte) {
		const mostGrowth = 10
		restored, _ := restoreOutlines(data)
		require.LessOrEqual(t, len(restored.glyf), mostGrowth*len(data))
	})
}
