package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
)

// pageBoxes asks a page's master for them.
func (b *book) pageBoxes(page content.Page) content.PageBoxes {
	l := &b.pages[page.Index]
	master := l.chapter.design.Master
	if l.opening && l.chapter.opener != nil {
		master = l.chapter.opener
	}
	var boxes content.PageBoxes
	if master.Boxes != nil {
		given, err := master.Boxes(page)
		if err != nil {
			b.job.Abort(err)
		}
		boxes = *given
	}
	for i := 0; master.MarginBoxes != nil && i < len(boxes.Margin); i++ {
		if boxes.Margin[i] != nil || master.MarginBoxes[i] == nil {
			continue
		}
		node, err := master.MarginBoxes[i](page)
		if err != nil {
			b.job.Abort(err)
		}
		if node != nil {
			place := content.MarginPlaces[i]
			boxes.Margin[i] = &content.Block{
				Meta:     content.Meta{Pos: node.Info().Pos},
				Style:    &content.Style{Align: content.Set(b.composer.Root().Physical(place.Align))},
				Children: []content.Node{node},
			}
		}
	}
	return boxes
}

// withinMargins returns a page's text area together with the padding around it.
func (b *book) withinMargins(page int) display.Rect {
	padding, area := b.pages[page].chapter.design.padding, b.area(page)
	area.X -= padding.Left
	area.Y -= padding.Top
	area.Width += padding.Left + padding.Right
	area.Height += padding.Top + padding.Bottom
	return area
}

// paintPageBox paints a page's own background and border. The box may be nil.
func (b *book) paintPageBox(sheet *frame.Frame, page int, paper display.Rect, box *content.Box) {
	if box == nil || !box.IsPainted() {
		return
	}
	em := b.pages[page].chapter.design.em
	background, border := &content.Box{Fill: box.Fill}, &content.Box{Border: box.Border}
	if box.Decoration != nil {
		background.Decoration = &content.Decoration{Background: box.Decoration.Background}
		border.Decoration = new(*box.Decoration)
		border.Decoration.Background = content.Background{}
	}
	decor.Surface{Box: background, Em: em, Rect: paper}.Paint(sheet)
	decor.Surface{Box: border, Em: em, Rect: b.withinMargins(page), Border: box.BorderWidths(em)}.Paint(sheet)
}

// marginBox is one that is being laid out, as section 5.3 of CSS Paged Media 3 says.
type marginBox struct {
	place           content.MarginPlace
	node            *content.Block
	box             *content.Box
	em              Pt
	flow            *galley.Flow
	border, padding content.Sides[Pt]
	across, down    extent
}

// extent is a margin box in one direction.
type extent struct {
	// room is the length of the margin's part that the box is in.
	room Pt
	// size, least and most are of the content. The size is unset while it is automatic.
	size        content.Opt[Pt]
	least, most Pt
	// edges is the borders and the padding together.
	edges Pt
	// before and after are the margins. An automatic one is unset.
	before, after content.Opt[Pt]
	// narrowest and widest are what the content can do with.
	narrowest, widest Pt
	// start is where the border begins in the room.
	start Pt
}

// addMarginBoxes sets those of a page.
func (b *book) addMarginBoxes(sheet *frame.Frame, page *content.Page, boxes *content.PageBoxes) {
	const perSide = 3
	for corner := 0; corner < len(boxes.Margin); corner += perSide + 1 {
		if box, room := b.newMarginBox(page, boxes, corner); box != nil {
			box.across.fill(box.place.Column)
			box.down.fill(box.place.Row)
			b.placeMarginBox(sheet, page.Index, box, room)
		}
		var side [perSide]*marginBox
		var rooms [perSide]display.Rect
		for i := range side {
			side[i], rooms[i] = b.newMarginBox(page, boxes, corner+1+i)
		}
		arrangeSide(side)
		for i, box := range side {
			if box != nil {
				b.placeMarginBox(sheet, page.Index, box, rooms[i])
			}
		}
	}
}

