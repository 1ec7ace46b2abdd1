package display

import "sync/atomic"

// Shape is a path that is filled and then stroked.
type Shape struct {
	Path Path
	// EvenOdd leaves a hole wherever parts overlap. Otherwise only a part that runs the other way makes one.
	EvenOdd      bool
	Fill, Stroke Paint
	Pen          Pen
}

// Pen is the form of a stroke.
type Pen struct {
	Width Pt
	Cap   Cap
	Join  Join
	// MiterLimit is at least 1: the longest point, in widths, that a corner may have before it is bevelled.
	MiterLimit float64
	// Dash is lengths on and off by turns, not all zero, begun DashOffset into them. It is empty for a solid line.
	Dash       []Pt
	DashOffset Pt
}

// Cap is the end of a stroke.
type Cap uint8

const (
	ButtCap Cap = iota
	RoundCap
	SquareCap
)

// Join is a corner of a stroke.
type Join uint8

const (
	MiterJoin Join = iota
	RoundJoin
	BevelJoin
)

// Group affects all the operations from its OpBegin to the matching OpEnd.
type Group struct {
	// Transform leads from the coordinates inside the group to those outside, and has an inverse.
	Transform Matrix
	// Clip, unless it is empty, hides what is outside it. It is in the coordinates inside the group.
	Clip        Path
	ClipEvenOdd bool
	// IsBoxClip says that the clip is not part of a picture, so that text which it hides altogether is lost content.
	IsBoxClip bool
	// Transparency fades the group as a whole, from 0 for opaque to 1.
	Transparency float64
	// IsIsolated has the operations painted on a clear sheet, which then covers what is below. A fade or a blend does
	// that too.
	IsIsolated bool
	// Blend, unless it is empty, is how the group mixes with what is below it, by PDF's name: Multiply, Screen and so
	// on.
	Blend string
	// Serves is what the operations are for. A mask or a tile is not painted itself, but acts on what follows it
	// in the enclosing group. It needs a Clip, whose bounds are the size of a tile.
	Serves Purpose
	// Reused says that the same operations may come again, so that an output does well to store them once.
	Reused bool
	// Kept, if not nil, is where an output may keep what it makes of the operations, for any page, size or
	// document. Such a group needs a Clip.
	Kept *atomic.Value
	// Widget, if not nil, says that the operations are the present value of a field, which a reader may change.
	Widget *Widget
}

// Purpose is what a group's operations are for.
type Purpose uint8

const (
	Painting Purpose = iota
	// LightMask lets through as much as it is light, and CoverMask as much as it is opaque.
	LightMask
	CoverMask
	// Tile is repeated in rows and columns by a Paint that IsTiled.
	Tile
)

// AddShape paints a shape, which must not change afterwards.
func (l *List) AddShape(s *Shape) {
	l.Ops = append(l.Ops, Op{OpShape, int32(len(l.Shapes)), l.decoration()})
	l.Shapes = append(l.Shapes, s)
}

// AddGroup puts whatever paint adds to the list into a group. Links are always in the page's coordinates.
func (l *List) AddGroup(g Group, paint func()) {
	if _, visible := g.Transform.Inverse(); !visible {
		return
	}
	index, firstLink := int32(len(l.Groups)), len(l.Links)
	tag := int32(NoTag)
	if l.isSealed {
		tag = l.tag
	}
	l.Ops = append(l.Ops, Op{OpBegin, index, tag})
	l.Groups = append(l.Groups, g)
	l.Complete(paint)
	l.Ops = append(l.Ops, Op{OpEnd, index, tag})
	kept := l.Links[:firstLink]
	for _, link := range l.Links[firstLink:] {
		if g.IsBoxClip {
			link.Rect = link.Rect.Overlap(g.Clip.Bounds())
			if link.Rect.Width == 0 || link.Rect.Height == 0 {
				continue
			}
		}
		link.Rect = g.Transform.Cover(link.Rect)
		kept = append(kept, link)
	}
	l.Links = kept
}
