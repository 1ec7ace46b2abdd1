// Package table sets cells in rows and columns, and cuts the result into fragments. Each cell is a
// flow, so it knows nothing of what a cell holds, nor of pages.
//
// A table goes through these stages:
//
//  1. Collect (collect.go, spans.go). The rows and cells are found and composed into a grid (grid.go), which has
//     each cell's row and column. Columns whose totals are carried from page to page are added up (carry.go),
//     for the table and for its groups (groupcarry.go), and the rows under each heading are noted (stretch.go).
//     Most rows of a long table are copies of a sample, with other texts (plainrows.go).
//  2. Divide (panel.go). A panel is the columns that fit the measure together, which is nearly always all of them.
//  3. Size (widths.go). The measure is shared among a panel's columns.
//  4. Lay out (rowlayout.go, layout.go). Each row gets its height, as if on an endless page, and it is settled what a
//     page has room to repeat.
//  5. Break (fragment.go, rowrun.go). For each region, the longest run of rows that ends at a good break is taken,
//     with the header and the headings before it (repeat.go), and the totals and the footer after it.
//  6. Paint (paint.go). Fills, content and rules become a frame. Plain text is held as series (phrases.go).
//
// A table under the CSS model is collected and broken in the same way. It has its own rules for what its parts are
// (cssparts.go), for borders (collapse.go), widths (csswidths.go), heights (cssheights.go) and painting (csspaint.go),
// and is never divided.
package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Pt is a length in points.
type Pt = frame.Pt

// Table is the rows of a content.Table, without its caption and margins.
type Table struct {
	node     *content.Table
	style    *style.Computed
	composer galley.Composer
	job      *flow.Job

	// css is nil unless the table follows CSS.
	css *cssModel

	columns []*column
	rules   rules
	// cellStyles holds each distinct style once, for cells to share.
	cellStyles map[cellStyleKey]*cellStyle
	// isFlush leaves out the padding at the table's sides.
	isFlush bool
	// continued is the caption of later fragments, and ledger holds the carried totals. Both may be nil.
	continued *galley.Flow
	ledger    *ledger
	// isSummed has the columns that the table or any group adds up.
	isSummed  map[int]bool
	stretches []*stretch
	// repeats is what the group of the header or the footer says of itself, by its part.
	repeats [3]content.Opt[bool]
	// warnings counts the faults found in the structure.
	warnings int

	// whole has all the columns, and panels is how they were last divided, for panelWidth.
	whole      *panel
	panels     []*panel
	panelWidth Pt
}

type column struct {
	content.Column
	style *style.Computed
	// sign is the decimal sign, if the column is aligned on it.
	sign string

	// Most cells look like the one above.
	lastKey   cellStyleKey
	lastStyle *cellStyle
}

// Surround returns the box that a table and its caption stand in.
func Surround(node *content.Table) *content.Box {
	box := *boxOf(node.Box)
	box.Border = content.Sides[content.Stroke]{}
	box.Fill.IsSet = false
	return &box
}

// Compose composes a table's cells in its style. The table is nil if it has no rows. Leftover is
// the labels and the like that no cell follows.
func Compose(composer galley.Composer, node *content.Table, s *style.Computed) (t *Table, leftover []content.Node) {
	t = &Table{
		node:       node,
		style:      s,
		composer:   composer,
		job:        composer.Job(),
		rules:      resolveRules(node, s.Size),
		cellStyles: map[cellStyleKey]*cellStyle{},
		isSummed:   findSummedColumns(node),
	}
	if len(node.Columns) > content.MaxTableColumns {
		t.job.Abort(diag.Errorf(node.Pos, "this table has %d columns, but a table can have at most %d",
			len(node.Columns), content.MaxTableColumns))
	}
	if node.Continued != nil {
		t.continued = composer.Detached(s, []content.Node{node.Continued})
	}
	if FollowsCSS(node, s) {
		t.readParts()
	}
	k := &collector{Table: t}
	k.compose = func(s *style.Computed, children []content.Node) *galley.Flow { return composer.Flow(s, children) }
	k.collect(node.Children)
	hasRows := len(k.rows) > 0
	switch {
	case hasRows:
	case t.css == nil:
		return nil, k.marks
	default:
		// Its box shows even so.
		k.shared = &rowStyle{}
		k.addRow(&content.Row{Meta: content.Meta{Pos: node.Pos}})
		k.foot = 1
	}
	if t.css != nil {
		k.column(max(t.css.declaredColumns(), 1) - 1)
	}
	// Columns that are declared but have no cells count too.
	k.column(max(len(k.above), len(node.Columns), 1) - 1)
	k.finish(len(t.columns))
	k.checkRows()
	k.describeSpans()
	t.nestStretches()

	g := new(k.grid)
	t.whole = &panel{Table: t, grid: g, columns: t.columns}
	if t.css != nil {
		t.settleEdges(g, hasRows)
		return t, k.marks
	}
	t.isFlush = t.hasBareSides(g)
	t.readNumbers(g)
	k.fillBlanks(g)
	t.makeSamples()
	return t, k.marks
}

