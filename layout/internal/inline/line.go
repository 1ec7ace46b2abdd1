package inline

import (
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Line is one line of a paragraph, ready to paint. A long book has some hundred thousand, so it holds only what
// differs from line to line.
type Line struct {
	*lineShape
	setting *Setting
	Start   Position
	end     Position
	// protrusion is how far it may pass the end of the slot.
	protrusion float32
	Hyphenated bool
	// addsHyphen is true if the line ends within a word, and that part gets a hyphen.
	addsHyphen bool
	// ragged lines end at a forced break.
	ragged bool
	// overflows is true of a line that CSS lets be longer than its slot.
	overflows bool
}

// lineShape is the rest of a line, which many share. Once the line is made, only a copy of it may be changed.
type lineShape struct {
	lineMeasurements
	// Events is those of the line's objects, and its faults.
	Events []frame.Event
	// hyphen is a Penalty's, or an ellipsis.
	hyphen *token
}

// lineMeasurements is the part of a shape that can be compared.
type lineMeasurements struct {
	// Above and Below are the line's extent on either side of the baseline.
	Above, Below Pt
	slot         Slot
	// Marks is how many of the paragraph's Mark spans lie on this line and those before it.
	Marks int32
	// The spans from firstSpan up to endSpan have a part in the line.
	firstSpan, endSpan int32
}

// ownShape gives the line a shape that it may change.
func (l *Line) ownShape() { l.lineShape = new(*l.lineShape) }

// shapeCache has the shapes of recent lines. Most of a book's are one of two: a first line, or any other.
type shapeCache struct {
	// draft is that of the line which is being made.
	draft  lineShape
	last   *lineShape
	recent map[lineMeasurements]*lineShape
}

// keepDraft returns a lasting shape that is like the draft.
func (c *shapeCache) keepDraft() *lineShape {
	draft := &c.draft
	if draft.Events != nil || draft.hyphen != nil {
		return new(*draft)
	}
	if c.last != nil && c.last.lineMeasurements == draft.lineMeasurements {
		return c.last
	}
	c.last = c.recent[draft.lineMeasurements]
	if c.last == nil {
		const mostShapes = 128
		if c.recent == nil || len(c.recent) == mostShapes {
			c.recent = map[lineMeasurements]*lineShape{}
		}
		c.last = new(*draft)
		c.recent[draft.lineMeasurements] = c.last
	}
	return c.last
}

// cutWords returns what replaces the words that the line's ends cut. Either is nil at an end that cuts none, and is
// empty if there is a fault. They come from the shaper's cache, since few lines have any.
func (l *Line) cutWords(report func(*diag.Diagnostic)) (head, tail *fonts.Word) {
	s := l.setting
	part := func(index, from, to int32, suffix string) *fonts.Word {
		tok := &s.tokens[index]
		shaped, err := tok.word.shaper.Shape(tok.word.Text[from:to] + suffix)
		if err != nil {
			report(damaged(s.spans[tok.span].pos(), err))
			return &fonts.Word{}
		}
		return shaped
	}
	start, end := l.Start, l.end
	if end.offset > 0 {
		from := int32(0)
		suffix := ""
		if start.token == end.token {
			from = start.offset
		}
		if l.addsHyphen {
			suffix = "-"
		}
		tail = part(end.token, from, end.offset, suffix)
	}
	if start.offset > 0 && start.token < end.token {
		head = part(start.token, start.offset, int32(len(s.tokens[start.token].word.Text)), "")
	}
	return head, tail
}

// findSpans notes which spans have a part in the line.
func (l *Line) findSpans() {
	tokens := l.setting.tokens
	end := l.end.token
	if l.end.offset > 0 {
		end++
	}
	if int(l.Start.token) < len(tokens) {
		l.firstSpan = tokens[l.Start.token].span
	}
	l.endSpan = l.firstSpan
	if l.Start.token < end {
		l.endSpan = tokens[end-1].span + 1
	}
}

// spanRange returns the first and the last span that have a part in the line, or false if it is empty.
func (l *Line) spanRange() (first, last int32, ok bool) {
	return l.firstSpan, l.endSpan - 1, l.firstSpan < l.endSpan
}

// Precedes implements frame.Serial, for lines that are neighbours in a galley.
func (l *Line) Precedes(next frame.Drawable) bool {
	line, isLine := next.(*Line)
	return isLine && line.setting == l.setting && line.Start.compare(l.Start) > 0
}

// Series implements frame.Serial.
func (l *Line) Series(count int) frame.Drawable {
	first, _ := slices.BinarySearchFunc(l.setting.Lines, l.Start, func(line Line, start Position) int {
		return int(line.Start.compare(start))
	})
	return &lineSeries{l.setting, int32(first), int32(first + count)}
}

// lineSeries is the lines of a setting from first up to end.
type lineSeries struct {
	setting    *Setting
	first, end int32
}

// Draw paints the lines one below another.
func (s *lineSeries) Draw(list *display.List, x, y Pt) {
	if s.setting.shaped && list.Detail != display.PassagesOnly {
		first, last := &s.setting.Lines[s.first], &s.setting.Lines[s.end-1]
		fetchGlyphs(s.setting.tokens[first.Start.token:last.end.token])
	}
	for i := s.first; i < s.end; i++ {
		line := &s.setting.Lines[i]
		line.Draw(list, x, y)
		y += line.Above + line.Below
	}
}

// fetchGlyphs brings the words of some tokens into the processor's cache. Painting would wait for each in turn, but in
// so short a loop the waits overlap. The result is only there to keep the compiler from dropping the reads.
//
//go:noinline
func fetchGlyphs(tokens []token) (sum fonts.Em) {
	for i := range tokens {
		if w := tokens[i].word; w != nil && len(w.Runs) > 0 {
			sum += w.advance + w.blank + w.Runs[0].Advance
		}
	}
	for i := range tokens {
		if w := tokens[i].word; w != nil && len(w.Runs) > 0 {
			if glyphs := w.Runs[0].Glyphs; len(glyphs) > 0 {
				sum += glyphs[0].Advance + glyphs[len(glyphs)/2].Advance + glyphs[len(glyphs)-1].YOffset
			}
		}
	}
	return sum
}
