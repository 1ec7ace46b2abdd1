package csl

import (
	"cmp"
	"path"
	"slices"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Style is a parsed style. It never changes, so documents can share it.
type Style struct {
	// Language is the one that the style is written for, or "" if it suits any.
	Language string
	// Parent, if it is not "", names the style that this one is only another name for. It has no rules then.
	Parent string
	// UsesNotes says that citations go in footnotes.
	UsesNotes bool
	// HasHangingIndent says that the lines of an entry after its first are indented.
	HasHangingIndent bool

	locales []*localeLayer
	// bibliography is nil in a style that has none.
	citation, bibliography *layout
	disambiguation         disambiguationRules
	collapsing             collapsingRules
	repeats                repeatRules

	nearNoteDistance int
	alignsFirstField bool
	hasYearSuffix    bool
	pageRangeFormat  string
	demoteParticle   string
	hyphenInInitials bool
	// printsAsWritten is for kitty's own styles, which leave names and locators as the document has them.
	printsAsWritten bool
}

// layout is a style's citation or its bibliography.
type layout struct {
	groupElement
	keys []sortKey
	// names has the options that the layout's names inherit.
	names nameOptions
}

// HasBibliography reports whether the style makes a list of works.
func (s *Style) HasBibliography() bool { return s.bibliography != nil }

// IsRaised reports whether citations are superscripts.
func (s *Style) IsRaised() bool { return slices.Contains(s.citation.marks, rich.Superscript) }

// ParseStyle reads the XML of a style. The name is for messages.
func ParseStyle(name string, data []byte, room budget.Room) (*Style, error) {
	doc, err := xmlsrc.Parse(name, data, xmlsrc.Options{MemoryLimit: room.Bytes, Context: room.Context})
	if err != nil {
		return nil, err
	}
	root := doc.Element()
	if root.LocalName() != "style" {
		return nil, diag.Errorf(root.Pos(), "a CSL style begins with <style>, not <%s>", root.Name())
	}
	r := styleReader{macroSource: map[string]*xmlsrc.Node{}, macros: map[string]*groupElement{}}
	style := r.style(root)
	if r.err != nil {
		return nil, r.err
	}
	return style, nil
}

func (r *styleReader) style(root *xmlsrc.Node) *Style {
	s := &Style{
		Language:  attribute(root, "default-locale"),
		UsesNotes: r.choice(root, "class", "in-text", "note") == "note",
		pageRangeFormat: r.choice(root, "page-range-format",
			"", "chicago", "chicago-15", "chicago-16", "expanded", "minimal", "minimal-two"),
		demoteParticle:   r.choice(root, "demote-non-dropping-particle", "display-and-sort", "sort-only", "never"),
		hyphenInInitials: r.choice(root, "initialize-with-hyphen", "true", "false") == "true",
	}
	for _, n := range elementsIn(root) {
		switch n.LocalName() {
		case "macro":
			r.macroSource[attribute(n, "name")] = n
		case "locale":
			s.locales = append(s.locales, r.locale(n))
		case "info", "citation", "bibliography":
		default:
			r.failUnknown(n, "macro", "locale", "info", "citation", "bibliography")
		}
	}
	citation := childNamed(root, "citation")
	if citation == nil {
		s.Parent = parentOf(root)
		if s.Parent == "" {
			r.fail(diag.Errorf(root.Pos(), "the style has no <citation>"))
		}
		return s
	}
	s.citation = r.layout(citation)
	s.disambiguation = r.disambiguationRules(citation)
	s.collapsing = r.collapsingRules(citation, s.citation.delimiter)
	s.nearNoteDistance = r.count(citation, "near-note-distance", 5)
	if n := childNamed(root, "bibliography"); n != nil {
		s.bibliography = r.layout(n)
		s.repeats = r.repeatRules(n)
		s.HasHangingIndent = r.flag(n, "hanging-indent")
		s.alignsFirstField = r.choice(n, "second-field-align", "", "flush", "margin") != ""
	}
	s.hasYearSuffix = r.hasYearSuffix
	return s
}

func parentOf(root *xmlsrc.Node) string {
	for n := range root.Descendants() {
		if n.Kind() == xmlsrc.ElementNode && attribute(n, "rel") == "independent-parent" {
			return path.Base(attribute(n, "href"))
		}
	}
	return ""
}

// Under returns the parent of a dependent style, in the language that the dependent one asks for.
func (s *Style) Under(parent *Style) *Style {
	merged := *parent
	merged.Language = cmp.Or(s.Language, parent.Language)
	return &merged
}

func (r *styleReader) layout(n *xmlsrc.Node) *layout {
	l := &layout{names: defaultNameOptions}
	l.names.apply(r.nameSettings(n.Parent(), true))
	l.names.apply(r.nameSettings(n, true))
	if sort := childNamed(n, "sort"); sort != nil {
		for _, key := range elementsIn(sort) {
			l.keys = append(l.keys, r.sortKey(key))
		}
	}
	hasLayout := false
	for _, child := range elementsIn(n) {
		// CSL-M has layouts for single languages, before the one for all.
		if child.LocalName() == "layout" {
			l.groupElement = *r.group(child)
			hasLayout = true
		}
	}
	if !hasLayout {
		r.fail(diag.Errorf(n.Pos(), "<%s> has no <layout>", n.Name()))
	}
	return l
}
