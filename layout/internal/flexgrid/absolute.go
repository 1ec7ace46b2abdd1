package flexgrid

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Absolute is a child that is placed by its insets. It is no item, but its container decides where it would stand.
type Absolute struct {
	// Item has no Body.
	*Item
	// IsContained says that the container is its containing block.
	IsContained bool
	// IsAtFoot puts it on the container's last page rather than its first.
	IsAtFoot bool
	// Insert returns the event that stands for it, at the top left corner of the container's content.
	Insert func(StaticPlace) frame.Insert
}

// StaticPlace is where an absolute child stands along an axis on which it has no inset.
type StaticPlace struct {
	// Width and Height are those of the container's content.
	Width, Height Pt
	// InArea says that the child's containing block is an area of the grid, in which it is aligned too.
	// Lines are that area's edges, from the corner of the content. One that is unset is the edge of the padding.
	InArea bool
	Lines  content.Sides[content.Opt[Pt]]
	// Across and Down return how much of the spare room lies to the left of the child, and above it.
	Across, Down func(spare Pt) Pt
}

// addAbsolutes adds the events of the absolute children that belong in a fragment.
func (a *arrangement) addAbsolutes(f *frame.Frame, isFirst, isLast bool) {
	for i, child := range a.Absolutes {
		if child.IsAtFoot && !isLast || !child.IsAtFoot && !isFirst {
			continue
		}
		place := StaticPlace{
			Width: a.room.Width, Height: f.Height,
			Across: a.staticOffset(child.Item, horizontal), Down: a.staticOffset(child.Item, vertical),
		}
		if child.IsContained && a.Layout == content.Grid {
			place.InArea = true
			place.Lines = a.absoluteAreas[i]
		}
		f.Events = append(f.Events, frame.Event{Insert: child.Insert(place)})
	}
}

// staticOffset aligns a child as if it were the only item.
func (a *arrangement) staticOffset(child *Item, along axis) func(spare Pt) Pt {
	d := direction{axis: along, rightToLeft: a.RightToLeft}
	alignment := a.selfAlignment(child, along)
	if a.Layout == content.Flex {
		var main direction
		main, d = a.flexDirections()
		if along == main.axis {
			d = main
			alignment = a.JustifyContent
		}
	}
	if alignment.Mode == content.AlignSpaceAround || alignment.Mode == content.AlignSpaceEvenly {
		alignment.Mode = content.AlignCenter
	}
	return func(spare Pt) Pt {
		offset := d.offset(alignment, spare)
		if d.isReversed != (along == horizontal && d.rightToLeft) {
			return spare - offset
		}
		return offset
	}
}

// areaOf returns the edges that an absolute child names.
func (l *gridLayout) areaOf(child *Item) content.Sides[known] {
	across, down := l.edgesOf(child.Column, horizontal), l.edgesOf(child.Row, vertical)
	if l.RightToLeft {
		across = across.swapped()
		across.start.Value = l.room.Width - across.start.Value
		across.end.Value = l.room.Width - across.end.Value
	}
	return content.Sides[known]{Top: down.start, Right: across.end, Bottom: down.end, Left: across.start}
}

// edgesOf leaves an edge unknown if it is automatic, or is a line that the grid does not have.
func (l *gridLayout) edgesOf(r content.GridRange, along axis) (edges ends[known]) {
	covered, isPlaced := l.explicit[along].resolve(r)
	if !isPlaced {
		return edges
	}
	tracks := l.lists[along].tracks
	position := func(line int, isEnd bool) known {
		line += l.leading[along]
		switch {
		case line < 0 || line > len(tracks):
			return known{}
		case len(tracks) == 0:
			return content.Set[Pt](0)
		case line == len(tracks) || isEnd && line > 0:
			return content.Set(tracks[line-1].position + tracks[line-1].base)
		default:
			return content.Set(tracks[line].position)
		}
	}
	if r.Start != (content.GridLine{}) {
		edges.start = position(covered.from, false)
	}
	if r.End != (content.GridLine{}) {
		edges.end = position(covered.to, true)
	}
	return edges
}
