package jisx0213

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"
)

func TestCharacter(t *testing.T) {
	for place, want := range map[[3]int]string{
		{1, 9, 63}: "é", {1, 2, 22}: "〻", {1, 4, 87}: "か\u309a", {2, 1, 1}: "𠂉",
		{1, 1, 0}: "", {1, 1, 95}: "", {2, 2, 1}: "", {3, 1, 1}: "",
	} {
		assert.Equal(t, want, Character(place[0], place[1], place[2]), place)
	}
}

func TestTheCommonKanjiAreThoseOfJISX0208(t *testing.T) {
	const firstRow, lastFullRow, offset = 16, 46, 0xa0
	for row := firstRow; row <= lastFullRow; row++ {
		for cell := 1; cell <= 94; cell++ {
			want, err := japanese.EUCJP.NewDecoder().Bytes([]byte{byte(offset + row), byte(offset + cell)})
			require.NoError(t, err)
			require.Equal(t, string(want), Character(1, row, cell))
		}
	}
}
