package csl

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

var locatorKinds = [...]string{
	"page", "act", "appendix", "article-locator", "book", "canon", "chapter", "column", "elocation", "equation",
	"figure", "folio", "issue", "line", "note", "opus", "paragraph", "part", "rule", "scene", "section", "sub-verbo",
	"supplement", "table", "timestamp", "title-locator", "verse", "version", "volume",
}

// locatorLabel is a word such as "pp.", in small letters, with its kind and the form of that term.
type locatorLabel struct{ word, kind, form string }

// locatorLabels returns the locale's labels and the English ones, the longest first.
func (p *processor) locatorLabels() []locatorLabel {
	if p.labels != nil {
		return p.labels
	}
	layers := []*localeLayer{&p.locale.localeLayer}
	// Every locale is laid over this one, so it has been loaded without fault.
	if english, err := loadLocale("en-US"); err == nil {
		layers = append(layers, english)
	}
	for _, layer := range layers {
		for _, kind := range locatorKinds {
			for _, form := range []string{"long", "short", "symbol"} {
				t := layer.terms[termKey{name: kind, form: form}]
				for _, word := range []string{t.single, t.multiple} {
					if word != "" {
						p.labels = append(p.labels, locatorLabel{strings.ToLower(word), kind, form})
					}
				}
			}
		}
	}
	p.labels = append(p.labels, locatorLabel{"ch.", "chapter", "short"})
	slices.SortStableFunc(p.labels, func(a, b locatorLabel) int { return cmp.Compare(len(b.word), len(a.word)) })
	return p.labels
}

// cutLabel returns the kind of the label that begins a text, or "", and the rest. A form of "" allows any.
func (p *processor) cutLabel(text, form string) (kind, rest string) {
	if first, _ := utf8.DecodeRuneInString(text); unicode.IsDigit(first) {
		return "", text
	}
	for _, label := range p.locatorLabels() {
		size := len(label.word)
		if size >= len(text) || !strings.EqualFold(text[:size], label.word) || form != "" && label.form != form {
			continue
		}
		last, _ := utf8.DecodeLastRuneInString(label.word)
		next, _ := utf8.DecodeRuneInString(text[size:])
		if !unicode.IsLetter(last) || unicode.IsSpace(next) {
			return label.kind, strings.TrimLeftFunc(text[size:], unicode.IsSpace)
		}
	}
	return "", text
}

// readPlace parts a cite's Place into its locator and its suffix.
func (p *processor) readPlace(c Cite) Cite {
	if len(c.Place) == 0 {
		return c
	}
	c.Suffix = asSuffix(c.Place)
	if !c.Place[0].IsWords() || p.style.printsAsWritten {
		return c
	}
	text := strings.TrimLeft(c.Place[0].Text, ", \u00a0")
	var kind, locator, rest string
	// Braces say exactly what the locator is.
	if braced, after, isClosed := strings.Cut(text, "}"); isClosed && strings.HasPrefix(text, "{") {
		kind, locator = p.cutLabel(braced[1:], "")
		rest = after
	} else {
		kind, text = p.cutLabel(text, "")
		locator, rest = cutLocator(text, kind)
		if locator == "" {
			return c
		}
	}
	c.Label = kind
	c.Locator = locator
	c.Suffix = rich.Join("", rich.Of(rest), c.Place[1:])
	return c
}

// cutLocator takes the numbers that begin a text, with the commas between them.
func cutLocator(text, kind string) (locator, rest string) {
	end := 0
	for at := 0; at < len(text); {
		length := strings.IndexAny(text[at:]+" ", " ,;")
		word := strings.TrimRight(text[at:at+length], ".:")
		parts := strings.FieldsFunc(word, func(c rune) bool { return c == '-' || c == '–' })
		// After a label any one word will do, as in "app. B" or "s.v. whale".
		isNamed := at == 0 && kind != "" && (utf8.RuneCountInString(word) == 1 || kind == "sub-verbo")
		hasWords := slices.ContainsFunc(parts, func(part string) bool { return !looksLikeNumber(part) })
		isNumber := len(parts) > 0 && !hasWords
		// What could be a Roman numeral is a word if others follow it, as in "I think" or "did so".
		beginsPhrase := !strings.ContainsFunc(word, unicode.IsDigit) && (at > 0 || kind == "") &&
			strings.HasPrefix(text[at+len(word):], " ")
		if !isNamed && !isNumber || beginsPhrase || strings.HasPrefix(word, "(") {
			break
		}
		end = at + len(word)
		if len(word) < length {
			break
		}
		at = len(text) - len(strings.TrimLeft(text[end:], " ,&-–"))
		if at == end {
			break
		}
	}
	return text[:end], text[end:]
}

// AsPrefix puts a space after a writer's words, unless they end in something that opens, such as a bracket.
func AsPrefix(words rich.Text) rich.Text {
	words = words.TrimSpace()
	last, _ := utf8.DecodeLastRuneInString(words.String())
	switch {
	case len(words) == 0:
		return nil
	case unicode.IsSpace(last) || unicode.In(last, unicode.Ps, unicode.Pi):
		return words
	}
	return words.Between("", " ")
}

// asSuffix puts a comma before words that have no punctuation to part them from the cite.
func asSuffix(place rich.Text) rich.Text {
	first, _ := utf8.DecodeRuneInString(place.String())
	if strings.ContainsRune(",;:.", first) {
		return place
	}
	if strings.ContainsRune("([", first) {
		return place.Between(" ", "")
	}
	return place.Between(", ", "")
}
