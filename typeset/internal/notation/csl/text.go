package csl

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

var termForms = []string{"long", "short", "verb", "verb-short", "symbol"}

// text reads any of the four things that a text element can be.
func (r *styleReader) text(n *xmlsrc.Node) element {
	l := r.look(n)
	form := r.choice(n, "form", termForms...)
	if _, callsMacro := n.Attr("macro"); callsMacro {
		return &groupElement{look: l, children: r.macroCalledBy(n)}
	}
	if name, isTerm := n.Attr("term"); isTerm {
		return &termElement{look: l, name: name, form: form, isPlural: r.flag(n, "plural")}
	}
	if variable, isVariable := n.Attr("variable"); isVariable {
		r.hasYearSuffix = r.hasYearSuffix || variable == "year-suffix"
		return &variableElement{look: l, variable: variable, isShort: form == "short"}
	}
	value, hasValue := n.Attr("value")
	if !hasValue {
		r.fail(diag.Errorf(n.Pos(), "<text> needs a variable, a macro, a term or a value"))
	}
	return &valueElement{look: l, value: rich.Parse(value)}
}

type valueElement struct {
	look
	value rich.Text
}

func (e *valueElement) render(s *scope, to []rich.Text) []rich.Text {
	return appendText(to, e.dress(s, e.value))
}

type termElement struct {
	look
	name, form string
	isPlural   bool
}

func (e *termElement) render(s *scope, to []rich.Text) []rich.Text {
	return appendText(to, e.dress(s, rich.OfKind(rich.Term, s.locale.term(e.name, e.form, e.isPlural))))
}

type variableElement struct {
	look
	variable string
	isShort  bool
}

func (e *variableElement) render(s *scope, to []rich.Text) []rich.Text {
	text := s.field(e.variable)
	if e.isShort {
		if short := s.field(e.variable + "-short"); short != nil {
			text = short
		}
	}
	// Most works have no year-suffix, which must not take the "n.d." beside it away.
	if e.variable == "year-suffix" && text == nil || !s.ask(e.variable, text != nil) {
		return to
	}
	switch {
	case e.variable == "citation-label":
		text = rich.Join("", text, s.impliedYearSuffix())
	case isNumberVariable(e.variable):
		text = s.numbers(e.variable, text, "")
	case text[0].Kind == rich.Verbatim:
		return append(to, e.address(s, text.String()))
	}
	return appendText(to, e.dress(s, text))
}

// address makes a link of a URL or an identifier. A prefix that begins the address goes within the link.
func (e *variableElement) address(s *scope, value string) rich.Text {
	target := value
	switch e.variable {
	case "DOI":
		value = bareDOI(value)
		target = "https://doi.org/" + (&url.URL{Path: value}).EscapedPath()
	case "PMID":
		target = "https://pubmed.ncbi.nlm.nih.gov/" + url.PathEscape(value)
	case "PMCID":
		target = "https://pmc.ncbi.nlm.nih.gov/articles/" + url.PathEscape(value)
	}
	l := e.look
	if start := strings.Index(l.prefix, "http"); start >= 0 && strings.HasSuffix(l.prefix, "/") {
		value = l.prefix[start:] + value
		l.prefix = l.prefix[:start]
	}
	return l.dress(s, rich.OfKind(rich.Verbatim, cmp.Or(value, target)).AsLink(target))
}

// bareDOI takes away what people write before one, since the style adds its own.
func bareDOI(doi string) string {
	for _, prefix := range []string{"https://", "http://", "dx.", "doi.org/", "doi:", "DOI:"} {
		doi = strings.TrimPrefix(doi, prefix)
	}
	return strings.TrimSpace(doi)
}

type labelElement struct {
	look
	variable, form string
	// plural is contextual, always or never.
	plural string
}

func (r *styleReader) label(n *xmlsrc.Node) *labelElement {
	return &labelElement{
		look:     r.look(n),
		variable: attribute(n, "variable"),
		form:     r.choice(n, "form", termForms...),
		plural:   r.choice(n, "plural", "contextual", "always", "never"),
	}
}

func (e *labelElement) render(s *scope, to []rich.Text) []rich.Text {
	value := s.field(e.variable).String()
	if value == "" || s.substituting == nil && s.isUsedUp(e.variable) {
		return to
	}
	name := e.variable
	if e.variable == "locator" {
		name = s.cite.label()
	}
	// A value such as "vol. 2" has a label of its own.
	if ownLabel, _ := s.cutLabel(value, "short"); ownLabel != "" && (e.variable == "locator" || e.variable == "page") {
		return to
	}
	return appendText(to, e.text(s, name, s.isPlural(e.variable, value)))
}

func (e *labelElement) text(s *scope, name string, isPlural bool) rich.Text {
	isPlural = e.plural == "always" || e.plural == "contextual" && isPlural
	return e.dress(s, rich.Of(s.locale.term(name, e.form, isPlural)))
}
