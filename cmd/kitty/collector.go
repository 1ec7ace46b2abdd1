package main

import (
	"os"
	"runtime"
)

// ballastSize is memory that the collector counts as live but that is never touched, so the system never supplies it.
const ballastSize = 16 << 20

// relaxCollector spares a small heap the many collections on its way up, without making a large one much larger.
// The effect lasts until restore is called.
func relaxCollector() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	ballast := make([]byte, ballastSize)
	filler := preferHugePages(ballast)
	return func() {
		runtime.KeepAlive(ballast)
		runtime.KeepAlive(filler)
	}
}
