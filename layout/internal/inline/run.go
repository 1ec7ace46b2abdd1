package inline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/internal/syllable"
)

// A run is text without spaces that has to become several tokens: because it is too long to be one word, or because
// its script puts no spaces between words. It is shaped whole and divided afterwards, so that its letters join, kern
// and change places just as they would in a short word.

// boundary is where a token of a run ends.
type boundary struct {
	offset int
	// cost is that of a line break there.
	cost int16
	// stretches says that a justified line may open up there, as it has no spaces to widen.
	stretches bool
}

// run adds text that is divided between its syllables, or wherever else a line may break.
func (t *tokenizer) run(text string) {
	text = composeAccents(text)
	var boundaries []boundary
	start := 0
	mayShapeWhole := t.spans[t.span].Style.Shaper.Stance() != fonts.Together
	for _, next := range t.syllablesOf(text) {
		if next.offset-start > longestWord {
			var hasSaneClusters bool
			boundaries, hasSaneClusters = t.appendShortTokens(boundaries, text[:next.offset], start)
			mayShapeWhole = mayShapeWhole && hasSaneClusters
		}
		boundaries = append(boundaries, next)
		start = next.offset
	}
	if mayShapeWhole {
		t.addShapedWhole(text, boundaries)
		return
	}
	start = 0
	for _, end := range boundaries {
		t.word(text[start:end.offset])
		t.addBoundary(end, text)
		start = end.offset
	}
}

// syllablesOf returns the ends of the syllables in text, of which the last is the end of the text.
func (t *tokenizer) syllablesOf(text string) (boundaries []boundary) {
	span := &t.spans[t.span]
	var cost int16
	if span.Style.IsUnwrapped {
		cost = never
	}
	for _, offset := range syllable.Breaks(text) {
		boundaries = append(boundaries, boundary{offset: offset, cost: cost, stretches: true})
	}
	return append(boundaries, boundary{offset: len(text)})
}

// appendShortTokens appends the boundaries within the text from start on that leave no token longer than a word may be.
// It reports false if it had to cut through a cluster, such as a letter with hundreds of accents.
func (t *tokenizer) appendShortTokens(boundaries []boundary, text string, start int) (_ []boundary, ok bool) {
	ok = true
	var cost int16
	if s := t.spans[t.span].Style; s.CSSModel && s.IsUnwrapped {
		cost = never
	}
	var ends []int
	for start < len(text) {
		// The segmenter cannot be interrupted, so it gets a huge text a window at a time.
		t.factory.job.Check()
		from := start
		windowEnd := min(from+longParagraph, len(text))
		for windowEnd < len(text) && !utf8.RuneStart(text[windowEnd]) {
			windowEnd++
		}
		ends = ends[:0]
		t.buffers.segments(text[from:windowEnd], func(end int) { ends = append(ends, from+end) })
		for _, end := range ends {
			for end-start > longestWord {
				length, isWhole := wholeClustersOf(text[start:end])
				ok = ok && isWhole
				start += length
				boundaries = append(boundaries, boundary{offset: start, cost: never})
			}
			// The end of a window is no boundary, so the next window starts at the last that is.
			if end < windowEnd {
				boundaries = append(boundaries, boundary{offset: end, cost: cost})
				start = end
			}
		}
		if windowEnd == len(text) {
			break
		}
	}
	return boundaries, ok
}

// wholeClustersOf returns the length of as many clusters as fit in a word. If the first is too long by itself, it
// reports false, and returns the length of as many characters.
func wholeClustersOf(text string) (length int, ok bool) {
	// One more character shows whether the cluster before it has ended.
	window := text[:min(len(text), longestWord+utf8.UTFMax)]
	for clusters := graphemes.FromString(window); clusters.Next() && clusters.End() <= longestWord; {
		// Arabic is shaped again once its direction is known. Its letters then join across tokens, but lam and alef
		// could not form their ligature.
		if length == 0 || !strings.HasPrefix(clusters.Value(), "ل") {
			length = clusters.End()
		}
	}
	if length > 0 {
		return length, true
	}
	length = longestWord
	for !utf8.RuneStart(text[length]) {
		length--
	}
	return length, false
}

func (t *tokenizer) addShapedWhole(text string, boundaries []boundary) {
	t.shapedBytes += bytesPerWord*len(boundaries) + bytesPerLetter*len(text)
	t.account()

	span := &t.spans[t.span]
	var whole fonts.Word
	if err := span.Style.Shaper.ShapeInto(&whole, strings.ReplaceAll(text, softHyphen, "")); err != nil {
		t.report(damaged(span.pos(), err))
		return
	}
	// ends has the boundaries as offsets in the shaped text, which lacks the soft hyphens.
	ends := make([]int, len(boundaries))
	start, dropped := 0, 0
	for i, end := range boundaries {
		dropped += len(softHyphen) * strings.Count(text[start:end.offset], softHyphen)
		ends[i] = end.offset - dropped
		start = end.offset
	}

	parts := make([]word, 0, len(ends))
	whole.Split(ends, func() *fonts.Word {
		parts = parts[:len(parts)+1]
		return &parts[len(parts)-1].Word
	})

	start = 0
	shapedEnd := 0
	for i := range parts {
		w := &parts[i]
		// A part reaches over any boundary that fell within a cluster, and takes in the soft hyphens after it.
		shapedEnd += len(w.Text)
		following, _ := slices.BinarySearch(ends, shapedEnd+1)
		end := boundaries[following-1]

		w.shaper = span.Style.Shaper
		w.source = text[start:end.offset]
		w.describe()
		t.reportFlaws(w)
		t.addWord(w, w.source)
		t.addBoundary(end, text)
		start = end.offset
	}
}

func (t *tokenizer) addBoundary(b boundary, text string) {
	if b.offset == len(text) {
		return
	}
	if b.stretches {
		t.add(solidGap, nil, never)
	}
	t.allow(b.cost)
}

// borrowClusterEnd returns the text of the current span, with what the next one starts with if that belongs to its
// last cluster. Apart, an accent would stray from its letter, a vowel sign would get a dotted circle, and an emoji
// would lose its skin tone. What is borrowed is left out when the next span's turn comes.
func (t *tokenizer) borrowClusterEnd() string {
	span := &t.spans[t.span]
	text := span.Text[t.lent:]
	t.lent = 0
	if int(t.span)+1 == len(t.spans) || text == "" {
		return text
	}
	next := &t.spans[t.span+1]
	// The first combining accent, U+0300, starts with this byte.
	const firstMarkByte = 0xcc
	if next.Kind != Text || next.Text == "" || next.Text[0] < firstMarkByte {
		return text
	}
	// A mark that looks different on purpose keeps its look, unless its script cannot show it alone.
	first, _ := utf8.DecodeRuneInString(next.Text)
	isIndic := first >= 0x900 && first <= 0xdff
	isBrahmic := isIndic || unicode.In(first, unicode.Myanmar, unicode.Khmer)
	if next.Style != span.Style && !isBrahmic {
		return text
	}
	tail := text[strings.LastIndexAny(text, " \t\r\n")+1:]
	tail = tail[max(len(tail)-longestWord, 0):]
	clusters := graphemes.FromString(tail + next.Text[:min(len(next.Text), longestWord)])
	for clusters.Next() && clusters.Start() < len(tail) {
		t.lent = max(clusters.End()-len(tail), 0)
	}
	return text + next.Text[:t.lent]
}
