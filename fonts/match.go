package fonts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// lightestBold is the least weight that reads as bold.
const lightestBold Weight = 600

// style is what tells the faces of a family apart.
type style struct {
	weight Weight
	italic bool
	// stretch counts the width classes from normal: negative is condensed.
	stretch int
}

// distance ranks a face for a wanted style as CSS does: by width, then slant, then weight.
func (s style) distance(want style) int {
	const weightRange, slantCost, stretchCost = 1000, 10_000, 100_000
	distance := stretchCost * max(s.stretch-want.stretch, want.stretch-s.stretch)
	if s.italic != want.italic {
		distance += slantCost
	}
	heavier := int(s.weight - want.weight)
	distance += max(heavier, -heavier)
	middling := want.weight >= 400 && want.weight <= 500
	switch {
	case heavier < 0 && want.weight >= 400:
		distance += weightRange
	case heavier > 0 && (want.weight < 400 || middling && s.weight > 500):
		distance += 2 * weightRange
	}
	return distance
}

func byDistance(want style) func(a, b *entry) int {
	return func(a, b *entry) int {
		return cmp.Compare(a.nearest(want).distance(want), b.nearest(want).distance(want))
	}
}

// closest returns the first of the best faces that answer to a folded name, or nil.
func closest(entries []*entry, key string, want style) *entry {
	var family []*entry
	for _, e := range entries {
		if slices.Contains(e.keys, key) {
			family = append(family, e)
		}
	}
	if family == nil {
		return nil
	}
	// A family may have a set of styles for each of several sizes. The fullest set is the one for running text.
	setSizes := map[string]int{}
	for _, e := range family {
		setSizes[e.styleSet()]++
	}
	nearer := byDistance(want)
	best := slices.MinFunc(family, func(a, b *entry) int {
		return cmp.Or(nearer(a, b), cmp.Compare(setSizes[b.styleSet()], setSizes[a.styleSet()]))
	})
	return best.instance(want)
}

// styleSet is the folded name that a regular face shares with its bold and its italics, such as ebgaramond12.
func (e *entry) styleSet() string { return e.keys[len(e.keys)-1] }

// imitation returns what makes up for a bold or an italic that the face is not. Pictures stay as they are.
func (e *entry) imitation(want style) Form {
	if e.hasPictures {
		return Form{}
	}
	return Form{Thickened: want.weight >= lightestBold && e.weight < lightestBold, Slanted: want.italic && !e.italic}
}

// mismatch returns a warning if the face must imitate a style. East Asian families seldom have any other way.
func (e *entry) mismatch(want style) string {
	if e.imitation(want) == (Form{}) || e.regions != 0 {
		return ""
	}
	return fmt.Sprintf("the font family %q has no %s face, so one is imitated from its %s face",
		e.family, want.name(), e.name())
}

func (s style) name() string {
	switch bold := s.weight >= lightestBold; {
	case bold && s.italic:
		return "bold italic"
	case bold:
		return "bold"
	case s.italic:
		return "italic"
	}
	return "regular"
}

// foldName drops the differences between spellings of a family's name.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
