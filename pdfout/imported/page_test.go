package imported_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

func file(page, trailer string) []byte { return source{page: page, trailer: trailer}.bytes() }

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

func TestASmallFileCannotAskForMuch(t *testing.T) {
	packed := func(entries, data string) string {
		return streamOf(entries+"/Filter/FlateDecode", string(pdf.Thorough.Deflate(nil, []byte(data))))
	}
	// Each expression names the next twice.
	doubling := []string{"<</Type/OCMD/VE 6 0 R>>"}
	for i := range 60 {
		doubling = append(doubling, fmt.Sprintf("[/And %d 0 R %[1]d 0 R]", 7+i))
	}
	for name, s := range map[string]source{
		"a stream that unpacks": {content: packed("", strings.Repeat(" ", 30<<20))},
		"one stream many times": {
			page:    "/Contents[" + strings.Repeat("4 0 R ", 100) + "]",
			content: packed("", strings.Repeat(" ", 1<<20)),
		},
		"one long array many times": {
			page:    "/Annots[" + strings.Repeat("5 0 R ", 5000) + "]",
			objects: []string{"<</F 4/Subtype/Ink/InkList[[" + strings.Repeat("1 ", 5000) + "]]>>"},
		},
		"a layer's condition": {
			catalog: "/OCProperties<<>>",
			page:    "/Resources<</Properties<</A 5 0 R>>>>",
			content: streamOf("", "/OC/A BDC EMC"),
			objects: doubling,
		},
		"the values of a field": {
			page:    "/Annots[<</Subtype/Widget/FT/Tx/Rect[0 0 9 9]/V(x)/DA 5 0 R>>]",
			objects: []string{packed("", strings.Repeat("1 ", 1<<20)+"g")},
		},
	} {
		_, err := firstPage(s.bytes())
		assert.ErrorContains(t, err, "more than the limit", name)
	}
}

func TestAPageThatOneDocumentCannotAffordServesTheNext(t *testing.T) {
	content := streamOf("/Filter/FlateDecode", string(pdf.Thorough.Deflate(nil, make([]byte, 4<<20))))
	f, err := imported.Open(source{content: content}.bytes(), budget.Room{Bytes: 1 << 20})
	require.NoError(t, err)
	for range 10 {
		_, err = f.Page(1, budget.Room{Bytes: 8 << 20})
		require.ErrorIs(t, err, budget.ErrMemory)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = f.Page(1, budget.Room{Context: ended})
	require.ErrorIs(t, err, context.Canceled)
	page, err := f.Page(1, budget.Room{Bytes: 16 << 20})
	require.NoError(t, err)
	assert.Less(t, page.Bytes, 1<<20)
}

func FuzzOpen(f *testing.F) {
	letterhead, err := os.ReadFile("../../examples/mailmerge/letterhead.pdf")
	require.NoError(f, err)
	f.Add(letterhead)
	f.Add(file("/Annots[<</F 4/Rect[0 0 5 5]/AP<</N 4 0 R>>>>]/Resources<</A(x\\)y)/B<4a>/C#20 1 0 R>>", "/Prev 9"))
	f.Add(layered("/OFF[5 0 R]", "", `/OC/A BDC BI ID x EI (a)Tj 1 2(b)" /P Do EMC(c)Tj`).bytes())
	f.Add(withField("/NeedAppearances true", `/FT/Ch/Opt[[(a)<62>]]/V(a\12)/MK<</R 90/BC[0]>>`).bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if page, err := firstPage(data); err == nil {
			width, height := page.Size()
			assert.Positive(t, float64(min(width, height)))
		}
	})
}
