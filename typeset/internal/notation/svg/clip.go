package svg

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// units returns the matrix from what an attribute such as maskUnits names to user units, and makes
// percentages agree. It reports false if that is the bounding box of marks that have no area.
func (p *painter) units(e *element, s *style, name, otherwise string, subject []content.Mark) (display.Matrix, bool) {
	kind := e.get(name).Value
	if kind != "userSpaceOnUse" && kind != "objectBoundingBox" {
		kind = otherwise
	}
	if kind == "userSpaceOnUse" {
		return display.Identity(), true
	}
	box, _ := p.bounds(subject, e.Node)
	s.viewport = display.Rect{Width: 1, Height: 1}
	return box.Matrix(), !isEmpty(box)
}

// clipped applies the clip-path of a style to marks. The subject is what gives a bounding box.
func (p *painter) clipped(user *element, s *style, marks, subject []content.Mark) []content.Mark {
	if s.clip.address == "" {
		return marks
	}
	e := p.find(user, s.clip, "clipPath")
	if e == nil || !p.enter(e) {
		return marks
	}
	defer p.leave(e)
	if known := e.clip; known != nil && known.viewport == s.viewport && p.spend(len(known.Clip.Points), e.Node) {
		return layer(known.Group, marks)
	}
	own := p.styleInPlace(e, s)
	marks = p.clipped(e, own, marks, subject)
	units, ok := p.units(e, own, "clipPathUnits", "userSpaceOnUse", subject)
	own.isClip = true
	if !ok {
		return nil
	}
	areas := p.children(e, own)
	areas = transformed(units.Then(p.aboutOrigin(e, own, areas)), areas)
	if clip, isSimple := p.asOnePath(areas); isSimple {
		if len(clip.Clip.Verbs) == 0 {
			return nil
		}
		if own.clip.address == "" && e.get("clipPathUnits").Value != "objectBoundingBox" {
			e.clip = &knownClip{clip, s.viewport}
		}
		return layer(clip, marks)
	}
	region, _ := p.bounds(areas, e.Node)
	return maskedBy(display.LightMask, region, areas, marks)
}

// knownClip is a clip that is the same for everything in a viewport.
type knownClip struct {
	display.Group
	viewport display.Rect
}

// appendMarks has neighbours with one clip share a layer, since matplotlib clips each point of a plot on its own.
func appendMarks(marks, more []content.Mark) []content.Mark {
	if len(marks) == 0 || len(more) != 1 {
		return append(marks, more...)
	}
	last, _ := marks[len(marks)-1].(*content.Layer)
	next, _ := more[0].(*content.Layer)
	if last == nil || next == nil || len(last.Clip.Points) == 0 || len(next.Clip.Points) == 0 ||
		&last.Clip.Points[0] != &next.Clip.Points[0] {
		return append(marks, more...)
	}
	last.Marks = append(last.Marks, next.Marks...)
	return marks
}

// asOnePath joins the areas of a clip, unless they overlap, when their windings could cancel, or are clipped
// themselves.
func (p *painter) asOnePath(areas []content.Mark) (clip display.Group, isSimple bool) {
	const mostParts = 64
	var shapes []display.Shape
	clip.Transform = display.Identity()
	isSimple = true
	p.walk(areas, clip.Transform, func(mark content.Mark, m display.Matrix) {
		switch mark := mark.(type) {
		case *content.Layer:
			isSimple = isSimple && len(mark.Clip.Verbs) == 0
		case *content.Shape:
			shapes = append(shapes, display.Shape{Path: mark.Path.Transformed(m), EvenOdd: mark.EvenOdd})
		}
	})
	if !isSimple || len(shapes) > mostParts {
		return clip, false
	}
	var boxes []display.Rect
	for _, shape := range shapes {
		if len(shapes) > 1 {
			box := shape.Path.Bounds()
			overlaps := func(other display.Rect) bool {
				both := box.Union(other)
				return both.Width < box.Width+other.Width && both.Height < box.Height+other.Height
			}
			if shape.EvenOdd != shapes[0].EvenOdd || slices.ContainsFunc(boxes, overlaps) {
				return clip, false
			}
			boxes = append(boxes, box)
		}
		clip.Clip.Append(shape.Path)
		clip.ClipEvenOdd = shape.EvenOdd
	}
	return clip, true
}

// masked is clipped for the mask of a style.
func (p *painter) masked(user *element, s *style, marks, subject []content.Mark) []content.Mark {
	if s.mask.address == "" {
		return marks
	}
	e := p.find(user, s.mask, "mask")
	if e == nil || !p.enter(e) {
		return marks
	}
	defer p.leave(e)
	own := p.styleInPlace(e, s)
	marks = p.masked(e, own, marks, subject)
	outer := *own
	regionUnits, hasRegion := p.units(e, &outer, "maskUnits", "objectBoundingBox", subject)
	contentUnits, hasContent := p.units(e, own, "maskContentUnits", "userSpaceOnUse", subject)
	whole := outer.viewport
	region := p.area(e, &outer, display.Rect{
		X:      -whole.Width / 10,
		Y:      -whole.Height / 10,
		Width:  1.2 * whole.Width,
		Height: 1.2 * whole.Height,
	})
	if !hasRegion || !hasContent || isEmpty(region) {
		return nil
	}
	kind := display.LightMask
	if own.masksByCover {
		kind = display.CoverMask
	}
	return maskedBy(kind, regionUnits.Cover(region), transformed(contentUnits, p.children(e, own)), marks)
}

func maskedBy(kind display.Purpose, region display.Rect, mask, marks []content.Mark) []content.Mark {
	if len(mask) == 0 || len(marks) == 0 {
		return nil
	}
	same := display.Identity()
	return clipped(region, slices.Concat(
		layer(display.Group{Transform: same, Serves: kind, Clip: outlineOf(region)}, mask),
		layer(display.Group{Transform: same, IsIsolated: true}, marks)))
}
