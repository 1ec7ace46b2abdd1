package main

import (
	"bytes"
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
	mostSupplied = 512 << 20
)

// relaxCollector spares a small heap the many collections on its way up, without making a large one much larger.
// The work is likely to allocate the expected bytes. The effect lasts until restore is called.
func relaxCollector(firstCollection, expected int) (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	debug.SetGCPercent(usualPercent * firstCollection / leastHeap)
	ballast := make([]byte, ballastSize)
	if expected > ballastSize {
		supplyHeap(min(expected, firstCollection-ballastSize-2*leastHeap, mostSupplied))
		debug.SetGCPercent(usualPercent * (firstCollection - ballastSize) / ballastSize)
	}
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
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

// expectedHeap guesses from the start of some documents what setting them will allocate, and when enough of that will be
// garbage to be worth collecting. What comes of markup, as in a long table, nearly all stays in use.
func expectedHeap(paths []string) (firstCollection, allocated int) {
	const allocatedPerByte, lastingPerByte, lastingPerTag, mostBytes, mostTags = 60, 20, 750, 1 << 24, 1 << 20
	// At first nearly every word, style and font is new.
	const earlyPerByte, earlyBytes = 400, 60 << 10
	var size, tags int64
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			size, tags = size+info.Size(), tags+estimateTags(path, info.Size())
		}
	}
	size = min(size, mostBytes)
	lasting := int(lastingPerByte*size + lastingPerTag*min(tags, mostTags))
	return max(largeHeap, ballastSize+lasting+lasting/4), max(lasting, int(allocatedPerByte*size+earlyPerByte*min(size, earlyBytes)))
}

// estimateTags leaves a short file, whose heap is small anyway, unopened.
func estimateTags(path string, size int64) int64 {
	const sampleSize = 64 << 10
	if size < sampleSize {
		return 0
	}
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	sample := make([]byte, sampleSize)
	n, _ := file.Read(sample) // The build reports what cannot be read.
	return int64(bytes.Count(sample[:n], []byte("<"))) * size / sampleSize
}
