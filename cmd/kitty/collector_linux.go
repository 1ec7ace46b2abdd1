package main

import (
	"syscall"
	"unsafe"
)

const (
	// heapStep is how much Go's heap maps at a time.
	heapStep = 4 << 20
	// largeObject is above the size up to which objects share their pages.
	largeObject = 64 << 10
)

// preferHugePages asks for huge pages where the heap will grow next, for systems that give them only on request.
// A short document otherwise spends a third of its time in page faults. The result fills the heap up to that
// place, and is never touched. If the heap grows elsewhere, the advice does no harm.
func preferHugePages(last []byte) (filler []byte) {
	filler = make([]byte, heapStep-endOf(last)%heapStep+largeObject)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, endOf(filler)&^(heapStep-1), heapStep, syscall.MADV_HUGEPAGE)
	return filler
}

func endOf(b []byte) uintptr { return uintptr(unsafe.Pointer(&b[0])) + uintptr(len(b)) }
