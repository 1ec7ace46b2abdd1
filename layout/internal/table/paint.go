package table

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// canvas is the rows and cells of a fragment in one sequence, whichever runs they come from.
type canvas struct {
	*geometry
	frame *frame.Frame
	// bands has each row, and a last one without a row for the bottom rule.
	bands []band
	// decorated holds the cells that do more than show their content: they span, or have a fill or a border.
	decorated []area
}

// band is a row with the gap above it.
type band struct {
	*row
	rowGap
	// y is the top of the gap's rule.
	y         Pt
	isStriped bool
}

// area is a cell from the band top up to the band bottom.
type area struct {
	*cell
	top, bottom int
	fill        content.Opt[display.Color]
}

func (f *fragment) paint(width Pt) *frame.Frame {
	if f.css != nil {
		return f.paintByCSS()
	}
	c := &canvas{geometry: f.geometry, frame: &frame.Frame{Width: width}}
	var y Pt
	rows, cells := 1, 0
	for _, p := range f.runs {
		rows += len(p.tops)
		cells += p.countParts()
	}
	c.bands = make([]band, 0, rows)
	const usualRules = 8
	c.frame.Reserve(cells + usualRules)
	if f.caption != nil {
		c.frame.Place(0, 0, f.caption)
		y = f.caption.Height
	}

	tops := make([]Pt, len(f.runs))
	var upper *row
	for i, p := range f.runs {
		tops[i] = y + f.rules.between(upper, p.firstRow()).height()
		c.addRun(p, tops[i], upper)
		y = tops[i] + p.height()
		upper = p.lastRow()
	}
	last := f.rules.between(upper, nil)
	c.bands = append(c.bands, band{rowGap: last, y: y + last.above})
	c.frame.Height = y + last.height()

	c.paintFills()
	for i, p := range f.runs {
		c.paintContent(p, tops[i])
	}
	c.paintRules()
	return c.frame
}

func (c *canvas) addRun(p *rowRun, top Pt, upper *row) {
	offset := len(c.bands) - p.first
	for i := range p.tops {
		r := &p.rows[p.first+i]
		j := c.rules.between(upper, r)
		isStriped := r.part == content.TableBody && p.grid == c.grid
		c.bands = append(c.bands, band{r, j, top + p.tops[i] - j.below - j.thickness, isStriped})
		upper = r
	}
	for _, shown := range p.shown {
		if cell := shown.cell; cell.rows > 1 || cell.columns > 1 || cell.fill.IsSet ||
			cell.border != (content.Sides[stroke]{}) {
			a := area{cell, max(int(cell.row), p.first) + offset, min(cell.lastRow(), p.last()) + offset + 1, cell.fill}
			if cell.rows > 1 {
				a.fill = cmp.Or(a.fill, p.rows[cell.row].fill)
			}
			c.decorated = append(c.decorated, a)
		}
	}
}

func (c *canvas) paintContent(p *rowRun, top Pt) {
	// series is nil unless the last cell has joined one.
	var series *phraseSeries
	for i := range p.shown {
		shown := &p.shown[i]
		y := top + shown.y
		isOneLine := shown.frame == nil && shown.isWhole && shown.isPhrase()
		if isOneLine {
			c.frame.Baseline = cmp.Or(c.frame.Baseline, y+shown.baseline)
			c.frame.Lines++
		}
		switch {
		case !p.isInSeries(shown):
			series = nil
			c.paintCell(shown, y, p.isRepeat || shown.isRepeat || shown.isCopy)
		case series != nil && series.to == shown.index:
			series.to++
		case isOneLine:
			series = &phraseSeries{
				rowLayout: p.rowLayout, from: shown.index, to: shown.index + 1,
				firstRow: p.first, tops: p.tops, top: top, width: c.frame.Width,
			}
			c.frame.Add(0, 0, series)
		}
	}
}

// paintCell adds what a cell shows by itself, at a depth.
func (c *canvas) paintCell(shown *shownCell, y Pt, isRepeat bool) {
	x, _ := c.leftOfContent(shown.cell, c.frame.Width)
	switch {
	case shown.frame != nil && isRepeat:
		c.frame.Place(x, y, shown.frame.Repeat())
	case shown.frame != nil:
		c.frame.Place(x, y, shown.frame)
	case shown.isWhole && shown.isPhrase():
		var text frame.Drawable = shown.cell
		if isRepeat {
			text = frame.Sealed{What: text}
		}
		c.frame.Add(c.leftOfPhrase(shown.cell, c.frame.Width), y, text)
	}
}

// fill colours the area between two column edges and two bands, with the rules on both.
func (c *canvas) fill(left, right, top, bottom int, color content.Opt[display.Color]) {
	if color.IsSet {
		c.paintRect(c.rect(left, right, top, bottom), color.Value)
	}
}

