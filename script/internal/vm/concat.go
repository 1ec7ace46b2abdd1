package vm

import (
	"strings"
	"unsafe"
)

// Strings are immutable, yet s += x must not copy s each time. So a result of concatenation keeps spare room
// after it, which belongs to whichever string first grows into it.
//
// A short result lies in an arena and can grow while it ends at the cursor. A long one has a buffer of its own
// that starts with a bufferHeader, and says so with the Growable bit.
//
// Go requires that a string's bytes never change. They do not: Concat writes only beyond the cursor or beyond
// bufferHeader.used, where no string reaches yet, and then moves that mark past what it wrote. Only Concat sets the
// Growable bit, on a value that starts just after a header, so a step back from such a value finds one.
// A part of a string is made by String, and lacks the bit.
const (
	Growable = 1 << 8
	// MaxArenaString and arenaSize bound what one live string can keep from the collector.
	MaxArenaString = 128
	arenaSize      = 2048
	// Strings up to MaxWordString have an arena to themselves. So a line can grow in place while its words are made.
	MaxWordString = 24
)

type stringArena struct {
	// The bytes from cursor up to limit are free. Neither end of the arena is ever used, so that no string
	// outside it can seem to end at the cursor, and so that the cursor points inside it.
	cursor unsafe.Pointer
	limit  uintptr
}

type bufferHeader struct{ used, capacity uint32 }

const bufferHeaderSize = int(unsafe.Sizeof(bufferHeader{}))

// Concat returns the string a followed by b.
func (c *Context) Concat(a Value, b string) (Value, error) {
	left := a.Str()
	total := len(left) + len(b)
	switch {
	case b == "":
		return a, nil
	case left == "":
		return String(b), nil
	case total <= MaxArenaString:
		return c.concatShort(left, b), nil
	}
	capacity := total
	if a.n&Growable != 0 {
		header := (*bufferHeader)(unsafe.Add(a.p, -bufferHeaderSize))
		if int(header.used) == len(left) && total <= int(header.capacity) {
			copy(unsafe.Slice((*byte)(a.p), total)[len(left):], b)
			header.used = uint32(total)
			return Value{a.p, a.n + uint64(len(b))<<LengthShift}, nil
		}
		if int(header.used) == len(left) {
			capacity = max(total, min(2*total, MaxLength))
		}
	}
	if err := c.ReserveBytes(capacity); err != nil {
		return Value{}, err
	}
	// Headers as elements keep the header aligned.
	buffer := make([]bufferHeader, 1+(capacity+bufferHeaderSize-1)/bufferHeaderSize)
	buffer[0] = bufferHeader{uint32(total), uint32(capacity)}
	text := unsafe.Slice((*byte)(unsafe.Pointer(&buffer[1])), total)
	copy(text, left)
	copy(text[len(left):], b)
	return Value{unsafe.Pointer(&text[0]), uint64(total)<<LengthShift | Growable | uint64(KindString)}, nil
}

func (c *Context) concatShort(a, b string) Value {
	arena := c.arenaFor(len(a) + len(b))
	free := arena.free()
	start := unsafe.Pointer(unsafe.StringData(a))
	endsAtCursor := uintptr(start)+uintptr(len(a)) == uintptr(arena.cursor)
	if !endsAtCursor || len(b) > free {
		if len(a)+len(b) > free {
			c.renew(arena)
		}
		start = arena.cursor
		arena.append(a)
	}
	arena.append(b)
	return String(unsafe.String((*byte)(start), len(a)+len(b)))
}

// CopyString returns a copy of a text and charges for it. A short one takes no allocation of its own.
func (c *Context) CopyString(text string) (Value, error) {
	switch {
	case len(text) > MaxArenaString:
		return c.NewString(strings.Clone(text))
	case text == "":
		return String(""), nil
	}
	arena := c.arenaFor(len(text))
	if len(text) > arena.free() {
		c.renew(arena)
	}
	start := arena.cursor
	arena.append(text)
	return String(unsafe.String((*byte)(start), len(text))), nil
}

// CopyBytes is CopyString for bytes, which the caller may change afterwards.
func (c *Context) CopyBytes(text []byte) (Value, error) {
	return c.CopyString(unsafe.String(unsafe.SliceData(text), len(text)))
}

func (c *Context) arenaFor(length int) *stringArena {
	if length <= MaxWordString {
		return &c.strings[0]
	}
	return &c.strings[1]
}

func (c *Context) renew(arena *stringArena) {
	c.Charge(arenaSize)
	fresh := new([arenaSize]byte)
	arena.cursor = unsafe.Pointer(&fresh[1])
	arena.limit = uintptr(unsafe.Pointer(&fresh[arenaSize-1]))
}

func (arena *stringArena) free() int { return int(arena.limit - uintptr(arena.cursor)) }

func (arena *stringArena) append(s string) {
	copy(unsafe.Slice((*byte)(arena.cursor), len(s)), s)
	arena.cursor = unsafe.Add(arena.cursor, len(s))
}
