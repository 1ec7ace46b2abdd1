package inline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

const (
	never = content.NeverBreak
	// longestWord, in bytes, bounds the work that is quadratic in a word's length.
	longestWord = 256
	// endOfWord is an offset beyond the end of any word.
	endOfWord = 1 << 30
	// objectRune stands for an object when asking where lines may break.
	objectRune = '\ufffc'
	// firstWideByte starts the UTF-8 of U+0800 and all above it, which includes Thai and East Asian text.
	firstWideByte = 0xe0
)

// divider turns a paragraph's spans into pieces.
type divider struct {
	*Paragraph
	bench *bench

	span  int32
	space *word
	// lent is how many bytes at the start of the next span have been set with this one.
	lent int

	// owed is a collapsible space that is written only if something follows it on the line.
	owed        piece
	owesSpace   bool
	owedNewline bool
	// cost is that of a break before the next solid piece, if decided is set.
	cost    int16
	decided bool
	// last is the text of the last solid piece, and empty at the start of a line.
	last   string
	edge   edge
	column int
	// lastSolid indexes that piece, and unplaced counts the marks that wait for the next.
	lastSolid int32
	unplaced  int

	// shapedBytes is the memory of the new words that have not been counted yet.
	shapedBytes int
	added       int

	needsLevels, hasRuby, hasNumber bool
}

func (p *Paragraph) shape(b *bench) {
	if !p.shaped {
		p.foreseeCost()
		pieces := p.divide(b)
		p.spend(bytesPerPiece * len(pieces))
		p.pieces = slices.Clone(pieces)
		p.shaped = true
	}
}

// divide returns the pieces in the bench's memory.
func (p *Paragraph) divide(b *bench) []piece {
	p.pieces = b.pieces[:0]
	d := divider{Paragraph: p, bench: b, needsLevels: p.Style.RightToLeft}
	for i := range p.spans {
		d.span = int32(i)
		switch span := &p.spans[i]; span.Kind {
		case Text:
			d.text(span)
		case Control:
			d.control(span)
		case Embedded:
			d.object(span)
		case Reserve:
			if w := d.lookUp(span.Text); w != nil {
				d.add(reservePiece, w, never)
			}
		case Mark, Lead, Trail:
			d.unplaced++
			if d.last != "" && (span.Kind == Trail || span.Kind == Mark && !d.decided && d.unplaced == 1) {
				d.placeMarks(Position{d.lastSolid, endOfWord})
			}
		}
	}
	d.placeMarks(Position{piece: int32(len(p.pieces))})
	if d.hasNumber {
		bindNumbers(p.pieces, p.spans)
	}
	if d.hasRuby {
		d.overhang()
	}
	if d.needsLevels && len(p.pieces) > 0 {
		d.resolveDirections()
	}
	d.account()
	b.pieces = p.pieces
	return p.pieces
}

func (d *divider) placeMarks(at Position) {
	for ; d.unplaced > 0; d.unplaced-- {
		d.marks = append(d.marks, at)
	}
}

func (d *divider) add(kind pieceKind, w *word, cost int16) {
	d.pieces = append(d.pieces, piece{word: w, span: d.span, cost: cost, kind: kind})
	// A space that was owed is added without coming here, so the length may skip a multiple of the stride.
	d.added++
	if d.added%stride == 0 {
		d.account()
	}
}

// allow makes the gap before the next solid piece a place to break, unless that is decided already.
func (d *divider) allow(cost int16) {
	if !d.decided {
		d.cost, d.decided = cost, true
	}
}

func (d *divider) text(span *Span) {
	d.space = nil
	s, text := span.Style, d.borrowClusterEnd()
	if mismatch := s.Font.Mismatch; mismatch != "" {
		d.report(diag.Warningf(span.pos(), "%s", mismatch))
	}
	const fewWords = 100
	if s.Doubt != "" && (!s.DoubtNeedsLength || len(text) > fewWords) {
		d.report(diag.Warningf(span.pos(), "%s", s.Doubt))
	}
	d.needsLevels = d.needsLevels || s.RightToLeft
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	preserve := span.Style.WhiteSpace == content.Preserve
	for start := 0; start < len(text); {
		end, wide := wordEnd(text, start)
		if end == start {
			start += d.whiteSpace(span, text[start:])
			continue
		}
		chunk := text[start:end]
		switch {
		case !wide && !s.Vertical && len(chunk) <= longestWord:
			d.word(chunk)
		case s.Shaper.Stance() == fonts.Together:
			d.embedded(chunk, false)
		case hasWide(chunk, s.Shaper.Region()):
			d.eastAsian(chunk, s.Shaper.Region())
		default:
			d.embedded(chunk, len(chunk) == len(text) && !d.owesSpace && (d.last == "" || d.edge.class.isWide()))
		}
		if preserve {
			d.column += utf8.RuneCountInString(chunk)
		}
		start = end
	}
}

