package table

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// cssModel is what only a table under the CSS model has.
type cssModel struct {
	// box is the table's, with left and right exchanged if the columns run leftward, as all sides here are.
	box *content.Box
	// isFixed selects the fixed layout of the columns.
	isFixed bool
	// header and footer are the first groups that ask to be. Any others are part of the body.
	header, footer *content.RowGroup
	// columnBoxes are in the order of their starts, each group before its columns.
	columnBoxes []strip
	// border is the table's own, or half of what has collapsed at its edges. inset adds the padding.
	border, inset content.Sides[Pt]
	// spacing is between the cells and round them.
	spacing struct{ across, down Pt }
	// collapsed is nil if the borders are separate.
	collapsed *collapsedBorders
	// needs is nil until the cells have been measured.
	needs []cssColumn

	// These say whether any cell or column has such a percentage.
	hasPercentWidths, hasPercentPadding bool
	// asksModestly leaves the percentages of columns out of the table's range of widths.
	asksModestly bool
	// padded is nil, or the last result of paddedFor.
	padded *Table
}

// strip is a box that covers the columns or the rows from start up to end.
type strip struct {
	*content.Box
	start, end int
	isGroup    bool
	isHidden   bool
}

// FollowsCSS reports whether a table in a style is laid out by the rules of CSS. One that has a design which CSS cannot
// express keeps the engine's own rules.
func FollowsCSS(node *content.Table, s *style.Computed) bool {
	if !s.CSSModel {
		return false
	}
	isOwn := func(c content.Column) bool { return c.Fraction > 0 || c.Decimal || c.Fill.IsSet }
	hasRules := node.Rules != content.TableRules{Gap: node.Rules.Gap}
	return !hasRules && len(node.Stripes) == 0 && !node.Stub.IsSet &&
		!isOwn(node.OtherColumns) && !slices.ContainsFunc(node.Columns, isOwn) && !hasTotals(node)
}

// Wrapper returns the box that a table and its captions stand in under the CSS model. It has the table's margins and
// position, and with AddEdgesTo the size of the outside of its border.
func Wrapper(node *content.Table, s *style.Computed) *content.Box {
	own := boxOf(node.Box)
	box := *own
	box.Border = content.Sides[content.Stroke]{}
	box.Padding = content.Sides[content.Length]{}
	box.Fill.IsSet = false
	box.Decoration = nil
	if d := own.Decoration; d != nil && own.Effects.Clips() {
		// The wrapper clips the table, so it needs the round corners, and has to cast the shadows that it would hide.
		outer := slices.DeleteFunc(slices.Clone(d.Shadows), func(s content.Shadow) bool { return s.IsInset })
		box.Decoration = &content.Decoration{Radii: d.Radii, Shadows: outer}
	}
	box.VAlign = content.Baseline
	box.Container = nil
	box.FitContent = true
	box.IsFlowRoot = true

	sizes := *own.Sizes()
	box.Sizing = &sizes
	// A table is never too small for its cells.
	sizes.MinHeight = leastHeight(&sizes, s.Size)
	sizes.Height = content.Dimension{}
	sizes.MaxHeight = content.Dimension{}
	if sizes.MinWidth.Kind != content.Exact || sizes.MinWidth.Length.IsZero() {
		sizes.MinWidth = content.Dimension{Kind: content.MinContent}
	}
	return &box
}

// AddEdgesTo adds the table's border and padding to the sizes of its wrapper, if those are given without them.
// Borders that collapse are known only once the cells are.
func (t *Table) AddEdgesTo(wrapper *content.Box) {
	sizes, inset := wrapper.Sizing, t.css.inset
	if sizes.BorderBox {
		return
	}
	for _, width := range [...]*content.Dimension{&sizes.Width, &sizes.MinWidth, &sizes.MaxWidth} {
		width.Length.Pt += inset.Left + inset.Right
	}
	sizes.MinHeight.Length.Pt += inset.Top + inset.Bottom
}

