package inline

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/bidilevel"
	"github.com/kitty-typeset/kitty/internal/langguess"
)

func mayRunLeftward(text string) bool { return strings.ContainsFunc(text, bidilevel.MayRunLeftward) }

// levels returns the embedding level of each character of the tokens, and where each token starts among them.
func (t *tokenizer) levels() (levels []uint8, starts []int) {
	text := bidiText{runes: t.buffers.runes[:0], starts: make([]int, 0, len(t.tokens))}
	// What lies on either side of a line end or a fill keeps its order, and may have a direction of its own.
	endsSegment := func(tok token) bool { return tok.kind == newlineToken || tok.kind == kernToken }
	rest := t.tokens
	if t.Style.CSSModel {
		t.writeBoxes(&text)
		rest = nil
	}
	for len(rest) > 0 {
		count := slices.IndexFunc(rest, endsSegment)
		if count < 0 {
			t.writeSegment(&text, rest)
			break
		}
		t.writeSegment(&text, rest[:count])
		text.addRune('\t')
		rest = rest[count+1:]
	}
	t.buffers.runes = text.runes
	return t.buffers.bidi.Levels(text.runes, t.Style.RightToLeft), text.starts
}

// bidiText is a paragraph as the bidirectional algorithm is to see it.
type bidiText struct {
	runes []rune
	// starts has the index of the first rune of each token.
	starts []int
}

// writeSegment isolates the tokens if they run against their paragraph, and any among them that run against the rest.
func (t *tokenizer) writeSegment(text *bidiText, tokens []token) {
	isLeftward := t.runsLeftward(tokens)
	if isLeftward != t.Style.RightToLeft {
		text.isolate(isLeftward)
		defer text.endIsolate()
	}
	isIsolated := false
	for _, tok := range tokens {
		own := t.spans[tok.span].Style
		hasOwnDirection := own.IsDirectionGiven || own.RightToLeft != t.Style.RightToLeft
		runsAgainst := hasOwnDirection && own.RightToLeft != isLeftward
		switch {
		case runsAgainst && !isIsolated:
			text.isolate(own.RightToLeft)
		case !runsAgainst && isIsolated:
			text.endIsolate()
		}
		isIsolated = runsAgainst
		text.addToken(tok)
	}
	if isIsolated {
		text.endIsolate()
	}
}

// runsLeftward returns the direction of some tokens: that of the paragraph if it was given, and else that of their
// letters. So the full stop of a Hebrew sentence in an English table still comes at its end.
func (t *tokenizer) runsLeftward(tokens []token) bool {
	if t.Style.IsDirectionGiven {
		return t.Style.RightToLeft
	}
	const sampleBytes = 600
	var sample langguess.Sample
	for _, tok := range tokens {
		if tok.kind == wordToken && sample.Bytes < sampleBytes && !t.spans[tok.span].Style.IsDirectionGiven {
			sample.Add(tok.word.Text, sampleBytes)
		}
	}
	switch {
	case sample.Letters() == 0:
		return t.Style.RightToLeft && !wouldBeMisread(tokens)
	case t.Style.RightToLeft:
		return sample.HasRightToLeft()
	}
	return sample.IsRightToLeft()
}

// wouldBeMisread reports whether tokens without letters would lose their meaning if they ran leftward: an amount's
// sign would go to its end, and the groups of a telephone number would change places.
func wouldBeMisread(tokens []token) bool {
	words := 0
	for _, tok := range tokens {
		if tok.kind != wordToken {
			continue
		}
		words++
		if first, _ := utf8.DecodeRuneInString(tok.word.Text); words > 1 || first == '-' || first == '−' || first == '+' {
			return true
		}
	}
	return false
}

func (t *bidiText) isolate(isRightToLeft bool) {
	if isRightToLeft {
		t.runes = append(t.runes, bidilevel.RightToLeftIsolate)
	} else {
		t.runes = append(t.runes, bidilevel.LeftToRightIsolate)
	}
}

