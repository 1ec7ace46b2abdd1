package table

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// This file gives the columns their widths under the CSS model. It follows CSS Tables 3, and browsers where that is
// silent.

// cssColumn is what a column or a cell asks for, with its padding and borders.
type cssColumn struct {
	min, max Pt
	// percent is its share of the table, or 0. In the fixed layout, extra is added to that.
	percent, extra Pt
	// isConstrained says that max is a width that was given.
	isConstrained bool
	// isUsed is false for a column in which no cell starts, and which has no width. It takes no room, nor any spacing.
	isUsed bool
}

func (c *cssColumn) isAutomatic() bool { return c.isUsed && c.percent == 0 && !c.isConstrained }
func (c *cssColumn) hasLength() bool   { return c.percent == 0 && c.isConstrained }
func (c *cssColumn) hasPercent() bool  { return c.percent > 0 }

// askedBy returns what a box asks for, given the widths of its content and what its padding and borders take.
func askedBy(box *content.Box, em Pt, inner frame.Widths, edges Pt) cssColumn {
	sizes := box.Sizes()
	outer := func(d content.Dimension) (Pt, bool) {
		width := d.Length.Resolve(em, 0)
		if !sizes.BorderBox {
			width += edges
		}
		return max(width, edges), d.Kind == content.Exact && d.Length.Percent == 0
	}
	c := cssColumn{min: inner.Min + edges, max: inner.Max + edges, isUsed: true}
	if width, ok := outer(sizes.Width); ok {
		c.max = width
		c.isConstrained = true
	} else if sizes.Width.Kind == content.Exact {
		c.percent = Pt(sizes.Width.Length.Percent)
		if !sizes.BorderBox {
			c.extra = edges
		}
	} else if !box.Width.IsZero() {
		c.percent = Pt(box.Width.Percent)
		c.max = box.Width.Resolve(em, 0)
		c.isConstrained = c.percent == 0
	}
	if most, ok := outer(sizes.MaxWidth); ok {
		c.min = min(c.min, most)
		c.max = min(c.max, most)
	}
	if least, ok := outer(sizes.MinWidth); ok {
		c.min = max(c.min, least)
	}
	c.max = max(c.max, c.min)
	return c
}

// cover makes a column hold a cell. A width that is given counts for more than content that could wrap.
func (c *cssColumn) cover(cell cssColumn) {
	switch {
	case c.isConstrained == cell.isConstrained:
		c.max = max(c.max, cell.max)
	case c.isConstrained:
		c.max = max(c.max, cell.min)
	default:
		c.max = max(c.min, cell.max)
	}
	c.min = max(c.min, cell.min)
	c.isConstrained = c.isConstrained || cell.isConstrained
	if cell.percent > c.percent {
		c.percent, c.extra = cell.percent, cell.extra
	}
	c.isUsed = true
}

// cssColumns returns what the columns ask for.
func (t *Table) cssColumns() []cssColumn {
	css, g := t.css, t.whole.grid
	if css.needs != nil {
		return css.needs
	}
	t.measureCells(g)
	columns := t.declaredWidths()
	cells := g.cells
	if css.isFixed {
		_, end := g.cellsOf(0)
		cells = cells[:end]
	}
	var spanning []*cell
	for i := range cells {
		c := &cells[i]
		column := &columns[c.column]
		switch {
		case c.columns > 1:
			column.isUsed = true
			spanning = append(spanning, c)
		case !css.isFixed || column.isAutomatic():
			column.cover(t.askedByCell(c))
		}
	}
	slices.SortStableFunc(spanning, func(a, b *cell) int { return cmp.Compare(a.columns, b.columns) })
	for _, c := range spanning {
		t.job.Check()
		t.spread(t.askedByCell(c), columns[c.column:c.endColumn()])
	}
	left := Pt(100)
	for i := 0; i < len(columns) && !css.isFixed; i++ {
		columns[i].percent = min(columns[i].percent, left)
		left -= columns[i].percent
	}
	css.needs = columns
	return columns
}