// newMarginBox returns a box with its room on the paper. It is nil if there is no such box, or no such margin.
func (b *book) newMarginBox(page *content.Page, boxes *content.PageBoxes, index int) (*marginBox, display.Rect) {
	var room display.Rect
	node, place := boxes.Margin[index], content.MarginPlaces[index]
	if node == nil || place.Row > 0 && b.found.coveredFooters[page.Index] {
		return nil, room
	}
	d, inner := b.pages[page.Index].chapter.design, b.withinMargins(page.Index)
	columns := [...]Pt{0, inner.X, inner.X + inner.Width, d.width}
	rows := [...]Pt{0, inner.Y, inner.Y + inner.Height, d.height}
	room.X = columns[place.Column+1]
	room.Y = rows[place.Row+1]
	room.Width = columns[place.Column+2] - room.X
	room.Height = rows[place.Row+2] - room.Y
	if room.Width < 1 || room.Height < 1 {
		return nil, room
	}

	m := &marginBox{place: place, node: node, box: node.Box}
	if m.box == nil {
		m.box = &content.Box{VAlign: place.VAlign}
	}
	m.em = b.composer.Style(b.composer.Root(), node.Style, node.Pos).Size
	// This box holds any floats and absolute boxes. All the rest of the box is laid out here.
	holder := &content.Box{Position: &content.Position{Scheme: content.Relative}, IsFlowRoot: true}
	holder.Vertical = m.box.Vertical
	bare := &content.Block{Meta: node.Meta, Style: node.Style, Box: holder, Children: node.Children}
	m.flow = b.composer.Furniture(bare, page)
	m.readSizes(room)
	return m, room
}

func (m *marginBox) readSizes(room display.Rect) {
	sizes := m.box.Sizes()
	m.border = m.box.BorderWidths(m.em)
	m.padding = content.ResolveSides(m.box.Padding, m.em, room.Width)
	m.across = extent{room: room.Width, edges: m.border.Left + m.padding.Left + m.padding.Right + m.border.Right}
	m.down = extent{room: room.Height, edges: m.border.Top + m.padding.Top + m.padding.Bottom + m.border.Bottom}
	read := func(e *extent, size, least, most content.Dimension) {
		resolve := func(d content.Dimension) content.Opt[Pt] {
			length := d.Length.Resolve(m.em, e.room)
			if sizes.BorderBox {
				length -= e.edges
			}
			return content.Opt[Pt]{Value: max(length, 0), IsSet: d.Kind == content.Exact}
		}
		e.size = resolve(size)
		e.least = resolve(least).Or(0)
		e.most = resolve(most).Or(largestPaper)
	}
	read(&m.across, sizes.Width, sizes.MinWidth, sizes.MaxWidth)
	read(&m.down, sizes.Height, sizes.MinHeight, sizes.MaxHeight)
	margin := func(length content.Length, whole Pt, isAutomatic bool) content.Opt[Pt] {
		return content.Opt[Pt]{Value: length.Resolve(m.em, whole), IsSet: !isAutomatic}
	}
	m.across.before = margin(m.box.Margin.Left, room.Width, sizes.AutoMargin.Left)
	m.across.after = margin(m.box.Margin.Right, room.Width, sizes.AutoMargin.Right)
	m.down.before = margin(m.box.Margin.Top, room.Height, sizes.AutoMargin.Top)
	m.down.after = margin(m.box.Margin.Bottom, room.Height, sizes.AutoMargin.Bottom)
}

// arrangeSide gives the three boxes of a side their places. Any of them may be nil.
func arrangeSide(side [3]*marginBox) {
	var along [3]*extent
	for i, m := range side {
		switch {
		case m == nil:
		case m.place.Column == 0:
			m.down.fill(m.place.Row)
			widths := m.flow.Widths()
			m.across.narrowest = widths.Min
			m.across.widest = widths.Max
			along[i] = &m.across
		default:
			m.across.fill(m.place.Column)
			m.down.narrowest = m.content().Height
			m.down.widest = m.down.narrowest
			along[i] = &m.down
		}
	}
	shareSide(along)
}

// content sets the box's, once its width is known.
func (m *marginBox) content() *frame.Frame {
	return m.flow.Whole(frame.Room{Width: m.across.size.Value, Full: largestPaper})
}

// around is all of an extent but its content.
func (e *extent) around() Pt { return e.before.Or(0) + e.edges + e.after.Or(0) }

// settle sets the size within its bounds.
func (e *extent) settle(size Pt) { e.size = content.Set(max(min(size, e.most), e.least)) }

