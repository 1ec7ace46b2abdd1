package jpegfile

import (
	"encoding/binary"
	"errors"
)

const (
	longestCode = 16
	// longestShortCode covers nearly all that occur, with a table that stays in the processor's cache.
	longestShortCode = 11
)

// huffmanTable finds the code with which some bits begin.
type huffmanTable struct {
	// short is indexed by the next bits, and long has the other codes.
	short [1 << longestShortCode]code
	long  []longCode
}

// code is a Huffman code. The zero code is one that the table lacks.
type code struct {
	length uint8
	// symbol holds a count of zero coefficients in its upper half, and the size of the next one in its lower.
	symbol uint8
	// bits and coefficients are how far the code and its value lead in a sequential scan, worked out once for
	// the sake of IsIntact. They are zero for a symbol that such a scan cannot have.
	bits, coefficients uint8
}

// longCode begins the runs of 16 bits from start up to end.
type longCode struct {
	start, end uint32
	code
}

func (c code) zeros() int { return int(c.symbol >> 4) }
func (c code) size() uint { return uint(c.symbol & 15) }

const (
	sixteenZeros = 0xF0
	// A table's name has this bit if it is for the AC coefficients, which are all but the first of a block.
	acTable = 0x10
)

func newCode(length, symbol uint8, isAC bool) code {
	c := code{length: length, symbol: symbol}
	switch {
	case isAC && symbol == 0: // The rest of the block is zero.
		c.bits = length
		c.coefficients = blockSize
	case isAC && (c.size() > 0 || symbol == sixteenZeros), !isAC && c.zeros() == 0:
		c.bits = length + uint8(c.size())
		c.coefficients = uint8(c.zeros()) + 1
	}
	return c
}

var errHuffmanTable = errors.New("a Huffman table is malformed")

// readHuffmanTables puts those of a segment among some others, by their names.
func readHuffmanTables(body []byte, tables map[byte]*huffmanTable) error {
	const highestNumber = 3
	for len(body) > 0 {
		if len(body) < 1+longestCode || body[0]&^acTable > highestNumber {
			return errHuffmanTable
		}
		name, counts := body[0], body[1:1+longestCode]
		body = body[1+longestCode:]
		if tables[name] == nil {
			tables[name] = new(huffmanTable)
		}
		table := tables[name]
		*table = huffmanTable{long: table.long[:0]}
		// Codes are given out in order of length, so each begins where the one before ended.
		var start uint32
		for i, count := range counts {
			length := uint8(i + 1)
			span := uint32(1) << (longestCode - length)
			if int(count) > len(body) || start+uint32(count)*span > 1<<longestCode {
				return errHuffmanTable
			}
			for _, symbol := range body[:count] {
				table.add(start, start+span, newCode(length, symbol, name&acTable != 0))
				start += span
			}
			body = body[count:]
		}
	}
	return nil
}

func (t *huffmanTable) add(start, end uint32, c code) {
	if c.length > longestShortCode {
		t.long = append(t.long, longCode{start, end, c})
		return
	}
	const unused = longestCode - longestShortCode
	for i := start >> unused; i < end>>unused; i++ {
		t.short[i] = c
	}
}

// find takes the next 16 bits.
func (t *huffmanTable) find(next uint32) code {
	if c := t.short[next>>(longestCode-longestShortCode)]; c.length != 0 {
		return c
	}
	for _, c := range t.long {
		if next >= c.start && next < c.end {
			return c.code
		}
	}
	return code{}
}

// peek returns the 16 bits from some bit on.
func peek(data []byte, bit uint) uint32 {
	return binary.BigEndian.Uint32(data[bit/8:]) << (bit % 8) >> 16
}
