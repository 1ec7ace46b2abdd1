package preview

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset"
)

// These keep a status small. What is beyond them is still counted.
const (
	mostProblems = 500
	mostPlaces   = 100
)

// problems is the errors or the warnings of a build, as a browser shows them.
type problems struct {
	// Count includes the repeats, and Unlisted is the part of it that belongs to no entry of List.
	Count    int        `json:"count"`
	Unlisted int        `json:"unlisted,omitzero"`
	List     []*problem `json:"list"`
}

// problem is all the diagnostics that have one message.
type problem struct {
	Message string `json:"message"`
	Fix     string `json:"fix,omitzero"`
	// Before and After are the source line on either side of the first place.
	Before string        `json:"before,omitzero"`
	After  string        `json:"after,omitzero"`
	Notes  []diag.Record `json:"notes,omitzero"`
	// Places has the first of Count.
	Places []place `json:"places"`
	Count  int     `json:"count"`
}

// problemsOf gives the places their pages, unless the build has none to show and so no map.
func problemsOf(all typeset.Diagnostics, sources *typeset.SourceMap) (p problems) {
	byMessage := map[string]*problem{}
	for _, d := range all {
		places := d.Places()
		p.Count += len(places)
		entry := byMessage[d.Message]
		if entry == nil && len(p.List) == mostProblems {
			p.Unlisted += len(places)
			continue
		}
		if entry == nil {
			entry = &problem{Message: d.Message, Fix: d.Hint, Notes: d.Record().Notes}
			entry.Before, entry.After = d.Excerpt()
			byMessage[d.Message] = entry
			p.List = append(p.List, entry)
		}
		entry.Count += len(places)
		for _, at := range places[:min(len(places), mostPlaces-len(entry.Places))] {
			entry.Places = append(entry.Places, placeOfFault(at, sources))
		}
	}
	return p
}

func placeOfFault(at diag.Repeat, sources *typeset.SourceMap) place {
	p := placeOf(at.Pos)
	if sources != nil {
		page, _ := sources.Page(at.Page)
		p.Page = page.Number
		p.Label = page.Label
	}
	return p
}
