package style

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
)

func TestSheetsShareStylesUntilTheCacheIsFull(t *testing.T) {
	cache := NewCache(fonts.NewLibrary(fonts.Options{NoSystemFonts: true}))
	withWidows := func(s *Sheet, widows int) *Computed {
		computed, err := s.Derive(nil, &content.Style{Widows: content.Set(widows)}, diag.Pos{})
		require.NoError(t, err)
		return computed
	}
	early, filling := cache.NewSheet(), cache.NewSheet()
	first := withWidows(early, 0)
	assert.Same(t, first, withWidows(filling, 0))
	for widows := range mostCached {
		withWidows(filling, widows)
	}
	assert.Same(t, first, withWidows(early, 0), "a sheet keeps its styles to its end")
	assert.Equal(t, 1, early.Count(), "and counts only its own")
	assert.NotSame(t, first, withWidows(cache.NewSheet(), 0))
}
