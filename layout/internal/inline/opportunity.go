package inline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Under the CSS model, lines may break just where a browser's do, since the widths of tables and flex items follow from
// that. A word is divided into tokens at those places, and only hyphenation cuts within a token.

// breaksInASCII reports whether browsers break between two characters of ASCII, which they do less often than Unicode
// allows: not after a slash, for one. The character before the two is earlier.
func breaksInASCII(earlier, before, after rune) bool {
	isAlphanumeric := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch {
	case before == '-' && unicode.IsDigit(after):
		return isAlphanumeric(earlier) // Otherwise it is a minus.
	case before == '-', before == '?':
		return !strings.ContainsRune(`!"'),./:;?]}`, after) && (before == '?' || after != '$')
	case strings.ContainsRune("(<[{", after):
		return strings.ContainsRune(`!"#%&)*+,.:;=>\]|}~`, before)
	default:
		return false
	}
}

// mayHoldOpportunity is a quick test that rules most words out.
func mayHoldOpportunity(text string) bool {
	// Letters of the Latin, Greek and Cyrillic scripts start with a byte below this.
	const firstOtherByte = 0xd5
	for i := range len(text) {
		switch c := text[i]; c {
		case '-', '?', '(', '<', '[', '{':
			return true
		default:
			if c >= firstOtherByte {
				return true
			}
		}
	}
	return false
}

// opportunitiesIn returns the offsets within a word at which a line may break.
func (t *tokenizer) opportunitiesIn(text string, s *style.Computed) (offsets []int) {
	if s.WordBreak == content.BreakAll {
		return t.betweenLetters(text)
	}
	if !mayHoldOpportunity(text) {
		return nil
	}
	offsets = t.buffers.offsets[:0]
	var earlier, before rune
	var byUnicode map[int]bool
	for offset, after := range text {
		var breaks bool
		switch {
		case offset == 0:
		case before < utf8.RuneSelf && after < utf8.RuneSelf:
			breaks = breaksInASCII(earlier, before, after)
		case before == '\u00ad', s.WordBreak == content.KeepAll && unicode.IsLetter(before) && unicode.IsLetter(after):
		default:
			if byUnicode == nil {
				byUnicode = map[int]bool{}
				t.buffers.segments(text, func(end int) { byUnicode[end] = true })
			}
			breaks = byUnicode[offset]
		}
		if breaks {
			offsets = append(offsets, offset)
		}
		earlier, before = before, after
	}
	t.buffers.offsets = offsets
	return offsets
}

// betweenLetters returns the offsets at which a line could break if each letter and digit were an ideograph.
func (t *tokenizer) betweenLetters(text string) (offsets []int) {
	var before rune
	for clusters := graphemes.FromString(text); clusters.Next(); {
		after, _ := utf8.DecodeRuneInString(clusters.Value())
		if clusters.Start() > 0 && t.buffers.breaksBetween(asIdeograph(before), asIdeograph(after)) {
			offsets = append(offsets, clusters.Start())
		}
		before = after
	}
	return offsets
}

func asIdeograph(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return '一'
	}
	return r
}

// dividedWord adds a word as a token for each part that a line may start with.
func (t *tokenizer) dividedWord(text string, s *style.Computed) {
	start := 0
	for _, end := range t.opportunitiesIn(text, s) {
		t.wordBy(s.Shaper, text[start:end])
		t.allow(0)
		start = end
	}
	t.wordBy(s.Shaper, text[start:])
}

// costUnderCSS is costAtJoint under the CSS model.
func (t *tokenizer) costUnderCSS(next string) int16 {
	before, size := utf8.DecodeLastRuneInString(t.last)
	earlier, _ := utf8.DecodeLastRuneInString(t.last[:len(t.last)-size])
	after, _ := utf8.DecodeRuneInString(next)
	var breaks bool
	switch s := t.styleAtJoint(); {
	case s.IsUnwrapped, s.Scripted, before == '\u00ad', before == '\u2060', after == '\u2060', after == '\u200b':
	case before == objectRune, after == objectRune:
		breaks = true
	case s.WordBreak == content.BreakAll:
		breaks = t.buffers.breaksBetween(asIdeograph(before), asIdeograph(after))
	case before < utf8.RuneSelf && after < utf8.RuneSelf:
		breaks = breaksInASCII(earlier, before, after)
	case before == '\u00a0':
	default:
		breaks = t.buffers.breaksBetween(before, after)
	}
	if breaks {
		return 0
	}
	return never
}

// styleAtJoint returns the style that decides about a break before the next solid token. Under the CSS model, it is
// that of the innermost box that holds the token before as well.
func (t *tokenizer) styleAtJoint() *style.Computed {
	if t.tree == nil {
		return t.spans[t.span].Style
	}
	return t.tree.boxes[t.outermost].style
}

// hardSpace adds a space that takes its room even at the end of a line.
func (t *tokenizer) hardSpace(space *word) {
	t.solid(token{kind: hardSpaceToken, word: space}, "\u00a0", edge{}, edge{})
}
