package inline

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/bidilevel"
)

func mayRunLeftward(text string) bool { return strings.ContainsFunc(text, bidilevel.MayRunLeftward) }

// levels returns the embedding level of each character of the pieces, and where each piece starts among them.
// Text whose style has the other direction is isolated.
func (d *divider) levels() (levels []uint8, starts []int) {
	runes, starts := d.bench.runes[:0], make([]int, len(d.pieces))
	isolate := bidilevel.RightToLeftIsolate
	if d.Style.RightToLeft {
		isolate = bidilevel.LeftToRightIsolate
	}
	isolated := false
	for i, pc := range d.pieces {
		if other := d.spans[pc.span].Style.RightToLeft != d.Style.RightToLeft; other != isolated {
			runes, isolated = append(runes, map[bool]rune{true: isolate, false: bidilevel.EndIsolate}[other]), other
		}
		starts[i] = len(runes)
		switch {
		case pc.kind == wordPiece && pc.word.Text != "":
			for _, r := range pc.word.Text {
				if r == '\u0085' || r >= '\x1c' && r <= '\x1e' {
					r = objectRune // These would end the paragraph.
				}
				runes = append(runes, r)
			}
		case pc.kind == newlinePiece, pc.kind == kernPiece:
			runes = append(runes, '\t') // What lies on either side keeps its order.
		case pc.kind < newlinePiece:
			runes = append(runes, objectRune)
		default:
			runes = append(runes, ' ')
		}
	}
	d.bench.runes = runes
	return d.bench.bidi.Levels(runes, d.Style.RightToLeft), starts
}

// resolveDirections gives each piece its level. Words are divided where that changes, and shaped in their direction.
func (d *divider) resolveDirections() {
	levels, starts := d.levels()
	whole := slices.Clone(d.pieces)
	d.pieces = d.pieces[:0]
	marks := d.marks
	for i, pc := range whole {
		first := int32(len(d.pieces))
		if pc.level = levels[starts[i]]; pc.kind == wordPiece {
			d.addByLevel(pc, levels[starts[i]:])
		} else {
			d.pieces = append(d.pieces, pc)
		}
		for ; len(marks) > 0 && marks[0].piece == int32(i); marks = marks[1:] {
			if marks[0].piece = first; marks[0].offset > 0 {
				marks[0].piece = int32(len(d.pieces) - 1)
			}
		}
	}
	for i := range marks {
		marks[i].piece = int32(len(d.pieces))
	}
	d.joinAcrossStyles()
}

func (d *divider) addByLevel(pc piece, levels []uint8) {
	d.span = pc.span
	whole, start, count := pc.word, 0, 0
	flush := func(end int) {
		text, shaper := whole.Text[start:end], whole.shaper
		if pc.level%2 == 1 {
			shaper = d.spans[pc.span].Style.ShaperFor(fonts.RightToLeft, fonts.Sideways)
		}
		if len(text) == len(whole.Text) {
			text = whole.source
		}
		if w := d.lookUpBy(shaper, text); w != nil {
			pc.word = w
		}
		d.pieces, pc.cost, start = append(d.pieces, pc), never, end
	}
	for offset := range whole.Text {
		if levels[count] != pc.level {
			flush(offset)
			pc.level = levels[count]
		}
		count++
	}
	flush(len(whole.Text))
}

// joinAcrossStyles keeps the letters of an Arabic word joined where its colour or weight changes.
func (d *divider) joinAcrossStyles() {
	textAt := func(i int) string {
		if i < 0 || i >= len(d.pieces) || d.pieces[i].kind != wordPiece || d.pieces[i].level%2 == 0 {
			return ""
		}
		return d.pieces[i].word.Text
	}
	for i := range d.pieces {
		if before, after := textAt(i-1), textAt(i+1); textAt(i) != "" && before+after != "" {
			old := d.pieces[i].word
			if joined := (&word{shaper: old.shaper, source: old.Text}); old.shaper.ShapeBetween(&joined.Word, before, old.Text, after) == nil {
				joined.describe()
				d.pieces[i].word = joined
			}
		}
	}
}

// putInVisualOrder makes no call for a line of one direction, as most are.
func putInVisualOrder(items []item) {
	for i := range items {
		if items[i].level > 0 {
			bidilevel.PutInVisualOrder(items, func(it *item) uint8 { return it.level })
			return
		}
	}
}
