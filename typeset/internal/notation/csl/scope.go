package csl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// element is a rendering element of a style.
type element interface {
	// render appends what the element prints. Only a choose appends more than one text, for its parent to delimit.
	render(s *scope, to []rich.Text) []rich.Text
}

// scope is one rendering of one item: as a cite, as an entry or as a key to sort by.
type scope struct {
	*processor
	work   *work
	layout *layout
	// cite is the zero cite in a bibliography.
	cite           cite
	inBibliography bool
	// sorting is the key that is being made, or nil.
	sorting *sortKey
	// isComparing says that the text is only to tell whether two items are cited alike.
	isComparing bool
	// hidesAuthor and hidesYearSuffix leave those out. isNarrative is for an author who is named in a sentence.
	hidesAuthor, hidesYearSuffix, isNarrative bool
	// previousAuthors are those of the entry before.
	previousAuthors []string

	// The rest is what the rendering has done so far.

	// asked and found count variables, so that a group can tell whether all of its own were empty.
	asked, found int
	// substituting is the names element whose substitute is being rendered, and used has the variables printed there.
	substituting *namesElement
	used         []string
	// author is what the first names element printed, and authors are its single names.
	author  rich.Text
	authors []string
	// nameLists are all that were printed.
	nameLists []nameList
	// conditions counts the tests of disambiguate="true".
	conditions                int
	hasYearSuffix, hasLocator bool
	// hasIbid says that the style has seen that the cite repeats the last.
	hasIbid bool
}

func (p *processor) citeScope(c cite) *scope {
	return &scope{processor: p, work: c.work, layout: p.style.citation, cite: c}
}

func (p *processor) entryScope(w *work) *scope {
	return &scope{processor: p, work: w, layout: p.style.bibliography, inBibliography: true}
}

// renderAll appends the texts of some elements.
func (s *scope) renderAll(elements []element, to []rich.Text) []rich.Text {
	for _, e := range elements {
		if !s.mayGoOn() {
			break
		}
		to = e.render(s, to)
	}
	return to
}

// body renders the layout without its affixes.
func (s *scope) body() rich.Text {
	s.passing = 0
	return rich.Join("", s.renderAll(s.layout.children, nil)...)
}

func appendText(to []rich.Text, text rich.Text) []rich.Text {
	if len(text) == 0 {
		return to
	}
	return append(to, text)
}

// isUsedUp reports whether a variable has been printed in the place of missing names.
func (s *scope) isUsedUp(variable string) bool { return slices.Contains(s.used, variable) }

// ask notes that an element has asked for a variable, and returns whether there is one to print.
func (s *scope) ask(variable string, exists bool) bool {
	s.asked++
	if !exists || s.isUsedUp(variable) {
		return false
	}
	s.found++
	if s.substituting != nil {
		s.used = append(s.used, variable)
	}
	if variable == "locator" {
		s.hasLocator = true
	}
	return true
}

// field returns a variable that is neither names nor a date.
func (s *scope) field(variable string) rich.Text {
	switch variable {
	case "locator":
		return rich.Of(s.cite.Locator)
	case "citation-number":
		return rich.Of(strconv.Itoa(s.work.number))
	case "citation-key":
		return rich.OfKind(rich.Verbatim, s.work.Key)
	case "year-suffix":
		return s.yearSuffix()
	case "first-reference-note-number":
		if s.cite.position == first || s.work.firstNote == 0 {
			return nil
		}
		return rich.Of(strconv.Itoa(s.work.firstNote))
	}
	given := s.work.Fields[currentName(variable)]
	switch {
	case given != nil:
		return given
	case variable == "citation-label":
		return rich.Of(s.work.label())
	case variable == "page-first":
		pages := s.work.Fields["page"].String()
		return rich.Of(strings.TrimSpace(pages[:strings.IndexAny(pages+",", "-–,&")]))
	}
	return nil
}

func (s *scope) has(variable string) bool {
	switch {
	case isNameVariable(variable):
		return len(s.namesOf(variable)) > 0
	case isDateVariable(variable):
		return !s.work.Dates[variable].IsZero()
	}
	return len(s.field(variable)) > 0
}

func (s *scope) namesOf(variable string) []Name {
	names := s.work.Names[variable]
	if variable == "author" {
		citedAs := s.work.Fields[citedAsField]
		if citedAs != nil && (!s.inBibliography || s.sorting != nil) {
			return []Name{{Literal: citedAs}}
		}
	}
	if variable == "editor-translator" && names == nil && s.editorIsTranslator() {
		return s.work.Names["editor"]
	}
	return names
}

func (s *scope) editorIsTranslator() bool {
	editors := s.work.Names["editor"]
	return editors != nil && slices.EqualFunc(editors, s.work.Names["translator"], Name.equals)
}

// yearSuffix returns the letters that tell the work from others of its authors and year: a to z, then aa.
func (s *scope) yearSuffix() rich.Text {
	if s.hidesYearSuffix {
		return nil
	}
	letters := ""
	for n := s.work.yearSuffix; n > 0; n = (n - 1) / 26 {
		letters = string(rune('a'+(n-1)%26)) + letters
	}
	return rich.Of(letters)
}

// impliedYearSuffix returns the suffix for the first year that is printed, in a style that gives it no place.
func (s *scope) impliedYearSuffix() rich.Text {
	if s.style.hasYearSuffix || s.hasYearSuffix {
		return nil
	}
	s.hasYearSuffix = true
	return s.yearSuffix()
}
