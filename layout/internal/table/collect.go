package table

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// collector finds the rows and cells among a table's children, and composes each cell in turn.
type collector struct {
	*Table
	grid
	compose func(*style.Computed, []content.Node) *galley.Flow

	// part is the one being collected, and shared is what the enclosing groups say of its rows.
	part   content.TablePart
	shared *rowStyle
	// styles are those of the enclosing groups, row and cell, outermost first.
	styles []*content.Style
	// marks print nothing, and wait for the next cell.
	marks []content.Node
	// isAtBreak is true between a page break and the next row.
	isAtBreak bool
	// isSampling is true while a row is added that plain rows may copy.
	isSampling bool
	// spareTexts is allocated ahead, for phrases.
	spareTexts []content.CellText
	// scope is nil outside the body. isInHeading is true within a block round rows that asks to be repeated.
	scope       *scope
	isInHeading bool
	// blanks are the cells of subtotals, and waitingBlanks those of them that have been added, in order.
	blanks        map[*content.Cell]*blank
	waitingBlanks []*blank

	occupancy
}

// collect adds the rows among nodes, with the header first and the footer last.
func (k *collector) collect(nodes []content.Node) {
	rows, cells := estimate(nodes)
	k.rows = make([]row, 0, rows)
	k.filled = make([]int32, 0, rows)
	k.cells = make([]cell, 0, min(cells, content.MaxTableSlots))
	k.collectPart(content.TableHeader, nodes)
	k.head = len(k.rows)
	k.scope = &scope{first: k.head}
	k.collectPart(content.TableBody, nodes)
	k.endHeading(len(k.rows))
	k.scope = nil
	k.foot = len(k.rows)
	k.collectPart(content.TableFooter, nodes)
}

// estimate counts the rows and cells that are not wrapped in anything, to allocate once.
func estimate(nodes []content.Node) (rows, cells int) {
	for _, n := range nodes {
		var children []content.Node
		switch n := n.(type) {
		case *content.RowGroup:
			children = n.Children
		case *content.Row:
			rows++
			children = n.Children
		case *content.PlainRows:
			plainRows, plainCells := n.Size()
			rows += plainRows
			cells += plainCells
		case *content.Cell:
			cells++
		}
		innerRows, innerCells := estimate(children)
		rows += innerRows
		cells += innerCells
	}
	return rows, cells
}

func (k *collector) collectPart(part content.TablePart, nodes []content.Node) {
	k.part = part
	k.shared = &rowStyle{part: part}
	k.addRows(nodes, content.TableBody)
	k.endGroup()
}

// shows reports whether a node may print something where it stands.
func shows(n content.Node) bool {
	switch n := n.(type) {
	case *content.Step, *content.Label, *content.Bookmark:
		return false
	case *content.Group:
		return slices.ContainsFunc(n.Children, shows)
	default:
		return !content.IsBlank(n)
	}
}

// splitNodes calls member for each node that passes a test, and loose for each stretch of the others.
func splitNodes(
	nodes []content.Node, test func(content.Node) bool, member func(content.Node), loose func([]content.Node),
) {
	start := 0
	for i := 0; i <= len(nodes); i++ {
		if i < len(nodes) && !test(nodes[i]) {
			continue
		}
		for start < i && content.IsBlank(nodes[start]) {
			start++
		}
		if start < i {
			loose(nodes[start:i])
		}
		start = i + 1
		if i < len(nodes) {
			member(nodes[i])
		}
	}
}

// addRows adds those rows among nodes that belong to the part being collected.
func (k *collector) addRows(nodes []content.Node, part content.TablePart) {
	splitNodes(nodes, k.isAmongRows, func(n content.Node) {
		switch n := n.(type) {
		case *content.PageBreak:
			if part == k.part {
				k.addBreak(n)
			}
		case *content.Row:
			if part == k.part {
				k.addRow(n)
			}
		case *content.PlainRows:
			if part == k.part {
				k.addPlainRows(n)
			}
		case *content.Caption, *content.ColumnBox:
		case *content.RowGroup:
			if cmp.Or(part, k.partOf(n)) == k.part {
				k.addWholeGroup(n)
			}
		default:
			own, box, children := content.Unwrap(n)
			wasInHeading := k.isInHeading
			k.isInHeading = wasInHeading || box != nil && box.Repeat.Value
			k.addGroup(n.Info(), own, box, children, part)
			k.isInHeading = wasInHeading
		}
	}, func(loose []content.Node) {
		switch {
		case part != k.part:
		case slices.ContainsFunc(loose, k.holdsCells), k.css != nil && slices.ContainsFunc(loose, shows):
			k.addRow(&content.Row{Meta: content.Meta{Pos: loose[0].Info().Pos}, Children: loose})
		case slices.ContainsFunc(loose, shows):
			meta := content.Meta{Pos: loose[0].Info().Pos}
			across := &content.Cell{Meta: meta, ColumnSpan: content.SpanToEnd, Children: loose}
			k.addRow(&content.Row{Meta: meta, Children: []content.Node{across}})
		default:
			k.marks = append(k.marks, loose...)
		}
	})
}

