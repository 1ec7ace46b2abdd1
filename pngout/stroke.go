package pngout

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
)

// stroker covers the track of a pen with convex patches, in the path's own coordinates.
type stroker struct {
	*display.Pen
	out       *polygon
	transform display.Matrix
	radius    float64
	// arcStep is the angle of each side of a round cap or join.
	arcStep float64
	fan     []vector
}

// addStroke adds the track of a pen. The share is below 1 if dashes too fine to draw are left to a fainter solid line.
func (p *polygon) addStroke(path display.Path, pen *display.Pen, m display.Matrix) (share float64) {
	const finestArc = math.Pi / 256
	magnification := m.Magnification()
	s := stroker{Pen: pen, out: p, transform: m, radius: float64(pen.Width) / 2}
	// A side may stray from its circle by the tolerance, but turns by no more than about a quarter.
	s.arcStep = max(2*math.Acos(max(1-tolerance/(s.radius*magnification), 0.7)), finestArc)
	share = 1
	draw := func(line []vertex, isClosed bool) { s.solid(line, isClosed, 1) }
	if len(pen.Dash) > 0 {
		const finestPeriod, mostDashes = 0.25, 1e6
		period, inked := s.pattern()
		dashes := lengthOf(path, magnification) / period * float64(len(pen.Dash))
		if period*magnification >= finestPeriod && dashes <= mostDashes {
			draw = s.dashed
		} else {
			share = min(inked/period, 1)
		}
	}
	flatten(path, magnification, draw)
	return share
}

// lengthOf counts each part of a path as closed.
func lengthOf(path display.Path, magnification float64) (total float64) {
	flatten(path, magnification, func(line []vertex, _ bool) {
		for i, v := range line {
			total += length(line[(i+1)%len(line)].at - v.at)
		}
	})
	return total
}

// pattern measures two turns of the dashes, after which even an odd number comes round.
func (s *stroker) pattern() (period, inked float64) {
	for i := range 2 * len(s.Dash) {
		dash := float64(s.Dash[i%len(s.Dash)])
		period += dash
		if isGap := i%2 == 1; isGap {
			continue
		}
		inked += dash
		if s.Cap != display.ButtCap {
			inked += 2 * s.radius
		}
	}
	return period, inked
}

// dashCursor is a place in a pattern of dashes and gaps.
type dashCursor struct {
	pattern []display.Pt
	index   int
	// left is what remains of the current dash or gap.
	left float64
}

func (d *dashCursor) isInked() bool { return d.index%2 == 0 }

// next moves to the following dash or gap, and returns its length.
func (d *dashCursor) next() float64 {
	d.index++
	return float64(d.pattern[d.index%len(d.pattern)])
}

func (s *stroker) firstDash() dashCursor {
	period, _ := s.pattern()
	offset := math.Mod(math.Mod(float64(s.DashOffset), period)+period, period)
	cursor := dashCursor{pattern: s.Dash, left: float64(s.Dash[0]) - offset}
	for cursor.left < 0 {
		cursor.left += cursor.next()
	}
	return cursor
}

// dashed cuts a line wherever a dash or a gap ends, and strokes the dashes.
func (s *stroker) dashed(line []vertex, isClosed bool) {
	cursor := s.firstDash()
	if isClosed {
		line = append(slices.Clip(line), line[0])
	}
	// The first dash of a closed line waits, since the last may run into it.
	var first []vertex
	holdsFirst := isClosed && cursor.isInked() && cursor.left > 0
	dash, heading := []vertex{line[0]}, vector(1)
	for i, to := range line[1:] {
		from := line[i].at
		span := length(to.at - from)
		if span == 0 || math.IsNaN(span) {
			continue
		}
		heading = scaled(to.at-from, 1/span)
		done := 0.0
		for span-done > cursor.left {
			done += cursor.left
			end := vertex{at: from + scaled(heading, done)}
			if holdsFirst {
				first = append(slices.Clone(dash), end)
				holdsFirst = false
			} else if cursor.isInked() {
				s.solid(append(dash, end), false, heading)
			}
			dash = append(dash[:0], end)
			cursor.left = cursor.next()
		}
		dash = append(dash, to)
		cursor.left -= span - done
	}
	if cursor.isInked() {
		// If the first dash has still not ended, it is the whole closed line.
		s.solid(append(dash, first...), holdsFirst, heading)
	} else if first != nil {
		s.solid(first, false, heading)
	}
}

// solid strokes an unbroken line. The heading is for one that has no length.
func (s *stroker) solid(line []vertex, isClosed bool, heading vector) {
	from, count := line[0], len(line)
	if isClosed {
		count++
	}
	firstHeading, hasLength := heading, false
	for i := 1; i < count; i++ {
		to := line[i%len(line)]
		span := length(to.at - from.at)
		hasHeading := span > 1e-9*s.radius
		if !hasHeading {
			continue
		}
		next := scaled(to.at-from.at, 1/span)
		if hasLength {
			s.join(from, heading, next)
		} else {
			firstHeading, hasLength = next, true
		}
		side := scaled(next*1i, s.radius)
		s.out.addPatch(&s.transform, from.at+side, to.at+side, to.at-side, from.at-side)
		from, heading = to, next
	}
	if isClosed && hasLength {
		s.join(line[0], heading, firstHeading)
		return
	}
	s.cap(line[0].at, -firstHeading)
	s.cap(from.at, heading)
}

func (s *stroker) cap(at, outward vector) {
	ahead := scaled(outward, s.radius)
	side := ahead * 1i
	switch s.Cap {
	case display.RoundCap:
		s.sector(at, -side, math.Pi)
	case display.SquareCap:
		s.out.addPatch(&s.transform, at+side, at+side+ahead, at-side+ahead, at-side)
	case display.ButtCap:
	}
}

// join fills the wedge on the outside of a corner.
func (s *stroker) join(corner vertex, before, after vector) {
	angle := cmplx.Phase(after * cmplx.Conj(before))
	outward := complex(0, -math.Copysign(s.radius, angle))
	at := corner.at
	from := before * outward
	to := after * outward
	cos := math.Cos(angle / 2) // A mitre is 1/cos widths long.
	switch {
	case corner.isSmooth || s.Join == display.RoundJoin:
		s.sector(at, from, angle)
	case s.Join == display.MiterJoin && cos*s.MiterLimit >= 1:
		s.out.addPatch(&s.transform, at, at+from, at+scaled(from+to, 0.5/(cos*cos)), at+to)
	default:
		s.out.addPatch(&s.transform, at, at+from, at+to)
	}
}

func (s *stroker) sector(centre, spoke vector, angle float64) {
	steps := math.Ceil(math.Abs(angle) / s.arcStep)
	turn := cmplx.Rect(1, angle/steps)
	s.fan = append(s.fan[:0], centre)
	for i := 0.0; i <= steps; i++ {
		s.fan = append(s.fan, centre+spoke)
		spoke *= turn
	}
	s.out.addPatch(&s.transform, s.fan...)
}
