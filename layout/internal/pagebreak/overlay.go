package pagebreak

import (
	"math"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// overlayer puts on a chapter's pages the absolute boxes that no box has taken. Their containing block is the text area
// of the first page, and what lies below that goes on the pages after it, which are added if the text needs them.
type overlayer struct {
	job      *flow.Job
	rules    *PageRules
	pages    []Page
	maxPages int
	// repeated are the boxes that every page shows.
	repeated []Repeated
}

// Repeated is a box that every page shows.
type Repeated struct {
	Absolute
	Static display.Point
}

// overlay returns the pages with their absolute boxes. There may be one more than maxPages, if that is too few.
func overlay(job *flow.Job, pages []Page, rules *PageRules, maxPages int) []Page {
	o := &overlayer{job: job, rules: rules, pages: pages, maxPages: maxPages}
	// Placing a box adds its events to a page, where they must not be met a second time.
	events := make([][]frame.Event, len(pages))
	for page := range pages {
		events[page] = pages[page].Text.Events
	}
	for page := range pages {
		o.take(page, events[page], display.Point{})
	}
	// A repeated box may hold more of them.
	for i := 0; i < len(o.repeated); i++ {
		o.job.Check()
		box := o.repeated[i]
		arranged := box.Arrange(o.area(0), box.Static, o.rules.Rest.Full)
		o.place(0, arranged.At, arranged.Flow.Whole(arranged.Room))
	}
	if len(o.repeated) > 0 {
		o.pages[0].Repeated = o.repeated
	}
	return o.pages
}

func (o *overlayer) area(page int) display.Rect {
	r := o.rules.region(page)
	return display.Rect{Width: r.Width, Height: r.Height}
}

// take places the boxes among the events of something at a point on a page.
func (o *overlayer) take(page int, events []frame.Event, origin display.Point) {
	for _, e := range events {
		at := display.Point{X: origin.X + e.X, Y: origin.Y + e.Y}
		switch insert := e.Insert.(type) {
		case *protruding:
			arranged := insert.Arrangement
			arranged.At = at
			o.spread(page, arranged)
		case Absolute:
			position := insert.Positioning()
			if position.Scheme == content.OnEveryPage {
				o.repeated = append(o.repeated, Repeated{insert, at})
				continue
			}
			first, container := page, 0
			if o.rules.EachPageContains {
				container = page
			}
			if position.Inset.Top.IsSet || position.Inset.Bottom.IsSet {
				first = container
			}
			o.spread(first, insert.Arrange(o.area(container), at, o.rules.Rest.Full))
		}
	}
}

// spread places a box from a page on, splitting it at the foot of each.
func (o *overlayer) spread(page int, box Arrangement) {
	whole := box.Flow.Whole(box.Room)
	at := box.At
	if below := at.Y - o.area(page).Height; below >= 0 {
		passed := min(math.Floor(float64(below/o.rules.Rest.Full)), float64(o.maxPages))
		page += 1 + int(passed)
		at.Y = below - Pt(passed)*o.rules.Rest.Full
	}
	if whole.Lines == 0 {
		o.spreadDecoration(page, at, box)
		return
	}
	for rest := flow.Block(box.Flow); rest != nil && o.reach(page, box.Pos); page++ {
		r := flow.Region{Room: box.Room, Height: o.area(page).Height - at.Y, Force: at.Y <= 0}
		if fragment, more := rest.Next(r); fragment != nil {
			o.place(page, at, fragment)
			rest = more
		}
		at.Y = 0
	}
}

// spreadDecoration is spread for a box with no text. That is not worth a page, and may run off the paper instead.
func (o *overlayer) spreadDecoration(page int, at display.Point, box Arrangement) {
	for rest := flow.Block(box.Flow); rest != nil && page < len(o.pages); page++ {
		fragment, more := rest.Next(flow.Region{Room: box.Room, Height: o.area(page).Height - at.Y})
		if fragment == nil || page == len(o.pages)-1 {
			fragment, more = rest.Next(flow.Region{Room: box.Room, Height: frame.Unlimited, Force: true})
		}
		o.place(page, at, fragment)
		rest = more
		at.Y = 0
	}
}

// reach adds empty pages up to one, and reports whether that is within the limit.
func (o *overlayer) reach(page int, pos diag.Pos) bool {
	for len(o.pages) <= min(page, o.maxPages) {
		o.job.Spend(scratchPerPage, pos)
		area := o.area(len(o.pages))
		o.pages = append(o.pages, Page{Text: &frame.Frame{Width: area.Width, Height: area.Height}})
	}
	return page < o.maxPages
}

func (o *overlayer) place(page int, at display.Point, fragment *frame.Frame) {
	o.pages[page].Text.Overlay(at.X, at.Y, fragment)
	o.take(page, fragment.Events, at)
}
