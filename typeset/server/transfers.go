package server

import (
	"errors"
	"io"
	"sync"
	"time"
)

const (
	// chunkSize is how much of a body is allocated at a time. Most records fit in one chunk.
	chunkSize = 64 << 10
	// transferOverhead is for a connection's buffers and a request's headers.
	transferOverhead = 64 << 10
	// grace is how long a transfer may run before a large one can push it out for being slow.
	grace = time.Second
)

var errNoRoom = errors.New("the server has no room for this record now")

// transfers bounds the memory of all the bodies and PDFs that are on their way in or out. When it is used up the
// slowest transfer is cut off, so a client that stalls holds nothing that another needs.
type transfers struct {
	mu sync.Mutex
	// room is how many bytes all may hold together, and used how many they do.
	room, used int64
	// moving has those that wait for a client.
	moving map[*transfer]struct{}
}

// transfer is the memory of one body or one PDF.
type transfer struct {
	all   *transfers
	began time.Time
	// interrupt makes the read or the write that is under way fail.
	interrupt func()

	// The lock of all guards these: the bytes of memory taken, the bytes carried so far, and whether it was cut off.
	held, moved int64
	isCut       bool
}

func newTransfers(room int64) *transfers {
	return &transfers{room: room, moving: map[*transfer]struct{}{}}
}

// begin starts a transfer, which must be ended.
func (all *transfers) begin(interrupt func()) *transfer {
	t := &transfer{all: all, began: time.Now(), interrupt: interrupt}
	all.mu.Lock()
	defer all.mu.Unlock()
	all.moving[t] = struct{}{}
	return t
}

// take makes room for more bytes. An urgent transfer always gets them. That is safe for a small body, of which the
// queue holds only so many, and for a PDF, which exists already.
func (t *transfer) take(bytes int64, isUrgent bool) error {
	all := t.all
	all.mu.Lock()
	defer all.mu.Unlock()
	for !t.isCut && all.used+bytes > all.room {
		slowest := all.slowest(t, isUrgent)
		if slowest == nil {
			break
		}
		slowest.isCut = true
		slowest.interrupt()
		slowest.release()
	}
	if t.isCut || !isUrgent && all.used+bytes > all.room {
		return errNoRoom
	}
	t.held += bytes
	all.used += bytes
	return nil
}

// slowest returns the moving transfer that has carried least for its time, or nil.
func (all *transfers) slowest(except *transfer, isUrgent bool) *transfer {
	var slowest *transfer
	var leastRate float64
	for t := range all.moving {
		age := time.Since(t.began)
		if t == except || age < grace && !isUrgent {
			continue
		}
		// The extra byte makes the older of two that have carried nothing the slower.
		rate := float64(t.moved+1) / float64(age+1)
		if slowest == nil || rate < leastRate {
			slowest, leastRate = t, rate
		}
	}
	return slowest
}

func (t *transfer) noteMoved(bytes int) {
	t.all.mu.Lock()
	defer t.all.mu.Unlock()
	t.moved += int64(bytes)
}

// finish says that the client has done its part. It fails if the transfer was cut off first.
func (t *transfer) finish() error {
	t.all.mu.Lock()
	defer t.all.mu.Unlock()
	delete(t.all.moving, t)
	if t.isCut {
		return errNoRoom
	}
	return nil
}

// end gives the memory back.
func (t *transfer) end() {
	t.all.mu.Lock()
	defer t.all.mu.Unlock()
	t.release()
}

func (t *transfer) release() {
	delete(t.all.moving, t)
	t.all.used -= t.held
	t.held = 0
}

// receive reads a body, and allocates only as it arrives. The length that it claims is negative if there is none.
func (t *transfer) receive(body io.Reader, claimed int64) (chunks [][]byte, err error) {
	size := int64(chunkSize)
	if claimed >= 0 {
		size = min(size, claimed+1) // The extra byte finds the end without another chunk.
	}
	err = t.take(transferOverhead+size, true)
	chunk := make([]byte, 0, size)
	for err == nil {
		var count int
		count, err = body.Read(chunk[len(chunk):cap(chunk)])
		t.noteMoved(count)
		chunk = chunk[:len(chunk)+count]
		if err == nil && len(chunk) == cap(chunk) {
			chunks = append(chunks, chunk)
			err = t.take(chunkSize, false)
			chunk = make([]byte, 0, chunkSize)
		}
	}
	if cut := t.finish(); cut != nil {
		return nil, cut
	}
	if err != io.EOF { //nolint:errorlint // Only this very value means that the body is whole.
		return nil, err
	}
	return append(chunks, chunk), nil
}

// send writes a PDF. There is nobody to tell if that fails, since the client has gone or has stopped reading.
func (t *transfer) send(to io.Writer, pdf []byte) {
	err := t.take(transferOverhead+int64(cap(pdf)), true)
	for err == nil && len(pdf) > 0 {
		var count int
		count, err = to.Write(pdf[:min(len(pdf), chunkSize)])
		t.noteMoved(count)
		pdf = pdf[count:]
	}
}
