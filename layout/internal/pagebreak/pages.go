package pagebreak

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// PageRules is the text area of a chapter's pages, and how to fill it.
type PageRules struct {
	// First is the area of the chapter's first page, and Rest that of the others.
	First, Rest frame.Room
	// Leading is that of the body text, in which wasted space is counted.
	Leading Pt
	// Grid is the pitch of the baseline grid, or 0.
	Grid Pt
	// FlushBottom has full pages stretched to end at the foot of the area.
	FlushBottom bool
	// EachPageContains places an absolute box that no box contains on its own page, rather than on the first.
	EachPageContains bool

	// NoteSeparator stands above the footnotes. If it is nil, an empty line does.
	NoteSeparator Flow
	// NoteGap is the space between two notes.
	NoteGap Pt
	// MarginNoteWidth is 0 to set margin notes as footnotes.
	MarginNoteWidth Pt
}

// Room is what the first page's content is laid out for.
func (p *PageRules) Room() frame.Room { return frame.Room{Width: p.First.Width, Full: p.Rest.Full} }

// region returns that of a page, counted from 0. It is forced, since no later page would have more room.
func (p *PageRules) region(page int) flow.Region {
	r := flow.Region{Room: p.Rest, Height: p.Rest.Full, Grid: p.Grid, Flush: p.FlushBottom, Force: true}
	if page == 0 {
		r.Room = p.Room()
		r.Height = p.First.Full
	}
	return r
}

// Page is what a flow puts on one page.
type Page struct {
	Text *frame.Frame
	// Margin holds the margin notes, if there are any.
	Margin *frame.Frame
	// Repeated has the boxes in the text that all other pages of the document are to show too.
	Repeated []Repeated
	key      breakKey
}

// breakKey tells one candidate for the end of a page from the others, even in a later pass over the document.
type breakKey struct {
	items, floats int
	notes         [noteAreas]int
	cost          float64
}

// Breaks returns pages that keep only what Paginate needs of an earlier pass.
func Breaks(pages []Page) []Page {
	breaks := make([]Page, len(pages))
	for i := range pages {
		breaks[i].key = pages[i].key
	}
	return breaks
}

func (c *candidate) key() breakKey { return breakKey{c.itemCount, c.floatCount, c.noteCount, c.cost} }

// path is a way to fill the pages so far, as a list that runs from the last page back.
type path struct {
	// previous is nil in the path that all others start from, whose pages are settled.
	previous *path
	// end is the break of the last page, and next is where the page after it starts.
	end  candidate
	next cursor
	// cost is the sum over the pages.
	cost float64
}

const (
	// beamWidth is how many paths are followed at once. They differ by a line or two, and soon meet again at a
	// heading or a short page.
	beamWidth = 6
	// scratchPerPage is a round figure for the bytes that those paths take.
	scratchPerPage = 4 << 10
)

// Paginate cuts a flow into the pages that cost least together. It gives up, and reports false, if they would be more
// than maxPages. If before has the pages of an earlier pass, with other page numbers in the text, the flow is cut at
// the same breaks, so long as they cost the same.
func Paginate(f Flow, rules *PageRules, maxPages int, before []Page) ([]Page, bool) {
	var pages []Page
	var job *flow.Job
	find := func(maxPages int, required []Page) {
		start := cursor{galley: f.Galley(rules.Room())}
		job = start.galley.Job
		q := &search{job: job, rules: rules, required: required, beam: []*path{{next: start}}}
		pages = q.run(maxPages)
	}
	if before != nil {
		find(min(maxPages, len(before)), before)
	}
	if pages == nil {
		find(maxPages, nil)
	}
	if pages == nil {
		return nil, false
	}
	pages = overlay(job, pages, rules, maxPages)
	if len(pages) > maxPages {
		return nil, false
	}
	return pages, true
}

// search is the beam search for the cheapest path through a chapter.
type search struct {
	job   *flow.Job
	rules *PageRules
	// required, if it is not nil, has pages whose breaks are the only ones allowed.
	required []Page

	// beam has the paths that are followed, which all have as many pages. best is the cheapest that is complete.
	beam []*path
	best *path
	// settled has the pages that come before every path.
	settled []Page

	scans pool[scan]
	paths pool[path]
	// These two are reused from page to page.
	candidates []candidate
	options    []path
}