// leastHeight returns a table's height within its bounds. A bound is passed over if either of the two is a percentage.
func leastHeight(sizes *content.Sizing, em Pt) content.Dimension {
	exceeds := func(a, b content.Dimension) bool {
		isKnown := a.Kind == content.Exact && b.Kind == content.Exact && a.Length.Percent == 0 && b.Length.Percent == 0
		return isKnown && a.Length.Resolve(em, 0) > b.Length.Resolve(em, 0)
	}
	height := sizes.Height
	if exceeds(height, sizes.MaxHeight) {
		height = sizes.MaxHeight
	}
	if height.Kind != content.Exact || exceeds(sizes.MinHeight, height) {
		return sizes.MinHeight
	}
	return height
}

func added(a, b content.Sides[Pt]) content.Sides[Pt] {
	return content.Sides[Pt]{
		Top: a.Top + b.Top, Right: a.Right + b.Right, Bottom: a.Bottom + b.Bottom, Left: a.Left + b.Left,
	}
}

func halved(a content.Sides[Pt]) content.Sides[Pt] {
	return content.Sides[Pt]{Top: a.Top / 2, Right: a.Right / 2, Bottom: a.Bottom / 2, Left: a.Left / 2}
}

// inColumnOrder returns a box, which may be nil, with its left at the side where the table's columns start.
func (t *Table) inColumnOrder(box *content.Box) *content.Box {
	if t.style.RightToLeft {
		return boxOf(box).Mirrored()
	}
	return boxOf(box)
}

// isMerelyList reports whether a node is a group that only holds its children together, and has no box of its own.
func isMerelyList(n content.Node) (children []content.Node, ok bool) {
	group, ok := n.(*content.Group)
	if !ok || group.Box != nil || group.Style != nil {
		return nil, false
	}
	return group.Children, true
}

// Parts calls yield for each child of a table under the CSS model.
func Parts(nodes []content.Node, yield func(content.Node)) {
	for _, n := range nodes {
		if children, ok := isMerelyList(n); ok {
			Parts(children, yield)
		} else {
			yield(n)
		}
	}
}

// isAmongRows reports whether a node stands between the rows, and so ends a row that is made for loose content.
func (k *collector) isAmongRows(n content.Node) bool {
	if k.css == nil {
		return content.IsAmongRows(n)
	}
	switch n.(type) {
	case *content.Row, *content.PlainRows, *content.PageBreak:
		return true
	case *content.RowGroup, *content.Caption, *content.ColumnBox:
		return k.shared.group == nil
	}
	children, _ := isMerelyList(n)
	return slices.ContainsFunc(children, k.isAmongRows)
}

// holdsCells reports whether a row takes a node for cells.
func (k *collector) holdsCells(n content.Node) bool {
	if _, isCell := n.(*content.Cell); isCell || k.css == nil {
		return content.HoldsCells(n)
	}
	children, _ := isMerelyList(n)
	return slices.ContainsFunc(children, k.holdsCells)
}

// partOf returns where the rows of a group belong.
func (k *collector) partOf(group *content.RowGroup) content.TablePart {
	if k.css != nil && group != k.css.header && group != k.css.footer {
		return content.TableBody
	}
	return group.Part
}

// readParts finds the header, the footer and the columns among the table's children.
func (t *Table) readParts() {
	box := t.inColumnOrder(t.node.Box)
	css := &cssModel{box: box, isFixed: box.FixedColumns && hasWidth(box)}
	t.css = css
	next := 0
	Parts(t.node.Children, func(n content.Node) {
		switch n := n.(type) {
		case *content.RowGroup:
			if n.Part == content.TableHeader && css.header == nil {
				css.header = n
			} else if n.Part == content.TableFooter && css.footer == nil {
				css.footer = n
			}
		case *content.ColumnBox:
			next = t.addColumnBox(n, t.style, next)
		}
	})
}

// addColumnBox adds a column or a group of them from an index on, and returns the index after it.
func (t *Table) addColumnBox(n *content.ColumnBox, inherited *style.Computed, start int) (end int) {
	t.composer.CountNode(n)
	if start >= content.MaxTableColumns {
		return start
	}
	s := t.composer.Style(inherited, n.Style, n.Pos)
	index := len(t.css.columnBoxes)
	box := strip{Box: boxOf(n.Box), start: start, isGroup: n.IsGroup, isHidden: s.Invisible}
	t.css.columnBoxes = append(t.css.columnBoxes, box)
	t.css.hasPercentWidths = t.css.hasPercentWidths || n.Box.Sizes().Width.Length.Percent != 0
	end = start
	Parts(n.Children, func(child content.Node) {
		if column, ok := child.(*content.ColumnBox); ok && n.IsGroup && !column.IsGroup {
			end = t.addColumnBox(column, s, end)
		}
	})
	if end == start {
		end = min(start+max(int(n.Span), 1), content.MaxTableColumns)
	}
	t.css.columnBoxes[index].end = end
	return end
}

