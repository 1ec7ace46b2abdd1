//go:build !race

package main

import (
	"os"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// supplyHeap has another core take the page faults of the heap's next bytes, which are otherwise a fifth of a long
// document's time. Go maps its heap only as it grows, so a block is made and then freed for the heap to use.
// madvise could supply the pages too, but holds a lock that every mapping of a font or of code must wait for.
func supplyHeap(size int) {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(make([]byte, size))))
	runtime.GC()
	go func() {
		for offset := 0; offset < size; offset += os.Getpagesize() {
			// On Linux the heap stays mapped, and this changes no byte, so it is safe on memory that is in use again.
			atomic.AddUint32((*uint32)(unsafe.Add(nil, start+uintptr(offset))), 0)
		}
	}()
}
