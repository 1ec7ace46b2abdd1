// Package decor paints what a box shows besides its content: shadows, background, border and outline. It also applies
// the effects that take in the content: clips, fades and transforms. It follows CSS Backgrounds and Borders 3,
// Images 3 and Transforms 1.
//
// It is given a rectangle, and knows nothing of how that was laid out: blocks, inline boxes, cells and pictures all
// describe themselves as a [Surface].
package decor

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Pt is a length in points.
type Pt = display.Pt

// pixel is CSS's px.
const pixel Pt = 0.75

// Surface is a box, or the fragment of one that lies on one page or line.
type Surface struct {
	Box *content.Box
	// Em is the font size that the box's lengths refer to.
	Em Pt
	// Rect is the outside of the fragment's border.
	Rect display.Rect
	// Border and Padding are the whole box's, on the open sides too.
	Border, Padding content.Sides[Pt]
	// Open has the sides at which the box is split. It is painted as if whole and then cut, so it has no border,
	// corner or shadow there.
	Open content.Sides[bool]
	// Beyond is how much of the box lies past each open side, if that is known. It lets a background picture go on
	// from one fragment to the next. A [Joiner] fills in the top and the bottom.
	Beyond content.Sides[Pt]
}

// undecorated stands in for the decoration of a box that has none.
var undecorated content.Decoration

func (s *Surface) decoration() *content.Decoration {
	if s.Box.Decoration == nil {
		return &undecorated
	}
	return s.Box.Decoration
}

func (s *Surface) isSplit() bool { return s.Open != content.Sides[bool]{} }

// Paint adds the decoration to a frame, in whose coordinates the Rect is. The content goes over it.
func (s Surface) Paint(f *frame.Frame) {
	f.Add(0, 0, &s)
	if s.needsPages() {
		f.Events = append(f.Events, frame.Event{Insert: Fragment{&s}})
	}
}

// Draw paints the decoration, moved by x and y. The outline follows once the content of the page or group is there.
func (s *Surface) Draw(list *display.List, x, y Pt) {
	if list.Detail != display.Everything {
		return
	}
	p := s.painter(list, x, y)
	if s.Box.Decoration == nil && p.hasSquareSides() {
		// Nearly all boxes are such, and need nothing but rectangles.
		p.fillColor(rounded{Rect: p.fragment})
		p.squareBorder(p.fragment, p.closedSides())
		return
	}
	p.sliced(func() {
		p.outerShadows()
		if !p.CoversCanvas {
			p.background()
		}
		p.insetShadows()
		p.border()
	})
	if !p.Outline.Width.IsZero() {
		later := p // The copy lets p stay on the stack for the many boxes that have no outline.
		list.Later(func() { later.sliced(later.outline) })
	}
}

// painter is a surface at its place in a list.
type painter struct {
	*Surface
	*content.Decoration
	list *display.List
	// fragment is the surface's Rect, moved.
	fragment display.Rect
	// edge is the outside of the border, with its open sides pushed out so far that nothing of them shows.
	edge rounded
}

func (s *Surface) painter(list *display.List, x, y Pt) painter {
	p := painter{Surface: s, Decoration: s.decoration(), list: list, fragment: Snapped(list, moved(s.Rect, x, y))}
	p.edge.Rect = p.whole()
	if p.Radii != ([4]content.Offset{}) {
		p.edge = roundedBy(p.edge.Rect, p.Radii, s.Em)
	}
	if s.isSplit() {
		p.edge.Rect = grown(p.edge.Rect, s.onOpenSides(content.All(p.reach())))
	}
	return p
}

// whole returns the box as it would be if it were not split, as far as that is known.
func (p *painter) whole() display.Rect {
	if !p.isSplit() {
		return p.fragment
	}
	return grown(p.fragment, p.onOpenSides(content.Sides[Pt]{
		Top: max(p.Beyond.Top, p.Border.Top), Right: max(p.Beyond.Right, p.Border.Right),
		Bottom: max(p.Beyond.Bottom, p.Border.Bottom), Left: max(p.Beyond.Left, p.Border.Left),
	}))
}

// reach returns a distance that no corner, shadow or outline of the box exceeds, inward or outward.
func (p *painter) reach() Pt {
	reach := p.Outline.Width.Resolve(p.Em, 0) + abs(p.OutlineOffset.Resolve(p.Em, 0))
	for i := range p.Shadows {
		shadow := p.resolveShadow(&p.Shadows[i])
		reach = max(reach, abs(shadow.shift.X)+abs(shadow.shift.Y)+abs(shadow.spread)+shadow.fringe())
	}
	var radius Pt
	for _, corner := range p.edge.radii {
		radius = max(radius, corner.X, corner.Y)
	}
	return reach + radius + max(p.Padding.Top, p.Padding.Right, p.Padding.Bottom, p.Padding.Left) + 1
}

// onOpenSides returns lengths with those of the closed sides made zero.
func (s *Surface) onOpenSides(lengths content.Sides[Pt]) content.Sides[Pt] {
	pick := func(isOpen bool, length Pt) Pt {
		if isOpen {
			return length
		}
		return 0
	}
	return content.Sides[Pt]{
		Top: pick(s.Open.Top, lengths.Top), Right: pick(s.Open.Right, lengths.Right),
		Bottom: pick(s.Open.Bottom, lengths.Bottom), Left: pick(s.Open.Left, lengths.Left),
	}
}

// onClosedSides returns lengths with those of the open sides made zero.
func (s *Surface) onClosedSides(lengths content.Sides[Pt]) content.Sides[Pt] {
	return sum(lengths, scaled(s.onOpenSides(lengths), -1))
}

// sliced cuts off what paint adds at the open sides, and makes an artifact of it.
func (p *painter) sliced(paint func()) {
	p.list.Decorate(func() {
		if !p.isSplit() {
			paint()
			return
		}
		slice := grown(p.fragment, p.onClosedSides(content.All(p.reach())))
		clipped(p.list, rounded{Rect: slice}.path(), paint)
	})
}

// PaddingArea returns the inside of the fragment's border.
func (s *Surface) PaddingArea() display.Rect { return shrunk(s.Rect, s.onClosedSides(s.Border)) }

// insets returns how far an area lies within the outside of the border.
func (s *Surface) insets(area content.BoxArea) content.Sides[Pt] {
	switch area {
	case content.PaddingArea:
		return s.Border
	case content.ContentArea:
		return sum(s.Border, s.Padding)
	default:
		return content.Sides[Pt]{}
	}
}

// clipped shows only as much of what paint adds as lies within a path, by the even-odd rule.
func clipped(list *display.List, path display.Path, paint func()) {
	list.AddGroup(display.Group{Transform: display.Identity(), Clip: path, ClipEvenOdd: true}, paint)
}

// fillShape fills a rectangle with round corners.
func fillShape(list *display.List, shape rounded, color display.Color) {
	switch {
	case shape.isEmpty():
	case shape.isSquare():
		list.AddFill(display.Fill{Rect: shape.Rect, Color: color})
	default:
		fillPath(list, shape.path(), color)
	}
}

// fillPath fills a path by the even-odd rule.
func fillPath(list *display.List, path display.Path, color display.Color) {
	if color.Opacity() > 0 && len(path.Verbs) > 0 {
		list.AddShape(&display.Shape{Path: path, EvenOdd: true, Fill: display.Solid(color)})
	}
}
