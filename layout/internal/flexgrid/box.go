package flexgrid

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// box is an item with its lengths worked out. All the sizes that it takes and returns are those of the outside of its
// border, except where they are called outer and include the margins too.
type box struct {
	*Item
	// around is the size that its percentages refer to, and full the height of a page.
	around [2]known
	full   Pt
	// A margin that is automatic counts as nothing.
	margin     [2]ends[Pt]
	autoMargin [2]ends[bool]
	padding    content.Sides[Pt]
	// edges is what the padding and the border add to the content's width and height.
	edges [2]Pt
}

func (c *Container) resolve(item *Item, around [2]known, full Pt) box {
	c.Job.Check()
	resolveSides := func(sides content.Sides[content.Length]) content.Sides[Pt] {
		// Even above and below, percentages are of the width.
		width := around[horizontal].Value
		return content.Sides[Pt]{
			Top: sides.Top.Resolve(item.Em, width), Right: sides.Right.Resolve(item.Em, width),
			Bottom: sides.Bottom.Resolve(item.Em, width), Left: sides.Left.Resolve(item.Em, width),
		}
	}
	b := box{Item: item, around: around, full: full, padding: resolveSides(item.Padding)}
	b.margin = endsOf(resolveSides(item.Margin), c.RightToLeft)
	b.autoMargin = endsOf(item.AutoMargin, c.RightToLeft)
	b.edges[horizontal] = b.padding.Left + b.padding.Right + item.Border.Left + item.Border.Right
	b.edges[vertical] = b.padding.Top + b.padding.Bottom + item.Border.Top + item.Border.Bottom
	return b
}

func (b *box) margins(along axis) Pt { return b.margin[along].start + b.margin[along].end }

func (b *box) hasAutoMargin(along axis) bool { return b.autoMargin[along] != ends[bool]{} }

// exact returns a dimension that is a length, unless that is a percentage of something unknown.
func (b *box) exact(along axis, d content.Dimension) known {
	if d.Kind != content.Exact || d.Length.Percent != 0 && !b.around[along].IsSet {
		return known{}
	}
	size := max(d.Length.Resolve(b.Em, b.around[along].Value), 0)
	if b.SizesBorderBox {
		return content.Set(max(size, b.edges[along]))
	}
	return content.Set(size + b.edges[along])
}

// bounds is the least and the most that a size can be.
type bounds struct{ least, most Pt }

// clamp lets the least win, if the two disagree.
func (r bounds) clamp(size Pt) Pt { return max(min(size, r.most), r.least) }

// exactHeights returns the least and the most height, as far as they do not depend on the content.
func (b *box) exactHeights() bounds {
	least := b.exact(vertical, b.Min[vertical]).Or(b.edges[vertical])
	least = max(least, b.LeastHeight.Resolve(b.Em, b.full))
	return bounds{least, b.exact(vertical, b.Max[vertical]).Or(frame.Unlimited)}
}

// givenHeight returns the height that the item has whatever is in it, if there is one.
func (b *box) givenHeight() known {
	height := b.exact(vertical, b.Size[vertical])
	if height.IsSet {
		height.Value = b.exactHeights().clamp(height.Value)
	}
	return height
}

// transfer returns the size along an axis that the ratio makes of the size along the other.
func (b *box) transfer(to axis, size Pt) Pt {
	if size >= frame.Unlimited {
		return size
	}
	ratio := b.Ratio
	if to == vertical {
		ratio = 1 / ratio
	}
	if b.RatioOfBorderBox {
		return max(size*ratio, b.edges[to])
	}
	return (size-b.edges[to.other()])*ratio + b.edges[to]
}

// yieldsToContent reports whether a size that comes from the ratio grows to hold the content.
func (b *box) yieldsToContent(along axis) bool {
	return !b.IsPicture && !b.Clips && b.Min[along].Kind == content.Automatic
}

// contentWidths returns the narrowest and the widest that the content makes the box, given its height if that is known.
func (b *box) contentWidths(height known) bounds {
	inner := b.Body.Widths().Plus(b.edges[horizontal])
	if b.Ratio == 0 {
		return bounds{inner.Min, max(inner.Min, inner.Max)}
	}
	if height.IsSet {
		width := b.transfer(horizontal, height.Value)
		if b.yieldsToContent(horizontal) {
			width = max(width, inner.Min)
		}
		return bounds{width, width}
	}
	heights := b.exactHeights()
	if b.IsPicture {
		heights.most = min(heights.most, b.full) // It cannot be split.
	}
	allowed := bounds{b.transfer(horizontal, heights.least), b.transfer(horizontal, heights.most)}
	return bounds{allowed.clamp(inner.Min), allowed.clamp(inner.Max)}
}

