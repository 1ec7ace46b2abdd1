package inline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
)

// A number that is broken between lines reads as two others. So even a line with no other way to fit is not cut
// within one. A table widens its column, and elsewhere a number that is too wide is an error.

const (
	// withinNumber is the cost of a break before a token that continues a number.
	withinNumber = never + 1
	// mostDigits is enough for any amount or IBAN. A longer row of digits is a key or a sequence, and may wrap.
	mostDigits = 32
	// mostGroups is how many groups of digits a number has at most, where spaces divide them.
	mostGroups = 7
	// digitSeparators may stand between the digits of an amount, a date, a time or a range.
	digitSeparators = ".,'’:/-–\u2009\u202f\u066b\u066c"
)

// isNumber reports whether a word is one number, with at most a sign, a unit or the like on either side.
func isNumber(text string) bool {
	start := strings.IndexFunc(text, unicode.IsDigit)
	if start < 0 {
		return false
	}
	var digits, commas, group int
	end := start
	for i, r := range text[start:] {
		if unicode.IsDigit(r) {
			digits++
			group++
			end = start + i + utf8.RuneLen(r)
			continue
		}
		if !strings.ContainsRune(digitSeparators, r) || start+i > end {
			break
		}
		if r == ',' {
			// 1,2,3 is a list.
			commas++
			if commas > 1 && group == 1 {
				return false
			}
		}
		group = 0
	}
	end += exponentLength(text[end:])
	if digits > mostDigits || strings.ContainsFunc(text[end:], unicode.IsDigit) {
		return false
	}
	// This admits "CHF5.–" and "Total:1,250.00", but no address that ends in a number.
	const shortestAffixes, longestAffixes = 5, 10
	affixes := utf8.RuneCountInString(text[:start]) + utf8.RuneCountInString(text[end:])
	return affixes <= min(max(digits+1, shortestAffixes), longestAffixes)
}

// exponentLength returns the length of the exponent, such as e+308, that text begins with, or else 0.
func exponentLength(text string) int {
	if !strings.HasPrefix(text, "e") && !strings.HasPrefix(text, "E") {
		return 0
	}
	const longestExponent = 4
	digits := strings.TrimLeft(text[1:], "+-−")
	rest := strings.TrimLeftFunc(digits, unicode.IsDigit)
	if count := len(digits) - len(rest); count == 0 || count > longestExponent {
		return 0
	}
	return len(text) - len(rest)
}

// splitsNumber reports whether a break at an offset would part the digits of a number from each other or from their
// sign. A range or a reference such as 2026-0412 is several numbers, and may be broken after what joins them.
func (w *word) splitsNumber(offset int) bool {
	if !w.isNumber {
		return false
	}
	joiner, size := utf8.DecodeLastRuneInString(w.Text[:offset])
	before, _ := utf8.DecodeLastRuneInString(w.Text[:offset-size])
	return !strings.ContainsRune("-–—/", joiner) || !unicode.IsDigit(before)
}

// bindNumbers forbids breaks within the numbers that take several tokens, because their style changes or because
// spaces divide their thousands.
func bindNumbers(tokens []token, spans []Span) {
	for start := 0; start < len(tokens); start++ {
		if !tokens[start].isNumber() {
			continue
		}
		end := start + 1
		groups := 1
		for {
			next := continuation(tokens, spans, end)
			if next < 0 {
				break
			}
			end = next + 1
			groups++
		}
		// A dash that touches a word before it joins the two, and is no minus.
		if start > 0 && tokens[start-1].isSign() && (start == 1 || tokens[start-2].kind != wordToken) {
			tokens[start].cost = withinNumber
		}
		for i := start + 1; i < end && groups <= mostGroups; i++ {
			tokens[i].cost = withinNumber
		}
		keepWithSigns(tokens, start, end)
		start = end - 1
	}
}

