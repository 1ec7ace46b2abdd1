package csl

import (
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// Item is a work that can be cited. Its maps have CSL's variables, and none that is empty.
type Item struct {
	Key, Type string
	Pos       diag.Pos
	Fields    map[string]rich.Text
	Names     map[string][]Name
	Dates     map[string]Date
	// List says in which of several lists the item stands, when they share a style and their numbers run on.
	List int
}

// These fields are not CSL's. They are for entries that a document spells out.
const (
	// writtenField is printed in place of the entry that the style would make.
	writtenField = "written"
	// addendumField is printed after the entry, in parentheses.
	addendumField = "addendum"
	// citedAsField stands for the authors in citations.
	citedAsField = "cited-as"
)

// NewItem returns an item without variables.
func NewItem(key string, pos diag.Pos) *Item {
	return &Item{
		Key:    key,
		Pos:    pos,
		Fields: map[string]rich.Text{},
		Names:  map[string][]Name{},
		Dates:  map[string]Date{},
	}
}

// Set gives a variable some text, unless that is empty.
func (item *Item) Set(variable string, text rich.Text) {
	if len(text) > 0 {
		item.Fields[variable] = text
	}
}

// Size returns about how many bytes the item holds.
func (item *Item) Size() int {
	const bytesPerItem, bytesPerName = 1000, 200
	size := bytesPerItem
	for _, text := range item.Fields {
		size += int(sizeOf(text))
	}
	for _, names := range item.Names {
		size += bytesPerName * len(names)
	}
	return size
}

func isNameVariable(variable string) bool {
	switch variable {
	case "author", "chair", "collection-editor", "compiler", "composer", "container-author", "contributor", "curator",
		"director", "editor", "editor-translator", "editorial-director", "executive-producer", "guest", "host",
		"illustrator", "interviewer", "narrator", "organizer", "original-author", "performer", "producer", "recipient",
		"reviewed-author", "script-writer", "series-creator", "translator":
		return true
	}
	return false
}

func isDateVariable(variable string) bool {
	switch variable {
	case "accessed", "available-date", "event-date", "issued", "original-date", "submitted":
		return true
	}
	return false
}

func isNumberVariable(variable string) bool {
	switch variable {
	case "chapter-number", "citation-number", "collection-number", "edition", "first-reference-note-number", "issue",
		"locator", "number", "number-of-pages", "number-of-volumes", "page", "page-first", "part-number",
		"printing-number", "section", "supplement-number", "version", "volume":
		return true
	}
	return false
}

// IsVerbatim reports whether a variable is an address or an identifier, in which nothing is markup.
func IsVerbatim(variable string) bool {
	switch variable {
	case "URL", "DOI", "PMID", "PMCID", "ISBN", "ISSN":
		return true
	}
	return false
}

// label makes a citation-label such as Knut84 or KnPl81 for an item that has none.
func (item *Item) label() string {
	names := item.Names["author"]
	if len(names) == 0 {
		names = item.Names["editor"]
	}
	// The letters to take from each name, by the number of names.
	shares := [...][]int{{}, {4}, {2, 2}, {2, 1, 1}, {1, 1, 1, 1}}
	var label strings.Builder
	for i, share := range shares[min(len(names), len(shares)-1)] {
		letters := []rune(names[i].Family + names[i].Literal.String())
		label.WriteString(string(letters[:min(share, len(letters))]))
	}
	if len(names) == 0 {
		letters := []rune(item.Fields["title"].String())
		label.WriteString(string(letters[:min(4, len(letters))]))
	}
	if year := item.Dates["issued"].From.Year; year > 0 {
		label.WriteString(twoDigits(year % 100))
	}
	return label.String()
}
