package main

import (
	"os"
	"syscall"
)

// peakMemory returns the most bytes that a process held. Linux counts toward it the most that this program has
// held, so a small figure is only a bound.
func peakMemory(process *os.ProcessState) int64 {
	usage, isKnown := process.SysUsage().(*syscall.Rusage)
	if !isKnown {
		return 0
	}
	return int64(usage.Maxrss) << 10 //nolint:unconvert // It has 32 bits on some processors.
}