// keepWithSigns forbids a break at the space between a number and its sign, as in "20 %", "5 €" and "§ 12".
// The number is the tokens from start to end.
func keepWithSigns(tokens []token, start, end int) {
	wordAcrossSpace := func(space, index int) string {
		if index < 0 || index >= len(tokens) || tokens[space].kind != spaceToken || tokens[index].kind != wordToken {
			return ""
		}
		return tokens[index].word.Text
	}
	keep := func(tok *token) {
		if tok.cost == 0 { // Any other cost was asked for.
			tok.cost = never
		}
	}
	if isUnitSign(wordAcrossSpace(end, end+1)) {
		keep(&tokens[end+1])
	}
	// In "5 € 7 €", the first sign belongs to the number before it.
	const signAndSpace = 2
	sign := start - signAndSpace
	followsNumber := sign >= signAndSpace && tokens[sign-signAndSpace].isNumber()
	if isLeadingSign(wordAcrossSpace(start-1, sign)) && !followsNumber {
		keep(&tokens[start])
	}
}

// isUnitSign reports whether a word starts with a sign that means nothing without the number before it.
func isUnitSign(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	switch first {
	case '%', '‰', '‱', '°', '℃', '℉', '٪':
	default:
		if !unicode.Is(unicode.Sc, first) {
			return false
		}
	}
	return countDigits(text) == 0
}

// isLeadingSign reports whether a word is a sign that is written before a number.
func isLeadingSign(text string) bool {
	text = strings.TrimPrefix(text, "(")
	switch text {
	case "§", "§§", "¶", "№", "n°", "N°", "nº", "Nº", "R$", "US$":
		return true
	}
	first, size := utf8.DecodeRuneInString(text)
	return size == len(text) && unicode.Is(unicode.Sc, first)
}

// continuation returns the index of the word that carries on the number which ends before a token, or else -1.
func continuation(tokens []token, spans []Span, index int) int {
	before := tokens[index-1].word.Text
	last, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case index < len(tokens) && tokens[index].isNumber() && tokens[index].cost >= never:
		if !spans[tokens[index].span].Style.Scripted {
			return index
		}
	case index+1 < len(tokens) && tokens[index].kind == spaceToken && tokens[index+1].isNumber():
		const thousands = 3
		leading := countDigits(before)
		after := tokens[index+1].word.Text
		group := len(after) - len(strings.TrimLeft(after, "0123456789"))
		if unicode.IsDigit(last) && leading <= thousands && group == thousands {
			return index + 1
		}
	}
	return -1
}

func countDigits(text string) (count int) {
	for _, r := range text {
		if unicode.IsDigit(r) {
			count++
		}
	}
	return count
}

func (tok *token) isNumber() bool { return tok.kind == wordToken && tok.word.isNumber }

// isSign reports whether a token is no more than a minus, a plus or a currency symbol.
func (tok *token) isSign() bool {
	isOther := func(r rune) bool { return !strings.ContainsRune("-−–+", r) && !unicode.Is(unicode.Sc, r) }
	return tok.kind == wordToken && len(tok.word.Text) <= len("−€") && !strings.ContainsFunc(tok.word.Text, isOther)
}

// widestNumber returns the width and the first token of the widest number among some tokens, or 0 if there is none.
// A single character could not be cut anyway, and does not count.
func (s *Setting) widestNumber(from, to int32) (widest Pt, first int32) {
	tokens := s.tokens
	for start := from; start < to; start++ {
		end := start + 1
		for end < to && tokens[end].cost == withinNumber {
			end++
		}
		if end == start+1 && (!tokens[start].isNumber() || tokens[start].word.letters < 2) {
			continue
		}
		var sum linebreak.Totals
		for i := start; i < end; i++ {
			s.advance(&sum, i)
		}
		if sum.Width > widest {
			widest, first = sum.Width, start
		}
		start = end - 1
	}
	return widest, first
}

// numberRoom returns the least measure in which every number of the paragraph fits, or 0 if it has none.
func (s *Setting) numberRoom(indent, hang Pt) Pt {
	if s.Style.CSSModel {
		return 0 // Numbers are words like any other there.
	}
	room, first := s.widestNumber(0, int32(len(s.tokens)))
	switch {
	case room == 0:
	case first == 0:
		room += max(indent, 0)
	default:
		room += max(hang, 0)
	}
	for i := range s.objects {
		if object := s.spans[i].Object; object != nil {
			room = max(room, object.Widths().Number)
		}
	}
	return room
}

// numberAt returns the text of the number that starts at a token.
func (s *Setting) numberAt(first int32) string {
	text := s.tokens[first].word.Text
	for _, tok := range s.tokens[first+1:] {
		if tok.cost != withinNumber {
			break
		}
		text += tok.word.Text
	}
	return text
}
