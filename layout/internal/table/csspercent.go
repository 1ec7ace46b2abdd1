package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
)

// Percentages make a table and its cells depend on each other's widths. This file has the two cases in which browsers
// take one view when they ask what a table needs, and another when they lay it out.

// FitWithinParent is for a table in a cell, a flex item or the like. If columns have percentages, the table may widen
// so that they come true, but only into room that it is given: it must not ask for that. The wrapper is the table's.
func (t *Table) FitWithinParent(wrapper *content.Box) {
	sizes := wrapper.Sizing
	if sizes.Width.Kind != content.Automatic || sizes.MaxWidth.Kind != content.Automatic || !t.css.hasPercentWidths {
		return
	}
	sizes.MaxWidth = content.Exactly(content.Length{Pt: t.cssWidths().Max})
	wrapper.FitContent = false
	t.css.asksModestly = true
}

// hasPercent reports whether the padding of a box has a percentage.
func hasPercent(padding *content.Sides[content.Length]) bool {
	return padding.Top.Percent != 0 || padding.Right.Percent != 0 || padding.Bottom.Percent != 0 ||
		padding.Left.Percent != 0
}

// paddedFor returns the table with the percentages in its cells' padding resolved for a width. Until then they count
// as nothing.
func (t *Table) paddedFor(width Pt) *Table {
	if padded := t.css.padded; padded != nil && padded.panelWidth == width {
		return padded
	}
	t.cssColumns() // The columns keep what they asked for without that padding.
	padded := *t
	css := *t.css
	g := *t.whole.grid
	css.hasPercentPadding = false
	css.padded = nil
	padded.css = &css
	padded.whole = &panel{Table: &padded, grid: &g, columns: t.columns}
	g.cells = slices.Clone(g.cells)
	looks := map[*cellStyle]*cellStyle{}
	for i := range g.cells {
		c := &g.cells[i]
		if looks[c.cellStyle] == nil {
			look := *c.cellStyle
			look.padding = added(look.padding, sharesOf(t.inColumnOrder(c.box).Padding, width))
			looks[c.cellStyle] = &look
		}
		c.cellStyle = looks[c.cellStyle]
	}
	t.css.padded = &padded
	return &padded
}

// sharesOf resolves only the percentages of some lengths.
func sharesOf(sides content.Sides[content.Length], whole Pt) content.Sides[Pt] {
	share := func(l content.Length) Pt { return Pt(l.Percent) * whole / 100 }
	return content.Sides[Pt]{
		Top: share(sides.Top), Right: share(sides.Right), Bottom: share(sides.Bottom), Left: share(sides.Left),
	}
}
