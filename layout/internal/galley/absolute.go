package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// AbsoluteBox is a box that is placed by its insets, as CSS 2.1 says in sections 10.3.7 and 10.6.4. It is a part
// between blocks, or an insert in a paragraph, and becomes a pagebreak.Absolute at its static position. That is the
// corner where it would have started, which is on the right in text that runs to the left.
type AbsoluteBox struct {
	widthless
	// Flow consists of the box.
	Flow *Flow
	// Within is nil unless its containing block is a group in the line.
	Within *content.Group
	// ForPage is nil unless the box is on every page and holds a page number. It composes the box anew for one.
	ForPage func(*content.Page) *AbsoluteBox
}

// Position returns the box's place in the source.
func (a *AbsoluteBox) Position() diag.Pos { return a.Flow.soleBox().pos }

// Positioning implements pagebreak.Absolute.
func (a *AbsoluteBox) Positioning() *content.Position { return a.Flow.soleBox().Positioning() }

func (a *AbsoluteBox) stack(s *stacker) {
	outer := a.Flow.soleBox().outerStyle
	free := band{left: s.box.Left, right: s.box.Right}
	align := content.Left
	if a.Positioning().IsInline {
		free = s.bandAt(s.next(), 0)
		if outer.Align != content.Justify {
			align = outer.Align
		}
	}
	x := free.left + alignOffset(outer.Physical(align), free.width())
	event := frame.Event{X: x, Y: s.gap(), Insert: a}
	penalty := s.penalty
	if penalty == pagebreak.ForcedPenalty && a.Positioning().Scheme == content.OnEveryPage {
		s.events = append(s.events, event) // It must not make a page of its own.
		return
	}
	// The item takes no part in breaking pages, unless it is the first after a forced break.
	s.addAside(pagebreak.Item{Events: []frame.Event{event}}, s.y)
	if penalty != pagebreak.ForcedPenalty {
		s.penalty = penalty
	}
}

// eventInLine returns the event of a box that is a mark of a line.
func (a *AbsoluteBox) eventInLine(line *inline.Line, mark int, room frame.Room) frame.Event {
	var static display.Point
	static.X, static.Y = a.staticInLine(line, mark, room.Width)
	if a.Within != nil {
		if area, shift, found := line.AreaOf(a.Within, mark); found {
			event := a.Arrange(area, static, room.Full).Event()
			event.X += shift.X
			event.Y += shift.Y
			return event
		}
	}
	return frame.Event{X: static.X, Y: static.Y, Insert: a}
}

// staticInLine returns the static position of a box that is a mark of a line, in a measure.
func (a *AbsoluteBox) staticInLine(line *inline.Line, mark int, measure Pt) (x, y Pt) {
	if a.Positioning().IsInline && !line.EndsBefore(mark) {
		return line.MarkOffset(mark), 0
	}
	if a.Flow.soleBox().outerStyle.RightToLeft {
		x = measure
	}
	if line.StartsAt(mark) {
		return x, 0
	}
	return x, line.Above + line.Below
}

// Arrange implements pagebreak.Absolute.
func (a *AbsoluteBox) Arrange(area display.Rect, static display.Point, full Pt) pagebreak.Arrangement {
	d := a.Flow.soleBox()
	room := frame.Room{Width: area.Width, Full: full, Around: frame.Definite(area.Height)}
	z := d.sizerIn(room)
	inset, auto := d.Positioning().Inset, z.sizes.AutoMargin
	resolve := func(inset content.Opt[content.Length], whole Pt) content.Opt[Pt] {
		return content.Opt[Pt]{Value: inset.Value.Resolve(d.em, whole), IsSet: inset.IsSet}
	}
	across := span{
		length: area.Width, isReversed: d.outerStyle.RightToLeft,
		start: spanEnd{resolve(inset.Left, area.Width), z.margin.Left, auto.Left},
		end:   spanEnd{resolve(inset.Right, area.Width), z.margin.Right, auto.Right},
	}
	down := span{
		length: area.Height, sharesLack: true,
		start: spanEnd{resolve(inset.Top, area.Height), z.margin.Top, auto.Top},
		end:   spanEnd{resolve(inset.Bottom, area.Height), z.margin.Bottom, auto.Bottom},
	}
	across.fallBackOn(static.X - area.X)
	down.fallBackOn(static.Y - area.Y)

	size := Size{PercentBase: area.Width}
	size.Width = z.width(across.room(), !across.isPinned()) + z.across
	_, hasHeight := z.givenHeight(z.sizes.Height)
	if down.isPinned() && !hasHeight && z.picture == nil && z.sizes.Height.Kind == content.Automatic {
		height := z.heightBounds().Clamp(down.room() - z.down)
		size.Height = content.Set(height + z.down)
	}
	room.Width = size.Width
	sized := a.Flow.Sized(size)
	at := display.Point{X: area.X + across.place(size.Width), Y: area.Y + down.place(sized.Whole(room).Height)}
	return pagebreak.Arrangement{Flow: sized, Room: room, At: at, Pos: d.pos}
}

