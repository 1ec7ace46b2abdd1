// Package budget counts the memory that one record takes, against its limit.
//
// Go has one heap for all the records of a process, so each stage says what it is about to allocate, in round
// figures. The package knows nothing of those stages.
package budget

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
)

// ErrMemory matches the error of a record that needs more than its limit.
var ErrMemory = errors.New("the document needs more memory than the limit")

// Exceeded returns the error for a limit in bytes.
func Exceeded(limit int64) error {
	if limit%(1<<20) != 0 {
		return fmt.Errorf("%w of %d bytes", ErrMemory, limit)
	}
	return fmt.Errorf("%w of %d MB", ErrMemory, limit>>20)
}

// Memory is a record's account. Many goroutines may use it at once. A nil Memory has no limit.
type Memory struct {
	limit int64
	// kept is all that has been spent, and scratch the most that has been borrowed at a time.
	kept, scratch atomic.Int64
}

// New returns an empty account.
func New(limit int64) *Memory { return &Memory{limit: limit} }

// Used returns the bytes that have been counted.
func (m *Memory) Used() int64 { return m.kept.Load() + m.scratch.Load() }

func (m *Memory) check() error {
	if m.Used() > m.limit {
		return Exceeded(m.limit)
	}
	return nil
}

// Spend counts bytes that will be kept until the record is done.
func (m *Memory) Spend(bytes int64) error {
	if m == nil {
		return nil
	}
	m.kept.Add(bytes)
	return m.check()
}

// Briefly calls work, and then takes back what was spent meanwhile. It is for results that are thrown away.
func (m *Memory) Briefly(work func()) {
	if m != nil {
		defer m.kept.Store(m.kept.Load())
	}
	work()
}

// Borrow counts bytes that are needed only for a moment, and that the next borrower will use again.
// Only the largest loan counts, so the total does not depend on the order in which goroutines ask.
func (m *Memory) Borrow(bytes int64) error {
	if m == nil {
		return nil
	}
	for {
		largest := m.scratch.Load()
		if bytes <= largest {
			return nil
		}
		if m.scratch.CompareAndSwap(largest, bytes) {
			return m.check()
		}
	}
}

// Buffer returns a writer that counts what it passes on to a buffer in memory.
func (m *Memory) Buffer(to io.Writer) io.Writer { return countedBuffer{to, m} }

type countedBuffer struct {
	to     io.Writer
	memory *Memory
}

func (b countedBuffer) Write(data []byte) (int, error) {
	// A buffer grows by doubling, and whoever takes the result copies it.
	const copies = 3
	if err := b.memory.Spend(copies * int64(len(data))); err != nil {
		return 0, err
	}
	return b.to.Write(data)
}

// Room is what one step may take, such as loading a picture. The zero Room has no limits.
type Room struct {
	// Context, unless it is nil, ends the step when it is done.
	Context context.Context
	// Bytes is the most memory, or 0 for any amount.
	Bytes int64
}

// Admit returns an error unless the step may go on and hold some bytes.
func (r Room) Admit(bytes int64) error {
	if r.Bytes != 0 && bytes > r.Bytes {
		return ErrMemory
	}
	if r.Context != nil && r.Context.Err() != nil {
		return context.Cause(r.Context)
	}
	return nil
}

// Less returns the room that is left beside some bytes.
func (r Room) Less(bytes int64) Room {
	if r.Bytes != 0 {
		r.Bytes = max(r.Bytes-bytes, 1)
	}
	return r
}
