package styled

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASheetThatWasCutShortIsNotKept(t *testing.T) {
	var cache Cache
	file := sheetFile{path: "a.css"}
	cache.get(file, func() compiled { return compiled{isCutShort: true} })
	assert.Equal(t, compiled{size: 1}, cache.get(file, func() compiled { return compiled{size: 1} }))
	assert.Equal(t, compiled{size: 1}, cache.get(file, func() compiled { return compiled{size: 2} }))
}

func TestCacheCompilesOnlyWhatHasChanged(t *testing.T) {
	var cache Cache
	var compiledTexts []string
	for _, text := range []string{"a{top:1px}", "a{top:1px}", "a{top:2px}", "a{top:2px}", "", ""} {
		read := func(buffer []byte) ([]byte, error) { return append(buffer[:0], text...), nil }
		file, err := cache.read("a.css", [2]string{}, read)
		require.NoError(t, err)
		cache.get(file, func() compiled {
			compiledTexts = append(compiledTexts, file.bytes)
			return compiled{}
		})
	}
	assert.Equal(t, []string{"a{top:1px}", "a{top:2px}", ""}, compiledTexts)
}
