//go:build external

package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAScannerReadsAnyTextFromAQRCode(t *testing.T) {
	for level, text := range map[string]string{
		"L": "Jürgen Weiß", "M": "0123456789012", "Q": "東京 € " + strings.Repeat("Łódź ", 60) + "end", "H": "HC-0141 $5",
	} {
		workIn(t, map[string]string{"d.xml": `<document paper="A6"><barcode width="60mm" level="` + level + `">` + text + `</barcode></document>`})
		require.Equal(t, 0, kitty(t, "build d.xml", "").code)
		outputOf(t, "pdftoppm -png -r 300 -singlefile d.pdf d")
		assert.Equal(t, text+"\n", outputOf(t, "zbarimg -q --raw --nodbus d.png"))
	}
}
