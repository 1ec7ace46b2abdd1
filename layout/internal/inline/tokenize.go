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
	"github.com/kitty-typeset/kitty/internal/wordcache"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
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

// tokenizer turns a paragraph's spans into tokens.
type tokenizer struct {
	*Paragraph
	buffers *buffers

	// span indexes the span in hand, and space is a space in its style, once one has been needed.
	span  int32
	space *word
	// known is nil, or else the word that the cache has for knownText in that style.
	known     *word
	knownText string
	// kerns is nil, or those of the last space under the CSS model.
	kerns *spaceKerns
	// lent is how many bytes at the start of the next span have been set with this one.
	lent int

	// pendingSpace is a collapsible space that is written only if something follows it on the line.
	pendingSpace     token
	hasPendingSpace  bool
	pendingIsNewline bool
	// isAfterSpace says that only edges of boxes have followed such a space since it was written.
	isAfterSpace bool
	// outermost is the outermost box that the text has been in since the last solid token.
	outermost int32
	// cost is that of a break before the next solid token, if decided is set.
	cost    int16
	decided bool
	// last is the text of the last solid token, and empty at the start of a line.
	last string
	edge edge
	// column counts the characters of a preformatted line, for its tab stops.
	column int
	ruler  tabRuler
	// lastSolid indexes that token, and unplaced counts the marks that wait for the next.
	lastSolid int32
	unplaced  int

	// shapedBytes is the memory of the new words that have not been counted yet.
	shapedBytes int
	added       int

	needsLevels, hasRuby, hasNumber bool
}

// tokenize gives the paragraph tokens in scratch memory, which the caller must copy to keep.
func (p *Paragraph) tokenize(b *buffers) {
	p.tokens = b.tokens[:0]
	p.findings = &noFindings
	if tree := p.findBoxes(); tree != nil {
		p.ownFindings().tree = tree
	}
	t := tokenizer{Paragraph: p, buffers: b, needsLevels: p.Style.RightToLeft}
	for i := range p.spans {
		t.span = int32(i)
		switch span := &p.spans[i]; span.Kind {
		case Text:
			t.text(span)
		case Control:
			t.control(span)
		case Embedded:
			t.object(span)
		case Reserve:
			if w := t.lookUp(span.Text); w != nil {
				t.add(reserveToken, w, never)
			}
		case Open, Close, Reopen, Suspend:
			if p.tree != nil {
				t.boxEdge(span)
			}
		case Enclosure:
		case Mark, Lead, Trail:
			t.unplaced++
			touchesLast := span.Kind == Mark && !t.decided && t.unplaced == 1
			if t.last != "" && (span.Kind == Trail || touchesLast) {
				t.placeMarks(Position{t.lastSolid, endOfWord})
			}
		}
	}
	t.placeMarks(Position{token: int32(len(p.tokens))})
	if t.hasNumber && !p.Style.CSSModel {
		bindNumbers(p.tokens, p.spans)
	}
	if t.hasRuby {
		t.overhang()
	}
	if t.needsLevels && len(p.tokens) > 0 {
		t.resolveDirections()
	}
	t.account()
	b.tokens = p.tokens
}

func (t *tokenizer) placeMarks(at Position) {
	for ; t.unplaced > 0; t.unplaced-- {
		own := t.ownFindings()
		own.marks = append(own.marks, at)
	}
}

func (t *tokenizer) add(kind tokenKind, w *word, cost int16) {
	t.tokens = append(t.tokens, token{word: w, span: t.span, cost: cost, kind: kind})
	// A space that was pending is added without coming here, so the length may skip a multiple of the stride.
	t.added++
	if t.added%stride == 0 {
		t.account()
	}
}

// allow makes the gap before the next solid token a place to break, unless that is decided already.
func (t *tokenizer) allow(cost int16) {
	if !t.decided {
		t.cost = cost
		t.decided = true
	}
}

