package budget_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/budget"
)

func TestWhatIsSpentAddsUpButOnlyTheLargestLoanCounts(t *testing.T) {
	memory := budget.New(1 << 20)
	for _, bytes := range []int64{100, 300, 200} {
		require.NoError(t, memory.Spend(bytes))
		require.NoError(t, memory.Borrow(bytes))
	}
	assert.EqualValues(t, 600+300, memory.Used())
	require.EqualError(t, memory.Borrow(1<<20), "the document needs more memory than the limit of 1 MB")
}

func TestABufferIsRefusedBeforeItGrows(t *testing.T) {
	var buffer bytes.Buffer
	_, err := budget.New(1000).Buffer(&buffer).Write(make([]byte, 1000))
	require.ErrorIs(t, err, budget.ErrMemory)
	assert.Zero(t, buffer.Len())
}
