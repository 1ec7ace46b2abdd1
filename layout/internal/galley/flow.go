package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Flow is a stack of paragraphs and blocks, which can be laid out for any width.
// Margins at its very top and bottom are left out. It is a flow.Content and a pagebreak.Flow.
type Flow struct {
	// IsGreedy is for the pagebreak.Galley of each chapter.
	IsGreedy bool

	job     *flow.Job
	entries []entry
	// root is the box whose content area the flow fills. It is nil unless the flow is only what that box holds.
	root *declaredBox
	// imposed is nil unless the flow is Sized.
	imposed *Size
	// isPaged is true of a chapter, whose percentages of height refer to the page.
	isPaged bool
	// obeysBreaks ends a fragment at each forced break, as only pages and columns otherwise do.
	obeysBreaks bool

	// The rest are caches. These are the last results of Whole and of galleyFor.
	whole     *frame.Frame
	wholeRoom frame.Room
	galley    *galley
	// wholeByRoom keeps every result of Whole, once wholeCount says that several rooms must be taking turns.
	wholeByRoom map[frame.Room]*frame.Frame
	wholeCount  int32
	// paidItems is the most items that a galley of the flow has been counted for.
	paidItems int32

	hasWidths bool
	widths    frame.Widths
}

// Whole returns the flow unbroken, however tall.
func (f *Flow) Whole(room frame.Room) *frame.Frame {
	if f.whole != nil && f.wholeRoom == room {
		return f.whole
	}
	f.whole = f.wholeByRoom[room]
	f.wholeRoom = room
	if f.whole != nil {
		return f.whole
	}
	if p := f.soleParagraph(); p != nil {
		f.whole = p.whole(room)
		return f.whole
	}
	// This galley is not kept, since most flows that are asked for whole are never split.
	g := f.newGalley(room, 0, startOfParagraph)
	f.whole, _ = g.Next(flow.Region{Room: room, Height: frame.Unlimited, Force: true})
	f.remember(room)
	return f.whole
}

// remember keeps the whole frame for a room, if the flow has been laid out unusually often.
// Floats within floats each try two widths, which would otherwise take exponential time.
func (f *Flow) remember(room frame.Room) {
	const usualLayouts = 4
	f.wholeCount++
	if f.wholeCount == usualLayouts {
		f.wholeByRoom = map[frame.Room]*frame.Frame{}
	}
	if f.wholeByRoom != nil {
		const bytesPerLine = 320
		f.job.Spend(bytesPerLine*f.whole.Lines, diag.Pos{})
		f.wholeByRoom[room] = f.whole
	}
}

// soleParagraph spots the usual table cell, which needs no galley.
func (f *Flow) soleParagraph() *Paragraph {
	if len(f.entries) != 1 {
		return nil
	}
	if p, ok := f.entries[0].part.(*Paragraph); ok && p.Shape == nil && p.Cap == nil && !p.holdsFloats() {
		return p
	}
	return nil
}

// Next returns the flow's first fragment.
func (f *Flow) Next(r flow.Region) (*frame.Frame, flow.Block) {
	if whole := f.Whole(r.Room); whole.Depth() <= max(r.Height, 0)+frame.Slack && !f.obeysBreaks {
		return whole, nil
	}
	return f.galleyFor(r.Room).Next(r)
}

// Galley lays the flow out for a room. That of a chapter may be open, and serves only one search for page breaks.
func (f *Flow) Galley(room frame.Room) *pagebreak.Galley {
	if f.isPaged {
		return &f.newGalley(room, 0, startOfParagraph).Galley
	}
	return &f.galleyFor(room).Galley
}

func (f *Flow) galleyFor(room frame.Room) *galley {
	if f.galley == nil || f.galley.Room != room {
		f.galley = f.newGalley(room, 0, startOfParagraph)
		f.spendItems(f.galley)
	}
	return f.galley
}

// Margins returns the space that the flow asks for above and below itself.
func (f *Flow) Margins(room frame.Room) (above, below Pt) {
	g := f.galleyFor(room)
	return g.marginAbove, g.marginBelow
}

// Demerits sums those of the line breaks in the flow's own paragraphs.
func (f *Flow) Demerits(room frame.Room) float64 { return f.galleyFor(room).demerits }

// IsEmpty reports whether the flow holds nothing but marks.
func (f *Flow) IsEmpty() bool {
	return !slices.ContainsFunc(f.entries, func(e entry) bool {
		_, isMark := e.part.(Mark)
		return !isMark
	})
}

// HasText reports whether the flow holds more than pictures and empty boxes.
func (f *Flow) HasText() bool {
	return slices.ContainsFunc(f.entries, func(e entry) bool {
		switch part := e.part.(type) {
		case *Paragraph:
			return part.Text.HasText()
		case *Nested, MovableFloat, *SideFloat, *FloatBox:
			return true
		default:
			return false
		}
	})
}
