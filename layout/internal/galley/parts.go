package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Mark is an insert between blocks. It goes with whatever comes next.
type Mark struct {
	widthless
	Insert frame.Insert
}

func (m Mark) stack(s *stacker) { s.events = append(s.events, frame.Event{Insert: m.Insert}) }

// Overlay is a Mark that is printed somewhere, and so needs a page even if nothing else does.
type Overlay struct{ Mark }

func (o Overlay) stack(s *stacker) {
	o.Mark.stack(s)
	s.eventsPrint = true
}

// Space is vertical space.
type Space struct {
	widthless
	Node *content.Space
	// Em is the font size that the node's height refers to.
	Em Pt
}

func (sp Space) stack(s *stacker) {
	s.space += sp.Node.Height.Resolve(sp.Em, s.Room.Full)
	s.fill += max(sp.Node.Fill, 0)
}

// FloatAnchor calls, from between two blocks, a float that goes to the top or the bottom of a page or column.
type FloatAnchor struct {
	widthless
	Float *pagebreak.Float
}

// stack anchors the float to the line before it, which probably refers to it, or else to whatever comes next.
func (a FloatAnchor) stack(s *stacker) {
	event := frame.Event{Insert: a.Float}
	last := len(s.Items) - 1
	followsLine := last >= 0 && s.Items[last].Block == nil && s.penalty != pagebreak.ForcedPenalty
	if !followsLine || len(s.events)+len(s.markers) > 0 {
		s.events = append(s.events, event)
		s.eventsPrint = true
		return
	}
	line := &s.Items[last]
	if s.lastAnchor != len(s.Items) {
		// The events are shared with the line itself, so the first float to join them must copy them.
		line.Events = slices.Clip(line.Events)
		s.lastAnchor = len(s.Items)
	}
	line.Events = append(line.Events, event)
	s.restart = s.entry + 1
}

// Nested is a block that lays itself out, such as a table.
type Nested struct {
	Content flow.Content
	Pos     diag.Pos
}

func (n *Nested) widths() frame.Widths { return n.Content.Widths() }

func (n *Nested) stack(s *stacker) {
	s.clear()
	if _, isColumns := n.Content.(*pagebreak.Columns); isColumns && s.box.Around.IsCapped && s.box.firstItem >= 0 {
		whole := s.box
		s.box = whole.remainderAt(s.next())
		defer func() { s.box = whole }()
	}
	// height is what the block takes if it is not split. It is found only where something depends on it.
	var height Pt
	if s.box.KeepTogether || s.box.isMeasured || len(s.unstarted)+len(s.unfinished) > 0 {
		room := s.innerRoom()
		whole, _ := n.Content.Next(flow.Region{Room: room, Height: frame.Unlimited, Force: true})
		if s.box.KeepTogether && pagebreak.FitsWhole(whole, room) {
			// As an ordinary item it cannot be split, and the box around it knows its height.
			s.addContent(itemOf(whole, s.box.Left))
			return
		}
		if s.box.isMeasured || !s.box.KeepTogether {
			height = whole.Height
		}
	}
	s.settleFloats(s.next(), s.next()+height)
	s.addContent(pagebreak.Item{Block: n.Content, X: s.box.Left})
	s.y += height
	// Its true height is not known yet, so nothing above can be measured against what follows.
	s.unbreakableTo = s.y
	for box := s.box; box != nil; box = box.parent {
		box.markerBottom = s.y
	}
}