func (t *bidiText) endIsolate() { t.runes = append(t.runes, bidilevel.EndIsolate) }

func (t *bidiText) addToken(tok token) {
	t.starts = append(t.starts, len(t.runes))
	switch {
	case tok.kind == wordToken && tok.word.Text != "":
		for _, r := range tok.word.Text {
			if r == '\u0085' || r >= '\x1c' && r <= '\x1e' {
				r = objectRune // These would end the paragraph.
			}
			t.runes = append(t.runes, r)
		}
	case tok.kind < newlineToken:
		t.runes = append(t.runes, objectRune)
	default:
		t.runes = append(t.runes, ' ')
	}
}

// resolveDirections gives each token its level. Words are divided where that changes, and shaped in their direction.
func (t *tokenizer) resolveDirections() {
	levels, starts := t.levels()
	whole := slices.Clone(t.tokens)
	t.tokens = t.tokens[:0]
	marks := t.marks
	for i, tok := range whole {
		first := int32(len(t.tokens))
		tok.level = levels[starts[i]]
		if tok.kind == wordToken {
			t.addByLevel(tok, levels[starts[i]:])
		} else {
			t.tokens = append(t.tokens, tok)
		}
		for ; len(marks) > 0 && marks[0].token == int32(i); marks = marks[1:] {
			marks[0].token = first
			if marks[0].offset > 0 {
				marks[0].token = int32(len(t.tokens) - 1)
			}
		}
	}
	for i := range marks {
		marks[i].token = int32(len(t.tokens))
	}
	t.joinAcrossStyles()
}

func (t *tokenizer) addByLevel(tok token, levels []uint8) {
	t.span = tok.span
	whole := tok.word
	start := 0
	count := 0
	flush := func(end int) {
		text := whole.Text[start:end]
		shaper := whole.shaper
		if tok.level%2 == 1 {
			shaper = t.spans[tok.span].Style.ShaperFor(fonts.RightToLeft, fonts.Sideways)
		}
		isWhole := len(text) == len(whole.Text)
		if isWhole {
			text = whole.source
		}
		// A word that stays as it is may be part of a run, and would lose its joins if it were shaped by itself.
		if !isWhole || shaper != whole.shaper {
			tok.word = cmp.Or(t.lookUpBy(shaper, text), tok.word)
		}
		t.tokens = append(t.tokens, tok)
		tok.cost = never
		start = end
	}
	for offset := range whole.Text {
		if levels[count] != tok.level {
			flush(offset)
			tok.level = levels[count]
		}
		count++
	}
	flush(len(whole.Text))
}

// joinAcrossStyles keeps the letters of an Arabic word joined where its colour or weight changes.
func (t *tokenizer) joinAcrossStyles() {
	textAt := func(i int) string {
		if i < 0 || i >= len(t.tokens) || t.tokens[i].kind != wordToken || t.tokens[i].level%2 == 0 {
			return ""
		}
		return t.tokens[i].word.Text
	}
	for i := range t.tokens {
		if before, after := textAt(i-1), textAt(i+1); textAt(i) != "" && before+after != "" {
			old := t.tokens[i].word
			joined := &word{shaper: old.shaper, source: old.Text}
			// A damaged font was reported when the word was shaped by itself.
			if err := old.shaper.ShapeBetween(&joined.Word, before, old.Text, after); err == nil {
				joined.describe()
				t.tokens[i].word = joined
			}
		}
	}
}

// putInVisualOrder makes no call for a line of one direction, as most are.
func (s *Setting) putInVisualOrder(items []item) {
	for i := range items {
		if items[i].level > 0 {
			bidilevel.PutInVisualOrder(items, func(it *item) uint8 { return it.level })
			s.moveEdgesOutward(items)
			return
		}
	}
	if s.tree != nil && s.tree.hasLeftwardBox {
		s.moveEdgesOutward(items)
	}
}
