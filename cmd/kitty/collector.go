package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The heap's size at the first collection.
const (
	// smallHeap suits work that makes mostly garbage, which is quicker in memory that it has used before.
	smallHeap = 40 << 20
	// largeHeap suits a document, most of whose memory stays in use until its PDF is written.
	largeHeap = 88 << 20
)

const (
	// ballastSize is memory that the collector counts as live but that is never touched, so the system never supplies it.
	ballastSize = 16 << 20
	// leastHeap is where Go first collects at usualPercent.
	leastHeap    = 4 << 20
	usualPercent = 100
)

// relaxCollector spares a small heap the many collections on its way up, without making a large one much larger.
// The work is likely to allocate the expected bytes. The effect lasts until restore is called.
func relaxCollector(firstCollection, expected int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	firstCollection = max(firstCollection, expected/2)
	debug.SetGCPercent(usualPercent * firstCollection / leastHeap)
	ballast := make([]byte, ballastSize)
	if expected > ballastSize {
		supplyHeap(min(expected, max(largeHeap, firstCollection/2)-ballastSize-2*leastHeap))
		debug.SetGCPercent(usualPercent * (firstCollection - ballastSize) / ballastSize)
	}
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
	return func() { runtime.KeepAlive(ballast) }
}
