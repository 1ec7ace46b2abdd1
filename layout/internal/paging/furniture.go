package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/compose"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// layers is what a page has under and over its text.
type layers struct{ under, over *frame.Frame }

func (b *book) area(page int) display.Rect {
	l := &b.pages[page]
	return l.chapter.design.area(l.opening, isRecto(page))
}

// origins returns the corners of a page's text and of its margin notes.
func (b *book) origins(page int) (text, margin display.Point) {
	d, area := b.pages[page].chapter.design, b.area(page)
	text = display.Point{X: area.X, Y: area.Y}
	margin = display.Point{X: area.X + area.Width + d.noteGap, Y: area.Y}
	if l := &b.pages[page]; d.Vertical && l.Text != nil {
		text.X = area.X + area.Width - l.Text.Width
		margin = display.Point{X: area.X, Y: area.Y + area.Height + d.noteGap}
	} else if d.isFlipped(isRecto(page)) {
		margin.X = area.X - d.noteGap - d.noteWidth
	}
	return text, margin
}

// placeFixed puts content at its position on a page.
func (b *book) placeFixed(page int, fixed *compose.Fixed) {
	l, n := &b.pages[page], fixed.Node
	d := l.chapter.design
	at := display.Point{X: n.X.Resolve(fixed.Em, d.width), Y: n.Y.Resolve(fixed.Em, d.height)}
	width := n.Width.Resolve(fixed.Em, d.width)
	if width <= 0 {
		width = max(d.width-at.X, 0)
	}
	whole := fixed.Flow.Whole(frame.Room{Width: width, Full: d.height})
	if n.ReplacesFooter {
		if b.found.coveredFooters == nil {
			b.found.coveredFooters = map[int]bool{}
		}
		b.found.coveredFooters[page] = true
	}
	layer := l.fixed.over
	if n.Behind {
		layer = l.fixed.under
	}
	layer.Add(at.X, at.Y, frame.Placed{What: whole, By: n.PlacedBy})
	b.handleEvents(page, at, whole.Events)
}

// describe returns what is known of a page as soon as it has its place in the document.
func (b *book) describe(index int, label display.PageLabel) content.Page {
	l := &b.pages[index]
	return content.Page{
		Index:    index,
		InSeries: l.inSeries,
		Label:    label,
		Opening:  l.opening,
		Blank:    l.blank,
		Recto:    isRecto(index),
		IsLeft:   isRecto(index) == l.chapter.design.boundOnRight,
		NoteSide: func() { b.isTwoSided = true },
	}
}