// span is one axis of a containing block, with an absolute box to be placed along it.
type span struct {
	length     Pt
	start, end spanEnd
	// isReversed says that the end wins where both ends are given.
	isReversed bool
	// sharesLack lets two automatic margins be negative.
	sharesLack bool
}

type spanEnd struct {
	inset        content.Opt[Pt]
	margin       Pt
	isAutoMargin bool
}

// fallBackOn uses the static position if neither inset is given.
func (s *span) fallBackOn(static Pt) {
	switch {
	case s.start.inset.IsSet || s.end.inset.IsSet:
	case s.isReversed:
		s.end.inset = content.Set(s.length - static)
	default:
		s.start.inset = content.Set(static)
	}
}

func (s *span) isPinned() bool { return s.start.inset.IsSet && s.end.inset.IsSet }

// room is what the insets and the margins leave.
func (s *span) room() Pt {
	return s.length - s.start.inset.Value - s.start.margin - s.end.margin - s.end.inset.Value
}

// place returns where a border box of some size starts.
func (s *span) place(size Pt) Pt {
	start := s.start.inset.Value + s.start.margin
	spare := s.room() - size
	bothAuto := s.start.isAutoMargin && s.end.isAutoMargin
	fromEnd := s.isReversed
	switch {
	case !s.isPinned():
		fromEnd = s.end.inset.IsSet
	case bothAuto && (spare >= 0 || s.sharesLack):
		return start + spare/2
	case s.start.isAutoMargin != s.end.isAutoMargin:
		fromEnd = s.start.isAutoMargin
	}
	if fromEnd {
		return start + spare
	}
	return start
}

// containsTallBox reports whether the box is positioned, and holds an absolute one whose height may depend on its own.
func (d *declaredBox) containsTallBox() bool {
	return d.Positioning().Scheme != content.Static && slices.ContainsFunc(d.entries, func(e entry) bool {
		a, ok := e.part.(*AbsoluteBox)
		if !ok {
			return false
		}
		inset, sizes := a.Positioning().Inset, a.Flow.soleBox().Sizes()
		return inset.Top.IsSet && inset.Bottom.IsSet || sizes.Height.Length.Percent+sizes.MinHeight.Length.Percent != 0
	})
}

// pinAbsolutes moves the absolute boxes that a box contains to the edge that their insets are measured from.
// They then go on the right page if the box is split.
func (s *stacker) pinAbsolutes(box *resolvedBox) {
	if box.firstItem < 0 || !pagebreak.IsSetApart(box.Style) {
		return
	}
	if box.isMeasured {
		box.WholeHeight = s.y - box.top - box.Border.Top - box.Border.Bottom
	}
	items := s.Items[box.firstItem:]
	for items[0].Edge != pagebreak.TopEdge {
		items = items[1:]
	}
	top, bottom := &items[0], &items[len(items)-1]
	for i := 1; i < len(items)-1; i++ {
		item := &items[i]
		isPinned := func(e frame.Event) bool {
			a, ok := e.Insert.(*AbsoluteBox)
			if !ok || !pagebreak.Contains(box.Style, a) || containingBox(item.Box, a) != &box.Box {
				return false
			}
			return a.Positioning().Inset.Top.IsSet || a.Positioning().Inset.Bottom.IsSet
		}
		if !slices.ContainsFunc(item.Events, isPinned) {
			continue
		}
		s.displaced = append(s.displaced, itemRange{box.firstItem + 1, len(s.Items) - 1})
		events := item.Events
		item.Events = nil
		for _, e := range events {
			holder := item
			if isPinned(e) {
				holder = bottom
				if e.Insert.(*AbsoluteBox).Positioning().Inset.Top.IsSet {
					holder = top
				}
			}
			e.X += item.X - holder.X
			holder.Events = append(holder.Events, e)
		}
	}
}

// containingBox returns the nearest box, from one outwards, that contains an absolute box. It may be nil.
func containingBox(box *pagebreak.Box, a *AbsoluteBox) *pagebreak.Box {
	for box = box.Painted; box != nil && !pagebreak.Contains(box.Style, a); {
		box = box.Parent.Painted
	}
	return box
}
