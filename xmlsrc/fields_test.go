package xmlsrc_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

func TestPackingKeepsWhatIsKnownOfJSON(t *testing.T) {
	doc, _, err := trickling("d.json", `{"paid":false,"note":null,"notes":"x"}`).Read()
	require.NoError(t, err)
	copied, err := doc.Pack().Unpack(nil)
	require.NoError(t, err)

	record, knowsNone := copied.Element(), func(string) bool { return false }
	assert.True(t, record.IsObject())
	assert.True(t, record.FirstChild().IsFalse())
	assert.Empty(t, record.Meant("note", xmlsrc.AmongChildren, knowsNone), "a null is in the data")
	assert.Equal(t, "notes", record.Meant("ntoes", xmlsrc.AmongChildren, knowsNone))
}

func TestFalseHasAnotherDigestThanItsText(t *testing.T) {
	boolean, _, err := trickling("d.json", `{"paid":false}`).Read()
	require.NoError(t, err)
	text, _, err := trickling("d.json", `{"paid":"false"}`).Read()
	require.NoError(t, err)
	assert.NotEqual(t, boolean.Digest(), text.Digest())
}
