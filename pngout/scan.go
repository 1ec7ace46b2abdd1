package pngout

import (
	"cmp"
	"image"
	"image/draw"
	"iter"
	"math"
	"slices"

	rasteriser "golang.org/x/image/vector"
)

// scanner finds how much of each pixel a polygon covers. The rasteriser adds up signed areas, which is right only
// where nothing overlaps. So the scanner cuts the polygon into thin slices, and passes on those stretches of
// each that the rule of filling puts inside.
type scanner struct {
	// waiting has the edges that begin further down, and active those that cross the current slice.
	waiting, active []edge
	// turns has the sum of the windings at each place along a crowded slice.
	turns      []int
	stretches  []stretch
	rasteriser rasteriser.Rasterizer
	coverage   image.Alpha
}

// edge is a side that crosses the middles of the slices from first to before end.
type edge struct {
	// x is where it crosses the current slice, and step how far it moves from one to the next.
	x, step    float64
	first, end int
	// winding is 1 if it runs downward, and otherwise -1.
	winding int
}

// stretch is a part of a slice that is inside the polygon.
type stretch struct {
	left, right float64
	slice       int
}

// stripHeight is in pixels. Low strips follow a slanting line closely.
const stripHeight = 16

// strips yields the coverage within some bounds, a few rows at a time. Each holds until the next.
func (s *scanner) strips(p *polygon, bounds image.Rectangle) iter.Seq[*image.Alpha] {
	return func(yield func(*image.Alpha) bool) {
		bounds = p.bounds(bounds)
		if bounds.Empty() {
			return
		}
		perPixel := slicesPerPixel(p, bounds)
		waiting := s.edgesOf(p, bounds, perPixel)
		s.active = s.active[:0]
		for top := bounds.Min.Y; top < bounds.Max.Y; top += stripHeight {
			bottom := min(top+stripHeight, bounds.Max.Y)
			s.stretches = s.stretches[:0]
			for slice := top * perPixel; slice < bottom*perPixel; slice++ {
				for ; len(waiting) > 0 && waiting[0].first == slice; waiting = waiting[1:] {
					s.active = append(s.active, waiting[0])
				}
				s.cut(slice, p.evenOdd, float64(bounds.Min.X), float64(bounds.Max.X))
			}
			if len(s.stretches) > 0 && !yield(s.rasterise(top, bottom, perPixel)) {
				return
			}
		}
	}
}

// whole returns all the coverage within some bounds, in memory of its own.
func (s *scanner) whole(p *polygon, bounds image.Rectangle) *image.Alpha {
	whole := image.NewAlpha(p.bounds(bounds))
	for strip := range s.strips(p, whole.Rect) {
		for y := strip.Rect.Min.Y; y < strip.Rect.Max.Y; y++ {
			copy(rowOf(whole, strip.Rect, y), rowOf(strip, strip.Rect, y))
		}
	}
	return whole
}

// rowOf returns the part of a row that lies within r.
func rowOf(a *image.Alpha, r image.Rectangle, y int) []uint8 {
	return a.Pix[a.PixOffset(r.Min.X, y):][:r.Dx()]
}

// slicesPerPixel is lower for a scribble so dense that the difference could not be seen.
func slicesPerPixel(p *polygon, bounds image.Rectangle) int {
	const finest, mostCrossings = 16, 16e6
	var rows float64
	for _, side := range p.sides {
		rows += min(math.Abs(imag(side[1]-side[0])), float64(bounds.Dy()))
	}
	perPixel := finest
	for perPixel > 1 && rows*float64(perPixel) > mostCrossings {
		perPixel /= 2
	}
	return perPixel
}

