package galley

import (
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Paragraph is text as a part of a flow.
type Paragraph struct {
	Text *inline.Paragraph
	// Inserts holds one for each Mark span of the text.
	Inserts []frame.Insert
	// Indented is true if the first line has the style's indent.
	Indented bool
	// IsNumbered is true if its lines get numbers in the margin.
	IsNumbered bool
	// Shape is nil, or the indent and width of each line. The last one repeats.
	Shape []content.LineShape
	// Cap may be nil.
	Cap *DropCap

	assignment
}

// DropCap is an initial, already at its size, that sinks into a paragraph.
type DropCap struct {
	// Small is at the size of the text, for a measure too narrow for Text.
	Text, Small *inline.Paragraph
	// Lines is how many lines it stands beside, and Gap is its distance from them.
	Lines int
	Gap   Pt
}

func (p *Paragraph) measure(room frame.Room) inline.Measure {
	style := p.Text.Style
	m := inline.Measure{Room: room, Hang: style.Hang.Resolve(style.Size, room.Width)}
	if p.Indented && p.Cap == nil && !p.Text.IndentsItself {
		m.Indent = style.Indent.Resolve(style.Size, room.Width)
	}
	return m
}

func (p *Paragraph) widths() frame.Widths {
	p.await()
	m := p.measure(frame.Room{})
	if p.Cap != nil {
		m.Indent = p.Cap.Text.Widths(0, 0).Max + p.Cap.Gap
	}
	widths := p.Text.Widths(m.Indent, m.Hang)
	for _, insert := range p.Inserts {
		if float, ok := insert.(*FloatBox); ok {
			widths.Min = max(widths.Min, float.widths().Min)
			widths.Max += float.widths().Max
		}
	}
	return widths
}

// events returns those of a line in a room, given how many marks the lines before it hold.
func (p *Paragraph) events(line *inline.Line, marksBefore int32, room frame.Room) []frame.Event {
	events := slices.Clip(line.Events)
	if p.IsNumbered {
		events = append(events, frame.Event{Y: line.Above, Insert: pagebreak.NumberedLine{}})
	}
	for i, insert := range p.Inserts[marksBefore:line.Marks] {
		e := frame.Event{Insert: insert}
		switch insert := insert.(type) {
		case *pagebreak.Note:
			e.Y = line.Above // A margin note is aligned with the baseline of its mark.
		case *AbsoluteBox:
			e = insert.eventInLine(line, int(marksBefore)+i, room)
		case *FloatBox:
			continue
		}
		events = append(events, e)
	}
	return events
}

// whole sets the paragraph with no galley, for where it stands alone and is not split.
func (p *Paragraph) whole(room frame.Room) *frame.Frame {
	p.await()
	lines := p.Text.Break(p.measure(room)).Lines
	f := &frame.Frame{Width: room.Width, Baseline: lines[0].Above, Lines: len(lines)}
	f.Reserve(len(lines))
	var marks int32
	for i := range lines {
		line := &lines[i]
		f.Add(0, f.Height, line)
		f.Announce(0, f.Height, p.events(line, marks, room))
		f.LastBaseline = f.Height + line.Above
		f.Height += line.Above + line.Below
		marks = line.Marks
	}
	return f
}

// stack adds an item for each line, with the penalty for a page break above it.
func (p *Paragraph) stack(s *stacker) {
	p.await()
	from := s.from
	s.from = startOfParagraph
	m := p.measure(s.innerRoom())
	if p.Cap != nil && from == startOfParagraph {
		s.addDropCap(p)
	}
	if s.floats.reachBelow(s.next()) || p.holdsFloats() {
		p.stackBesideFloats(s, m, from)
		return
	}
	var setting *inline.Setting
	if slots := s.slots(p); slots != nil || from != startOfParagraph {
		setting = p.Text.BreakInto(m, slots, from)
	} else {
		setting = p.Text.Break(m)
	}

	s.demerits += setting.Demerits
	marks := int32(setting.MarksBefore(from))
	for i := range setting.Lines {
		p.addLine(s, setting, i, i, marks)
		marks = setting.Lines[i].Marks
	}
}

// addLine adds a line of a setting, given how many lines and marks of the paragraph come before it.
func (p *Paragraph) addLine(s *stacker, setting *inline.Setting, index, linesBefore int, marksBefore int32) {
	style, lines := p.Text.Style, setting.Lines
	line := &lines[index]
	if isTall := line.Above+line.Below > s.Room.Full+frame.Slack; isTall && p.addTallLine(s, line, marksBefore) {
		return
	}
	item := pagebreak.Item{
		Draw: line, Events: p.events(line, marksBefore, s.innerRoom()), X: s.box.Left, Lines: 1,
		Height: line.Above + line.Below, Baseline: line.Above,
		Leading: float32(style.Leading()), ExtraAscent: float32(line.Above - style.Above()),
	}
	if linesBefore > 0 {
		s.restart = s.entry
		if linesBefore < style.Orphans || len(lines)-index < style.Widows {
			item.Penalty = pagebreak.WidowPenalty
		} else if index > 0 && lines[index-1].Hyphenated {
			item.Penalty = pagebreak.HyphenPenalty
		}
	}
	s.addContent(item)
}

// slots returns the offset and width of each line, or nil if they all have the full measure.
func (s *stacker) slots(p *Paragraph) []inline.Slot {
	style, measure := p.Text.Style, s.box.Measure()
	top := s.y + s.gap()
	// Text goes below a float that leaves it too narrow a measure, or no room for an ordinary word.
	if left, right := s.freeAt(top); right-left < measure && p.Cap == nil {
		if right-left < max(narrowestWrap*style.Size, min(p.widths().Min, 2*narrowestWrap*style.Size)) {
			s.clear()
		}
	}
	// A line that is taller than the leading only leaves the float behind sooner than this expects.
	beside := 0
	for _, ex := range s.exclusions {
		const mostLinesBeside = 10000 // A tiny leading must not ask for endless slots.
		lines := math.Ceil(float64((ex.bottom - top - frame.Slack) / style.Leading()))
		beside = max(beside, int(min(lines, mostLinesBeside)))
	}
	if beside == 0 && len(p.Shape) == 0 {
		return nil
	}
	slots := make([]inline.Slot, max(beside+1, len(p.Shape)))
	for i := range slots {
		left, right := s.freeAt(top + Pt(i)*style.Leading())
		if len(p.Shape) > 0 {
			shape := p.Shape[min(i, len(p.Shape)-1)]
			start := s.box.Left + shape.Indent.Resolve(style.Size, measure)
			end := start + shape.Width.Resolve(style.Size, measure)
			if shape.Width.IsZero() {
				end = s.box.Right
			}
			if style.RightToLeft {
				start, end = s.box.Left+s.box.Right-end, s.box.Left+s.box.Right-start
			}
			// The shape may reach outside the measure, but not into a float.
			if left == s.box.Left || start > left {
				left = start
			}
			if right == s.box.Right || end < right {
				right = end
			}
		}
		slots[i] = inline.Slot{X: left - s.box.Left, Width: max(right-left, 0)}
	}
	return slots
}
