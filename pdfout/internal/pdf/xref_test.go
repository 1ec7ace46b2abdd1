package pdf

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCompactingChangesNoByte(t *testing.T) {
	fileOf := func(compacts bool) []byte {
		var out bytes.Buffer
		f := NewFile(&out, Thorough, "1.7")
		random := rand.New(rand.NewPCG(1, 2))
		root := f.Reserve()
		var waiting []Ref
		for i := range 5000 {
			waiting = append(waiting, f.Reserve())
			for len(waiting) > 0 && random.IntN(2) == 0 {
				if i%7 == 0 {
					f.Stream(waiting[0], new(Buffer), []byte("data"))
				} else {
					f.Object(waiting[0], new(Buffer).Int(i))
				}
				waiting = waiting[1:]
			}
			if compacts && i%300 == 0 {
				f.Compact()
			}
		}
		f.Object(root, new(Buffer).Raw("<<>>"))
		require.NoError(t, f.Close(root, root))
		return out.Bytes()
	}
	assert.True(t, bytes.Equal(fileOf(false), fileOf(true)))
}
