package inline

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

const (
	never = content.NeverBreak
	// longestWord, in bytes, bounds the work that is quadratic in a word's length.
	longestWord = 256
	// objectRune stands for an object when asking where lines may break.
	objectRune = '\ufffc'
	// firstWideByte starts the UTF-8 of U+2000 and all above it, which includes East Asian text.
	firstWideByte = 0xe2
)

// divider turns a paragraph's spans into pieces.
type divider struct {
	*Paragraph
	bench *bench

	span  int32
	space *word

	// owed is a collapsible space that is written only if something follows it on the line.
	owed        piece
	owesSpace   bool
	owedNewline bool
	// cost is that of a break before the next solid piece, if decided is set.
	cost    int16
	decided bool
	// last is the text of the last solid piece, and empty at the start of a line.
	last   string
	column int
	// lastSolid indexes that piece, and unplaced counts the marks that wait for the next.
	lastSolid int32
	unplaced  int
}

func (p *Paragraph) shape(b *bench) {
	if !p.shaped {
		p.shaped, p.pieces = true, slices.Clone(p.divide(b))
	}
}

// divide returns the pieces in the bench's memory.
func (p *Paragraph) divide(b *bench) []piece {
	p.pieces = b.pieces[:0]
	d := divider{Paragraph: p, bench: b}
	for i := range p.spans {
		d.span = int32(i)
		switch span := &p.spans[i]; span.Kind {
		case Text:
			d.text(span)
		case Control:
			d.control(span)
		case Embedded:
			d.solid(objectPiece, nil, cmp.Or(span.Text, string(objectRune)))
		case Reserve:
			if w := d.lookUp(span.Text); w != nil {
				d.add(reservePiece, w, never)
			}
		case Mark, Lead, Trail:
			d.unplaced++
			if d.last != "" && (span.Kind == Trail || span.Kind == Mark && !d.decided && d.unplaced == 1) {
				d.placeMarks(Position{d.lastSolid, longestWord + 1})
			}
		}
	}
	d.placeMarks(Position{piece: int32(len(p.pieces))})
	b.pieces = p.pieces
	return p.pieces
}

func (d *divider) placeMarks(at Position) {
	for ; d.unplaced > 0; d.unplaced-- {
		d.marks = append(d.marks, at)
	}
}

func (d *divider) add(kind pieceKind, w *word, cost int16) {
	d.pieces = append(d.pieces, piece{w, d.span, cost, kind})
}

// allow makes the gap before the next solid piece a place to break, unless that is decided already.
func (d *divider) allow(cost int16) {
	if !d.decided {
		d.cost, d.decided = cost, true
	}
}

func (d *divider) text(span *Span) {
	d.space = nil
	if mismatch := span.Style.Font.Mismatch; mismatch != "" {
		d.report(diag.Warningf(span.pos(), "%s", mismatch))
	}
	text := span.Text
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
		if wide && strings.ContainsFunc(chunk, isWide) || len(chunk) > longestWord {
			d.unspaced(chunk)
		} else {
			d.word(chunk)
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
		case c == ' ', c == '\n', c == '\t', c == '\r', c == '\f', strings.HasPrefix(text[i:], "\u00a0"):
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

// isWide reports whether r belongs to the scripts that are written without spaces and justified
// between characters. Korean has spaces.
func isWide(r rune) bool {
	if r < 0x2e80 || unicode.Is(unicode.Hangul, r) {
		return false
	}
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide && !unicode.Is(unicode.So, r) || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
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
	case c == '\u2028', c == '\u2029', newline && (mode == content.Preserve || mode == content.PreserveLines):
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
		d.owed, d.owesSpace, d.owedNewline = piece{d.space, d.span, never, spacePiece}, true, newline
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
		before, _ := utf8.DecodeLastRuneInString(d.last)
		if after, _ := utf8.DecodeRuneInString(next); isWide(before) && isWide(after) {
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

// unspaced divides text that is too long to be one word, or in which each character may be one.
func (d *divider) unspaced(text string) {
	var ends []int
	d.bench.segments(text, func(end int) { ends = append(ends, end) })
	start := 0
	for _, end := range ends {
		if start > 0 {
			d.gapBefore(text[start:])
			d.allow(0)
		}
		for end-start > longestWord {
			stop := start + longestWord
			for !utf8.RuneStart(text[stop]) {
				stop--
			}
			d.word(text[start:stop])
			d.allow(never)
			start = stop
		}
		d.word(text[start:end])
		start = end
	}
}

func (d *divider) gapBefore(next string) {
	before, _ := utf8.DecodeLastRuneInString(d.last)
	if after, _ := utf8.DecodeRuneInString(next); isWide(before) || isWide(after) {
		d.add(gapPiece, nil, never)
	}
}

func (d *divider) word(text string) {
	if w := d.lookUp(text); w != nil {
		d.solid(wordPiece, w, text)
	}
}

// solid adds a word or an object, and settles whether a line may start with it.
func (d *divider) solid(kind pieceKind, w *word, text string) {
	d.payOwed(text)
	cost := d.cost
	switch {
	case d.last == "":
		cost = never
	case !d.decided:
		cost = d.costAtJoint(text)
	case cost == 0 && w != nil && w.closes:
		cost = never
	}
	d.lastSolid = int32(len(d.pieces))
	d.placeMarks(Position{piece: d.lastSolid})
	d.add(kind, w, cost)
	d.last, d.decided = text, false
	if w != nil && w.opens {
		d.allow(never)
	}
}

// costAtJoint is for pieces that touch, as at a change of style within a word.
func (d *divider) costAtJoint(next string) int16 {
	before, _ := utf8.DecodeLastRuneInString(d.last)
	after, _ := utf8.DecodeRuneInString(next)
	s := d.spans[d.span].Style
	if s.Scripted || s.WhiteSpace == content.NoWrap || before == '\u00ad' || !d.bench.breaksBetween(before, after) {
		return never
	}
	d.gapBefore(next)
	if before < utf8.RuneSelf && after < utf8.RuneSelf {
		return hyphenCost
	}
	return 0
}

// lookUp returns text as a word in the current span's style, or nil if its font is damaged.
func (d *divider) lookUp(text string) *word {
	w, err := d.shop.word(d.spans[d.span].Style.Shaper, text)
	if err != nil {
		d.report(damaged(d.spans[d.span].pos(), err))
		return nil
	}
	if w.faulty {
		span := &d.spans[d.span]
		for _, missing := range w.Missing {
			d.report(missing.Diagnostic(locate(span, missing.Char)))
		}
		if w.Mismatch != "" {
			d.report(diag.Warningf(span.pos(), "%s", w.Mismatch))
		}
	}
	return w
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
	if at := strings.IndexRune(source[:min(len(source), 2*len(span.Text)+256)], char); at >= 0 {
		pos.Offset += at
	}
	return pos
}
