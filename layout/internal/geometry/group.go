package geometry

import "github.com/kitty-typeset/kitty/layout/display"

// setting is what the groups around something do to it.
type setting struct {
	outer *setting
	// toPage leads to the coordinates of the page.
	toPage display.Matrix
	// clip holds all that is seen, if isClipped is set.
	clip      extent
	isClipped bool
	// isHidden is true within a mask, a tile or a group that has faded away.
	isHidden bool
}

// onPage is the setting outside all groups.
var onPage = setting{toPage: display.Identity()}

func (s *setting) enter(g *display.Group) *setting {
	inner := *s
	inner.outer = s
	inner.toPage = g.Transform.Then(s.toPage)
	inner.isHidden = s.isHidden || g.Serves != display.Painting || g.Transparency >= 1
	if len(g.Clip.Points) > 0 {
		clip, isSeen := inner.show(g.Clip.Bounds())
		inner.clip, inner.isClipped, inner.isHidden = clip, true, !isSeen
	}
	return &inner
}

// show returns where on the page a rectangle is seen, or false if none of it is.
func (s *setting) show(r display.Rect) (extent, bool) {
	if s == &onPage {
		return extentOf(r), true
	}
	corners := quadOf(r, s.toPage)
	seen := corners.bounds()
	if s.isClipped {
		seen.left, seen.right = max(seen.left, s.clip.left), min(seen.right, s.clip.right)
		seen.top, seen.bottom = max(seen.top, s.clip.top), min(seen.bottom, s.clip.bottom)
	}
	return seen, !s.isHidden && seen.left <= seen.right && seen.top <= seen.bottom
}

// groupWalker follows the groups of a list as they begin and end.
type groupWalker struct {
	list    *display.List
	next    int
	current *setting
}

// advanceTo returns the setting after so many operations, which must be no fewer than at the last call.
func (w *groupWalker) advanceTo(ops int) *setting {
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
