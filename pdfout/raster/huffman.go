package raster

// codes is a Huffman table of a sequential JPEG, for skipping coefficients rather than reading them.
type codes struct {
	// short is indexed by the next bits, and long has the other codes in order.
	short [1 << shortBits]stride
	long  []longCode
}

const shortBits, longestBits = 11, 16

// stride is how far a code and the bits after it lead. It is zero for what cannot be right.
type stride struct{ bits, coefficients uint8 }

const restOfBlock = 64

type longCode struct {
	// It begins the runs of 16 bits from start up to end.
	start, end uint32
	stride
}

// readCodes takes segments that the decoder has accepted, and returns their tables by class and number.
func readCodes(data []byte) map[byte]*codes {
	tables := map[byte]*codes{}
	for len(data) > 0 {
		table, name, counts := new(codes), data[0], data[1:1+longestBits]
		tables[name], data = table, data[1+longestBits:]
		var start uint32
		for i, count := range counts {
			length := uint8(i + 1)
			for _, symbol := range data[:count] {
				s, end := strideOf(name>>4 == 0, length, symbol), start+1<<(longestBits-length)
				if length > shortBits {
					table.long = append(table.long, longCode{start, end, s})
				}
				for ; start < min(end, 1<<longestBits) && length <= shortBits; start += 1 << (longestBits - shortBits) {
					table.short[start>>(longestBits-shortBits)] = s
				}
				start = end
			}
			data = data[count:]
		}
		if start > 1<<longestBits {
			*table = codes{} // There are more than can be told apart.
		}
	}
	return tables
}

func strideOf(isFirst bool, length, symbol uint8) stride {
	const sixteenZeros = 0xF0
	switch zeros, size := symbol>>4, symbol&15; {
	case isFirst && zeros == 0:
		return stride{length + size, 1}
	case isFirst:
		return stride{}
	case symbol == 0:
		return stride{length, restOfBlock}
	case size > 0 || symbol == sixteenZeros:
		return stride{length + size, zeros + 1}
	default:
		return stride{}
	}
}

// find takes the next 16 bits.
func (c *codes) find(next uint32) stride {
	if s := c.short[next>>(longestBits-shortBits)]; s.bits != 0 {
		return s
	}
	for _, code := range c.long {
		if next < code.end && next >= code.start {
			return code.stride
		}
	}
	return stride{}
}
