package imported_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
)

// withField has one field, whose parent is object 5. Object 6 is an appearance.
func withField(form, field string) source {
	return source{
		catalog: "/AcroForm<</DA(/Helv 9 Tf 0 g)/DR<</Font<</X<</BaseFont/Courier-Bold>>>>>>" + form + ">>",
		page:    "/Annots[<</Subtype/Widget/Rect[10 60 110 80]" + field + ">>]",
		objects: []string{"<</FT/Tx/V(Inherited)>>", streamOf("/BBox[0 0 1 1]", "(stored)Tj")},
	}
}

func TestTheValuesThatAViewerWouldSet(t *testing.T) {
	for field, want := range map[string]string{
		`/FT/Tx/V(Ahab \(Capt.\) \240\351)`:             "Ahab (Capt.) €é",
		"/FT/Tx/V<FEFF0141 00F3 0064 017A>":             "Łódź",
		`/FT/Tx/Ff 4096/V(a\r\nb\rc)`:                   "a/b/c",
		`/FT/Tx/V(a\nb)`:                                "a b",
		"/FT/Tx/Ff 8192/V(pin)":                         "***",
		"/FT/Tx/Ff 16777216/MaxLen 5/V(123)":            "1|2|3",
		"/Parent 5 0 R":                                 "Inherited",
		"/FT/Ch/Ff 131072/Opt[[(no)(Norway)](x)]/V(no)": "Norway",
		"/FT/Btn/V/Yes":                                 "✔",
		"/FT/Btn/V/Off":                                 "",
		"/FT/Btn/Ff 32768/V/Other/AS/Off":               "",
		"/FT/Btn/Ff 65536/MK<</CA(Send)>>":              "",
		"/FT/Tx/F 6/V(hidden)":                          "",
		"/FT/Tx/V(new)/AP<</N 6 0 R>>":                  "",
	} {
		var got []string
		for _, text := range withField("", field).convert(t).Texts {
			got = append(got, strings.Join(text.Lines, "/"))
		}
		assert.Equal(t, want, strings.Join(got, "|"), field)
	}
}

func TestAnAppearanceIsKeptUnlessTheFormCallsItStale(t *testing.T) {
	const field = "/FT/Tx/V(new)/AP<</N 6 0 R>>"
	assert.Contains(t, withField("", field).copied(t), "stored")
	stale := withField("/NeedAppearances true", field)
	assert.NotContains(t, stale.copied(t), "stored")
	require.Len(t, stale.convert(t).Texts, 1)
	assert.Contains(t, withField("/NeedAppearances true", "/FT/Btn/V/On/AP<</N<</On 6 0 R>>>>").copied(t), "stored")
}

func TestAValueHasTheLookAndPlaceOfItsField(t *testing.T) {
	s := withField("", "/FT/Tx/V(x)/Q 2/DA(1 0 0 rg/X 11 Tf)/MK<</BG[0.9]/BC[0 0 1]>>")
	text := s.convert(t).Texts[0]
	assert.Equal(t, []any{"monospace", true, display.Pt(11), 1.0}, []any{text.Family, text.IsBold, text.Size, text.Align})
	assert.Equal(t, display.Color{R: 255}, text.Color)
	assert.InDeltaSlice(t, []float64{1, 0, 0, 1, 10, 20}, text.Place[:], 1e-9)
	assert.Contains(t, s.copied(t), "q .9 g 10 60 m")
	assert.Contains(t, s.copied(t), "q 0 0 1 RG 1 w")

	// On a page that is turned, a field that is turned the other way reads upright.
	s = withField("", "/FT/Tx/V(x)/MK<</R 90>>")
	s.page += "/Rotate 90"
	text = s.convert(t).Texts[0]
	assert.Equal(t, [2]display.Pt{20, 100}, [2]display.Pt{text.Width, text.Height})
	assert.InDeltaSlice(t, []float64{1, 0, 0, 1, 60, 10}, text.Place[:], 1e-9)
}

func TestCommentsWithoutAnAppearanceAreDrawn(t *testing.T) {
	for annotation, want := range map[string]string{
		"/Highlight/C[1 1 0]/QuadPoints[1 9 5 9 1 3 5 3]": "1 1 0 rg 1 9 m 5 9 l 5 3 l 1 3 l h f",
		"/StrikeOut/QuadPoints[1 9 5 9 1 3 5 3]":          "1 6 m 5 6 l S",
		"/Square/IC[0]/BS<</W 2>>":                        "1 1 m 9 1 l 9 9 l 1 9 l h B",
		"/Ink/InkList[[1 1 2 2][3 3 4 4]]":                "1 1 m 2 2 l 3 3 m 4 4 l S",
	} {
		assert.Contains(t, source{page: "/Annots[<</F 4/Rect[0 0 10 10]/Subtype" + annotation + ">>]"}.copied(t), want)
	}
	note := source{page: "/Annots[<</F 4/Rect[0 0 90 30]/Subtype/FreeText/Contents(Seen)>>]"}
	assert.Equal(t, []string{"Seen"}, note.convert(t).Texts[0].Lines)
}