func (t *tokenizer) text(span *Span) {
	t.space = nil
	s := span.Style
	text := t.borrowClusterEnd()
	if mismatch := s.Font.Mismatch; mismatch != "" {
		t.report(diag.Warningf(span.pos(), "%s", mismatch))
	}
	const fewWords = 100
	if s.LanguageWarning != "" && (!s.WarnsOnlyOfLongText || len(text) > fewWords) {
		t.report(diag.Warningf(span.pos(), "%s", s.LanguageWarning))
	}
	t.needsLevels = t.needsLevels || s.RightToLeft
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\ufffd")
	}
	if s.Case != content.AsTyped {
		text = t.inCase(text, s)
	}
	batch := &t.buffers.chunks
	for start := 0; start < len(text); {
		end := batch.fill(text, start)
		if batch.count > 1 {
			t.factory.words.GetAll(s.Shaper.Seed(), batch.texts[:batch.count], batch.words[:])
		} else {
			batch.words[0] = nil // A lone word is often a cell's number, which the cache never has.
		}
		for i, chunk := range batch.texts[:batch.count] {
			t.whiteSpaces(span, text, start, batch.starts[i])
			t.known, t.knownText = batch.words[i], chunk
			t.chunk(s, chunk, batch.isWide[i], len(chunk) == len(text))
			start = batch.starts[i] + len(chunk)
		}
		t.known = nil
		t.whiteSpaces(span, text, start, end)
		start = end
	}
}

// chunkBatch is the next stretches of a text between white space, which are looked up together.
type chunkBatch struct {
	count  int
	starts [wordcache.BatchSize]int
	texts  [wordcache.BatchSize]string
	isWide [wordcache.BatchSize]bool
	// words has nil for those that the cache lacks.
	words [wordcache.BatchSize]*word
}

// fill takes chunks from an offset on, and returns the offset at which it stopped.
func (b *chunkBatch) fill(text string, start int) int {
	b.count = 0
	for start < len(text) && b.count < len(b.texts) {
		end, isWide := wordEnd(text, start)
		if end == start {
			_, size := utf8.DecodeRuneInString(text[start:])
			start += size
			continue
		}
		b.starts[b.count] = start
		b.texts[b.count] = text[start:end]
		b.isWide[b.count] = isWide
		b.count++
		start = end
	}
	return start
}

// chunk adds a stretch of text between white space, which may be the whole of its span.
func (t *tokenizer) chunk(s *style.Computed, chunk string, isWide, isWholeSpan bool) {
	switch {
	case !isWide && !s.Vertical && len(chunk) <= longestWord:
		t.word(chunk)
	case s.Shaper.Stance() == fonts.Together:
		t.embedded(chunk, false)
	case hasWide(chunk, s.Shaper.Region()):
		t.eastAsian(chunk, s.Shaper.Region())
	default:
		t.embedded(chunk, isWholeSpan && !t.hasPendingSpace && (t.last == "" || t.edge.class.isWide()))
	}
	if s.WhiteSpace == content.Preserve {
		t.column += utf8.RuneCountInString(chunk)
	}
}

// whiteSpaces handles the white space between two offsets of a text.
func (t *tokenizer) whiteSpaces(span *Span, text string, start, end int) {
	for start < end {
		start += t.whiteSpace(span, text[start:])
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
			i += 2 // The character has at least three bytes.
		}
	}
	return len(text), wide
}

// whiteSpace handles the first character of text and returns its length.
func (t *tokenizer) whiteSpace(span *Span, text string) int {
	if t.space == nil {
		t.space = t.lookUp(" ")
		if t.space == nil {
			return len(text)
		}
	}
	mode := span.Style.WhiteSpace
	c, size := utf8.DecodeRuneInString(text)
	newline := c == '\n' || c == '\r'
	switch {
	case c == '\u00a0' && span.Style.CSSModel:
		t.hardSpace(t.space)
		t.column++
	case c == '\u00a0':
		t.flushSpace("")
		t.add(spaceToken, t.space, never)
		t.cost = never
		t.decided = true
		t.column++
	// A vertical tab is how Word and Excel export a line break within a paragraph.
	case c == '\u2028', c == '\u2029', c == '\v', newline && (mode == content.Preserve || mode == content.PreserveLines):
		if !strings.HasPrefix(text, "\r\n") {
			t.newline()
		}
	case mode == content.Preserve:
		t.flushSpace("")
		count := 1
		if c == '\t' {
			count = span.Style.TabSize - t.column%span.Style.TabSize
		}
		t.column += count
		space := t.space
		if c == '\t' && span.Style.CSSModel && !span.Style.Font.Face.Metrics.FixedPitch {
			space = t.tabSpace(span.Style)
			count = 1
		}
		t.preservedSpaces(span.Style, space, count)
	case t.last == "":
	case t.hasPendingSpace, t.isAfterSpace:
		t.pendingIsNewline = t.pendingIsNewline || newline
		// A space that collapses away still lets the line break.
		if span.Style.CSSModel && mode != content.NoWrap && t.cost == never {
			t.cost = 0
		}
	case t.afterGlue():
		t.allow(0)
	default:
		t.pendingSpace = token{word: t.space, span: t.span, cost: never, kind: spaceToken}
		t.hasPendingSpace = true
		t.pendingIsNewline = newline
		if mode == content.NoWrap {
			t.allow(never)
		} else {
			t.allow(0)
		}
	}
	return size
}

