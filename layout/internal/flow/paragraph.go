package flow

import (
	"math"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// Paragraph is text as a part of a flow.
type Paragraph struct {
	Text *inline.Paragraph
	// Inserts holds one for each Mark span of the text.
	Inserts  []frame.Insert
	Indented bool
	Shape    []content.LineShape
	Cap      *DropCap
}

// DropCap is an initial, already at its size, that sinks into a paragraph.
type DropCap struct {
	// Small is at the size of the text, for a measure too narrow for Text.
	Text, Small *inline.Paragraph
	Lines       int
	Gap         Pt
}

func (p *Paragraph) measure(room frame.Room) inline.Measure {
	s := p.Text.Style
	m := inline.Measure{Room: room, Hang: s.Hang.Resolve(s.Size, room.Width)}
	if p.Indented && p.Cap == nil && !p.Text.IndentsItself() {
		m.Indent = s.Indent.Resolve(s.Size, room.Width)
	}
	return m
}

func (p *Paragraph) widths() frame.Widths {
	m := p.measure(frame.Room{})
	if p.Cap != nil {
		m.Indent = p.Cap.Text.Widths(0, 0).Max + p.Cap.Gap
	}
	return p.Text.Widths(m.Indent, m.Hang)
}

// events returns those of a line, given how many marks the lines before it hold.
func (p *Paragraph) events(line *inline.Line, marksBefore int32) []frame.Event {
	events := line.Events[:len(line.Events):len(line.Events)]
	for _, insert := range p.Inserts[marksBefore:line.Marks] {
		e := frame.Event{Insert: insert}
		if _, isNote := insert.(*Note); isNote {
			e.Y = line.Above
		}
		events = append(events, e)
	}
	return events
}

func (p *Paragraph) whole(room frame.Room) *frame.Frame {
	lines := p.Text.Break(p.measure(room)).Lines
	f := &frame.Frame{Width: room.Width, Baseline: lines[0].Above, Lines: len(lines)}
	f.Reserve(len(lines))
	var marks int32
	for i := range lines {
		line := &lines[i]
		f.Add(0, f.Height, line)
		f.Announce(0, f.Height, p.events(line, marks))
		f.Height += line.Above + line.Below
		marks = line.Marks
	}
	return f
}

func (p *Paragraph) stack(k *stacker) {
	from := k.from
	k.from = startOfElement
	m := p.measure(k.inner())
	if p.Cap != nil && from == startOfElement {
		k.addDropCap(p)
	}
	var setting *inline.Setting
	if slots := k.slots(p); slots != nil || from != startOfElement {
		setting = p.Text.BreakInto(m, slots, from)
	} else {
		setting = p.Text.Break(m)
	}

	k.demerits += setting.Demerits
	style, lines := p.Text.Style, setting.Lines
	marks := int32(setting.MarksBefore(from))
	for i := range lines {
		line := &lines[i]
		s := strip{
			draw: line, events: p.events(line, marks), x: k.at.left, lines: 1,
			height: line.Above + line.Below, baseline: line.Above,
			leading: float32(style.Leading()), excess: float32(line.Above - style.Above()),
		}
		if i > 0 {
			k.resume = k.element
			if i < style.Orphans || len(lines)-i < style.Widows {
				s.cost = widowCost
			} else if lines[i-1].Hyphenated {
				s.cost = hyphenCost
			}
		}
		k.addContent(s)
		marks = line.Marks
	}
}

// slots returns the place of each line, or nil if they all have the full measure.
func (k *stacker) slots(p *Paragraph) []inline.Slot {
	style, measure := p.Text.Style, k.at.measure()
	top := k.y + k.gap()
	if left, right := k.freeAt(top); right-left < measure && p.Cap == nil {
		if right-left < max(narrowestWrap*style.Size, min(p.widths().Min, 2*narrowestWrap*style.Size)) {
			k.clear()
		}
	}
	// A line that is taller than the leading only leaves the float behind sooner than this expects.
	beside := 0
	for _, in := range k.intrusions {
		const mostLinesBeside = 10000
		beside = max(beside, int(min(math.Ceil(float64((in.bottom-top-frame.Slack)/style.Leading())), mostLinesBeside)))
	}
	if beside == 0 && len(p.Shape) == 0 {
		return nil
	}
	slots := make([]inline.Slot, max(beside+1, len(p.Shape)))
	for i := range slots {
		left, right := k.freeAt(top + Pt(i)*style.Leading())
		if len(p.Shape) > 0 {
			shape := p.Shape[min(i, len(p.Shape)-1)]
			start := k.at.left + shape.Indent.Resolve(style.Size, measure)
			end := start + shape.Width.Resolve(style.Size, measure)
			if shape.Width.IsZero() {
				end = k.at.right
			}
			if style.RightToLeft {
				start, end = k.at.left+k.at.right-end, k.at.left+k.at.right-start
			}
			if left == k.at.left || start > left {
				left = start
			}
			if right == k.at.right || end < right {
				right = end
			}
		}
		slots[i] = inline.Slot{X: left - k.at.left, Width: max(right-left, 0)}
	}
	return slots
}

// Prepare shapes and breaks the paragraphs of flows on all processors, each flow for its room.
// It only fills caches, so the pages are the same with it or without.
// It gives up, and reports false, once the lines alone are sure to fill more than most pages.
func Prepare(job *Job, flows []*Flow, rooms []frame.Room, most int) bool {
	var tasks []task
	for i, f := range flows {
		tasks = f.tasks(tasks, rooms[i], rooms[i])
	}
	// The pages that are filled so far are counted in thousandths. Margins may be negative and draw lines
	// together, so only twice the limit is sure.
	const parts = 1000
	var filled atomic.Int64
	isTooLong := func() bool { return filled.Load()/(2*parts) > int64(most) }
	job.Each(len(tasks), func(i int) {
		if isTooLong() {
			return
		}
		t := &tasks[i]
		lines := t.paragraph.Text.Break(t.paragraph.measure(t.room)).Lines
		if !t.isInColumns {
			depth := Pt(len(lines)) * t.paragraph.Text.Style.Leading()
			filled.Add(int64(parts * min(depth/t.page.Full, Pt(len(lines)))))
		}
		for _, insert := range t.paragraph.Inserts {
			if note, ok := insert.(*Note); ok && !note.InMargin {
				note.Flow.Whole(footRoom(t.page))
			}
		}
	})
	return !isTooLong()
}

type task struct {
	paragraph   *Paragraph
	room, page  frame.Room
	isInColumns bool
}

func (f *Flow) tasks(tasks []task, room, page frame.Room) []task {
	k := f.newStacker(room)
	for _, e := range f.elements {
		switch part := e.part.(type) {
		case *Paragraph:
			k.at = k.find(e.scope)
			tasks = append(tasks, task{paragraph: part, room: k.inner(), page: page, isInColumns: room != page})
		case *Nested:
			if c, ok := part.Content.(*columns); ok {
				k.at = k.find(e.scope)
				_, width, _ := c.divide(k.at.measure())
				tasks = c.flow.tasks(tasks, frame.Room{Width: width, Full: k.inner().Full}, page)
			}
		}
	}
	return tasks
}
