package rich

import (
	"slices"
	"strings"
	"unicode"
)

// Case is a change of capitals.
type Case uint8

const (
	// AsWritten changes nothing.
	AsWritten Case = iota
	Lower
	Upper
	CapitalizeFirst
	CapitalizeAll
	Sentence
	Title
	// Untitle undoes title case, as BibTeX does. Unlike Sentence it has a capital after a colon.
	Untitle
)

// letter is a character of a text, with the index of its piece.
type letter struct {
	c           rune
	piece       int32
	isProtected bool
}

// word is a run of letters, with the characters that part it from the word before.
type word struct {
	letters []letter
	before  string
}

// InCase returns the text with its capitals changed. The language is a tag such as tr-TR.
func (t Text) InCase(to Case, language string) Text {
	if to == AsWritten || len(t) == 0 {
		return t
	}
	var rules caseRules
	if base, _, _ := strings.Cut(strings.ToLower(language), "-"); base == "tr" || base == "az" {
		rules.special = unicode.TurkishCase
	}
	letters := t.letters()
	words := wordsOf(letters)
	isAllCapitals := !slices.ContainsFunc(letters, func(l letter) bool { return unicode.IsLower(l.c) })
	for i, w := range words {
		switch to {
		case Lower:
			rules.lower(w.letters)
		case Upper:
			rules.upper(w.letters)
		case CapitalizeFirst, CapitalizeAll:
			if i == 0 || to == CapitalizeAll {
				rules.capitalize(w)
			}
		case Sentence:
			if isAllCapitals || w.isCapitalized() {
				rules.lower(w.letters)
			}
			if i == 0 {
				rules.capitalize(w)
			}
		case Title:
			if needsCapitalInTitle(words, i) {
				rules.capitalize(w)
			}
		case Untitle:
			// A letter alone is a name or a numeral, as in "vitamin D" and "Part I", unless it is the article.
			isLetter := len(w.letters) == 1 && w.letters[0].c != 'A'
			if i == 0 || w.followsOneOf(":?!") {
				rules.capitalize(w)
			} else if w.isCapitalized() && !isLetter && !w.followsOneOf(".") {
				rules.lower(w.letters)
			}
		}
	}
	return t.withLetters(letters)
}

func (t Text) letters() []letter {
	size := 0
	for _, piece := range t {
		size += len(piece.Text)
	}
	letters := make([]letter, 0, size)
	protections := 0
	for i, piece := range t {
		protects := slices.Contains([]Mark{KeepCase, Plain, SmallCaps, Superscript, Subscript, Code}, piece.Mark)
		switch {
		case piece.Kind == Open && protects:
			protections++
		case piece.Kind == Close && protects:
			protections--
		case piece.Kind == Open && piece.Mark == Quoted:
			letters = append(letters, letter{c: '“', piece: int32(i), isProtected: true})
		case piece.IsWords():
			for _, c := range piece.Text {
				letters = append(letters, letter{c: c, piece: int32(i), isProtected: protections > 0})
			}
		case !piece.IsMark():
			// A formula or an address counts as one word, which is never changed.
			letters = append(letters, letter{c: 'X', piece: int32(i), isProtected: true})
		}
	}
	return letters
}

func (t Text) withLetters(letters []letter) Text {
	changed := slices.Clone(t)
	for len(letters) > 0 {
		index := letters[0].piece
		var words strings.Builder
		for len(letters) > 0 && letters[0].piece == index {
			words.WriteRune(letters[0].c)
			letters = letters[1:]
		}
		if changed[index].IsWords() {
			changed[index].Text = words.String()
		}
	}
	return changed
}

func isInWord(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.IsMark(c) }

// wordsOf keeps "don’t", "e.g", "word(s" and "example.org" whole.
func wordsOf(letters []letter) []word {
	const usualLength = 5
	words := make([]word, 0, len(letters)/usualLength+1)
	var before strings.Builder
	for at := 0; at < len(letters); {
		if !isInWord(letters[at].c) {
			before.WriteRune(letters[at].c)
			at++
			continue
		}
		start := at
		for at < len(letters) {
			joins := strings.ContainsRune("'’`.(_@&", letters[at].c) && at+1 < len(letters) && isInWord(letters[at+1].c)
			if !joins && !isInWord(letters[at].c) {
				break
			}
			at++
		}
		words = append(words, word{letters: letters[start:at], before: before.String()})
		before.Reset()
	}
	return words
}

func (w word) String() string {
	var text strings.Builder
	for _, l := range w.letters {
		text.WriteRune(l.c)
	}
	return text.String()
}

func (w word) followsOneOf(characters string) bool { return strings.ContainsAny(w.before, characters) }

func hasCapital(letters []letter) bool {
	return slices.ContainsFunc(letters, func(l letter) bool { return unicode.IsUpper(l.c) })
}

// isCapitalized is true of "Word" and "A", but not of "NASA", "McKay" or "R2".
func (w word) isCapitalized() bool {
	hasDigit := slices.ContainsFunc(w.letters, func(l letter) bool { return unicode.IsDigit(l.c) })
	return unicode.IsUpper(w.letters[0].c) && !hasCapital(w.letters[1:]) && !hasDigit
}

type caseRules struct{ special unicode.SpecialCase }

func (r caseRules) lower(letters []letter) {
	for i, l := range letters {
		if !l.isProtected {
			letters[i].c = r.special.ToLower(l.c)
		}
	}
}

func (r caseRules) upper(letters []letter) {
	for i, l := range letters {
		if !l.isProtected {
			letters[i].c = r.special.ToUpper(l.c)
		}
	}
}

// capitalize leaves a word such as "iPad", which has a capital already.
func (r caseRules) capitalize(w word) {
	if !hasCapital(w.letters) {
		r.upper(w.letters[:1])
	}
}
