package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// ballastSize is memory that the collector counts as live but that is never touched, so the system never supplies it.
	ballastSize = 16 << 20
	// firstPercent puts off the first collection until the heap is 40 MB, or the ballast itself would start one.
	firstPercent = 1000
	usualPercent = 100
)

// relaxCollector spares a small heap the many collections on its way up, without making a large one much larger.
// The effect lasts until restore is called.
func relaxCollector() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	debug.SetGCPercent(firstPercent)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
	ballast := make([]byte, ballastSize)
	return func() { runtime.KeepAlive(ballast) }
}
