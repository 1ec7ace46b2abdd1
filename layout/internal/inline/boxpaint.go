package inline

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// drawWithin paints the items that lie in a box. Each box among them is painted under its own text, and over the text
// before it.
func (p linePainter) drawWithin(box int32, items []item) {
	tree := p.setting.tree
	for len(items) > 0 {
		// inner is the outermost decorated box that holds the first item, within this one.
		inner := box
		for at := tree.around[items[0].span]; at != box; at = tree.boxes[at].parent {
			if tree.boxes[at].isDecorated() {
				inner = at
			}
		}
		count := 1
		if inner == box {
			for count < len(items) && tree.around[items[count].span] == tree.around[items[0].span] {
				count++
			}
			p.drawText(items[:count])
		} else {
			for count < len(items) && tree.holds(inner, items[count].span) {
				count++
			}
			p.drawBox(inner, items[:count])
		}
		items = items[count:]
	}
}

// drawBox paints one fragment of a box, with the items in it.
func (p linePainter) drawBox(index int32, items []item) {
	box := &p.setting.tree.boxes[index]
	if box.Positioning().Scheme == content.Relative {
		shift := p.setting.shiftOf(box)
		p.baseline += shift.Y
		for i := range items {
			items[i].x += shift.X
		}
	}
	surface := p.surfaceOf(index, items)
	paint := func() {
		if box.IsPainted() && !box.style.Invisible {
			surface.Draw(p.list, 0, 0)
		}
		p.drawWithin(index, items)
	}
	if position := box.Positioning(); position.Scheme != content.Static && position.ZIndex.Value != 0 {
		inOrder := paint
		paint = func() { p.list.Layer(display.LevelOf(position.ZIndex.Value, 0), inOrder) }
	}
	// Of the effects, only fading applies to a box that can split between lines.
	if box.Effects != nil && box.Effects.Transparency > 0 {
		p.list.AddGroup(display.Group{Transform: display.Identity(), Transparency: box.Effects.Transparency}, paint)
	} else {
		paint()
	}
}

// shiftOf returns how far a relative box is moved.
func (s *Setting) shiftOf(box *inlineBox) (shift display.Point) {
	inset, em := &box.Position.Inset, box.style.Size
	if inset.Left.IsSet && (!inset.Right.IsSet || !s.Style.RightToLeft) {
		shift.X = inset.Left.Value.Resolve(em, s.measure.percentBase())
	} else {
		shift.X = -inset.Right.Value.Resolve(em, s.measure.percentBase())
	}
	var height Pt
	if around := s.measure.Around; around.IsDefinite {
		height = around.Least
	}
	if inset.Top.IsSet {
		shift.Y = inset.Top.Value.Resolve(em, height)
	} else {
		shift.Y = -inset.Bottom.Value.Resolve(em, height)
	}
	return shift
}

// surfaceOf returns the fragment of a box that holds some items. It is open at a side where it lacks its edge.
func (p linePainter) surfaceOf(index int32, items []item) decor.Surface {
	s := p.setting
	box := &s.tree.boxes[index]
	em, whole := box.style.Size, s.measure.percentBase()
	surface := decor.Surface{
		Box: box.Box, Em: em, Open: content.Sides[bool]{Left: true, Right: true},
		Border: box.BorderWidths(em), Padding: content.ResolveSides(box.Padding, em, whole),
	}
	first, last := &items[0], &items[len(items)-1]
	left, right := first.x, last.x+last.Width
	for _, it := range [...]*item{first, last} {
		if !it.isEdgeOf(s.tree, index) {
			continue
		}
		margin, _ := s.edgeOf(it.token)
		switch isLeft := box.isLeftEdge(it.kind); {
		case isLeft && surface.Open.Left:
			left += margin
			surface.Open.Left = false
		case !isLeft && surface.Open.Right:
			right -= margin
			surface.Open.Right = false
		}
	}
	area := box.style.ContentArea(box.style.Font.Face)
	area.Above += surface.Border.Top + surface.Padding.Top
	area.Below += surface.Border.Bottom + surface.Padding.Bottom
	top := p.baseline - p.raiseOf(s.alignments[index]) - box.style.Raise - area.Above
	surface.Rect = display.Rect{X: left, Y: top, Width: max(right-left, 0), Height: area.Above + area.Below}
	return surface
}

// MarkOffset returns how far from the left of its paragraph's measure one of the line's Mark spans lies.
// The marks are counted from the start of the paragraph.
func (l *Line) MarkOffset(mark int) Pt {
	l.needTokens()
	s := l.setting
	b := s.factory.takeBuffers()
	defer s.factory.releaseBuffers(b)
	items := l.arrange(b, 0)
	at := s.marks[mark]
	left, right := frame.Unlimited, -frame.Unlimited
	for i := range items {
		it := &items[i]
		if int(at.token) < len(s.tokens) && it.token == &s.tokens[at.token] {
			if isAfter := at.offset > 0; isAfter != (it.level%2 == 1) {
				return it.x + it.Width
			}
			return it.x
		}
		left = min(left, it.x)
		right = max(right, it.x+it.Width)
	}
	if len(items) == 0 {
		// An empty line ends where it starts.
		left, right = l.slot.X+l.slot.Width, l.slot.X
	}
	if s.Style.RightToLeft {
		return left
	}
	return right
}
