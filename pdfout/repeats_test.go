package pdfout_test

import (
	"bytes"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
)

func TestARepeatedSubsetGivesTheBytesOfAFreshOne(t *testing.T) {
	// The first two have the same glyph for different texts. The last two faces number their glyphs alike.
	samples := [][2]string{
		{"DejaVu Sans", "fi"}, {"DejaVu Sans", "\ufb01"}, {"serif", "Total"}, {"serif", "Totals"},
		{"Liberation Sans", "Total"}, {"Liberation Serif", "Total"},
	}
	var documents []*display.Document
	var want [][]byte
	library := fonts.NewLibrary(fonts.Options{NoSystemFonts: true})
	for _, sample := range samples {
		family, text := sample[0], sample[1]
		// A library of its own has other faces, of which nothing has been kept.
		want = append(want, write(t, documentOf(pageOf(line(t, bundled(t, family), 60, 0.3, text)))))
		shared := shaperFor(t, library, fonts.Query{Family: family})
		documents = append(documents, documentOf(pageOf(line(t, shared, 60, 0.3, text))))
	}
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for turn := range 5 * len(documents) {
				i := turn % len(documents)
				var got bytes.Buffer
				if assert.NoError(t, pdfout.Write(t.Context(), &got, documents[i], pdfout.Options{})) {
					assert.True(t, bytes.Equal(want[i], got.Bytes()), "%q", samples[i])
				}
			}
		})
	}
	writers.Wait()
}
