package subset

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/kitty-typeset/kitty/fonts/internal/sfnt"
)

// The two containers of the Compact Font Format, Adobe Technical Note 5176: the INDEX and the DICT.

var errDamagedCFF = errors.New(`its "CFF " table is damaged`)

// index is an array of byte strings. Its offsets are checked as they are used, since a CJK font has 65,535.
type index struct {
	count, offsetSize int
	offsets, data     sfnt.Table
}

// readIndex also returns where the index ends.
func readIndex(table sfnt.Table, at int) (x index, end int, err error) {
	if _, ok := table.Slice(at, at+2); !ok {
		return index{}, 0, errDamagedCFF
	}
	x.count = table.U16(at)
	if x.count == 0 {
		return x, at + 2, nil
	}
	x.offsetSize = table.U8(at + 2)
	start := at + 3 + (x.count+1)*x.offsetSize
	var ok bool
	x.offsets, ok = table.Slice(at+3, start)
	if !ok || x.offsetSize < 1 || x.offsetSize > 4 {
		return index{}, 0, errDamagedCFF
	}
	end = start + x.offset(x.count)
	x.data, ok = table.Slice(start, end)
	if !ok {
		return index{}, 0, errDamagedCFF
	}
	return x, end, nil
}

func (x index) offset(i int) (offset int) {
	for _, b := range x.offsets[i*x.offsetSize:][:x.offsetSize] {
		offset = offset<<8 | int(b)
	}
	return offset - 1
}

func (x index) item(i int) (sfnt.Table, error) {
	if i >= 0 && i < x.count {
		if item, ok := x.data.Slice(x.offset(i), x.offset(i+1)); ok {
			return item, nil
		}
	}
	return nil, errDamagedCFF
}

func appendIndex(out []byte, items ...[]byte) []byte {
	out = sfnt.AppendU16(out, len(items))
	if len(items) == 0 {
		return out
	}
	last, offsetSize := 1, 1
	for _, item := range items {
		last += len(item)
	}
	for last>>(8*offsetSize) > 0 {
		offsetSize++
	}
	out = append(slices.Grow(out, last+offsetSize*(len(items)+1)), byte(offsetSize))
	offset := 1
	for i := 0; i <= len(items); i++ {
		for shift := 8 * (offsetSize - 1); shift >= 0; shift -= 8 {
			out = append(out, byte(offset>>shift))
		}
		if i < len(items) {
			offset += len(items[i])
		}
	}
	for _, item := range items {
		out = append(out, item...)
	}
	return out
}

// The keys of a dict. Those of two bytes start with escape.
const (
	escape = 12

	keyNotice         = 1
	keyFontBBox       = 5
	keyCharset        = 15
	keyCharStrings    = 17
	keyPrivate        = 18
	keySubrs          = 19
	keyNominalWidth   = 21
	keyCopyright      = escape << 8
	keyCharstringType = escape<<8 | 6
	keyFontMatrix     = escape<<8 | 7
	keyROS            = escape<<8 | 30
	keyCIDCount       = escape<<8 | 34
	keyFDArray        = escape<<8 | 36
	keyFDSelect       = escape<<8 | 37
)

// The first bytes of numbers that are not one byte long.
const (
	shortInteger = 28
	longInteger  = 29
	realNumber   = 30
)

// dict is keys with their operands, in the order written.
type dict []dictEntry

type dictEntry struct {
	key      int
	operands sfnt.Table
	// encoded is the operands and the key.
	encoded []byte
}

func readDict(data sfnt.Table) (dict, error) {
	var d dict
	for start, at := 0, 0; at < len(data); {
		if data[at] >= shortInteger {
			_, size := readOperand(data[at:])
			at += size
			continue
		}
		key := data.U8(at)
		end := at + 1
		if key == escape {
			key = data.U16(at)
			end = at + 2
		}
		if end > len(data) {
			return nil, errDamagedCFF
		}
		d = append(d, dictEntry{key, data[start:at], data[start:end]})
		start, at = end, end
	}
	return d, nil
}

// readOperand reads a number of a dict. A real number reads as 0: those that matter here are all integers.
func readOperand(data sfnt.Table) (value, size int) {
	switch data.U8(0) {
	case longInteger:
		return int(int32(data.U32(1))), 5
	case realNumber:
		size = 1
		for size < len(data) && data[size]&0x0F != 0x0F {
			size++
		}
		return 0, size + 1
	}
	return readInteger(data)
}

// readInteger reads the forms of number that dicts and charstrings share.
func readInteger(data sfnt.Table) (value, size int) {
	switch first := data.U8(0); {
	case first == shortInteger:
		return data.I16(1), 3
	case first <= 246:
		return first - 139, 1
	case first <= 250:
		return (first-247)<<8 + data.U8(1) + 108, 2
	default:
		return -(first-251)<<8 - data.U8(1) - 108, 2
	}
}

// find returns the zero entry for a key that is absent.
func (d dict) find(key int) dictEntry {
	if i := slices.IndexFunc(d, func(e dictEntry) bool { return e.key == key }); i >= 0 {
		return d[i]
	}
	return dictEntry{}
}

func (d dict) has(key int) bool { return d.find(key).encoded != nil }

// operand returns a key's operand at a place, or 0.
func (d dict) operand(key, place int) int {
	for operands := d.find(key).operands; len(operands) > 0; place-- {
		value, size := readOperand(operands)
		if place == 0 {
			return value
		}
		operands = operands[min(size, len(operands)):]
	}
	return 0
}

// appendEntry writes every operand at full width, so that a dict's size does not depend on the offsets in it.
func appendEntry(out []byte, key int, operands ...int) []byte {
	for _, operand := range operands {
		out = binary.BigEndian.AppendUint32(append(out, longInteger), uint32(operand))
	}
	if key>>8 == escape {
		out = append(out, escape)
	}
	return append(out, byte(key))
}
