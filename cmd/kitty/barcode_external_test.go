//go:build external

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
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

var payloads = flag.Int("payloads", 3, "how many random texts of each type of barcode are read back")

// scanned returns the bytes of the symbol in a picture, and the identifier that tells GS1 data from other text.
func scanned(t *testing.T, picture, format string) (data, identifier string) {
	t.Helper()
	reader := "ZXingReader -noscale -format " + format + " "
	_, after, _ := strings.Cut(outputOf(t, reader+picture), "Identifier:")
	identifier, _, _ = strings.Cut(strings.TrimSpace(after), "\n")
	return outputOf(t, reader+"-bytes "+picture), identifier
}

func TestAScannerReadsEveryTypeFromThePage(t *testing.T) {
	const gs1, gs1Data = "(01)0950110153000(10)AB-123(17)270331", "010950110153000310AB-123\x1d17270331"
	for _, c := range []struct{ attributes, text, format, want, identifier string }{
		{`type="ean13"`, "400638133393", "EAN-13", "4006381333931", "]E0"},
		{`type="ean8"`, "9638507", "EAN-8", "96385074", "]E4"},
		{`type="upca"`, "03600029145", "UPC-A", "036000291452", "]E0"},
		{`type="code128"`, "Hc-0141", "Code128", "Hc-0141", "]C0"},
		{`type="gs1-128" module="0.33mm"`, gs1, "Code128", gs1Data, "]C1"},
		{`type="code39" check="yes"`, "CODE39", "Code39", "CODE39W", "]A0"},
		{`type="itf"`, "1540014128876", "ITF", "15400141288763", "]I1"},
		// The reader looks for Data Matrix and Aztec only in the middle of a picture.
		{`type="datamatrix" module="1mm" height="52mm"`, "Grüße", "DataMatrix", "Gr\xfc\xdfe", "]d1"},
		{`type="datamatrix" module="1mm" height="52mm"`, gs1, "DataMatrix", gs1Data, "]d2"},
		{`type="pdf417"`, "M1DOE/JANE é", "PDF417", "M1DOE/JANE \xe9", "]L2"},
		{`type="aztec" module="1mm" height="52mm"`, "Seat 14C", "Aztec", "Seat 14C", "]z0"},
		{`type="qr"`, "https://example.org/", "QRCode", "https://example.org/", "]Q1"},
	} {
		page := fmt.Sprintf(`<document paper="130mm 70mm" margin="5mm"><footer/><barcode %s>%s</barcode></document>`,
			c.attributes, c.text)
		workIn(t, map[string]string{"d.xml": page})
		require.Equal(t, outcome{}, kitty(t, "build d.xml --strict", ""))
		require.Equal(t, outcome{}, kitty(t, "build d.xml -o own.png --dpi 300", ""))
		outputOf(t, "pdftoppm -png -r 300 -singlefile d.pdf poppler")
		for _, picture := range []string{"poppler.png", "own.png"} {
			data, identifier := scanned(t, picture, c.format)
			assert.Equal(t, c.want, data, c.attributes)
			assert.Equal(t, c.identifier, identifier, c.attributes)
		}
		if c.identifier == "]d1" {
			assert.Equal(t, c.want, outputOf(t, "dmtxread -N1 poppler.png"))
		}
	}
}

// randomText has runs of characters from each alphabet, so that an encoder keeps changing its mode.
func randomText(random *rand.Rand, alphabets []string, longest int) string {
	length := 1 + random.IntN(1+random.IntN(longest))
	var text []rune
	for len(text) < length {
		alphabet := []rune(alphabets[random.IntN(len(alphabets))])
		for range 1 + random.IntN(1+random.IntN(40)) {
			text = append(text, alphabet[random.IntN(len(alphabet))])
		}
	}
	return string(text[:length])
}

func TestAScannerReadsRandomTexts(t *testing.T) {
	const digits, capitals = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	ascii := []string{digits, capitals, "abcdefghijklmnopqrstuvwxyz ", "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", "\r\n\t\x1e\x01., "}
	latin1 := append([]string{"äöüßéÿÃ©\u00a0"}, ascii...)
	for _, c := range []struct {
		kind, format string
		alphabets    []string
		longest      int
	}{
		{"code128", "Code128", ascii, 40},
		{"code39", "Code39", []string{digits, capitals, "-. $/+%"}, 30},
		{"datamatrix", "DataMatrix", latin1, 900},
		{"pdf417", "PDF417", latin1, 700},
		{"aztec", "Aztec", latin1, 1200},
	} {
		t.Run(c.kind, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for range *payloads {
				text := randomText(random, c.alphabets, c.longest)
				// A module is three pixels, and the page is all that the reader is to look at.
				layout := fmt.Sprintf(`page({ paper: "650pt 170pt", margin: 10 });
					rule("a") { => barcode({ type: %q, module: 1, height: 145, caption: false, gs1: false }, "%s") };`,
					c.kind, escaped(text))
				workIn(t, map[string]string{"d.xml": "<a/>", "d.klt": layout})
				require.Equal(t, outcome{}, kitty(t, "build d.xml --layout d.klt -o d.png --dpi 216", ""))
				want, err := charmap.ISO8859_1.NewEncoder().String(text)
				require.NoError(t, err)
				assert.Equal(t, want, outputOf(t, "ZXingReader -noscale -ispure -bytes -format "+c.format+" d.png"))
			}
		})
	}
}

func escaped(text string) string {
	var out strings.Builder
	for _, c := range text {
		fmt.Fprintf(&out, `\u%04x`, c)
	}
	return out.String()
}

func TestAScannerReadsThePaymentCodes(t *testing.T) {
	workIn(t, map[string]string{"d.xml": `<document paper="A4">
		<p><sepa-code name="Jürgen Weiß" iban="de89 3704 0044 0532 0130 00" amount="12.5" message="No.&#10;141"/></p>
		<swiss-bill iban="CH44 3199 9123 0008 8901 2" amount="1949.7" reference="21000000000313947143000901">
			<creditor name="Müller AG" street="Seestrasse" number="12" postcode="8002" town="Zürich" country="ch"/>
		</swiss-bill></document>`})
	require.Equal(t, outcome{}, kitty(t, "build d.xml --strict", ""))
	outputOf(t, "pdftoppm -png -r 200 d.pdf d")
	sepa, _ := scanned(t, "d-1.png", "QRCode")
	assert.Equal(t, "BCD\n002\n1\nSCT\n\nJürgen Weiß\nDE89370400440532013000\nEUR12.50\n\n\nNo. 141", sepa)
	swiss, _ := scanned(t, "d-2.png", "QRCode")
	assert.Equal(t, []string{
		"SPC", "0200", "1", "CH4431999123000889012", "S", "Müller AG", "Seestrasse", "12", "8002", "Zürich", "CH",
		"", "", "", "", "", "", "", "1949.70", "CHF", "", "", "", "", "", "", "",
		"QRR", "210000000003139471430009017", "", "EPD",
	}, strings.Split(swiss, "\n"))
}
