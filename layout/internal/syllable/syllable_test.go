package syllable_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/layout/internal/syllable"
)

// The divisions are model-labelled.
func TestBreaksLieBetweenSyllables(t *testing.T) {
	for _, divided := range []string{
		"plain",
		"ສະ|ບາຍ|ດີ", "ຂອບ|ໃຈ|ຫຼາຍ", "ເມືອງ|ຫລວງ|ພະ|ບາງ", "ໂຮງ|ຮຽນ|ຂອງ|ເຮົາ", "ມີ|ໝາກ|ໄມ້",
		"ကျေး|ဇူး|တင်|ပါ|တယ်။", "မင်္ဂ|လာ|ပါ", "ကမ္ဘာ|ကြီး",
		"ភា|សា|ខ្មែរ", "កម្ពុ|ជា", "សា|លា|រៀន",
		"ภา|ษา|ไทย",
		"ភាសា\u200b|ខ្មែរ",
	} {
		text := strings.ReplaceAll(divided, "|", "")
		var parts []string
		start := 0
		for _, end := range append(syllable.Breaks(text), len(text)) {
			parts = append(parts, text[start:end])
			start = end
		}
		assert.Equal(t, divided, strings.Join(parts, "|"))
	}
}
