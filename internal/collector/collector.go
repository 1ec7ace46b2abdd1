// Package collector tunes Go's garbage collector. Only the command and the C library may call it, since they have Go's
// runtime to themselves. A Go program that imports kitty keeps its own settings.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// Policy says how much garbage may gather before the next collection, given the bytes that are live.
type Policy func(live int64) (garbage int64)

// ManyJobs suits work that makes mostly garbage, which is quicker in memory that it has used before.
func ManyJobs(live int64) int64 { return live + 64<<20 }

// OneScript suits a script that runs once. Memory costs most when it is first touched, and a collection costs little
// while little is live, so a script that holds little starts to use its memory again early.
func OneScript(live int64) int64 { return min(2*live+24<<20, ManyJobs(live)) }

// OneDocument returns a policy for a document, most of whose memory stays in use until its PDF is written.
func OneDocument() Policy {
	var mostLive int64
	return func(live int64) int64 {
		// It is the peak that must fit, so a heap that has been larger may grow as large again.
		mostLive = max(mostLive, live)
		return max(heapFor(live), mostLive) - live
	}
}

// heapFor returns the size at which a document's heap is collected. A process takes some 60 MB besides.
func heapFor(live int64) int64 {
	const megabyte = 1 << 20
	// A twelfth is the least garbage that is allowed. It costs much processor time, so it is only for a document
	// that can thereby fit a small container.
	tight := live + live/12
	switch {
	case live == 0:
		return 96 * megabyte // A document of some hundred pages is finished before the first collection.
	case live < 140*megabyte:
		return max(104*megabyte, tight) // This one may yet fit 200 MB.
	case live < 195*megabyte:
		return max(168*megabyte, tight) // And this one 256 MB, so the next steps are left out.
	default:
		return live + live/2
	}
}

// Tune sets the collector's percentage by a policy, now and after each collection, until restore is called.
func Tune(policy Policy) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	t := &tuner{policy: policy}
	before := t.tune(0)
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.isStopped = true
		debug.SetGCPercent(before)
	}
}

type tuner struct {
	policy    Policy
	mu        sync.Mutex
	isStopped bool
}

// tune returns the percentage from before.
func (t *tuner) tune(live int64) int {
	// The next collection frees this object, and so calls for the percentage after it.
	runtime.AddCleanup(new(*byte), (*tuner).afterCollection, t)
	// Go takes the percentage of this much at least.
	const smallestHeap = 4 << 20
	return debug.SetGCPercent(int(100 * t.policy(live) / max(live, smallestHeap)))
}

func (t *tuner) afterCollection() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isStopped {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	t.tune(int64(live[0].Value.Uint64()))
}

// LimitHeap has the collector work harder as the heap nears some bytes, where it would otherwise
// let garbage take as much again. The effect lasts until restore is called.
func LimitHeap(bytes int64) (restore func()) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	before := debug.SetMemoryLimit(bytes)
	return func() { debug.SetMemoryLimit(before) }
}
