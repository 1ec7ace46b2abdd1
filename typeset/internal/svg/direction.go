package svg

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"

	"github.com/kitty-typeset/kitty/layout/display"
)

// The embedding levels of Unicode's Annex 9 that a label needs.
const (
	rightward uint8 = iota
	leftward
	rightwardWithin
)

// phrase is the pieces that were shaped together.
type phrase struct {
	pieces []piece
	width  display.Pt
}

func resolveDirections(characters []character, isRightToLeft bool) {
	const firstLeftward = 0x590
	if !isRightToLeft && !slices.ContainsFunc(characters, func(c character) bool { return c.char >= firstLeftward }) {
		return
	}
	text, base := make([]rune, len(characters)), bidi.LeftToRight
	for i, c := range characters {
		text[i] = c.char
	}
	if isRightToLeft {
		base = bidi.RightToLeft
	}
	runs := new(bidi.Paragraph).Segment(text, base)
	for i := range runs.NumRuns() {
		run, level := runs.Run(i), rightward
		switch {
		case !run.IsLeftToRight():
			level = leftward
		case isRightToLeft || i > 0 && unicode.IsDigit(text[run.End-1]) && !slices.ContainsFunc(text[run.Start:run.End], unicode.IsLetter):
			level = rightwardWithin
		}
		for j := run.Start; j < run.End; j++ {
			characters[j].level = level
		}
	}
}

func putInVisualOrder(phrases []phrase) {
	for _, level := range [...]uint8{rightwardWithin, leftward} {
		for rest := phrases; len(rest) > 0; {
			n := slices.IndexFunc(rest, func(p phrase) bool { return p.pieces[0].level < level })
			if n < 0 {
				n = len(rest)
			}
			slices.Reverse(rest[:n])
			rest = rest[min(n+1, len(rest)):]
		}
	}
}
