//go:build !linux || race

package main

import "runtime"

// supplyHeap only collects, as its caller expects: other systems may unmap a free heap, and the race detector would object.
func supplyHeap(int) { runtime.GC() }
