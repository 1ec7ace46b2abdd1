package imported_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// layered has the layers A, B and C, as objects 5 to 7. Its own objects follow them.
func layered(config, resources, content string, objects ...string) source {
	return source{
		catalog: "/OCProperties<</OCGs[5 0 R 6 0 R 7 0 R]/D<<" + config + ">>>>",
		page:    "/Resources<</Properties<</A 5 0 R/B 6 0 R/C 7 0 R/M 8 0 R>>" + resources + ">>",
		content: streamOf("", content),
		objects: append([]string{"<</Type/OCG>>", "<</Type/OCG>>", "<</Type/OCG/Usage<</View<</ViewState/OFF>>>>>>"}, objects...),
	}
}

func TestALayerIsShownAsTheFileOpens(t *testing.T) {
	const onlyB = "/OFF[5 0 R]"
	for _, c := range []struct {
		config, layer, membership string
		isShown                   bool
	}{
		{"", "A", "", true},
		{onlyB, "A", "", false},
		{onlyB, "B", "", true},
		{"/BaseState/OFF/ON[6 0 R]", "A", "", false},
		{"/BaseState/OFF/ON[6 0 R]", "B", "", true},
		{"", "C", "", true},
		{"/AS[<</Event/View/Category[/View]/OCGs[7 0 R]>>]", "C", "", false},
		{onlyB, "M", "/OCGs[5 0 R 6 0 R]", true},
		{onlyB, "M", "/OCGs 5 0 R", false},
		{onlyB, "M", "/OCGs[5 0 R 6 0 R]/P/AllOn", false},
		{onlyB, "M", "/OCGs[5 0 R 6 0 R]/P/AnyOff", true},
		{onlyB, "M", "/OCGs[5 0 R 6 0 R]/P/AllOff", false},
		{onlyB, "M", "/VE[/And 6 0 R[/Not 5 0 R]]", true},
		{onlyB, "M", "/VE[/Or 5 0 R[/Not 6 0 R]]", false},
	} {
		content := "/OC/" + c.layer + " BDC BT(draft)Tj ET EMC BT(after)Tj ET"
		got := layered(c.config, "", content, "<</Type/OCMD"+c.membership+">>").copied(t)
		if c.isShown {
			assert.Contains(t, got, "draft", c)
		} else {
			assert.NotContains(t, got, "draft", c)
		}
		assert.Contains(t, got, "after", c)
		assert.NotContains(t, got, "BDC", c)
	}
}

func TestAHiddenLayerLosesOnlyItsPainting(t *testing.T) {
	for content, want := range map[string]string{
		"/OC/A BDC 1 0 0 rg 0 0 5 5 re W f EMC 1 1 2 2 re f":       "/Layer BMC 1 0 0 rg 0 0 5 5 re W n EMC 1 1 2 2 re f",
		"/OC/A BDC/Span<</ActualText(x EMC)>>BDC EMC/S sh EMC f":   "/Layer BMC /Layer BMC EMC EMC f",
		"/OC/A BDC BI/W 2/H 1 ID (\xff EI\xff EI EMC S":            "/Layer BMC EMC S",
		`BT/OC/A BDC(a)' 1 2(b)" EMC 0 9 Td(c)Tj ET`:               "BT /Layer BMC T* 1 Tw 2 Tc T* EMC 0 9 Td(c)Tj ET",
		"1 Tr q 2 Tr Q BT/OC/A BDC(a)Tj EMC(c)Tj ET":               "BT /Layer BMC 3 Tr (a)Tj 1 Tr EMC(c)Tj ET",
		"/OC/B BDC(/OC/A BDC)Tj/OC/A BDC(no)Tj EMC T*(yes)Tj EMC ": "/Layer BMC (/OC/A BDC)Tj /Layer BMC EMC T*(yes)Tj EMC",
	} {
		assert.Contains(t, layered("/OFF[5 0 R]", "", content).copied(t), want)
	}
}

func TestLayersReachFormsPicturesAndAnnotations(t *testing.T) {
	s := layered("/OFF[5 0 R]", "/XObject<</P 9 0 R/Q 10 0 R/R 11 0 R/S 12 0 R>>", "/P Do/Q Do/R Do/OC/A BDC/S Do EMC",
		"null",
		streamOf("/Subtype/Image/OC 5 0 R", "secret"),
		streamOf("/Subtype/Form/OC 6 0 R", "(open)Tj"),
		streamOf("/Subtype/Form/Resources<</Properties<</X 5 0 R>>>>", "/OC/X BDC(secret)Tj EMC T*(inner)Tj"),
		streamOf("/Subtype/Image", "secret"),
		streamOf("/BBox[0 0 1 1]", "(secret)Tj"),
	)
	s.page += "/Annots[<</Subtype/Stamp/F 4/OC 5 0 R/Rect[0 0 9 9]/AP<</N 13 0 R>>>>]"
	got := s.copied(t)
	assert.Contains(t, got, "open")
	assert.Contains(t, got, "inner")
	assert.NotContains(t, got, "secret")
	assert.NotContains(t, got, "/OC ")
}
