package galley

import (
	"sync/atomic"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// Prepare shapes and breaks the paragraphs of flows on all processors, each flow for its room.
// It only fills caches, so the pages are the same with it or without.
// It gives up, and reports false, once the lines alone are sure to fill more than maxPages.
func Prepare(job *flow.Job, flows []*Flow, rooms []frame.Room, maxPages int) bool {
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
	isTooLong := func() bool { return filled.Load()/(2*parts) > int64(maxPages) }
	job.Each(len(tasks), func(i int) {
		if isTooLong() {
			return
		}
		t := &tasks[i]
		lines := t.paragraph.Text.Break(t.paragraph.measure(t.room)).Lines
		if !t.isInColumns {
			// However tall a line is, it fills only one page.
			depth := Pt(len(lines)) * t.paragraph.Text.Style.Leading()
			filled.Add(int64(parts * min(depth/t.page.Full, Pt(len(lines)))))
		}
		for _, insert := range t.paragraph.Inserts {
			if note, ok := insert.(*pagebreak.Note); ok && !note.InMargin {
				note.Flow.Whole(pagebreak.FootnoteRoom(t.page))
			}
		}
	})
	return !isTooLong()
}

// task is a paragraph to break.
type task struct {
	paragraph *Paragraph
	*taskRooms
}

// taskRooms is the room that a paragraph will have, and that of its page. Most share those of the one before.
type taskRooms struct {
	room, page  frame.Room
	isInColumns bool
}

// tasks appends one for each paragraph of the flow and of its columns.
func (f *Flow) tasks(tasks []task, room, page frame.Room) []task {
	s := f.newStacker(room)
	var shared *taskRooms
	for _, e := range f.entries {
		switch part := e.part.(type) {
		case *Paragraph:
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
