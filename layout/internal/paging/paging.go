// Package paging makes a document's pages: it gives each chapter its master, fills pages until the
// page numbers in the text are right, and adds the furniture. It leaves where pages break to pagebreak.
//
// [Pages] goes through these stages:
//
//  1. Compose the body, and divide it into chapters, each with the measurements of its master (design.go).
//  2. Fill the pages of each chapter that has none yet, and number them (paging.go).
//  3. Handle the events on them, which gives every anchor its page (survey.go).
//  4. If a page number in the text has proved wrong, discard the pages of its chapter, and go back to stage 1.
//  5. Add the furniture: headers, footers, backgrounds and crop marks (furniture.go), margin boxes (marginbox.go)
//     and the numbers of lines (linenumber.go).
//  6. If a header or a footer is taller than its margin, grow the margin, and go back to stage 1 (margins.go).
//  7. Check that no text is off the paper or over other text (check.go).
//
// A page with CSS that proves too wide after stage 5 starts again on larger paper, and is scaled down (shrink.go).
package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/compose"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Pt is a length in points.
type Pt = frame.Pt

// book is a document on its way to pages.
type book struct {
	job      *flow.Job
	composer *compose.Composer
	doc      *content.Document
	pos      diag.Pos
	maxPages int
	// zoom is how many times larger than the paper the pages are laid out.
	zoom Pt

	// designs caches the measurements of each master.
	designs  map[*content.Master]*pageDesign
	chapters []*chapter
	pages    []bookPage
	// found is what the events of those pages tell.
	found *findings
	// endsSheet asks that whatever follows the document start on a recto.
	endsSheet bool
	// isTwoSided is set once anything depends on whether its page is a recto.
	isTwoSided bool
}

// chapter is pages that are filled together. They do not depend on any other chapter's.
type chapter struct {
	design *pageDesign
	// opening is true if its first page has the margins of an opening.
	opening bool
	// opener, if not nil, gives that page its boxes.
	opener *content.Master
	// startsSeries is true if a break before it gives a master.
	startsSeries bool
	// to is the side that it must start on, and restart the number of its first page, if it asks for them.
	to      content.BreakTo
	restart content.Opt[int]
	pos     diag.Pos
	// pages is nil until they are filled, and again when a page number in them proves wrong.
	// Their breaks are then kept as outdated, so that the same can be tried first.
	pages, outdated []pagebreak.Page
}

const (
	// freeRuns is how often the pages are filled before page numbers may only grow in width.
	freeRuns = 2
	// mostRuns is how often they are filled before a number that still changes is reported.
	mostRuns = 12
)

// Pages lays a document out on at most a number of pages.
func Pages(composer *compose.Composer, doc *content.Document, most int) (*display.Document, diag.List) {
	b := &book{
		job: composer.Job(), composer: composer, doc: doc, maxPages: most, designs: map[*content.Master]*pageDesign{},
		zoom: 1,
	}
	if doc.Body != nil {
		b.pos = doc.Body.Info().Pos
	}
	pages, moving := b.makePages()
	if b.zoomToFit() {
		pages, moving = b.makePages()
	}
	for growths := 0; growths < mostGrowths && b.growMargins(); growths++ {
		pages, moving = b.makePages()
	}
	faults := distinct(composer.Faults(), b.found.faults, moving, b.tallFurnitureFaults(), b.checkGeometry(pages))
	b.scaleDown(pages)
	return &display.Document{
		Metadata:     doc.Metadata,
		Pages:        pages,
		Destinations: b.found.Places,
		Outline:      b.found.outline(),
		RightToLeft:  b.boundOnRight(),
		IsTwoSided:   b.isTwoSided,
	}, faults
}