// edgesOf returns them in the order in which they begin.
func (s *scanner) edgesOf(p *polygon, bounds image.Rectangle, perPixel int) []edge {
	s.waiting = s.waiting[:0]
	scale := float64(perPixel)
	sliceBelow := func(y float64) int {
		return int(math.Ceil(min(max(y, float64(bounds.Min.Y)), float64(bounds.Max.Y))*scale - 0.5))
	}
	for _, side := range p.sides {
		from := side[0]
		to := side[1]
		winding := 1
		if imag(from) > imag(to) {
			from, to = to, from
			winding = -1
		}
		first, end := sliceBelow(imag(from)), sliceBelow(imag(to))
		if first >= end {
			continue
		}
		slope := real(to-from) / imag(to-from)
		middle := (float64(first) + 0.5) / scale
		x := real(from) + slope*(middle-imag(from))
		s.waiting = append(s.waiting, edge{x: x, step: slope / scale, first: first, end: end, winding: winding})
	}
	slices.SortFunc(s.waiting, func(a, b edge) int { return a.first - b.first })
	return s.waiting
}

// grid is the places within a pixel at which a stretch can end. On it the rasteriser's sums are exact,
// so that no error runs on from row to row.
const grid = 32

// cut notes what is inside along one slice, and moves the edges on to the next.
func (s *scanner) cut(slice int, evenOdd bool, left, right float64) {
	// A point is inside if any of these bits of its winding number is set: any at all, or else the lowest.
	counted := -1
	if evenOdd {
		counted = 1
	}
	winding, start := 0, 0
	pass := func(place, turn int) {
		wasInside := winding&counted != 0
		winding += turn
		if !wasInside {
			start = place
		} else if winding&counted == 0 && start < place {
			s.stretches = append(s.stretches, stretch{left + float64(start)/grid, left + float64(place)/grid, slice})
		}
	}
	placeOf := func(x float64) int { return int((min(max(x, left), right)-left)*grid + 0.5) }
	if isCrowded := float64(len(s.active)) > right-left; isCrowded {
		// Adding up the edges at each place is quicker than sorting so many.
		s.turns = resized(s.turns, placeOf(right)+1)
		clear(s.turns)
		for i := range s.active {
			s.turns[placeOf(s.active[i].x)] += s.active[i].winding
		}
		for place, turn := range s.turns {
			if turn != 0 {
				pass(place, turn)
			}
		}
	} else {
		sortNearlySorted(s.active)
		for i := range s.active {
			pass(placeOf(s.active[i].x), s.active[i].winding)
		}
	}
	kept := s.active[:0]
	for _, e := range s.active {
		e.x += e.step
		if e.end > slice+1 {
			kept = append(kept, e)
		}
	}
	s.active = kept
}

// sortNearlySorted sorts by insertion, since few edges change places between slices. If many do, it gives that up.
func sortNearlySorted(edges []edge) {
	swapsLeft := 8 * len(edges)
	for i := 1; i < len(edges); i++ {
		for j := i; j > 0 && edges[j].x < edges[j-1].x; j-- {
			edges[j], edges[j-1] = edges[j-1], edges[j]
			swapsLeft--
		}
		if swapsLeft < 0 {
			slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.x, b.x) })
			return
		}
	}
}

// rasterise draws each stretch as the two upright sides of a thin rectangle, which are all that add to the coverage.
func (s *scanner) rasterise(top, bottom, perPixel int) *image.Alpha {
	left, right := math.Inf(1), math.Inf(-1)
	for _, st := range s.stretches {
		left = min(left, st.left)
		right = max(right, st.right)
	}
	bounds := touched(left, float64(top), right, float64(bottom))
	z, thickness := &s.rasteriser, 1/float32(perPixel)
	z.Reset(bounds.Dx(), bounds.Dy())
	z.DrawOp = draw.Src
	for _, st := range s.stretches {
		from := float32(st.left - float64(bounds.Min.X))
		to := float32(st.right - float64(bounds.Min.X))
		y := float32(st.slice-top*perPixel) * thickness
		z.MoveTo(from, y)
		z.LineTo(from, y+thickness)
		z.MoveTo(to, y+thickness)
		z.LineTo(to, y)
	}
	s.coverage = image.Alpha{Pix: resized(s.coverage.Pix, area(bounds)), Stride: bounds.Dx(), Rect: z.Bounds()}
	z.Draw(&s.coverage, z.Bounds(), image.Opaque, image.Point{})
	s.coverage.Rect = bounds
	return &s.coverage
}
