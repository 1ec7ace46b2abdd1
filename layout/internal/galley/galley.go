package galley

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// galley is a flow laid out for one width. It is the pagebreak.Source of the galley that it embeds.
type galley struct {
	pagebreak.Galley
	flow *Flow
	// marginAbove and marginBelow are the margins that were left out at its ends.
	marginAbove, marginBelow Pt
	// demerits sums those of its paragraphs' line breaks.
	demerits float64
	// floatBoxes has the box around each side float, by the float's entry, for Postpone to go on in.
	floatBoxes map[int32]*resolvedBox
	// displaced has the ranges of items across which a floating or an absolute box has been moved from its entry.
	// Layout cannot restart within one, since the box would be lost or come twice.
	displaced []itemRange
	// paused is the stacker that goes on with a galley that is open (window.go).
	paused *stacker
}

// itemRange has the indexes of the first and the last of some items.
type itemRange struct{ first, last int }

// noRestart is the Restart of an item that layout cannot start again with, such as a line beside a drop capital.
const noRestart = -1

// startOfParagraph is the position of a paragraph's first line.
var startOfParagraph inline.Position

// newGalley stacks the entries from first on. If that is a paragraph, it starts at a position within it.
func (f *Flow) newGalley(room frame.Room, first int32, from inline.Position) *galley {
	s := f.newStacker(room)
	s.from = from
	s.restart = first
	s.entry = first
	if f.mayHaveWindow() {
		s.Items = make([]pagebreak.Item, 0, f.estimateItems(first, 2*itemsPerStep))
		s.stackAhead(itemsPerStep)
		return s.galley
	}
	s.Items = make([]pagebreak.Item, 0, f.estimateItems(first, math.MaxInt))
	s.stackRange(first, int32(len(f.entries)))
	s.finish()
	f.borrowItems(s.galley)
	return s.galley
}

// bytesPerItem is the size of a pagebreak.Item, with its share of the boxes and the events.
const bytesPerItem = 200

// fewItems are covered by the round figure for each node of content.
const fewItems = 4

// borrowItems counts the items of a galley that may soon be let go.
func (f *Flow) borrowItems(g *galley) {
	if len(g.Items) > fewItems {
		f.job.Borrow(bytesPerItem*len(g.Items), g.Pos(len(g.Items)-1))
	}
}

// spendItems counts the items of a galley that the flow keeps in place of its last.
func (f *Flow) spendItems(g *galley) {
	if more := len(g.Items) - max(int(f.paidItems), fewItems); more > 0 {
		f.paidItems = int32(len(g.Items))
		f.job.Spend(bytesPerItem*more, g.Pos(len(g.Items)-1))
	}
}

// finish comes after the flow's last entry.
func (s *stacker) finish() {
	s.entry-- // What is added from here on counts as the last entry's.
	if s.MayOverflow {
		s.flushMarkers()
		s.box = s.area
		if !s.flow.isPaged {
			s.keepLastMargin()
		}
	}
	s.marginBelow = s.margin
	s.finishPage()
	if len(s.events) > 0 {
		// Marks at the very end have nothing to go with but the text before them.
		s.penalty = pagebreak.InseparablePenalty
		s.add(pagebreak.Item{})
	}
}

// estimateItems counts the lines of paragraphs that are already broken, up to a most, to allocate once.
func (f *Flow) estimateItems(first int32, most int) int {
	count := 0
	for _, e := range f.entries[first:] {
		if count >= most {
			break
		}
		if p, ok := e.part.(*Paragraph); ok {
			p.await()
			count += p.Text.LineCount()
		} else {
			count++
		}
	}
	return count
}

// Restack implements pagebreak.Source.
func (g *galley) Restack(index int, blockHasBegun bool, room frame.Room) *pagebreak.Galley {
	// Blanks would be lost at the top of a page anyway.
	for index+1 < len(g.Items) && g.Items[index].Restart == noRestart && g.Items[index].IsBlank() {
		index++
	}
	if slices.ContainsFunc(g.displaced, func(r itemRange) bool { return r.first <= index && index <= r.last }) {
		return nil
	}
	item := &g.Items[index]
	first, from := item.Restart, startOfParagraph
	if line, ok := item.Draw.(*inline.Line); ok && line.Start != startOfParagraph {
		first, from = item.Entry, line.Start
	}
	if blockHasBegun {
		first = item.Entry
	}
	if first == noRestart {
		return nil
	}
	restacked := g.flow.newGalley(room, first, from)
	if blockHasBegun && restacked.Items[0].Block == nil {
		return nil
	}
	return &restacked.Galley
}

// Pos implements pagebreak.Source. An item with no position of its own has that of the nearest box that has one.
func (g *galley) Pos(index int) diag.Pos {
	item := &g.Items[index]
	e := g.flow.entries[item.Entry]
	var pos diag.Pos
	switch part := e.part.(type) {
	case *Paragraph:
		if line, ok := item.Draw.(*inline.Line); ok {
			pos = line.Pos()
		}
	case *Nested:
		pos = part.Pos
	case *SideFloat:
		pos = part.Node.Pos
	}
	for box := e.box; box != nil && !pos.IsValid(); box = box.parent {
		pos = box.pos
	}
	return pos
}
