package paging

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// repeatedBox is one that every page shows. It is in the text of one page already, and is read only there.
type repeatedBox struct {
	pagebreak.Repeated
	page int
}

// addText adds a page's text, together with the boxes that it repeats from other pages.
func (b *book) addText(sheet *frame.Frame, page *content.Page, origin display.Point) {
	l := &b.pages[page.Index]
	if len(b.found.repeated) == 0 {
		if l.Text != nil {
			sheet.Add(origin.X, origin.Y, frame.Stack{What: l.Text})
		}
		return
	}
	// They share one stack, since a box may lie under the text.
	both := &frame.Frame{}
	if l.Text != nil {
		both.Add(origin.X, origin.Y, l.Text)
	}
	area := b.area(page.Index)
	both.Add(area.X, area.Y, b.repeatBoxes(page))
	sheet.Add(0, 0, frame.Stack{What: both})
}

// repeatBoxes returns a frame of the size of a page's text area.
func (b *book) repeatBoxes(page *content.Page) *frame.Frame {
	const bytesPerBox = 200
	l := &b.pages[page.Index]
	d := l.chapter.design
	room := d.room(l.opening)
	all := &frame.Frame{Width: room.Width, Height: room.Full}
	for _, box := range b.found.repeated {
		if box.page == page.Index {
			continue
		}
		b.job.Check()
		b.job.Spend(bytesPerBox, l.chapter.pos)
		if numbered, ok := box.Absolute.(*galley.AbsoluteBox); ok && numbered.ForPage != nil {
			box.Absolute = numbered.ForPage(page)
		}
		arranged := box.Arrange(display.Rect{Width: room.Width, Height: room.Full}, box.Static, d.room(false).Full)
		all.Add(arranged.At.X, arranged.At.Y, arranged.Flow.Whole(arranged.Room).Repeat())
	}
	if d.Vertical {
		return all.Turned(true)
	}
	return all
}