// widthOf returns a dimension as a width, unless it is automatic.
func (b *box) widthOf(d content.Dimension, height known) known {
	switch d.Kind {
	case content.MinContent:
		return content.Set(b.contentWidths(height).least)
	case content.MaxContent:
		return content.Set(b.contentWidths(height).most)
	case content.FitContent:
		if !b.around[horizontal].IsSet {
			return known{}
		}
		return content.Set(b.fittingWidth(height))
	default:
		return b.exact(horizontal, d)
	}
}

// fittingWidth is the room that there is, but no more or less than the content can use.
func (b *box) fittingWidth(height known) Pt {
	return b.contentWidths(height).clamp(b.around[horizontal].Or(frame.Unlimited) - b.margins(horizontal))
}

func (b *box) widthBounds(height known) bounds {
	least := b.widthOf(b.Min[horizontal], height).Or(b.edges[horizontal])
	return bounds{least, b.widthOf(b.Max[horizontal], height).Or(frame.Unlimited)}
}

// ownWidth returns the width of an item that is neither flexed nor stretched.
func (b *box) ownWidth(height known) Pt {
	width := b.widthOf(b.Size[horizontal], height)
	if !width.IsSet {
		width.Value = b.fittingWidth(height)
	}
	return b.widthBounds(height).clamp(width.Value)
}

// outerWidths returns what the item adds to the narrowest and the widest of a container whose width is not known yet.
func (b *box) outerWidths(height known) bounds {
	var widths bounds
	if width := b.widthOf(b.Size[horizontal], height); width.IsSet {
		widths = bounds{width.Value, width.Value}
	} else {
		widths = b.contentWidths(height)
	}
	if b.IsPicture && (isRelative(b.Size[horizontal]) || isRelative(b.Max[horizontal])) {
		widths.least = 0 // Such a picture shrinks with its container.
	}
	allowed, margins := b.widthBounds(height), b.margins(horizontal)
	return bounds{allowed.clamp(widths.least) + margins, allowed.clamp(widths.most) + margins}
}

func isRelative(d content.Dimension) bool { return d.Kind == content.Exact && d.Length.Percent != 0 }

func isOfContent(d content.Dimension) bool { return d.Kind >= content.MinContent }

// freeRoom is the inside of the box at some width, with a height that is left to the content.
func (b *box) freeRoom(width Pt) frame.Room {
	// However deeply boxes nest, a quarter of the page remains.
	full := max(b.full-b.edges[vertical], b.full/4)
	return frame.Room{Width: max(width-b.edges[horizontal], 0), Full: full}
}

// contentHeight returns the height that the content makes the box at some width.
func (b *box) contentHeight(width Pt) Pt {
	var height Pt
	if b.Ratio != 0 {
		height = b.transfer(vertical, width)
		if !b.yieldsToContent(vertical) {
			return height
		}
	}
	return max(height, b.measure(b.freeRoom(width)).Height+b.edges[vertical])
}

func (b *box) heightBounds(width Pt) bounds {
	allowed := b.exactHeights()
	if isOfContent(b.Min[vertical]) {
		allowed.least = b.contentHeight(width)
	}
	if isOfContent(b.Max[vertical]) {
		allowed.most = b.contentHeight(width)
	}
	return allowed
}

// ownHeight returns the height of an item that is neither flexed nor stretched.
func (b *box) ownHeight(width Pt) Pt {
	height := b.exact(vertical, b.Size[vertical])
	if !height.IsSet {
		height.Value = b.contentHeight(width)
	}
	return b.heightBounds(width).clamp(height.Value)
}

// hasOwnHeight reports whether percentages within the item can refer to its ownHeight.
func (b *box) hasOwnHeight() bool { return b.Ratio != 0 || b.exact(vertical, b.Size[vertical]).IsSet }

// canStretch reports whether the item leaves its size along an axis to its container.
func (b *box) canStretch(along axis) bool {
	return b.Size[along].Kind == content.Automatic && !b.hasAutoMargin(along)
}
