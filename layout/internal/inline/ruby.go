package inline

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Ruby is a word with its reading, as an Object of one paragraph. It is as wide as the longer of the two, and the
// paragraph takes back what the reading overhangs as a negative gap, which a break between lines discards.
type Ruby struct {
	Base, Reading *Paragraph

	// before and after are how far the reading reaches over the word's neighbours.
	before, after Pt
	// reading is the line that the last Set left for the paragraph to paint, after its own text.
	reading *Line
}

// Excess returns how much longer the reading is than the word.
func (r *Ruby) Excess() Pt { return r.Reading.Widths(0, 0).Max - r.Base.Widths(0, 0).Max }

// Widths counts the ruby as unbreakable.
func (r *Ruby) Widths() frame.Widths {
	width := max(r.Base.Widths(0, 0).Max, r.Reading.Widths(0, 0).Max)
	return frame.Widths{Min: width, Max: width}
}

// Set spreads the shorter text over the longer. If they need more than a line, the reading gets lines of its own.
func (r *Ruby) Set(room frame.Room) (*frame.Frame, content.VAlign) {
	f := &frame.Frame{Width: min(r.Widths().Max, room.Width)}
	m := Measure{Room: frame.Room{Width: f.Width, Full: room.Full}}
	base, reading := r.Base.BreakInto(m, nil, Position{}).Lines, r.Reading.BreakInto(m, nil, Position{}).Lines
	r.reading = nil
	if len(base) == 1 && len(reading) == 1 {
		base[0].spread(Slot{r.before, f.Width - r.before - r.after}, frame.Unlimited)
		reading[0].spread(Slot{0, f.Width}, r.Reading.Style.Size)
		f.Announce(0, 0, reading[0].Events)
		r.reading = &reading[0]
		reading = nil
	}
	for _, lines := range [...][]Line{reading, base} {
		for i := range lines {
			f.Add(0, f.Height, &lines[i])
			f.Announce(0, f.Height, lines[i].Events)
			f.Baseline = f.Height + lines[i].Above
			f.Height = f.Height + lines[i].Above + lines[i].Below
		}
	}
	return f, content.Baseline
}

// rise is the height of the reading's baseline above the word's, which lets their squares touch.
func (r *Ruby) rise() Pt {
	base := r.Base.Style
	rise := base.Scale(fonts.Centre+0.5) + r.Reading.Style.Scale(0.5-fonts.Centre)
	if base.Emphasis != content.NoEmphasis && !emphasisIsBelow(base) {
		rise += base.Size * emphasisRoom
	}
	return rise
}

// top is the height of the top of the reading above the word's baseline.
func (r *Ruby) top() Pt { return r.rise() + r.Reading.Style.Scale(fonts.Centre+0.5) }

// spread fills a slot with twice as much space between characters as at either end, up to a most there.
func (l *Line) spread(slot Slot, mostAtEnds Pt) {
	s := l.setting
	characters := Pt(1)
	for _, tok := range s.tokens {
		if tok.kind == solidGap {
			characters++
		}
	}
	margin := max(slot.Width-s.Widths(0, 0).Max, 0) / (2 * characters)
	if characters > 1 {
		margin = min(margin, mostAtEnds)
	}
	s.justified = true
	l.ragged = false
	l.ownShape()
	l.slot = Slot{slot.X + margin, slot.Width - 2*margin}
}

// overhang lets each reading that is too long reach over the kana and the blanks beside its word, by up to one of its
// own characters. It never covers an ideograph, whose reading it would seem to be.
func (t *tokenizer) overhang() {
	// taken is what the last reading covers of the word after it, which is the token takenAt.
	var taken Pt
	takenAt := -1
	for i, tok := range t.tokens {
		r, ok := t.spans[tok.span].Object.(*Ruby)
		if !ok || tok.kind != objectToken {
			continue
		}
		excess := r.Excess()
		size := r.Base.Style.Size
		if excess <= 0 {
			continue
		}
		before, at := t.roomBeside(i, -1)
		if at == takenAt && at >= 0 {
			before = min(before, size*3/4-taken) // Two readings must not run together.
		}
		after, next := t.roomBeside(i, 1)
		r.after = min(after, max(excess/2, excess-before))
		r.before = min(before, excess-r.after)
		taken, takenAt = r.after, next
	}
}

// roomBeside returns how far a reading may reach from a token in some direction, and the word that is there.
func (t *tokenizer) roomBeside(index, step int) (room Pt, word int) {
	most := t.spans[t.tokens[index].span].Style.Size / 2
	for word = index + step; word >= 0 && word < len(t.tokens); word += step {
		switch tok := &t.tokens[word]; tok.kind {
		case solidGap, overhangBefore, overhangAfter:
		case halfGap, stopGap, quarterGap, rigidSpaceToken:
			return most, -2
		case wordToken:
			if c := tok.word.first.class; c.isWide() && c != ideograph && c != iteration && c != prefix && c != postfix {
				return most, word
			}
			return 0, -2
		default:
			return 0, -2
		}
	}
	return 0, -2
}
