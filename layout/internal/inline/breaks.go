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

// place is where a linebreak.Break lies in the paragraph.
type place struct {
	// end is where the line before stops, and start where the next one begins.
	end, start Position
	// jut is how far the line before may pass its measure. It is negative for a blank that stays there.
	jut    Pt
	hyphen hyphenKind
}

type hyphenKind uint8

const (
	// wordHyphen is added to the part of the word before the break.
	wordHyphen hyphenKind = iota + 1
	// penaltyHyphen is the word of a penaltyPiece between end and start.
	penaltyHyphen
)

// advance adds a piece to running totals.
func (s *Setting) advance(t *linebreak.Totals, index int32) {
	pc := &s.pieces[index]
	span := &s.spans[pc.span]
	switch pc.kind {
	case wordPiece:
		s.give(t, pc.word, pc.word.width(span.Style))
	case rigidSpacePiece:
		t.Width += pc.word.width(span.Style)
	case spacePiece:
		natural := pc.word.width(span.Style)
		t.Width += natural
		if s.justified {
			t.Stretch += natural * spaceStretch * s.pauseBefore(index)
			t.Shrink += max(min(natural*spaceShrink, natural-narrowestSpace*span.Style.Size), 0)
		}
	case solidGap, westernGap, halfGap, stopGap, quarterGap:
		g, em := &gaps[pc.kind-solidGap], span.Style.Size
		if t.Width += g.width * em; s.justified {
			t.Stretch, t.Shrink = t.Stretch+g.stretch*em, t.Shrink+g.shrink*em
		}
	case overhangBefore:
		t.Width -= span.Object.(*Ruby).before
	case overhangAfter:
		t.Width -= span.Object.(*Ruby).after
	case gluePiece, kernPiece:
		glue, em, whole := span.Node.(*content.Glue), span.Style.Size, s.measure.percentBase()
		t.Width += glue.Width.Resolve(em, whole)
		t.Stretch += max(glue.Stretch.Resolve(em, whole), 0)
		t.Shrink += max(glue.Shrink.Resolve(em, whole), 0)
		if glue.Fill > 0 {
			t.Fills++
		}
	case objectPiece:
		t.Width += s.objects[pc.span].width
	case reservePiece:
		var covered linebreak.Totals
		for i := index - 1; i >= 0 && s.pieces[i].span >= pc.span-span.Covers; i-- {
			s.advance(&covered, i)
		}
		t.Width += max(pc.word.width(span.Style)-covered.Width, 0)
	case newlinePiece, penaltyPiece:
	}
}

// pauseBefore is how many times the usual stretch a space takes. A wide gap shows less where the reader pauses anyway.
func (s *Setting) pauseBefore(space int32) Pt {
	if space == 0 || s.pieces[space-1].kind != wordPiece {
		return 1
	}
	return Pt(s.pieces[space-1].word.pause)
}

// lister lists the places where a paragraph may break, into its bench.
type lister struct {
	*Setting
	bench *bench
	// narrowest is the least measure. What is wider gets cut wherever it can be.
	narrowest Pt
	// isFinal lists the cuts within words, and the ways to end a line in the margin.
	isFinal bool

	// The last break so far: where the line after it starts, and the totals there.
	from   Position
	totals linebreak.Totals

	hyphenStyle *style.Computed
	hyphen      Pt
}

// list finds the breaks from a position on.
func (l *lister) list(from Position) {
	l.bench.breaks, l.bench.places = l.bench.breaks[:0], l.bench.places[:0]
	l.from, l.totals = from, linebreak.Totals{Width: -l.jutAtStart(from)}
	// sum runs to the start of the current piece, and solid to the end of the last one that stays
	// at the end of a line.
	sum, solid := l.totals, l.totals
	end := from
	if from.offset > 0 {
		sum.Width = -l.widthBefore(from)
	}
	count := int32(len(l.pieces))
	for i := from.piece; i < count; i++ {
		pc := &l.pieces[i]
		if pc.cost < never && i > from.piece {
			l.between(place{end: end, start: Position{piece: i}}, solid, sum, pc.cost)
		}
		if pc.kind == wordPiece && l.isFinal && !pc.word.first.class.isWide() {
			l.within(i, sum)
		}
		l.advance(&sum, i)
		switch {
		case pc.kind == newlinePiece && i+1 < count:
			next := Position{piece: i + 1}
			l.addBetween(place{end: end, start: next}, linebreak.Break{End: solid, Start: sum, Penalty: linebreak.Forced})
			solid, end = sum, next
		case pc.kind < newlinePiece:
			solid, end = sum, Position{piece: i + 1}
		}
	}
	l.addBetween(place{end: end, start: Position{piece: count}}, linebreak.Break{End: solid, Start: sum, Penalty: linebreak.Forced})
}