// makePages fills pages until their numbers are right, and adds their furniture.
// It also returns the numbers that never were.
func (b *book) makePages() (pages []display.Page, moving diag.List) {
	for run := 1; run == 1 || len(moving) > 0 && run <= mostRuns; run++ {
		if run >= freeRuns {
			b.composer.Widen()
		}
		b.pages = nil // Those that are outdated must not stay in memory beside their successors.
		body := b.composer.Body(b.doc)
		// In CSS, a break after the last box makes no page.
		b.endsSheet = body.EndsWithBreakToRecto() && !b.composer.Root().CSSModel
		b.fill(body.Chapters())
		b.number()
		b.handleTextEvents()
		moving = b.checkNumbers()
	}
	b.settleBackgrounds()
	pages = make([]display.Page, len(b.pages))
	for i := range b.pages {
		pages[i] = b.addFurniture(i)
	}
	return pages, moving
}

// fill makes the pages of the chapters that have none.
func (b *book) fill(parts []galley.Chapter) {
	if len(b.chapters) != len(parts) {
		b.plan(parts)
	}
	if len(parts) > b.maxPages {
		b.refuseLength(b.chapters[b.maxPages])
	}
	var flows []*galley.Flow
	var rooms []frame.Room
	rules := make([]*pagebreak.PageRules, len(parts))
	for i, c := range b.chapters {
		if c.pages == nil {
			rules[i] = c.design.rules(c.opening)
			flows = append(flows, parts[i].Flow)
			rooms = append(rooms, rules[i].Room())
		}
	}
	ahead := galley.Prepare(b.job, flows, rooms, b.maxPages, func() { b.refuseLength(b.chapters[0]) })
	defer ahead.Stop()
	left := b.maxPages
	for i, c := range b.chapters {
		if c.pages == nil {
			c.pages, _ = pagebreak.Paginate(parts[i].Flow, rules[i], left, c.outdated)
		}
		left -= len(c.pages)
		if c.pages == nil || left < 0 {
			ahead.Finish() // If it refuses the document too, that must not depend on which comes first.
			b.refuseLength(c)
		}
	}
	ahead.Finish()
}

func (b *book) refuseLength(c *chapter) {
	b.job.Abort(diag.Errorf(c.pos, "the document runs to more than %d pages, which is the limit", b.maxPages))
}

// plan reads what the breaks before each chapter ask for.
func (b *book) plan(parts []galley.Chapter) {
	b.chapters = make([]*chapter, len(parts))
	master := compose.Master(b.doc.Master)
	for i, part := range parts {
		c := &chapter{opening: i == 0, pos: b.pos}
		for _, pb := range part.Breaks {
			if pb.Master != nil {
				master = pb.Master
				c.opener = pb.Opener
				c.startsSeries = true
			}
			if pb.To == content.NextRecto || pb.To == content.NextVerso {
				c.to = pb.To
			}
			if pb.Restart.IsSet {
				c.restart = pb.Restart
			}
			if pb.Pos.IsValid() {
				c.pos = pb.Pos
			}
			c.opening = c.opening || !pb.Resumes
		}
		if b.doc.NamedMaster != nil && b.composer.Root().CSSModel {
			c.opening = i == 0 || c.startsSeries
		}
		if i == 0 && master.AtStart != nil {
			c.design = b.design(master.AtStart, c.pos)
		} else {
			c.design = b.design(master, c.pos)
		}
		b.chapters[i] = c
		b.isTwoSided = b.isTwoSided || master.Mirror || c.to != content.NextPage ||
			master.LeftShift != display.Point{}
	}
}

// bookPage is a page in its place in the document.
type bookPage struct {
	pagebreak.Page
	// chapter is the one that a blank page follows.
	chapter        *chapter
	opening, blank bool
	// inSeries is that of content.Page.
	inSeries int
	// overflows says that something on the page is taller than its room.
	overflows bool
	// fixed is the content that goes under and over the text.
	fixed layers
	// canvas is the background that the root of an HTML page gives it.
	canvas decor.Canvas
}

