package diag_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/internal/diag"
)

func TestMaskFindsAPasswordHoweverItIsWritten(t *testing.T) {
	var secrets diag.Secrets
	secrets.Add("\n a<b\"c ")
	secrets.Add("correct horse battery stäple")
	for text, want := range map[string]string{
		`cannot read a<b"c`:                "cannot read ***",
		`"\n a<b\"c " is no number`:        `"***" is no number`,
		`"correct horse batt" is too long`: `"***" is too long`,
		"correct horse battery stöple":     "***ple",
		"a correct answer":                 "a correct answer",
	} {
		assert.Equal(t, want, secrets.Mask(text))
	}
}

func TestWhatIsCitedFromUnreadDataIsMasked(t *testing.T) {
	secrets := diag.Secrets{AreInData: true}
	at := diag.NewSource("slips.json", `{"pin": Zq4711}`).At(8)
	fault := diag.Errorf(at, `expected "," or a value, found "Zq4711}"`)
	concealed := secrets.ConcealUnread(diag.List{fault})
	assert.Equal(t, `slips.json:1:9: expected "," or a value, found "***"`+"\n", concealed[0].Render())
	assert.Contains(t, fault.Message, "Zq4711", "the original may be shared with other jobs")
}