// column returns a column, and adds it and those before it if need be.
func (t *Table) column(index int) *column {
	for len(t.columns) <= index {
		c := &column{Column: t.node.OtherColumns, style: t.style}
		if i := len(t.columns); i < len(t.node.Columns) {
			c.Column = t.node.Columns[i]
		}
		if t.isSummed[len(t.columns)] {
			c.Decimal = c.Decimal || c.Style == nil || !c.Style.Align.IsSet
		}
		if c.Decimal {
			c.style = t.composer.Style(c.style, &flushRight, t.node.Pos)
		}
		c.style = t.composer.Style(c.style, c.Style, t.node.Pos)
		t.columns = append(t.columns, c)
	}
	return t.columns[index]
}

// Numbers run to the right in any language.
var flushRight = content.Style{Align: content.Set(content.Right), RightToLeft: content.Set(false)}

// hasBareSides reports whether text can reach the ends of the rules without touching a line or the edge of a fill.
func (t *Table) hasBareSides(g *grid) bool {
	if t.rules.outer.Left.width > 0 || t.rules.outer.Right.width > 0 || len(t.node.Stripes) > 0 ||
		boxOf(t.node.Box).Fill.IsSet {
		return false
	}
	for _, look := range t.cellStyles {
		if look.fill.IsSet || look.border.Left.width > 0 || look.border.Right.width > 0 {
			return false
		}
	}
	return !slices.ContainsFunc(t.columns, func(c *column) bool { return c.Fill.IsSet }) &&
		!slices.ContainsFunc(g.rows, func(r row) bool { return r.fill.IsSet })
}

// warn reports a fault in the table's structure. One mistake can show in every row, so few are enough.
func (t *Table) warn(d *diag.Diagnostic) {
	const mostWarnings = 10
	if t.css != nil {
		return // CSS says what becomes of short rows and long spans, and pages rely on that.
	}
	t.warnings++
	switch {
	case t.warnings <= mostWarnings:
		t.composer.Report(d)
	case t.warnings == mostWarnings+1:
		t.composer.Report(diag.Warningf(d.Pos, "this table has more such faults from here on, which are not listed"))
	}
}

// Widths returns the range of widths that the table can use.
func (t *Table) Widths() frame.Widths {
	if t.css != nil {
		return t.cssWidths()
	}
	return t.whole.widths()
}

// Next returns the table's first fragment.
func (t *Table) Next(r flow.Region) (*frame.Frame, flow.Block) {
	if r.Width > frame.Unlimited/2 {
		r.Width = t.Widths().Max
	}
	if t.css != nil && t.css.hasPercentPadding {
		return t.paddedFor(r.Width).Next(r)
	}
	if t.panels == nil || t.panelWidth != r.Width {
		t.panels = t.whole.splitIntoPanels(r.Width)
		t.panelWidth = r.Width
	}
	start := remainder{panels: t.panels}
	f, more := start.Next(r)
	if f != nil && len(t.panels) > 1 && !t.node.Stub.IsSet {
		const message = "the table's %d columns do not fit a width of %.0fpt, " +
			"so it is set in %d parts, one below the other"
		const hint = "use a smaller size or a wider page, or say with stub how many columns each part repeats"
		f.Report(diag.Warningf(t.node.Pos, message, len(t.columns), r.Width, len(t.panels)).WithHint(hint))
	}
	return f, more
}
