package native

import (
	"errors"
	"os"
)

// codeLimit is the address space that a program reserves for code. Only what is used takes memory.
const codeLimit = 64 << 20

// codeMemory hands out pages that are writable until they hold their code, and only then executable.
type codeMemory struct {
	all, unused []byte
}

func newCodeMemory() (*codeMemory, error) {
	all, err := reserve(codeLimit)
	return &codeMemory{all, all}, err
}

// add returns an executable copy of some code.
func (m *codeMemory) add(text []byte) ([]byte, error) {
	pageSize := os.Getpagesize()
	size := (len(text) + pageSize - 1) / pageSize * pageSize
	if size > len(m.unused) {
		return nil, errors.New("no room for more code")
	}
	pages := m.unused[:size]
	m.unused = m.unused[size:]
	if err := makeWritable(pages); err != nil {
		return nil, err
	}
	copy(pages, text)
	return pages[:len(text)], makeExecutable(pages)
}

func (m *codeMemory) free() { release(m.all) }
