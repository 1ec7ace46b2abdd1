package rich

import (
	"slices"
	"strings"
	"unicode"
)

// stopWords keep their small letter within an English title. They are those of CSL 1.0.1, with some particles.
// The longer list of 1.0.2 would give "Training next Generation Models", and today's Chicago and APA styles
// both want a capital on a long preposition.
var stopWords = [...]string{
	"a", "about", "an", "and", "as", "at", "but", "by", "de", "down", "for", "from", "in", "into", "nor", "of", "on",
	"onto", "or", "over", "so", "the", "till", "to", "up", "van", "via", "von", "vs", "with", "yet",
}

func needsCapitalInTitle(words []word, i int) bool {
	w := words[i]
	text := w.String()
	// A lone letter is a symbol, as in "β-carotene" and "16 x 16".
	isLetter := len(w.letters) == 1 && text != "a" && text != "i"
	isSymbol := isLetter && (i > 0 || unicode.Is(unicode.Greek, w.letters[0].c))
	switch {
	case isSymbol:
		return false
	case i == 0 || w.followsOneOf(":?!“"):
		return true
	case strings.HasPrefix(text, "d’"):
		return false
	case i == len(words)-1:
		return w.before != "-" || !slices.Contains(stopWords[:], text)
	}
	next := words[i+1]
	// The first part of a compound has a capital, as in "In-House".
	if next.before == "-" && w.before != "-" {
		return true
	}
	return !slices.Contains(stopWords[:], text)
}
