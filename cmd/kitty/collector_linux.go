package main

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// supplyHeap has another core take the page faults of the heap's next bytes, which are otherwise a fifth of a long
// document's time. Go maps its heap only as it grows, so a block is made and then freed for the heap to use.
func supplyHeap(size int) {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(make([]byte, size))))
	runtime.GC()
	go func() {
		const step = 1 << 20
		for offset := uintptr(0); offset < uintptr(size); offset += step {
			// This changes no byte, so it is safe on memory that is in use again.
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start+offset, step, unix.MADV_POPULATE_WRITE)
		}
	}()
}