func (k *collector) addBreak(n *content.PageBreak) {
	k.anchor(&n.Meta)
	k.isAtBreak = true
	if n.Master != nil || n.Restart.IsSet || n.To != content.NextPage && n.To != content.NextColumn {
		k.warn(diag.Warningf(n.Pos, "a break between rows only goes on to the next page or column").
			WithHint("end the table here to change the pages"))
	}
}

// addWholeGroup adds a group that no span enters or leaves.
func (k *collector) addWholeGroup(n *content.RowGroup) {
	k.endGroup()
	var first int
	if k.scope != nil {
		first = k.addBodyGroup(n)
	} else {
		first = k.addRowGroup(n)
	}
	if isOfTotals := k.whole != nil; !isOfTotals && k.part != content.TableBody {
		k.repeats[k.part] = cmp.Or(k.repeats[k.part], boxOf(n.Box).Repeat)
	}
	k.endGroup()
	if first < len(k.rows) {
		k.rows[first].opensGroup = true
	}
}

// addRowGroup returns the index of the group's first row.
func (k *collector) addRowGroup(n *content.RowGroup) int {
	if k.css == nil {
		return k.addGroup(&n.Meta, n.Style, n.Box, n.Children, k.part)
	}
	outer := k.shared
	group := &strip{Box: boxOf(n.Box), start: len(k.rows), isHidden: k.isInvisible(n.Style)}
	k.shared = &rowStyle{part: k.part, group: group}
	k.addGroup(&n.Meta, n.Style, n.Box, n.Children, k.part)
	k.shared = outer
	group.end = len(k.rows)
	return group.start
}

// isInvisible reports whether a row or a group with a style, which may be nil, is so within those around it.
func (k *collector) isInvisible(own *content.Style) bool {
	isInvisible := k.style.Invisible
	for _, outer := range k.styles {
		isInvisible = outer.Invisible.Or(isInvisible)
	}
	if own != nil {
		return own.Invisible.Or(isInvisible)
	}
	return isInvisible
}

// addGroup returns the index of the group's first row.
func (k *collector) addGroup(
	meta *content.Meta, own *content.Style, box *content.Box, children []content.Node, part content.TablePart,
) int {
	first := len(k.rows)
	outer := k.shared
	styles := len(k.styles)
	if part == k.part {
		k.anchor(meta)
	}
	k.push(own)
	if box != nil {
		k.shared = &rowStyle{part: k.part, fill: cmp.Or(box.Fill, outer.fill), valign: cmp.Or(box.VAlign, outer.valign)}
		k.shared.group = outer.group
	}
	k.isAtBreak = k.isAtBreak || part == k.part && boxOf(box).BreakBefore.IsSet
	k.addRows(children, part)
	k.isAtBreak = k.isAtBreak || part == k.part && boxOf(box).BreakAfter.IsSet
	k.shared = outer
	k.styles = k.styles[:styles]

	if rows := k.rows[first:]; box != nil && len(rows) > 0 {
		top := rows[0].ownStyle()
		top.top = cmp.Or(top.top, resolveStroke(box.Border.Top, k.style.Size))
		top.keepWithPrevious = top.keepWithPrevious || box.KeepWithPrevious
		last := rows[len(rows)-1].ownStyle()
		last.bottom = cmp.Or(last.bottom, resolveStroke(box.Border.Bottom, k.style.Size))
		last.keepWithNext = last.keepWithNext || box.KeepWithNext
		for i := 1; i < len(rows) && box.KeepTogether; i++ {
			rows[i].kept = true
		}
	}
	return first
}

