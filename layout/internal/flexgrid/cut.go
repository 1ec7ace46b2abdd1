package flexgrid

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// urgency says how far items are pressed to give a fragment.
type urgency uint8

const (
	// keepRules fails unless every item that is cut has an acceptable break.
	keepRules urgency = iota
	// bendRules takes any break that fits, and leaves an item that has none for the next page.
	bendRules
	// overflow takes the least that each item can give, however tall.
	overflow
)

// cut is one way to fill a region: the open items, and then some rows.
type cut struct {
	*rest
	region flow.Region
	// parts begins with those of the open items.
	parts    []part
	rowCount int
}

// part is what a region shows of an item. Its depths are from the region's top.
type part struct {
	// openItem is what is left afterwards.
	openItem
	// isWhole is true of an item that is not cut, and waits of one that does not begin here after all.
	isWhole, waits bool
	isOpenAbove    bool
	// fragment is nil if the part shows none of the content.
	fragment *frame.Frame
	// needed is the least depth for the bottom of the box, if that is all of the content.
	top, needed Pt
}

// newCut cuts the open items. It returns nil if one of them has no break that the urgency accepts.
func (t *rest) newCut(r flow.Region, u urgency) *cut {
	c := &cut{rest: t, region: r}
	for _, o := range t.open {
		var top Pt
		if !o.hasBegun {
			top = t.placed[o.index].position[vertical] - t.depth
		}
		part, ok := c.cutItem(o, max(top, 0), u)
		if !ok {
			return nil
		}
		c.parts = append(c.parts, part)
	}
	return c
}

func (c *cut) fits(depth Pt) bool { return depth <= c.region.Height+frame.Slack }

// depthOf returns where a depth of the endless page falls in the region. Whatever was below an item that is cut stays
// below it, and so is out of reach while that item goes on.
func (c *cut) depthOf(depth Pt) Pt {
	var push Pt
	for i := range c.parts[:len(c.open)] {
		part := &c.parts[i]
		p := &c.placed[part.index]
		if p.bottom > depth+frame.Slack {
			continue
		}
		bottom, ends := c.ownBottom(part)
		if !ends {
			return 2 * frame.Unlimited
		}
		push = max(push, bottom+p.margin[vertical].end-(p.bottom-c.depth))
	}
	return depth - c.depth + push
}

// goesOn reports whether a row is below an open item that does not end in the region.
func (c *cut) goesOn(row int) bool { return c.depthOf(c.rows[row].top) > frame.Unlimited }

// fittingRows counts the rows that need no cutting, and reports whether the one after them could start here.
func (c *cut) fittingRows() (count int, reachesNext bool) {
	for i := range c.rows {
		r := &c.rows[i]
		if r.opensPage && (i > 0 || c.isBelowTop(r)) {
			return i, false
		}
		top := c.depthOf(r.top)
		if r.hasBreaks || !c.fits(top+r.end-r.top) {
			// An item that overflows upwards begins before its row is reached, but not beside one that is above it.
			beginsEarly := i == 0 && c.depth < 0 && !c.goesOn(i)
			return i, top < c.region.Height || beginsEarly
		}
	}
	return len(c.rows), false
}

// isBelowTop reports whether a part of an open item comes before a row.
func (c *cut) isBelowTop(r *row) bool {
	isAbove := func(o openItem) bool { return c.placed[o.index].bottom <= r.top+frame.Slack }
	return len(c.open) > 0 && c.depth < r.top-frame.Slack || slices.ContainsFunc(c.open, isAbove)
}

// with returns the cut with some rows after its open items, or nil if that is unacceptable or is no progress.
func (c *cut) with(rowCount int, u urgency) *cut {
	longer := &cut{rest: c.rest, region: c.region, parts: slices.Clip(c.parts), rowCount: rowCount}
	for _, r := range c.rows[:rowCount] {
		for _, i := range r.items {
			p := &c.placed[i]
			top := c.depthOf(r.top) + p.position[vertical] - r.top
			part, ok := c.cutItem(c.leftOf(i), top, u)
			if !ok {
				return nil
			}
			longer.parts = append(longer.parts, part)
		}
	}
	if u != overflow && !longer.makesProgress() {
		return nil
	}
	return longer
}

// cutItem lays out as much of an item as fits between a depth and the region's foot.
func (c *cut) cutItem(o openItem, top Pt, u urgency) (result part, ok bool) {
	p := &c.placed[o.index]
	result = part{openItem: o, top: top, isOpenAbove: o.hasBegun}
	if !o.hasBegun && !p.HasBreaks && c.fits(top+p.reach()) {
		result.isWhole = true
		result.content = nil
		result.needed = top + p.size[vertical]
		return result, true
	}
	if o.content == nil {
		result.needed = top
		return result, true
	}
	if !o.hasBegun && u == keepRules && p.KeepTogether && !p.HasBreaks && p.reach() <= c.region.Full {
		return result, false
	}

	above, below := c.edgesAt(p, o.hasBegun)
	r := flow.Region{Room: p.inside(), Height: c.region.Height - top - above - below}
	if c.region.IsUnlimited() {
		r.Height = frame.Unlimited
	}
	r.FirstColumnOnly = c.region.FirstColumnOnly
	fragment, rest := o.content.Next(r)
	fits := func() bool { return fragment != nil && c.fits(top+above+fragment.Height+below) }
	if !fits() && u != keepRules {
		r.Force = true
		fragment, rest = o.content.Next(r)
	}
	startsBelow := !o.hasBegun && top > 0 && top >= c.region.Height
	if !fits() && (u != overflow || startsBelow && c.region.Height > 0) {
		result.waits = !o.hasBegun
		return result, u != keepRules || startsBelow
	}
	result.fragment, result.content = fragment, rest
	result.hasBegun = true
	result.needed = top + above + fragment.Height + below
	if rest == nil {
		// Padding alone is not worth another page.
		padded := top + above + fragment.Height + p.padding.Bottom + p.Border.Bottom
		result.needed = max(result.needed, min(padded, c.region.Height))
	}
	return result, true
}

