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
	// Box, Style and Pos are the container's.
	Box   *content.Box
	Style *style.Computed
	Pos   diag.Pos

	Items     []*flexgrid.Item
	Absolutes []flexgrid.Absolute
	// EndsPage and marks wait for the next item, if one comes.
	EndsPage bool
	marks    []entry
}

// AddEach makes an item of each box of a flow, and of each paragraph or the like that is outside those.
func (l *ItemList) AddEach(f *Flow) {
	for _, entries := range outermost(f.entries) {
		switch part := entries[0].part.(type) {
		case *Break:
			l.EndsPage = true
		case *AbsoluteBox:
			l.addAbsolute(part)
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
	item.OpensPage = l.EndsPage
	l.Items = append(l.Items, item)
	l.marks = nil
	item.HasBreaks, l.EndsPage = findBreaks(body.entries)
	body.obeysBreaks = item.HasBreaks
}

// findBreaks reports whether a page break is forced within some entries, and whether one is at their very end.
func findBreaks(entries []entry) (within, atEnd bool) {
	for _, e := range entries {
		switch part := e.part.(type) {
		case *Break:
			atEnd = true
		case Mark, boxEnd:
		case *FloatBox:
			inFloat, _ := findBreaks(part.Flow.entries)
			within = within || atEnd || inFloat
			atEnd = false
		case *Nested:
			container, ok := part.Content.(*flexgrid.Container)
			within = within || atEnd || ok && container.HasBreaks()
			atEnd = false
		default:
			within = within || atEnd
			atEnd = false
		}
	}
	return within, atEnd
}

// OwnHeights returns what the innermost open box says of its content's height, whatever room it will be in.
func (b *Builder) OwnHeights() frame.Heights {
	z := b.box.newSizer(content.Opt[Pt]{}, frame.Room{})
	if height, ok := z.givenHeight(z.sizes.Height); ok {
		return frame.Definite(z.heightBounds().Clamp(height))
	}
	return z.heightBounds()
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
	item.Clips = d.Effects.Clips()
	item.IsTable = d.followsCSS && d.FitContent // Only the box around a table has both.
	item.IsPicture = d.picture != nil
	item.LeastHeight = d.Height
	if d.isSizedByCSS() {
		sizing := d.Sizes()
		item.Size = [2]content.Dimension{sizing.Width, sizing.Height}
		item.Min = [2]content.Dimension{sizing.MinWidth, sizing.MinHeight}
		item.Max = [2]content.Dimension{sizing.MaxWidth, sizing.MaxHeight}
		item.SizesBorderBox = sizing.BorderBox
		item.AutoMargin = sizing.AutoMargin
		z := d.newSizer(content.Opt[Pt]{}, frame.Room{})
		item.Ratio = z.ratio()
		item.RatioOfBorderBox = z.ratioIsOfBorder()
		return item
	}
	item.SizesBorderBox = true
	if !d.Width.IsZero() {
		item.Size[0] = content.Exactly(d.Width)
	} else if d.FitContent {
		item.Size[0].Kind = content.FitContent
	}

	// The box has been mirrored if its text runs to the left, where Right is then the usual place.
	item.AutoMargin.Left = d.Place == content.Center || d.Place == content.Right && !item.RightToLeft
	item.AutoMargin.Right = d.Place == content.Center || d.Place == content.Left && item.RightToLeft
	return item
}