// run returns nil if no path reaches the end of the galley.
func (q *search) run(maxPages int) []Page {
	for page := 0; len(q.beam) > 0 && page < maxPages; page++ {
		q.job.Borrow(scratchPerPage*(page-len(q.settled)), diag.Pos{})
		// After a change of width, each path would need a galley of its own, so only one goes on.
		widthChanges := page == 0 && q.rules.First.Width != q.rules.Rest.Width
		width := beamWidth
		if widthChanges {
			width = 1
		}

		region := q.rules.region(page)
		for _, p := range q.beam {
			p.next = p.next.inRoom(region.Room)
		}
		for {
			short := q.findOptions(region, !widthChanges)
			if short == nil {
				break
			}
			q.advance(short)
		}
		if q.required != nil {
			q.options = slices.DeleteFunc(q.options, func(p path) bool { return p.end.key() != q.required[page].key })
			if len(q.options) == 0 {
				return nil
			}
		}
		q.prune(width)
	}
	if q.best == nil {
		return nil
	}
	return append(q.settled, q.best.pages()...)
}

// findOptions lists the ways to add a page to each path. If a galley has too few items for that, it returns the galley.
func (q *search) findOptions(region flow.Region, mayVary bool) (short *Galley) {
	q.options = q.options[:0]
	for _, p := range q.beam {
		s := q.newScan(region, p.next)
		q.candidates = s.runPage(q.candidates[:0])
		if s.reachesOpenEnd() {
			return s.from.galley
		}
		q.options = p.extend(q.options, q.candidates, 0)
		if from, ok := s.variant(q.candidates); ok && mayVary {
			varied := q.newScan(region, from)
			q.candidates = varied.runPage(q.candidates[:0])
			q.options = p.extend(q.options, q.candidates, variantCost)
		}
	}
	return nil
}

// runPage is run, except that it leaves a short first page empty if what does not fit there may fit the next.
func (s *scan) runPage(buffer []candidate) []candidate {
	candidates := s.run(buffer)
	if candidates[0].isOverfull && s.Height < s.Full {
		return append(candidates[:0], candidate{scan: s})
	}
	return candidates
}

// extend appends a path for each way to end the next page, the fullest first.
func (p *path) extend(options []path, candidates []candidate, extraCost float64) []path {
	for _, c := range slices.Backward(candidates) {
		options = append(options, path{previous: p, end: c, cost: p.cost + c.cost + extraCost})
		if c.isLast && c.cost == 0 {
			break // All the text fits for free, so nothing is gained by an earlier break.
		}
	}
	return options
}

// prune makes a new beam of the options that are worth following, and notes the best complete path so far.
func (q *search) prune(width int) {
	q.beam = q.beam[:0]
	least := slices.MinFunc(q.options, byCost).cost
	options := slices.DeleteFunc(q.options, func(p path) bool { return p.cost > least+hopelessLead })
	slices.SortStableFunc(options, byCost)
	for i := range options {
		option := &options[i]
		// Costs only grow, so an option that costs as much as a complete path cannot beat it.
		if len(q.beam) == width || q.best != nil && option.cost >= q.best.cost {
			break
		}
		option.next = option.end.nextCursor()
		switch {
		case option.next.done():
			q.best = new(*option)
		case !slices.ContainsFunc(q.beam, option.meets):
			q.beam = append(q.beam, q.newPath(option))
		}
	}
}

// meets reports whether two paths go on from the same position, so that only the cheaper need be followed.
func (p *path) meets(other *path) bool {
	a, b := &p.next, &other.next
	return a.galley == b.galley && a.index == b.index &&
		a.hasHeldOver() == b.hasHeldOver() && (a.rest == nil) == (b.rest == nil)
}

func byCost(a, b path) int { return cmp.Compare(a.cost, b.cost) }

// pages assembles the pages of a path that are not settled.
func (p *path) pages() []Page {
	// ends runs from the last page back, and so many at its start share one galley with all that follows them.
	// Before those, lines must stay as they are, since another galley has been made to go on from them.
	var ends []*candidate
	sharing := 0
	for last := p.next.galley; p.previous != nil; p = p.previous {
		if sharing == len(ends) && p.end.from.galley == last && last.Rejoin == nil {
			sharing++
		}
		ends = append(ends, &p.end)
	}
	var pages []Page
	for i, end := range slices.Backward(ends) {
		if i < sharing {
			end.unhyphenate()
		}
		text := end.assemble()
		pages = append(pages, Page{Text: text, Margin: end.assembleMargin(text), key: end.key()})
	}
	return pages
}

// unhyphenate spares the reader a word that is divided by the end of a page. Costs make that rare, but where several
// lines in a row end in hyphens, it is better to set their paragraph again than to leave the page short.
func (c *candidate) unhyphenate() {
	if c.itemCount > 0 {
		c.from.galley.Source.Unhyphenate(c.from.index, c.from.index+c.itemCount-1)
	}
}
