package galley

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flexgrid"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// itemBody is the content of an item, as a flow that fills the inside of its box. It is a flexgrid.Body.
type itemBody struct {
	Flow
	// box is nil if the item has none.
	box *declaredBox
}

// Enclose sets a fragment in a box like the item's own, but of the size that its container has chosen.
// The box is stacked as any other is, so that all that a box can do works for an item too.
func (b *itemBody) Enclose(fragment *frame.Frame, shell flexgrid.Shell) *frame.Frame {
	if b.box == nil {
		return fragment
	}
	sized := &declaredBox{
		Box: b.box.inShell(shell), em: b.box.em, pos: b.box.pos,
		followsCSS: b.box.followsCSS, order: b.box.order, outerStyle: b.box.outerStyle,
	}
	if shell.IsOpenAbove || shell.IsOpenBelow {
		fragment = sized.filling(fragment, shell)
	} else {
		sized.setSize(shell, b.box.isSizedByCSS())
	}
	if b.box.picture != nil && !shell.IsOpenAbove && !shell.IsOpenBelow {
		// A picture is clipped to the corners of its box, so it has to be stacked in that.
		sized.picture = b.box.picture
		for _, e := range b.entries {
			sized.entries = append(sized.entries, entry{sized, e.part})
		}
	} else {
		sized.entries = []entry{{sized, finished{fragment}}}
	}

	// A galley that starts or ends within a box leaves it open there.
	enclosed := Flow{job: b.job}
	if !shell.IsOpenAbove {
		enclosed.entries = append(enclosed.entries, entry{sized, boxStart{}})
	}
	enclosed.entries = append(enclosed.entries, sized.entries...)
	if !shell.IsOpenBelow {
		enclosed.entries = append(enclosed.entries, entry{sized, boxEnd{}})
	}
	return enclosed.Whole(frame.Room{Width: shell.Width, Full: shell.Full})
}

// inShell returns the box's properties without those that its container has taken care of. It then fills its room.
func (d *declaredBox) inShell(shell flexgrid.Shell) *content.Box {
	box := *d.Box
	box.Margin = content.Sides[content.Length]{}
	box.Padding = content.Sides[content.Length]{
		Top: content.Length{Pt: shell.Padding.Top}, Right: content.Length{Pt: shell.Padding.Right},
		Bottom: content.Length{Pt: shell.Padding.Bottom}, Left: content.Length{Pt: shell.Padding.Left},
	}
	box.Width = content.Length{}
	box.Height = content.Length{}
	box.MarkerWidth = content.Length{}
	box.FitContent = false
	box.Sizing = nil
	if d.Position != nil {
		shift := d.shiftIn(shell.Around)
		box.Position = &content.Position{Scheme: d.Position.Scheme, ZIndex: d.Position.ZIndex}
		box.Position.Inset.Left = content.Set(content.Length{Pt: shift.X})
		box.Position.Inset.Top = content.Set(content.Length{Pt: shift.Y})
		if d.Position.ZIndex.IsSet && d.Position.Scheme == content.Static {
			box.Position.Scheme = content.Sticky // An item need not be positioned to have a level.
		}
	}
	return &box
}

// setSize gives the box the size of a whole shell, which its content may overflow or else make taller.
func (d *declaredBox) setSize(shell flexgrid.Shell, mayOverflow bool) {
	width, height := content.Length{Pt: shell.Width}, content.Length{Pt: shell.Height}
	if mayOverflow {
		d.Sizing = &content.Sizing{Width: content.Exactly(width), Height: content.Exactly(height), BorderBox: true}
	} else {
		d.Height = height
	}
}

// filling returns a fragment with the height that makes a split box fill its shell.
func (d *declaredBox) filling(fragment *frame.Frame, shell flexgrid.Shell) *frame.Frame {
	border := d.borderWidths()
	filled := *fragment
	filled.Height = shell.Height - shell.Padding.Top - shell.Padding.Bottom
	if !shell.IsOpenAbove {
		filled.Height -= border.Top
	}
	if !shell.IsOpenBelow {
		filled.Height -= border.Bottom
	}
	return &filled
}

// finished is a part that has been laid out already.
type finished struct{ *frame.Frame }

func (f finished) stack(s *stacker) { s.addContent(itemOf(f.Frame, s.box.Left)) }

func (f finished) widths() frame.Widths { return frame.Widths{Min: f.Width, Max: f.Width} }
