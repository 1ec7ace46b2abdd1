// Package geometry checks finished pages for text that runs off the paper, lies over other text, or is clipped away.
// It sees them as an output does, through a display list, and knows nothing of how they were laid out.
//
// A page is first asked only for the bounds of its passages, which on most pages neither meet nor leave the paper.
// Only the passages whose bounds do are then painted, and judged by the ink of their glyphs.
package geometry

import (
	"cmp"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Pt is a length in points.
type Pt = display.Pt

const (
	// mostFaults is for one page. One misplaced block can cover every line, and a few are enough to find it.
	mostFaults = 5
	// touching is how far bounds may meet through rounding alone.
	touching Pt = 0.05
	// edgeTolerance is how far a glyph may pass the edge of the paper and still be read.
	edgeTolerance Pt = 1
)

// Fault is a diagnostic with what makes it the same fault as one on another page.
type Fault struct {
	*diag.Diagnostic
	Key Key
}

// Key is the source of the text at fault, and what is wrong with it.
type Key struct {
	pos  diag.Pos
	kind faultKind
}

type faultKind uint8

const (
	offPaper faultKind = iota
	overlapping
	cutOff
)

// checker holds the memory for checking a page, which serves again for the next.
type checker struct {
	// pageList has the page's passages, and passageList the glyphs of one of them.
	pageList, passageList display.List
	passages              []passage
	// byTop has the passages from the top of the page down.
	byTop []extent

	paper  display.Rect
	number int
	faults []Fault
}

// passage is a display.Passage on the page.
type passage struct {
	*display.Passage
	within *groupEffect
	// glyphs and inked are found only when needed. The latter holds them all.
	glyphs []glyph
	inked  extent
	isRead bool
}

// extent is an upright rectangle on the page. It may stand for the passage at an index.
type extent struct {
	left, top, right, bottom Pt
	index                    int
}

func extentOf(r display.Rect) extent {
	return extent{left: r.X, top: r.Y, right: r.X + r.Width, bottom: r.Y + r.Height}
}

func (e *extent) meets(other *extent) bool {
	return e.left+touching < other.right && other.left+touching < e.right &&
		e.top+touching < other.bottom && other.top+touching < e.bottom
}

func (e *extent) holds(x, y Pt) bool {
	return e.left-touching <= x && x <= e.right+touching && e.top-touching <= y && y <= e.bottom+touching
}

func (e *extent) centre() (x, y Pt) { return (e.left + e.right) / 2, (e.top + e.bottom) / 2 }

func (e *extent) leaves(paper display.Rect) bool {
	return e.left < -edgeTolerance || e.right > paper.Width+edgeTolerance ||
		e.top < -edgeTolerance || e.bottom > paper.Height+edgeTolerance
}

var checkers = sync.Pool{New: func() any { return new(checker) }}

// Check returns the faults of a page, which is the document's page of that number, counted from 1.
// It calls poll often, so that the caller can end a long check. Pages may be checked at once.
func Check(page *display.Page, number int, poll func()) []Fault {
	c := checkers.Get().(*checker)
	c.paper = display.Rect{Width: page.Width, Height: page.Height}
	c.number = number
	c.faults = nil

	c.findPassages(page.Content)
	c.checkEdges()
	c.checkOverlaps(poll)

	faults := c.faults
	c.release()
	return faults
}

// release returns the checker to the pool, which must not keep the document alive.
func (c *checker) release() {
	clear(c.passages)
	clear(c.pageList.Passages)
	clear(c.pageList.Tags)
	checkers.Put(c)
}

func (c *checker) findPassages(content display.Painter) {
	c.pageList.Reset()
	c.pageList.Detail = display.PassagesOnly
	content.Paint(&c.pageList)

	c.passages = c.passages[:0]
	c.byTop = c.byTop[:0]
	groups := groupWalker{list: &c.pageList, current: &onPage}
	for i := range c.pageList.Passages {
		p := &c.pageList.Passages[i]
		within := groups.advanceTo(p.OpsBefore)
		if within.isCropped && !within.isHidden {
			c.checkCropping(p, within)
		}
		bounds, isSeen := within.show(p.Bounds)
		if !isSeen {
			continue
		}
		bounds.index = len(c.passages)
		c.passages = append(c.passages, passage{Passage: p, within: within})
		c.byTop = append(c.byTop, bounds)
	}
	slices.SortFunc(c.byTop, func(a, b extent) int {
		if a.top != b.top {
			return cmp.Compare(a.top, b.top)
		}
		return a.index - b.index
	})
}

// checkCropping reports a passage of which a box's clip leaves no glyph.
func (c *checker) checkCropping(p *display.Passage, within *groupEffect) {
	unclipped := &groupEffect{toPage: within.toPage}
	bounds, _ := unclipped.show(p.Bounds)
	isWithin := within.clip.holds(bounds.left, bounds.top) && within.clip.holds(bounds.right, bounds.bottom)
	if isWithin || len(c.faults) >= mostFaults {
		return
	}
	whole := &passage{Passage: p, within: unclipped}
	c.readGlyphs(whole)
	isSeen := func(g glyph) bool { return within.clip.holds(g.bounds.centre()) }
	if len(whole.glyphs) > 0 && !slices.ContainsFunc(whole.glyphs, isSeen) {
		c.reportCutOff(whole)
	}
}

func (c *checker) checkEdges() {
	for i := range c.byTop {
		bounds := &c.byTop[i]
		if !bounds.leaves(c.paper) || len(c.faults) >= mostFaults {
			continue
		}
		p := c.withGlyphs(bounds.index)
		for j := range p.glyphs {
			if p.glyphs[j].leaves(c.paper) {
				c.reportOffPaper(p, j)
				break
			}
		}
	}
}

// checkOverlaps sweeps down the page, and compares each passage with those that start before it ends.
func (c *checker) checkOverlaps(poll func()) {
	c.byTop = slices.DeleteFunc(c.byTop, func(e extent) bool { return c.passages[e.index].IsStyled })
	for i := range c.byTop {
		upper := &c.byTop[i]
		for j := i + 1; j < len(c.byTop) && c.byTop[j].top+touching < upper.bottom; j++ {
			lower := &c.byTop[j]
			if !upper.meets(lower) {
				continue
			}
			if len(c.faults) >= mostFaults {
				return
			}
			poll()
			c.compare(min(upper.index, lower.index), max(upper.index, lower.index))
		}
	}
}

// compare reports the first place at which the glyphs of a passage lie over those of one that was painted earlier.
func (c *checker) compare(earlier, later int) {
	if whole := c.passages[earlier].Whole; whole != nil && whole == c.passages[later].Whole {
		return
	}
	under, over := c.withGlyphs(earlier), c.withGlyphs(later)
	for i := range over.glyphs {
		if !over.glyphs[i].bounds.meets(&under.inked) {
			continue
		}
		for j := range under.glyphs {
			if over.glyphs[i].collidesWith(&under.glyphs[j]) {
				c.reportOverlap(over, i, under, j)
				return
			}
		}
	}
}
