package csl

import (
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// repeatRules say what stands for the authors of an entry if they are those of the entry before.
type repeatRules struct {
	isOn             bool
	substitute, rule string
}

func (r *styleReader) repeatRules(n *xmlsrc.Node) repeatRules {
	var rules repeatRules
	rules.substitute, rules.isOn = n.Attr("subsequent-author-substitute")
	rules.rule = r.choice(n, "subsequent-author-substitute-rule",
		"complete-all", "complete-each", "partial-each", "partial-first")
	return rules
}

// replace puts the substitute for single names, or else reports that it stands for the whole list.
func (r repeatRules) replace(texts []rich.Text, names, previous []string) (replacesAll bool) {
	if !r.isOn {
		return false
	}
	same := 0
	for same < min(len(texts), len(previous)) && names[same] == previous[same] {
		same++
	}
	switch r.rule {
	case "complete-all":
		return slices.Equal(names, previous)
	case "complete-each":
		if !slices.Equal(names, previous) {
			same = 0
		}
	case "partial-first":
		same = min(same, 1)
	}
	for i := range same {
		texts[i] = rich.Of(r.substitute)
	}
	return false
}

func (p *processor) formatEntries() []Entry {
	if p.style.bibliography == nil {
		return nil
	}
	entries := make([]Entry, len(p.works))
	var previousAuthors []string
	for i, w := range p.works {
		s := p.entryScope(w)
		if i > 0 && p.works[i-1].List == w.List {
			s.previousAuthors = previousAuthors
		}
		label, text := s.entry()
		_, name := p.compared(w)
		entries[i] = Entry{
			Item:   w.Item,
			Number: w.number,
			Year:   s.year(),
			Name:   name,
			Label:  p.finish(label),
			Text:   p.finish(text),
		}
		previousAuthors = s.authors
	}
	return entries
}

func (s *scope) year() string {
	date := s.work.Dates["issued"]
	if date.From.Year == 0 {
		return date.Literal + s.yearSuffix().String()
	}
	return strconv.Itoa(date.From.Year) + s.yearSuffix().String()
}

func (s *scope) entry() (label, text rich.Text) {
	s.passing = 0
	l := s.layout.look
	fields := s.renderAll(s.layout.children, nil)
	if s.style.alignsFirstField && len(fields) > 0 {
		label = l.format(s, fields[0].Between(l.prefix, ""))
		fields = fields[1:]
		l.prefix = ""
	}
	text = s.work.Fields[writtenField]
	if text == nil {
		text = l.format(s, withinBlocks(rich.Join("", fields...), l.prefix, l.suffix))
		text = rich.Join(" ", text, s.work.Fields[addendumField].Between("(", ")"))
	}
	return label, text
}

// withinBlocks adds a layout's affixes. The suffix goes within a final block, or it would have a line alone.
func withinBlocks(text rich.Text, prefix, suffix string) rich.Text {
	last := len(text) - 1
	if last < 0 || text[last].Kind != rich.Close || text[last].Mark < rich.Block {
		return text.Between(prefix, suffix)
	}
	return slices.Concat(rich.Of(prefix), text[:last], rich.Of(suffix), text[last:])
}
