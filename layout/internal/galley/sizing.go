package galley

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// sizer works out the size of a box's content by the rules of CSS 2.1, chapter 10, and of Sizing 3.
type sizer struct {
	*declaredBox
	sizes *content.Sizing
	// base is the containing block's width, unless only the range of the box's widths is being asked for.
	base content.Opt[Pt]
	// room has the containing block's heights, and the page's.
	room frame.Room

	margin, padding, border content.Sides[Pt]
	// across and down are what padding and border take together.
	across, down Pt
	// inner is the widths of the content, once they are known.
	inner *frame.Widths
}

func (d *declaredBox) newSizer(base content.Opt[Pt], room frame.Room) sizer {
	z := sizer{declaredBox: d, sizes: d.Sizes(), base: base, room: room}
	z.margin = d.resolveSides(d.Margin, base.Value)
	z.padding = d.resolveSides(d.Padding, base.Value)
	z.padding = content.Sides[Pt]{
		Top: max(z.padding.Top, 0), Right: max(z.padding.Right, 0),
		Bottom: max(z.padding.Bottom, 0), Left: max(z.padding.Left, 0),
	}
	z.border = d.borderWidths()
	z.across = z.padding.Left + z.padding.Right + z.border.Left + z.border.Right
	z.down = z.padding.Top + z.padding.Bottom + z.border.Top + z.border.Bottom
	return z
}

// sizerIn returns a sizer for the box in a containing block.
func (d *declaredBox) sizerIn(room frame.Room) sizer {
	return d.newSizer(content.Set(room.Width), room)
}

func (z *sizer) innerWidths() frame.Widths {
	if z.inner == nil {
		z.inner = new(z.contentWidths())
	}
	return z.inner.Plus(z.markerRoom(0))
}

// givenWidth returns the width of the content that a dimension asks for, given the room that there is for the content.
// It reports false if the dimension is automatic.
func (z *sizer) givenWidth(d content.Dimension, room Pt) (Pt, bool) {
	switch d.Kind {
	case content.Exact:
		width := d.Length.Resolve(z.em, z.base.Value)
		if z.sizes.BorderBox {
			width -= z.across
		}
		return max(width, 0), z.base.IsSet || d.Length.Percent == 0
	case content.MinContent:
		return z.fitted(0), true
	case content.MaxContent:
		return z.fitted(frame.Unlimited), true
	case content.FitContent:
		return z.fitted(room), true
	default:
		return 0, false
	}
}

// fitted returns the width of content that takes as much of a room as it can use.
func (z *sizer) fitted(room Pt) Pt {
	if height, ok := z.givenHeight(z.sizes.Height); ok && z.ratio() > 0 {
		return z.widthFor(z.heightBounds().Clamp(height))
	}
	inner := z.innerWidths()
	return min(max(inner.Min, room), inner.Max)
}

// givenHeight is givenWidth for a height.
func (z *sizer) givenHeight(d content.Dimension) (Pt, bool) {
	around := z.room.Around
	if d.Kind != content.Exact || d.Length.Percent != 0 && !around.IsDefinite {
		return 0, false
	}
	height := d.Length.Resolve(z.em, around.Least)
	if z.sizes.BorderBox {
		height -= z.down
	}
	return max(height, 0), true
}

// heightBounds returns the range that the minimum and the maximum leave.
func (z *sizer) heightBounds() (bounds frame.Heights) {
	bounds.Least, _ = z.givenHeight(z.sizes.MinHeight)
	if !z.Height.IsZero() {
		bounds.Least = max(bounds.Least, z.Height.Resolve(z.em, z.room.Full)-z.down)
	}
	bounds.Most, bounds.IsCapped = z.givenHeight(z.sizes.MaxHeight)
	return bounds
}

// ratio returns the width that the box prefers for a height of 1, or 0.
func (z *sizer) ratio() Pt {
	if z.usesNaturalRatio() {
		return z.picture.ratio
	}
	return Pt(z.sizes.Ratio)
}

func (z *sizer) usesNaturalRatio() bool {
	hasOne := z.picture != nil && z.picture.ratio > 0
	return hasOne && (z.sizes.Ratio == 0 || z.sizes.PrefersNaturalRatio)
}

func (z *sizer) ratioIsOfBorder() bool {
	return z.sizes.BorderBox && !z.sizes.PrefersNaturalRatio && !z.usesNaturalRatio()
}

// widthFor and heightFor turn one size of the content into the other, by the ratio.
func (z *sizer) widthFor(height Pt) Pt {
	if z.ratioIsOfBorder() {
		return max((height+z.down)*z.ratio()-z.across, 0)
	}
	return height * z.ratio()
}

func (z *sizer) heightFor(width Pt) Pt {
	if z.ratioIsOfBorder() {
		return max((width+z.across)/z.ratio()-z.down, 0)
	}
	return width / z.ratio()
}

// width returns that of the content, given the room for the border box. An automatic width fills the room, unless the
// box shrinks to fit.
func (z *sizer) width(room Pt, shrinks bool) Pt {
	room = max(room-z.across, 0)
	width, isGiven := z.givenWidth(z.sizes.Width, room)
	switch {
	case isGiven:
	case !z.Width.IsZero() && (z.base.IsSet || z.Width.Percent == 0):
		width = max(z.Width.Resolve(z.em, z.base.Value)-z.across, 0)
	default:
		width = z.automaticWidth(room, shrinks)
	}
	if most, ok := z.givenWidth(z.sizes.MaxWidth, room); ok {
		width = min(width, most)
	}
	if least, ok := z.givenWidth(z.sizes.MinWidth, room); ok {
		width = max(width, least)
	}
	return width
}

