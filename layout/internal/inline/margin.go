package inline

import (
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
)

// hyphenProtrusion is the share of a hyphen's width that stands in the margin.
const hyphenProtrusion = 0.5

// protrusions returns the shares of a character's width that may stand in the left and the right margin. The less ink
// it has there, the more.
func protrusions(r rune) (left, right fonts.Em) {
	switch r {
	case '.':
		return 0, 0.6
	case ',':
		return 0, 0.55
	case '-', '‐':
		return 0, hyphenProtrusion
	case ':', ';':
		return 0, 0.35
	case '‘', '’', '‚', '\'':
		return 0.4, 0.4
	case '“', '”', '„', '"':
		return 0.3, 0.3
	case '–', '«', '»':
		return 0.15, 0.2
	case '—', '!', '?':
		return 0.1, 0.1
	case '(':
		return 0.15, 0
	case ')':
		return 0, 0.2
	}
	return 0, 0
}

func (s *Setting) protrudes() bool {
	return s.justified && s.Style.Protrude && !s.Style.RightToLeft && !s.Style.Vertical
}

// protrusionAtStart is how far a line that starts at a position stands out of its measure.
func (s *Setting) protrusionAtStart(at Position) Pt {
	if !s.protrudes() || at.offset > 0 || int(at.token) >= len(s.tokens) || s.tokens[at.token].kind != wordToken {
		return 0
	}
	tok := &s.tokens[at.token]
	return s.spans[tok.span].Style.Scale(tok.word.leftProtrusion)
}

// addEndings offers each way to end a line between two tokens, the shortest first. A line may keep the blank half of
// its last mark or drop it, but not part of it; and that mark may be allowed to hang.
func (l *breakLister) addEndings(at breakpoint, b linebreak.Break) {
	if at.end.token == 0 || at.hyphen != 0 || l.tokens[at.end.token-1].kind != wordToken {
		l.add(at, b)
		return
	}
	tok := &l.tokens[at.end.token-1]
	w, own := tok.word, l.spans[tok.span].Style
	if l.protrudes() {
		at.protrusion = own.Scale(w.rightProtrusion)
	}
	if !w.last.hasBlank || !w.last.class.isCloser() {
		l.add(at, b)
		return
	}
	var room [3]Pt
	choices := append(room[:0], 0)
	if own.HangPunctuation && w.last.class != closing && (l.justified || l.Style.Align == content.Left) {
		choices = slices.Insert(choices, 0, w.width(own))
	}
	if l.justified {
		choices = append(choices, -own.Size/2)
	}
	if b.Penalty <= linebreak.Forced {
		choices = choices[:1]
	}
	for _, at.protrusion = range choices {
		l.add(at, b)
	}
}
