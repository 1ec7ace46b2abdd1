package collector

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheCollectorFollowsItsPolicyUntilItIsRestored(t *testing.T) {
	t.Setenv("GOGC", "")
	const before = 77
	defer debug.SetGCPercent(debug.SetGCPercent(before))
	asked := make(chan int64, 1)
	restore := Tune(func(live int64) int64 {
		select {
		case asked <- live:
		default:
		}
		return 64 << 20
	})
	assert.Zero(t, <-asked)
	for range 2 {
		var live int64
		for live == 0 {
			runtime.GC()
			select {
			case live = <-asked:
			case <-time.After(time.Second):
			}
		}
		assert.Positive(t, live)
	}
	restore()
	runtime.GC()
	assert.Equal(t, before, debug.SetGCPercent(before))
}

const megabyte = 1 << 20

func TestAGrowingDocumentIsCollectedSeldom(t *testing.T) {
	policy := OneDocument()
	collections := 0
	for live := int64(0); live < 2048*megabyte; live += policy(live) {
		collections++
	}
	assert.LessOrEqual(t, collections, 16)
}

func TestADocumentThatShrinksKeepsItsRoom(t *testing.T) {
	policy := OneDocument()
	assert.EqualValues(t, 11*megabyte, policy(132*megabyte))
	assert.EqualValues(t, 82*megabyte, policy(50*megabyte))
}
