package flexgrid

import (
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// inWidth returns the same items for a page of another width.
func (t *rest) inWidth(width Pt) *rest {
	if width == t.room.Width {
		return t
	}
	room := t.room
	room.Width = width
	moved := &rest{arrangement: t.arrange(room), depth: frame.Unlimited, resumed: map[int]openItem{}}
	maps.Copy(moved.resumed, t.resumed)
	moved.takeItemsOf(t)
	if len(moved.resumed) > 0 && t.Layout == content.Flex && t.Direction < content.FlexColumn {
		moved.shortenResumedLines()
	}
	if len(moved.rows) > 0 {
		moved.depth = moved.rows[0].top
	}
	for _, o := range moved.open {
		// What is left of an item is known only once it is cut. Too little room for it is made up by cut.depthOf, while
		// too much would stay as a hole, so the deeper of two estimates is taken.
		before, now := &t.placed[o.index], &moved.placed[o.index]
		fromTop := now.top + (t.depth - before.top)
		fromBottom := now.bottom - (before.bottom - t.depth)
		moved.depth = min(moved.depth, max(fromTop, fromBottom))
	}
	return moved
}

// takeItemsOf takes over what is left of another arrangement. Open items that stood side by side there may lie one
// below another here. Only the uppermost can go on at once, and the others are resumed when their rows come.
func (t *rest) takeItemsOf(other *rest) {
	var waiting []int
	for _, r := range other.rows {
		waiting = append(waiting, r.items...)
	}
	firstBottom := frame.Unlimited
	for _, i := range waiting {
		firstBottom = min(firstBottom, t.placed[i].bottom)
	}
	for _, o := range other.open {
		firstBottom = min(firstBottom, t.placed[o.index].bottom)
	}
	for _, o := range other.open {
		if t.placed[o.index].top < firstBottom-frame.Slack {
			t.open = append(t.open, o)
		} else {
			t.resumed[o.index] = o
			waiting = append(waiting, o.index)
		}
	}
	t.rows = t.rowsOf(waiting)
}

// shortenResumedLines takes from each flex line the room of what earlier pages have shown, and lifts those below it.
func (t *rest) shortenResumedLines() {
	own := *t.arrangement // The arrangement is shared with whoever else asks for this width.
	own.placed = slices.Clone(own.placed)
	t.arrangement = &own
	var lift Pt
	for i := range t.rows {
		r := &t.rows[i]
		spare := t.spareIn(r)
		r.top -= lift
		r.end -= lift + spare
		for _, index := range r.items {
			p := &t.placed[index]
			p.position[vertical] -= lift
			p.top -= lift
			p.bottom -= lift + spare
		}
		lift += spare
	}
	t.height -= lift
}

// spareIn returns how much of a flex line's height its items no longer need.
func (t *rest) spareIn(r *row) Pt {
	spare := frame.Unlimited
	for _, index := range r.items {
		o, isResumed := t.resumed[index]
		if !isResumed {
			return 0
		}
		p := &t.placed[index]
		var left Pt
		if o.content != nil {
			all, _ := o.content.Next(flow.Region{Room: p.inside(), Height: frame.Unlimited, Force: true})
			left = all.Depth() + p.edges[vertical]
		}
		if !p.isStretched {
			left = max(left, p.size[vertical]-o.shown)
		}
		spare = min(spare, p.bottom-(p.position[vertical]+left+p.margin[vertical].end))
	}
	return max(spare, 0)
}
