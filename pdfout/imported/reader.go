package imported

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/kitty-typeset/kitty/internal/budget"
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
	*allowance
	data             []byte
	trailer, catalog dictionary
	// layers and intent are nil if the file has none.
	layers *layers
	intent *outputIntent

	places  map[reference]place
	objects map[reference]value
	// unpacked has each object stream that has been opened.
	unpacked map[reference]*objectStream
	depth    int
	// streamBytes counts the data of the streams that have been found.
	streamBytes int
}

// objectStream is the data of some objects, with the offset of each.
type objectStream struct {
	data    []byte
	offsets map[reference]int
}

func newReader(data []byte, room budget.Room) *reader {
	r := &reader{
		allowance: allowanceFor(len(data)),
		data:      data,
		places:    map[reference]place{},
		objects:   map[reference]value{},
		unpacked:  map[reference]*objectStream{},
	}
	r.begin(room)
	r.readCrossReference()
	return r
}

// scan starts to read values from some offset.
func (r *reader) scan(data []byte, at int) *scanner {
	if at < 0 || at > len(data) {
		fail("an offset lies outside the file")
	}
	return &scanner{allowance: r.allowance, data: data, at: at}
}

func (r *reader) readObject(s *scanner) (reference, value) {
	number := reference(s.integer())
	s.integer() // The generation.
	if !s.take("obj") {
		fail("an object is not where the cross-reference says")
	}
	object := s.value()
	entries, isDictionary := object.(dictionary)
	if !isDictionary || !s.take("stream") {
		return number, object
	}
	data := bytes.TrimPrefix(s.data[s.at:], []byte("\r"))
	data = bytes.TrimPrefix(data, []byte("\n"))
	length := r.integer(entries["Length"], -1)
	if length < 0 || length > len(data) || !r.scan(data, length).take("endstream") {
		fail("a stream is not as long as it says")
	}
	// Streams are copied unread, so some that lay within each other could make a huge file of a small one.
	// An honest stream is found at most twice: once while the cross-reference is read, and once after.
	r.streamBytes += length
	if r.streamBytes > 2*len(r.data) {
		fail("its streams overlap")
	}
	return number, stream{entries, data[:length]}
}

// resolve follows a reference.
func (r *reader) resolve(v value) value {
	ref, isReference := v.(reference)
	if !isReference {
		return v
	}
	object, isKnown := r.objects[ref]
	if !isKnown {
		defer r.descend()()
		object = r.resolve(r.read(ref))
		r.objects[ref] = object
	}
	return object
}

// read returns nil for an object that is free, or that the file does not have.
func (r *reader) read(ref reference) value {
	at := r.places[ref]
	switch {
	case at.within != 0:
		holder := r.unpack(at.within)
		offset, isHeld := holder.offsets[ref]
		if !isHeld {
			fail("an object is missing from its stream")
		}
		return r.scan(holder.data, offset).value()
	case at.offset != 0:
		found, object := r.readObject(r.scan(r.data, at.offset))
		if found != ref {
			fail("an object is not where the cross-reference says")
		}
		return object
	}
	return nil
}

// descend counts a level of recursion, and returns what undoes that.
func (r *reader) descend() func() {
	if r.depth >= deepest {
		fail("its objects are nested too deeply, or in a circle")
	}
	r.depth++
	return func() { r.depth-- }
}

func (r *reader) unpack(ref reference) *objectStream {
	if r.unpacked[ref] == nil {
		packed, _ := r.resolve(ref).(stream)
		holder := &objectStream{data: r.decode(packed), offsets: map[reference]int{}}
		index, first := r.scan(holder.data, 0), r.integer(packed.dictionary["First"], 0)
		for range r.integer(packed.dictionary["N"], 0) {
			r.spend(valueCost)
			number := reference(index.integer())
			holder.offsets[number] = first + index.integer()
		}
		r.unpacked[ref] = holder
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
		r.spend(8 * len(resolved)) // Many objects may share one long array, and the caller goes through it.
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
	r.spend(len(text))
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
