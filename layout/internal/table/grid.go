package table

import (
	"cmp"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// grid is cells in their rows and columns, before any width is known.
type grid struct {
	rows []row
	// cells is in the order of their first rows, then of their columns.
	cells []cell
	// The body is the rows from head up to foot.
	head, foot int
}

type row struct {
	*rowStyle
	pos diag.Pos
	// firstCell indexes the cells that start in the row.
	firstCell int32
	// stripe counts the stretches of rows before this one that no span joins.
	stripe int32
	// topBorder and bottomBorder are the thickest borders of the cells that start and end here.
	topBorder, bottomBorder float32
	opensGroup, opensPage   bool
	// joined says that a cell reaches down from the row above, and kept that a group asks the two
	// to stay together.
	joined, kept bool
}

// rowStyle is what a row and its groups say, in a form that many rows can share.
type rowStyle struct {
	part        content.TablePart
	top, bottom stroke
	fill        content.Opt[display.Color]
	valign      content.VAlign
	height      content.Length

	keepTogether, keepWithNext, keepWithPrevious bool
	// repeat is what the row itself says of being a heading.
	repeat content.Opt[bool]

	// These count under the CSS model. The row's own box and its group may be nil.
	box      *content.Box
	group    *strip
	isHidden bool
}

// cellStyle is what a cell's style and box come to, in a form that many cells can share.
type cellStyle struct {
	// style and factory are for a phrase. slot is which of a plain row's cells it is.
	style   *style.Computed
	factory *inline.Factory
	slot    int32

	padding content.Sides[Pt]
	padded  content.Sides[bool]
	border  content.Sides[stroke]
	fill    content.Opt[display.Color]
	valign  content.VAlign
	height  content.Length
	repeat  content.Opt[bool]

	// baseline is the depth of a line's, in its leading.
	em, leading, baseline Pt
	isFlushRight          bool
	// isEmphatic is true of bold or italic text.
	isEmphatic bool

	// The rest count under the CSS model, where box is never nil.
	box *content.Box
	// innerPadding is that of the block round the content, if it needs one.
	innerPadding content.Sides[content.Length]
	// collapsing is nil until the cell's borders have competed with their neighbours.
	collapsing             *content.Sides[borderIndex]
	isHidden, hidesIfEmpty bool
	// isHeightOfContent says that the height leaves out the padding and the borders.
	isHeightOfContent bool
}

type stroke struct {
	width Pt
	color display.Color
}

func resolveStroke(s content.Stroke, em Pt) stroke {
	if width := s.Width.Resolve(em, 0); width > 0 {
		return stroke{width, s.Color}
	}
	return stroke{}
}

// inPoints returns a length whose ems no longer depend on where it is used.
func inPoints(l content.Length, em Pt) content.Length {
	return content.Length{Pt: l.Resolve(em, 0), Percent: l.Percent}
}

// cellsOf returns the range of the cells that start in a row.
func (g *grid) cellsOf(r int) (from, to int) {
	if r+1 < len(g.rows) {
		return int(g.rows[r].firstCell), int(g.rows[r+1].firstCell)
	}
	return int(g.rows[r].firstCell), len(g.cells)
}

// rules are content.TableRules in points.
type rules struct {
	outer                                 content.Sides[stroke]
	header, footer, groups, rows, columns stroke
	gap                                   Pt
	// spaces takes the place of all those under the CSS model, and is otherwise nil.
	spaces *rowSpaces
}

// rowSpaces is the room above the first row, between two, and below the last.
type rowSpaces struct{ top, between, bottom Pt }

func resolveRules(node *content.Table, em Pt) rules {
	given, border := &node.Rules, boxOf(node.Box).Border
	outer := func(own, usual content.Stroke) stroke {
		return cmp.Or(resolveStroke(own, em), resolveStroke(usual, em))
	}
	return rules{
		outer: content.Sides[stroke]{
			Top: outer(border.Top, given.Outer.Top), Right: outer(border.Right, given.Outer.Right),
			Bottom: outer(border.Bottom, given.Outer.Bottom), Left: outer(border.Left, given.Outer.Left),
		},
		header: resolveStroke(given.Header, em), footer: resolveStroke(given.Footer, em),
		groups: resolveStroke(given.Groups, em), rows: resolveStroke(given.Rows, em),
		columns: resolveStroke(given.Columns, em), gap: max(given.Gap.Resolve(em, 0), 0),
	}
}

// rowGap is what lies between two rows.
type rowGap struct {
	stroke
	// thickness also holds the cells' own borders. Above and below is the space round it.
	above, thickness, below Pt
}

func (j rowGap) height() Pt { return j.above + j.thickness + j.below }

// between returns the gap between two rows. One of them is nil at the edge of the table.
func (r *rules) between(upper, lower *row) rowGap {
	var j rowGap
	switch {
	case r.spaces != nil && upper == nil:
		return rowGap{below: r.spaces.top}
	case r.spaces != nil && lower == nil:
		return rowGap{above: r.spaces.bottom}
	case r.spaces != nil:
		return rowGap{above: r.spaces.between}
	case upper == nil:
		j.stroke = cmp.Or(lower.top, r.outer.Top)
		j.thickness = Pt(lower.topBorder)
	case lower == nil:
		j.stroke = cmp.Or(upper.bottom, r.outer.Bottom)
		j.thickness = Pt(upper.bottomBorder)
	default:
		j.stroke = cmp.Or(lower.top, upper.bottom, r.usual(upper, lower), r.rows)
		j.thickness = Pt(max(upper.bottomBorder, lower.topBorder))
	}
	j.thickness = max(j.thickness, j.width)
	if j.thickness > 0 && upper != nil {
		j.above = r.gap
	}
	if j.thickness > 0 && lower != nil {
		j.below = r.gap
	}
	return j
}

func (r *rules) usual(upper, lower *row) stroke {
	switch {
	case upper.part == content.TableHeader && lower.part != content.TableHeader:
		return r.header
	case lower.part == content.TableFooter && upper.part != content.TableFooter:
		return r.footer
	case lower.opensGroup:
		return r.groups
	default:
		return stroke{}
	}
}

func boxOf(box *content.Box) *content.Box {
	if box == nil {
		return &content.Box{}
	}
	return box
}

func hasWidth(box *content.Box) bool {
	return box.Sizes().Width.Kind != content.Automatic || !box.Width.IsZero()
}
