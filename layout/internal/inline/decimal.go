package inline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
)

// DecimalPoint returns the natural width of the text before the decimal sign of its first number, or
// else up to that number's end. It reports false if there is no number, or more than one line.
// Raised digits, such as a note's mark, are no number.
func (p *Paragraph) DecimalPoint(sign string) (Pt, bool) {
	b := p.factory.takeBuffers()
	defer p.factory.releaseBuffers(b)
	p.shape(b)
	return p.unbroken(func(w frame.Widths) Pt { return w.Max }).decimalPoint(sign)
}

func (s *Setting) decimalPoint(sign string) (width Pt, found bool) {
	var sum linebreak.Totals
	var hasEnded bool
	for i, tok := range s.tokens {
		if tok.kind == newlineToken {
			return 0, false
		}
		// Spaces may divide a number into several words.
		if tok.kind == wordToken && !hasEnded && !s.spans[tok.span].Style.Scripted {
			text := tok.word.Text
			at := pointIn(text, sign)
			if first, _ := utf8.DecodeRuneInString(text); at >= 0 && (!found || unicode.IsDigit(first)) {
				width = sum.Width + s.widthBefore(Position{int32(i), int32(at)})
				found = true
			}
			hasEnded = found && at < len(text)
		}
		s.advance(&sum, int32(i))
	}
	return width, found
}

// pointIn returns the offset of the first sign that a digit follows, or else the end of the last digit, or -1.
func pointIn(text, sign string) int {
	end := -1
	for i, r := range text {
		if unicode.IsDigit(r) {
			if strings.HasSuffix(text[:i], sign) {
				return i - len(sign)
			}
			end = i + utf8.RuneLen(r)
		}
	}
	return end
}
