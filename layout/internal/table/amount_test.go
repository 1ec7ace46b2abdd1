package table

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzAmount checks that a total, written the way of an amount, reads back as that amount.
func FuzzAmount(f *testing.F) {
	for _, text := range []string{"1,234.50", "(£12)", "1.234,56 €", "12,34,567", "-.5", "12,–", "1 000", "Fr.5"} {
		f.Add(text, true)
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, hasComma bool) {
		sign := map[bool]string{false: ".", true: ","}[hasComma]
		read, ok := readAmount(text, sign)
		if !ok || len(text) > mostDigits/2 {
			return
		}
		a := account{places: len(read.fraction), sign: sign, grouping: read.grouping, negative: amount{before: "-"}}
		value := read.scaled(new(big.Int), a.places)
		again, ok := readAmount(a.total(value).Text, sign)
		require.True(t, ok)
		require.Equal(t, value.String(), again.scaled(new(big.Int), a.places).String())
	})
}