func (t *tokenizer) preservedSpaces(s *style.Computed, space *word, count int) {
	for range count {
		// In a browser, only the spaces that a line could wrap at may hang out of it.
		if s.CSSModel && (s.IsUnwrapped || t.last == "") {
			t.hardSpace(space)
		} else {
			t.add(rigidSpaceToken, space, never)
		}
	}
	t.isAfterSpace = false
	switch {
	case t.last == "":
	case !s.IsUnwrapped:
		t.allow(0)
	case !s.CSSModel:
		t.allow(never)
	}
}

func (t *tokenizer) afterGlue() bool {
	kind := t.lastBesidesEdges()
	return kind == glueToken || kind == kernToken
}

// flushSpace writes the pending space, except for a line end in the source between East Asian characters.
func (t *tokenizer) flushSpace(next string) {
	if !t.hasPendingSpace {
		return
	}
	t.hasPendingSpace = false
	if t.pendingIsNewline {
		region := t.spans[t.span].Style.Shaper.Region()
		after, _ := utf8.DecodeRuneInString(next)
		if t.edge.class.isWide() && (classOf(after).isWide() || region.OwnsPunctuation(next)) && region != fonts.Korean {
			t.decided = false
			return
		}
	}
	if t.Style.CSSModel {
		t.pendingSpace.word = t.kernedSpace(next)
	}
	t.tokens = append(t.tokens, t.pendingSpace)
}

func (t *tokenizer) newline() {
	t.add(newlineToken, nil, never)
	t.hasPendingSpace = false
	t.isAfterSpace = false
	t.decided = false
	t.last = ""
	t.column = 0
}

func (t *tokenizer) control(span *Span) {
	switch node := span.Node.(type) {
	case *content.LineBreak:
		t.newline()
	case *content.Penalty:
		if node.Cost <= content.AlwaysBreak && t.last == "" {
			return
		}
		t.cost = int16(min(max(node.Cost, content.AlwaysBreak), never))
		t.decided = true
		if node.Hyphen != "" {
			if w := t.lookUp(node.Hyphen); w != nil {
				t.add(penaltyToken, w, never)
			}
		}
	case *content.Glue:
		var leader *word
		if node.Leader != "" {
			leader = t.lookUp(node.Leader)
		}
		if t.hasPendingSpace {
			t.hasPendingSpace = false
			t.decided = t.cost != 0
		}
		if node.Fixed || node.Fill > 0 {
			// Only a Penalty just before it makes it start a line.
			t.allow(never)
			t.add(kernToken, leader, t.cost)
			t.cost = never
			t.last = "\u2060"
		} else {
			t.add(glueToken, leader, never)
			t.allow(0)
		}
	}
}

func (t *tokenizer) word(text string) {
	s := t.spans[t.span].Style
	if s.Exceptions != nil && s.Hyphenate {
		text = withExceptions(text, s.Exceptions)
	}
	if s.CSSModel && !s.IsUnwrapped {
		t.dividedWord(text, s)
		return
	}
	t.wordBy(s.Shaper, text)
}

func (t *tokenizer) wordBy(shaper *fonts.Shaper, text string) {
	if w := t.lookUpBy(shaper, text); w != nil {
		t.addWord(w, text)
	}
}

func (t *tokenizer) addWord(w *word, text string) {
	t.solid(token{word: w}, text, w.first, w.last)
	t.hasNumber = t.hasNumber || w.isNumber
	t.needsLevels = t.needsLevels || w.mayRunLeftward
	if w.opens && !t.Style.CSSModel {
		t.allow(never)
	}
}

func (t *tokenizer) object(span *Span) {
	t.hasObjects = true
	text := cmp.Or(span.Text, string(objectRune))
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	_, isRuby := span.Object.(*Ruby)
	t.solid(token{kind: objectToken}, text, edge{class: classOf(first)}, edge{class: classOf(last)})
	if isRuby {
		t.hasRuby = true
		t.add(overhangAfter, nil, never)
	}
}