func (z *sizer) automaticWidth(room Pt, shrinks bool) Pt {
	_, hasHeight := z.givenHeight(z.sizes.Height)
	hasRatio := z.ratio() > 0
	if hasRatio && hasHeight {
		return z.fitted(room)
	}
	width := room
	fillsRoom := z.picture != nil && z.picture.fillsRoom && room < frame.Unlimited/2
	if (shrinks || z.FitContent || z.picture != nil) && !fillsRoom {
		width = z.fitted(room)
	}
	if !hasRatio {
		return width
	}
	// The bounds on the height bound the width too, so that the proportions are kept where they can be.
	bounds := z.heightBounds()
	if bounds.IsCapped {
		width = min(width, z.widthFor(bounds.Most))
	}
	if z.picture != nil && z.room.Full > 0 && !z.IsAbsolute() {
		width = min(width, z.widthFor(z.tallestPicture()))
	}
	return max(width, z.widthFor(bounds.Least))
}

// tallestPicture is the most that a page can show, since a picture cannot be split.
func (z *sizer) tallestPicture() Pt { return max(z.room.Full-z.down, 1) }

// heights returns the range for the height of the content, given its width.
func (z *sizer) heights(width Pt) frame.Heights {
	bounds := z.heightBounds()
	height, isGiven := z.givenHeight(z.sizes.Height)
	switch {
	case isGiven:
	case z.ratio() > 0:
		height = z.heightFor(width)
		if z.picture == nil && !z.Effects.Clips() && z.sizes.MinHeight.Kind == content.Automatic {
			// The box grows rather than let its content overflow.
			bounds.Least = bounds.Clamp(height)
			bounds.IsDefinite = true
			return bounds
		}
	case z.picture != nil:
		height = z.picture.Height
	default:
		return bounds
	}
	return frame.Definite(bounds.Clamp(height))
}

// outerWidths returns the range of the box's widths, with its margins, given that of its content.
func (z *sizer) outerWidths(inner frame.Widths) frame.Widths {
	z.inner = &inner
	widths := frame.Widths{Min: z.width(0, true), Max: z.width(frame.Unlimited, true)}
	if z.picture != nil && (z.sizes.Width.Length.Percent != 0 || z.sizes.MaxWidth.Length.Percent != 0) {
		// A picture that follows the width of its container does not hold that open.
		widths.Min, _ = z.givenWidth(z.sizes.MinWidth, 0)
	}
	widths.Number = min(inner.Number, widths.Min)
	widths = widths.Plus(z.across + z.margin.Left + z.margin.Right)
	widths.Min = max(widths.Min, 0)
	widths.Max = max(widths.Max, 0)
	return widths
}

// sizeByCSS finds the size of the box and where it stands, between two edges that floats may have moved.
func (b *resolvedBox) sizeByCSS(left, right Pt) {
	d, parent := b.declared, b.parent
	room := parent.Room(b.pageHeight)
	if parent.imposed != nil {
		room.Width = parent.imposed.PercentBase
	}
	z := d.sizerIn(room)
	b.margin, b.Padding = z.margin, z.padding

	if size := parent.imposed; size != nil {
		b.margin = content.Sides[Pt]{}
		b.Width = max(size.Width, z.across)
		b.Around = z.heights(b.Width - z.across)
		if size.Height.IsSet {
			b.Around = frame.Definite(max(size.Height.Value-z.down, 0))
		}
	} else {
		start, end := parent.Left+b.margin.Left, parent.Right-b.margin.Right
		if left > parent.Left {
			start = max(start, left)
		}
		if right < parent.Right {
			end = min(end, right)
		}
		width := z.width(end-start, false)
		b.Width = width + z.across
		b.X = start + d.offsetIn(end-start-b.Width)
		b.Around = z.heights(width)
	}
	b.Left = b.X + b.Border.Left + b.Padding.Left
	b.Right = max(b.X+b.Width-b.Border.Right-b.Padding.Right, b.Left)
}

// offsetIn returns how much of the spare room beside the box lies to its left. The room may be negative.
func (d *declaredBox) offsetIn(spare Pt) Pt {
	auto := d.Sizes().AutoMargin
	switch {
	case spare < 0:
	case auto.Left && auto.Right:
		return spare / 2
	case auto.Left:
		return spare
	case auto.Right:
		return 0
	case d.Place != content.Left:
		return alignOffset(d.Place, spare)
	case d.outerStyle.AlignsBlocks && d.outerStyle.Align != content.Justify:
		return alignOffset(d.outerStyle.Physical(d.outerStyle.Align), spare)
	}
	if d.outerStyle.RightToLeft {
		return spare
	}
	return 0
}

// shiftIn returns how far the box is moved from its place in a containing block, if its position is relative.
func (d *declaredBox) shiftIn(room frame.Room) (shift display.Point) {
	position := d.Positioning()
	if position.Scheme != content.Relative {
		return shift
	}
	inset := position.Inset
	if inset.Right.IsSet && (!inset.Left.IsSet || d.outerStyle.RightToLeft) {
		shift.X = -inset.Right.Value.Resolve(d.em, room.Width)
	} else {
		shift.X = inset.Left.Value.Resolve(d.em, room.Width)
	}
	counts := func(inset content.Opt[content.Length]) bool {
		return inset.IsSet && (inset.Value.Percent == 0 || room.Around.IsDefinite)
	}
	if counts(inset.Top) {
		shift.Y = inset.Top.Value.Resolve(d.em, room.Around.Least)
	} else if counts(inset.Bottom) {
		shift.Y = -inset.Bottom.Value.Resolve(d.em, room.Around.Least)
	}
	return shift
}
