package csl

import "cmp"

// position says how a cite stands to earlier ones of its work.
type position uint8

const (
	first position = iota
	subsequent
	ibid
	ibidWithLocator
)

type citation struct {
	Citation
	cites []cite
}

type cite struct {
	Cite
	work       *work
	position   position
	isNearNote bool
}

func (c *cite) label() string { return cmp.Or(c.Label, "page") }

func (c *cite) isAt(name string) bool {
	switch name {
	case "first":
		return c.position == first
	case "subsequent":
		return c.position >= subsequent
	case "ibid":
		return c.position >= ibid
	case "ibid-with-locator":
		return c.position == ibidWithLocator
	}
	return name == "near-note" && c.isNearNote
}

// findPositions follows the text and the notes apart, since "ibid." in one cannot point into the other.
func (p *processor) findPositions(citations []citation) {
	lastNote := map[*work]int{}
	var inText, inNotes *citation
	// citesInNote counts those of the note that inNotes is in.
	citesInNote := 0
	for i := range citations {
		current := &citations[i]
		if len(current.cites) == 0 || current.Form == AuthorAlone {
			continue
		}
		var previous *cite
		switch {
		case current.Note == 0:
			previous = inText.onlyCite()
			inText = current
		case inNotes != nil && inNotes.Note == current.Note:
			previous = inNotes.onlyCite()
			citesInNote += len(current.cites)
			inNotes = current
		default:
			if citesInNote == 1 && inNotes.Note == current.Note-1 {
				previous = inNotes.onlyCite()
			}
			citesInNote = len(current.cites)
			inNotes = current
		}
		for j := range current.cites {
			c := &current.cites[j]
			if note, wasCited := lastNote[c.work]; wasCited {
				c.position = c.positionAfter(previous)
				c.isNearNote = note > 0 && current.Note > 0 && current.Note-note <= p.style.nearNoteDistance
			} else {
				c.work.firstNote = current.Note
			}
			lastNote[c.work] = current.Note
			previous = c
		}
	}
}

func (c *citation) onlyCite() *cite {
	if c == nil || len(c.cites) != 1 {
		return nil
	}
	return &c.cites[0]
}

func (c *cite) positionAfter(previous *cite) position {
	switch {
	case previous == nil || previous.work != c.work:
		return subsequent
	case previous.Locator == c.Locator && previous.label() == c.label():
		return ibid
	case c.Locator == "":
		return subsequent
	}
	return ibidWithLocator
}
