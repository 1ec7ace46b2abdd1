//go:build external

package typeset_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset"
)

func TestEmojiConformAndExtract(t *testing.T) {
	t.Parallel()
	const text = "Go 🚀 👍🏽 👨\u200d👩\u200d👧 🇯🇵 1\ufe0f\u20e3 ⚠\ufe0f on"
	folder := t.TempDir()
	standards := pdfout.A2b | pdfout.UA1
	for name, pdf := range map[string]typeset.PDF{"screen": conforming(standards), "press": forPress(t, standards|pdfout.X4)} {
		template, err := typeset.ByDocument(typeset.Options{PDF: pdf})
		require.NoError(t, err)
		// Debian's Noto Color Emoji has bitmaps.
		for _, family := range []string{"emoji", "Noto Color Emoji"} {
			xml := fmt.Sprintf(`<document font="serif, %s"><title>Fun</title><p>%s</p></document>`, family, text)
			path := filepath.Join(folder, name+" "+family+".pdf")
			_, err := template.RenderFile(t.Context(), path, typeset.Job{Path: "doc.xml", XML: []byte(xml), Strict: true})
			require.NoError(t, err)
			assert.Contains(t, outputOf(t, "pdftotext", path, "-"), text, path)
		}
	}
	requireValid(t, folder, map[string]int{"2b": 4, "ua1": 4})
}
