package geometry

import "github.com/kitty-typeset/kitty/layout/display"

// groupEffect is what the groups around something do to it.
type groupEffect struct {
	outer *groupEffect
	// toPage leads to the coordinates of the page.
	toPage display.Matrix
	// clip holds all that is seen, if isClipped is set.
	clip      extent
	isClipped bool
	// isHidden is true within a mask, a tile or a group that has faded away.
	isHidden bool
	// isCropped is true within a box that clips its content.
	isCropped bool
}

// onPage is the effect outside all groups.
var onPage = groupEffect{toPage: display.Identity()}

func (s *groupEffect) enter(g *display.Group) *groupEffect {
	inner := *s
	inner.outer = s
	inner.toPage = g.Transform.Then(s.toPage)
	inner.isHidden = s.isHidden || g.Serves != display.Painting || g.Transparency >= 1
	if len(g.Clip.Points) == 0 {
		return &inner
	}
	bounds := g.Clip.Bounds()
	// Text for screen readers alone is put in a box of one pixel, or in one that is clipped to nothing.
	const speck = 1.5
	inner.isHidden = inner.isHidden || g.IsBoxClip && bounds.Width < speck && bounds.Height < speck
	inner.isCropped = s.isCropped || g.IsBoxClip
	inner.clip, _ = inner.show(bounds)
	inner.isClipped = true
	return &inner
}

// show returns where on the page a rectangle is seen, or false if none of it is.
func (s *groupEffect) show(r display.Rect) (extent, bool) {
	if s == &onPage {
		return extentOf(r), true
	}
	corners := quadOf(r, s.toPage)
	seen := corners.bounds()
	if s.isClipped {
		seen.left = max(seen.left, s.clip.left)
		seen.right = min(seen.right, s.clip.right)
		seen.top = max(seen.top, s.clip.top)
		seen.bottom = min(seen.bottom, s.clip.bottom)
	}
	return seen, !s.isHidden && seen.left <= seen.right && seen.top <= seen.bottom
}

// groupWalker follows the groups of a list as they begin and end.
type groupWalker struct {
	list    *display.List
	next    int
	current *groupEffect
}

// advanceTo returns the effect of the groups after so many operations, which must be no fewer than at the last call.
func (w *groupWalker) advanceTo(ops int) *groupEffect {
	for ; w.next < ops; w.next++ {
		switch op := w.list.Ops[w.next]; op.Kind {
		case display.OpBegin:
			w.current = w.current.enter(&w.list.Groups[op.Index])
		case display.OpEnd:
			w.current = w.current.outer
		default:
		}
	}
	return w.current
}
