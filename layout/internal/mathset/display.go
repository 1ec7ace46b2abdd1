package mathset

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// In ems: the least space before a number, the inset of staggered lines, and the space between broken ones.
const (
	numberGap = 1
	inset     = 1
	jot       = 0.3
)

// layout is the part of a display that does not depend on the measure.
type layout struct {
	// segments is the formula as one line. It is nil for a table of lines.
	segments []segment
	// rows is those of a formula that is all one table.
	rows      []segment
	staggered bool
	text      *style.Computed
	pos       diag.Pos
	faults    []frame.Event
}

// Display is a formula between paragraphs.
type Display struct {
	*layout
	numbers []*flow.Flow
}

// Display sets a formula as a block. numbers has a flow, or nil, for each of its Numbers.
func (s *Setter) Display(n *content.Formula, text *style.Computed, numbers []*flow.Flow) *Display {
	l := s.displays[occurrence{n, text}]
	if l == nil {
		c := s.begin(n, text, formula.DisplayStyle)
		l = &layout{text: text, pos: n.Pos}
		table, isTable := n.Root.(*formula.Table)
		if isTable {
			l.staggered = table.Staggered
			for _, row := range s.rows(table, c) {
				l.rows = append(l.rows, segment{picture: s.flatten(row)})
			}
		}
		if len(l.rows) == 0 || !table.IsLines {
			l.segments = s.divide(n.Root, c, true)
		}
		l.faults, s.displays[occurrence{n, text}] = s.faults, l
	}
	return &Display{l, numbers}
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
		if number != nil {
			room = max(room, number.Widths().Max+numberGap*d.text.Size)
		}
	}
	return room
}

// Widths runs from the widest part that cannot be broken to the whole formula.
func (d *Display) Widths() frame.Widths {
	widths := frame.Widths{Max: line(d.segments).extent().width}
	for _, parts := range [...][]segment{d.segments, d.rows} {
		for i := range parts {
			widths.Cover(frame.Widths{Min: parts[i].width, Max: parts[i].width})
		}
	}
	return frame.Widths{Min: widths.Min + d.numberRoom(), Max: widths.Max + d.numberRoom()}
}

// lines divides the display for a room, and reports whether the lines are staggered.
func (d *Display) lines(room frame.Room) (lines []line, staggered bool) {
	whole := line(d.segments).extent()
	if d.segments != nil && (d.rows == nil || whole.height+whole.depth <= room.Full) {
		for rest := d.segments; len(rest) > 0; {
			count := firstLine(rest, room.Width-d.numberRoom())
			lines, rest = append(lines, rest[:count]), rest[count:]
		}
		return lines, len(lines) > 1
	}
	for i := range d.rows {
		lines = append(lines, d.rows[i:i+1])
	}
	return lines, d.staggered && len(lines) > 1
}

// firstLine counts the segments before the cheapest break that leaves a line neither too long nor very short.
func firstLine(segments []segment, measure Pt) int {
	const leastShare = 0.35
	best, bestCost, width := 1, formula.Never, segments[0].width
	for i := 1; i < len(segments); i++ {
		next := &segments[i]
		if next.cost <= formula.Always {
			return i
		}
		if cost := next.cost; width < leastShare*measure {
			best = i
		} else if cost <= bestCost {
			best, bestCost = i, cost
		}
		if width += next.gap + next.width; width > measure+frame.Slack {
			return best
		}
	}
	return len(segments)
}

// Lines returns a frame of the room's width for each line.
func (d *Display) Lines(room frame.Room) []*frame.Frame {
	lines, staggered := d.lines(room)
	var largest extent
	frames := make([]*frame.Frame, len(lines))
	for i, l := range lines {
		e := l.extent()
		largest.width, largest.height = max(largest.width, e.width), max(largest.height, e.height+e.depth)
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
		if i > 0 && d.rows == nil {
			f.Baseline += jot * d.text.Size
		}
		f.Height = f.Baseline + max(e.depth*scale, d.text.Below())
		x := centred(e.width*scale, room.Width, reserved)
		if spare := room.Width - reserved - e.width*scale; staggered && i == 0 {
			x = min(inset*d.text.Size, spare)
		} else if staggered && i == len(lines)-1 {
			x = spare - min(max(inset*d.text.Size-reserved, 0), spare)
		}
		l.place(f, x, scale)
		// The last number goes with the last line, into however many a single one is broken.
		if index := i + len(d.numbers) - len(lines); index >= 0 && d.numbers[index] != nil {
			placeNumber(f, d.numbers[index], room, numbersBelow)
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

func (l line) place(f *frame.Frame, x, scale Pt) {
	for i := range l {
		if i > 0 {
			x += l[i].gap * scale
		}
		f.Add(x, f.Baseline, scaled{&l[i].picture, scale})
		x += l[i].width * scale
	}
}

func placeNumber(f *frame.Frame, number *flow.Flow, room frame.Room, below bool) {
	room.Width = min(room.Width, number.Widths().Max+frame.Slack)
	set := number.Whole(room)
	y := max(f.Baseline-set.Baseline, 0)
	if below {
		y = f.Height
	}
	f.Place(f.Width-room.Width, y, set)
	f.Height, f.Lines = max(f.Height, y+set.Height), 1
}
