package pdfout

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheOwnProfileReadsBack(t *testing.T) {
	read, err := readProfile(sRGB().data)
	require.NoError(t, err)
	assert.Equal(t, sRGB(), read)
	_, err = readProfile(sRGB().data[:300])
	assert.ErrorContains(t, err, "cut short")
}

func FuzzReadProfile(f *testing.F) {
	f.Add(sRGB().data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := readProfile(data); err == nil {
			assert.True(t, p.name != "" && utf8.ValidString(p.name))
		}
	})
}
