package main

/*
#include "kitty.h"

kitty_result *kittyNewResult(const void *pdf, size_t size, size_t pages,
	const void *error, size_t error_size, const void *warnings, size_t warnings_size);
*/
import "C"

import (
	"bytes"
	"sync"
	"unsafe"

	"github.com/kitty-typeset/kitty/internal/collector"
	"github.com/kitty-typeset/kitty/typeset"
)

// opened is the process's, since C has nowhere else to keep what Go's collector must see.
var opened library

// tuneCollector gives the library the server's speed. The Go runtime in it is its own, so its host notices only the
// memory. The tuning lasts as long as the process.
var tuneCollector = sync.OnceFunc(func() { collector.Tune(collector.ManyJobs) })

//export kittyGoOpen
func kittyGoOpen(layout, options *C.char, message **C.char) C.kitty_template {
	tuneCollector()
	handle, err := opened.open(C.GoString(layout), C.GoString(options))
	if err != nil {
		*message = C.CString(string(describe(err)))
	}
	return C.kitty_template(handle)
}

//export kittyGoRender
func kittyGoRender(handle C.kitty_template, document unsafe.Pointer, size C.size_t, options *C.char) *C.kitty_result {
	data := []byte{}
	if document != nil {
		// The slice is sound because the caller promises size bytes at document for the length of the call, and it is
		// copied at once: caches outlive the call, so they must not point into the caller's memory.
		// One byte beyond the limit is enough to have a larger document refused.
		borrowed := unsafe.Slice((*byte)(document), min(size, typeset.MaxDocumentSize+1))
		data = bytes.Clone(borrowed)
	}
	r := opened.render(uintptr(handle), data, C.GoString(options))
	// C may be lent these pointers because the bytes hold no Go pointers, and kittyNewResult copies them and keeps none.
	start := func(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }
	return C.kittyNewResult(start(r.pdf), C.size_t(len(r.pdf)), C.size_t(r.pages),
		start(r.fault), C.size_t(len(r.fault)), start(r.warnings), C.size_t(len(r.warnings)))
}

//export kittyGoClose
func kittyGoClose(handle C.kitty_template) { opened.close(uintptr(handle)) }