// paintRect mirrors the table for text that runs to the left.
func (c *canvas) paintRect(r display.Rect, color display.Color) {
	if c.style.RightToLeft {
		r.X = c.frame.Width - r.X - r.Width
	}
	c.frame.Fill(r, color)
}

func (c *canvas) rect(left, right, top, bottom int) display.Rect {
	y, below := c.bands[top].y, &c.bands[bottom]
	return display.Rect{
		X: c.edges[left], Y: y, Width: c.edges[right] - c.edges[left], Height: below.y + below.thickness - y,
	}
}

func (c *canvas) paintFills() {
	columns, rows := len(c.columns), len(c.bands)-1
	c.fill(0, columns, 0, rows, boxOf(c.node.Box).Fill)
	for top, stripes := 0, c.node.Stripes; top < rows && len(stripes) > 0; top++ {
		if b := &c.bands[top]; b.isStriped {
			start := top
			for c.bands[top+1].isStriped && c.bands[top+1].joined {
				top++
			}
			c.fill(0, columns, start, top+1, stripes[int(b.stripe-c.rows[c.head].stripe)%len(stripes)])
		}
	}
	for i, column := range c.columns {
		c.fill(i, i+1, 0, rows, column.Fill)
	}
	c.eachUnspanned(func(index, left, right int) {
		if index < rows {
			c.fill(left, right, index, index+1, c.bands[index].fill)
		}
	})
	for _, a := range c.decorated {
		c.fill(int(a.column), a.endColumn(), a.top, a.bottom, a.fill)
	}
}

// eachUnspanned calls yield for each range of columns in which no cell reaches into a band from above.
func (c *canvas) eachUnspanned(yield func(band, left, right int)) {
	var crossing []area
	waiting := c.decorated
	for index := range c.bands {
		crossing = slices.DeleteFunc(crossing, func(a area) bool { return a.bottom <= index })
		left := 0
		for _, a := range crossing {
			if int(a.column) > left {
				yield(index, left, int(a.column))
			}
			left = a.endColumn()
		}
		if left < len(c.columns) {
			yield(index, left, len(c.columns))
		}
		for ; len(waiting) > 0 && waiting[0].top == index; waiting = waiting[1:] {
			if a := waiting[0]; a.bottom > index+1 {
				at, _ := slices.BinarySearchFunc(crossing, a, func(a, b area) int {
					return cmp.Compare(a.column, b.column)
				})
				crossing = slices.Insert(crossing, at, a)
			}
		}
	}
}

func (c *canvas) paintRules() {
	columns, rows := len(c.columns), len(c.bands)-1
	if rule := c.rules.columns; rule.width > 0 {
		// free holds the band below the last cell that lay across each edge.
		free := make([]int, columns)
		for _, a := range c.decorated {
			for edge := int(a.column) + 1; edge < a.endColumn(); edge++ {
				c.verticalRule(edge, free[edge], a.top, rule)
				free[edge] = a.bottom
			}
		}
		for edge := 1; edge < columns; edge++ {
			c.verticalRule(edge, free[edge], rows, rule)
		}
	}
	c.eachUnspanned(func(index, left, right int) {
		c.horizontalRule(index, c.edges[left], c.edges[right], c.bands[index].stroke)
	})
	c.verticalRule(0, 0, rows, c.rules.outer.Left)
	c.verticalRule(columns, 0, rows, c.rules.outer.Right)
	for _, a := range c.decorated {
		left, right := c.edges[a.column], c.edges[a.endColumn()]
		if a.columns > 1 && c.isFlush && c.rules.columns.width == 0 {
			// Rules under neighbouring headings stay apart, to show which columns each covers.
			x, width := c.inside(a.cell)
			left = x
			right = x + width
		}
		c.horizontalRule(a.top, left, right, a.border.Top)
		c.horizontalRule(a.bottom, left, right, a.border.Bottom)
		c.verticalRule(int(a.column), a.top, a.bottom, a.border.Left)
		c.verticalRule(a.endColumn(), a.top, a.bottom, a.border.Right)
	}
}

// horizontalRule draws a rule above a band.
func (c *canvas) horizontalRule(index int, left, right Pt, s stroke) {
	b := &c.bands[index]
	c.paintRect(display.Rect{
		X: left, Y: b.y + max(b.thickness-s.width, 0)/2, Width: right - left, Height: s.width,
	}, s.color)
}

// verticalRule draws a rule on a column's edge, but never outside the table.
func (c *canvas) verticalRule(edge, top, bottom int, s stroke) {
	if top < bottom {
		r := c.rect(edge, edge, top, bottom)
		r.X = max(min(r.X-s.width/2, c.edges[len(c.columns)]-s.width), c.edges[0])
		r.Width = s.width
		c.paintRect(r, s.color)
	}
}