// solid adds a word or an object, and settles whether a line may start with it.
func (t *tokenizer) solid(tok token, text string, first, last edge) {
	t.flushSpace(text)
	span := &t.spans[t.span]
	s, cost := span.Style, t.cost
	switch {
	case t.last == "":
		cost = never
	case (first.class.isWide() || t.edge.class.isWide()) && t.touches():
		// A note's mark clings to its character, and leaves the space to come after it.
		if s.Scripted && !t.spans[t.tokens[t.lastSolid].span].Style.Scripted || s.Scripted && !first.class.isWide() {
			cost, last = never, t.edge
			break
		}
		t.join(first)
		if !t.decided {
			cost = never
			if t.mayBreakAmongWide(first.class) {
				cost = 0
			}
		}
	case !t.decided && s.CSSModel:
		cost = t.costUnderCSS(text)
	case !t.decided:
		cost = t.costAtJoint(text)
	case cost != 0, s.CSSModel:
	case tok.word != nil && tok.word.closes, first.class.isWide() && !mayBreak(narrow, first.class, s.LooseBreaks):
		// Closing punctuation cannot start a line, even after a space.
		cost = never
	}
	if _, isRuby := span.Object.(*Ruby); isRuby {
		t.add(overhangBefore, nil, never)
	}
	if t.tree != nil {
		cost = t.breakBeforeEdges(cost)
		t.outermost = t.tree.around[t.span]
		t.isAfterSpace = false
	}
	t.keepBlank(first)
	t.lastSolid = int32(len(t.tokens))
	t.placeMarks(Position{token: t.lastSolid})
	t.add(tok.kind, tok.word, cost)
	t.keepBlank(last)
	t.last = text
	t.edge = last
	t.decided = false
}

// mayBreakAmongWide reports whether a line may start with a character that touches the last, where either is wide.
func (t *tokenizer) mayBreakAmongWide(next class) bool {
	s := t.styleAtJoint()
	if s.IsUnwrapped || s.WordBreak == content.KeepAll && !t.edge.class.isCloser() {
		return false
	}
	return mayBreak(t.edge.class, next, s.LooseBreaks)
}

// touches reports whether no space has followed the last solid token.
func (t *tokenizer) touches() bool {
	kind := t.lastBesidesEdges()
	return kind != spaceToken && kind != rigidSpaceToken && kind != glueToken && kind != kernToken
}

// costAtJoint is for tokens that touch, as at a change of style within a word.
func (t *tokenizer) costAtJoint(next string) int16 {
	before, _ := utf8.DecodeLastRuneInString(t.last)
	after, _ := utf8.DecodeRuneInString(next)
	s := t.spans[t.span].Style
	if s.Scripted || s.IsUnwrapped || before == '\u00ad' || !t.buffers.breaksBetween(before, after) {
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
func (t *tokenizer) lookUp(text string) *word { return t.lookUpBy(t.spans[t.span].Style.Shaper, text) }

func (t *tokenizer) lookUpBy(shaper *fonts.Shaper, text string) *word {
	if t.known != nil && text == t.knownText && shaper == t.spans[t.span].Style.Shaper {
		t.reportFlaws(t.known)
		return t.known
	}
	if t.isPhrase {
		if number := t.buffers.shapeNumber(shaper, text); number != nil {
			return number
		}
	}
	w, isNew, err := t.factory.word(shaper, text)
	if err != nil {
		t.report(damaged(t.spans[t.span].pos(), err))
		return nil
	}
	if isNew {
		t.shapedBytes += bytesPerWord + bytesPerLetter*len(text)
		if t.shapedBytes > bytesPerWord*stride {
			t.account()
		}
	}
	t.reportFlaws(w)
	return w
}

// reportFlaws tells of the characters that no font has, or that have the wrong forms.
func (t *tokenizer) reportFlaws(w *word) {
	if !w.faulty {
		return
	}
	span := &t.spans[t.span]
	for _, missing := range w.Missing() {
		t.report(missing.Diagnostic(locate(span, missing.Char)))
	}
	if w.Mismatch() != "" {
		t.report(diag.Warningf(span.pos(), "%s", w.Mismatch()))
	}
}

func damaged(pos diag.Pos, err error) *diag.Diagnostic {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return diag.Errorf(pos, "%s", d.Message).WithHint(d.Hint)
	}
	return diag.Errorf(pos, "%w", err)
}

// report records a fault of a font. One place for each is enough to find it.
func (t *tokenizer) report(fault *diag.Diagnostic) {
	const mostFaults = 20
	same := func(f frame.Fault) bool { return f.Message == fault.Message }
	if len(t.faults) < mostFaults && !slices.ContainsFunc(t.faults, same) {
		own := t.ownFindings()
		own.faults = append(own.faults, frame.Fault{Diagnostic: fault, Once: true})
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
