package imported

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// refusal unwinds the reader, whose many levels of recursion have no other use for an error.
type refusal struct{ error }

func fail(reason string) { panic(refusal{errors.New("the PDF is damaged: " + reason)}) }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		*err = cause.error
	default:
		panic(cause)
	}
}

// reader finds the objects of a file.
type reader struct {
	data    []byte
	trailer dictionary
	places  map[reference]place
	objects map[reference]value
	// unpacked has the objects of each object stream that has been opened.
	unpacked map[reference]map[reference]*scanner
	depth    int
	// decoded counts the bytes that filters have given.
	decoded int
}

// place is an offset in the file, or the object stream that holds an object. The zero place is a free object's.
type place struct {
	offset int
	within reference
}

// maxObjects is the most that PDF allows.
const maxObjects = 8_388_607

func newReader(data []byte) *reader {
	r := &reader{data: data, places: map[reference]place{}, objects: map[reference]value{}, unpacked: map[reference]map[reference]*scanner{}}
	last := bytes.LastIndex(data, []byte("startxref"))
	if last < 0 {
		fail("its end is missing")
	}
	// The newest section comes first, and has the last word on each object.
	seen := map[int]bool{}
	for queue := []int{scanFrom(data, last+len("startxref")).integer()}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		trailer := r.readSection(scanFrom(data, queue[0]))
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
	return r
}

func (r *reader) locate(number int, at place) {
	if len(r.places) >= min(maxObjects, len(r.data)) {
		fail("it claims more objects than it can hold")
	}
	if _, known := r.places[reference(number)]; !known {
		r.places[reference(number)] = at
	}
}

// readSection reads a cross-reference table or stream, and returns its trailer.
func (r *reader) readSection(s *scanner) dictionary {
	if !s.take("xref") {
		_, object := r.readObject(s)
		packed, ok := object.(stream)
		if !ok {
			fail("its cross-reference is missing")
		}
		r.readPackedSection(packed)
		return packed.dictionary
	}
	var free []int
	for !s.take("trailer") {
		first, count := s.integer(), s.integer()
		for i := range count {
			if offset, _ := s.integer(), s.integer(); s.word() == "n" {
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

func (r *reader) readPackedSection(packed stream) {
	widths, rows := r.numbers(packed.dictionary["W"]), r.decode(packed)
	if len(widths) != 3 || min(widths[0], widths[1]-1, widths[2]) < 0 || max(widths[0], widths[1], widths[2]) > 8 {
		fail("its cross-reference is malformed")
	}
	field := func(i, absent int) (n int) {
		width := int(widths[i])
		if width == 0 {
			return absent
		}
		if len(rows) < width {
			fail("its cross-reference is cut short")
		}
		for _, b := range rows[:width] {
			n = n<<8 | int(b)
		}
		rows = rows[width:]
		return n
	}
	index := r.numbers(packed.dictionary["Index"])
	if index == nil {
		index = []float64{0, r.number(packed.dictionary["Size"], 0)}
	}
	for ; len(index) >= 2; index = index[2:] {
		for i := range int(index[1]) {
			var at place
			switch kind, where, _ := field(0, 1), field(1, 0), field(2, 0); kind {
			case 1:
				at.offset = where
			case 2:
				at.within = reference(where)
			}
			r.locate(int(index[0])+i, at)
		}
	}
}

func (r *reader) readObject(s *scanner) (reference, value) {
	number, _ := s.integer(), s.integer()
	if !s.take("obj") {
		fail("an object is not where the cross-reference says")
	}
	object := s.value()
	entries, isDictionary := object.(dictionary)
	if !isDictionary || !s.take("stream") {
		return reference(number), object
	}
	data := bytes.TrimPrefix(bytes.TrimPrefix(s.data[s.at:], []byte("\r")), []byte("\n"))
	length := r.integer(entries["Length"], -1)
	if length < 0 || length > len(data) || !scanFrom(data, length).take("endstream") {
		fail("a stream is not as long as it says")
	}
	return reference(number), stream{entries, data[:length]}
}

// resolve follows a reference.
func (r *reader) resolve(v value) value {
	ref, ok := v.(reference)
	if !ok {
		return v
	}
	if object, ok := r.objects[ref]; ok {
		return object
	}
	defer r.descend()()
	var object value
	if at := r.places[ref]; at.within != 0 {
		s := r.unpack(at.within)[ref]
		if s == nil {
			fail("an object is missing from its stream")
		}
		object = scanFrom(s.data, s.at).value()
	} else if at.offset != 0 {
		var found reference
		if found, object = r.readObject(scanFrom(r.data, at.offset)); found != ref {
			fail("an object is not where the cross-reference says")
		}
	}
	r.objects[ref] = r.resolve(object)
	return r.objects[ref]
}

// descend counts a level of recursion, and returns what undoes that.
func (r *reader) descend() func() {
	if r.depth >= deepest {
		fail("its objects are nested too deeply, or in a circle")
	}
	r.depth++
	return func() { r.depth-- }
}

func (r *reader) unpack(ref reference) map[reference]*scanner {
	if r.unpacked[ref] == nil {
		packed, _ := r.resolve(ref).(stream)
		data, first := r.decode(packed), r.integer(packed.dictionary["First"], 0)
		index, objects := scanFrom(data, 0), map[reference]*scanner{}
		for range r.integer(packed.dictionary["N"], 0) {
			number := reference(index.integer())
			objects[number] = scanFrom(data, first+index.integer())
		}
		r.unpacked[ref] = objects
	}
	return r.unpacked[ref]
}

func (r *reader) dictionary(v value) dictionary {
	entries, _ := r.resolve(v).(dictionary)
	return entries
}

// list returns an array's elements, or else the one value.
func (r *reader) list(v value) array {
	switch resolved := r.resolve(v).(type) {
	case nil:
		return nil
	case array:
		return resolved
	default:
		return array{v}
	}
}

func (r *reader) name(v value) name {
	text, _ := r.resolve(v).(name)
	return text
}

func (r *reader) number(v value, absent float64) float64 {
	text, _ := r.resolve(v).(atom)
	if n, err := strconv.ParseFloat(string(text), 64); err == nil {
		return max(min(n, math.MaxInt32), -math.MaxInt32)
	}
	return absent
}

func (r *reader) integer(v value, absent int) int { return int(r.number(v, float64(absent))) }

func (r *reader) numbers(v value) (all []float64) {
	for _, element := range r.list(v) {
		all = append(all, r.number(element, 0))
	}
	return all
}
