package galley

import (
	"sync/atomic"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Prepare has other processors break the paragraphs of flows into lines and set their displayed formulas, each flow for
// its room, while the caller goes on to make pages. It only fills caches, so the pages are the same with it or without.
// It calls refuse, which must abort the job, once the lines alone are sure to fill more than maxPages.
func Prepare(job *flow.Job, flows []*Flow, rooms []frame.Room, maxPages int, refuse func()) *flow.Ahead {
	entries := 0
	for _, f := range flows {
		entries += len(f.entries)
	}
	tasks := make([]task, 0, entries)
	for i, f := range flows {
		tasks = f.tasks(tasks, rooms[i], rooms[i])
	}
	// The pages that are filled so far are counted in thousandths. Margins may be negative and draw lines
	// together, so only twice the limit is sure.
	const parts = 1000
	var filled atomic.Int64
	ahead := job.NewAhead(len(tasks), func(i int) {
		t := &tasks[i]
		pages := t.part.prepare(t.room, t.page)
		if !t.isInColumns && filled.Add(int64(parts*pages))/(2*parts) > int64(maxPages) {
			refuse()
		}
	})
	for i, t := range tasks {
		t.part.assign(assignment{ahead, i})
	}
	if job.BeforeLines != nil {
		job.BeforeLines()
	}
	ahead.Start()
	return ahead
}

// preparable is a part that can be laid out ahead of its turn.
type preparable interface {
	// prepare returns how many pages the part fills at least.
	prepare(room, page frame.Room) (pages Pt)
	assign(assignment)
}

// assignment is the task that prepares a part, if there is one. Any other use of the part must await it first.
type assignment struct {
	ahead *flow.Ahead
	task  int
}

func (a *assignment) assign(to assignment) { *a = to }

func (a *assignment) await() {
	if a.ahead != nil {
		a.ahead.Await(a.task)
	}
}

func (p *Paragraph) prepare(room, page frame.Room) (pages Pt) {
	lines := Pt(len(p.Text.Break(p.measure(room)).Lines))
	for _, insert := range p.Inserts {
		if note, ok := insert.(*pagebreak.Note); ok && !note.InMargin {
			note.Flow.Whole(pagebreak.FootnoteRoom(page))
		}
	}
	// However tall a line is, it fills only one page.
	return min(lines*p.Text.Style.Leading()/page.Full, lines)
}

// task is a part to prepare.
type task struct {
	part preparable
	*taskRooms
}

// taskRooms is the room that a part will have, and that of its page. Most share those of the one before.
type taskRooms struct {
	room, page  frame.Room
	isInColumns bool
}

// tasks appends one for each such part of the flow and of its columns.
func (f *Flow) tasks(tasks []task, room, page frame.Room) []task {
	s := f.newStacker(room)
	var shared *taskRooms
	for _, e := range f.entries {
		switch part := e.part.(type) {
		case preparable:
			s.box = s.find(e.box)
			rooms := taskRooms{room: s.innerRoom(), page: page, isInColumns: room != page}
			if shared == nil || *shared != rooms {
				shared = new(rooms)
			}
			tasks = append(tasks, task{part, shared})
		case *Nested:
			if c, ok := part.Content.(*pagebreak.Columns); ok {
				s.box = s.find(e.box)
				_, width, _ := c.Divide(s.box.Measure())
				column := s.innerRoom()
				column.Width = width
				tasks = c.Flow.(*Flow).tasks(tasks, column, page)
			}
		}
	}
	return tasks
}
