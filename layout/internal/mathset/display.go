package mathset

import (
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// In ems: the least space before a number, the inset of staggered lines, and the space between broken ones.
const (
	numberGap = 1
	lineInset = 1
	jot       = 0.3
)

// displayLayout is the part of a display that does not depend on the measure.
type displayLayout struct {
	// segments is the formula as one line. It is nil for a table of lines.
	segments []segment
	// rows is those of a formula that is all one table.
	rows []segment
	// unaligned has each row of an alignment as one line, for when it is too wide.
	unaligned []unalignedRow
	staggered bool
	text      *style.Computed
	pos       diag.Pos
	faults    []frame.Event
	// once sets the node, which is nil afterwards.
	once sync.Once
	node *content.Formula
}

type unalignedRow struct {
	segments []segment
	// continues says that its first cell is empty.
	continues bool
}

// Display is a formula between paragraphs.
type Display struct {
	*displayLayout
	setter  *Setter
	numbers []*galley.Flow
}

// Display returns a formula as a block. numbers has a flow, or nil, for each of its Numbers.
//
// With mayWait, setting it is left to whichever goroutine first needs that. The formula must then have no insets, and
// must not be laid out within flow.Job.Alone.
func (s *Setter) Display(n *content.Formula, text *style.Computed, numbers []*galley.Flow, mayWait bool) *Display {
	l := s.displays[occurrence{n, text}]
	if l == nil {
		l = &displayLayout{text: text, pos: n.Pos, node: n}
		s.displays[occurrence{n, text}] = l
	}
	if !mayWait {
		l.once.Do(func() { s.setDisplay(l) })
	}
	return &Display{l, s, numbers}
}

// takeHelper returns a setter that may work beside other helpers.
func (s *Setter) takeHelper() *Setter {
	if helper, ok := s.helpers.Get().(*Setter); ok {
		return helper
	}
	return &Setter{composer: s.composer, faces: s.faces, isHelper: true}
}

// complete sets the formula, if that has waited.
func (d *Display) complete() {
	d.once.Do(func() {
		helper := d.setter.takeHelper()
		helper.setDisplay(d.displayLayout)
		d.setter.helpers.Put(helper)
	})
}

func (s *Setter) setDisplay(l *displayLayout) {
	n := l.node
	l.node = nil
	c := s.begin(n, l.text, formula.DisplayStyle)
	table, inner := soleTable(n.Root, c)
	if table != nil {
		l.staggered = table.Staggered
		for _, row := range s.rows(table, inner) {
			l.rows = append(l.rows, segment{picture: s.flatten(row)})
		}
		if table.IsAlignment {
			l.unaligned = s.unalign(table, inner)
		}
	}
	if len(l.rows) == 0 || !table.IsLines {
		l.segments = s.segments(n.Root, c, true)
	}
	l.faults = s.faults
}

// soleTable returns the table that is all of a node, or nil, and its context.
func soleTable(node formula.Node, c context) (*formula.Table, context) {
	for range deepestFormula {
		switch n := node.(type) {
		case *formula.Table:
			return n, c
		case *formula.Styled:
			node = n.Body
			c = c.styled(n)
		case *formula.Atom:
			node = n.Body
		default:
			return nil, c
		}
	}
	return nil, c
}

func (s *Setter) unalign(table *formula.Table, c context) []unalignedRow {
	rows := make([]unalignedRow, len(table.Rows))
	for i, row := range table.Rows {
		var whole formula.Row
		for j, cell := range row.Cells {
			if j > 0 && j < len(table.Edges) && len(whole) > 0 {
				whole = append(whole, &formula.Space{Width: table.Edges[j].Gap})
			}
			if cell.Body != nil {
				whole = append(whole, cell.Body)
			}
		}
		rows[i] = unalignedRow{s.segments(whole, c, true), len(row.Cells) > 1 && row.Cells[0].Body == nil}
	}
	return rows
}

// line is segments that are set side by side.
type line []segment

func (l line) extent() (e extent) {
	for i := range l {
		if i > 0 {
			e.width += l[i].gap
		}
		e = extent{e.width + l[i].width, max(e.height, l[i].height), max(e.depth, l[i].depth)}
	}
	return e
}

// numberRoom is the width of the widest number with the gap before it.
func (d *Display) numberRoom() (room Pt) {
	for _, number := range d.numbers {
		if number != nil && number.Widths().Max > 0 {
			room = max(room, number.Widths().Max+numberGap*d.text.Size)
		}
	}
	return room
}

// Widths runs from the widest part that cannot be broken to the whole formula.
func (d *Display) Widths() frame.Widths {
	d.complete()
	widths := frame.Widths{Max: line(d.segments).extent().width}
	for _, parts := range [...][]segment{d.segments, d.rows} {
		for i := range parts {
			widths.Cover(frame.Widths{Min: parts[i].width, Max: parts[i].width})
		}
	}
	return frame.Widths{Min: widths.Min + d.numberRoom(), Max: widths.Max + d.numberRoom()}
}

// placedLine is a line of a display.
type placedLine struct {
	line
	align content.Align
	// indent is from the side that it is aligned with, and above is the space over it. Both are in ems.
	indent, above Pt
	number        *galley.Flow
}

// numberOf returns the number, or nil, for one of some rows. A lone number goes with the last.
func (d *Display) numberOf(row, rows int) *galley.Flow {
	if index := row + len(d.numbers) - rows; index >= 0 {
		return d.numbers[index]
	}
	return nil
}

// breakLine appends the lines of some segments, of which the first may be longer than the rest.
func breakLine(lines []placedLine, rest []segment, first, others Pt) []placedLine {
	for measure := first; len(rest) > 0; measure = others {
		count := firstLine(rest, measure)
		lines = append(lines, placedLine{line: rest[:count], align: content.Center, above: jot})
		rest = rest[count:]
	}
	return lines
}

// lines divides the display for a room.
func (d *Display) lines(room frame.Room) (lines []placedLine) {
	whole, measure := line(d.segments).extent(), room.Width-d.numberRoom()
	isTooWide := func(row segment) bool { return row.width*unnoticed > room.Width }
	switch {
	case len(d.unaligned) > 0 && slices.ContainsFunc(d.rows, isTooWide):
		for i, row := range d.unaligned {
			start, indent := len(lines), Pt(0)
			if row.continues {
				indent = lineInset
			}
			lines = breakLine(lines, row.segments, measure-indent*d.text.Size, measure-2*lineInset*d.text.Size)
			for j := start; j < len(lines); j++ {
				lines[j].align = content.Left
				lines[j].indent = indent
				indent = 2 * lineInset
			}
			lines[len(lines)-1].number = d.numberOf(i, len(d.unaligned))
		}
		return lines
	case d.segments != nil && (d.rows == nil || whole.height+whole.depth <= room.Full-2*d.text.Leading()):
		lines = breakLine(nil, d.segments, measure, measure)
		lines[len(lines)-1].number = d.numberOf(0, 1)
		return stagger(lines)
	}
	for i := range d.rows {
		lines = append(lines, placedLine{
			line: d.rows[i : i+1], align: content.Center, number: d.numberOf(i, len(d.rows)),
		})
	}
	if d.staggered {
		return stagger(lines)
	}
	return lines
}

// stagger puts the first of several lines at the left and the last at the right.
func stagger(lines []placedLine) []placedLine {
	if last := len(lines) - 1; last > 0 {
		lines[0].align = content.Left
		lines[0].indent = lineInset
		lines[last].align = content.Right
		lines[last].indent = lineInset
	}
	return lines
}

// firstLine counts the segments before the cheapest break that leaves a line neither too long nor very short.
func firstLine(segments []segment, measure Pt) int {
	const leastShare = 0.35
	best := 1
	bestCost := formula.Never
	width := segments[0].width
	for i := 1; i < len(segments); i++ {
		next := &segments[i]
		if next.cost <= formula.Always {
			return i
		}
		cost := next.cost
		if width < leastShare*measure {
			best = i
		} else if cost <= bestCost {
			best, bestCost = i, cost
		}
		width += next.gap + next.width
		if width > measure+frame.Slack {
			return best
		}
	}
	return len(segments)
}

// Lines returns a frame of the room's width for each line.
func (d *Display) Lines(room frame.Room) []*frame.Frame {
	d.complete()
	lines := d.lines(room)
	var largest extent
	frames := make([]*frame.Frame, len(lines))
	for i, l := range lines {
		e := l.extent()
		largest.width = max(largest.width, e.width)
		largest.height = max(largest.height, e.height+e.depth)
		frames[i] = &frame.Frame{Width: room.Width, Lines: 1}
	}
	frames[0].Announce(0, 0, d.faults)
	scale := min(scaleToFit(frames[0], largest.width, room.Width, "wide", d.pos),
		scaleToFit(frames[0], largest.height, room.Full-2*d.text.Leading(), "tall", d.pos))
	// Numbers that would crowd their lines go under them.
	reserved := d.numberRoom()
	numbersBelow := largest.width*scale+reserved > room.Width+frame.Slack
	if numbersBelow {
		reserved = 0
	}
	for i, l := range lines {
		f, e := frames[i], l.extent()
		f.Baseline = max(e.height*scale, d.text.Above())
		if i > 0 {
			f.Baseline += l.above * d.text.Size
		}
		f.Height = f.Baseline + max(e.depth*scale, d.text.Below())
		x, spare := centred(e.width*scale, room.Width, reserved), room.Width-reserved-e.width*scale
		switch l.align {
		case content.Left:
			x = min(l.indent*d.text.Size, spare)
		case content.Right:
			x = spare - min(max(l.indent*d.text.Size-reserved, 0), spare)
		default:
		}
		d.addLine(f, l.line, x, scale)
		if l.number != nil {
			placeNumber(f, l.number, room, numbersBelow && x+e.width*scale+d.numberRoom() > room.Width)
		}
	}
	return frames
}

// centred returns where a line starts: in the middle of the measure, or else of what its number leaves.
func centred(width, measure, reserved Pt) Pt {
	if x := (measure - width) / 2; x >= reserved {
		return x
	}
	return (measure - reserved - width) / 2
}

// addLine puts a line on a frame's baseline.
func (d *Display) addLine(f *frame.Frame, l line, x, scale Pt) {
	e := l.extent()
	bounds := display.Rect{
		X: x, Y: f.Baseline - e.height*scale, Width: e.width * scale, Height: (e.height + e.depth) * scale,
	}
	segments := &frame.Frame{Baseline: f.Baseline}
	for i := range l {
		if i > 0 {
			x += l[i].gap * scale
		}
		l[i].addTo(segments, x, scale)
		x += l[i].width * scale
	}
	if !d.text.Invisible {
		f.Add(0, 0, &frame.Passage{
			What: segments, Bounds: bounds, Source: &d.pos, MayOverlap: d.text.Overlap, IsStyled: d.text.CSSModel,
		})
	}
	f.Announce(0, 0, segments.Events)
}

func placeNumber(f *frame.Frame, number *galley.Flow, room frame.Room, below bool) {
	room.Width = min(room.Width, number.Widths().Max+frame.Slack)
	set := number.Whole(room)
	y := max(f.Baseline-set.Baseline, 0)
	if below {
		y = f.Height
	}
	f.Place(f.Width-room.Width, y, set)
	f.Height = max(f.Height, y+set.Height)
	f.Lines = 1
}
