package inline

import (
	"slices"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// How far a space may give, as a share of its width. These are the proportions of TeX's fonts.
const (
	spaceStretch = 1.0 / 2
	spaceShrink  = 1.0 / 3
	// narrowestSpace is in ems. Readers, and programs that extract text, miss a narrower one.
	narrowestSpace = 0.175
	// raggedHyphens multiplies the cost of a hyphen where there are no loose spaces to save.
	raggedHyphens = 3
)

// breakpoint is where a linebreak.Break lies in the paragraph.
type breakpoint struct {
	// end is where the line before stops, and start where the next one begins.
	end, start Position
	// protrusion is how far the line before may pass its measure. It is negative for a blank that stays there.
	protrusion Pt
	hyphen     hyphenKind
}

type hyphenKind uint8

const (
	// wordHyphen is added to the part of the word before the break.
	wordHyphen hyphenKind = iota + 1
	// penaltyHyphen is the word of a penaltyToken between end and start.
	penaltyHyphen
)

// advance adds a token to running totals.
func (s *Setting) advance(t *linebreak.Totals, index int32) {
	tok := &s.tokens[index]
	span := &s.spans[tok.span]
	switch tok.kind {
	case wordToken:
		s.addWord(t, tok.word, tok.word.width(span.Style))
	case rigidSpaceToken:
		natural := tok.word.width(span.Style) + span.Style.WordGap
		t.Width += natural
		if s.justified && s.Style.CSSModel {
			t.Stretch += natural * spaceStretch
		}
	case openToken, closeToken:
		margin, inset := s.edgeOf(tok)
		t.Width += margin + inset
	case spaceToken, hardSpaceToken:
		natural := tok.word.width(span.Style) + span.Style.WordGap
		t.Width += natural
		if s.justified {
			t.Stretch += natural * spaceStretch * s.pauseBefore(index)
			t.Shrink += max(min(natural*spaceShrink, natural-narrowestSpace*span.Style.Size), 0)
		}
	case solidGap, westernGap, halfGap, stopGap, quarterGap:
		g := &gaps[tok.kind-solidGap]
		em := span.Style.Size
		t.Width += g.width * em
		if s.justified {
			t.Stretch += g.stretch * em
			t.Shrink += g.shrink * em
		}
	case overhangBefore:
		t.Width -= span.Object.(*Ruby).before
	case overhangAfter:
		t.Width -= span.Object.(*Ruby).after
	case glueToken, kernToken:
		glue := span.Node.(*content.Glue)
		em := span.Style.Size
		whole := s.measure.percentBase()
		t.Width += glue.Width.Resolve(em, whole)
		t.Stretch += max(glue.Stretch.Resolve(em, whole), 0)
		t.Shrink += max(glue.Shrink.Resolve(em, whole), 0)
		if glue.Fill > 0 {
			t.Fills++
		}
	case objectToken:
		t.Width += s.objects[tok.span].width
	case reserveToken:
		var covered linebreak.Totals
		for i := index - 1; i >= 0 && s.tokens[i].span >= tok.span-span.Covers; i-- {
			s.advance(&covered, i)
		}
		t.Width += max(tok.word.width(span.Style)-covered.Width, 0)
	case newlineToken, penaltyToken:
	}
}

// pauseBefore is how many times the usual stretch a space takes. A wide gap shows less where the reader pauses anyway.
func (s *Setting) pauseBefore(space int32) Pt {
	if space == 0 || s.tokens[space-1].kind != wordToken || s.Style.CSSModel {
		return 1
	}
	return Pt(s.tokens[space-1].word.pause)
}

// breakLister lists the places where a paragraph may break, into scratch memory.
type breakLister struct {
	*Setting
	buffers *buffers
	// narrowest is the least measure. What is wider gets cut wherever it can be.
	narrowest Pt
	// isFinal lists the cuts within words, and the ways to end a line in the margin.
	isFinal bool
	// listsSoftHyphens lists those cuts even so.
	listsSoftHyphens bool
	// leastCut is the least willing to be cut that a style's long words may be, for them to be cut anywhere.
	leastCut content.LongWords
	// search is nil, unless the breaks are searched as they are listed.
	search *linebreak.Breaker

	// The last break so far: where the line after it starts, and the totals there.
	from   Position
	totals linebreak.Totals

	hyphenStyle *style.Computed
	hyphen      Pt
}

// listAndSearch lists only the breaks at which a good line could end, which spares most words their hyphenation.
// It reports whether the breaker has found a good way through them.
func (l *breakLister) listAndSearch(from Position, params *linebreak.Params) bool {
	search := &l.buffers.breaker
	search.Begin(params)
	l.search = search
	l.list(from)
	l.search = nil
	return search.Finish(l.buffers.breaks)
}

// isTooEarly reports whether no good line could end within a word or before it. The totals run to the word's end,
// and the line before it would stop at a position.
func (l *breakLister) isTooEarly(index int32, end Position, totals linebreak.Totals) bool {
	span := l.tokens[index].span
	// A penalty comes in a span of its own, and may force a break or bring a hyphen of any width.
	if l.search == nil || end.token == 0 || l.tokens[end.token-1].span != span {
		return false
	}
	l.search.Advance(l.buffers.breaks)
	// A line may end in a hyphen, or keep the blank half of its last mark. Neither is wider than an em.
	s := l.spans[span].Style
	totals.Width += s.Size + max(s.Tracking, 0)
	return l.search.IsTooEarly(totals)
}

// list finds the breaks from a position on.
func (l *breakLister) list(from Position) {
	l.buffers.breaks = l.buffers.breaks[:0]
	l.buffers.breakpoints = l.buffers.breakpoints[:0]
	l.from, l.totals = from, linebreak.Totals{Width: -l.protrusionAtStart(from)}
	// sum runs to the start of the current token, and solid to the end of the last one that stays
	// at the end of a line.
	sum, solid := l.totals, l.totals
	end := from
	if from.offset > 0 {
		sum.Width = -l.widthBefore(from)
	}
	count := int32(len(l.tokens))
	for i := from.token; i < count; i++ {
		tok := &l.tokens[i]
		before := sum
		l.advance(&sum, i)
		if tok.kind != wordToken || !l.isTooEarly(i, end, sum) {
			if tok.cost < never && i > from.token {
				l.between(breakpoint{end: end, start: Position{token: i}}, solid, before, tok.cost)
			}
			if tok.kind == wordToken && (l.isFinal || l.listsSoftHyphens) && !tok.word.first.class.isWide() {
				l.within(i, before)
			}
		}
		switch {
		case tok.kind.isEdge():
			// It stays at the end of a line, though a space before it does not.
			solid.Width += sum.Width - before.Width
			end = Position{token: i + 1}
		case tok.kind == newlineToken && i+1 < count:
			next := Position{token: i + 1}
			forced := linebreak.Break{End: solid, Start: sum, Penalty: linebreak.Forced}
			l.addBetween(breakpoint{end: end, start: next}, forced)
			solid, end = sum, next
		case tok.kind < newlineToken:
			solid = sum
			end = Position{token: i + 1}
		}
	}
	final := linebreak.Break{End: solid, Start: sum, Penalty: linebreak.Forced}
	l.addBetween(breakpoint{end: end, start: Position{token: count}}, final)
}

// widthBefore is that of the part of a word that lies before a position in it.
func (s *Setting) widthBefore(at Position) Pt {
	tok := &s.tokens[at.token]
	before, _ := extentBefore(&tok.word.Word, int(at.offset))
	return before.width(s.spans[tok.span].Style)
}

func (l *breakLister) between(at breakpoint, end, start linebreak.Totals, cost int16) {
	b := linebreak.Break{End: end, Start: start, Penalty: int32(cost)}
	if hyphen := l.penaltyIn(at); hyphen != nil {
		at.hyphen = penaltyHyphen
		b.Hyphen = true
		b.End.Width += hyphen.word.width(l.spans[hyphen.span].Style)
	}
	l.addBetween(at, b)
}

func (l *breakLister) addBetween(at breakpoint, b linebreak.Break) {
	if l.isFinal {
		l.addEndings(at, b)
	} else {
		l.add(at, b)
	}
}

func (s *Setting) penaltyIn(at breakpoint) *token {
	for i := at.end.token; i < at.start.token; i++ {
		if s.tokens[i].kind == penaltyToken {
			return &s.tokens[i]
		}
	}
	return nil
}

func (l *breakLister) within(index int32, sum linebreak.Totals) {
	tok := &l.tokens[index]
	s := l.spans[tok.span].Style
	hyphenates := s.Hyphenate && s.WhiteSpace != content.Preserve && l.isFinal
	if s.IsUnwrapped || s.CSSModel && !hyphenates && !tok.word.hasSoftHyphens() {
		return
	}
	for _, c := range tok.word.cutsIn(s, l.buffers) {
		if c.kind == patternCut && !hyphenates || c.kind == syllableCut && !l.justified {
			continue
		}
		if c.kind < softCut && s.CSSModel || c.kind == softCut && s.IgnoresSoftHyphens {
			continue
		}
		at := breakpoint{end: Position{index, c.offset}, start: Position{index, c.offset}}
		if c.kind == dashCut {
			at.start.offset -= repeatedHyphen(tok.word.Text, c.offset, s)
		}
		if index == l.from.token && at.start.offset <= l.from.offset {
			continue
		}
		b := linebreak.Break{Start: sum, Penalty: int32(c.cost), Hyphen: c.kind >= dashCut}
		l.addWord(&b.Start, tok.word, c.before.width(s))
		b.End = b.Start
		if at.start != at.end {
			b.Start = sum
			l.addWord(&b.Start, tok.word, l.widthBefore(at.start))
		}
		if c.kind >= softCut {
			at.hyphen = wordHyphen
			b.End.Width += l.hyphenWidth(s)
		}
		if b.Hyphen && l.protrudes() {
			at.protrusion = hyphenProtrusion * l.hyphenWidth(s)
		}
		if c.kind == patternCut && !l.justified {
			b.Penalty *= raggedHyphens
		}
		if c.kind == patternCut && l.inLastWord(index) {
			b.Penalty = max(b.Penalty, stubCost)
		}
		l.add(at, b)
	}
}

// repeatedHyphen returns the length of the hyphen before an offset if the next line is to start with it too, or else 0.
func repeatedHyphen(text string, offset int32, s *style.Computed) int32 {
	_, size := utf8.DecodeLastRuneInString(text[:offset])
	if next, _ := utf8.DecodeRuneInString(text[offset:]); s.RepeatsHyphenBefore(next) {
		return int32(size)
	}
	return 0
}

// inLastWord reports whether nothing that could start a line follows a token.
func (l *breakLister) inLastWord(index int32) bool {
	return !slices.ContainsFunc(l.tokens[index+1:], func(tok token) bool { return tok.cost < never })
}

func (l *breakLister) hyphenWidth(s *style.Computed) Pt {
	if l.hyphenStyle != s {
		l.hyphenStyle = s
		l.hyphen = 0
		// A damaged font is reported if the break is taken.
		if shaped, err := s.Shaper.Shape("-"); err == nil {
			l.hyphen = extentOf(shaped).width(s)
		}
	}
	return l.hyphen
}

func (l *breakLister) add(at breakpoint, b linebreak.Break) {
	if b.End.Width-l.totals.Width > l.narrowest {
		l.cutAnywhere(at.end)
	}
	l.from = at.start
	l.totals = b.Start
	b.End.Width -= at.protrusion
	b.Start.Width += l.protrusionAtStart(at.start)
	l.push(b, at)
}

// cutAnywhere offers every boundary between clusters from the last break up to end, as a last resort.
// It leaves numbers whole, except under the CSS model, where it cuts only the text that asks for it.
func (l *breakLister) cutAnywhere(end Position) {
	offer := func(at Position, totals linebreak.Totals) {
		if at.compare(l.from) > 0 && at.compare(end) < 0 {
			lastResort := linebreak.Break{End: totals, Start: totals, Penalty: linebreak.LastResort}
			l.push(lastResort, breakpoint{end: at, start: at})
		}
	}
	sum := l.totals
	if l.from.offset > 0 {
		sum.Width -= l.widthBefore(l.from)
	}
	for i := l.from.token; (Position{token: i}).compare(end) < 0; i++ {
		tok := &l.tokens[i]
		longWords := l.spans[tok.span].Style.LongWords()
		mayCut := longWords != content.LetOverflow && longWords >= l.leastCut
		if mayCut && tok.kind < overhangBefore && tok.kind != closeToken && tok.cost != withinNumber {
			offer(Position{token: i}, sum)
		}
		if mayCut && tok.kind == wordToken {
			for _, offset := range clusters(&tok.word.Word) {
				if !l.Style.CSSModel && tok.word.splitsNumber(int(offset)) {
					continue
				}
				at := Position{i, offset}
				totals := sum
				totals.Width += l.widthBefore(at)
				offer(at, totals)
			}
		}
		l.advance(&sum, i)
	}
}

// clusters returns the offsets at which a word's clusters start, except the first.
func clusters(shaped *fonts.Word) []int32 {
	var offsets []int32
	for i := range shaped.Runs {
		for _, g := range shaped.Runs[i].Glyphs {
			if g.Cluster > 0 {
				offsets = append(offsets, int32(g.Cluster))
			}
		}
	}
	slices.Sort(offsets)
	return slices.Compact(offsets)
}

func (p Position) compare(q Position) int32 {
	if p.token != q.token {
		return p.token - q.token
	}
	return p.offset - q.offset
}
