package csl

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// KeyOf returns what an item of CSL-JSON is cited by, or "" if it has no id.
func KeyOf(data Value) string {
	return cmp.Or(data.member("id").Text, data.member("citation-key").Text)
}

// ItemOf reads an item of CSL-JSON.
func ItemOf(data Value) (*Item, error) {
	if data.Kind != jsonscan.Object {
		return nil, diag.Errorf(data.Pos, "a work must be an object, with an id and a type")
	}
	item := NewItem(KeyOf(data), data.Pos)
	for _, member := range data.Members {
		if err := item.read(member); err != nil {
			return nil, err
		}
	}
	if note := data.member("note"); note.Rich == nil {
		item.readNote(note.Text)
	}
	return item, nil
}

// currentName returns today's name for a variable that older programs write otherwise.
func currentName(variable string) string {
	switch variable {
	case "journalAbbreviation":
		return "container-title-short"
	case "shortTitle":
		return "title-short"
	case "event":
		return "event-title"
	case "doi", "url", "isbn", "issn":
		return strings.ToUpper(variable)
	}
	return variable
}

func (item *Item) read(v Value) error {
	variable := currentName(v.Key)
	switch {
	case v.Kind == jsonscan.Null:
	case variable == "type":
		item.Type = v.Text
	case variable == "list":
		item.List = numberOrZero(v.Text)
	case isNameVariable(variable):
		return item.readNames(variable, v)
	case isDateVariable(variable):
		date, err := dateOf(v)
		if !date.IsZero() {
			item.Dates[variable] = date
		}
		return err
	case v.Kind == jsonscan.Array && len(v.Members) > 0:
		// Crossref gives titles and ISSNs as lists, with the main one first.
		first := v.Members[0]
		first.Key = variable
		return item.read(first)
	case IsVerbatim(variable) && v.Rich == nil:
		item.Set(variable, rich.OfKind(rich.Verbatim, strings.TrimSpace(v.Text)))
	default:
		item.Set(variable, v.richText())
	}
	return nil
}

// readNote takes the lines such as "original-date: 1850" with which Zotero's users give variables that it lacks.
func (item *Item) readNote(note string) {
	if !strings.Contains(note, ": ") {
		return
	}
	extra := NewItem("", item.Pos)
	var kept []string
	for line := range strings.SplitSeq(note, "\n") {
		variable, text, _ := strings.Cut(line, ": ")
		text = strings.TrimSpace(text)
		switch {
		case text != "" && isNameVariable(variable):
			name := Name{Literal: rich.Parse(text)}
			if family, given, hasParts := strings.Cut(text, "||"); hasParts {
				name = Name{Person: Person{Family: strings.TrimSpace(family), Given: strings.TrimSpace(given)}}
				name.FindParticles()
			}
			extra.Names[variable] = append(extra.Names[variable], name)
		case text != "" && isDateVariable(variable):
			item.Dates[variable] = ParseDate(text)
		case text != "" && IsVerbatim(variable):
			extra.Set(variable, rich.OfKind(rich.Verbatim, text))
		case text != "" && isTextVariable(variable):
			extra.Set(variable, rich.Parse(text))
		default:
			kept = append(kept, line)
		}
	}
	delete(item.Fields, "note")
	item.Set("note", rich.Parse(strings.Join(kept, "\n")))
	addMissing(item.Fields, extra.Fields)
	addMissing(item.Names, extra.Names)
}

func isTextVariable(variable string) bool {
	switch variable {
	case "archive", "authority", "dimensions", "division", "genre", "jurisdiction", "medium", "original-publisher",
		"publisher", "references", "reviewed-genre", "scale", "source", "status", "title-short", "citation-label":
		return true
	}
	return isNumberVariable(variable) || strings.HasSuffix(variable, "-title") || strings.HasSuffix(variable, "-place")
}

func addMissing[T any](to, from map[string]T) {
	for variable, value := range from {
		if _, has := to[variable]; !has {
			to[variable] = value
		}
	}
}

