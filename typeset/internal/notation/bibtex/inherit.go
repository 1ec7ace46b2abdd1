package bibtex

import (
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// currentName returns BibLaTeX's name for a field that BibTeX names otherwise.
func currentName(name string) string {
	switch name {
	case "journal":
		return "journaltitle"
	case "archiveprefix":
		return "eprinttype"
	case "annote":
		return "annotation"
	case "hyphenation":
		return "langid"
	}
	return name
}

// fieldsOf returns an entry's fields with those that it inherits. Of two with one name, the first counts.
func (d *Database) fieldsOf(entry *Entry, heirs []*Entry) (map[string]value, error) {
	const longestLine = 8
	fields := map[string]value{}
	for _, f := range slices.Backward(entry.fields) {
		if strings.TrimSpace(f.text) != "" {
			fields[currentName(f.name)] = f.value
		}
	}
	heirs = append(heirs, entry)
	for _, link := range []string{"xdata", "crossref"} {
		reference := fields[link]
		for i, key := range strings.FieldsFunc(reference.text, func(c rune) bool { return c == ',' || c == ' ' }) {
			parent := d.entries[strings.ToLower(key)]
			switch {
			case parent == nil:
				return nil, diag.Errorf(reference.pos, "%s names %q, but no entry has that key", link, key).
					WithHint(diag.Suggest(strings.ToLower(key), maps.Keys(d.entries)))
			case slices.Contains(heirs, parent):
				return nil, diag.Errorf(reference.pos, "%s leads back to %q", link, key)
			case len(heirs)+i > longestLine:
				return nil, diag.Errorf(reference.pos, "an entry inherits from more than %d others", longestLine)
			}
			inherited, err := d.fieldsOf(parent, heirs)
			if err != nil {
				return nil, err
			}
			inherit(fields, inherited, parent.Type, entry.Type)
		}
	}
	return fields, nil
}

// inherit follows BibLaTeX, in which the title of a book becomes the booktitle of its chapters.
func inherit(fields, parent map[string]value, parentType, heirType string) {
	prefix := ""
	switch parentType {
	case "mvbook", "mvcollection", "mvproceedings", "mvreference":
		prefix = "main"
	case "book", "collection", "proceedings", "reference":
		if isPart(heirType) {
			prefix = "book"
		}
	case "periodical":
		prefix = "journal"
	}
	add := func(name string, v value) {
		if _, has := fields[name]; !has && v.text != "" {
			fields[name] = v
		}
	}
	for name, v := range parent {
		switch name {
		case "title", "subtitle", "titleaddon", "shorttitle",
			"crossref", "xdata", "ids", "label", "shorthand", "options":
		default:
			add(name, v)
		}
	}
	for _, name := range []string{"title", "subtitle", "titleaddon"} {
		add(prefix+name, parent[name])
	}
	if prefix != "" && (heirType == "inbook" || heirType == "bookinbook" || heirType == "suppbook") {
		add("bookauthor", parent["author"])
	}
}
