package inline

import (
	"reflect"
	"slices"
	"strings"

	"github.com/go-text/typesetting/bidi"

	"github.com/kitty-typeset/kitty/fonts"
)

// The isolates of Unicode's Annex 9.
const leftToRightIsolate, rightToLeftIsolate, endIsolate = '\u2066', '\u2067', '\u2069'

// mayRunLeftward reports whether text has a character of a right-to-left script, or a control that starts one.
func mayRunLeftward(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return r >= 0x590 && (r <= 0x8ff || r == '\u200f' || r == '\u202b' || r == '\u202e' || r == rightToLeftIsolate || r == '\u2068' ||
			r >= 0xfb1d && r <= 0xfdff || r >= 0xfe70 && r <= 0xfefc || r >= 0x10800 && r <= 0x10fff || r >= 0x1e800 && r <= 0x1efff)
	})
}

// levels returns the embedding level of each character of the pieces, and where each piece starts among them.
// Text whose style has the other direction is isolated.
func (d *divider) levels() (levels []uint8, starts []int) {
	runes, starts := d.bench.runes[:0], make([]int, len(d.pieces))
	base, isolate := bidi.LeftToRight, rightToLeftIsolate
	if d.Style.RightToLeft {
		base, isolate = bidi.RightToLeft, leftToRightIsolate
	}
	isolated := false
	for i, pc := range d.pieces {
		if other := d.spans[pc.span].Style.RightToLeft != d.Style.RightToLeft; other != isolated {
			runes, isolated = append(runes, map[bool]rune{true: isolate, false: endIsolate}[other]), other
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
	// The library's runs join all even levels, which would put a number on the wrong side of the text that it follows.
	resolved := reflect.ValueOf(d.bench.bidi.Segment(runes, base)).FieldByName("levels")
	levels = make([]uint8, len(runes))
	for i := range resolved.Len() {
		levels[i] = uint8(resolved.Index(i).Int())
	}
	return levels, starts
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

// putInVisualOrder reverses every stretch of each level and those above it, from the highest down.
func putInVisualOrder(items []item) {
	var highest uint8
	for i := range items {
		highest = max(highest, items[i].level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(items); start++ {
			end := start
			for end < len(items) && items[end].level >= level {
				end++
			}
			slices.Reverse(items[start:end])
			start = end
		}
	}
}
