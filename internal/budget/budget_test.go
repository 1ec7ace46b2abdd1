package budget_test

import (
	"bytes"
	"context"
	"runtime"
	"testing"
	"time"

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

func TestAWatchEndsWorkWhenTheHeapIsTooLarge(t *testing.T) {
	tooLarge, stop := budget.WatchHeap(t.Context(), 1, budget.ErrMemory)
	defer stop()
	roomy, stopRoomy := budget.WatchHeap(t.Context(), 1<<40, budget.ErrMemory)
	defer stopRoomy()
	require.Eventually(t, func() bool {
		runtime.GC()
		return tooLarge.Err() != nil
	}, time.Minute, 10*time.Millisecond)
	require.ErrorIs(t, context.Cause(tooLarge), budget.ErrMemory)
	assert.NoError(t, roomy.Err())
}
