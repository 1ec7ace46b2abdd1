package paging

import (
	"sort"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/compose"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// findings is what the events of the pages tell.
type findings struct {
	compose.Numbering
	marks         map[string]*marks
	late          []placedLate
	bookmarks     []placedBookmark
	repeated      []repeatedBox
	faults        diag.List
	tallFurniture []tallFurniture
	// coveredFooters has the pages on which fixed content takes the place of the footer.
	coveredFooters map[int]bool
	// reportedOnce has the faults that are given once only, by their messages.
	reportedOnce map[string]*diag.Tally
	// numberedLines counts those on the pages that have their furniture.
	numberedLines int
}

// marks is the labels of one kind in the order of their pages.
type marks struct {
	entries []content.Entry
	pages   []int
}

type placedLate struct {
	value *compose.Late
	page  int
}

type placedBookmark struct {
	*compose.Bookmark
	at display.Destination
}

// handleTextEvents acts on the events of all the text.
func (b *book) handleTextEvents() {
	for i := range b.pages {
		l := &b.pages[i]
		for _, box := range l.Repeated {
			b.found.repeated = append(b.found.repeated, repeatedBox{box, i})
		}
		text, margin := b.origins(i)
		if l.Text != nil {
			b.handleEvents(i, text, l.Text.Events)
		}
		if l.Margin != nil {
			b.handleEvents(i, margin, l.Margin.Events)
		}
	}
	// An id in an alternative that was not chosen has no place, but links may still name it.
	for a := range b.composer.Anchors() {
		if _, placed := b.found.Places[a.ID]; !placed {
			b.found.Places[a.ID] = b.found.Places[a.StandIn]
		}
	}
}

// handleEvents acts on the events of a frame at a place on a page.
func (b *book) handleEvents(page int, origin display.Point, events []frame.Event) {
	f := b.found
	for _, e := range events {
		at := display.Destination{Page: page, At: display.Point{X: origin.X + e.X, Y: origin.Y + e.Y}}
		switch insert := e.Insert.(type) {
		case *compose.Anchor:
			f.recordAnchor(insert, at, b.isFirstOnPage(at))
		case *compose.Bookmark:
			f.bookmarks = append(f.bookmarks, placedBookmark{insert, at})
		case *compose.Late:
			f.late = append(f.late, placedLate{insert, page})
		case *compose.Fixed:
			b.placeFixed(page, insert)
		case frame.Fault:
			b.pages[page].overflows = b.pages[page].overflows || insert.TooTall
			f.report(page, insert)
		}
	}
}

// isFirstOnPage reports whether no line comes before a place.
func (b *book) isFirstOnPage(at display.Destination) bool {
	text := b.pages[at.Page].Text
	return text == nil || text.Lines == 0 || at.At.Y <= b.area(at.Page).Y+text.Baseline
}

func (f *findings) recordAnchor(a *compose.Anchor, at display.Destination, startsPage bool) {
	if _, placed := f.Places[a.ID]; placed {
		return
	}
	f.Places[a.ID] = at
	if a.Label == nil {
		return
	}
	if f.marks == nil {
		f.marks = map[string]*marks{}
		f.Ranks = map[string]int{}
	}
	m := f.marks[a.Label.Kind]
	if m == nil {
		m = &marks{}
		f.marks[a.Label.Kind] = m
	}
	m.entries = append(m.entries, content.Entry{ID: a.ID, Label: a.Label, StartsPage: startsPage})
	m.pages = append(m.pages, at.Page)
	f.Ranks[a.ID] = len(m.pages) - sort.SearchInts(m.pages, at.Page)
}

func (f *findings) report(page int, fault frame.Fault) {
	if tally := f.reportedOnce[fault.Message]; fault.Once && tally != nil {
		tally.Add(diag.Repeat{Pos: fault.Pos, Page: page + 1})
		return
	}
	tally := diag.NewTally(fault.Diagnostic)
	tally.First.Page = page + 1
	f.faults = append(f.faults, tally.First)
	if fault.Once {
		if f.reportedOnce == nil {
			f.reportedOnce = map[string]*diag.Tally{}
		}
		f.reportedOnce[fault.Message] = tally
	}
}

// marksOn returns the last label of a kind before a page, and those on it.
func (f *findings) marksOn(page int, kind string) (before content.Entry, on []content.Entry) {
	m := f.marks[kind]
	if m == nil {
		return before, nil
	}
	start, end := sort.SearchInts(m.pages, page), sort.SearchInts(m.pages, page+1)
	if start > 0 {
		before = m.entries[start-1]
	}
	return before, m.entries[start:end:end]
}

func (f *findings) outline() []display.Bookmark {
	rest := f.bookmarks
	var below func(level int, top bool) []display.Bookmark
	below = func(level int, top bool) (list []display.Bookmark) {
		for len(rest) > 0 && (top || rest[0].Level > level) {
			next := rest[0]
			rest = rest[1:]
			list = append(list, display.Bookmark{
				Title: next.Title, Destination: next.at, Children: below(next.Level, false),
			})
		}
		return list
	}
	return below(0, true)
}