func (item *Item) readNames(variable string, list Value) error {
	members := list.Members
	if list.Kind != jsonscan.Array {
		members = []Value{list}
	}
	for _, member := range members {
		if member.Kind != jsonscan.Object && member.Kind != jsonscan.String {
			return diag.Errorf(member.Pos, "%s of %q must be a list of names", variable, item.Key).
				WithHint(`write [{"family": "Doe", "given": "Jane"}, {"literal": "The Tide Board"}]`)
		}
		if name := nameOf(member); name.Family != "" || len(name.Literal) > 0 {
			item.Names[variable] = append(item.Names[variable], name)
		}
	}
	return nil
}

func nameOf(v Value) Name {
	if v.Kind == jsonscan.String {
		return writtenName(v, "")
	}
	if written := v.member(writtenField); written.Text != "" {
		return writtenName(written, v.member("kind").Text)
	}
	for _, key := range []string{"literal", "name"} {
		if literal := v.member(key); literal.Text != "" {
			return Name{Literal: literal.richText()}
		}
	}
	part := func(key string) string { return strings.TrimSpace(v.member(key).Text) }
	p := Person{
		Family:           part("family"),
		Given:            part("given"),
		Suffix:           part("suffix"),
		Particle:         part("non-dropping-particle"),
		DroppingParticle: part("dropping-particle"),
		IsFamilyFirst:    v.member("static-ordering").isTrue(),
	}
	if p.Family == "" || p.Given == "" && v.member("isInstitution").isTrue() {
		return Name{Literal: rich.Parse(p.Family + p.Given)}
	}
	if part("parse-names") != "false" {
		p.FindParticles()
	}
	p.HasCommaBeforeSuffix = p.HasCommaBeforeSuffix || v.member("comma-suffix").isTrue()
	return Name{Person: p}
}

// writtenName reads a whole name. Its kind is "person", "organization", or "" to guess.
func writtenName(v Value, kind string) Name {
	name := Name{Written: v.richText()}
	if kind == "organization" || kind == "" && isOrganization(v.Text) {
		name.Literal = rich.Of(v.Text)
	} else {
		name.Person = ParsePerson(v.Text)
	}
	return name
}

func dateOf(v Value) (Date, error) {
	if v.Kind != jsonscan.Object && v.Kind != jsonscan.Array {
		return ParseDate(v.Text), nil
	}
	const hint = `write {"date-parts": [[2001, 5, 17]]} or "2001-05-17"`
	if v.Kind == jsonscan.Array {
		return Date{}, diag.Errorf(v.Pos, "%s is not a date", v.Key).WithHint(hint)
	}
	var days []Day
	for _, list := range v.member("date-parts").Members {
		if list.Kind != jsonscan.Array {
			return Date{}, diag.Errorf(list.Pos, "date-parts must be a list of lists").WithHint(hint)
		}
		var parts [3]int
		for i, part := range list.Members[:min(len(list.Members), len(parts))] {
			digits := strings.TrimSuffix(strings.TrimSpace(part.Text), ".0")
			number, err := strconv.Atoi(cmp.Or(digits, "0"))
			if err != nil {
				return Date{}, diag.Errorf(part.Pos, "%.40q is not a part of a date", part.Text).WithHint(hint)
			}
			parts[i] = number
		}
		days = append(days, dayOf(parts[0], parts[1], parts[2]))
	}
	var date Date
	switch literal := v.member("literal").Text; {
	case literal != "":
		date.Literal = literal
	case len(days) == 0 || days[0].Year == 0:
		date = ParseDate(v.member("raw").Text)
	case len(days) == 1 || days[0] == days[1]:
		date.From = days[0]
	default:
		date = Date{From: days[0], To: days[1], IsRange: true}
	}
	if season := v.member("season").Text; date.From.Month == 0 && date.From.Year != 0 && season != "" {
		date.From.Season = dayOf(1, MonthNamed(season), 0).Season
		if number := numberOrZero(season); number >= 1 && number <= 4 {
			date.From.Season = number
		}
	}
	date.IsUncertain = date.IsUncertain || v.member("circa").isTrue()
	return date, nil
}
