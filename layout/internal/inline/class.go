package inline

import (
	"unicode"

	"golang.org/x/text/width"

	"github.com/kitty-typeset/kitty/fonts"
)

// class is what a character means for the spacing and breaking of East Asian text. The wide ones are those of
// W3C's Requirements for Japanese Text Layout, appendix A.
type class uint8

const (
	narrow class = iota
	narrowLetter
	narrowOpening
	narrowClosing
	// narrowStop is Western punctuation that cannot start a line.
	narrowStop

	opening
	closing
	comma
	fullStop
	middleDot
	// dividing also has the hyphens, and the marks that stand centred in Chinese.
	dividing
	postfix
	iteration
	// smallKana includes the long vowel mark.
	smallKana
	inseparable
	prefix
	wideSpace
	kana
	ideograph
)

func (c class) isWide() bool   { return c >= opening }
func (c class) isCloser() bool { return c >= closing && c <= fullStop }
func (c class) isLetter() bool { return c == iteration || c == smallKana || c >= kana }

// isPlain reports whether a character is a letter or a digit of ASCII, of which no table need be asked.
func isPlain(r rune) bool {
	return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z'
}

func classOf(r rune) class {
	if isPlain(r) {
		return narrowLetter
	}
	if r >= 0x4e00 && r <= 0x9fff {
		return ideograph
	}
	if r >= 0x2e80 {
		return wideClassOf(r)
	}
	switch r {
	case '(', '[', '{', '«', '‘', '“', '$', '£', '€', '¥', '#', '№':
		return narrowOpening
	case ')', ']', '}', '»', '’', '”', '%', '‰', '°', '′', '″', '℃':
		return narrowClosing
	case '.', ',', ':', ';', '!', '?', '‐', '–', '‼', '⁇', '⁈', '⁉', '\u2060':
		return narrowStop
	}
	if unicode.In(r, unicode.L, unicode.Nd, unicode.M) && !unicode.Is(unicode.Hangul, r) {
		return narrowLetter
	}
	return narrow
}

func wideClassOf(r rune) class {
	switch r {
	case '（', '〔', '［', '｛', '〈', '《', '「', '『', '【', '〘', '〖', '〝', '｟', '｢':
		return opening
	case '）', '〕', '］', '｝', '〉', '》', '」', '』', '】', '〙', '〗', '〞', '〟', '｠', '｣':
		return closing
	case '、', '，', '､':
		return comma
	case '。', '．', '｡':
		return fullStop
	case '・', '：', '；', '･':
		return middleDot
	case '！', '？', '〜', '～', '゠':
		return dividing
	case '％', '￠', '゛', '゜', 'ﾞ', 'ﾟ':
		return postfix
	case 'ヽ', 'ヾ', 'ゝ', 'ゞ', '々', '〻':
		return iteration
	case 'ー', 'ｰ', 'ぁ', 'ぃ', 'ぅ', 'ぇ', 'ぉ', 'っ', 'ゃ', 'ゅ', 'ょ', 'ゎ', 'ゕ', 'ゖ',
		'ァ', 'ィ', 'ゥ', 'ェ', 'ォ', 'ッ', 'ャ', 'ュ', 'ョ', 'ヮ', 'ヵ', 'ヶ':
		return smallKana
	case '〳', '〴', '〵':
		return inseparable
	case '￥', '＄', '￡', '＃':
		return prefix
	case '\u3000':
		return wideSpace
	}
	switch {
	case r >= 0x3041 && r <= 0x30ff:
		return kana
	case r >= 0x31f0 && r <= 0x31ff, r >= 'ｧ' && r <= 'ｯ':
		return smallKana
	case unicode.Is(unicode.Hangul, r): // Korean has spaces.
		return narrow
	}
	kind := width.LookupRune(r).Kind()
	isEmoji := r >= 0x1f000 && r <= 0x1ffff
	if kind == width.EastAsianWide && !isEmoji || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth {
		return ideograph
	}
	return narrow
}

// classIn is classOf for a character that is a word by itself.
func classIn(region fonts.Region, r rune) class {
	switch c := classOf(r); {
	case region.OwnsPunctuation(string(r)):
		return map[class]class{narrowOpening: opening, narrowClosing: closing, narrow: inseparable}[c]
	case region == fonts.TraditionalChinese && (c == comma || c == fullStop || c == middleDot),
		region == fonts.SimplifiedChinese && c == middleDot:
		return dividing
	default:
		return c
	}
}

// blanks returns how much of a full-width mark's square is empty before and after it. That is space, not part of the
// mark.
func (c class) blanks() (before, after fonts.Em) {
	switch {
	case c == opening:
		return 0.5, 0
	case c.isCloser():
		return 0, 0.5
	case c == middleDot:
		return 0.25, 0.25
	}
	return 0, 0
}

// mayBreak reports whether a line may end between two characters, of which at least one is wide.
func mayBreak(before, after class, loose bool) bool {
	switch {
	case before == opening, before == narrowOpening, before == prefix:
		return false
	case after == narrowClosing, after == narrowStop, after == wideSpace:
		return false
	case after == iteration, after == smallKana:
		return loose
	}
	return after < closing || after > postfix
}
