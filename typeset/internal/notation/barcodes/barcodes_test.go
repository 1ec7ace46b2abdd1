package barcodes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/barcodes"
)

type example struct {
	options    barcodes.Options
	text, want string
}

func of(kind barcodes.Type) barcodes.Options { return barcodes.Options{Type: kind} }

func TestMissingCheckDigitsAreAdded(t *testing.T) {
	for _, c := range []example{
		{of(barcodes.EAN13), "400638133393", "4006381333931"},
		{of(barcodes.EAN13), "978-0-306-40615-7", "9780306406157"},
		{of(barcodes.EAN8), "9638507", "96385074"},
		{of(barcodes.UPCA), "03600029145", "036000291452"},
		{of(barcodes.ITF), "1540014128876", "15400141288763"},
		{of(barcodes.ITF), "123456", "123456"},
		{barcodes.Options{Type: barcodes.ITF, Check: barcodes.No}, "15400141288760", "15400141288760"},
		{barcodes.Options{Type: barcodes.Code39, Check: barcodes.Yes}, "*CODE39*", "CODE39W"},
		{of(barcodes.GS1128), "(00) 10614141123456789 (10)A\\(12)", "(00)106141411234567897(10)A(12)"},
		{of(barcodes.DataMatrix), "(01)0950110153000(17)270200", "(01)09501101530003(17)270200"},
	} {
		symbol, err := barcodes.Encode(c.text, c.options)
		require.NoError(t, err, c.text)
		assert.Equal(t, c.want, symbol.Text)
		assert.Empty(t, symbol.Warning)
	}
}

func TestAnEAN13InThePlaceOfFourteenDigitsIsDoubted(t *testing.T) {
	for kind, text := range map[barcodes.Type]string{barcodes.ITF: "4006381333931", barcodes.GS1128: "(01)4006381333931"} {
		symbol, err := barcodes.Encode(text, of(kind))
		require.NoError(t, err)
		assert.Contains(t, symbol.Warning, "write 04006381333931")
	}
}

func TestWrongTextIsRefused(t *testing.T) {
	for _, c := range []example{
		{of(barcodes.EAN13), "4006381333932", "should be 1"},
		{of(barcodes.EAN13), "4.00638E+12", "only digits"},
		{of(barcodes.UPCA), "3600029145", "has 12 digits, or 11"},
		{of(barcodes.ITF), "15400141288760", "should be 3"},
		{barcodes.Options{Type: barcodes.ITF, Check: barcodes.No}, "123", "even number"},
		{of(barcodes.Code39), "abc", "only capitals"},
		{of(barcodes.GS1128), "0109501101530003", "in parentheses"},
		{of(barcodes.GS1128), "(01)09501101530004", "in (01), the check digit"},
		{of(barcodes.GS1128), "(05)1", "(05) is not an application identifier"},
		{of(barcodes.GS1128), "(17)270230", "not a date"},
		{of(barcodes.GS1128), "(3103)12345", "must have 6 characters"},
		{of(barcodes.GS1128), "(10)(21)1", "from 1 to 20"},
		{of(barcodes.GS1128), "(10)A B", "' ' cannot stand"},
		{of(barcodes.GS1128), "(10)A(10)B", "two different values"},
		{of(barcodes.GS1128), "(91)" + strings.Repeat("1", 47), "the limit is 48"},
		{of(barcodes.DataMatrix), "(030) 1234", "set gs1 to no"},
		{of(barcodes.DataMatrix), "è", "cannot start with"},
		{of(barcodes.Aztec), "5 €", "only Latin-1"},
		{of(barcodes.PDF417), strings.Repeat("x", 2000), "too many"},
	} {
		_, err := barcodes.Encode(c.text, c.options)
		require.ErrorContains(t, err, c.want, c.text)
	}
}

func FuzzEncode(f *testing.F) {
	f.Add(uint8(barcodes.GS1128), `(01)09501101530003(7007)270101270102(10)\(1`)
	f.Add(uint8(barcodes.PDF417), "Aé1234567890123;;")
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		if symbol, err := barcodes.Encode(text, of(barcodes.Type(kind))); err == nil {
			assert.Positive(t, symbol.Columns*symbol.Rows)
		}
	})
}
