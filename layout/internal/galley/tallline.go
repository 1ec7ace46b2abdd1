package galley

import (
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// tallLine is a line that its inline blocks make taller than a page, as when they are the columns of a page.
// They split side by side, like the cells of a row. It is a flow.Content, and so is what is left of it.
type tallLine struct {
	parts []linePart
	// whole is nil once the line has been split.
	whole *frame.Frame
}

// linePart is an inline block, or the text around those, at its place from the top left corner of what is left.
type linePart struct {
	x, top Pt
	room   frame.Room
	block  flow.Block
}

// addTallLine adds a line as a block that can split, and reports false if it has nothing that could.
func (p *Paragraph) addTallLine(s *stacker, line *inline.Line, marksBefore int32) bool {
	room := s.innerRoom()
	rest, objects := line.Detach(func(o inline.Object) bool {
		block, isBlock := o.(*InlineBlock)
		return isBlock && block.Flow.soleBox().picture == nil
	})
	if len(objects) == 0 {
		return false
	}
	tall := &tallLine{whole: &frame.Frame{Width: room.Width, Height: line.Above + line.Below, Lines: 1}}
	tall.whole.Baseline, tall.whole.LastBaseline = line.Above, line.Above
	tall.whole.Add(0, 0, line)
	tall.whole.Announce(0, 0, p.events(line, marksBefore, room))

	text := &frame.Frame{Width: room.Width, Height: rest.Above + rest.Below}
	text.Add(0, 0, rest)
	for _, e := range p.events(rest, marksBefore, room) {
		e.Y = min(e.Y, text.Height)
		text.Events = append(text.Events, e)
	}
	tall.parts = []linePart{{top: max(line.Above-rest.Above, 0), block: unsplittable{text}}}
	for _, o := range objects {
		box := o.Object.(*InlineBlock).Flow.shrunk(room)
		tall.parts = append(tall.parts, linePart{o.X + box.margin.Left, o.Y + box.margin.Top, box.room, box.flow})
	}

	(&Nested{Content: tall, Pos: line.Pos()}).stack(s)
	// The paragraph cannot be broken anew from within this line.
	s.displaced = append(s.displaced, itemRange{len(s.Items) - 1, len(s.Items) - 1})
	return true
}

// Widths is never asked, since the paragraph answers for its lines.
func (t *tallLine) Widths() frame.Widths { return frame.Widths{} }

// Next implements flow.Block.
func (t *tallLine) Next(r flow.Region) (*frame.Frame, flow.Block) {
	if t.whole != nil && t.whole.Height <= r.Height+frame.Slack {
		return t.whole, nil
	}
	f, rest := &frame.Frame{Width: r.Width}, &tallLine{}
	hasProgress := false
	for _, part := range t.parts {
		var fragment *frame.Frame
		next := part.block
		if part.top < r.Height || part.top <= 0 {
			// What starts further down is better off on the next page than forced into this one.
			region := flow.Region{Room: part.room, Height: r.Height, Force: r.Force && part.top <= 0}
			if !r.IsUnlimited() {
				region.Height -= part.top
			}
			fragment, next = part.block.Next(region)
		}
		if fragment != nil {
			f.Place(part.x, part.top, fragment)
			f.Height = max(f.Height, part.top+fragment.Height)
			hasProgress = true
			part.block = next
		}
		if part.block != nil {
			part.top = max(part.top-max(r.Height, 1), 0)
			rest.parts = append(rest.parts, part)
		}
	}
	switch {
	case !hasProgress && !r.Force:
		return nil, t
	case len(rest.parts) == 0:
		return f, nil
	}
	if !r.IsUnlimited() {
		f.Height = max(f.Height, r.Height)
	}
	return f, rest
}

// unsplittable is a frame as a block.
type unsplittable struct{ whole *frame.Frame }

func (u unsplittable) Next(r flow.Region) (*frame.Frame, flow.Block) {
	if u.whole.Height > r.Height+frame.Slack && !r.Force {
		return nil, u
	}
	return u.whole, nil
}
