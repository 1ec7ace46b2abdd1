package jpegfile

// block is coefficients in the order of the file, which is a zigzag from the lowest frequency.
type block [blockSize]int16

// blockReader reads the blocks of one interval, as annexes F and G of T.81 describe.
type blockReader struct {
	*scan
	data []byte
	bit  uint
	// previous has the first coefficient of each component's last block, from which the next is a difference.
	previous [4]int16
	// emptyBlocks counts those to come that have no new coefficient in this scan.
	emptyBlocks int
	isGarbled   bool
}

func (r *blockReader) code(table *huffmanTable) code {
	c := table.find(peek(r.data, r.bit))
	if c.length == 0 {
		r.isGarbled = true
	}
	r.bit += uint(c.length)
	return c
}

// unsigned reads a number of at most 16 bits.
func (r *blockReader) unsigned(size uint) int {
	value := peek(r.data, r.bit) >> (16 - size)
	r.bit += size
	return int(value)
}

// signed reads a number that is negative if its first bit is 0.
func (r *blockReader) signed(size uint) int16 {
	value := r.unsigned(size)
	if size > 0 && value < 1<<(size-1) {
		value -= 1<<size - 1
	}
	return int16(value)
}

// read adds to a block what the scan has for it.
func (r *blockReader) read(b *block, kind *scanBlock) {
	switch {
	case r.refines && r.first == 0:
		b[0] |= int16(r.unsigned(1)) << r.lowBits
	case r.refines:
		r.refineAC(b, kind.ac)
	default:
		if r.first == 0 {
			r.previous[kind.component] += r.signed(r.code(kind.dc).size())
			b[0] = r.previous[kind.component] << r.lowBits
		}
		r.readAC(b, kind.ac)
	}
}

// endsBand reports whether a code says that the block has nothing more, and if so reads how many others have nothing.
func (r *blockReader) endsBand(c code) bool {
	if c.size() > 0 || c.symbol == sixteenZeros {
		return false
	}
	r.emptyBlocks = 1<<c.zeros() + r.unsigned(uint(c.zeros())) - 1
	return true
}

func (r *blockReader) readAC(b *block, table *huffmanTable) {
	if r.emptyBlocks > 0 {
		r.emptyBlocks--
		return
	}
	for at := max(r.first, 1); at <= r.last; at++ {
		c := r.code(table)
		if r.endsBand(c) {
			return
		}
		at += c.zeros()
		if at > r.last {
			r.isGarbled = true
			return
		}
		b[at] = r.signed(c.size()) << r.lowBits
	}
}

// refineAC reads the coefficients that now cease to be zero, and one more bit of each of the others.
func (r *blockReader) refineAC(b *block, table *huffmanTable) {
	if r.emptyBlocks > 0 {
		r.emptyBlocks--
		r.refinePast(b, r.first, blockSize)
		return
	}
	for at := r.first; at <= r.last; at++ {
		c := r.code(table)
		if r.endsBand(c) {
			r.refinePast(b, at, blockSize)
			return
		}
		value := r.signed(c.size()) << r.lowBits
		at = r.refinePast(b, at, c.zeros())
		if at > r.last || c.size() > 1 {
			r.isGarbled = true
			return
		}
		b[at] = value
	}
}

// refinePast passes over some zeros, refining the coefficients between them. It returns the place of the next zero.
func (r *blockReader) refinePast(b *block, at, zeros int) int {
	for ; at <= r.last; at++ {
		switch {
		case b[at] > 0:
			b[at] += int16(r.unsigned(1)) << r.lowBits
		case b[at] < 0:
			b[at] -= int16(r.unsigned(1)) << r.lowBits
		case zeros == 0:
			return at
		default:
			zeros--
		}
	}
	return at
}