// declaredColumns counts the columns up to the last that has been given a width, which it has even without cells.
func (m *cssModel) declaredColumns() (count int) {
	for _, box := range m.columnBoxes {
		if box.Sizes().Width.Kind == content.Exact || m.isFixed {
			count = max(count, box.end)
		}
	}
	return count
}

// settleEdges finds the borders and the spacing of a grid whose cells are all known.
func (t *Table) settleEdges(g *grid, hasRows bool) {
	css := t.css
	if t.style.CollapsesBorders {
		t.collapseBorders(g)
		css.inset = css.border
	} else {
		css.border = css.box.BorderWidths(t.style.Size)
		css.inset = added(css.border, content.ResolveSides(css.box.Padding, t.style.Size, 0))
		if hasRows {
			css.spacing.across, css.spacing.down = t.style.BorderSpacing.X, t.style.BorderSpacing.Y
		}
	}
	down := css.spacing.down
	t.rules = rules{spaces: &rowSpaces{top: css.inset.Top + down, between: down, bottom: down + css.inset.Bottom}}
}

// cssCellStyle changes what the engine's own rules make of a cell's style. The borders become part of the padding.
func (t *Table) cssCellStyle(look *cellStyle, key cellStyleKey) {
	box, em := t.inColumnOrder(key.box), look.em
	look.box = boxOf(key.box)
	t.css.hasPercentWidths = t.css.hasPercentWidths || box.Sizes().Width.Length.Percent != 0
	t.css.hasPercentPadding = t.css.hasPercentPadding || hasPercent(&box.Padding)
	look.isHidden = key.style.Invisible
	look.hidesIfEmpty = key.style.HidesEmptyCells && !t.style.CollapsesBorders
	look.border = content.Sides[stroke]{}
	look.valign = box.VAlign
	if look.valign > content.Bottom {
		look.valign = content.Baseline
	}
	if t.node.CellPadding == (content.Sides[content.Length]{}) {
		look.padding = content.ResolveSides(box.Padding, em, 0)
	}
	if !t.style.CollapsesBorders {
		look.padding = added(look.padding, box.BorderWidths(em))
	}
	if height := box.Sizes().Height; height.Kind == content.Exact {
		look.height = inPoints(height.Length, em)
		look.isHeightOfContent = !box.Sizing.BorderBox && key.style.Quirks != content.FullQuirks
	}
	if needsInnerBlock(box) {
		// The block reaches over the padding, which is where its clip and its absolute boxes are measured from.
		inner := content.ResolveSides(look.box.Padding, em, 0)
		look.innerPadding = content.Sides[content.Length]{
			Top: content.Length{Pt: inner.Top}, Right: content.Length{Pt: inner.Right},
			Bottom: content.Length{Pt: inner.Bottom}, Left: content.Length{Pt: inner.Left},
		}
	}
}

// needsInnerBlock reports whether the box of a cell asks for what only a block can do to its content.
func needsInnerBlock(box *content.Box) bool {
	return box.Vertical.IsSet || box.Effects.Show() || box.Positioning().Scheme != content.Static ||
		box.Bidi >= content.Overridden
}

// innerBlock returns the content of such a cell.
func (c *cellStyle) innerBlock(n *content.Cell, box *content.Box) []content.Node {
	inner := &content.Box{
		Vertical: box.Vertical, Effects: box.Effects, Position: box.Position, Bidi: box.Bidi, Ellipsis: box.Ellipsis,
		Padding: c.innerPadding,
	}
	negated := func(l content.Length) content.Length { return content.Length{Pt: -l.Pt} }
	inner.Margin = content.Sides[content.Length]{
		Top: negated(inner.Padding.Top), Right: negated(inner.Padding.Right),
		Bottom: negated(inner.Padding.Bottom), Left: negated(inner.Padding.Left),
	}
	inner.IsFlowRoot = c.box != nil
	return []content.Node{&content.Block{Meta: content.Meta{Pos: n.Pos}, Box: inner, Children: n.Children}}
}
