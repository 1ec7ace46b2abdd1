package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// The heap's size at the first collection.
const (
	// smallHeap suits work that makes mostly garbage, which is quicker in memory that it has used before.
	smallHeap = 72 << 20
	// largeHeap suits a document, most of whose memory stays in use until its PDF is written.
	largeHeap = 160 << 20
)

// relaxCollector spares a small heap the many collections on its way up, without making a large one much larger.
// The effect lasts until restore is called.
func relaxCollector(firstCollection int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	// At the usual percentage Go first collects at 4 MB, and that size grows with the percentage.
	const usualPercent, usualFirstCollection = 100, 4 << 20
	debug.SetGCPercent(usualPercent * firstCollection / usualFirstCollection)
	// The first collection frees this object, and so brings the usual percentage back.
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)

	// Later collections come when the heap has doubled, which is too often if little is live. This block counts as
	// live, but is never touched, so the system never supplies its memory.
	ballast := make([]byte, 32<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// limitHeap has the collector work harder as the heap nears some bytes, where it would otherwise
// let garbage take as much again. The effect lasts until restore is called.
func limitHeap(bytes int64) (restore func()) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	before := debug.SetMemoryLimit(bytes)
	return func() { debug.SetMemoryLimit(before) }
}
