// Package syllable finds where lines may break in the scripts of South-East Asia, which put no spaces between words.
// Finding the words would take a dictionary for each language, so it settles for places that are surely between
// syllables. It knows nothing of fonts or lines.
package syllable

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/internal/hyphen"
)

const zeroWidthSpace = '\u200b'

func isThai(char rune) bool    { return char >= 0xe01 && char <= 0xe5b }
func isLao(char rune) bool     { return char >= 0xe81 && char <= 0xedf }
func isMyanmar(char rune) bool { return char >= 0x1000 && char <= 0x109f }
func isKhmer(char rune) bool   { return char >= 0x1780 && char <= 0x17ff }

func isOfScripts(char rune) bool {
	return isThai(char) || isLao(char) || isMyanmar(char) || isKhmer(char)
}

// Applies reports whether a text has any Thai, Lao, Burmese or Khmer.
func Applies(text string) bool { return strings.ContainsFunc(text, isOfScripts) }

// HasOnlyLetters reports whether a text has nothing but the letters and marks of those scripts.
func HasOnlyLetters(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool {
		return !isOfScripts(char) || !unicode.IsLetter(char) && !unicode.IsMark(char)
	})
}

// Breaks returns the offsets within a text without spaces at which a line may start, in order.
// If its author has marked the words with zero-width spaces, those are the only places.
func Breaks(text string) (offsets []int) {
	if !Applies(text) {
		return nil
	}
	isMarked := strings.ContainsRune(text, zeroWidthSpace)
	chars := []rune(text)
	index, lastBreak := 0, 0
	for offset := range text {
		if index > 0 && breaksBefore(window{chars[lastBreak:], index - lastBreak}, isMarked) {
			offsets = append(offsets, offset)
			lastBreak = index
		}
		index++
	}
	if !isMarked && strings.ContainsFunc(text, isThai) {
		offsets = append(offsets, thaiBreaks(text)...)
		slices.Sort(offsets)
	}
	return slices.Compact(offsets)
}

// window is the characters from the last break on, and a place among them.
type window struct {
	chars []rune
	index int
}

// at returns the character so many places on, or 0 if there is none.
func (w window) at(distance int) rune {
	if i := w.index + distance; i >= 0 && i < len(w.chars) {
		return w.chars[i]
	}
	return 0
}

func breaksBefore(w window, isMarked bool) bool {
	before, char := w.at(-1), w.at(0)
	switch {
	case isMarked:
		return before == zeroWidthSpace && char != zeroWidthSpace
	case isLao(before) && isLao(char):
		return startsLao(w)
	case isMyanmar(before) && isMyanmar(char):
		return startsMyanmar(w)
	case isKhmer(before) && isKhmer(char):
		return startsKhmer(w)
	}
	return false
}

// thaiBreaks goes by TeX's patterns, which were made from a dictionary.
func thaiBreaks(text string) []int {
	patterns, _ := hyphen.For("th")
	return slices.DeleteFunc(patterns.Points(nil, text), func(offset int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:offset])
		next, _ := utf8.DecodeRuneInString(text[offset:])
		isLeadingVowel := before >= 'เ' && before <= 'ไ'
		return isLeadingVowel || unicode.IsMark(next)
	})
}

// startsLao is true of a vowel that is written before its consonant, and otherwise of a consonant that has a vowel.
// One that has none ends the syllable before.
func startsLao(w window) bool {
	isLeadingVowel := func(char rune) bool { return char >= 'ເ' && char <= 'ໄ' }
	isConsonant := func(char rune) bool { return char >= 'ກ' && char <= 'ຮ' || char == 'ໜ' || char == 'ໝ' }
	// These are the vowels that follow or stand on their consonant, and the tone marks.
	isVowelSign := func(char rune) bool {
		return char >= 'ະ' && char <= 'ຽ' || char >= '\u0ec8' && char <= '\u0ecb' || char == '\u0ecd'
	}
	formsPair := func(first, second rune) bool {
		if first == 'ຫ' {
			return slices.Contains([]rune{'ງ', 'ຍ', 'ນ', 'ມ', 'ລ', 'ວ', 'ຣ'}, second)
		}
		return isConsonant(first) && (second == 'ວ' || second == 'ຣ')
	}

	before := w.at(-1)
	char := w.at(0)
	next := w.at(1)
	switch {
	case isLeadingVowel(before):
		return false
	case isLeadingVowel(char):
		return true
	case !isConsonant(char) || formsPair(before, char):
		return false
	case char == 'ຫ' || char == 'ໜ' || char == 'ໝ': // These never end a syllable.
		return true
	}
	// Between two consonants, ອ is a vowel.
	return isVowelSign(next) || next == 'ອ' && char != 'ອ' && isConsonant(w.at(2)) && w.at(2) != 'ອ'
}

// startsMyanmar is true of a consonant or a full vowel, unless it is silenced or in a stack.
func startsMyanmar(w window) bool {
	const dotBelow, stacker, silencer = '\u1037', '\u1039', '\u103a'
	next := w.at(1)
	if next == dotBelow {
		next = w.at(2)
	}
	isLetter := w.at(0) >= 'က' && w.at(0) <= 'ဪ'
	return isLetter && w.at(-1) != stacker && next != stacker && next != silencer
}

// startsKhmer is true of a consonant that has a vowel sign, once the syllable before it has one too. A consonant
// without one may end a syllable or start it, so there is no break beside it unless it follows a vowel.
func startsKhmer(w window) bool {
	const subscriptSign = '\u17d2'
	isConsonant := func(char rune) bool { return char >= 'ក' && char <= 'អ' }
	isVowelSign := func(char rune) bool { return char >= '\u17b6' && char <= '\u17c8' }
	isShifter := func(char rune) bool { return char == '\u17c9' || char == '\u17ca' }

	before := w.at(-1)
	if !isConsonant(w.at(0)) || before == subscriptSign {
		return false
	}
	if before == '។' || before == '៕' || before == 'ៗ' {
		return true
	}
	// No real stack is deeper, and the bound keeps the work linear.
	const longestStack = 6
	end := 1
	for end < longestStack && (w.at(end) == subscriptSign || w.at(end-1) == subscriptSign || isShifter(w.at(end))) {
		end++
	}
	// Within a word, the upper letter of a stack may end the syllable before. Some pairs of them always do.
	isNasal := slices.Contains([]rune{'ង', 'ញ', 'ណ', 'ន', 'ម'}, w.at(0))
	if w.at(1) == subscriptSign && (isNasal || w.at(0) == w.at(2)) {
		return false
	}
	const longestSyllable = 8
	recent := w.chars[max(w.index-longestSyllable, 0):w.index]
	return isVowelSign(w.at(end)) && slices.ContainsFunc(recent, isVowelSign)
}
