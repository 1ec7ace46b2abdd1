package csl

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// Name is that of a person, in parts, or else of an organisation.
type Name struct {
	Person
	// Literal is a name without parts.
	Literal rich.Text
	// Written is the whole name as a document spells it. Only kitty's own styles print it.
	Written rich.Text
	// IsOthers marks the end of a list that is not complete.
	IsOthers bool
}

// Person has the parts of a name.
type Person struct {
	Family, Given, Suffix string
	// Particle stays with the family name, as in "van Gogh". DroppingParticle does not, as in "[van] Beethoven".
	Particle, DroppingParticle string
	// HasCommaBeforeSuffix gives "King, Jr." for "King Jr.".
	HasCommaBeforeSuffix bool
	// IsFamilyFirst keeps the family name in front, whatever the script.
	IsFamilyFirst bool
}

func (n Name) equals(other Name) bool {
	return n.identity() == other.identity() && n.Literal.String() == other.Literal.String()
}

// identity is the same for "J. R. Doe" and "J.R. Doe".
func (p Person) identity() Person {
	p.Given = strings.Join(strings.Fields(strings.ReplaceAll(p.Given, ".", " ")), " ")
	p.HasCommaBeforeSuffix = false
	return p
}

// isEastAsian reports whether the name is in a script that puts the family name first, with no space after it.
func (p Person) isEastAsian() bool {
	isOfScript := func(c rune) bool {
		return c >= 0x1100 && unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}
	isLatin := func(c rune) bool { return unicode.Is(unicode.Latin, c) }
	return strings.ContainsFunc(p.Family, isOfScript) && !strings.ContainsFunc(p.Family+p.Given, isLatin)
}

// startsSmall looks past an apostrophe, as in "’t Hart".
func startsSmall(word string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(word, "'’"))
	return unicode.IsLower(first)
}

// FindParticles moves the particles and the suffix out of the family and given names, if they were left there.
func (p *Person) FindParticles() {
	if given, suffix, hasSuffix := strings.Cut(p.Given, ","); hasSuffix && p.Suffix == "" {
		p.Given = given
		suffix, p.HasCommaBeforeSuffix = strings.CutPrefix(suffix, "!")
		p.Suffix = strings.TrimSpace(suffix)
	}
	if len(p.Family) > 2 && strings.HasPrefix(p.Family, `"`) && strings.HasSuffix(p.Family, `"`) {
		p.Family = strings.Trim(p.Family, `"`)
	} else if p.Particle == "" && p.Given != "" {
		p.Particle, p.Family = cutParticle(p.Family)
	}
	words := strings.Fields(p.Given)
	end := len(words)
	for end > 1 && startsSmall(words[end-1]) {
		end--
	}
	if p.DroppingParticle == "" && end < len(words) {
		p.Given = strings.Join(words[:end], " ")
		p.DroppingParticle = strings.Join(words[end:], " ")
	}
}

// cutParticle parts "van der Waals", "d’Alembert" and "al-Hakim". A particle keeps its space only where
// it would otherwise be joined to the name, as in "de’ Medici".
func cutParticle(family string) (particle, rest string) {
	rest = family
	for startsSmall(rest) {
		unquoted := strings.TrimLeft(rest, "'’")
		end := strings.IndexAny(unquoted, " -'’")
		if end < 0 {
			break
		}
		_, size := utf8.DecodeRuneInString(unquoted[end:])
		after := strings.TrimLeft(unquoted[end+size:], " ")
		if after == "" {
			break
		}
		rest = after
	}
	particle = family[:len(family)-len(rest)]
	if trimmed := strings.TrimSpace(particle); !joinsNextWord(trimmed) {
		particle = trimmed
	}
	return particle, rest
}

func joinsNextWord(particle string) bool {
	last, _ := utf8.DecodeLastRuneInString(particle)
	return strings.ContainsRune("'’- ", last)
}

// IsNameSuffix reports whether a word is such as "Jr." or "III".
func IsNameSuffix(word string) bool {
	return slices.Contains([]string{"Jr", "Sr", "Jnr", "Snr", "II", "III", "IV"}, strings.TrimSuffix(word, "."))
}

// ParsePerson reads "Ludwig van Beethoven", "King, Martin Luther, Jr." or "Martin Luther King Jr.".
func ParsePerson(text string) Person {
	var p Person
	words := strings.Fields(text)
	if last := len(words) - 1; last > 0 && IsNameSuffix(words[last]) {
		p.Suffix = words[last]
		words = words[:last]
	}
	text = strings.TrimSuffix(strings.Join(words, " "), ",")
	if family, given, isInverted := strings.Cut(text, ","); isInverted {
		p.Family = strings.TrimSpace(family)
		p.Given = strings.TrimSpace(given)
	} else if words = strings.Fields(text); len(words) > 0 {
		start := slices.IndexFunc(words, startsSmall)
		if start < 0 {
			start = len(words) - 1
		}
		p.Given = strings.Join(words[:start], " ")
		p.Family = strings.Join(words[start:], " ")
	}
	p.FindParticles()
	return p
}

// organizationWords are found in the names of bodies, and hardly ever in those of people.
var organizationWords = [...]string{
	"&", "academy", "administration", "agency", "alliance", "and", "archive", "archives", "association", "authority",
	"bank", "board", "bureau", "center", "centre", "club", "co", "collaboration", "college", "commission", "committee",
	"company", "congress", "consortium", "contributors", "corp", "corporation", "council", "department", "federation",
	"for", "forum", "foundation", "fund", "gmbh", "government", "group", "inc", "institut", "institute", "institution",
	"international", "laboratories", "laboratory", "library", "llc", "ltd", "ministry", "museum", "national", "nations",
	"network", "observatory", "office", "organisation", "organization", "panel", "parliament", "plc", "press",
	"programme", "project", "school", "service", "services", "society", "survey", "team", "trust", "union",
	"university", "universität", "université", "bundesamt", "gesellschaft", "ministère", "ministerio", "société",
}

// isOrganization guesses, for a name that does not say. "Board, Ann" is a person, and "Acme, Inc." is not.
func isOrganization(text string) bool {
	if family, rest, isInverted := strings.Cut(text, ","); isInverted && !strings.Contains(family, " ") {
		text = rest
	}
	words := strings.Fields(strings.ToLower(text))
	// Initials are a person's, as in "W. H. Press".
	if len(words) > 0 && utf8.RuneCountInString(words[0]) == 2 && strings.HasSuffix(words[0], ".") {
		return false
	}
	hasMiddleInitial := len(words) == 3 && utf8.RuneCountInString(words[1]) == 2 && strings.HasSuffix(words[1], ".")
	return !hasMiddleInitial && slices.ContainsFunc(words, func(word string) bool {
		return word == "the" && words[0] == word || slices.Contains(organizationWords[:], strings.Trim(word, ".,"))
	})
}
