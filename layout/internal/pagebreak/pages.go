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

func (c *candidate) key() breakKey { return breakKey{c.itemCount, c.floatCount, c.noteCount, c.cost} }

// path is a way to fill the pages so far, as a list that runs from the last page back.
type path struct {
	// previous is nil in the empty path, which all others start from.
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
	start := cursor{galley: f.Galley(rules.Room())}
	var best *path
	if before != nil {
		best = cheapestPath(start, rules, min(maxPages, len(before)), before)
	}
	if best == nil {
		best = cheapestPath(start, rules, maxPages, nil)
	}
	if best == nil {
		return nil, false
	}
	pages := overlay(start.galley.Job, best.pages(), rules, maxPages)
	if len(pages) > maxPages {
		return nil, false
	}
	return pages, true
}

// cheapestPath is the beam search. If required is not nil, only the breaks of those pages are allowed.
// It returns nil if no path reaches the end of the galley.
func cheapestPath(start cursor, rules *PageRules, maxPages int, required []Page) *path {
	beam := []*path{{next: start}}
	var best *path
	// These two are reused from page to page.
	var candidates []candidate
	var options []path
	for page := 0; len(beam) > 0 && page < maxPages; page++ {
		start.galley.Job.Borrow(scratchPerPage*page, diag.Pos{})
		r := rules.region(page)
		// After a change of width, each path would need a galley of its own, so only one goes on.
		widthChanges := page == 0 && rules.First.Width != rules.Rest.Width
		width := beamWidth
		if widthChanges {
			width = 1
		}

		options = options[:0]
		for _, p := range beam {
			s := &scan{Region: r, kind: pageRegion, from: p.next.inRoom(r.Room), rules: rules}
			candidates = s.runPage(candidates[:0])
			options = p.extend(options, candidates, 0)
			if from, ok := s.variant(candidates); ok && !widthChanges {
				varied := &scan{Region: r, kind: pageRegion, from: from, rules: rules}
				candidates = varied.runPage(candidates[:0])
				options = p.extend(options, candidates, variantCost)
			}
		}
		if required != nil {
			options = slices.DeleteFunc(options, func(p path) bool { return p.end.key() != required[page].key })
			if len(options) == 0 {
				return nil
			}
		}
		beam, best = prune(options, beam[:0], best, width)
	}
	return best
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

// prune appends the options that are worth following to the beam, and returns it with the best complete path so far.
func prune(options []path, beam []*path, best *path, width int) ([]*path, *path) {
	least := slices.MinFunc(options, byCost).cost
	options = slices.DeleteFunc(options, func(p path) bool { return p.cost > least+hopelessLead })
	slices.SortStableFunc(options, byCost)
	for i := range options {
		option := &options[i]
		// Costs only grow, so an option that costs as much as a complete path cannot beat it.
		if len(beam) == width || best != nil && option.cost >= best.cost {
			break
		}
		option.next = option.end.nextCursor()
		switch {
		case option.next.done():
			best = new(*option)
		case !slices.ContainsFunc(beam, option.meets):
			beam = append(beam, new(*option))
		}
	}
	return beam, best
}

// meets reports whether two paths go on from the same position, so that only the cheaper need be followed.
func (p *path) meets(other *path) bool {
	a, b := &p.next, &other.next
	return a.galley == b.galley && a.index == b.index &&
		a.hasHeldOver() == b.hasHeldOver() && (a.rest == nil) == (b.rest == nil)
}

func byCost(a, b path) int { return cmp.Compare(a.cost, b.cost) }

// pages assembles the pages of a path.
func (p *path) pages() []Page {
	var pages []Page
	for ; p.previous != nil; p = p.previous {
		text := p.end.assemble()
		pages = append(pages, Page{Text: text, Margin: p.end.assembleMargin(text), key: p.end.key()})
	}
	slices.Reverse(pages)
	return pages
}
