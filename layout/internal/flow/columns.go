package flow

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Columns sets what add appends in columns. Boxes that span them, and page breaks, stay in the
// enclosing flow, with a separate set of columns on either side.
func (b *Builder) Columns(job *Job, node *content.Columns, s *style.Computed, add func()) {
	outer := b.elements
	b.elements = nil
	b.columns++
	add()
	b.columns--
	// Boxes refer to the elements within them, which therefore stay where they are.
	inner := b.elements
	b.elements = outer
	// A box whose marker has nothing to hang beside yet opens in the next set of columns.
	var deferred []element
	flush := func(run []element) {
		run, deferred = slices.Concat(deferred, run), nil
		solid := endOfSolid(run)
		if solid > 0 {
			b.Add(&Nested{Content: &columns{node: node, em: s.Size, leftward: s.RightToLeft, flow: &Flow{job: job, elements: run[:solid], root: b.scope}}, Pos: node.Pos})
		}
		for _, e := range run[solid:] {
			if _, opens := e.part.(opening); opens && e.scope.marker != nil {
				deferred = append(deferred, e)
			} else {
				b.elements = append(b.elements, e)
			}
		}
	}
	from := 0
	for i := 0; i < len(inner); i++ {
		end := i
		switch part := inner[i].part.(type) {
		case opening:
			if !inner[i].scope.SpanColumns {
				continue
			}
			for inner[end] != (element{inner[i].scope, closing{}}) {
				end++
			}
		case *Break:
			if part.To == content.NextColumn && !part.opens() {
				continue
			}
		default:
			continue
		}
		flush(inner[from:i])
		b.elements = append(b.elements, inner[i:end+1]...)
		i, from = end, end+1
	}
	flush(inner[from:])
}

// InColumns reports whether what is added now goes into columns.
func (b *Builder) InColumns() bool { return b.columns > 0 }

// endOfSolid returns how many elements come before the marks and openings at the end, which belong
// with whatever follows them. It is 0 if none of the elements shows.
func endOfSolid(elements []element) int {
	end, shows := 0, false
	for i, e := range elements {
		if _, closes := e.part.(closing); closes {
			end, shows = i+1, shows || e.mayShow() && slices.Contains(elements[:i], element{e.scope, opening{}})
		} else if e.mayShow() {
			end, shows = i+1, true
		}
	}
	if !shows {
		return 0
	}
	return end
}

// mayShow is true of content, and of the end of a box that is seen even when empty.
func (e element) mayShow() bool {
	switch e.part.(type) {
	case Mark, opening, *Break:
		return false
	case closing:
		return e.scope.shows()
	}
	return true
}

// shows reports whether the box is seen even with nothing in it.
func (s *scope) shows() bool {
	return s.marker != nil || !s.Height.IsZero() || s.Fill.IsSet || s.Border != content.Sides[content.Stroke]{}
}

type columns struct {
	node *content.Columns
	em   Pt
	flow *Flow
	// leftward columns start at the right.
	leftward bool
	// from is nil at the start.
	from *cursor
	// notes is nil unless each column has its footnotes under it.
	notes *PageRules
	// handed are footnotes from above the columns, which go under the first.
	handed []note
}

// withNotes returns the same columns, which keep their footnotes in their next fragment.
func (c *columns) withNotes(rules *PageRules) *columns {
	keeping := *c
	keeping.notes = rules
	return &keeping
}

// divide returns how many columns a width holds, which is fewer than asked if they would be useless.
func (c *columns) divide(whole Pt) (count int, width, gap Pt) {
	gap = max(c.node.Gap.Resolve(c.em, whole), 0)
	count = max(min(c.node.Count, int((whole+gap)/(narrowestMeasure*c.em+gap))), 1)
	return count, (whole - gap*Pt(count-1)) / Pt(count), gap
}

func (c *columns) Widths() frame.Widths {
	inner, count := c.flow.Widths(), Pt(max(c.node.Count, 1))
	gaps := c.node.Gap.Resolve(c.em, 0) * (count - 1)
	return frame.Widths{Min: inner.Min*count + gaps, Max: max(inner.Max, narrowestMeasure*c.em)*count + gaps}
}

func (c *columns) Next(r Region) (*frame.Frame, Block) {
	count, width, gap := c.divide(r.Width)
	column := r
	column.Width = width
	var from cursor
	if c.from == nil {
		from = c.flow.start(column.Room)
	} else {
		from = c.from.at(column.Room)
	}
	from.notes[footArea] = slices.Concat(c.handed, from.notes[footArea])
	f := &frame.Frame{Width: r.Width}
	for !from.done() {
		frames, rest := c.pour(from, column, count)
		if len(frames) == 0 {
			return nil, c
		}
		if rest.done() && !c.node.Unbalanced && count > 1 {
			frames = c.balance(from, column, count, frames)
		}
		c.addRow(f, frames, width, gap)
		// Forced breaks can need more columns than one row has, even with no limit on the height.
		if from = rest; !r.unlimited() {
			break
		}
	}
	if from.done() {
		return f, nil
	}
	rest := *c
	rest.from, rest.handed = &from, nil
	// A note that has begun under one column goes on under the next.
	if len(from.notes[footArea]) == 0 {
		rest.notes = nil
	}
	return f, &rest
}

func (c *columns) addRow(f *frame.Frame, frames []*frame.Frame, width, gap Pt) {
	height, rule := tallest(frames), c.node.Rule.Width.Resolve(c.em, 0)
	for i, column := range frames {
		x := Pt(i) * (width + gap)
		ruleX := x - (gap+rule)/2
		if c.leftward {
			x, ruleX = f.Width-x-width, f.Width-ruleX-rule
		}
		if i > 0 {
			f.Fill(display.Rect{X: ruleX, Y: f.Height, Width: rule, Height: height}, c.node.Rule.Color)
		}
		f.Place(x, f.Height, column)
	}
	f.Height += height
}

// pour fills columns in turn. Only the first is forced: the rest can wait for the next page.
func (c *columns) pour(from cursor, r Region, count int) (frames []*frame.Frame, rest cursor) {
	for len(frames) < count && !from.done() {
		s := &scan{Region: r, takesFloats: true}
		if c.notes != nil {
			s.page, s.holder = c.notes, columnHolds
		}
		column, next := from.fill(s)
		if column == nil {
			break
		}
		frames, from, r.Force = append(frames, column), next, false
		if r.Sparing {
			break
		}
	}
	return frames, from
}

// balance finds the least height at which the columns hold everything.
func (c *columns) balance(from cursor, r Region, count int, frames []*frame.Frame) []*frame.Frame {
	const closeEnough = 0.5
	r.Force, r.Flush = false, false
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
		if shorter, rest := c.pour(from, r, count); rest.done() {
			frames, high = shorter, min(tallest(shorter), r.Height)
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
