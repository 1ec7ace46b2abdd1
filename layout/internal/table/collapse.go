package table

import (
	"cmp"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// collapsedBorders is the one border that has won each edge of each slot, as section 17.6.2 of CSS 2.1 has it.
type collapsedBorders struct {
	columns int
	// level has the edges above each row and below the last, and upright those before each column and after the last.
	// Both go row by row, and index borders.
	level, upright []borderIndex
	borders        []border
	indexes        map[border]borderIndex
}

type borderIndex int32

type border struct {
	width Pt
	color display.Color
	style content.LineStyle
}

// The first two borders are no border, and what hides any other.
const (
	noBorder borderIndex = iota
	hiddenBorder
)

// strengths orders the styles of borders that are equally wide.
var strengths = [...]int{
	content.InsetLine: 1, content.GrooveLine: 2, content.OutsetLine: 3, content.RidgeLine: 4, content.DottedLine: 5,
	content.DashedLine: 6, content.PlainLine: 7, content.SolidLine: 7, content.DoubleLine: 8, content.NoLine: 0,
}

// beats reports whether a border replaces one that came first.
func (b *collapsedBorders) beats(challenger, holder borderIndex) bool {
	if challenger == holder || challenger == noBorder || holder == hiddenBorder {
		return false
	}
	c, h := &b.borders[challenger], &b.borders[holder]
	order := cmp.Or(cmp.Compare(c.width, h.width), strengths[c.style]-strengths[h.style])
	return challenger == hiddenBorder || order > 0
}

func (b *collapsedBorders) indexOf(s content.Stroke, em Pt, isInvisible bool) borderIndex {
	wanted := border{s.Width.Resolve(em, 0), s.Color, s.Style}
	switch {
	case s.Style == content.HiddenLine:
		return hiddenBorder
	case s.Style == content.NoLine || wanted.width <= 0:
		return noBorder
	case isInvisible:
		wanted.color = wanted.color.Faded(0)
	}
	index, isKnown := b.indexes[wanted]
	if !isKnown {
		index = borderIndex(len(b.borders))
		b.borders = append(b.borders, wanted)
		b.indexes[wanted] = index
	}
	return index
}

func (b *collapsedBorders) sidesOf(box *content.Box, em Pt, isInvisible bool) content.Sides[borderIndex] {
	return content.Sides[borderIndex]{
		Top: b.indexOf(box.Border.Top, em, isInvisible), Right: b.indexOf(box.Border.Right, em, isInvisible),
		Bottom: b.indexOf(box.Border.Bottom, em, isInvisible), Left: b.indexOf(box.Border.Left, em, isInvisible),
	}
}

func (b *collapsedBorders) above(row, column int) *borderIndex { return &b.level[row*b.columns+column] }
func (b *collapsedBorders) before(row, column int) *borderIndex {
	return &b.upright[row*(b.columns+1)+column]
}

// slots is the rows from top up to bottom, in the columns from left up to right.
type slots struct{ top, bottom, left, right int }

func (c *cell) slots() slots { return slots{int(c.row), c.lastRow() + 1, int(c.column), c.endColumn()} }

// offer lets the borders of a box compete for the edges round its slots.
func (b *collapsedBorders) offer(at slots, sides content.Sides[borderIndex]) {
	compete := func(holder *borderIndex, challenger borderIndex) {
		if b.beats(challenger, *holder) {
			*holder = challenger
		}
	}
	at.right = min(at.right, b.columns)
	if sides == (content.Sides[borderIndex]{}) || at.left >= at.right {
		return
	}
	for column := at.left; column < at.right; column++ {
		compete(b.above(at.top, column), sides.Top)
		compete(b.above(at.bottom, column), sides.Bottom)
	}
	for row := at.top; row < at.bottom; row++ {
		compete(b.before(row, at.left), sides.Left)
		compete(b.before(row, at.right), sides.Right)
	}
}

// hideWithin removes the edges inside a cell that spans.
func (b *collapsedBorders) hideWithin(at slots) {
	for row := at.top; row < at.bottom; row++ {
		for column := at.left; column < at.right; column++ {
			if row > at.top {
				*b.above(row, column) = hiddenBorder
			}
			if column > at.left {
				*b.before(row, column) = hiddenBorder
			}
		}
	}
}

// widest returns the width of the widest border on each side of some slots.
func (b *collapsedBorders) widest(at slots) (widths content.Sides[Pt]) {
	for column := at.left; column < at.right; column++ {
		widths.Top = max(widths.Top, b.borders[*b.above(at.top, column)].width)
		widths.Bottom = max(widths.Bottom, b.borders[*b.above(at.bottom, column)].width)
	}
	for row := at.top; row < at.bottom; row++ {
		widths.Left = max(widths.Left, b.borders[*b.before(row, at.left)].width)
		widths.Right = max(widths.Right, b.borders[*b.before(row, at.right)].width)
	}
	return widths
}

// collapseBorders settles each edge, and gives each cell and the table half of the borders round it.
func (t *Table) collapseBorders(g *grid) {
	const bytesPerSlot = 8
	rows, columns := len(g.rows), len(t.columns)
	em := t.style.Size
	t.job.Spend(bytesPerSlot*(rows+1)*(columns+1), t.node.Pos)
	b := &collapsedBorders{
		columns: columns, level: make([]borderIndex, (rows+1)*columns), upright: make([]borderIndex, rows*(columns+1)),
		borders: []border{noBorder: {}, hiddenBorder: {}}, indexes: map[border]borderIndex{},
	}
	// Among equals the first wins, so the order is that of CSS: cells, rows, their groups, columns, theirs, the table.
	for i := range g.cells {
		c := &g.cells[i]
		if c.collapsing == nil {
			c.collapsing = new(b.sidesOf(t.inColumnOrder(c.box), c.em, c.isHidden))
		}
		b.offer(c.slots(), *c.collapsing)
		b.hideWithin(c.slots())
	}
	for r := range g.rows {
		if row := &g.rows[r]; row.box != nil {
			b.offer(slots{r, r + 1, 0, columns}, b.sidesOf(t.inColumnOrder(row.box), em, row.isHidden))
		}
	}
	for r := range g.rows {
		if group := g.rows[r].group; group != nil && group.start == r {
			b.offer(slots{r, group.end, 0, columns}, b.sidesOf(t.inColumnOrder(group.Box), em, group.isHidden))
		}
	}
	for _, isGroup := range [...]bool{false, true} {
		for _, box := range t.css.columnBoxes {
			if box.isGroup == isGroup {
				b.offerColumns(box, rows, b.sidesOf(t.inColumnOrder(box.Box), em, box.isHidden))
			}
		}
	}
	whole := slots{0, rows, 0, columns}
	b.offer(whole, b.sidesOf(t.css.box, em, t.style.Invisible))

	t.css.collapsed = b
	t.css.border = halved(b.widest(whole))
	b.padCells(g)
}

// offerColumns is offer for a group, or for each of the columns that a box stands for.
func (b *collapsedBorders) offerColumns(box strip, rows int, sides content.Sides[borderIndex]) {
	if box.isGroup {
		b.offer(slots{0, rows, box.start, box.end}, sides)
		return
	}
	for column := box.start; column < box.end; column++ {
		b.offer(slots{0, rows, column, column + 1}, sides)
	}
}

// padCells adds half of the borders round each cell to its padding.
func (b *collapsedBorders) padCells(g *grid) {
	type bordered struct {
		*cellStyle
		widths content.Sides[Pt]
	}
	padded := map[bordered]*cellStyle{}
	for i := range g.cells {
		c := &g.cells[i]
		key := bordered{c.cellStyle, b.widest(c.slots())}
		look := padded[key]
		if look == nil {
			look = new(*c.cellStyle)
			look.padding = added(look.padding, halved(key.widths))
			padded[key] = look
		}
		c.cellStyle = look
	}
}