// addFurniture completes a page.
func (b *book) addFurniture(index int) display.Page {
	const bytesPerPage = 2 << 10
	b.job.Spend(bytesPerPage, b.pages[index].chapter.pos)
	l := &b.pages[index]
	folio := b.found.Pages[index]
	area := b.area(index)
	d := l.chapter.design
	page := b.describe(index, folio.Label)
	page.Count = len(b.pages)
	page.Total = folio.Total.Number
	page.Marks = func(kind string) (content.Entry, []content.Entry) { return b.found.marksOn(index, kind) }
	page.Outer = content.Left
	if page.Recto != d.boundOnRight {
		page.Outer = content.Right
	}
	page.Outer = b.composer.Root().Physical(page.Outer)
	sheet := &frame.Frame{Width: d.width, Height: d.height}
	// add sets furniture in a room, at the depth that top gives for its height. The slot is 0 except for a
	// header or a footer, whose margin can grow.
	add := func(furniture content.Furniture, name string, slot int32, room display.Rect, top func(height Pt) Pt) {
		if furniture == nil {
			return
		}
		node, err := furniture(page)
		if err != nil {
			b.job.Abort(err)
		}
		if node == nil {
			return
		}
		whole := b.composer.Furniture(node, &page).Whole(frame.Room{Width: room.Width, Full: d.height + 2*d.bleed})
		switch {
		case whole.Height <= room.Height+1:
		case slot != 0:
			l.overflows = true
			b.found.tallFurniture = append(b.found.tallFurniture, tallFurniture{
				design:  d,
				opening: l.opening,
				slot:    slot,
				height:  whole.Height,
				room:    room.Height,
				pos:     node.Info().Pos,
			})
		default:
			b.found.report(index, frame.Fault{Once: true, Diagnostic: diag.Warningf(node.Info().Pos,
				"the %s is %.1fpt tall, but has room for %.1fpt", name, whole.Height, room.Height).
				WithHint("make it smaller, or its room larger")})
		}
		// The gap gives way before the furniture has to leave the paper.
		at := display.Point{X: room.X, Y: max(min(top(whole.Height), d.height-whole.Height), room.Y)}
		sheet.Add(at.X, at.Y, frame.Sealed{What: whole, Tag: display.Tag{Slot: slot}})
		b.handleEvents(index, at, whole.Events)
	}
	paper := display.Rect{X: -d.bleed, Y: -d.bleed, Width: d.width + 2*d.bleed, Height: d.height + 2*d.bleed}
	atTop := func(Pt) Pt { return paper.Y }
	foot := area.Y + area.Height

	if b.composer.Root().CSSModel {
		sheet.Add(0, 0, decor.Window(area))
	}
	boxes := b.pageBoxes(page)
	b.paintPageBox(sheet, index, paper, boxes.Page)
	l.canvas.Paint(sheet)
	// What the background fixes goes under the text, like the rest of it.
	inText := l.fixed
	l.fixed = layers{&frame.Frame{}, &frame.Frame{}}
	sheet.Add(0, 0, l.fixed.under)
	add(d.Background, "background", 0, paper, atTop)
	sheet.Add(0, 0, l.fixed.over)
	l.fixed = inText
	sheet.Add(0, 0, l.fixed.under)
	headMargin := display.Rect{X: area.X, Width: area.Width, Height: area.Y}
	add(d.Header, "header", display.HeaderSlot, headMargin, func(height Pt) Pt {
		if d.HeaderGap.IsZero() {
			return (area.Y - height) / 2
		}
		return area.Y - d.HeaderGap.Resolve(d.em, area.Y) - height
	})
	text, margin := b.origins(index)
	b.addText(sheet, &page, text)
	b.addLineNumbers(sheet, &page)
	if l.Margin != nil {
		sheet.Add(margin.X, margin.Y, l.Margin)
	}
	footMargin := display.Rect{X: area.X, Width: area.Width, Height: d.height - foot}
	footer := d.Footer
	if b.found.coveredFooters[index] {
		footer = nil
	}
	add(footer, "footer", display.FooterSlot, footMargin, func(height Pt) Pt {
		if d.FooterGap.IsZero() {
			return (foot + d.height - height) / 2
		}
		return foot + d.FooterGap.Resolve(d.em, d.height-foot)
	})
	b.addMarginBoxes(sheet, &page, &boxes)
	sheet.Add(0, 0, l.fixed.over)
	add(d.Foreground, "foreground", 0, paper, atTop)
	return display.Page{
		Width: d.width, Height: d.height, Bleed: d.bleed, Slug: d.markCrops(sheet), Label: folio.Label, Content: sheet,
	}
}

// markCrops draws the lines to trim along and the crosses, clear of the bleed. It returns how much more paper
// they need.
func (d *pageDesign) markCrops(sheet *frame.Frame) Pt {
	if !d.CropMarks && !d.CrossMarks {
		return 0
	}
	const length, weight, leastOffset = 14, 0.25, 8.5
	offset := max(d.bleed, leastOffset)
	everyPlate := display.Spot{Name: "All", Inks: [4]uint8{100, 100, 100, 100}, Tint: 100}.Color()
	slug := offset + length - d.bleed
	if d.CrossMarks {
		beyond := offset + length/2
		for _, centre := range [...]display.Point{
			{X: d.width / 2, Y: -beyond}, {X: d.width / 2, Y: d.height + beyond},
			{X: -beyond, Y: d.height / 2}, {X: d.width + beyond, Y: d.height / 2},
		} {
			level := display.Rect{X: centre.X - length/2, Y: centre.Y - weight/2, Width: length, Height: weight}
			upright := display.Rect{X: centre.X - weight/2, Y: centre.Y - length/2, Width: weight, Height: length}
			sheet.Fill(level, everyPlate)
			sheet.Fill(upright, everyPlate)
		}
	}
	if !d.CropMarks {
		return slug
	}
	// Each pair is an edge of the trimmed page, and where the mark beyond that edge starts.
	for _, x := range [...][2]Pt{{0, -offset - length}, {d.width, d.width + offset}} {
		for _, y := range [...][2]Pt{{0, -offset - length}, {d.height, d.height + offset}} {
			sheet.Fill(display.Rect{X: x[1], Y: y[0] - weight/2, Width: length, Height: weight}, everyPlate)
			sheet.Fill(display.Rect{X: x[0] - weight/2, Y: y[1], Width: weight, Height: length}, everyPlate)
		}
	}
	return slug
}
