package inline

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Detached is an object that has been taken out of its line, with its place from the line's top left corner.
type Detached struct {
	Object Object
	X, Y   Pt
}

// Detach returns a line that leaves the room of some objects blank, and those objects from left to right.
// It is for a line that is too tall for a page, whose boxes have to be split. All that is left in it stands on the
// baseline, since it could otherwise lie pages apart.
func (l *Line) Detach(isWanted func(Object) bool) (rest *Line, objects []Detached) {
	l.needTokens()
	s := *l.setting
	s.placements = new(*s.placements)
	s.objects = slices.Clone(s.objects)
	s.spend(bytesPerObject * len(s.objects))
	b := s.factory.takeBuffers()
	defer s.factory.releaseBuffers(b)
	extent := s.Style.Strut()
	gone := map[frame.Insert]bool{}
	for _, it := range l.arrange(b, 0) {
		span := &s.spans[it.span]
		if it.kind != objectToken {
			extent.Cover(span.Style.Strut(), span.Style.Raise)
			continue
		}
		o := &s.objects[it.span]
		if isWanted(span.Object) {
			objects = append(objects, Detached{span.Object, it.x, l.Above - o.above})
			for _, e := range o.frame.Events {
				gone[e.Insert] = true
			}
			o.frame = &frame.Frame{Width: o.frame.Width}
		}
		o.above = baselineOf(span, o.frame)
		extent.Cover(o.extent(), 0)
	}
	s.alignments = slices.Repeat([]alignment{{pinned: unpinned}}, len(s.alignments))
	rest = new(*l)
	rest.ownShape()
	rest.Above, rest.Below = extent.Above, extent.Below
	rest.setting = &s
	rest.Events = slices.DeleteFunc(slices.Clone(l.Events), func(e frame.Event) bool { return gone[e.Insert] })
	return rest, objects
}
