package cascade

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// terms reads a value of several words from left to right. A function with its arguments is one term, and so is
// a slash. What goes wrong is the fault of the whole value.
type terms struct {
	whole *Value
	rest  []string
}

// terms returns those of the value. A script's number is in points.
func (v *Value) terms() *terms { return v.termsOf(v.withUnit("pt")) }

// withUnit returns the value as a text, in which a script's number has a unit.
func (v *Value) withUnit(unit string) string {
	if v.Literal.kind == numberKind {
		return strconv.FormatFloat(v.Literal.number, 'f', -1, 64) + unit
	}
	return v.Text()
}

// termsOf returns those of a part of the value.
func (v *Value) termsOf(text string) *terms {
	t := &terms{whole: v}
	for text != "" {
		before, after := css.Cut(text, "/")
		t.rest = slices.AppendSeq(t.rest, css.Components(before))
		if len(before) < len(text) {
			t.rest = append(t.rest, "/")
		}
		text = after
	}
	return t
}

// commaList reads each part of a text between commas, of which there is at least one.
func commaList[T any](v *Value, text string, read func(*terms) T) (list []T) {
	const longest = 1000
	for {
		part, after := css.Cut(text, ",")
		list = append(list, readAll(v.termsOf(part), read))
		if len(list) > longest {
			v.Fail("", "a list may have at most %d entries", longest)
		}
		if len(part) == len(text) || v.fault != nil {
			return list
		}
		text = after
	}
}

// readAll refuses terms that read leaves over, and a value that has none.
func readAll[T any](t *terms, read func(*terms) T) T {
	if t.isDone() {
		t.whole.Fail("", "a value is missing")
	}
	result := read(t)
	if !t.isDone() {
		t.whole.Fail("", "%.60q is out of place", t.rest[0])
	}
	return result
}

// isDone is also true once the value has been refused, which ends every loop.
func (t *terms) isDone() bool { return len(t.rest) == 0 || t.whole.fault != nil }

// peek returns the next term, or "".
func (t *terms) peek() string {
	if t.isDone() {
		return ""
	}
	return t.rest[0]
}

func (t *terms) take() string {
	term := t.peek()
	if term != "" {
		t.rest = t.rest[1:]
	}
	return term
}

// indexIn returns the index of the next term among some words, or -1.
func (t *terms) indexIn(words ...string) int {
	term := t.peek()
	return slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, term) })
}

func (t *terms) isAt(words ...string) bool { return t.indexIn(words...) >= 0 }

// skip takes the next term if it is one of some words.
func (t *terms) skip(words ...string) bool {
	isThere := t.isAt(words...)
	if isThere {
		t.take()
	}
	return isThere
}

// convertTerm takes the next term, and reads it as a value of its own.
func convertTerm[T any](t *terms, convert func(*Value) T) T {
	part := t.whole.withText(t.take())
	result := convert(part)
	if part.fault != nil {
		part.fault.Words = nil // They are not all that the whole value may be.
	}
	t.whole.Adopt(part)
	return result
}

// chooseTerm takes the next term, and returns its index among some words.
func chooseTerm[T ~uint8 | ~int](t *terms, words ...string) T {
	return convertTerm(t, func(v *Value) T { return Choice[T](v, words...) })
}

func (t *terms) offset() content.Length { return convertTerm(t, (*Value).Offset) }
func (t *terms) length() content.Length { return convertTerm(t, (*Value).Length) }
func (t *terms) color() display.Color   { return convertTerm(t, (*Value).Color) }

// function returns the name of the next term in lower case, and what is between its brackets. The name is "" if it
// is no function.
func (t *terms) function() (name, arguments string) {
	name, arguments, isCall := strings.Cut(t.peek(), "(")
	if !isCall {
		return "", ""
	}
	return strings.ToLower(name), strings.TrimSuffix(arguments, ")")
}

// isAtQuantity reports whether the next term is a number, with a unit or without, or a calculation.
func (t *terms) isAtQuantity() bool {
	switch name, _ := t.function(); name {
	case "calc", "min", "max", "clamp":
		return true
	default:
		_, _, isNumber := css.ParseDimension(t.peek())
		return isNumber
	}
}

