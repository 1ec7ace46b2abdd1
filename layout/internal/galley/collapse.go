package galley

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// This file stacks the edges of boxes whose margins follow CSS 2.1, section 8.3.1. Margins meet through any edge that
// has no border or padding, so such an edge is an item that is added aside: it does not end the margins that wait.

// collapse joins a margin to those that wait.
func (s *stacker) collapse(margin Pt) {
	s.margin = max(s.margin, margin)
	s.negativeMargin = min(s.negativeMargin, margin)
	s.keepsMargins = true
	s.dropsMargins = false
	s.MayOverflow = true
}

// next is the depth at which the next item will start.
func (s *stacker) next() Pt { return s.y + s.gap() }

// moveTo makes the next item start at a depth.
func (s *stacker) moveTo(depth Pt) { s.space += depth - s.next() }

// addAside adds an item of no height at a depth, and leaves the margins waiting.
func (s *stacker) addAside(item pagebreak.Item, depth Pt) {
	waiting := s.spacing
	waiting.spent += depth - s.y
	s.spacing = spacing{space: depth - s.y, keepsMargins: true}
	dropsMargins := s.dropsMargins
	s.push(item)
	s.dropsMargins = dropsMargins
	s.spacing = waiting
}

// closesTop reports whether the box's top margin is kept apart from those within it.
func (b *resolvedBox) closesTop() bool { return b.isRoot() || b.Border.Top+b.Padding.Top > 0 }

func (b *resolvedBox) closesBottom() bool { return b.isRoot() || b.Border.Bottom+b.Padding.Bottom > 0 }

// startByCSS adds the top of the box that has just been entered.
func (s *stacker) startByCSS() {
	s.collapse(s.box.margin.Top)
	if s.entry >= s.collapsedTo {
		s.collapseAhead()
	}
	s.keepClearOfFloats()

	box := s.box
	box.top = s.next()
	if !box.hasEdges() {
		box.firstItem = len(s.Items)
		box.solidsBefore = s.solids
		return
	}
	edge := pagebreak.Item{Height: box.Border.Top + box.Padding.Top, Edge: pagebreak.TopEdge}
	s.settleFloatsAround(box, box.top, box.top+edge.Height)
	box.firstItem = len(s.Items)
	if box.closesTop() {
		s.add(edge)
	} else {
		s.addAside(edge, box.top)
	}
	box.solidsBefore = s.solids
	s.discourage(pagebreak.InseparablePenalty)
}

// collapseAhead joins the margins of the boxes that start together with the present one, since those decide where it
// starts. Joining a margin again, when its turn comes, changes nothing.
func (s *stacker) collapseAhead() {
	first, box := s.box, s.box
	// adjoining are the sides of the floats on the way, whose places depend on these margins.
	var adjoining content.Flank
	for s.collapsedTo = s.entry + 1; int(s.collapsedTo) < len(s.flow.entries); s.collapsedTo++ {
		if box.closesTop() || box.declared.marker != nil {
			return
		}
		e := s.flow.entries[s.collapsedTo]
		switch part := e.part.(type) {
		case Mark, Overlay, *AbsoluteBox:
		case *FloatBox:
			adjoining |= part.position().Float
		case boxStart:
			box = e.box.resolve(box, box.Left, box.Right)
			clears := e.box.clears()
			if clears&adjoining != 0 {
				s.clearsAdjoining = e.box
				return
			}
			unjoined := s.spacing
			s.collapse(box.margin.Top)
			if lowest, found := s.floats.lowest(clears); found && lowest > s.next() {
				s.spacing = unjoined // Clearance parts this margin from those before it.
				return
			}
		case boxEnd:
			if box == first || box.closesBottom() || box.Around.Least > 0 {
				return
			}
			s.collapse(box.margin.Bottom)
			box = box.parent
		default:
			return
		}
	}
}

// endByCSS adds the bottom of the present box.
func (s *stacker) endByCSS() {
	box := s.box
	// A break at the very end of the box comes after it.
	breaks := s.penalty == pagebreak.ForcedPenalty
	if box.marginPassesBottom(s) {
		if box.hasEdges() {
			foot := s.footOfContent(box)
			s.settleFloatsAround(box, foot, foot)
			s.penalty = pagebreak.InseparablePenalty
			s.addAside(pagebreak.Item{Edge: pagebreak.BottomEdge}, foot)
		}
	} else {
		s.closeBottom(box)
	}
	if breaks {
		s.forceBreak()
	} else {
		s.collapse(box.margin.Bottom)
	}
}

