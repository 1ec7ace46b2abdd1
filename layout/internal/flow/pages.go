package flow

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Break ends a page or a column.
type Break struct {
	sizeless
	content.PageBreak
	// Resumes is true if it only returns to the master of earlier pages.
	Resumes bool
}

func (b *Break) opens() bool {
	return b.Opens || b.Master != nil || b.Restart.IsSet || b.To == content.NextRecto || b.To == content.NextVerso
}

func (b *Break) stack(k *stacker) {
	// One that opens has made a chapter already.
	if !b.opens() && (k.begun || k.overlaid) {
		k.finishPage()
		k.cost, k.trim = forcedCost, true
	}
}

// Chapter is a stretch of a flow that is paged by itself.
type Chapter struct {
	// Breaks are those that lead to it, with nothing printed between them.
	Breaks []*Break
	Flow   *Flow
}

// Chapters divides a flow at the breaks that open. There is always at least one.
func (f *Flow) Chapters() []Chapter {
	var chapters []Chapter
	var breaks []*Break
	start, lastStart := 0, 0
	// Without this, each of many breaks in a row would look back over all the others.
	mayShow := false
	for i, e := range f.elements {
		b, ok := e.part.(*Break)
		if !ok || !b.opens() {
			mayShow = mayShow || e.mayShow()
			continue
		}
		if mayShow {
			if solid := endOfSolid(f.elements[start:i]); solid > 0 {
				chapters = append(chapters, Chapter{breaks, &Flow{job: f.job, elements: f.elements[start : start+solid]}})
				breaks, lastStart, start = nil, start, start+solid
			}
		}
		breaks, mayShow = append(breaks, b), false
	}
	if len(chapters) > 0 && endOfSolid(f.elements[start:]) == 0 {
		chapters[len(chapters)-1].Flow.elements = f.elements[lastStart:]
		return chapters
	}
	return append(chapters, Chapter{breaks, &Flow{job: f.job, elements: f.elements[start:]}})
}

// EndsWithBreakToRecto reports whether a break to a recto follows the last thing that shows.
func (f *Flow) EndsWithBreakToRecto() bool {
	for _, e := range slices.Backward(f.elements) {
		b, isBreak := e.part.(*Break)
		if isBreak && b.To == content.NextRecto {
			return true
		}
		// A break before the end of some pages is their own start, and they are empty.
		if isBreak && b.Resumes || e.mayShow() {
			break
		}
	}
	return false
}

// PageRules is the text area of a chapter's pages, and how to fill it.
type PageRules struct {
	// First is the area of the chapter's first page, and Rest that of the others.
	First, Rest frame.Room
	// Leading is that of the body text, in which wasted space is counted.
	Leading     Pt
	Grid        Pt
	FlushBottom bool

	// NoteSeparator may be nil.
	NoteSeparator *Flow
	NoteGap       Pt
	// MarginNoteWidth is 0 to set margin notes as footnotes.
	MarginNoteWidth Pt
}

// Room is what the first page's content is laid out for.
func (p *PageRules) Room() frame.Room { return frame.Room{Width: p.First.Width, Full: p.Rest.Full} }

func (p *PageRules) separatorHeight(room frame.Room) Pt {
	if p.NoteSeparator == nil {
		return p.Leading
	}
	above, below := p.NoteSeparator.Margins(room)
	return above + p.NoteSeparator.Whole(room).Height + below
}

// Page is what a flow puts on one page.
type Page struct {
	Text *frame.Frame
	// Margin holds the margin notes, if there are any.
	Margin *frame.Frame
	cut    cut
}

// path is a way to fill the pages so far.
type path struct {
	previous *path
	ending   ending
	next     cursor
	cost     float64
}

const (
	// beamWidth is how many ways of filling the pages so far are followed at once. They differ by a
	// line or two, and soon meet again at a heading or a short page.
	beamWidth = 6
	// hopeless is the lead in cost beyond which a way is dropped: about six empty lines.
	hopeless = 4000
	// scratchPerPage is a round figure for the bytes that those ways take.
	scratchPerPage = 4 << 10
)

