package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

var errEdits = errors.New("the case edits its citations")

// testCase is the text of a file of the suite.
type testCase string

func (c testCase) section(name string) string {
	match := regexp.MustCompile(`(?s)>>=+ ` + name + ` =+>>[^\n]*\n(.*?)\n?<<=+ `).FindStringSubmatch(string(c))
	if match == nil {
		return ""
	}
	return match[1]
}

// expected leaves out the marks that say which citations a word processor would have to write again.
func (c testCase) expected() string {
	return strings.TrimSpace(regexp.MustCompile(`(?m)^(\.\.|>>)\[\d+\] `).ReplaceAllString(c.section("RESULT"), ""))
}

// scalar is a string or a number of JSON.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		*s = scalar(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

type cite struct {
	ID, Locator           scalar
	Label, Prefix, Suffix string
	HidesAuthor           bool `json:"suppress-author"`
}

type citation struct {
	ID         string `json:"citationID"`
	Cites      []cite `json:"citationItems"`
	Properties struct{ NoteIndex int }
}

// citations returns nil for a case that has none.
func (c testCase) citations() ([]citation, error) {
	var all []citation
	if text := c.section("CITATION-ITEMS"); text != "" {
		var lists [][]cite
		err := json.Unmarshal([]byte(text), &lists)
		for i, cites := range lists {
			all = append(all, citation{Cites: cites})
			all[i].Properties.NoteIndex = i + 1
		}
		return all, err
	}
	text := c.section("CITATIONS")
	if text == "" {
		return nil, nil
	}
	// Each step has a citation, and lists of those that stand before and after it.
	var steps [][3]json.RawMessage
	if err := json.Unmarshal([]byte(text), &steps); err != nil {
		return nil, err
	}
	for _, step := range steps {
		var next citation
		var before, after [][2]scalar
		err := errors.Join(
			json.Unmarshal(step[0], &next),
			json.Unmarshal(step[1], &before),
			json.Unmarshal(step[2], &after),
		)
		if err != nil {
			return nil, err
		}
		keepsEarlier := slices.EqualFunc(before, all, func(listed [2]scalar, earlier citation) bool {
			return string(listed[0]) == earlier.ID && earlier.ID != next.ID
		})
		if !keepsEarlier || len(after) > 0 {
			return nil, errEdits
		}
		all = append(all, next)
	}
	return all, nil
}

func (c testCase) job() (csl.Job, error) {
	var job csl.Job
	citations, err := c.citations()
	if err != nil {
		return job, err
	}
	job.Style, err = csl.ParseStyle("CSL", []byte(strings.TrimSpace(c.section("CSL"))), budget.Room{})
	if err != nil {
		return job, err
	}
	values, err := csl.ReadJSON(diag.NewSource("INPUT", c.section("INPUT")), budget.Room{})
	if err != nil {
		return job, err
	}
	items := map[scalar]*csl.Item{}
	for _, value := range values {
		item, err := csl.ItemOf(value)
		if err != nil {
			return job, err
		}
		items[scalar(item.Key)] = item
		job.Items = append(job.Items, item)
	}
	for _, given := range citations {
		made := csl.Citation{Note: given.Properties.NoteIndex}
		for _, one := range given.Cites {
			if items[one.ID] == nil {
				return job, fmt.Errorf("no item has the id %q", one.ID)
			}
			made.Cites = append(made.Cites, csl.Cite{
				Item:        items[one.ID],
				Prefix:      rich.Parse(one.Prefix),
				Suffix:      rich.Parse(one.Suffix),
				Locator:     strings.TrimSpace(string(one.Locator)),
				Label:       strings.ReplaceAll(one.Label, " ", "-"),
				HidesAuthor: one.HidesAuthor,
			})
		}
		job.Citations = append(job.Citations, made)
	}
	return job, nil
}

func (c testCase) run() (string, error) {
	job, err := c.job()
	if err != nil {
		return "", err
	}
	result, err := csl.Format(job)
	if err != nil {
		return "", err
	}
	if strings.Contains(c.section("MODE"), "bibliography") {
		return bibliographyHTML(result.Entries), nil
	}
	if job.Citations == nil {
		// Such a case cites all its items at once, in the order of the bibliography.
		job.Citations = []csl.Citation{citeAll(job.Items, result.Entries)}
		if result, err = csl.Format(job); err != nil {
			return "", err
		}
	}
	var lines []string
	for _, made := range result.Citations {
		lines = append(lines, html(made.Text))
	}
	return strings.TrimSpace(strings.Join(lines, "\n")), nil
}

func citeAll(items []*csl.Item, entries []csl.Entry) csl.Citation {
	var all csl.Citation
	for i, item := range items {
		if entries != nil {
			item = entries[i].Item
		}
		all.Cites = append(all.Cites, csl.Cite{Item: item})
	}
	return all
}
