package typeset_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// formWith makes a PDF whose one page has a field, and leaves it to the viewer to show the value.
func formWith(field string) string {
	var text, table strings.Builder
	text.WriteString("%PDF-1.7\n")
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R/AcroForm<</NeedAppearances true>>>>",
		"<</Type/Pages/Kids[3 0 R]/Count 1>>",
		"<</Type/Page/MediaBox[0 0 300 100]/Annots[<</Subtype/Widget/FT/Tx/F 4/Rect[50 40 150 60]" + field + ">>]>>",
	} {
		fmt.Fprintf(&table, "%010d 00000 n \n", text.Len())
		fmt.Fprintf(&text, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n1 3\n%strailer\n<</Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", &text, &table, text.Len())
}

func TestTheValueOfAnImportedFieldIsSetInItsBox(t *testing.T) {
	const long = "Wm. Wordsworth-Mwamba of Grasmere"
	for field, want := range map[string]string{
		"/DA(/Helv 9 Tf)/V<FEFF014100F30064017A>": "Łódź",
		"/DA(/Helv 0 Tf)/V(" + long + ")":         long,
	} {
		got, err := setIn(t, folderOf(t, map[string]string{"form.pdf": formWith(field)}), `<img src="form.pdf" color="red"/>`)
		require.NoError(t, err)
		list := got.list(0)
		require.Len(t, list.Pictures, 1)
		run := &list.Runs[0]
		glyphs := list.GlyphsOf(run)
		assert.Equal(t, want, string(list.TextOf(run)))
		assert.Equal(t, "LiberationSans", run.Face.Name)
		assert.Zero(t, run.Color)
		assert.Less(t, float64(run.Origin.X)+float64(glyphs[len(glyphs)-1].X)+float64(run.Size)/2, 100.0)
	}
}

func TestAPictureWithADamagedProfileIsShownWithAWarning(t *testing.T) {
	photo, err := os.ReadFile("../internal/images/testdata/profile.jpg")
	require.NoError(t, err)
	folder := folderOf(t, map[string]string{"a.jpg": strings.Replace(string(photo), "acsp", "....", 1)})
	got, err := setIn(t, folder, `<img src="a.jpg"/>`)
	require.NoError(t, err)
	assert.Len(t, got.list(0).Pictures, 1)
	require.Len(t, got.warnings, 1)
	assert.ErrorContains(t, got.warnings[0], "a.jpg: its colour profile is left out")
}
