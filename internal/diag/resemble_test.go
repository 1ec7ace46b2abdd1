package diag_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/internal/diag"
)

func TestResemblance(t *testing.T) {
	for want, pairs := range map[diag.Likeness][][2]string{
		diag.Slip: {
			{"nmae", "name"}, {"adress", "address"}, {"unit_price", "UnitPrice"}, //nolint:misspell // These are the slips.
			{"ID", "id"}, {"amoun", "amount"}, {"größe", "gröse"},
		},
		diag.Akin: {
			{"item", "items"}, {"payer", "payee"}, {"nam", "name"},
			{"qy", "qty"}, {"referance_nr", "reference_no"},
		},
		diag.Unlike: {
			{"tax", "fax"}, {"line1", "line2"}, {"address", "address2"},
			{"due", "date"}, {"th", "td"}, {"minPrice", "maxPrice"},
		},
	} {
		for _, pair := range pairs {
			assert.Equal(t, want, diag.Resemblance(pair[0], pair[1]), pair)
			assert.Equal(t, want, diag.Resemblance(pair[1], pair[0]), pair)
		}
	}
}
