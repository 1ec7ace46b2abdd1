package flexgrid

import (
	"cmp"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// arrangement is a container laid out for one room, on an endless page.
type arrangement struct {
	*Container
	room frame.Room
	// isSqueezed lets items be narrower than their content.
	isSqueezed bool

	height Pt
	// placed is in the order of painting.
	placed []placement
	// firstItem and lastItem give the container its baselines. They are nil if it is empty.
	firstItem, lastItem *placement
	// absoluteAreas has the lines that each absolute child of a grid names.
	absoluteAreas []content.Sides[known]

	// whole and start are made when they are first needed.
	whole *frame.Frame
	start *rest
}

// placement is an item with its rectangle.
type placement struct {
	box
	// position and size are those of the outside of its border.
	position, size [2]Pt
	// hasDefiniteHeight says that percentages within it can refer to its height.
	hasDefiniteHeight bool
	// isStretched says that its bottom follows that of its row.
	isStretched bool
	// top and bottom are those of its flex line or its grid area. In a column they are those of its own margins.
	top, bottom Pt
}

func (p *placement) outerSize(along axis) Pt { return p.size[along] + p.margins(along) }

// inside returns the room for the item's content.
func (p *placement) inside() frame.Room {
	room := p.freeRoom(p.size[horizontal])
	height := max(p.size[vertical]-p.edges[vertical], 0)
	measured := p.wholes[room]
	isAsMeasured := measured != nil && max(measured.Height-height, height-measured.Height) <= frame.Slack
	switch {
	case p.hasDefiniteHeight || p.IsPicture:
		room.Around = frame.Definite(height)
	case !isAsMeasured:
		room.Around = frame.Heights{Least: height, Most: height, IsCapped: true}
	}
	if p.IsTable {
		captions := max(p.measure(room).Height-height, 0)
		room.Around.Least = max(room.Around.Least-captions, 0)
	}
	return room
}

func (p *placement) content() *frame.Frame { return p.whole(p.inside()) }

// baseline returns the depth of the first or the last baseline below the top of the border.
// An item with no text stands on its baseline.
func (p *placement) baseline(isLast bool) Pt {
	inner := p.measure(p.inside())
	if inner.Baseline == 0 {
		return p.size[vertical]
	}
	depth := inner.Baseline
	if isLast {
		depth = cmp.Or(inner.LastBaseline, depth)
	}
	depth += p.Border.Top + p.padding.Top
	if p.Clips {
		return min(depth, p.size[vertical])
	}
	return depth
}

// enclosed returns the item's whole box.
func (p *placement) enclosed() *frame.Frame {
	return p.Body.Enclose(p.content(), p.shell())
}

func (p *placement) shell() Shell {
	shell := Shell{Width: p.size[horizontal], Height: p.size[vertical], Full: p.full, Padding: p.padding}
	shell.Around.Width = p.around[horizontal].Value
	if height := p.around[vertical]; height.IsSet {
		shell.Around.Around = frame.Definite(height.Value)
	}
	return shell
}

// left returns the distance of an item from the container's left edge.
func (a *arrangement) left(p *placement) Pt {
	if a.RightToLeft {
		return a.room.Width - p.position[horizontal] - p.size[horizontal]
	}
	return p.position[horizontal]
}

// excess returns how far the items reach beyond the container's sides, apart from what negative margins ask for.
func (a *arrangement) excess() Pt {
	var before, beyond Pt
	for i := range a.placed {
		p := &a.placed[i]
		start := p.position[horizontal] - p.margin[horizontal].start
		before = max(before, -start)
		beyond = max(beyond, start+p.outerSize(horizontal)-a.room.Width)
	}
	return before + beyond
}

// newFragment returns an empty frame. The first has the container's faults.
func (a *arrangement) newFragment(isFirst bool) *frame.Frame {
	f := &frame.Frame{Width: a.room.Width}
	if !isFirst || !a.isSqueezed {
		return f
	}
	if excess := a.excess(); excess > frame.Slack {
		fault := diag.Errorf(a.Pos, "these items are %.1fpt too wide for their measure of %.1fpt", excess, f.Width)
		f.Report(fault.WithHint("make them narrower, or let them wrap"))
	}
	return f
}

// unbroken returns all the items in one frame.
func (a *arrangement) unbroken() *frame.Frame {
	if a.whole != nil {
		return a.whole
	}
	f := a.newFragment(true)
	f.Height = a.height
	f.Reserve(len(a.placed))
	for i := range a.placed {
		p := &a.placed[i]
		f.Place(a.left(p), p.position[vertical], p.enclosed())
		if reach := p.position[vertical] + p.reach(); reach > f.Height && p.content().Lines > 0 {
			f.Reach = max(f.Reach, reach)
		}
	}
	if a.firstItem != nil {
		f.Baseline = a.firstItem.position[vertical] + a.firstItem.baseline(false)
		f.LastBaseline = a.lastItem.position[vertical] + a.lastItem.baseline(true)
	}
	a.addAbsolutes(f, true, true)
	a.whole = f
	return f
}

// Next returns the first fragment.
func (a *arrangement) Next(r flow.Region) (*frame.Frame, flow.Block) {
	if r.IsUnlimited() {
		return a.unbroken(), nil
	}
	if a.start == nil {
		a.start = a.newStart()
	}
	if a.start.fitsWhole(r.Height) {
		return a.unbroken(), nil
	}
	return a.start.Next(r)
}
