//go:build external

package typeset_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/typeset"
)

// withoutDirections drops the marks that poppler puts round text that runs to the left.
func withoutDirections(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
}

func TestTextExtractsAsItWasWrittenInEveryScript(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{})
	require.NoError(t, err)
	for attributes, text := range map[string]string{
		`font="Noto Serif"`:                          "Affluent office, cafe\u0301 To\u0328\u0304",
		`font="Noto Naskh Arabic" lang="ar"`:         "السلام عليكم لا إله السَّلام",
		`font="Noto Serif Hebrew" lang="he"`:         "שָׁלוֹם עולם",
		`font="Noto Serif Devanagari" lang="hi"`:     "हिन्दी किताब कर्म",
		`font="Noto Serif Tamil" lang="ta"`:          "கொடுத்த மனிதப்",
		`font="Noto Serif Thai" lang="th"`:           "น้ำที่ป่า",
		`lang="ko"`:                                  "모든 인간은 태어날 때부터",
		`lang="ja"`:                                  "「吾輩は猫である。」葛\U000e0100飾",
		`lang="ja" writing="vertical"`:               "「吾輩は猫である。」全13章",
		`font="Inter" weight="650" slant="italic"`:   "Variable office",
		`font="sans" features="smcp" weight="black"`: "Small Capitals",
	} {
		pdf := filepath.Join(t.TempDir(), "out.pdf")
		xml := fmt.Sprintf(`<document %s><footer/><p>%s</p></document>`, attributes, text)
		_, err := template.RenderFile(t.Context(), pdf, typeset.Job{XML: []byte(xml), Strict: true})
		require.NoError(t, err, attributes)
		// Poppler ends its line after characters that are set together.
		extracted := strings.NewReplacer("\n", "", "\f", "").Replace(withoutDirections(outputOf(t, "pdftotext", pdf, "-")))
		assert.Equal(t, norm.NFC.String(text), norm.NFC.String(extracted), attributes)
	}
}

func TestThaiLinesEndWithoutHyphens(t *testing.T) {
	template, err := typeset.ByDocument(typeset.Options{})
	require.NoError(t, err)
	var xml strings.Builder
	for width := 20; width < 90; width += 3 {
		fmt.Fprintf(&xml, `<div width="%dpt"><p>ที่มีอาหารตนเองของเดียวกันว่า (มีอาหาร) ของเดียวกัน,ว่าการ</p></div>`, width)
	}
	pdf := filepath.Join(t.TempDir(), "out.pdf")
	job := typeset.Job{XML: []byte(`<document lang="th">` + xml.String() + `</document>`), Draft: true}
	_, err = template.RenderFile(t.Context(), pdf, job)
	require.NoError(t, err)
	text := outputOf(t, "pdftotext", "-raw", pdf, "-")
	assert.Contains(t, text, "อาหาร")
	assert.NotContains(t, text, "-")
}
