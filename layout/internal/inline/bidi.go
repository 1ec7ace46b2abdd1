package inline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/bidilevel"
	"github.com/kitty-typeset/kitty/internal/langguess"
)

func mayRunLeftward(text string) bool { return strings.ContainsFunc(text, bidilevel.MayRunLeftward) }

// levels returns the embedding level of each character of the pieces, and where each piece starts among them.
func (d *divider) levels() (levels []uint8, starts []int) {
	text := bidiText{runes: d.bench.runes[:0], starts: make([]int, 0, len(d.pieces))}
	// What lies on either side of a line end or a fill keeps its order, and may have a direction of its own.
	for rest := d.pieces; len(rest) > 0; {
		count := slices.IndexFunc(rest, func(pc piece) bool { return pc.kind == newlinePiece || pc.kind == kernPiece })
		if count < 0 {
			d.writeSegment(&text, rest)
			break
		}
		d.writeSegment(&text, rest[:count])
		text.starts = append(text.starts, len(text.runes))
		text.runes = append(text.runes, '\t')
		rest = rest[count+1:]
	}
	d.bench.runes = text.runes
	return d.bench.bidi.Levels(text.runes, d.Style.RightToLeft), text.starts
}

// bidiText is a paragraph as the bidirectional algorithm is to see it.
type bidiText struct {
	runes []rune
	// starts has the index of the first rune of each piece.
	starts []int
}

// writeSegment isolates the pieces if they run against their paragraph, and any among them that run against the rest.
func (d *divider) writeSegment(text *bidiText, pieces []piece) {
	isLeftward := d.runsLeftward(pieces)
	if isLeftward != d.Style.RightToLeft {
		text.isolate(isLeftward)
		defer text.endIsolate()
	}
	isIsolated := false
	for _, pc := range pieces {
		own := d.spans[pc.span].Style
		hasOwnDirection := own.IsDirectionGiven || own.RightToLeft != d.Style.RightToLeft
		runsAgainst := hasOwnDirection && own.RightToLeft != isLeftward
		switch {
		case runsAgainst && !isIsolated:
			text.isolate(own.RightToLeft)
		case !runsAgainst && isIsolated:
			text.endIsolate()
		}
		isIsolated = runsAgainst
		text.addPiece(pc)
	}
	if isIsolated {
		text.endIsolate()
	}
}

// runsLeftward returns the direction of some pieces: that of the paragraph if it was given, and else that of their
// letters. So the full stop of a Hebrew sentence in an English table still comes at its end.
func (d *divider) runsLeftward(pieces []piece) bool {
	if d.Style.IsDirectionGiven {
		return d.Style.RightToLeft
	}
	const sampleBytes = 600
	var sample langguess.Sample
	for _, pc := range pieces {
		if pc.kind == wordPiece && sample.Bytes < sampleBytes && !d.spans[pc.span].Style.IsDirectionGiven {
			sample.Add(pc.word.Text, sampleBytes)
		}
	}
	switch {
	case sample.Letters() == 0:
		return d.Style.RightToLeft
	case d.Style.RightToLeft:
		return sample.HasRightToLeft()
	}
	return sample.IsRightToLeft()
}

func (t *bidiText) isolate(isRightToLeft bool) {
	if isRightToLeft {
		t.runes = append(t.runes, bidilevel.RightToLeftIsolate)
	} else {
		t.runes = append(t.runes, bidilevel.LeftToRightIsolate)
	}
}

func (t *bidiText) endIsolate() { t.runes = append(t.runes, bidilevel.EndIsolate) }

func (t *bidiText) addPiece(pc piece) {
	t.starts = append(t.starts, len(t.runes))
	switch {
	case pc.kind == wordPiece && pc.word.Text != "":
		for _, r := range pc.word.Text {
			if r == '\u0085' || r >= '\x1c' && r <= '\x1e' {
				r = objectRune // These would end the paragraph.
			}
			t.runes = append(t.runes, r)
		}
	case pc.kind < newlinePiece:
		t.runes = append(t.runes, objectRune)
	default:
		t.runes = append(t.runes, ' ')
	}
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
		isWhole := len(text) == len(whole.Text)
		if isWhole {
			text = whole.source
		}
		// A word that stays as it is may be part of a run, and would lose its joins if it were shaped by itself.
		if !isWhole || shaper != whole.shaper {
			pc.word = cmp.Or(d.lookUpBy(shaper, text), pc.word)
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
