package imported_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
)

// file makes a PDF of one page. The page inherits its media box.
func file(page, trailer string) []byte {
	text, table := "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 200 100]>>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R" + page + ">>", "<</Length 12>>\nstream\n0 0 9 9 re f\nendstream",
	} {
		table += fmt.Sprintf("%010d 00000 n \n", len(text))
		text += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size 5/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", text, table, trailer, len(text))
}

func firstPage(data []byte) (*imported.Page, error) {
	f, err := imported.Open(data)
	if err != nil {
		return nil, err
	}
	return f.Page(1)
}

func TestAPageHasTheSizeThatAViewerShows(t *testing.T) {
	for entries, want := range map[string][2]display.Pt{
		"": {200, 100}, "/Rotate 90": {100, 200}, "/Rotate -180": {200, 100}, "/CropBox[50 90 10 10]": {40, 80}, "/UserUnit 2": {400, 200},
	} {
		page, err := firstPage(file(entries, ""))
		require.NoError(t, err, entries)
		width, height := page.Size()
		assert.Equal(t, want, [2]display.Pt{width, height}, entries)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"encrypted":          file("", "/Encrypt<<>>"),
		"its end is missing": file("", "")[:200],
		"list of pages":      file("/Kids[2 0 R]", ""),
		"damaged":            file("/Resources "+strings.Repeat("[", 5000), ""),
		"claims to be":       file("/UserUnit 99999999", ""),
	} {
		_, err := firstPage(data)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzOpen(f *testing.F) {
	letterhead, err := os.ReadFile("../../examples/mailmerge/letterhead.pdf")
	require.NoError(f, err)
	f.Add(letterhead)
	f.Add(file("/Annots[<</F 4/Rect[0 0 5 5]/AP<</N 4 0 R>>>>]/Resources<</A(x\\)y)/B<4a>/C#20 1 0 R>>", "/Prev 9"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if page, err := firstPage(data); err == nil {
			width, height := page.Size()
			assert.Positive(t, float64(min(width, height)))
		}
	})
}
