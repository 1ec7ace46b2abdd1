package paging

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// addLineNumbers sets a number beside each line of a page that asks for one. Like all furniture, they are artifacts.
func (b *book) addLineNumbers(sheet *frame.Frame, page *content.Page) {
	l := &b.pages[page.Index]
	d := l.chapter.design
	if d.LineNumber == nil || l.Text == nil {
		return
	}
	const bytesPerNumber = 1 << 10
	origin, _ := b.origins(page.Index)
	onPage := 0
	for _, event := range l.Text.Events {
		line, isLine := event.Insert.(pagebreak.NumberedLine)
		if !isLine {
			continue
		}
		onPage++
		b.found.numberedLines++
		node, err := d.LineNumber(b.found.numberedLines, onPage)
		if err != nil {
			b.job.Abort(err)
		}
		if node == nil {
			continue
		}
		b.job.Spend(bytesPerNumber, l.chapter.pos)
		flow := b.composer.Furniture(node, page)
		number := flow.Whole(frame.Room{Width: flow.Widths().Max + frame.Slack, Full: d.height})
		at := display.Point{X: origin.X + event.X, Y: origin.Y + event.Y}
		if d.Vertical {
			b.placeAboveLine(sheet, page.Index, line, at, number)
		} else {
			b.placeBesideLine(sheet, page.Index, line, at, number)
		}
	}
}

// placeAboveLine puts a number at the head of a line that runs downward.
func (b *book) placeAboveLine(
	sheet *frame.Frame, page int, line pagebreak.NumberedLine, at display.Point, number *frame.Frame,
) {
	if line.ColumnWidth == 0 {
		at.Y = b.area(page).Y
	}
	sheet.Add(at.X-number.Width/2, at.Y-number.Height, frame.Sealed{What: number})
}

// placeBesideLine puts a number on the baseline of its line. It is made smaller if the room there is too narrow.
func (b *book) placeBesideLine(
	sheet *frame.Frame, page int, line pagebreak.NumberedLine, at display.Point, number *frame.Frame,
) {
	const mostOfRoom = 0.7
	side := b.sideForNumber(page, line, at.X)
	scale := min(1, mostOfRoom*side.room/number.Width)
	if !(scale > 0) {
		return // There is no margin at all.
	}
	width := scale * number.Width
	distance := min(b.pages[page].chapter.design.em, (side.room-width)/2)
	x := side.edge - distance - width
	if side.isRight {
		x = side.edge + distance
	}
	reduced := frame.Scaled{Inner: number, Scale: float64(scale)}
	sheet.Add(x, at.Y-scale*number.Baseline, frame.Sealed{What: reduced})
}

// lineSide is the free space at one end of a line.
type lineSide struct {
	edge, room        Pt
	isRight, isMargin bool
}

// sideForNumber chooses the side where a line starts. The last column has its numbers in the margin beyond it, and
// margin notes send them to the other side.
func (b *book) sideForNumber(page int, line pagebreak.NumberedLine, columnLeft Pt) lineSide {
	l := &b.pages[page]
	d, area := l.chapter.design, b.area(page)
	left := lineSide{edge: area.X, room: area.X, isMargin: true}
	right := lineSide{edge: area.X + area.Width, room: d.width - area.X - area.Width, isRight: true, isMargin: true}
	if line.ColumnWidth > 0 {
		if columnLeft > left.edge+frame.Slack {
			left = lineSide{edge: columnLeft, room: line.ColumnGap}
		}
		if columnRight := columnLeft + line.ColumnWidth; columnRight < right.edge-frame.Slack {
			right = lineSide{edge: columnRight, room: line.ColumnGap, isRight: true}
		}
	}
	wanted, other := left, right
	if b.composer.Root().RightToLeft != line.IsInLastColumn {
		wanted, other = right, left
	}
	notesAreRight := !d.isFlipped(isRecto(page))
	if l.Margin != nil && wanted.isMargin && wanted.isRight == notesAreRight {
		return other
	}
	return wanted
}