// wordEnd finds the next white space, and whether there may be East Asian text before it.
func wordEnd(text string, i int) (end int, wide bool) {
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case c > ' ' && c < utf8.RuneSelf:
		case c == ' ', c == '\n', c == '\t', c == '\r', c == '\f', c == '\v', strings.HasPrefix(text[i:], "\u00a0"):
			return i, wide
		case c >= firstWideByte:
			if strings.HasPrefix(text[i:], "\u2028") || strings.HasPrefix(text[i:], "\u2029") {
				return i, wide
			}
			wide = true
		}
	}
	return i, wide
}

// whiteSpace handles the first character of text and returns its length.
func (d *divider) whiteSpace(span *Span, text string) int {
	if d.space == nil {
		if d.space = d.lookUp(" "); d.space == nil {
			return len(text)
		}
	}
	mode := span.Style.WhiteSpace
	c, size := utf8.DecodeRuneInString(text)
	newline := c == '\n' || c == '\r'
	switch {
	case c == '\u00a0':
		d.payOwed("")
		d.add(spacePiece, d.space, never)
		d.cost, d.decided = never, true
		d.column++
	// A vertical tab is how Word and Excel export a line break within a paragraph.
	case c == '\u2028', c == '\u2029', c == '\v', newline && (mode == content.Preserve || mode == content.PreserveLines):
		if !strings.HasPrefix(text, "\r\n") {
			d.newline()
		}
	case mode == content.Preserve:
		d.payOwed("")
		count := 1
		if c == '\t' {
			count = span.Style.TabSize - d.column%span.Style.TabSize
		}
		for range count {
			d.add(rigidSpacePiece, d.space, never)
		}
		d.column += count
		if d.last != "" {
			d.allow(0)
		}
	case d.last == "":
	case d.owesSpace:
		d.owedNewline = d.owedNewline || newline
	case d.afterGlue():
		d.allow(0)
	default:
		d.owed, d.owesSpace, d.owedNewline = piece{word: d.space, span: d.span, cost: never, kind: spacePiece}, true, newline
		if mode == content.NoWrap {
			d.allow(never)
		} else {
			d.allow(0)
		}
	}
	return size
}

func (d *divider) afterGlue() bool {
	kind := d.pieces[len(d.pieces)-1].kind
	return kind == gluePiece || kind == kernPiece
}

// payOwed writes the owed space, except for a line end in the source between East Asian characters.
func (d *divider) payOwed(next string) {
	if !d.owesSpace {
		return
	}
	d.owesSpace = false
	if d.owedNewline {
		region := d.spans[d.span].Style.Shaper.Region()
		after, _ := utf8.DecodeRuneInString(next)
		if d.edge.class.isWide() && (classOf(after).isWide() || region.OwnsPunctuation(next)) && region != fonts.Korean {
			d.decided = false
			return
		}
	}
	d.pieces = append(d.pieces, d.owed)
}

func (d *divider) newline() {
	d.add(newlinePiece, nil, never)
	d.owesSpace, d.decided, d.last, d.column = false, false, "", 0
}

func (d *divider) control(span *Span) {
	switch node := span.Node.(type) {
	case *content.LineBreak:
		d.newline()
	case *content.Penalty:
		if node.Cost <= content.AlwaysBreak && d.last == "" {
			return
		}
		d.cost, d.decided = int16(min(max(node.Cost, content.AlwaysBreak), never)), true
		if node.Hyphen != "" {
			if w := d.lookUp(node.Hyphen); w != nil {
				d.add(penaltyPiece, w, never)
			}
		}
	case *content.Glue:
		var leader *word
		if node.Leader != "" {
			leader = d.lookUp(node.Leader)
		}
		if d.owesSpace {
			d.owesSpace, d.decided = false, d.cost != 0
		}
		if node.Fixed || node.Fill > 0 {
			// Only a Penalty just before it makes it start a line.
			d.allow(never)
			d.add(kernPiece, leader, d.cost)
			d.cost, d.last = never, "\u2060"
		} else {
			d.add(gluePiece, leader, never)
			d.allow(0)
		}
	}
}

func (d *divider) word(text string) {
	s := d.spans[d.span].Style
	if s.Exceptions != nil && s.Hyphenate {
		text = withExceptions(text, s.Exceptions)
	}
	d.wordBy(s.Shaper, text)
}

func (d *divider) wordBy(shaper *fonts.Shaper, text string) {
	if w := d.lookUpBy(shaper, text); w != nil {
		d.addWord(w, text)
	}
}

func (d *divider) addWord(w *word, text string) {
	d.solid(piece{word: w}, text, w.first, w.last)
	d.hasNumber = d.hasNumber || w.isNumber
	d.needsLevels = d.needsLevels || w.mayRunLeftward
	if w.opens {
		d.allow(never)
	}
}

func (d *divider) object(span *Span) {
	text := cmp.Or(span.Text, string(objectRune))
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	_, isRuby := span.Object.(*Ruby)
	d.solid(piece{kind: objectPiece}, text, edge{class: classOf(first)}, edge{class: classOf(last)})
	if isRuby {
		d.hasRuby = true
		d.add(overhangAfter, nil, never)
	}
}

