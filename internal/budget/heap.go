package budget

import (
	"context"
	"runtime/metrics"
	"time"
)

// Shared is the memory to allow a process besides that of its records: for layouts, fonts, shaped words and pictures.
const Shared = 96 << 20

// WatchHeap returns a context that ends with a cause if the live heap of the whole process passes some bytes.
// It stands behind the round figures of [Memory], which an input could be made to outwit. Only a program that owns
// its process can use it, since others have a heap of their own. Short work is over before the first look.
func WatchHeap(ctx context.Context, bytes int64, cause error) (watched context.Context, stop func()) {
	const interval = 50 * time.Millisecond
	watched, cancel := context.WithCancelCause(ctx)
	timer := time.AfterFunc(interval, func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		// The figure is that of the last collection. One from before the work began may be of work that has ended.
		_, firstCycle := liveHeap()
		for {
			select {
			case <-watched.Done():
				return
			case <-ticker.C:
			}
			live, cycle := liveHeap()
			if cycle > firstCycle && live > bytes {
				cancel(cause)
			}
		}
	})
	return watched, func() {
		timer.Stop()
		cancel(nil)
	}
}

// liveHeap returns what the last collection found in use, and how many collections there have been.
func liveHeap() (bytes int64, cycles uint64) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()), samples[1].Value.Uint64()
}
