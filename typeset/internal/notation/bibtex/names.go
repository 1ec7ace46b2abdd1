package bibtex

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

const noBreakSpace = "\u00a0"

// words cuts a value at the spaces and ties that are outside braces. Each comma there is a word too.
func words(v value) []value {
	var all []value
	start := 0
	endWord := func(end int) {
		if end > start {
			all = append(all, v.slice(start, end))
		}
		start = end + 1
	}
	for at := 0; at < len(v.text); at++ {
		switch c := v.text[at]; c {
		case '{':
			_, rest := cutArgument(v.text[at:])
			at = len(v.text) - len(rest) - 1
		case '\\':
			// The space in "Fran\c cois" ends only the command.
			name, rest := cutCommand(v.text[at+1:])
			if _, isAccent := commands().accents[name]; isAccent {
				at = len(v.text) - len(rest) - 1
			} else if name != " " {
				at += len(name)
			}
		case noBreakSpace[0]:
			if strings.HasPrefix(v.text[at:], noBreakSpace) {
				endWord(at)
				start = at + len(noBreakSpace)
			}
		case ' ', '\t', '\n', '~', ',':
			endWord(at)
			if c == ',' {
				all = append(all, v.slice(at, at+1))
			}
		}
	}
	endWord(len(v.text))
	return all
}

// splitAt cuts some words at each that is a separator, whatever its case.
func splitAt(words []value, separator string) [][]value {
	parts := [][]value{nil}
	for _, word := range words {
		if strings.EqualFold(word.text, separator) {
			parts = append(parts, nil)
		} else {
			parts[len(parts)-1] = append(parts[len(parts)-1], word)
		}
	}
	return parts
}

func textOf(words []value) rich.Text {
	var text rich.Text
	for i, word := range words {
		if i > 0 && word.text != "," {
			text = append(text, rich.Piece{Text: " "})
		}
		word.text = strings.TrimSuffix(word.text, `\`)
		text = append(text, readTeX(word)...)
	}
	return text
}

// namesIn reads a list of names with "and" between them.
func (c *converter) namesIn(v value) []csl.Name {
	var names []csl.Name
	for _, name := range splitAt(words(v), "and") {
		for len(name) > 0 && name[len(name)-1].text == "," {
			name = name[:len(name)-1]
		}
		if len(name) > 0 {
			names = append(names, c.name(name))
		}
	}
	return names
}

func (c *converter) name(words []value) csl.Name {
	if len(words) == 1 {
		// This is "others", a body in braces, or one such as Aristotle.
		return csl.Name{Literal: readTeX(words[0]), IsOthers: words[0].text == "others"}
	}
	parts := splitAt(words, ",")
	if slices.ContainsFunc(words, func(word value) bool { return strings.HasPrefix(word.text, "family=") }) {
		return c.nameOfKeys(parts)
	}
	given, family, suffix := nameParts(words, parts)
	// The particle runs to the last word in small letters, but leaves a family name.
	end := max(len(family)-1, 0)
	for end > 0 && !isParticle(family[end-1]) {
		end--
	}
	if end > 0 && !isParticle(family[0]) {
		end = 0
	}
	p := csl.Person{
		Family: c.plain(textOf(family[end:])),
		Given:  c.plain(textOf(given)),
		Suffix: c.plain(textOf(suffix)),
	}
	return c.person(p, c.plain(textOf(family[:end])), c.keepsParticles)
}

// nameParts goes by the commas, at which the words have been cut into parts. The family name includes its particle.
func nameParts(words []value, parts [][]value) (given, family, suffix []value) {
	switch {
	case len(parts) == 2:
		return parts[1], parts[0], nil
	case len(parts) == 3 && len(parts[2]) == 1 && csl.IsNameSuffix(parts[2][0].text):
		return parts[1], parts[0], parts[2]
	case len(parts) > 2:
		return slices.Concat(parts[2:]...), parts[0], parts[1]
	}
	if last := len(words) - 1; last > 1 && csl.IsNameSuffix(words[last].text) {
		suffix = words[last:]
		words = words[:last]
	}
	start := slices.IndexFunc(words, isParticle)
	if start < 0 {
		start = len(words) - 1
	}
	return words[:start], words[start:], suffix
}

func (c *converter) person(p csl.Person, particle string, keepsParticle bool) csl.Name {
	if p.Family == "" {
		return csl.Name{Literal: rich.Of(p.Given)}
	}
	p.Given = spacedInitials(p.Given)
	if keepsParticle {
		p.Particle = particle
	} else {
		p.DroppingParticle = particle
	}
	return csl.Name{Person: p}
}

// nameOfKeys reads BibLaTeX's "family=Gogh, given=Vincent, prefix=van, useprefix=true".
func (c *converter) nameOfKeys(parts [][]value) csl.Name {
	values := map[string]string{}
	for _, part := range parts {
		key, text, _ := strings.Cut(c.plain(textOf(part)), "=")
		values[strings.TrimSpace(key)] = strings.TrimSpace(text)
	}
	p := csl.Person{Family: values["family"], Given: values["given"], Suffix: values["suffix"]}
	return c.person(p, values["prefix"], c.keepsParticles || values["useprefix"] == "true")
}

// isParticle goes by the first letter. A word that begins with a brace is none, unless that holds an accent.
func isParticle(word value) bool {
	if strings.HasPrefix(word.text, "{") && !strings.HasPrefix(word.text, `{\`) {
		return false
	}
	for _, c := range readTeX(word).String() {
		if unicode.IsLetter(c) {
			return unicode.IsLower(c)
		}
	}
	return false
}

// spacedInitials turns "A.B." into "A. B.".
func spacedInitials(given string) string {
	var spaced strings.Builder
	previous := ' '
	for _, c := range given {
		if previous == '.' && unicode.IsUpper(c) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(c)
		previous = c
	}
	return spaced.String()
}
