//go:build !linux

package main

import "runtime"

// supplyHeap only collects, as its caller expects: other systems cannot supply pages ahead of their use.
func supplyHeap(int) { runtime.GC() }
