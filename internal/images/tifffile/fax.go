package tifffile

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"sort"

	"golang.org/x/image/ccitt"
)

// Package ccitt reads Group 4 whole. Of the older codings it knows the codes, but not the ways in which TIFF frames
// their rows. So those are handed to it a row at a time.

// unpackFax gives a 0 for each pixel of a "white" run. Whether that is white is for the kind of colour to say.
func (f *File) unpackFax(rows, packed []byte) error {
	const isTwoDimensional = 1
	if f.bits*f.samples/f.planes != 1 {
		return errors.New("it is compressed as a fax, but is not black and white")
	}
	width := f.blockSize.X
	switch f.compression {
	case faxGroup4:
		return readFax(rows, bytes.NewReader(packed), ccitt.Group4, width)
	case faxGroup3:
		return unpackGroup3(rows, packed, width, f.Integer(t4Options, 0)&isTwoDimensional != 0)
	}
	return unpackRuns(rows, packed, width)
}

func readFax(rows []byte, coded io.Reader, coding ccitt.SubFormat, width int) error {
	height := len(rows) / ((width + 7) / 8)
	return fill(rows, ccitt.NewReader(coded, ccitt.MSB, coding, width, height, &ccitt.Options{Invert: true}))
}

// faxCode is some bits, of which the last is the lowest.
type faxCode struct {
	bits   uint32
	length int
}

// The few codes of ITU T.4 that are written here. Those of runs are indexed by their lengths in pixels.
var (
	endOfLine = faxCode{1, 12}
	twoRuns   = faxCode{0b001, 3}
	whiteRuns = [...]faxCode{0: {0b00110101, 8}, 1: {0b000111, 6}, 8: {0b10011, 5}}
	blackRuns = [...]faxCode{0: {0b0000110111, 10}, 1: {0b010, 3}, 8: {0b000101, 6}}
)

type bitWriter struct {
	data  []byte
	count int
}

func (w *bitWriter) write(code faxCode) {
	for i := code.length - 1; i >= 0; i-- {
		if w.count%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.count/8] |= byte(code.bits>>i&1) << (7 - w.count%8)
		w.count++
	}
}

// copy writes the bits of some data from start up to end.
func (w *bitWriter) copy(data []byte, start, end int) {
	for at := start; at < end; at++ {
		w.write(faxCode{bitAt(data, at), 1})
	}
}

func bitAt(data []byte, at int) uint32 { return uint32(data[at/8] >> (7 - at%8) & 1) }

// faxLines yields the first bit of each line and the bit at which it ends. A line is followed by at least eleven
// zeros and a one, which no codes contain. Its last code may end in zeros, so it is given with those that follow.
func faxLines(coded []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, zeros := 0, 0
		for at := range 8 * len(coded) {
			if bitAt(coded, at) == 0 {
				zeros++
				continue
			}
			if zeros >= endOfLine.length-1 {
				isEmpty := at-zeros == start
				if !isEmpty && !yield(start, at) {
					return
				}
				start = at + 1
			}
			zeros = 0
		}
		if end := 8 * len(coded); end-zeros > start {
			yield(start, end)
		}
	}
}

// unpackGroup3 reads lines that may be padded. If they are tagged, the first bit of each is 0 when it is coded by
// its differences from the one above.
func unpackGroup3(rows, coded []byte, width int, isTagged bool) error {
	rowBytes := (width + 7) / 8
	pair := make([]byte, 2*rowBytes)
	above, row := pair[:rowBytes], pair[rowBytes:]
	for start, end := range faxLines(coded) {
		if len(rows) == 0 {
			break
		}
		isRelative := isTagged && bitAt(coded, start) == 0
		if isTagged {
			start++
		}
		var line bitWriter
		var err error
		if isRelative {
			// Such a line is coded as in Group 4, so it is read as the second row of a picture in that.
			line.writeGroup4Row(above, width)
			line.copy(coded, start, end)
			err = readFax(pair, bytes.NewReader(line.data), ccitt.Group4, width)
		} else {
			line.write(endOfLine)
			line.copy(coded, start, end)
			err = readFax(row, bytes.NewReader(line.data), ccitt.Group3, width)
		}
		if err != nil {
			return err
		}
		copy(above, row)
		copy(rows, row)
		rows = rows[rowBytes:]
	}
	if len(rows) > 0 {
		return errCutShort
	}
	return nil
}

// writeGroup4Row codes a row in the simplest way that the library will read: each step is a white run and a black
// run, of which one is empty and the other is a pixel or a byte long.
func (w *bitWriter) writeGroup4Row(row []byte, width int) {
	for x := 0; x < width; {
		run := 1
		if x%8 == 0 && x+8 <= width && (row[x/8] == 0 || row[x/8] == 0xFF) {
			run = 8
		}
		blacks := run * int(bitAt(row, x))
		w.write(twoRuns)
		w.write(whiteRuns[run-blacks])
		w.write(blackRuns[blacks])
		x += run
	}
}

// unpackRuns reads rows of Group 3's runs that each begin on a byte, with nothing between them. The library does
// not say where a row ends, so that is found as the fewest bytes from which it can read one.
func unpackRuns(rows, coded []byte, width int) error {
	// The library wants an end of line first. Empty runs follow it until a byte is full, so that the row's own
	// bytes can come next as they are.
	var lead bitWriter
	lead.write(endOfLine)
	for lead.count%8 != 0 {
		lead.write(whiteRuns[0])
		lead.write(blackRuns[0])
	}
	for row := range slices.Chunk(rows, (width+7)/8) {
		isEnough := func(size int) bool {
			source := io.MultiReader(bytes.NewReader(lead.data), bytes.NewReader(coded[:size]))
			return readFax(row, source, ccitt.Group3, width) == nil
		}
		longest := min(width+2, len(coded)) // No pixel takes a byte.
		size := sort.Search(longest, isEnough)
		if !isEnough(size) {
			return errCutShort
		}
		coded = coded[size:]
	}
	return nil
}
