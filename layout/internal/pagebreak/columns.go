package pagebreak

import (
	"cmp"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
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
	// FollowsCSS keeps columns however narrow they are, and no taller than the box around them.
	FollowsCSS bool
	// PrecedesSpan says that a box across all the columns follows, so that these are balanced and no taller than need be.
	PrecedesSpan bool

	// from is nil at the start.
	from *cursor
	// used is how much of the height of the box around them the earlier fragments have taken.
	used Pt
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
	count = min(cmp.Or(c.Node.Count, mostColumns), mostColumns)
	if least, ok := c.leastWidth(); ok {
		count = int(min(Pt(count), (whole+gap+frame.Slack)/(least+gap)))
	}
	count = max(count, 1)
	return count, max(whole-gap*Pt(count-1), 0) / Pt(count), gap
}

// mostColumns is more than any page has a use for.
const mostColumns = 1000

// leastWidth returns that of a column, and reports false if any width will do.
func (c *Columns) leastWidth() (Pt, bool) {
	if c.Node.Width.IsSet {
		return max(c.Node.Width.Value.Resolve(c.Em, 0), 1), true
	}
	return NarrowestMeasure * c.Em, !c.FollowsCSS
}

// Widths returns those of all the columns and their gaps.
func (c *Columns) Widths() frame.Widths {
	inner, count := c.Flow.Widths(), Pt(max(c.Node.Count, 1))
	gaps := c.Node.Gap.Resolve(c.Em, 0) * (count - 1)
	if least, ok := c.leastWidth(); ok {
		inner.Max = max(inner.Max, least)
	}
	return frame.Widths{Min: inner.Min*count + gaps, Max: inner.Max*count + gaps}
}

// Next fills a row of columns, and balances it if it is the last.
func (c *Columns) Next(r flow.Region) (*frame.Frame, flow.Block) {
	count, width, gap := c.Divide(r.Width)
	r.Around.Least = max(r.Around.Least-c.used, 0)
	r.Around.Most -= c.used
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
	// A box with next to no height left would put each line in a column of its own.
	hasHeightLeft := c.from == nil || r.Around.Most >= NarrowestMeasure*c.Em
	if c.FollowsCSS && hasHeightLeft && r.Around.IsCapped && r.Around.Clamp(r.Around.Most) <= r.Height {
		frames := c.fillBox(from, column, count)
		height := tallest(frames)
		if !c.PrecedesSpan {
			height = max(height, r.Around.Least)
		}
		c.addRow(f, frames, display.Rect{Width: width, Height: height}, gap)
		return f, nil
	}
	for !from.done() {
		frames, rest := c.fillRow(from, column, count)
		if len(frames) == 0 {
			return nil, c
		}
		if rest.done() && c.isBalanced() && count > 1 {
			frames = c.balance(from, column, count, frames)
		}
		c.addRow(f, frames, display.Rect{Width: width, Height: tallest(frames)}, gap)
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
	rest.used += r.Height
	// A note that has begun under one column goes on under the next.
	if len(from.notes[footArea]) == 0 {
		rest.notes = nil
	}
	return f, &rest
}

func (c *Columns) isBalanced() bool { return !c.Node.Unbalanced || c.FollowsCSS && c.PrecedesSpan }

// fillBox fills as many columns as it takes, none taller than the box around them. The extra ones overflow it.
func (c *Columns) fillBox(from cursor, r flow.Region, count int) (frames []*frame.Frame) {
	r.Height = max(r.Around.Clamp(r.Around.Most), 1)
	r.Force = true
	var memory rowMemory
	for rest := from; !rest.done(); {
		if len(frames) == mostColumns {
			r.Height = frame.Unlimited
		}
		var column *frame.Frame
		column, rest = rest.fill(&scan{Region: r, kind: columnRegion})
		memory.add(column, from.galley, c.Node.Pos)
		// What is taller than the box overflows it too, which is no fault.
		column.Events = slices.DeleteFunc(column.Events, func(e frame.Event) bool {
			fault, ok := e.Insert.(frame.Fault)
			return ok && fault.TooTall
		})
		frames = append(frames, column)
	}
	if len(frames) <= count && c.isBalanced() && count > 1 {
		frames = c.balance(from, r, count, frames)
	}
	return frames
}

// addRow puts columns of a size side by side below what the frame holds, with rules between them.
func (c *Columns) addRow(f *frame.Frame, frames []*frame.Frame, size display.Rect, gap Pt) {
	// place returns the left edge of something that starts at a distance from the side where the first column is.
	place := func(start, width Pt) Pt {
		if c.RightToLeft {
			return f.Width - start - width
		}
		return start
	}
	rule := columnRule{&c.Node.Rule, c.Node.Rule.Width.Resolve(c.Em, 0), size.Height}
	addRuleBefore := func(column int) {
		if column > 0 && rule.width > 0 && rule.height > 0 {
			f.Add(place(Pt(column)*(size.Width+gap)-(gap+rule.width)/2, rule.width), f.Height, rule)
		}
	}
	// CSS lets a column overflow its gap, and then has it lie over all the rules.
	if c.FollowsCSS {
		for i := range frames {
			addRuleBefore(i)
		}
	}
	for i, column := range frames {
		if !c.FollowsCSS {
			addRuleBefore(i)
		}
		left := place(Pt(i)*(size.Width+gap), size.Width)
		f.Place(left, f.Height, column)
		isLast := i > 0 && Pt(i+2)*size.Width+Pt(i+1)*gap > f.Width+frame.Slack
		placed := f.Events[len(f.Events)-len(column.Events):]
		assignColumn(placed, left, NumberedLine{ColumnWidth: size.Width, ColumnGap: gap, IsInLastColumn: isLast})
	}
	f.Height += size.Height
}

// columnRule is the line between two columns.
type columnRule struct {
	*content.Stroke
	width, height Pt
}

func (r columnRule) Draw(list *display.List, x, y Pt) {
	decor.Rule(list, display.Rect{X: x, Y: y, Width: r.width, Height: r.height}, r.Color, r.Style)
}

// fillRow fills columns in turn. Only the first is forced: the rest can wait for the next page.
func (c *Columns) fillRow(from cursor, r flow.Region, count int) (frames []*frame.Frame, rest cursor) {
	var memory rowMemory
	for len(frames) < count && !from.done() {
		column, next := from.fill(&scan{Region: r, kind: columnRegion, rules: c.notes})
		if column == nil {
			break
		}
		memory.add(column, from.galley, c.Node.Pos)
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
	if c.FollowsCSS && c.from == nil && c.notes == nil {
		// Boxes can be cut anywhere, so the even share often fits exactly, which bisection would only come near.
		r.Height = c.Flow.Whole(r.Room).Height / Pt(count)
		if even, rest := c.fillRow(from, r, count); rest.done() && r.Height <= tallest(frames) {
			return even
		}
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
