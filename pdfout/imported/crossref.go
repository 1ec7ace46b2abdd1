package imported

import "bytes"

// place is an offset in the file, or the object stream that holds an object. The zero place is a free object's.
type place struct {
	offset int
	within reference
}

// readCrossReference finds the place of every object. A file that has been added to has a chain of sections,
// of which the newest comes first and has the last word on each object.
func (r *reader) readCrossReference() {
	const keyword = "startxref"
	last := bytes.LastIndex(r.data, []byte(keyword))
	if last < 0 {
		fail("its end is missing")
	}
	seen := map[int]bool{}
	queue := []int{r.scan(r.data, last+len(keyword)).integer()}
	for ; len(queue) > 0; queue = queue[1:] {
		start := queue[0]
		if seen[start] {
			continue
		}
		seen[start] = true
		trailer := r.readSection(r.scan(r.data, start))
		if r.trailer == nil {
			r.trailer = trailer
		}
		for _, key := range []name{"XRefStm", "Prev"} {
			if offset := r.integer(trailer[key], 0); offset > 0 {
				queue = append(queue, offset)
			}
		}
	}
	clear(r.objects) // Anything that was looked up early may have been missed.
}

func (r *reader) locate(number int, at place) {
	r.spend(valueCost)
	if _, isKnown := r.places[reference(number)]; !isKnown {
		r.places[reference(number)] = at
	}
}

// readSection reads a cross-reference table or stream, and returns its trailer.
func (r *reader) readSection(s *scanner) dictionary {
	if s.take("xref") {
		return r.readTable(s)
	}
	_, object := r.readObject(s)
	packed, isStream := object.(stream)
	if !isStream {
		fail("its cross-reference is missing")
	}
	r.readPackedTable(packed)
	return packed.dictionary
}

func (r *reader) readTable(s *scanner) dictionary {
	var free []int
	for !s.take("trailer") {
		first := s.integer()
		count := s.integer()
		for i := range count {
			offset := s.integer()
			s.integer() // The generation does not matter, since a number has one place.
			if s.word() == "n" {
				r.locate(first+i, place{offset: offset})
			} else {
				free = append(free, first+i)
			}
		}
	}
	trailer := r.dictionary(s.value())
	if trailer["XRefStm"] == nil { // A hybrid file lists its packed objects as free.
		for _, number := range free {
			r.locate(number, place{})
		}
	}
	return trailer
}

// readPackedTable reads rows of three numbers: a kind, a place, and one that does not matter here.
func (r *reader) readPackedTable(packed stream) {
	const inFile, inObjectStream, widest = 1, 2, 8
	widths, rows := r.numbers(packed.dictionary["W"]), r.decode(packed)
	if len(widths) != 3 || min(widths[0], widths[2]) < 0 || widths[1] < 1 ||
		max(widths[0], widths[1], widths[2]) > widest {
		fail("its cross-reference is malformed")
	}
	next := func(width float64) (n int) {
		if len(rows) < int(width) {
			fail("its cross-reference is cut short")
		}
		for _, b := range rows[:int(width)] {
			n = n<<8 | int(b)
		}
		rows = rows[int(width):]
		return n
	}
	// The index has the first number and the count of each range of objects.
	index := r.numbers(packed.dictionary["Index"])
	if index == nil {
		index = []float64{0, r.number(packed.dictionary["Size"], 0)}
	}
	for ; len(index) >= 2; index = index[2:] {
		for i := range int(index[1]) {
			kind := inFile
			if widths[0] > 0 {
				kind = next(widths[0])
			}
			where := next(widths[1])
			next(widths[2])
			var at place
			switch kind {
			case inFile:
				at.offset = where
			case inObjectStream:
				at.within = reference(where)
			}
			r.locate(int(index[0])+i, at)
		}
	}
}
