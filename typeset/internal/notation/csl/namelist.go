package csl

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// nameList is the names of one variable, of which the first few are shown.
type nameList struct {
	names   []Name
	shown   int
	options nameOptions
	// hasOthers says that the data itself leaves some names out.
	hasOthers bool
}

func (s *scope) abbreviate(names []Name, options nameOptions) nameList {
	list := nameList{names: names, options: options}
	if last := len(names) - 1; last > 0 && names[last].IsOthers {
		list.names = names[:last]
		list.hasOthers = true
	}
	list.shown = len(list.names)
	if options.etAlMin > 0 && len(names) >= options.etAlMin {
		wanted := options.etAlUseFirst
		// The entry shows the names that tell its cites from others too, or a reader could not find it.
		if s.sorting == nil {
			wanted = max(wanted, s.work.namesShown)
		}
		list.shown = min(wanted, list.shown)
	}
	s.nameLists = append(s.nameLists, list)
	return list
}

func (l nameList) endsWithLast() bool {
	return l.options.etAlUseLast && l.shown+2 <= len(l.names) && !l.hasOthers
}

func (l nameList) isCut() bool { return l.shown < len(l.names) || l.hasOthers }

func (l nameList) text(s *scope, format *nameFormat) rich.Text {
	if l.shown == 0 {
		return nil
	}
	if s.sorting != nil {
		return l.sortable(s)
	}
	var texts []rich.Text
	for i := range l.shown {
		texts = append(texts, l.name(s, format, i))
	}
	if s.author == nil && s.authors == nil {
		for _, text := range texts {
			s.authors = append(s.authors, text.String())
		}
		if l.isCut() {
			s.authors = append(s.authors, "")
		}
		if s.style.repeats.replace(texts, s.authors, s.previousAuthors) {
			return rich.Of(s.style.repeats.substitute).Between(format.list.prefix, format.list.suffix)
		}
	}
	o := l.options
	last := l.shown - 1
	var text rich.Text
	switch {
	case l.endsWithLast():
		text = rich.Join(o.delimiter+"… ", rich.Join(o.delimiter, texts...), l.name(s, format, len(l.names)-1))
	case l.isCut():
		term := s.locale.word(cmp.Or(format.etAlTerm, "et-al"))
		delimiter := spaceBeside(term)
		if l.takesDelimiter(o.delimiterBeforeEtAl, last) {
			delimiter = o.delimiter
		}
		text = rich.Join(delimiter, rich.Join(o.delimiter, texts...), format.etAl.dress(s, rich.Of(term)))
	case last > 0 && o.and != "":
		text = rich.Join(l.conjunction(s), rich.Join(o.delimiter, texts[:last]...), texts[last])
	default:
		text = rich.Join(o.delimiter, texts...)
	}
	return text.Between(format.list.prefix, format.list.suffix)
}

func (l nameList) conjunction(s *scope) string {
	and := "&"
	if l.options.and == "text" {
		and = s.locale.word("and")
	}
	space := spaceBeside(and)
	if l.takesDelimiter(l.options.delimiterBeforeLast, l.shown-2) {
		return l.options.delimiter + and + space
	}
	return space + and + space
}

// spaceBeside returns no space for a term that has its own, or whose script uses none.
func spaceBeside(term string) string {
	first, _ := utf8.DecodeRuneInString(term)
	last, _ := utf8.DecodeLastRuneInString(term)
	if unicode.IsSpace(first) || unicode.IsSpace(last) || unicode.In(first, unicode.Han, unicode.Hiragana) {
		return ""
	}
	return " "
}

// takesDelimiter reports whether the delimiter follows the name at an index, before "and" or "et al.".
func (l nameList) takesDelimiter(rule string, index int) bool {
	switch rule {
	case "contextual":
		return index > 0
	case "after-inverted-name":
		return l.isInverted(index)
	}
	return rule == "always"
}

func (l nameList) isInverted(index int) bool {
	isAsked := l.options.inverted == "all" || l.options.inverted == "first" && index == 0
	return isAsked && l.names[index].Literal == nil
}

// sortable gives each name's parts in the order of their weight. A tab sorts before a space.
func (l nameList) sortable(s *scope) rich.Text {
	names := l.names[:l.shown]
	if l.endsWithLast() {
		names = append(slices.Clip(names), l.names[len(l.names)-1])
	}
	var parts []string
	for _, name := range names {
		p := name.Person
		p.Given = s.givenName(p.Given, l.options)
		if l.options.form == "short" {
			p = Person{Family: p.Family, Particle: p.Particle}
		}
		switch {
		case name.Literal != nil:
			parts = append(parts, withoutArticle(name.Literal.String()), "", "", "")
		case s.style.demoteParticle == "never":
			family := joinWords(rich.Of(p.Particle), rich.Of(p.Family)).String()
			parts = append(parts, family, p.DroppingParticle, p.Given, p.Suffix)
		default:
			parts = append(parts, p.Family, p.DroppingParticle+" "+p.Particle, p.Given, p.Suffix)
		}
	}
	return rich.Of(strings.Join(parts, "\t") + "\t")
}

func withoutArticle(name string) string {
	article, rest, hasRest := strings.Cut(name, " ")
	if hasRest && slices.Contains([]string{"a", "an", "the"}, strings.ToLower(article)) {
		return rest
	}
	return name
}
