package pagebreak

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// NarrowestMeasure, in ems, is the least that columns and indents leave for the text.
const NarrowestMeasure = 4

// Columns is a block that sets a flow in several columns.
type Columns struct {
	Node *content.Columns
	// Em is the font size that the node's lengths refer to.
	Em   Pt
	Flow Flow
	// RightToLeft columns start at the right.
	RightToLeft bool

	// from is nil at the start.
	from *cursor
	// notes is nil unless each column has its footnotes under it.
	notes *PageRules
	// handed are footnotes from above the columns, which go under the first.
	handed []dueNote
}

// withNotes returns the same columns, which keep their footnotes in their next fragment.
func (c *Columns) withNotes(rules *PageRules) *Columns {
	keeping := *c
	keeping.notes = rules
	return &keeping
}

// Divide returns how many columns a width holds, which is fewer than asked if they would be useless.
func (c *Columns) Divide(whole Pt) (count int, width, gap Pt) {
	gap = max(c.Node.Gap.Resolve(c.Em, whole), 0)
	count = max(min(c.Node.Count, int((whole+gap)/(NarrowestMeasure*c.Em+gap))), 1)
	return count, (whole - gap*Pt(count-1)) / Pt(count), gap
}

// Widths returns those of all the columns and their gaps.
func (c *Columns) Widths() frame.Widths {
	inner, count := c.Flow.Widths(), Pt(max(c.Node.Count, 1))
	gaps := c.Node.Gap.Resolve(c.Em, 0) * (count - 1)
	return frame.Widths{Min: inner.Min*count + gaps, Max: max(inner.Max, NarrowestMeasure*c.Em)*count + gaps}
}

// Next fills a row of columns, and balances it if it is the last.
func (c *Columns) Next(r flow.Region) (*frame.Frame, flow.Block) {
	count, width, gap := c.Divide(r.Width)
	column := r
	column.Width = width
	var from cursor
	if c.from == nil {
		from = cursor{galley: c.Flow.Galley(column.Room)}
	} else {
		from = c.from.inRoom(column.Room)
	}
	from.notes[footArea] = slices.Concat(c.handed, from.notes[footArea])
	f := &frame.Frame{Width: r.Width}
	for !from.done() {
		frames, rest := c.fillRow(from, column, count)
		if len(frames) == 0 {
			return nil, c
		}
		if rest.done() && !c.Node.Unbalanced && count > 1 {
			frames = c.balance(from, column, count, frames)
		}
		c.addRow(f, frames, width, gap)
		// Forced breaks can need more columns than one row has, even with no limit on the height.
		from = rest
		if !r.IsUnlimited() {
			break
		}
	}
	if from.done() {
		return f, nil
	}
	rest := *c
	rest.from = &from
	rest.handed = nil
	// A note that has begun under one column goes on under the next.
	if len(from.notes[footArea]) == 0 {
		rest.notes = nil
	}
	return f, &rest
}

// addRow puts columns side by side below what the frame holds, with rules between them.
func (c *Columns) addRow(f *frame.Frame, frames []*frame.Frame, width, gap Pt) {
	height, rule := tallest(frames), c.Node.Rule.Width.Resolve(c.Em, 0)
	for i, column := range frames {
		x := Pt(i) * (width + gap)
		ruleX := x - (gap+rule)/2
		if c.RightToLeft {
			x = f.Width - x - width
			ruleX = f.Width - ruleX - rule
		}
		if i > 0 {
			f.Fill(display.Rect{X: ruleX, Y: f.Height, Width: rule, Height: height}, c.Node.Rule.Color)
		}
		f.Place(x, f.Height, column)
	}
	f.Height += height
}

// fillRow fills columns in turn. Only the first is forced: the rest can wait for the next page.
func (c *Columns) fillRow(from cursor, r flow.Region, count int) (frames []*frame.Frame, rest cursor) {
	for len(frames) < count && !from.done() {
		column, next := from.fill(&scan{Region: r, kind: columnRegion, rules: c.notes})
		if column == nil {
			break
		}
		frames = append(frames, column)
		from = next
		r.Force = false
		if r.FirstColumnOnly {
			break
		}
	}
	return frames, from
}

// balance bisects for the least height at which the columns hold everything.
func (c *Columns) balance(from cursor, r flow.Region, count int, frames []*frame.Frame) []*frame.Frame {
	const closeEnough = 0.5 // points
	r.Force = false
	r.Flush = false
	var total Pt
	for _, column := range frames {
		total += column.Height
	}
	low := total / Pt(count) / 2
	if c.notes != nil {
		low = 0 // A column with footnotes is as tall as its region, however little it holds.
	}
	for high := tallest(frames); high-low > closeEnough; {
		r.Height = (low + high) / 2
		if shorter, rest := c.fillRow(from, r, count); rest.done() {
			frames = shorter
			high = min(tallest(shorter), r.Height)
		} else {
			low = r.Height
		}
	}
	return frames
}

func tallest(frames []*frame.Frame) (height Pt) {
	for _, f := range frames {
		height = max(height, f.Height)
	}
	return height
}
