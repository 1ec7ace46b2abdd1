package csl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type namesElement struct {
	look
	variables    []string
	delimiter    string
	hasDelimiter bool
	// format is nil in an element without children, which within a substitute takes that of the names around it.
	format      *nameFormat
	substitutes []element
}

// nameFormat has the children of a names element.
type nameFormat struct {
	settings            []nameSetting
	list, given, family look
	etAl                look
	etAlTerm            string
	label               *labelElement
	isLabelFirst        bool
}

func (r *styleReader) names(n *xmlsrc.Node) *namesElement {
	e := &namesElement{look: r.look(n), variables: strings.Fields(attribute(n, "variable"))}
	e.delimiter, e.hasDelimiter = n.Attr("delimiter")
	format := &nameFormat{}
	for _, child := range elementsIn(n) {
		switch child.LocalName() {
		case "name":
			r.name(child, format)
			format.isLabelFirst = format.label != nil
		case "et-al":
			format.etAl = r.look(child)
			format.etAlTerm = attribute(child, "term")
		case "label":
			format.label = r.label(child)
		case "substitute":
			e.substitutes = r.children(child)
			continue
		default:
			r.failUnknown(child, "name", "et-al", "label", "substitute")
		}
		e.format = format
	}
	return e
}

func (r *styleReader) name(n *xmlsrc.Node, format *nameFormat) {
	format.settings = r.nameSettings(n, false)
	format.list = r.look(n)
	for _, part := range elementsIn(n) {
		if r.choice(part, "name", "given", "family") == "given" {
			format.given = r.look(part)
		} else {
			format.family = r.look(part)
		}
	}
}

// render treats the first names that print anything as the author, whatever their variable or substitute.
func (e *namesElement) render(s *scope, to []rich.Text) []rich.Text {
	if e.format == nil && s.substituting != nil {
		inheriting := *e
		inheriting.format = s.substituting.format
		if !e.hasDelimiter {
			inheriting.delimiter, inheriting.hasDelimiter = s.substituting.delimiter, s.substituting.hasDelimiter
		}
		e = &inheriting
	}
	mayBeAuthor := s.author == nil && s.substituting == nil
	found := s.found
	text, hasNames := e.lists(s)
	if !hasNames {
		text = e.substitute(s)
	}
	if !mayBeAuthor || len(text) == 0 && s.authors == nil {
		return appendText(to, e.dress(s, text))
	}
	s.author = append(rich.Text{}, text...)
	if s.authors == nil {
		// A title stands for the authors.
		s.authors = []string{text.String()}
		if s.style.repeats.isOn && slices.Equal(s.authors, s.previousAuthors) {
			text = rich.Of(s.style.repeats.substitute)
		}
	}
	if s.hidesAuthor {
		s.found = found
		return to
	}
	return appendText(to, e.dress(s, text))
}

func (e *namesElement) substitute(s *scope) rich.Text {
	outer := s.substituting
	s.substituting = e
	defer func() { s.substituting = outer }()
	for i := range e.substitutes {
		text := rich.Join("", s.renderAll(e.substitutes[i:i+1], nil)...)
		// Names that were replaced by nothing, as repeats of the last entry's, have still been found.
		if len(text) > 0 || s.author == nil && s.authors != nil {
			s.found++
			return text
		}
	}
	return nil
}

// lists prints each variable's names with their label.
func (e *namesElement) lists(s *scope) (text rich.Text, hasNames bool) {
	format := cmp.Or(e.format, &nameFormat{})
	options := s.nameOptions(format)
	var texts []rich.Text
	count := 0
	isMerged := e.mergesEditorAndTranslator(s, format)
	for _, variable := range e.variables {
		names := s.namesOf(variable)
		if !s.ask(variable, len(names) > 0) || isMerged && variable == "translator" {
			continue
		}
		hasNames = true
		// One who both edits and translates is named for both at once, or else for each.
		if variable == "editor-translator" && s.editorIsTranslator() {
			s.used = append(s.used, "editor", "translator")
		} else if variable == "editor" && s.editorIsTranslator() {
			s.used = append(s.used, "editor-translator")
		}
		list := s.abbreviate(names, options)
		count += list.shown
		if options.form == "count" {
			continue
		}
		role := variable
		if isMerged && variable == "editor" || variable == "editor-translator" && s.locale.word(role) == "" {
			role = "editortranslator"
		}
		texts = append(texts, format.labelled(s, list.text(s, format), role, len(names) > 1))
	}
	switch {
	case count > 0 && options.form == "count" && s.sorting != nil:
		return rich.Of(sortableNumber(strconv.Itoa(count))), true
	case count > 0 && options.form == "count":
		return rich.Of(strconv.Itoa(count)), true
	case e.hasDelimiter:
		return rich.Join(e.delimiter, texts...), hasNames
	}
	return rich.Join(options.listDelimiter, texts...), hasNames
}

func (e *namesElement) mergesEditorAndTranslator(s *scope, format *nameFormat) bool {
	if !slices.Contains(e.variables, "editor") || !slices.Contains(e.variables, "translator") {
		return false
	}
	lacksTerm := format.label != nil && s.locale.term("editortranslator", format.label.form, false) == ""
	return !lacksTerm && s.editorIsTranslator()
}

func (f *nameFormat) labelled(s *scope, names rich.Text, role string, isPlural bool) rich.Text {
	if f.label == nil || s.sorting != nil || s.isNarrative || len(names) == 0 {
		return names
	}
	label := f.label.text(s, role, isPlural)
	if f.isLabelFirst {
		return rich.Join("", label, names)
	}
	return rich.Join("", names, label)
}

func (s *scope) nameOptions(format *nameFormat) nameOptions {
	o := s.layout.names
	o.apply(format.settings)
	if s.cite.position != first {
		o.etAlMin = cmp.Or(o.etAlSubsequentMin, o.etAlMin)
		o.etAlUseFirst = cmp.Or(o.etAlSubsequentUseFirst, o.etAlUseFirst)
	}
	if s.sorting != nil {
		o.apply(s.sorting.settings)
	}
	// A sentence says "Doe and Roe", even where parentheses say "Doe & Roe".
	if s.isNarrative && o.and != "" {
		o.and = "text"
	}
	return o
}
