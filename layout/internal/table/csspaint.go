package table

import (
	"sort"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// backdrop is all that lies under the content of a fragment's cells, under the CSS model. It is worked out only when
// it is drawn, since most fragments are tried and thrown away.
type backdrop struct {
	*geometry
	runs []*rowRun
	// tops has the depth of each run.
	tops []Pt
}

// paintByCSS paints the table's own box, and then the backdrop and the content.
func (f *fragment) paintByCSS() *frame.Frame {
	c := &canvas{geometry: f.geometry, frame: &frame.Frame{Width: f.width, Height: f.depthOf(nil)}}
	b := &backdrop{geometry: f.geometry, runs: f.runs}
	y, cells := f.rules.spaces.top, 0
	if f.caption != nil {
		y += f.caption.Height
		c.frame.Place(0, 0, f.caption)
	}
	whole := display.Rect{Y: y - f.rules.spaces.top, Width: f.width}
	whole.Height = c.frame.Height - whole.Y
	for _, run := range f.runs {
		b.tops = append(b.tops, y)
		y += run.height() + f.rules.spaces.between
		cells += run.countParts()
	}
	const backdropAndBox = 2
	c.frame.Reserve(cells + backdropAndBox)
	if box := boxOf(f.node.Box); box.IsPainted() && !f.style.Invisible {
		f.surfaceOfTable(whole).Paint(c.frame)
	}
	c.frame.Add(0, 0, b)
	for i, run := range f.runs {
		c.paintContent(run, b.tops[i])
	}
	c.frame.Baseline = b.tops[0] + f.runs[0].baselineOfRow(f.runs[0].first)
	c.frame.LastBaseline = 0 // An inline block takes none from a table.
	return c.frame
}

// surfaceOfTable returns the table's own box. Its background is placed within its half of any collapsed borders.
func (g *geometry) surfaceOfTable(at display.Rect) *decor.Surface {
	surface := g.surfaceOf(boxOf(g.node.Box), g.style.Size, at, true)
	if g.css.collapsed != nil && surface.Box.Decoration != nil {
		box := *surface.Box
		box.Border = box.Unpainted().Border
		surface.Box = &box
		surface.Border = g.css.border
		if g.style.RightToLeft {
			surface.Border.Left, surface.Border.Right = surface.Border.Right, surface.Border.Left
		}
	}
	return surface
}

// surfaceOf returns a box at a place. Only the table and its cells have borders and padding, unless those collapse.
func (g *geometry) surfaceOf(box *content.Box, em Pt, at display.Rect, hasEdges bool) *decor.Surface {
	surface := &decor.Surface{Box: box, Em: em, Rect: at}
	if hasEdges && g.css.collapsed == nil {
		surface.Border = box.BorderWidths(em)
		surface.Padding = content.ResolveSides(box.Padding, em, 0)
	} else if d := box.Decoration; d != nil && g.css.collapsed != nil && d.Radii != ([4]content.Offset{}) {
		// Borders that collapse have square corners.
		square := *d
		square.Radii = [4]content.Offset{}
		surface.Box = new(*box)
		surface.Box.Decoration = &square
	}
	return surface
}

// Draw paints the backgrounds from the lowest layer up, and then any collapsed borders.
func (b *backdrop) Draw(list *display.List, x, y Pt) {
	if list.Detail != display.Everything {
		return
	}
	for i, run := range b.runs {
		p := runPainter{rowRun: run, list: list, x: x, y: y + b.tops[i]}
		p.paintBackgrounds()
	}
	for i := 0; i < len(b.runs) && b.css.collapsed != nil; i++ {
		p := runPainter{rowRun: b.runs[i], list: list, x: x, y: y + b.tops[i]}
		p.paintCollapsedBorders()
	}
}

// runPainter is a run with the place of its top and of the table's left.
type runPainter struct {
	*rowRun
	list *display.List
	x, y Pt
}

// rectOf returns the place of as much of some slots as the run shows.
func (p *runPainter) rectOf(at slots) display.Rect {
	x, width := p.across(at.left, at.right)
	top, bottom := p.tops[max(at.top, p.first)-p.first], p.bottoms[min(at.bottom-1, p.last())-p.first]
	return p.placed(display.Rect{X: x, Y: top, Width: width, Height: bottom - top})
}

// placed moves a rectangle from the run to the list, and mirrors it if the columns run leftward.
func (p *runPainter) placed(r display.Rect) display.Rect {
	if p.style.RightToLeft {
		r.X = p.width - r.X - r.Width
	}
	r.X += p.x
	r.Y += p.y
	return r
}

func (p *runPainter) paintBackgrounds() {
	var cells []*cell
	hasSpans := false
	for _, shown := range p.shown {
		if !shown.isHidden && (!shown.hidesIfEmpty || !shown.isEmpty()) {
			cells = append(cells, shown.cell)
		}
		hasSpans = hasSpans || shown.rows > 1 || shown.columns > 1
	}
	// A layer shows only behind the cells that start in it. Where those cover it, one rectangle leaves no seams.
	isCovered := p.css.spacing.across == 0 && p.css.spacing.down == 0 && !hasSpans &&
		len(cells) == len(p.tops)*len(p.columns)
	paintLayer := func(box *content.Box, isHidden bool, at slots) {
		if box == nil || isHidden || !box.Fill.IsSet && box.Decoration == nil || at.left >= len(p.columns) {
			return
		}
		if isCovered {
			p.surfaceOf(box, p.style.Size, p.rectOf(at), false).Draw(p.list, 0, 0)
		} else {
			p.paintBehind(cells, box, at)
		}
	}
	for _, box := range p.css.columnBoxes {
		paintLayer(box.Box, box.isHidden, slots{0, len(p.rows), box.start, box.end})
	}
	for r := p.first; r <= p.last(); r++ {
		row := &p.rows[r]
		if group := row.group; group != nil && (r == group.start || r == p.first) {
			paintLayer(group.Box, group.isHidden, slots{group.start, group.end, 0, len(p.columns)})
		}
		paintLayer(row.box, row.isHidden, slots{r, r + 1, 0, len(p.columns)})
	}
	for _, c := range cells {
		if c.box.Fill.IsSet || c.box.Decoration != nil || p.css.collapsed == nil && c.box.IsPainted() {
			p.surfaceOf(c.box, c.em, p.rectOf(c.slots()), true).Draw(p.list, 0, 0)
		}
	}
}

// isEmpty reports whether a cell holds nothing but collapsible space.
func (c *cell) isEmpty() bool { return !c.isPhrase() && (c.flow == nil || c.flow.IsEmpty()) }

// paintBehind paints the background of a row, a column or a group behind those of some cells that start in it.
func (p *runPainter) paintBehind(cells []*cell, box *content.Box, at slots) {
	var behind display.Path
	first := sort.Search(len(cells), func(i int) bool { return int(cells[i].row) >= at.top })
	for _, c := range cells[first:] {
		if int(c.row) >= at.bottom {
			break
		}
		if int(c.column) >= at.left && int(c.column) < at.right {
			behind.Rect(decor.Snapped(p.list, p.rectOf(c.slots())))
		}
	}
	if len(behind.Verbs) == 0 {
		return
	}
	p.list.Decorate(func() {
		if box.Fill.IsSet {
			p.list.AddShape(&display.Shape{Path: behind, Fill: display.Solid(box.Fill.Value)})
		}
		if box.Decoration == nil {
			return
		}
		pictures := *box
		pictures.Fill.IsSet = false
		p.list.AddGroup(display.Group{Transform: display.Identity(), Clip: behind}, func() {
			p.surfaceOf(&pictures, p.style.Size, p.rectOf(at), false).Draw(p.list, 0, 0)
		})
	})
}

// paintCollapsedBorders paints each stretch of one border as one rule. At a crossing the stronger border is on top.
func (p *runPainter) paintCollapsedBorders() {
	b := p.css.collapsed
	rows, columns := len(p.tops), b.columns
	depth := func(edge int) Pt {
		if edge == rows {
			return p.bottoms[rows-1]
		}
		return p.tops[edge]
	}
	// crossing returns the strongest upright border at a corner, and the strongest level one.
	crossing := func(edge, column int) (upright, level borderIndex) {
		for row := max(edge-1, 0); row <= min(edge, rows-1); row++ {
			upright = b.stronger(upright, *b.before(p.first+row, column))
		}
		for at := max(column-1, 0); at <= min(column, columns-1); at++ {
			level = b.stronger(level, *b.above(p.first+edge, at))
		}
		return upright, level
	}
	// reach returns how far a border goes past the middle of a corner, which is negative if it gives way there.
	reach := func(edge, column int, isLevel bool) Pt {
		upright, level := crossing(edge, column)
		uprightWins := b.beats(upright, level)
		other := level
		if isLevel {
			other = upright
		}
		if uprightWins == isLevel {
			return -b.borders[other].width / 2
		}
		return b.borders[other].width / 2
	}
	rule := func(index borderIndex, r display.Rect) {
		border := &b.borders[index]
		if r.Width > 0 && r.Height > 0 {
			decor.Rule(p.list, p.placed(r), border.color, collapsedStyle(border.style))
		}
	}
	for column := 0; column <= columns; column++ {
		at := func(row int) borderIndex { return *b.before(p.first+row, column) }
		isCut := func(edge int) bool {
			return reach(edge, column, false) < 0 && b.isCrossedVisibly(crossing(edge, column))
		}
		eachStretch(rows, at, isCut, func(index borderIndex, start, end int) {
			width := b.borders[index].width
			top, bottom := depth(start)-reach(start, column, false), depth(end)+reach(end, column, false)
			rule(index, display.Rect{X: p.edges[column] - width/2, Y: top, Width: width, Height: bottom - top})
		})
	}
	for edge := 0; edge <= rows; edge++ {
		at := func(column int) borderIndex { return *b.above(p.first+edge, column) }
		isCut := func(column int) bool { return reach(edge, column, true) < 0 }
		eachStretch(columns, at, isCut, func(index borderIndex, start, end int) {
			width := b.borders[index].width
			left, right := p.edges[start]-reach(edge, start, true), p.edges[end]+reach(edge, end, true)
			rule(index, display.Rect{X: left, Y: depth(edge) - width/2, Width: right - left, Height: width})
		})
	}
}

// stronger returns the stronger of two borders, where a hidden one counts as none.
func (b *collapsedBorders) stronger(first, second borderIndex) borderIndex {
	if second != hiddenBorder && b.beats(second, first) {
		return second
	}
	return first
}

// isCrossedVisibly reports whether an upright border would show through the level one that is painted over it.
func (b *collapsedBorders) isCrossedVisibly(upright, level borderIndex) bool {
	border := &b.borders[level]
	return upright != level || border.color.Opacity() < 1
}

// eachStretch calls yield for each range of a line of edges that has one visible border, and is not cut.
func eachStretch(count int, at func(int) borderIndex, isCut func(int) bool, yield func(_ borderIndex, start, end int)) {
	for start := 0; start < count; {
		index, end := at(start), start+1
		if index > hiddenBorder {
			for end < count && at(end) == index && !isCut(end) {
				end++
			}
			yield(index, start, end)
		}
		start = end
	}
}

// collapsedStyle returns the style that a border shows when it belongs to the cells on both its sides.
func collapsedStyle(style content.LineStyle) content.LineStyle {
	switch style {
	case content.InsetLine:
		return content.RidgeLine
	case content.OutsetLine:
		return content.GrooveLine
	default:
		return style
	}
}
