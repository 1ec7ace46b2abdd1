package galley

import (
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flexgrid"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// ItemList takes flows apart into the items of a flex container or a grid.
type ItemList struct {
	// Style and Pos are the container's.
	Style *style.Computed
	Pos   diag.Pos
	Items []*flexgrid.Item

	// marks and opensPage wait for the next item.
	marks     []entry
	opensPage bool
}

// AddEach makes an item of each box of a flow, and of each paragraph or the like that is outside those.
func (l *ItemList) AddEach(f *Flow) {
	for _, entries := range outermost(f.entries) {
		switch part := entries[0].part.(type) {
		case *Break:
			l.opensPage = true
		case boxStart:
			l.addBox(f.job, entries)
		case Space:
			item := l.addLoose(f.job, nil)
			item.Basis = content.Exactly(part.Node.Height)
			item.Grow = part.Node.Fill
			item.Em = part.Em
		default:
			if entries[0].mayShow() {
				l.addLoose(f.job, entries)
			} else {
				l.marks = append(l.marks, entries...)
			}
		}
	}
}

// AddOne makes at most one item of a flow.
func (l *ItemList) AddOne(f *Flow) {
	showing := 0
	for _, entries := range outermost(f.entries) {
		if len(entries) > 1 || entries[0].mayShow() {
			showing++
		}
	}
	if showing > 1 {
		l.addLoose(f.job, f.entries)
	} else {
		l.AddEach(f)
	}
}

// Leftover returns the marks that no item has come for.
func (l *ItemList) Leftover() (parts []Part) {
	for _, e := range l.marks {
		parts = append(parts, e.part)
	}
	return parts
}

// outermost divides entries into those of each outermost box, and single ones that are in no box.
func outermost(entries []entry) (groups [][]entry) {
	for len(entries) > 0 {
		count := 1
		if _, isStart := entries[0].part.(boxStart); isStart {
			count = len(entries[0].box.entries) + 2
		}
		groups = append(groups, entries[:count])
		entries = entries[count:]
	}
	return groups
}

// add appends an item, and gives it what was waiting.
func (l *ItemList) add(item *flexgrid.Item, body *itemBody) {
	if len(l.marks) > 0 {
		body.entries = slices.Concat(l.marks, body.entries)
	}
	item.Body = body
	item.OpensPage = l.opensPage
	l.Items = append(l.Items, item)
	l.marks = nil
	l.opensPage = false
}

// addLoose adds an item that has no box of its own.
func (l *ItemList) addLoose(job *flow.Job, entries []entry) *flexgrid.Item {
	item := &flexgrid.Item{Pos: l.Pos, Em: l.Style.Size, RightToLeft: l.Style.RightToLeft}
	l.add(item, &itemBody{Flow: Flow{job: job, entries: entries}})
	return item
}

// addBox adds the item that the entries from a box's start to its end make.
func (l *ItemList) addBox(job *flow.Job, entries []entry) {
	declared := entries[0].box
	body := &itemBody{Flow: Flow{job: job, entries: declared.entries, root: declared}, box: new(*declared)}
	if declared.marker != nil {
		// The marker hangs beside the first line, so it stays with the content, in a box that has nothing else.
		body.Flow = Flow{job: job, entries: entries}
		declared.Box = &content.Box{
			MarkerWidth: declared.MarkerWidth, MarkerGap: declared.MarkerGap, MarkerAlign: declared.MarkerAlign,
		}
	}
	l.add(body.box.asItem(), body)
}

// asItem returns what a container needs to know of the box.
func (d *declaredBox) asItem() *flexgrid.Item {
	item := &flexgrid.Item{
		Pos: d.pos, Em: d.em, RightToLeft: d.markerOnRight,
		Margin: d.Margin, Padding: d.Padding, Border: d.borderWidths(),
		KeepTogether: d.KeepTogether, KeepWithNext: d.KeepWithNext, KeepWithPrevious: d.KeepWithPrevious,
	}
	if d.Item != nil {
		item.Item = *d.Item
	}
	if d.Effects != nil {
		item.Clips = d.Effects.OverflowX == content.OverflowHidden || d.Effects.OverflowY == content.OverflowHidden
	}
	if sizing := d.Sizing; sizing != nil {
		item.Size = [2]content.Dimension{sizing.Width, sizing.Height}
		item.Min = [2]content.Dimension{sizing.MinWidth, sizing.MinHeight}
		item.Max = [2]content.Dimension{sizing.MaxWidth, sizing.MaxHeight}
		item.SizesBorderBox = sizing.BorderBox
		item.AutoMargin = sizing.AutoMargin
		item.Ratio = Pt(sizing.Ratio)
		item.RatioOfBorderBox = sizing.BorderBox && !sizing.PrefersNaturalRatio
		return item
	}
	item.SizesBorderBox = true
	if !d.Width.IsZero() {
		item.Size[0] = content.Exactly(d.Width)
	} else if d.FitContent {
		item.Size[0].Kind = content.FitContent
	}
	item.LeastHeight = d.Height
	item.AutoMargin.Left = d.Place != content.Left
	item.AutoMargin.Right = d.Place == content.Center
	return item
}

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
		Box: b.box.inShell(shell), em: b.box.em, pos: b.box.pos, order: b.box.order, outerStyle: b.box.outerStyle,
	}
	entries := []entry{{sized, boxStart{}}, {sized, finished{fragment}}, {sized, boxEnd{}}}
	sized.entries = entries[1:2]
	enclosed := Flow{job: b.job, entries: entries}
	return enclosed.Whole(frame.Room{Width: shell.Width, Full: shell.Full})
}

// inShell returns the box's properties with those of its size replaced.
func (d *declaredBox) inShell(shell flexgrid.Shell) *content.Box {
	box := *d.Box
	box.Margin = content.Sides[content.Length]{}
	box.Padding = content.Sides[content.Length]{
		Top: content.Length{Pt: shell.Padding.Top}, Right: content.Length{Pt: shell.Padding.Right},
		Bottom: content.Length{Pt: shell.Padding.Bottom}, Left: content.Length{Pt: shell.Padding.Left},
	}
	box.Width = content.Length{}
	box.FitContent = false
	box.MarkerWidth = content.Length{}
	box.Height = content.Length{Pt: shell.Height}
	box.Sizing = nil
	if d.isSizedByCSS() {
		// Its content may overflow it.
		box.Sizing = &content.Sizing{Height: content.Exactly(box.Height), BorderBox: true}
		box.Height = content.Length{}
	}
	if d.followsCSS {
		box.VAlign = content.Top
	}
	if shell.IsOpenAbove {
		box.Border.Top = content.Stroke{}
	}
	if shell.IsOpenBelow {
		box.Border.Bottom = content.Stroke{}
	}
	if shell.IsOpenAbove || shell.IsOpenBelow {
		box.VAlign = content.Top
	}
	return &box
}

// finished is a part that has been laid out already.
type finished struct{ *frame.Frame }

func (f finished) stack(s *stacker) { s.addContent(itemOf(f.Frame, s.box.Left)) }

func (f finished) widths() frame.Widths { return frame.Widths{Min: f.Width, Max: f.Width} }
