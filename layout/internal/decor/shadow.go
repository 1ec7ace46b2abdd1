package decor

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// shadow is a content.Shadow in points.
type shadow struct {
	shift  display.Point
	spread Pt
	// deviation is that of the Gaussian blur.
	deviation Pt
	color     display.Color
	isInset   bool
}

func (p *painter) resolveShadow(s *content.Shadow) shadow {
	return shadow{
		shift:     pointIn(display.Rect{}, s.Offset, p.Em),
		spread:    s.Spread.Resolve(p.Em, 0),
		deviation: max(s.Blur.Resolve(p.Em, 0), 0) / 2,
		color:     s.Color,
		isInset:   s.IsInset,
	}
}

// fringe is how far the blur reaches on either side of the edge. Beyond that it is within a hundredth of its end.
func (s *shadow) fringe() Pt { return 2.5 * s.deviation }

func (s *shadow) castBy(shape rounded, spread Pt) rounded {
	shape = shape.spread(spread)
	shape.X += s.shift.X
	shape.Y += s.shift.Y
	return shape
}

func (p *painter) outerShadows() {
	for i := range slices.Backward(p.Shadows) {
		s := p.resolveShadow(&p.Shadows[i])
		shape := s.castBy(p.edge, s.spread)
		if s.isInset || s.color.Opacity() == 0 || shape.isEmpty() || shape == p.edge && s.deviation == 0 {
			continue
		}
		// A shadow does not show through its own box.
		extent := grown(shape.Union(p.edge.Rect), content.All(s.fringe()+1))
		clipped(p.list, ring(rounded{Rect: extent}, p.edge), func() {
			if s.deviation == 0 {
				fillShape(p.list, shape, s.color)
			} else {
				p.blurred(&s, shape, extent)
			}
		})
	}
}

func (p *painter) insetShadows() {
	for i := range slices.Backward(p.Shadows) {
		s := p.resolveShadow(&p.Shadows[i])
		inside := p.edge.inset(p.Border)
		hole := s.castBy(inside, -s.spread)
		switch {
		case !s.isInset || s.color.Opacity() == 0 || inside.isEmpty() || hole == inside && s.deviation == 0:
		case hole.isEmpty():
			// Bootstrap tints the cells of its tables in this way.
			fillShape(p.list, inside, s.color)
		case s.deviation == 0:
			extent := rounded{Rect: grown(hole.Union(inside.Rect), content.All[Pt](1))}
			clipped(p.list, inside.path(), func() { fillPath(p.list, ring(extent, hole), s.color) })
		default:
			clipped(p.list, inside.path(), func() { p.blurred(&s, hole, grown(inside.Rect, content.All[Pt](1))) })
		}
	}
}

// blurred paints a shadow whose edge is a shape, over an extent. It must be the last thing in its group.
//
// PDF has no blur. So the colour goes through a mask of nested shapes, each in the grey that a Gaussian blur has at
// that distance from the edge. That is sharp at any size, and the same in every output.
func (p *painter) blurred(s *shadow, shape rounded, extent display.Rect) {
	const fewestSteps, mostSteps, stepsPerPoint = 8, 48, 3
	steps := min(max(int(2*s.fringe()*stepsPerPoint), fewestSteps), mostSteps)
	step := 2 * s.fringe() / Pt(steps)
	grey := func(cover float64) display.Color {
		if s.isInset {
			cover = 1 - cover
		}
		// The mask has the colour's opacity too, which MuPDF would otherwise apply twice.
		level := uint8(math.Round(255 * cover * s.color.Opacity()))
		return display.Color{R: level, G: level, B: level}
	}
	mask := display.Group{Transform: display.Identity(), Clip: rounded{Rect: extent}.path(), Serves: display.LightMask}
	p.list.AddGroup(mask, func() {
		fillShape(p.list, rounded{Rect: extent}, grey(0))
		for i := range steps {
			outward := s.fringe() - Pt(i)*step
			fillShape(p.list, s.contour(shape, outward), grey(s.cover(shape, outward-step/2)))
		}
		fillShape(p.list, s.contour(shape, -s.fringe()), grey(s.cover(shape, -min(shape.Width, shape.Height)/2)))
	})
	fillPath(p.list, rounded{Rect: extent}.path(), s.color.Faded(1))
}

// contour returns the line that lies some way outside the edge of a blurred shape. Blurring rounds even square corners.
func (s *shadow) contour(shape rounded, outward Pt) rounded {
	// With this many deviations, the half-tone passes a square corner where that of a true blur does.
	const cornerRadius = 1.9
	soften := func(radius Pt) Pt {
		soft := distance(display.Point{}, display.Point{X: radius, Y: cornerRadius * s.deviation})
		return max(soft+outward/2, radius+outward)
	}
	shape.Rect = grown(shape.Rect, content.All(outward))
	for i, radius := range shape.radii {
		shape.radii[i] = display.Point{X: soften(radius.X), Y: soften(radius.Y)}
	}
	return shape.fitted()
}

// cover returns how much of a blurred shape there is at some distance outside the middle of its longer side.
func (s *shadow) cover(shape rounded, outward Pt) float64 {
	blurredStrip := func(width, outward Pt) float64 {
		unit := float64(s.deviation) * math.Sqrt2
		return (math.Erf(float64(outward+width)/unit) - math.Erf(float64(outward)/unit)) / 2
	}
	narrow, long := min(shape.Width, shape.Height), max(shape.Width, shape.Height)
	return blurredStrip(narrow, max(outward, -narrow/2)) * blurredStrip(long, -long/2)
}
