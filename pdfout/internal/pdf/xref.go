package pdf

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// location is a row of the cross-reference: an offset in the file, or an object stream and an index in it.
type location struct {
	kind  locationKind
	index uint16
	where int
}

type locationKind uint8

const (
	free locationKind = iota
	inFile
	inObjectStream
)

// crossReference has the location of every object. A tagged file has an object for each paragraph and each cell,
// so the rows of a long one are kept compressed, in which form they take well under a byte each.
type crossReference struct {
	// compacted has the first rows, of which there are compactedCount, and recent has the rest.
	compacted      [][]byte
	compactedCount int
	recent         []location
	// late has the objects that were written after their rows had been compacted.
	late map[Ref]location
}

func (x *crossReference) count() int { return x.compactedCount + len(x.recent) }

func (x *crossReference) set(ref Ref, l location) {
	if int(ref) >= x.compactedCount {
		x.recent[int(ref)-x.compactedCount] = l
		return
	}
	if x.late == nil {
		x.late = map[Ref]location{}
	}
	x.late[ref] = l
}

// Compact saves the memory that it takes to remember the objects so far. It pays only if nearly all are written.
func (f *File) Compact() {
	x := &f.locations
	var rows []byte
	var above location
	for _, l := range x.recent {
		rows = binary.AppendVarint(rows, int64(l.kind))
		rows = binary.AppendVarint(rows, int64(l.index)-int64(above.index))
		rows = binary.AppendVarint(rows, int64(l.where-above.where))
		above = l
	}
	x.compacted = append(x.compacted, slices.Clone(Quick.Deflate(nil, rows)))
	x.compactedCount += len(x.recent)
	x.recent = x.recent[:0]
}

// expand appends the rows of one call of Compact to those given.
func expand(rows []location, compacted []byte) []location {
	// What this file has itself compressed in memory cannot fail to be read.
	inflater, _ := zlib.NewReader(bytes.NewReader(compacted))
	data, _ := io.ReadAll(inflater)
	next := func() int {
		number, size := binary.Varint(data)
		data = data[size:]
		return int(number)
	}
	var l location
	for len(data) > 0 {
		l.kind = locationKind(next())
		l.index += uint16(next())
		l.where += next()
		rows = append(rows, l)
	}
	return rows
}

// stretches yields all the rows in order, some at a time.
func (x *crossReference) stretches(yield func([]location) bool) {
	var rows []location
	var ref Ref
	for _, compacted := range x.compacted {
		rows = expand(rows[:0], compacted)
		for i := range rows {
			if rows[i].kind == free && ref > 0 {
				rows[i] = x.late[ref]
			}
			ref++
		}
		if !yield(rows) {
			return
		}
	}
	yield(x.recent)
}

// deflated gives each row as its difference from the one above (PNG's "up" filter), which deflates far better.
// The width is that of an offset.
func (x *crossReference) deflated(effort Effort, width int) []byte {
	const up = 2
	var packed bytes.Buffer
	effort.DeflateTo(&packed, func(w io.Writer) {
		var rows []byte
		var above location
		for stretch := range x.stretches {
			rows = slices.Grow(rows[:0], (width+4)*len(stretch))
			for _, l := range stretch {
				rows = append(rows, up, byte(l.kind-above.kind))
				for shift := 8 * (width - 1); shift >= 0; shift -= 8 {
					rows = append(rows, byte(l.where>>shift)-byte(above.where>>shift))
				}
				rows = append(rows, byte(l.index>>8)-byte(above.index>>8), byte(l.index)-byte(above.index))
				above = l
			}
			_, _ = w.Write(rows) // Writing to a bytes.Buffer does not fail.
		}
	})
	return packed.Bytes()
}
