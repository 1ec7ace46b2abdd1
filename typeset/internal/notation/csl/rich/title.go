package rich

import (
	"slices"
	"strings"
	"unicode"
)

// stopWords keep their small letter within an English title. They are those of CSL's schema, with "about".
var stopWords = [...]string{
	"a", "about", "across", "afore", "after", "against", "along", "alongside", "amid", "amidst", "among",
	"amongst", "an", "and", "anenst", "apropos", "apud", "around", "as", "aside", "astride", "at", "athwart",
	"atop", "barring", "before", "behind", "below", "beneath", "beside", "besides", "between", "beyond", "but",
	"by", "c", "ca", "circa", "de", "despite", "down", "during", "et", "except", "for", "forenenst", "from",
	"given", "in", "inside", "into", "lest", "like", "modulo", "near", "next", "nor", "notwithstanding", "of",
	"off", "on", "onto", "or", "out", "over", "per", "plus", "pro", "qua", "sans", "since", "so", "than", "the",
	"through", "throughout", "thru", "thruout", "till", "to", "toward", "towards", "under", "underneath",
	"until", "unto", "up", "upon", "v", "van", "versus", "via", "von", "vs", "with", "within", "without", "yet",
}

var stopPhrases = [...]string{
	"according to", "ahead of", "apart from", "as regards", "back to", "because of", "close to", "due to",
	"far from", "instead of", "outside of", "prior to", "pursuant to", "rather than", "regardless of",
	"such as", "that of", "where as",
}

func needsCapitalInTitle(words []word, i int) bool {
	w := words[i]
	text := w.String()
	// A lone Greek letter is a symbol, as is the x of "07-x".
	isSymbol := len(w.letters) == 1 && (unicode.Is(unicode.Greek, w.letters[0].c) || w.before == "-" && text != "a")
	switch {
	case isSymbol:
		return false
	case i == 0 || w.followsOneOf(":?!“"):
		return true
	case strings.HasPrefix(text, "d’"):
		return false
	case i == len(words)-1:
		return true
	}
	next := words[i+1]
	// The first part of a compound has a capital, as in "In-House".
	if next.before == "-" && w.before != "-" {
		return true
	}
	isInPhrase := slices.Contains(stopPhrases[:], text+next.before+next.String()) ||
		slices.Contains(stopPhrases[:], words[i-1].String()+w.before+text)
	return !isInPhrase && !slices.Contains(stopWords[:], text)
}
