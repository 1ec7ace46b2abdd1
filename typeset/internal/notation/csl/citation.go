package csl

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// plainAuthor names a work in a sentence if its style's citations do not, as numbers do not.
var plainAuthor = &namesElement{
	variables: []string{"author"},
	format: &nameFormat{settings: []nameSetting{func(o *nameOptions) {
		*o = defaultNameOptions
		o.form = "short"
		o.and = "text"
		o.etAlMin = 3
		o.etAlUseFirst = 1
	}}},
	substitutes: []element{
		&namesElement{variables: []string{"editor"}},
		&variableElement{variable: "title", isShort: true},
	},
}

// printedCite is a cite with its text, which lacks the cite's prefix and suffix.
type printedCite struct {
	cite
	text   rich.Text
	author string
	// delimiter goes before it, unless it is the first.
	delimiter string
}

func (p *processor) formatCitation(c citation) FormattedCitation {
	var result FormattedCitation
	if c.Form != Whole && len(c.cites) > 0 {
		author := p.authorInSentence(c.cites[0])
		if c.Form == AuthorAlone {
			return FormattedCitation{Author: p.finish(linked(author, c.cites[0].work.Key))}
		}
		result.Author = p.finish(author)
		// A note is read by itself, and so keeps its author.
		c.cites[0].HidesAuthor = !p.style.UsesNotes
	}
	printed := make([]printedCite, len(c.cites))
	for i, one := range c.cites {
		printed[i] = p.print(one)
	}
	var text rich.Text
	var previous *printedCite
	for _, one := range p.collapse(c, printed) {
		if len(one.text) == 0 && one.Prefix == nil && one.Suffix == nil {
			continue
		}
		beginsSentence := previous == nil && !c.FollowsWords && one.Prefix == nil || endsSentence(one.Prefix.String())
		if p.style.UsesNotes && beginsSentence {
			one.text = withCapitalTerm(one.text)
		}
		if p.style.UsesNotes && previous == nil && !c.FollowsWords {
			one.Prefix = one.Prefix.InCase(rich.CapitalizeFirst, p.locale.language)
		}
		if previous != nil {
			text = append(text, rich.Of(delimiterBetween(previous, &one))...)
		}
		text = append(text, slices.Concat(one.Prefix, linked(one.text, one.work.Key), one.Suffix)...)
		previous = &one
	}
	l := p.style.citation.look
	if p.style.UsesNotes && c.PrecedesWords {
		l.suffix = strings.TrimSuffix(l.suffix, ".")
	}
	if len(text) > 0 {
		result.Text = p.finish(l.format(p.citeScope(c.cites[0]), text.Between(l.prefix, l.suffix)))
	}
	return result
}

func (p *processor) print(c cite) printedCite {
	s := p.citeScope(c)
	s.hidesAuthor = c.HidesAuthor
	text := s.body()
	isImplied := s.hasIbid && c.position == ibid
	if c.Place != nil && c.Locator != "" && !s.hasLocator && !isImplied {
		// The style has no place for the locator, which must not be lost for that.
		label := p.locale.term(c.label(), "short", s.isPlural("locator", c.Locator))
		locator := rich.Join(" ", rich.Of(label), s.numbers("locator", rich.Of(c.Locator), ""))
		c.Suffix = slices.Concat(rich.Of(", "), locator, c.Suffix)
	}
	return printedCite{cite: c, text: text, author: s.author.String(), delimiter: p.style.citation.delimiter}
}

func (p *processor) authorInSentence(c cite) rich.Text {
	// "Ibid." names nobody.
	c.position = min(c.position, subsequent)
	s := p.citeScope(c)
	s.isNarrative = true
	if !p.style.UsesNotes {
		s.body()
	}
	if len(s.author) > 0 {
		return s.author
	}
	s = p.citeScope(c)
	return rich.Join("", plainAuthor.render(s, nil)...)
}

// endsSentence is false for one word such as "Cf.", which is an abbreviation.
func endsSentence(prefix string) bool {
	prefix = strings.TrimRight(prefix, " ”’\"")
	last, _ := utf8.DecodeLastRuneInString(prefix)
	isAbbreviation := strings.HasSuffix(prefix, "e.g.") || strings.HasSuffix(prefix, "i.e.") ||
		strings.HasSuffix(prefix, " cf.")
	return strings.ContainsRune(".?!", last) && strings.Contains(prefix, " ") && !isAbbreviation
}

// withCapitalTerm turns "ibid." into "Ibid.", but leaves "van Gogh".
func withCapitalTerm(text rich.Text) rich.Text {
	index := slices.IndexFunc(text, func(p rich.Piece) bool { return !p.IsMark() })
	if index < 0 || text[index].Kind != rich.Term {
		return text
	}
	return slices.Concat(text[:index], text[index:index+1].InCase(rich.CapitalizeFirst, ""), text[index+1:])
}

// delimiterBetween gives way to punctuation that the writer has put there.
func delimiterBetween(before, after *printedCite) string {
	opening, _ := utf8.DecodeRuneInString(after.Prefix.String())
	closing, _ := utf8.DecodeLastRuneInString(before.Suffix.String())
	switch {
	case strings.ContainsRune(",;.", opening):
		return ""
	case strings.ContainsRune(",;", closing):
		return strings.TrimLeft(after.delimiter, ",;")
	}
	return after.delimiter
}

// linked makes a cite lead to its entry. Links cannot nest, so it ends before an address that is a link itself.
func linked(text rich.Text, key string) rich.Text {
	isLink := func(p rich.Piece) bool {
		return p.Kind == rich.Open && (p.Mark == rich.Link || p.Mark == rich.FirstNote)
	}
	end := 0
	for end < len(text) {
		next := text.End(end) + 1
		if slices.ContainsFunc(text[end:next], isLink) {
			break
		}
		end = next
	}
	return slices.Concat(text[:end].Linked(rich.Cited, key), text[end:])
}