// Paginate cuts the flow into the pages that cost least together. It gives up, and reports false,
// if they would be more than most. If the flow has the pages before, with other page numbers in its text,
// it is cut at the same places, so long as they cost the same.
func (f *Flow) Paginate(rules *PageRules, most int, before []Page) ([]Page, bool) {
	start := f.start(rules.Room())
	if before != nil {
		if pages, ok := start.paginate(rules, min(most, len(before)), before); ok {
			return pages, true
		}
	}
	return start.paginate(rules, most, nil)
}

// cut is what tells one ending of a page from the others.
type cut struct {
	slices, floats int
	notes          [noteAreas]int
	cost           float64
}

func (e *ending) cut() cut { return cut{e.sliceCount, e.floatCount, e.noteCount, e.cost} }

func (c cursor) paginate(rules *PageRules, most int, like []Page) ([]Page, bool) {
	beam := []*path{{next: c}}
	var best *path
	var endings []ending
	var options []path
	for count := 0; len(beam) > 0 && count < most; count++ {
		c.galley.flow.job.Borrow(scratchPerPage*count, diag.Pos{})
		r := Region{Room: rules.Rest, Height: rules.Rest.Full, Grid: rules.Grid, Flush: rules.FlushBottom, Force: true}
		if count == 0 {
			r.Room, r.Height = rules.Room(), rules.First.Full
		}
		options = options[:0]
		widthChanges := count == 0 && rules.First.Width != rules.Rest.Width
		for _, p := range beam {
			s := &scan{Region: r, from: p.next.at(r.Room), takesFloats: true, page: rules}
			endings = s.runPage(endings[:0])
			options = p.extend(options, endings, 0)
			if from, ok := s.detour(endings); ok && !widthChanges {
				endings = (&scan{Region: r, from: from, takesFloats: true, page: rules}).runPage(endings[:0])
				options = p.extend(options, endings, detourCost)
			}
		}
		if like != nil {
			if options = slices.DeleteFunc(options, func(p path) bool { return p.ending.cut() != like[count].cut }); len(options) == 0 {
				return nil, false
			}
		}
		width := beamWidth
		if widthChanges {
			width = 1 // Each way would need a galley of its own.
		}
		beam, best = narrow(options, beam[:0], best, width)
	}
	if best == nil {
		return nil, false
	}
	var pages []Page
	for p := best; p.previous != nil; p = p.previous {
		text := p.ending.assemble()
		pages = append(pages, Page{text, p.ending.assembleMargin(text), p.ending.cut()})
	}
	slices.Reverse(pages)
	return pages, true
}

func (s *scan) runPage(buffer []ending) []ending {
	endings := s.run(buffer)
	if endings[0].desperate && s.Height < s.Full {
		// What does not fit a short first page may fit the next.
		return append(endings[:0], ending{scan: s})
	}
	return endings
}

// extend appends a path for each way to end the next page.
func (p *path) extend(options []path, endings []ending, extraCost float64) []path {
	for _, e := range slices.Backward(endings) {
		options = append(options, path{previous: p, ending: e, cost: p.cost + e.cost + extraCost})
		if e.last && e.cost == 0 {
			break
		}
	}
	return options
}

// narrow picks the options worth following, and the best that is complete.
func narrow(options []path, beam []*path, best *path, width int) ([]*path, *path) {
	least := slices.MinFunc(options, byCost).cost
	options = slices.DeleteFunc(options, func(p path) bool { return p.cost > least+hopeless })
	slices.SortStableFunc(options, byCost)
	for i := range options {
		option := &options[i]
		if len(beam) == width || best != nil && option.cost >= best.cost {
			break
		}
		option.next = option.ending.cursor()
		next := &option.next
		same := func(p *path) bool {
			return p.next.galley == next.galley && p.next.index == next.index && p.next.owes() == next.owes() && (p.next.rest == nil) == (next.rest == nil)
		}
		switch {
		case next.done():
			best = new(*option)
		case !slices.ContainsFunc(beam, same):
			beam = append(beam, new(*option))
		}
	}
	return beam, best
}

func byCost(a, b path) int { return cmp.Compare(a.cost, b.cost) }
