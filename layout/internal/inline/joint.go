package inline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/syllable"
)

// gap is the space between two characters of East Asian text, in ems.
type gap struct{ width, stretch, shrink Pt }

// gapStretch is small beside the others, so that characters are spread only once those have given.
const gapStretch = 0.05

// gaps is indexed from solidGap.
var gaps = [...]gap{
	0:                     {0, gapStretch, 0},
	westernGap - solidGap: {0.25, 0.15, 0.125},
	halfGap - solidGap:    {0.5, gapStretch, 0.5},
	stopGap - solidGap:    {0.5, gapStretch, 0},
	quarterGap - solidGap: {0.25, 0, 0.25},
}

// edge is one end of a word or an object.
type edge struct {
	class class
	// hasBlank says that the word was cut short of its square on this side.
	hasBlank bool
}

// hasWide reports whether text has characters that are each a word.
func hasWide(text string, region fonts.Region) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= 0x2e80 && wideClassOf(r).isWide() }) ||
		region.OwnsPunctuation("…") && strings.ContainsAny(text, "‥…―")
}

// eastAsian divides text without spaces into its wide characters and the Western words between them.
func (t *tokenizer) eastAsian(text string, region fonts.Region) {
	western := 0
	for i := 0; i < len(text); {
		end, isWide := wideEnd(text, i, region)
		if isWide {
			if western < i {
				t.embedded(text[western:i], true)
			}
			t.character(text[i:end])
			western = end
		}
		i = end
	}
	if western < len(text) {
		t.embedded(text[western:], true)
	}
}

// wideEnd returns the end of the character at an offset, with its marks and what cannot be parted from it.
func wideEnd(text string, start int, region fonts.Region) (end int, isWide bool) {
	r, size := utf8.DecodeRuneInString(text[start:])
	end, c := start+size, classOf(r)
	if !c.isWide() {
		if !region.OwnsPunctuation(text[start:end]) {
			return end, false
		}
		c = classIn(region, r)
		if c != inseparable {
			// A quotation mark goes with what it encloses.
			inner, _ := utf8.DecodeRuneInString(text[end:])
			if c == closing {
				inner, _ = utf8.DecodeLastRuneInString(text[:start])
			}
			return end, classOf(inner).isWide() || region != fonts.Japanese && (r == '“' || r == '”')
		}
	}
	for end < len(text) && end-start < longestWord/2 {
		next, size := utf8.DecodeRuneInString(text[end:])
		isPair := c == inseparable && end-start == size && (next == r || next == '〵')
		if !isPair && (next >= 0x3030 && next < 0x3099 || next > 0x309a && next < 0xa000 || !unicode.IsMark(next)) {
			break
		}
		end += size
	}
	return end, true
}

func (t *tokenizer) character(text string) {
	if text != "\u3000" || t.last == "" {
		t.word(text)
	} else if w := t.lookUp(text); w != nil {
		// After a question mark it parts sentences, and is not carried to the next line.
		t.flushSpace(text)
		if t.edge.hasBlank && t.edge.class == fullStop {
			t.add(stopGap, nil, never)
		}
		t.add(rigidSpaceToken, w, never)
		t.allow(0)
	}
}

// embedded adds a Western word. Among upright characters, a short number or a lone capital stands upright too.
func (t *tokenizer) embedded(text string, isAmongWide bool) {
	s := t.spans[t.span].Style
	switch {
	case len(text) > longestWord, syllable.Applies(text):
		t.run(text)
	case s.Shaper.Stance() == fonts.Mixed && t.standsTogether(text, isAmongWide):
		t.wordBy(s.ShaperFor(fonts.LeftToRight, fonts.Together), text)
	default:
		t.word(text)
	}
}

// standsTogether reports whether a word of vertical text is set across its line, in one square.
func (t *tokenizer) standsTogether(text string, isAmongWide bool) bool {
	const mostTypedDigits, mostCountedDigits = 2, 4
	isDigits := strings.Trim(text, "0123456789") == ""
	// The numbers in a table of contents, an index or a list must not change their stance at 100.
	switch t.spans[t.span].Node.(type) {
	case *content.PageRef, *content.PageList, *content.PageNumber:
		if isDigits {
			return len(text) <= mostCountedDigits
		}
	case *content.Count:
		if isDigits {
			return isAmongWide && len(text) <= mostCountedDigits
		}
	}
	isCapital := len(text) == 1 && unicode.IsUpper(rune(text[0]))
	isExclamation := strings.Trim(text, "!?") == ""
	return isAmongWide && (isCapital || len(text) <= mostTypedDigits && (isDigits || isExclamation))
}

// join adds the space between the last solid token and one that touches it, where either is wide.
func (t *tokenizer) join(next edge) {
	before, after := t.edge.class, next.class
	if t.spans[t.span].Style.WhiteSpace == content.Preserve {
		return
	}
	count := len(t.tokens)
	if t.edge.hasBlank {
		kind := halfGap
		switch before {
		case middleDot:
			kind = quarterGap
		case fullStop:
			kind = stopGap
		}
		// Marks that close together share one blank, after the last of them.
		if before == middleDot || !after.isCloser() && (after != middleDot || before == fullStop) {
			t.tokens = append(t.tokens, token{span: t.tokens[t.lastSolid].span, cost: never, kind: kind})
		}
	}
	switch {
	case next.hasBlank && after == middleDot:
		t.add(quarterGap, nil, never)
	case len(t.tokens) > count, before == opening, before == wideSpace:
	case next.hasBlank:
		t.add(halfGap, nil, never)
	case t.Style.CSSModel && (!before.isWide() || !after.isWide()):
		// Browsers put no space round a Western word.
	case before.isLetter() && (after == narrowLetter || after == narrowOpening),
		after.isLetter() && (before == narrowLetter || before == narrowClosing):
		t.add(westernGap, nil, never)
	case mayBreak(before, after, true):
		t.add(solidGap, nil, never)
	}
}

// keepBlank gives preformatted text its whole squares, to keep its columns.
func (t *tokenizer) keepBlank(side edge) {
	switch {
	case !side.hasBlank || t.spans[t.span].Style.WhiteSpace != content.Preserve:
	case side.class == middleDot:
		t.add(quarterGap, nil, never)
	default:
		t.add(stopGap, nil, never)
	}
}
