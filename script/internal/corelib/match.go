package corelib

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/dlclark/regexp2/v2"

	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// search walks through the matches of a pattern in a text.
type search struct {
	pattern *regexp2.Regexp
	text    string
	start   int
	// match is the one found last.
	match *regexp2.Match
	// offsets has the place of each character, counted from the first, if the match was made on decoded text.
	offsets []int32
}

func (s *search) Measure(m *vm.Meter) { m.Visit(vm.String(s.text)) }

// next is false after the last match, and then begins again.
func (s *search) next(c *vm.Context) (found bool, err error) {
	if s.match != nil {
		s.match, err = s.pattern.FindNextMatch(s.match)
	} else {
		err = s.first(c)
	}
	return err == nil && s.match != nil, matchFailure(err)
}

// exists is a first call of next that need not make the match.
func (s *search) exists(c *vm.Context) (bool, error) {
	if len(s.text) >= longSubject {
		return s.next(c)
	}
	found, err := s.pattern.MatchString(s.text)
	return found, matchFailure(err)
}

func matchFailure(err error) error {
	switch {
	case errors.Is(err, regexp2.ErrMatchTimeout):
		return vm.Errorf(regexException, "a match took more than %v", matchTime).
			WithHint("look for a repetition inside a repetition, such as (a+)+")
	case err != nil:
		return vm.Errorf(regexException, "%v", err)
	}
	return nil
}

func (s *search) first(c *vm.Context) (err error) {
	s.offsets = nil
	if len(s.text) >= longSubject {
		runes, offsets := vm.Attached[lastSubject](c).decoded(c, s.text)
		if start, ok := characterAt(offsets, s.start); ok {
			s.offsets = offsets
			s.match, err = s.pattern.FindRunesMatchStartingAt(runes, start)
			return err
		}
	}
	s.match, err = s.pattern.FindStringMatchStartingAt(s.text, s.start)
	return err
}

// span returns the bytes that a group took, or -1 twice if it had no part in the match.
func (s *search) span(group *regexp2.Group) (begin, end int) {
	if len(group.Captures) == 0 {
		return -1, -1
	}
	if s.offsets == nil {
		begin, length := group.ByteRange()
		return begin, begin + length
	}
	begin = int(s.offsets[group.RuneIndex] - s.offsets[0])
	end = int(s.offsets[group.RuneIndex+group.RuneLength] - s.offsets[0])
	return begin, end
}

func (s *search) textOf(group *regexp2.Group) vm.Value {
	if begin, end := s.span(group); begin >= 0 {
		return vm.String(s.text[begin:end])
	}
	return vm.Value{}
}

// groups makes an array of { string, begin, end }, in which a named group is a field too.
func (s *search) groups(c *vm.Context) vm.Value {
	array := c.NewArray()
	for _, group := range s.match.Groups() {
		begin, end := s.span(&group)
		record := c.NewRecord([]string{"string", "begin", "end"}, s.textOf(&group), vm.Int(begin), vm.Int(end)).Value()
		c.Push(array, record)
		if leadingDigits(group.Name, 10) != group.Name {
			c.Set(array, group.Name, record)
		}
	}
	return array.Value()
}

func (s *search) nextGroups(c *vm.Context) (vm.Value, error) {
	if found, err := s.next(c); !found {
		return vm.Bool(false), err
	}
	return s.groups(c), nil
}

func (s *search) each(c *vm.Context, visit func() error) error {
	for {
		if found, err := s.next(c); !found {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
		if err := c.Poll(); err != nil {
			return err
		}
	}
}

const (
	// longSubject is the length from which decoding a text again costs more than looking it up.
	longSubject = 512
	// decodedBytesPerByte is for a rune and an offset.
	decodedBytesPerByte = 8
)

// lastSubject is the last long text that a context searched. regexp2 decodes a whole text for each search,
// which would make a scanner quadratic, whether it moves a position along or cuts off what it has read.
type lastSubject struct {
	text    string
	runes   []rune
	offsets []int32 // of each rune, and of the end
}

func (l *lastSubject) Measure(m *vm.Meter) { m.Visit(vm.String(l.text)) }

// decoded returns nothing unless the text is the last one or a part of it.
func (l *lastSubject) decoded(c *vm.Context, text string) (runes []rune, offsets []int32) {
	// The addresses are only compared. l.text is kept alive, so a text that lies within its bytes is a part of it.
	// One that starts before it wraps round to a large offset.
	begin := uintptr(unsafe.Pointer(unsafe.StringData(text))) - uintptr(unsafe.Pointer(unsafe.StringData(l.text)))
	if len(text) > len(l.text) || begin > uintptr(len(l.text)-len(text)) {
		*l = lastSubject{text: text}
		return nil, nil
	}
	if l.runes == nil {
		c.Charge(len(l.text) * decodedBytesPerByte)
		l.runes = []rune(l.text)
		l.offsets = make([]int32, 0, len(l.runes)+1)
		for offset := range l.text {
			l.offsets = append(l.offsets, int32(offset))
		}
		l.offsets = append(l.offsets, int32(len(l.text)))
	}
	from, beginsWhole := characterAt(l.offsets, int(begin))
	to, endsWhole := characterAt(l.offsets, int(begin)+len(text))
	if !beginsWhole || !endsWhole {
		return nil, nil
	}
	return l.runes[from:to], l.offsets[from : to+1]
}

// characterAt returns which character begins at a byte, counted from the first of the offsets.
func characterAt(offsets []int32, position int) (index int, ok bool) {
	if offsets == nil {
		return 0, false
	}
	return slices.BinarySearch(offsets, offsets[0]+int32(position))
}
