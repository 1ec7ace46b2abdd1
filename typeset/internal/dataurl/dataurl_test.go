package dataurl_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
)

func TestDecode(t *testing.T) {
	for address, want := range map[string]string{
		"data:image/png;base64,dGlkZQ==":   "tide",
		" DATA:; Base64,dGl\r\n kZQ%3D%3D": "tide",
		"data:,%3Ca w='100%'/%3E":          "<a w='100%'/>",
	} {
		assert.True(t, dataurl.Is(address), address)
		data, err := dataurl.Decode(address)
		require.NoError(t, err, address)
		assert.Equal(t, want, string(data))
	}
	assert.False(t, dataurl.Is("data/a.png"))
	for address, want := range map[string]string{"data:image/png": "no comma", "data:;base64,a*b": "damaged"} {
		_, err := dataurl.Decode(address)
		require.ErrorContains(t, err, want)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("100% <a>")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = dataurl.Decode(text)
		data, err := dataurl.Decode("data:," + url.PathEscape(text))
		require.NoError(t, err)
		assert.Equal(t, text, string(data))
	})
}
