package inline

import (
	"slices"
)

const (
	// mostRetries is how many hyphens are tried and forbidden in turn at the end of one line.
	mostRetries = 5
	// mostDemeritsForWholeWord is the most that a paragraph may lose: about as much as one very loose line.
	mostDemeritsForWholeWord = 250_000
)

// reaches are how many lines on each side may change, in one attempt after another. The fewer change, the likelier
// it is that their number and the places of their marks stay the same.
var reaches = [...]int{3, 6, 12, 1000}

// breakFilter narrows the places where lines may end, while some lines are broken again.
type breakFilter struct {
	old []*Line
	// Between from and to a line may end anywhere but at these hyphens. Elsewhere the old ends stay.
	from, to Position
	hyphens  []Position
}

func (f *breakFilter) allows(end Position) bool {
	if f.from.compare(end) < 0 && end.compare(f.to) < 0 {
		return !slices.Contains(f.hyphens, end)
	}
	_, isOld := slices.BinarySearchFunc(f.old, end, func(line *Line, end Position) int {
		return int(line.end.compare(end))
	})
	return isOld
}

// EndInWholeWord breaks the last lines of a paragraph again, so that the one at an index has no hyphen. The new lines
// can take the places of the old: they are as many and as tall, and hold the same marks. It returns nil if there are
// none such.
func EndInWholeWord(lines []*Line, index int) []Line {
	old := lines[0].setting
	if old.Style.CSSModel || lines[len(lines)-1] != &old.Lines[len(old.Lines)-1] {
		return nil
	}
	p := old.Paragraph
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	defer func() { b.filter = nil }()
	p.shape(b)
	slots := slotsOf(lines)
	breakAgain := func(filter *breakFilter) *Setting {
		b.filter = filter
		// The slots have the indents in them already.
		return p.breakTokens(b, Measure{Room: old.measure.Room}, slots, lines[0].Start, nil)
	}

	mostDemerits := breakAgain(&breakFilter{old: lines}).Demerits + mostDemeritsForWholeWord
	for _, reach := range reaches {
		filter := &breakFilter{
			old: lines, from: lines[max(index-reach, 0)].Start, to: lines[min(index+reach, len(lines)-1)].end,
			hyphens: []Position{lines[index].end},
		}
		for range mostRetries {
			s := breakAgain(filter)
			if s.Demerits > mostDemerits || !slices.EqualFunc(s.Lines, lines, takesPlaceOf) {
				break
			}
			if !s.Lines[index].Hyphenated {
				return s.Lines
			}
			filter.hyphens = append(filter.hyphens, s.Lines[index].end)
		}
	}
	return nil
}

// slotsOf returns those of some lines, as far as the one that repeats.
func slotsOf(lines []*Line) (slots []Slot) {
	for _, line := range lines {
		slots = append(slots, line.slot)
	}
	for len(slots) > 1 && slots[len(slots)-1] == slots[len(slots)-2] {
		slots = slots[:len(slots)-1]
	}
	return slots
}

func takesPlaceOf(line Line, old *Line) bool {
	hasEvents := len(line.Events)+len(old.Events) > 0
	return !hasEvents && line.Above == old.Above && line.Below == old.Below && line.Marks == old.Marks
}