// fill places a box across its margin, which is on side -1 or 1 of the text. Spare room goes toward the paper's edge.
func (e *extent) fill(side int) {
	e.settle(e.size.Or(e.room - e.around()))
	spare := e.room - e.around() - e.size.Value
	e.start = e.before.Or(0)
	switch {
	case !e.before.IsSet && !e.after.IsSet:
		e.start += spare / 2
	case !e.before.IsSet, e.after.IsSet && side < 0:
		e.start += spare
	}
}

// claim is the least and the most room that a box can use along its side. A box that is absent claims nothing.
type claim struct {
	least, most Pt
	isFlexible  bool
}

func (e *extent) claim() claim {
	switch {
	case e == nil:
		return claim{}
	case e.size.IsSet:
		e.settle(e.size.Value)
		return claim{least: e.size.Value + e.around(), most: e.size.Value + e.around()}
	default:
		return claim{least: e.narrowest + e.around(), most: e.widest + e.around(), isFlexible: true}
	}
}

// shareOf returns how much of some room goes to a claim, if another wants the rest.
func (c claim) shareOf(room Pt, other claim) Pt {
	portion := func(own, others Pt) Pt {
		if own+others <= 0 {
			return 0.5
		}
		return own / (own + others)
	}
	switch {
	case !c.isFlexible:
		return c.most
	case !other.isFlexible:
		return room - other.most
	case c.most+other.most <= room:
		return room * portion(c.most, other.most)
	case c.least+other.least <= room:
		return c.least + (room-c.least-other.least)*portion(c.most-c.least, other.most-other.least)
	default:
		return room * portion(c.least, other.least)
	}
}

// shareSide divides the length of a side. The middle box stays in the centre, so the others get equal parts.
func shareSide(boxes [3]*extent) {
	first, middle, last := boxes[0], boxes[1], boxes[2]
	take := func(e *extent, outer Pt) Pt {
		e.settle(e.size.Or(outer - e.around()))
		return e.size.Value + e.around()
	}
	a := first.claim()
	c := last.claim()
	var middleTakes Pt
	if middle != nil {
		ends := claim{2 * max(a.least, c.least), 2 * max(a.most, c.most), a.isFlexible || c.isFlexible}
		middleTakes = take(middle, middle.claim().shareOf(middle.room, ends))
		middle.start = (middle.room-middleTakes)/2 + middle.before.Or(0)
	}
	takeEnd := func(e *extent, own, other claim) Pt {
		if middle != nil {
			return take(e, (e.room-middleTakes)/2)
		}
		return take(e, own.shareOf(e.room, other))
	}
	if first != nil {
		takeEnd(first, a, c)
		first.start = first.before.Or(0)
	}
	if last != nil {
		last.start = last.room - takeEnd(last, c, a) + last.before.Or(0)
	}
}

// placeMarginBox adds a box whose size is known.
func (b *book) placeMarginBox(sheet *frame.Frame, page int, m *marginBox, room display.Rect) {
	text := m.content()
	top := m.border.Top + m.padding.Top
	spare := m.down.size.Value - text.Height
	switch m.box.VAlign {
	case content.Middle:
		top += spare / 2
	case content.Bottom:
		top += spare
	}
	if text.Lines > 0 && text.Height > room.Height+1 {
		b.found.report(page, frame.Fault{Once: true, Diagnostic: diag.Warningf(m.node.Pos,
			"the %s box is %.1fpt tall, but its margin is only %.1fpt", m.place.Name, text.Height, room.Height).
			WithHint("make it smaller, or the page's margin larger")})
	}
	inner := &frame.Frame{Width: m.across.size.Value + m.across.edges, Height: m.down.size.Value + m.down.edges}
	inner.Place(m.border.Left+m.padding.Left, top, text)
	surface := decor.Surface{Box: m.box, Em: m.em, Border: m.border, Padding: m.padding}
	surface.Rect = display.Rect{Width: inner.Width, Height: inner.Height}
	whole := surface.Enclose(inner)

	var tag display.Tag
	if m.place.Row < 0 {
		tag.Slot = display.HeaderSlot
	} else if m.place.Row > 0 {
		tag.Slot = display.FooterSlot
	}
	at := display.Point{X: room.X + m.across.start, Y: room.Y + m.down.start}
	sheet.Add(at.X, at.Y, frame.Sealed{What: frame.Stack{What: whole}, Tag: tag})
	b.handleEvents(page, at, whole.Events)
}
