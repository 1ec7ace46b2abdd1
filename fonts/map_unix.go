//go:build unix

package fonts

import (
	"runtime"
	"syscall"
)

// mapFile makes an entry's file addressable for as long as the entry lives.
// A document touches little of a CJK font's tens of megabytes.
func mapFile(e *entry) ([]byte, error) {
	file, size, err := openFile(e.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := syscall.Mmap(int(file.Fd()), 0, int(size), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return nil, err
	}
	runtime.AddCleanup(e, func(data []byte) { _ = syscall.Munmap(data) }, data)
	return data, nil
}