// widthBefore is that of the part of a word that lies before a position in it.
func (s *Setting) widthBefore(at Position) Pt {
	pc := &s.pieces[at.piece]
	before, _ := extentBefore(&pc.word.Word, int(at.offset))
	return before.width(s.spans[pc.span].Style)
}

func (l *lister) between(at place, end, start linebreak.Totals, cost int16) {
	b := linebreak.Break{End: end, Start: start, Penalty: int32(cost)}
	if hyphen := l.penaltyIn(at); hyphen != nil {
		at.hyphen, b.Hyphen = penaltyHyphen, true
		b.End.Width += hyphen.word.width(l.spans[hyphen.span].Style)
	}
	l.addBetween(at, b)
}

func (l *lister) addBetween(at place, b linebreak.Break) {
	if l.isFinal {
		l.addEndings(at, b)
	} else {
		l.add(at, b)
	}
}

func (s *Setting) penaltyIn(at place) *piece {
	for i := at.end.piece; i < at.start.piece; i++ {
		if s.pieces[i].kind == penaltyPiece {
			return &s.pieces[i]
		}
	}
	return nil
}

func (l *lister) within(index int32, sum linebreak.Totals) {
	pc := &l.pieces[index]
	s := l.spans[pc.span].Style
	if s.WhiteSpace == content.NoWrap {
		return
	}
	for _, c := range pc.word.cutsIn(s, l.bench) {
		if c.kind == patternCut && (!s.Hyphenate || s.WhiteSpace == content.Preserve) || c.kind == syllableCut && !l.justified {
			continue
		}
		at := place{end: Position{index, c.offset}, start: Position{index, c.offset}}
		if c.kind == dashCut {
			at.start.offset -= repeatedHyphen(pc.word.Text, c.offset, s)
		}
		if index == l.from.piece && at.start.offset <= l.from.offset {
			continue
		}
		b := linebreak.Break{Start: sum, Penalty: int32(c.cost), Hyphen: c.kind >= dashCut}
		l.give(&b.Start, pc.word, c.before.width(s))
		b.End = b.Start
		if at.start != at.end {
			b.Start = sum
			l.give(&b.Start, pc.word, l.widthBefore(at.start))
		}
		if c.kind >= softCut {
			at.hyphen = wordHyphen
			b.End.Width += l.hyphenWidth(s)
		}
		if b.Hyphen && l.protrudes() {
			at.jut = hyphenJut * l.hyphenWidth(s)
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

// inLastWord reports whether nothing that could start a line follows a piece.
func (l *lister) inLastWord(index int32) bool {
	return !slices.ContainsFunc(l.pieces[index+1:], func(pc piece) bool { return pc.cost < never })
}

func (l *lister) hyphenWidth(s *style.Computed) Pt {
	if l.hyphenStyle != s {
		l.hyphenStyle, l.hyphen = s, 0
		// A damaged font is reported if the break is taken.
		if shaped, err := s.Shaper.Shape("-"); err == nil {
			l.hyphen = extentOf(shaped).width(s)
		}
	}
	return l.hyphen
}

func (l *lister) add(at place, b linebreak.Break) {
	if b.End.Width-l.totals.Width > l.narrowest {
		l.cutAnywhere(at.end)
	}
	l.from, l.totals = at.start, b.Start
	b.End.Width, b.Start.Width = b.End.Width-at.jut, b.Start.Width+l.jutAtStart(at.start)
	l.push(b, at)
}

// cutAnywhere offers every boundary between clusters from the last break up to end, as a last resort.
// It leaves numbers whole.
func (l *lister) cutAnywhere(end Position) {
	offer := func(at Position, totals linebreak.Totals) {
		if at.compare(l.from) > 0 && at.compare(end) < 0 {
			l.push(linebreak.Break{End: totals, Start: totals, Penalty: linebreak.LastResort}, place{end: at, start: at})
		}
	}
	sum := l.totals
	if l.from.offset > 0 {
		sum.Width -= l.widthBefore(l.from)
	}
	for i := l.from.piece; (Position{piece: i}).compare(end) < 0; i++ {
		if l.pieces[i].kind < overhangBefore && l.pieces[i].cost != withinNumber {
			offer(Position{piece: i}, sum)
		}
		if pc := &l.pieces[i]; pc.kind == wordPiece {
			for _, offset := range clusters(&pc.word.Word) {
				if pc.word.splitsNumber(int(offset)) {
					continue
				}
				at, totals := Position{i, offset}, sum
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
	if p.piece != q.piece {
		return p.piece - q.piece
	}
	return p.offset - q.offset
}