// quantity takes a number, and returns it with its unit.
func (t *terms) quantity(expected string) (number float64, unit string) {
	term := t.take()
	number, unit, ok := css.ParseDimension(term)
	if !ok || math.Abs(number) > css.LargestLength {
		t.whole.Fail("", "expected %s, not %.60q", expected, term)
		return 0, ""
	}
	return number, unit
}

// factor takes a number or a percentage.
func (t *terms) factor() float64 {
	number, unit := t.quantity("a number")
	if unit == "%" {
		return number / 100
	}
	if unit != "" {
		t.whole.Fail("", "expected a number without the unit %.20q", unit)
	}
	return number
}

// angle takes one, and returns it in degrees.
func (t *terms) angle() float64 {
	const expected = `an angle such as "45deg"`
	number, unit := t.quantity(expected)
	switch {
	case unit == "deg", unit == "" && number == 0:
		return number
	case unit == "grad":
		return number * 360 / 400
	case unit == "rad":
		return number * 180 / math.Pi
	case unit == "turn":
		return number * 360
	default:
		t.whole.Expected(expected, "")
		return 0
	}
}

// fourOf reads one to four things, up to a slash or one of some words, and repeats them as CSS does round a box.
func fourOf[T any](t *terms, read func(*terms) T, before ...string) [4]T {
	all := []T{read(t)}
	for len(all) < 4 && !t.isDone() && !t.isAt("/") && !t.isAt(before...) {
		all = append(all, read(t))
	}
	// A missing second or third repeats the first, and a missing fourth repeats the second.
	for _, source := range []int{0, 0, 1}[len(all)-1:] {
		all = append(all, all[source])
	}
	return [4]T(all)
}

func sidesOf[T any](four [4]T) content.Sides[T] {
	return content.Sides[T]{Top: four[0], Right: four[1], Bottom: four[2], Left: four[3]}
}

// The words of a position along each axis. Their indexes are halves of the way.
var (
	acrossWords = []string{"left", "center", "right"}
	downWords   = []string{"top", "center", "bottom"}
)

func (t *terms) isAtPosition() bool {
	return t.isAtQuantity() || t.isAt(acrossWords...) || t.isAt(downWords...)
}

// coordinate takes a length or a word for an axis. With mayShift, a length after an edge is measured from that.
func (t *terms) coordinate(words []string, mayShift bool) content.Length {
	if t.isAtQuantity() {
		return t.offset()
	}
	halves := chooseTerm[int](t, words...)
	place := content.Percent(50 * float64(halves))
	if !mayShift || halves == 1 || !t.isAtQuantity() {
		return place
	}
	shift := t.offset()
	if halves == 2 {
		shift = content.Length{Pt: -shift.Pt, Em: -shift.Em, Percent: -shift.Percent}
	}
	return place.Plus(shift)
}

// position takes one to four terms, such as "center", "10% 2em" or "right 5mm bottom 5mm".
func (t *terms) position() content.Offset {
	ahead := *t
	var isDownFirst bool
	count := 0
	for ; count < 4 && ahead.isAtPosition(); count++ {
		if count == 0 && ahead.isAt("top", "bottom") || count > 0 && ahead.isAt("left", "right") {
			isDownFirst = true
		}
		ahead.take()
	}
	at, mayShift := content.Centre, count > 2
	first, second := &at.X, &at.Y
	firstWords, secondWords := acrossWords, downWords
	if isDownFirst {
		first, second = second, first
		firstWords, secondWords = secondWords, firstWords
	}
	// Lengths alone say which axis they are for only by their order, and cannot be mixed with those after an edge.
	check := func() {
		if (isDownFirst || mayShift) && t.isAtQuantity() || count == 0 {
			t.whole.Expected(`a position such as "center", "10% 2em" or "right 5mm bottom 5mm"`, "")
		}
	}
	check()
	*first = t.coordinate(firstWords, mayShift)
	if count > 1 {
		check()
		*second = t.coordinate(secondWords, mayShift)
	}
	return at
}
