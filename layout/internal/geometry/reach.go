package geometry

import "github.com/kitty-typeset/kitty/layout/display"

// Reach is how far some of a page's content stands to the left and to the right, where it is not clipped.
type Reach struct{ Left, Right Pt }

func (r *Reach) cover(rect display.Rect, within *groupEffect) {
	if seen, isSeen := within.show(rect); isSeen {
		r.Left = min(r.Left, seen.left)
		r.Right = max(r.Right, seen.right)
	}
}

// Reaches returns those of the lines and of the pictures in a page's text. Each takes in the text's own width.
func Reaches(text display.Painter, width Pt) (lines, pictures Reach) {
	c := checkers.Get().(*checker)
	list := &c.pageList
	list.Reset()
	list.Detail = display.PassagesOnly
	text.Paint(list)

	lines = Reach{Right: width}
	pictures = lines
	groups := groupWalker{list: list, current: &onPage}
	for i := range list.Passages {
		p := &list.Passages[i]
		lines.cover(p.Bounds, groups.advanceTo(p.OpsBefore))
	}
	groups = groupWalker{list: list, current: &onPage}
	for i, op := range list.Ops {
		if op.Kind == display.OpPicture {
			pictures.cover(list.Pictures[op.Index].Rect, groups.advanceTo(i))
		}
	}
	c.release()
	return lines, pictures
}
