package table

import (
	"cmp"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// columnNeeds is what a column's cells ask for, padding included.
type columnNeeds struct {
	frame.Widths
	// padding is as much as every cell has, and so the most that the column can give up.
	padding Pt
	// text is the width of all the cells together: the more there is, the more lines a narrow column costs.
	text Pt
	// tail is the room for the decimal signs and what follows them.
	tail Pt
}

// measureCells asks each cell for its widths.
func (t *Table) measureCells(g *grid) {
	t.job.Each(len(g.cells), func(i int) {
		c := &g.cells[i]
		var sign string
		if c.columns == 1 && c.isFlushRight && !g.isHeading(c) {
			sign = t.columns[c.column].sign
		}
		size := t.measureCell(c, sign)
		c.widths = size.Widths
		// More than a unit or a mark after the number makes it a phrase.
		const longestTail = 6
		if size.HasPoint && size.Max-size.BeforePoint < longestTail*c.em {
			c.isNumber = true
			c.tail = float32(size.Max - size.BeforePoint)
		}
	})
}

// measureCell looks for a decimal sign too, unless that is empty.
func (t *Table) measureCell(c *cell, sign string) (size inline.PhraseSize) {
	if c.isPhrase() {
		phrase := c.phrase()
		if size, ok := phrase.Measure(sign); ok {
			return size
		}
	}
	if t.flowOf(c) == nil {
		return size
	}
	c.dropPhrase()
	size.Widths = c.flow.Widths()
	if sign != "" {
		size.BeforePoint, size.HasPoint = c.flow.DecimalPoint(sign)
	}
	return size
}

// sidePadding returns a cell's padding on the left and the right.
func (p *panel) sidePadding(c *cell) (left, right Pt) {
	left, right = c.padding.Left, c.padding.Right
	if p.isFlush && c.column == 0 && !c.padded.Left {
		left = 0
	}
	if p.isFlush && c.endColumn() == len(p.columns) && !c.padded.Right {
		right = 0
	}
	return left, right
}

// measure returns the needs of the columns.
func (p *panel) measure() []columnNeeds {
	if p.needs != nil {
		return p.needs
	}
	if p == p.whole {
		p.measureCells(p.grid)
	}
	// The columns must hold the totals too, though the table may never break.
	grids := append([]*grid{p.grid}, p.sampleTotals()...)
	needs := make([]columnNeeds, len(p.columns))
	for i := range needs {
		needs[i].padding = frame.Unlimited
	}
	var spanning []*cell
	for _, g := range grids {
		for i := range g.cells {
			c := &g.cells[i]
			needs[c.column].tail = max(needs[c.column].tail, Pt(c.tail))
		}
	}
	for _, g := range grids {
		for i := range g.cells {
			if c := &g.cells[i]; c.columns > 1 {
				spanning = append(spanning, c)
			} else {
				needs[c.column].add(c, p.paddingWidth(c))
			}
		}
	}
	for i := range needs {
		needs[i].padding = min(needs[i].padding, needs[i].Min)
	}
	slices.SortStableFunc(spanning, func(a, b *cell) int { return cmp.Compare(a.columns, b.columns) })
	for _, c := range spanning {
		p.widenFor(c, needs[c.column:c.endColumn()])
	}
	p.needs = needs
	return needs
}

func (p *panel) paddingWidth(c *cell) Pt {
	left, right := p.sidePadding(c)
	return left + right
}

func (n *columnNeeds) add(c *cell, padding Pt) {
	widths := c.widths
	if c.isNumber {
		widths = widths.Plus(n.tail - Pt(c.tail))
	}
	n.Cover(widths.Plus(padding))
	n.padding = min(n.padding, padding)
	n.text += widths.Max
}

// widenFor gives what a spanning cell lacks to the most flexible of its columns.
func (p *panel) widenFor(c *cell, needs []columnNeeds) {
	columns := p.columns[c.column:c.endColumn()]
	lack := c.widths.Plus(p.paddingWidth(c))
	// Wider columns take more of it, having more use for the room.
	claim := func(i int) Pt { return needs[i].Max + p.style.Size }
	var most int
	var claims Pt
	for i, column := range columns {
		widths := needs[i].Widths
		if fixed := column.Width; !fixed.IsZero() && fixed.Percent == 0 {
			widths.Min = fixed.Resolve(p.style.Size, 0)
			widths.Max = widths.Min
		}
		lack.Number -= widths.Number
		lack.Min -= widths.Min
		lack.Max -= widths.Max
		if flexibility := column.flexibility(); flexibility > most {
			most = flexibility
			claims = claim(i)
		} else if flexibility == most {
			claims += claim(i)
		}
	}
	for i, column := range columns {
		n := &needs[i]
		share := claim(i) / claims
		if column.flexibility() == most {
			n.Number += max(lack.Number, 0) * share
			n.Min = max(n.Min+max(lack.Min, 0)*share, n.Number)
			n.Max = max(n.Max+max(lack.Max, 0)*share, n.Min)
			n.text += c.widths.Max * share
		}
	}
}

// The degrees of a column's flexibility, from the least.
const (
	fixedWidth = iota
	contentWidth
	fractionalWidth
)

func (c *column) flexibility() int {
	switch {
	case c.Fraction > 0:
		return fractionalWidth
	case c.Width.IsZero():
		return contentWidth
	default:
		return fixedWidth
	}
}

func (p *panel) widths() frame.Widths {
	var sum frame.Widths
	// No column wraps if a fraction is as wide as unit, and the table as wide as whole.
	var unit, fractions, whole Pt
	// wordRoom is what the columns without numbers need beside those with them.
	var wordRoom Pt
	for i, n := range p.measure() {
		switch c := p.columns[i]; {
		case c.Fraction > 0:
			unit = max(unit, n.Max/Pt(c.Fraction))
			fractions += Pt(c.Fraction)
			n.Max = 0
		case c.Width.Percent > 0:
			whole = max(whole, n.Max*100/Pt(c.Width.Percent))
			sum.Max += n.Max
		case !c.Width.IsZero():
			n.Min = max(c.Width.Resolve(p.style.Size, 0), n.Number)
			sum.Max += n.Min
		default:
			sum.Max += n.Max
		}
		sum.Min += n.Min
		if n.Number > 0 {
			sum.Number += n.Number
		} else {
			wordRoom += min(n.Min, ordinaryWord*p.style.Size)
		}
	}
	if sum.Number > 0 {
		sum.Number += wordRoom
	}
	sum.Max = max(sum.Max+unit*fractions, whole)
	return sum
}

// These are in ems.
const (
	// A word longer than longWord, such as an address, is cut before other columns are squeezed for it.
	longWord = 12
	// A column of entries shorter than shortEntry, such as dates, wraps last.
	shortEntry = 9
	// A column narrower than ordinaryWord has to cut many words.
	ordinaryWord = 5.5
)

const (
	// tightestPadding is the share of their padding that cells keep in a crowded table.
	tightestPadding = 0.5
	// fractionsReserve is the share of the room that fractional columns get before others stop wrapping.
	fractionsReserve = 0.4
)

// comfortableWidth is the least width at which a column looks as it should.
func (p *panel) comfortableWidth(index int, room Pt) Pt {
	n := &p.measure()[index]
	if c := p.columns[index]; c.flexibility() == fixedWidth {
		return max(c.Width.Resolve(p.style.Size, room), n.Number)
	}
	return max(n.Number, min(n.Min, longWord*p.style.Size), min(n.Max, shortEntry*p.style.Size))
}

// columnWidths divides some room among the columns. It also returns the share of their padding that cells
// keep, and whether fixed widths had to give way.
func (p *panel) columnWidths(room Pt) (widths []Pt, padding Pt, isNarrowed bool) {
	needs, em := slices.Clone(p.measure()), p.style.Size
	var wanted, slack, fixed, fractions Pt
	for i, c := range p.columns {
		wanted += p.comfortableWidth(i, room)
		if c.flexibility() == fixedWidth {
			fixed += c.Width.Resolve(em, room)
		} else {
			slack += needs[i].padding
		}
		fractions += Pt(max(c.Fraction, 0))
	}
	padding = 1
	if wanted > room && slack > 0 {
		padding = max(1-(wanted-room)/slack, tightestPadding)
	}
	for i := range needs {
		needs[i].Widths = needs[i].Plus(-needs[i].padding * (1 - padding))
	}

	// Each step meets a less urgent wish, for as long as the room lasts.
	s := widthSharer{widths: make([]Pt, len(needs)), room: room, columns: p.columns, needs: needs}
	asked := func(c *column) Pt { return c.Width.Resolve(em, room) }
	// A number is never broken, so even a column of fixed width grows for it. Every column needs room for a letter.
	s.grow(func(c *column, n *columnNeeds) (Pt, Pt) {
		letter := min(n.Min, n.padding*padding+em)
		if c.flexibility() == fixedWidth {
			letter = min(letter, asked(c))
		}
		return max(n.Number, letter), 1
	})
	s.grow(func(c *column, n *columnNeeds) (Pt, Pt) {
		if c.flexibility() == fixedWidth {
			return min(n.Min, longWord*em, asked(c)), 1
		}
		return min(n.Min, longWord*em), 1
	})
	fixedFit := s.growOnly(fixedWidth, func(c *column, _ *columnNeeds) (Pt, Pt) { return asked(c), asked(c) })
	isNarrowed = !fixedFit && fixed > room+frame.Slack
	floors := slices.Clone(s.widths)
	s.growFlexible(func(_ *column, n *columnNeeds) (Pt, Pt) { return min(n.Max, shortEntry*em), 1 })
	s.growFlexible(func(_ *column, n *columnNeeds) (Pt, Pt) { return n.Min, 1 })
	s.growOnly(fractionalWidth, func(c *column, n *columnNeeds) (Pt, Pt) {
		return min(n.Max, fractionsReserve*(room-fixed)*Pt(c.Fraction)/fractions), Pt(c.Fraction)
	})
	// Widths in proportion to the root of the text make the fewest lines.
	s.growOnly(contentWidth, func(_ *column, n *columnNeeds) (Pt, Pt) { return n.Max, Pt(math.Sqrt(float64(n.text))) })

	switch {
	case fractions > 0:
		for i, c := range p.columns {
			if c.Fraction > 0 {
				s.widths[i] = floors[i]
			}
		}
		s.growOnly(fractionalWidth, func(c *column, _ *columnNeeds) (Pt, Pt) { return room, Pt(c.Fraction) })
	case hasWidth(boxOf(p.node.Box)), p.isFollowed():
		s.growOnly(contentWidth, func(_ *column, n *columnNeeds) (Pt, Pt) { return room, n.Max })
		s.growOnly(fixedWidth, func(c *column, _ *columnNeeds) (Pt, Pt) { return room, asked(c) })
	}
	return s.widths, padding, isNarrowed
}

// widthSharer is the widths of columns as they grow to fill some room.
type widthSharer struct {
	widths  []Pt
	room    Pt
	columns []*column
	needs   []columnNeeds
}

// wish returns the width that a column would grow to, and its claim if there is too little room.
type wish func(*column, *columnNeeds) (target, weight Pt)

func (s *widthSharer) growOnly(flexibility int, w wish) bool {
	return s.grow(func(c *column, n *columnNeeds) (Pt, Pt) {
		if c.flexibility() != flexibility {
			return 0, 0
		}
		return w(c, n)
	})
}

func (s *widthSharer) growFlexible(w wish) {
	s.grow(func(c *column, n *columnNeeds) (Pt, Pt) {
		if c.flexibility() == fixedWidth {
			return 0, 0
		}
		return w(c, n)
	})
}

// grow reports whether every column reached its target. Otherwise they fill the room as water would:
// those that grew and are still short have widths in proportion to their weights.
func (s *widthSharer) grow(w wish) bool {
	const leastWeight, halvings = 1e-3, 60
	// A level is a width for each unit of weight.
	type claim struct{ target, weight Pt }
	claims := make([]claim, 0, 16)
	var low, high Pt
	for i, c := range s.columns {
		target, weight := w(c, &s.needs[i])
		claims = append(claims, claim{target, max(weight, leastWeight)})
		high = max(high, 2*target/claims[i].weight)
	}
	widthAt := func(i int, level Pt) Pt { return max(s.widths[i], min(claims[i].target, level*claims[i].weight)) }
	fits := func(level Pt) bool {
		var sum Pt
		for i := range claims {
			sum += widthAt(i, level)
		}
		return sum <= s.room+frame.Slack/100
	}
	// The highest level that fits is found by bisection.
	reached := fits(high)
	if reached {
		low = high
	}
	for i := 0; i < halvings && high-low > low*1e-9; i++ {
		if middle := (low + high) / 2; fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	for i := range claims {
		s.widths[i] = widthAt(i, low)
	}
	return reached
}