// opacity is what the row and its group leave of the content of its cells.
func (r *rowStyle) opacity() float64 {
	opacity := 1.0
	if r.box != nil && r.box.Effects != nil {
		opacity = 1 - r.box.Effects.Transparency
	}
	if r.group != nil && r.group.Effects != nil {
		opacity *= 1 - r.group.Effects.Transparency
	}
	return opacity
}

// ownStyle gives the row a style that no other row shares.
func (r *row) ownStyle() *rowStyle {
	r.rowStyle = new(*r.rowStyle)
	return r.rowStyle
}

func (k *collector) push(own *content.Style) {
	if own != nil {
		k.styles = append(k.styles, own)
	}
}

// anchor passes the ID of a row or a group on to its first cell.
func (k *collector) anchor(meta *content.Meta) {
	if meta.ID != "" {
		k.marks = append(k.marks, &content.Group{Meta: content.Meta{Pos: meta.Pos, ID: meta.ID}})
	}
}

// addRow returns the row's element in the structure, or nil.
func (k *collector) addRow(n *content.Row) *display.Element {
	k.job.Check()
	k.anchor(&n.Meta)
	r := row{rowStyle: k.shared, pos: n.Pos, firstCell: int32(len(k.cells))}
	box := n.Box
	em := k.style.Size
	if box != nil {
		r.rowStyle = &rowStyle{
			part: k.part, top: resolveStroke(box.Border.Top, em), bottom: resolveStroke(box.Border.Bottom, em),
			fill: cmp.Or(box.Fill, r.fill), valign: cmp.Or(box.VAlign, r.valign),
			height: inPoints(heightOfRowBox(box), em), box: box, group: r.group, isHidden: k.isInvisible(n.Style),
			keepTogether: box.KeepTogether, keepWithNext: box.KeepWithNext, keepWithPrevious: box.KeepWithPrevious,
			repeat: box.Repeat,
		}
	}
	r.opensPage = k.isAtBreak || box != nil && box.BreakBefore.IsSet
	k.isAtBreak = box != nil && box.BreakAfter.IsSet
	k.startRow(r)
	element, outer := k.composer.Enter(display.RoleTableRow, &n.Meta, k.style)
	k.addCells(n.Style, nil, n.Children)
	k.composer.Leave(outer)
	k.endRow()
	k.noteHeading()
	return element
}

// addCells adds the cells among nodes. Those without a box of their own take the one given.
func (k *collector) addCells(own *content.Style, box *content.Box, nodes []content.Node) {
	styles := len(k.styles)
	k.push(own)
	splitNodes(nodes, k.holdsCells, func(n content.Node) {
		if c, ok := n.(*content.Cell); ok {
			k.addCell(c, cmp.Or(c.Box, box))
			return
		}
		k.anchor(n.Info())
		own, inner, children := content.Unwrap(n)
		k.addCells(own, cmp.Or(inner, box), children)
	}, func(loose []content.Node) {
		if slices.ContainsFunc(loose, shows) {
			k.addCell(&content.Cell{Meta: content.Meta{Pos: loose[0].Info().Pos}, Children: loose}, box)
		} else {
			k.marks = append(k.marks, loose...)
		}
	})
	k.styles = k.styles[:styles]
}

func (k *collector) addCell(n *content.Cell, box *content.Box) {
	k.composer.CountNode(n)
	c := k.assignSlots(n)
	column := k.column(int(c.column))
	s := column.style
	for _, own := range k.styles {
		s = k.composer.Style(s, own, n.Pos)
	}
	if n.Style != nil {
		s = k.composer.Style(s, n.Style, n.Pos)
	}
	// The columns are settled by the time that carried totals are collected.
	if box != nil && c.columns == 1 && column.flexibility() == contentWidth && k.whole == nil && k.css == nil {
		column.Width = inPoints(box.Width, s.Size)
	}
	key := cellStyleKey{style: s, box: box, padded: n.Padded, valign: cmp.Or(k.rows[c.row].valign, column.VAlign)}
	if k.isSampling {
		key.slot = c.column
	}
	if key != column.lastKey {
		column.lastKey = key
		column.lastStyle = k.cellStyleOf(key)
	}
	c.cellStyle = column.lastStyle

	role := display.RoleTableCell
	if k.part == content.TableHeader || n.Role == display.RoleTableHeader {
		role = display.RoleTableHeader
	}
	element, outer := k.composer.Enter(role, &n.Meta, s)
	defer k.composer.Leave(outer)
	if element != nil {
		element.HeadsRow = k.part != content.TableHeader
	}
	c.element = element
	if b := k.blanks[n]; b != nil {
		b.cell = len(k.cells)
		k.waitingBlanks = append(k.waitingBlanks, b)
		k.cells = append(k.cells, c)
		return
	}
	children := n.Children
	if box != nil && needsInnerBlock(box) {
		// The rules and the fill of a cell belong to the grid, so it is only the content that turns or fades.
		children = c.innerBlock(n, box)
	}
	if opacity := k.rows[c.row].opacity(); opacity < 1 {
		faded := &content.Box{Effects: &content.Effects{Transparency: 1 - opacity}}
		children = []content.Node{&content.Block{Meta: content.Meta{Pos: n.Pos}, Box: faded, Children: children}}
	}
	k.anchor(&n.Meta)
	if len(k.marks) > 0 {
		children = slices.Concat(k.marks, children)
		k.marks = nil
	}
	k.composeContent(&c, children)
	k.cells = append(k.cells, c)
}