// marginPassesBottom reports whether the margins that wait at the end of the box join its own.
func (b *resolvedBox) marginPassesBottom(s *stacker) bool {
	switch {
	case b.closesBottom() || s.clearedIn == b:
		return false
	case b.firstItem < 0:
		return true
	case s.solids == b.solidsBefore:
		return b.Around.Least == 0
	default:
		height := s.footOfContent(b) - b.contentTop()
		return !b.Around.IsDefinite && b.Around.Clamp(height) == height
	}
}

// footOfContent returns where the last solid thing in a box ends.
func (s *stacker) footOfContent(box *resolvedBox) Pt {
	foot := s.y - s.spent
	if box.firstItem >= 0 && (s.solids == box.solidsBefore || foot < box.contentTop()) {
		return box.contentTop()
	}
	return foot
}

func (b *resolvedBox) contentTop() Pt { return b.top + b.Border.Top + b.Padding.Top }

// closeBottom adds a bottom edge that ends the margins within the box.
func (s *stacker) closeBottom(box *resolvedBox) {
	foot := s.footOfContent(box)
	if box.closesBottom() && s.penalty != pagebreak.ForcedPenalty || s.clearedIn == box {
		foot = s.next()
	}
	foot = s.holdFloats(box, foot)
	if box.firstItem >= 0 {
		foot = max(foot, box.contentTop())
	}
	edge := pagebreak.Item{Height: box.Padding.Bottom + box.Border.Bottom}
	if box.hasEdges() {
		edge.Edge = pagebreak.BottomEdge
	}
	s.moveTo(foot)
	s.addSizedBottom(box, edge)
}

// holdFloats returns where the content of a box ends, which in a root is below its floats.
func (s *stacker) holdFloats(box *resolvedBox, foot Pt) Pt {
	if !box.isRoot() {
		return foot
	}
	if lowest, found := s.floats.lowest(content.BothFlanks); found {
		foot = max(foot, lowest)
		s.settleFloats(lowest, lowest)
	}
	s.floats = box.outerFloats
	return foot
}

// addSizedBottom adds the bottom edge of a box where its range of heights puts it, given where its content ends.
func (s *stacker) addSizedBottom(box *resolvedBox, edge pagebreak.Item) {
	foot := s.next()
	var lack Pt
	if box.firstItem >= 0 {
		height := foot - box.contentTop()
		lack = box.Around.Clamp(height) - height
	}
	if lack < -frame.Slack {
		s.MayOverflow = true
	}
	// Room that is shared between the edges cannot be split, which CSS allows only in a box that fits a page.
	mayPad := !box.declared.followsCSS || foot+lack+edge.Height-box.top <= s.Room.Full+frame.Slack
	if lack > 0 && box.declared.contentAlign() > content.Top && mayPad {
		s.penalty = pagebreak.InseparablePenalty
		s.add(edge)
		s.padBy(box, lack)
		return
	}
	s.settleFloatsAround(box, foot+min(lack, 0), foot+lack+edge.Height)
	// A little room stays with the content. More is split like a paragraph, which takes at least this much.
	const leastToSplit = 2 * pagebreak.UsualLeading
	if lack > leastToSplit && (!box.KeepTogether || lack > s.Room.Full) {
		if s.penalty == pagebreak.ForcedPenalty {
			s.penalty = 0
		}
		s.push(pagebreak.Item{Block: pagebreak.Blank{Height: lack, Edge: edge.Height}, X: box.Left})
		s.y += lack
	} else {
		s.moveTo(foot + lack)
	}
	s.penalty = pagebreak.InseparablePenalty
	s.add(edge)
}

// stackClipped adds the content of the present box as one item, if the box may cut some of it off.
// What is hidden must take no room on the page, so it could not be split.
func (s *stacker) stackClipped() {
	box := s.box
	d := box.declared
	hides := d.Effects != nil && d.Effects.OverflowY != content.OverflowShown
	if !hides || !box.Around.IsCapped || box.Around.Most > s.Room.Full+frame.Slack || d.picture != nil {
		return
	}
	end := int(s.entry) + 1 + len(d.entries)
	if end >= len(s.flow.entries) || s.flow.entries[end] != (entry{d, boxEnd{}}) {
		return // The box goes on in another chapter or set of columns.
	}
	item := itemOf(d.contentFlow(s.flow).Whole(s.innerRoom()), box.Left)
	item.Height = min(item.Height, box.Around.Clamp(item.Height))
	s.addContent(item)
	s.entry = int32(end - 1)
}