// edgesAt returns the room that a part of an item keeps above and below its content. A browser slices a box, where
// other documents keep its padding on both sides of a break.
func (c *cut) edgesAt(p *placement, hasBegun bool) (above, below Pt) {
	below = p.Border.Bottom
	if !c.CSSModel {
		below += p.padding.Bottom
	}
	switch {
	case !hasBegun:
		return p.Border.Top + p.padding.Top, below
	case c.CSSModel:
		return 0, below
	default:
		return p.padding.Top, below
	}
}

// ownBottom returns the depth at which a part's box would end if it were alone, and whether that is in the region.
func (c *cut) ownBottom(part *part) (bottom Pt, ends bool) {
	p := &c.placed[part.index]
	switch {
	case part.content != nil:
		return max(c.region.Height, part.needed), false
	case part.isWhole || p.isStretched:
		return part.needed, true
	default:
		return c.extend(part, part.top+p.size[vertical]-part.shown)
	}
}

// bottomOf is ownBottom, except that a stretched box ends with its row.
func (c *cut) bottomOf(part *part) (bottom Pt, ends bool) {
	p := &c.placed[part.index]
	if part.content != nil || part.isWhole || !p.isStretched {
		return c.ownBottom(part)
	}
	return c.extend(part, c.depthOf(p.bottom)-p.margin[vertical].end)
}

// extend takes a box whose content has ended down to a depth, or else to the region's foot.
func (c *cut) extend(part *part, depth Pt) (bottom Pt, ends bool) {
	// A region with no height would never use an empty box up.
	return max(min(depth, c.region.Height), part.needed), c.fits(depth) || c.region.Height <= frame.Slack
}

// nextDepth returns where the fragment after the cut starts.
func (c *cut) nextDepth() Pt {
	depth := frame.Unlimited
	if c.rowCount < len(c.rows) {
		depth = c.rows[c.rowCount].top
	}
	for i := range c.parts {
		part := &c.parts[i]
		if _, ends := c.bottomOf(part); ends {
			continue
		}
		p := &c.placed[part.index]
		depth = min(depth, p.top+c.region.Height-c.depthOf(p.top))
		if part.content != nil {
			depth = min(depth, p.bottom)
		}
	}
	return max(depth, c.depth)
}

// makesProgress reports whether the cut shows some content, or uses up room that is meant to be empty.
func (c *cut) makesProgress() bool {
	if len(c.parts) == 0 {
		return len(c.rows) == 0
	}
	isStuck, usesRoom := false, false
	for i := range c.parts {
		part := &c.parts[i]
		if part.isWhole || part.fragment != nil {
			return true
		}
		if part.content != nil {
			isStuck = isStuck || part.top < c.region.Height/2
		} else if _, ends := c.bottomOf(part); ends || !c.placed[part.index].isStretched {
			usesRoom = true
		}
	}
	return !isStuck && c.region.Height > frame.Slack && (usesRoom || c.nextDepth() > c.depth+frame.Slack)
}

// assemble makes the fragment and the rest.
func (c *cut) assemble() (*frame.Frame, flow.Block) {
	f := c.newFragment(c.isFirst)
	next := &rest{arrangement: c.arrangement, rows: c.rows[c.rowCount:], resumed: c.resumed}
	painted := slices.SortedFunc(slices.Values(c.parts), func(a, b part) int { return cmp.Compare(a.index, b.index) })
	for i := range painted {
		part := &painted[i]
		bottom, ends := c.bottomOf(part)
		left := part.openItem
		if !part.waits {
			f.Place(c.left(&c.placed[part.index]), part.top, c.enclose(part, bottom, ends))
			left.shown += bottom - part.top
		}
		if !ends {
			next.open = append(next.open, left)
		}
		f.Height = max(f.Height, bottom)
	}
	c.reportOverflow(f)
	isLast := len(next.open) == 0 && len(next.rows) == 0
	if isLast {
		f.Height = max(f.Height, min(c.depthOf(c.height), c.region.Height))
	}
	c.addAbsolutes(f, c.isFirst, isLast)
	if isLast {
		return f, nil
	}
	next.depth = c.nextDepth()
	return f, next
}

// enclose puts a part in its box.
func (c *cut) enclose(part *part, bottom Pt, ends bool) *frame.Frame {
	p := &c.placed[part.index]
	if part.isWhole {
		return p.enclosed()
	}
	shell := p.shell()
	shell.Height = bottom - part.top
	shell.IsOpenAbove, shell.IsOpenBelow = part.isOpenAbove, !ends
	if part.isOpenAbove {
		shell.Padding.Top, _ = c.edgesAt(p, true)
	}
	shell.Padding.Bottom = 0 // The height has allowed for it.
	return p.Body.Enclose(cmp.Or(part.fragment, &frame.Frame{}), shell)
}

// reportOverflow adds the fault of a fragment that is too tall, unless an item has.
func (c *cut) reportOverflow(f *frame.Frame) {
	isTooTall := func(e frame.Event) bool {
		fault, ok := e.Insert.(frame.Fault)
		return ok && fault.TooTall
	}
	if room := max(c.region.Height, 0); f.Height > room+frame.Slack && !slices.ContainsFunc(f.Events, isTooTall) {
		fault := diag.Errorf(c.Pos, "this row is %.1fpt tall and cannot be split, but a page has room for %.1fpt",
			f.Height, room)
		f.ReportTooTall(fault.WithHint("make it smaller, or the page larger"))
	}
}
