package gs1

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryIdentifierHasItsParts(t *testing.T) {
	for _, r := range identifiers() {
		require.NotEmpty(t, r.parts, r.first)
		for _, p := range r.parts {
			assert.NotEmpty(t, p.characters, r.first)
			assert.Positive(t, p.most, r.first)
			assert.Contains(t, []string{"", "check", "yymmd0", "yymmdd", "yyyymmdd", "hhmm", "yesno"}, p.check, r.first)
		}
	}
}

func TestOnlyPredefinedLengthsGoWithoutASeparator(t *testing.T) {
	elements, err := Parse("(3103)000500(422)756(10)AB(17)270331(21)1")
	require.NoError(t, err)
	assert.Equal(t, "^3103000500422756^10AB^17270331211", Join(elements, "^"))
}
