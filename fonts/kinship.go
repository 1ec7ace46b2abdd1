package fonts

import (
	"slices"
	"strings"
	"unicode"
)

// Few fonts classify themselves, so their kind is guessed from the words in the family's name.

// genre is whether a family has serifs, or what stands for them in its script.
type genre uint8

const (
	unknownGenre genre = iota
	serifGenre
	sansGenre
)

func (e *entry) genre() genre {
	contains := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(e.keys[0], part) })
	}
	switch {
	case contains("sans", "gothic", "hei", "mono", "arial", "helvetica", "kufi"):
		return sansGenre
	case contains("serif", "mincho", "song", "ming", "myeongjo", "batang", "naskh", "times"):
		return serifGenre
	}
	return unknownGenre
}

// isSpecial reports whether a family is for some purpose other than running text, or in a style of its own.
func (e *entry) isSpecial() bool {
	isSeparator := func(char rune) bool { return !unicode.IsLetter(char) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(e.family), isSeparator) {
		switch word {
		case "ui", "display", "mono", "looped", "unjoined", "kufi", "nastaliq", "rashi", "unifont":
			return true
		}
	}
	return false
}

// kinship ranks a family as a companion for another. The nearest is 0.
func (e *entry) kinship(to *entry) (rank int) {
	wanted := to.genre()
	if wanted == unknownGenre {
		wanted = serifGenre
	}
	switch genre := e.genre(); {
	case strings.HasPrefix(e.keys[0], to.keys[0]): // As IBM Plex Sans Thai is to IBM Plex Sans.
		rank = 0
	case genre == wanted:
		rank = 1
	case genre == unknownGenre:
		rank = 2
	default:
		rank = 3
	}
	if e.isSpecial() {
		rank += 4
	}
	return rank
}