// solid adds a word or an object, and settles whether a line may start with it.
func (d *divider) solid(pc piece, text string, first, last edge) {
	d.payOwed(text)
	span := &d.spans[d.span]
	s, cost := span.Style, d.cost
	switch {
	case d.last == "":
		cost = never
	case (first.class.isWide() || d.edge.class.isWide()) && d.touches():
		// A note's mark clings to its character, and leaves the space to come after it.
		if s.Scripted && !d.spans[d.pieces[d.lastSolid].span].Style.Scripted || s.Scripted && !first.class.isWide() {
			cost, last = never, d.edge
			break
		}
		if d.join(first); !d.decided {
			if cost = never; s.WhiteSpace != content.NoWrap && mayBreak(d.edge.class, first.class, s.LooseBreaks) {
				cost = 0
			}
		}
	case !d.decided:
		cost = d.costAtJoint(text)
	case cost == 0 && (pc.word != nil && pc.word.closes || first.class.isWide() && !mayBreak(narrow, first.class, s.LooseBreaks)):
		cost = never
	}
	if _, isRuby := span.Object.(*Ruby); isRuby {
		d.add(overhangBefore, nil, never)
	}
	d.keepBlank(first)
	d.lastSolid = int32(len(d.pieces))
	d.placeMarks(Position{piece: d.lastSolid})
	d.add(pc.kind, pc.word, cost)
	d.keepBlank(last)
	d.last, d.edge, d.decided = text, last, false
}

// touches reports whether no space has followed the last solid piece.
func (d *divider) touches() bool {
	kind := d.pieces[len(d.pieces)-1].kind
	return kind != spacePiece && kind != rigidSpacePiece && kind != gluePiece && kind != kernPiece
}

// costAtJoint is for pieces that touch, as at a change of style within a word.
func (d *divider) costAtJoint(next string) int16 {
	before, _ := utf8.DecodeLastRuneInString(d.last)
	after, _ := utf8.DecodeRuneInString(next)
	s := d.spans[d.span].Style
	if s.Scripted || s.WhiteSpace == content.NoWrap || before == '\u00ad' || !d.bench.breaksBetween(before, after) {
		return never
	}
	if isHyphen(before) && s.RepeatsHyphenBefore(after) {
		return never // Only a cut within a word can repeat its hyphen.
	}
	if before < utf8.RuneSelf && after < utf8.RuneSelf {
		return hyphenCost
	}
	return 0
}

// lookUp returns text as a word in the current span's style, or nil if its font is damaged.
func (d *divider) lookUp(text string) *word { return d.lookUpBy(d.spans[d.span].Style.Shaper, text) }

func (d *divider) lookUpBy(shaper *fonts.Shaper, text string) *word {
	w, isNew, err := d.shop.word(shaper, text)
	if err != nil {
		d.report(damaged(d.spans[d.span].pos(), err))
		return nil
	}
	if isNew {
		d.shapedBytes += bytesPerWord + bytesPerLetter*len(text)
		if d.shapedBytes > bytesPerWord*stride {
			d.account()
		}
	}
	d.reportFlaws(w)
	return w
}

// reportFlaws tells of the characters that no font has, or that have the wrong forms.
func (d *divider) reportFlaws(w *word) {
	if !w.faulty {
		return
	}
	span := &d.spans[d.span]
	for _, missing := range w.Missing() {
		d.report(missing.Diagnostic(locate(span, missing.Char)))
	}
	if w.Mismatch() != "" {
		d.report(diag.Warningf(span.pos(), "%s", w.Mismatch()))
	}
}

func damaged(pos diag.Pos, err error) *diag.Diagnostic {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return diag.Errorf(pos, "%s", d.Message).WithHint(d.Hint)
	}
	return diag.Errorf(pos, "%w", err)
}

// report records a fault of a font. One place for each is enough to find it.
func (d *divider) report(fault *diag.Diagnostic) {
	const mostFaults = 20
	same := func(f frame.Fault) bool { return f.Message == fault.Message }
	if len(d.faults) < mostFaults && !slices.ContainsFunc(d.faults, same) {
		d.faults = append(d.faults, frame.Fault{Diagnostic: fault, Once: true})
	}
}

// locate finds a character of a span in the source, where entities may have made the text longer.
func locate(span *Span, char rune) diag.Pos {
	pos := span.pos()
	if !pos.IsValid() || pos.Offset > len(pos.Source.Text) {
		return pos
	}
	source := pos.Source.Text[pos.Offset:]
	source = source[:min(len(source), 2*len(span.Text)+256)]
	for _, format := range []string{"%c", "&#%d;", "&#x%x;", "&#x%X;"} {
		if at := strings.Index(source, fmt.Sprintf(format, char)); at >= 0 {
			pos.Offset += at
			break
		}
	}
	return pos
}