func (k *collector) composeContent(c *cell, children []content.Node) {
	c.text = k.phraseOf(c.style, children)
	if c.text == nil && len(children) > 0 {
		c.flow = k.compose(c.style, children)
	}
}

// phraseOf returns nil unless some children are only a text that needs no flow.
func (k *collector) phraseOf(s *style.Computed, children []content.Node) *content.CellText {
	if len(children) != 1 || children[0] == nil {
		return nil
	}
	text, isPlain := content.TextOf(children[0].Info().Pos, children)
	if !isPlain || !k.composer.MayBePhrase(s, text.Text) {
		return nil
	}
	if len(k.spareTexts) == 0 {
		const fewest, most = 4, 256
		k.spareTexts = make([]content.CellText, min(max(cap(k.cells)-len(k.cells), fewest), most))
	}
	kept := &k.spareTexts[0]
	k.spareTexts = k.spareTexts[1:]
	*kept = text
	return kept
}

// describeSpans tells the structure what each cell came to cover.
func (k *collector) describeSpans() {
	for i := range k.cells {
		if c := &k.cells[i]; c.element != nil && (c.columns > 1 || c.rows > 1) {
			c.element.Details = &display.Details{Language: c.element.Language, Columns: c.columns, Rows: c.rows}
		}
	}
}

type cellStyleKey struct {
	style  *style.Computed
	box    *content.Box
	padded content.Sides[bool]
	valign content.VAlign
	slot   int32
}

func (t *Table) cellStyleOf(key cellStyleKey) *cellStyle {
	if look := t.cellStyles[key]; look != nil {
		return look
	}
	box := boxOf(key.box)
	em := key.style.Size
	usual := &t.node.CellPadding
	// The table's own ems keep the edges of a column straight, whatever the sizes in it.
	padding := func(isOwn bool, own, usual content.Length) Pt {
		if isOwn {
			return max(own.Resolve(em, 0), 0)
		}
		return max(usual.Resolve(t.style.Size, 0), 0)
	}
	look := &cellStyle{
		style: key.style, factory: t.composer.Factory(), slot: key.slot,
		padded: key.padded, fill: box.Fill, valign: cmp.Or(box.VAlign, key.valign, boxOf(t.node.Box).VAlign),
		height: inPoints(box.Height, em), em: em, leading: key.style.Leading(), baseline: key.style.Above(),
		repeat:       box.Repeat,
		isFlushRight: key.style.Align == content.Right,
		isEmphatic:   key.style.Weight >= boldWeight || key.style.Italic,
		padding: content.Sides[Pt]{
			Top:    padding(key.padded.Top, box.Padding.Top, usual.Top),
			Right:  padding(key.padded.Right, box.Padding.Right, usual.Right),
			Bottom: padding(key.padded.Bottom, box.Padding.Bottom, usual.Bottom),
			Left:   padding(key.padded.Left, box.Padding.Left, usual.Left),
		},
		border: content.Sides[stroke]{
			Top: resolveStroke(box.Border.Top, em), Right: resolveStroke(box.Border.Right, em),
			Bottom: resolveStroke(box.Border.Bottom, em), Left: resolveStroke(box.Border.Left, em),
		},
	}
	if t.css != nil {
		t.cssCellStyle(look, key)
	}
	t.cellStyles[key] = look
	return look
}
