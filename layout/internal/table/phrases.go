package table

import "github.com/kitty-typeset/kitty/layout/display"

// phraseSeries is consecutive cells that each show a phrase on its row's baseline, or nothing, as most cells of a long
// table do. A page holds them as one thing, and works their places out when it is painted.
type phraseSeries struct {
	*rowLayout
	// from and to index the cells.
	from, to int32
	// tops has those of the rows from firstRow on, below top. width is that of the fragment.
	firstRow   int
	tops       []Pt
	top, width Pt
}

// Draw paints the phrases in a fragment that has its corner at a point.
func (s *phraseSeries) Draw(list *display.List, x, y Pt) {
	for i := s.from; i < s.to; i++ {
		if c := &s.cells[i]; c.isPhrase() {
			depth := s.top + (s.tops[int(c.row)-s.firstRow] + s.contentTop(int(i)))
			c.Draw(list, x+s.leftOfPhrase(c, s.width), y+depth)
		}
	}
}

// isInSeries reports whether a cell of a run is shown just where a phraseSeries would put it.
func (p *rowRun) isInSeries(shown *shownCell) bool {
	if !shown.isWhole || shown.frame != nil || p.isRepeat || shown.isRepeat || shown.isCopy {
		return false
	}
	return shown.y == p.tops[int(shown.row)-p.first]+p.contentTop(int(shown.index))
}

// leftOfContent returns where a cell's content starts in a fragment of some width, and its measure.
func (g *geometry) leftOfContent(c *cell, width Pt) (x, measure Pt) {
	x, measure = g.inside(c)
	if g.style.RightToLeft {
		x = width - x - measure - g.afterNumber(c)
	}
	return x, measure
}

// leftOfPhrase returns where a cell's phrase starts, once it is aligned.
func (g *geometry) leftOfPhrase(c *cell, width Pt) Pt {
	x, measure := g.leftOfContent(c, width)
	phrase := c.phrase()
	return x + phrase.Indent(measure)
}

// countParts returns about how many things a frame will hold for the cells of a run.
func (p *rowRun) countParts() int {
	if p.isRepeat {
		return len(p.shown)
	}
	count := 1
	for i := range p.shown {
		if p.shown[i].frame != nil {
			count += 2 // It parts one series from the next.
		}
	}
	return min(count, len(p.shown))
}