// number puts the chapters' pages in sequence, with blank ones where a side is asked for.
func (b *book) number() {
	count := len(b.chapters) // There may be a blank page for each.
	for _, c := range b.chapters {
		count += len(c.pages)
	}
	b.pages = make([]bookPage, 0, count)
	b.found = &findings{}
	b.found.Pages = make([]compose.Folio, 0, count)
	b.found.Places = map[string]display.Destination{}
	// next is the number of the next page, and start the index of the first since the numbering restarted.
	next, start := 1, 0
	inSeries := 0
	setTotals := func() {
		for ; start < len(b.found.Pages); start++ {
			b.found.Pages[start].Total = display.PageLabel{
				Numerals: b.found.Pages[start].Label.Numerals, Number: next - 1,
			}
		}
	}
	add := func(l bookPage) {
		l.fixed = layers{&frame.Frame{}, &frame.Frame{}}
		l.inSeries = inSeries
		b.pages = append(b.pages, l)
		label := b.labelOfLast(next)
		if label.Number != next {
			setTotals()
		}
		b.found.Pages = append(b.found.Pages, compose.Folio{Label: label})
		next = label.Number + 1
		inSeries++
	}
	for i, c := range b.chapters {
		if recto := isRecto(len(b.pages)); c.to == content.NextRecto && !recto || c.to == content.NextVerso && recto {
			add(b.blankAfter(b.chapters[max(i-1, 0)]))
		}
		if c.startsSeries {
			inSeries = 0
		}
		if c.restart.IsSet {
			setTotals()
			next = c.restart.Value
		}
		for j, page := range c.pages {
			for _, part := range [...]**frame.Frame{&page.Text, &page.Margin} {
				if c.design.Vertical && *part != nil {
					*part = (*part).Turned(true)
				}
			}
			add(bookPage{Page: page, chapter: c, opening: c.opening && j == 0})
		}
		if isLast := i == len(b.chapters)-1; isLast && b.endsSheet && !isRecto(len(b.pages)) {
			add(b.blankAfter(c))
		}
		if len(b.pages) > b.maxPages {
			b.refuseLength(c)
		}
	}
	setTotals()
}

// blankAfter returns a blank page to follow a chapter. Where pages have names, it has none.
func (b *book) blankAfter(c *chapter) bookPage {
	if b.doc.NamedMaster != nil && b.composer.Root().CSSModel {
		c = &chapter{design: b.design(b.doc.NamedMaster(""), c.pos), pos: c.pos}
	}
	return bookPage{chapter: c, blank: true}
}

// labelOfLast numbers the page that has just been added, given the number that comes next.
func (b *book) labelOfLast(next int) display.PageLabel {
	index := len(b.pages) - 1
	l := &b.pages[index]
	d := l.chapter.design
	label := display.PageLabel{Numerals: d.Numerals, Number: next}
	if d.Number != nil {
		label.Number = d.Number(b.describe(index, label))
	}
	if l.Text == nil {
		return label
	}
	for _, event := range l.Text.Events {
		anchor, isAnchor := event.Insert.(*compose.Anchor)
		if isAnchor && anchor.Label != nil && anchor.Label.Kind == content.RestartKind {
			label.Number = anchor.Label.Level
		}
	}
	return label
}

func isRecto(index int) bool { return index%2 == 0 }

// checkNumbers finds the page numbers in the text that are wrong, and discards their chapters' pages.
func (b *book) checkNumbers() (wrong diag.List) {
	b.composer.Learn(&b.found.Numbering)
	for _, late := range b.found.late {
		if d := b.composer.Check(late.value, late.page); d != nil {
			wrong = append(wrong, d)
			if c := b.pages[late.page].chapter; c.pages != nil {
				c.outdated = pagebreak.Breaks(c.pages)
				c.pages = nil
			}
		}
	}
	return wrong
}

// distinct joins lists, and gives once what says the same of the same place. On another page that is a repeat.
func distinct(lists ...diag.List) (all diag.List) {
	type key struct {
		pos     diag.Pos
		message string
	}
	seen := map[key]*diag.Tally{}
	for _, list := range lists {
		for _, d := range list {
			k := key{d.Pos, d.Message}
			if seen[k] == nil {
				seen[k] = diag.NewTally(d)
				all = append(all, seen[k].First)
			} else if d.Page > 0 {
				seen[k].Add(diag.Repeat{Pos: d.Pos, Page: d.Page})
			}
		}
	}
	return all
}
