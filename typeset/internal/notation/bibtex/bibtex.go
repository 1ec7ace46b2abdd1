// Package bibtex reads the .bib files of BibTeX and BibLaTeX, and makes CSL's items of their entries.
// It reads no files itself, and knows nothing of styles.
//
// Parse checks the syntax of the whole file (parser.go). The rest is done only for the entries that are wanted, so
// that a fault in one that nobody cites does no harm: inherit.go adds the fields of a crossref, item.go and types.go
// choose the variables, names.go takes names apart, and tex.go reads the TeX in a field.
package bibtex

import (
	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// File is a parsed .bib file.
type File struct {
	Entries []*Entry
	// Bytes is about how much memory it holds, besides its source.
	Bytes int64
}

// Entry is such as @book{key, …}. Its type and the names of its fields are in small letters.
type Entry struct {
	Type, Key string
	Pos       diag.Pos
	fields    []field
}

type field struct {
	name string
	value
}

// value is a field's text, with its abbreviations written out.
type value struct {
	text string
	pos  diag.Pos
	// isInPlace says that the text stands at pos as it is, so that its offsets lead into the file.
	isInPlace bool
	// fault is that of an abbreviation that has not been defined.
	fault *diag.Diagnostic
}

func (v value) at(offset int) diag.Pos {
	if v.isInPlace {
		return v.pos.Source.At(v.pos.Offset + offset)
	}
	return v.pos
}

func (v value) slice(start, end int) value {
	v.pos = v.at(start)
	v.text = v.text[start:end]
	return v
}

// Database is what the files of one bibliography share: abbreviations, macros, and the entries that others refer to.
// The zero Database is empty.
type Database struct {
	abbreviations map[string]value
	macros        map[string]macro
	// entries are by their keys in small letters, since a crossref does not mind case.
	entries map[string]*Entry
}

// Parse reads a file, which can use what the earlier ones have defined.
func (d *Database) Parse(source *diag.Source, room budget.Room) (*File, error) {
	if d.entries == nil {
		d.abbreviations = map[string]value{}
		d.macros = map[string]macro{}
		d.entries = map[string]*Entry{}
	}
	p := parser{Database: d, source: source, text: source.Text, room: room}
	if err := p.parseFile(); err != nil {
		return nil, err
	}
	return &p.file, nil
}