// declaredWidths returns what the columns ask for by themselves.
func (t *Table) declaredWidths() []cssColumn {
	columns := make([]cssColumn, len(t.columns))
	for i, c := range t.columns {
		columns[i].isUsed = t.css.isFixed
		if !c.Width.IsZero() {
			columns[i] = askedBy(&content.Box{Width: c.Width}, t.style.Size, frame.Widths{}, 0)
		}
	}
	for _, box := range t.css.columnBoxes {
		asked := askedBy(box.Box, t.style.Size, frame.Widths{}, 0)
		for i := box.start; i < min(box.end, len(columns)) && (!asked.isAutomatic() || asked.min > 0); i++ {
			columns[i] = asked
		}
	}
	return columns
}

func (t *Table) askedByCell(c *cell) cssColumn {
	edges := c.padding.Left + c.padding.Right
	if !t.css.isFixed {
		return askedBy(c.box, c.em, c.widths, edges)
	}
	asked := askedBy(c.box, c.em, frame.Widths{}, edges)
	asked.min = 0
	return asked
}

// spread shares what a spanning cell asks for among its columns.
func (t *Table) spread(asked cssColumn, columns []cssColumn) {
	spacing := t.css.spacing.across * Pt(countUsed(columns)-1)
	asked.min = max(asked.min-spacing, 0)
	asked.max = max(asked.max-spacing, 0)
	if t.css.isFixed {
		count := Pt(len(columns))
		for i := range columns {
			if columns[i].isAutomatic() && !asked.isAutomatic() {
				columns[i].max = asked.max / count
				columns[i].percent = asked.percent / count
				columns[i].isConstrained = asked.isConstrained
			}
		}
		return
	}
	surplus := asked.percent
	for i := range columns {
		surplus -= columns[i].percent
	}
	if surplus > 0 {
		percents := make([]Pt, len(columns))
		lacksPercent := func(c *cssColumn) bool { return c.isUsed && !c.hasPercent() }
		share(surplus, columns, percents, lacksPercent, widestOf)
		for i := range columns {
			columns[i].percent += percents[i]
		}
	}
	for i, width := range automaticWidths(asked.min, columns, true) {
		columns[i].min = max(columns[i].min, width)
		columns[i].max = max(columns[i].max, width)
	}
	for i, width := range automaticWidths(asked.max, columns, asked.isConstrained) {
		columns[i].max = max(columns[i].max, width)
	}
}

func countUsed(columns []cssColumn) (count int) {
	for i := range columns {
		if columns[i].isUsed {
			count++
		}
	}
	return count
}

func widestOf(c *cssColumn) Pt { return c.max }

// share adds an amount to the widths of the columns that pass a test, by their weights, or equally if they have none.
// It reports false if there is no such column.
func share(amount Pt, columns []cssColumn, widths []Pt, takes func(*cssColumn) bool, weight func(*cssColumn) Pt) bool {
	var count, sum Pt
	for i := range columns {
		if takes(&columns[i]) {
			count++
			sum += weight(&columns[i])
		}
	}
	for i := range columns {
		switch {
		case !takes(&columns[i]):
		case sum > 0:
			widths[i] += amount * weight(&columns[i]) / sum
		default:
			widths[i] += amount / count
		}
	}
	return count > 0
}

// automaticWidths divides a width among columns. It tries four guesses, each of which grants more than the last, and
// goes part of the way from the last that fits to the next. With stretchesLengths, what is left over after all four may
// go to columns whose width was given.
func automaticWidths(width Pt, columns []cssColumn, stretchesLengths bool) []Pt {
	const least, percentages, lengths, most = 0, 1, 2, 3
	guess := func(c *cssColumn, stage int) Pt {
		switch {
		case c.hasPercent() && stage >= percentages:
			return max(c.min, width*c.percent/100)
		case c.hasLength() && stage >= lengths, c.isAutomatic() && stage == most:
			return c.max
		default:
			return c.min
		}
	}
	widths := make([]Pt, len(columns))
	var granted Pt
	for stage := least; stage <= most; stage++ {
		var sum Pt
		for i := range columns {
			sum += guess(&columns[i], stage)
		}
		part := Pt(1)
		if stage > least && sum > width && sum > granted {
			part = max(width-granted, 0) / (sum - granted)
		}
		for i := range columns {
			widths[i] += (guess(&columns[i], stage) - widths[i]) * part
		}
		if sum >= width {
			return widths
		}
		granted = sum
	}
	excess := width - granted
	switch {
	case share(excess, columns, widths, (*cssColumn).isAutomatic, widestOf):
	case stretchesLengths && share(excess, columns, widths, (*cssColumn).hasLength, widestOf):
	default:
		share(excess, columns, widths, (*cssColumn).hasPercent, func(c *cssColumn) Pt { return c.percent })
	}
	return widths
}

