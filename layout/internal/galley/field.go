package galley

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Field is a place to fill in, which is all the content of its box.
type Field struct {
	// Natural is the range of widths that it asks for.
	Natural frame.Widths
	// Set returns it for the content area of the box.
	Set func(FieldArea) *frame.Frame

	box *declaredBox
}

// AddField makes a field the content of the innermost open box.
func (b *Builder) AddField(f *Field) {
	f.box = b.box
	b.Add(f)
}

// FieldArea is the inside of a field's box.
type FieldArea struct {
	// Room has the width of the content area, and in Around the heights that it may have.
	frame.Room
	Padding content.Sides[Pt]
}

func (f *Field) widths() frame.Widths { return f.Natural }

func (f *Field) stack(s *stacker) {
	box := s.box
	area := FieldArea{Room: frame.Room{Width: box.Measure(), Full: s.Room.Full, Around: box.Around}, Padding: box.Padding}
	switch d := f.box; {
	case box.declared != d:
		// The content of a container's item is stacked without its box.
		area.Padding = d.resolveSides(d.Padding, area.Width)
	case !d.Height.IsZero():
		edges := box.Border.Top + box.Padding.Top + box.Padding.Bottom + box.Border.Bottom
		area.Around.Least = max(area.Around.Least, d.Height.Resolve(d.em, s.Room.Full)-edges)
	}
	s.addContent(itemOf(f.Set(area), box.Left))
}
