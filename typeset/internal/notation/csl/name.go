package csl

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// name prints the name at an index of the list.
func (l nameList) name(s *scope, format *nameFormat, index int) rich.Text {
	name := l.names[index]
	options := l.options.expanded(s.expansionOf(l, index))
	var text rich.Text
	switch {
	case name.Written != nil && s.style.printsAsWritten && options.form != "short":
		text = name.Written
	case name.Literal != nil:
		text = format.family.dress(s, name.Literal)
	default:
		text = format.person(s, name.Person, options, l.isInverted(index))
	}
	return format.list.format(s, text)
}

// person puts the parts of a name in their order.
func (f *nameFormat) person(s *scope, p Person, o nameOptions, isInverted bool) rich.Text {
	family := f.family.format(s, rich.Parse(p.Family))
	particle := f.family.format(s, rich.Parse(p.Particle))
	asFamily := func(words ...rich.Text) rich.Text {
		return joinWords(words...).Between(f.family.prefix, f.family.suffix)
	}
	asGiven := func(words ...rich.Text) rich.Text { return joinWords(words...).Between(f.given.prefix, f.given.suffix) }
	if o.form == "short" {
		return asFamily(particle, family)
	}
	if p.isEastAsian() {
		return rich.Join("", asFamily(family), asGiven(f.given.format(s, rich.Parse(p.Given))))
	}
	given := f.given.format(s, rich.Parse(s.givenName(p.Given, o)))
	dropping := f.given.format(s, rich.Parse(p.DroppingParticle))
	suffix := rich.Parse(p.Suffix)
	switch {
	case p.IsFamilyFirst:
		return rich.Join(" ", asFamily(particle, family), asGiven(given))
	case isInverted && s.style.demoteParticle == "display-and-sort":
		return rich.Join(o.sortSeparator, asFamily(family), asGiven(spaced(given, dropping, particle)), suffix)
	case isInverted:
		return rich.Join(o.sortSeparator, asFamily(particle, family), asGiven(spaced(given, dropping)), suffix)
	}
	beforeSuffix := " "
	if p.HasCommaBeforeSuffix {
		beforeSuffix = ", "
	}
	surname := rich.Join(beforeSuffix, joinWords(dropping, particle, family), suffix)
	return rich.Join(" ", asGiven(given), asFamily(surname))
}

func spaced(given rich.Text, particles ...rich.Text) rich.Text {
	return rich.Join(" ", given, joinWords(particles...).TrimSpace())
}

// joinWords puts no space after a particle such as "d’" or "al-".
func joinWords(words ...rich.Text) rich.Text {
	var joined rich.Text
	for _, word := range words {
		space := " "
		if joinsNextWord(joined.String()) {
			space = ""
		}
		joined = rich.Join(space, joined, word)
	}
	return joined
}

// givenName returns "J.-P." for "Jean-Paul", if the options ask for initials.
func (s *scope) givenName(given string, o nameOptions) string {
	if !o.hasInitials {
		return given
	}
	mark := strings.TrimRightFunc(o.initializeWith, unicode.IsSpace)
	spaceAfterInitial := o.initializeWith[len(mark):]
	var all strings.Builder
	followsInitial := false
	for _, word := range givenWords(rich.Parse(given).String()) {
		isSmall := startsSmall(word.text)
		if isSmall && word.followsHyphen && o.initialize {
			// The second syllable of "Guo-ping" has no initial.
			continue
		}
		isAbbreviated := word.hasStop || utf8.RuneCountInString(word.text) == 1
		isInitial := !isSmall && (o.initialize || isAbbreviated)
		switch {
		case all.Len() == 0:
		case word.followsHyphen && (s.style.hyphenInInitials || !isInitial):
			all.WriteString("-")
		case followsInitial && isInitial:
			all.WriteString(spaceAfterInitial)
		default:
			all.WriteString(" ")
		}
		switch {
		case isInitial && isAbbreviated:
			all.WriteString(word.text + mark)
		case isInitial:
			all.WriteString(initialOf(word.text) + mark)
		case word.hasStop:
			all.WriteString(word.text + ".")
		default:
			all.WriteString(word.text)
		}
		followsInitial = isInitial
	}
	return all.String()
}

type givenWord struct {
	text                   string
	hasStop, followsHyphen bool
}

func givenWords(given string) []givenWord {
	var words []givenWord
	followsHyphen := false
	for given != "" {
		end := strings.IndexAny(given, " \u00a0.-")
		if end < 0 {
			end = len(given)
		}
		separator, size := utf8.DecodeRuneInString(given[end:])
		if end > 0 {
			words = append(words, givenWord{text: given[:end], hasStop: separator == '.', followsHyphen: followsHyphen})
			followsHyphen = false
		}
		followsHyphen = followsHyphen || separator == '-'
		given = given[end+size:]
	}
	return words
}

// initialOf keeps the accents of the first letter. Two capitals before small letters are one sound: TSeren gives Ts.
func initialOf(word string) string {
	letters := []rune(strings.TrimLeftFunc(word, unicode.IsPunct))
	if len(letters) > 2 && unicode.IsUpper(letters[1]) && unicode.IsLower(letters[2]) {
		return string(letters[0]) + string(unicode.ToLower(letters[1]))
	}
	end := min(1, len(letters))
	for end < len(letters) && unicode.IsMark(letters[end]) {
		end++
	}
	return string(letters[:end])
}