// fixedWidths divides a width among columns whatever their content: first the lengths, then the percentages as far as
// they fit, and the rest equally among the others. If there are none, those that have a width grow.
func fixedWidths(width Pt, columns []cssColumn) []Pt {
	widths := make([]Pt, len(columns))
	ofPercent := func(c *cssColumn) Pt { return width*c.percent/100 + c.extra }
	var lengths, percentages Pt
	for i := range columns {
		if c := &columns[i]; c.hasPercent() {
			percentages += ofPercent(c)
		} else if c.hasLength() {
			widths[i] = c.max
			lengths += c.max
		}
	}
	percentages = min(percentages, max(width-lengths, 0))
	share(percentages, columns, widths, (*cssColumn).hasPercent, ofPercent)
	excess := max(width-lengths-percentages, 0)
	switch {
	case share(excess, columns, widths, (*cssColumn).isAutomatic, func(*cssColumn) Pt { return 1 }):
	case lengths > 0 || percentages == 0:
		share(excess, columns, widths, (*cssColumn).hasLength, widestOf)
	default:
		share(excess, columns, widths, (*cssColumn).hasPercent, ofPercent)
	}
	return widths
}

// besideColumns is what the table's border, padding and spacing take of its width.
func (t *Table) besideColumns() Pt {
	width := t.css.inset.Left + t.css.inset.Right
	if count := countUsed(t.cssColumns()); count > 0 {
		width += t.css.spacing.across * Pt(count+1)
	}
	return width
}

// widestTable is what a table asks for if its percentages leave nothing for its other columns.
const widestTable Pt = 750_000

// cssWidths returns the range of the table's widths.
func (t *Table) cssWidths() (widths frame.Widths) {
	var percents, withoutPercent, forPercents Pt
	for _, c := range t.cssColumns() {
		widths.Min += c.min
		if t.css.isFixed && c.hasLength() {
			widths.Min += c.max - c.min
		}
		widths.Max += c.max
		percents += c.percent
		if c.hasPercent() {
			forPercents = max(forPercents, c.max*100/c.percent)
		} else {
			withoutPercent += c.max
		}
	}
	hasPercentWidth := t.css.box.Sizes().Width.Length.Percent != 0
	switch {
	case t.css.isFixed && hasPercentWidth:
		widths.Max = widestTable
	case t.css.isFixed, hasPercentWidth, t.css.asksModestly, percents == 0:
		// A width that is given needs no guess, and one that is a percentage must not hold its container open.
	case percents < 100:
		widths.Max = max(widths.Max, forPercents, withoutPercent*100/(100-percents))
	case withoutPercent > 0:
		widths.Max = widestTable
	default:
		widths.Max = max(widths.Max, forPercents)
	}
	widths.Max = max(min(widths.Max, widestTable), widths.Min)
	return widths.Plus(t.besideColumns())
}

// cssGeometry returns the places of the columns in a table of some width. Each edge but the first follows a spacing.
func (p *panel) cssGeometry(room Pt) *geometry {
	css, columns := p.css, p.cssColumns()
	g := &geometry{panel: p, edges: make([]Pt, len(columns)+1), padding: 1, width: max(room, p.cssWidths().Min)}
	var widths []Pt
	forColumns := g.width - p.besideColumns()
	if css.isFixed {
		widths = fixedWidths(forColumns, columns)
	} else {
		widths = automaticWidths(forColumns, columns, true)
	}
	g.edges[0] = css.inset.Left + css.spacing.across
	for i, width := range widths {
		g.edges[i+1] = g.edges[i]
		if columns[i].isUsed {
			g.edges[i+1] += width + css.spacing.across
		}
	}
	return g
}

// across returns the place of the columns from start up to end, under the CSS model.
func (g *geometry) across(start, end int) (x, width Pt) {
	end = min(end, len(g.columns))
	start = min(start, end)
	return g.edges[start], max(g.edges[end]-g.edges[start]-g.css.spacing.across, 0)
}
