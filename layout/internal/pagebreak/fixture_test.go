package pagebreak_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

type Pt = pagebreak.Pt

const (
	// line is the height of every line, and width that of every region.
	line  Pt = 10
	width Pt = 100
)

// number is an insert that says which line of a text has been printed.
type number int

func (number) Position() diag.Pos { return diag.Pos{} }

// text is a flow of ready-made items, which are the same in every room.
type text struct {
	job   *flow.Job
	items []pagebreak.Item
}

func newJob(t *testing.T) *flow.Job {
	t.Helper()
	var job *flow.Job
	require.NoError(t, flow.Run(t.Context(), nil, func(j *flow.Job) { job = j }))
	return job
}

// linesFrom returns a text of count lines, which are numbered from first.
func linesFrom(t *testing.T, first, count int) *text {
	t.Helper()
	x := &text{job: newJob(t)}
	area := &pagebreak.Box{Width: width, Right: width}
	for i := range count {
		x.items = append(x.items, pagebreak.Item{
			Draw:    &frame.Frame{},
			Events:  []frame.Event{{Insert: number(first + i)}},
			Box:     area,
			Height:  line,
			Leading: float32(line),
			Lines:   1,
		})
	}
	return x
}

// call makes a line call a note or a float.
func (x *text) call(index int, insert frame.Insert) {
	x.items[index].Events = append(x.items[index].Events, frame.Event{Insert: insert})
}

func (x *text) Galley(room frame.Room) *pagebreak.Galley {
	return &pagebreak.Galley{Job: x.job, Room: room, Items: x.items, Source: x}
}

func (x *text) Next(r flow.Region) (*frame.Frame, flow.Block) { return x.Galley(r.Room).Next(r) }

func (x *text) Whole(room frame.Room) *frame.Frame {
	whole, _ := x.Next(flow.Region{Room: room, Height: frame.Unlimited, Force: true})
	return whole
}

func (*text) Widths() frame.Widths                            { return frame.Widths{} }
func (*text) Margins(frame.Room) (above, below Pt)            { return 0, 0 }
func (*text) Pos(int) diag.Pos                                { return diag.Pos{} }
func (*text) Restack(int, bool, frame.Room) *pagebreak.Galley { return nil }
func (*text) Unhyphenate(int, int)                            {}

func (*text) Postpone(int, []pagebreak.Item, Pt) *pagebreak.Galley { return nil }
func (*text) Advance(int)                                          {}

// region returns one with room for some lines, on pages of a hundred.
func region(lines Pt) flow.Region {
	return flow.Region{Room: frame.Room{Width: width, Full: 100 * line}, Height: lines * line}
}

// pagesOf returns the rules for pages of some lines. Footnotes take one more, for their separator.
func pagesOf(lines Pt) *pagebreak.PageRules {
	room := frame.Room{Width: width, Full: lines * line}
	return &pagebreak.PageRules{First: room, Rest: room, Leading: line}
}

// printed returns the numbers of the lines in a frame, in reading order.
func printed(f *frame.Frame) []int {
	var numbers []int
	for _, e := range f.Events {
		if n, ok := e.Insert.(number); ok {
			numbers = append(numbers, int(n))
		}
	}
	return numbers
}

func isTooTall(f *frame.Frame) bool {
	return slices.ContainsFunc(f.Events, func(e frame.Event) bool {
		fault, ok := e.Insert.(frame.Fault)
		return ok && fault.TooTall
	})
}

// paginate returns the numbers of the lines on each page.
func paginate(t *testing.T, x *text, rules *pagebreak.PageRules) [][]int {
	t.Helper()
	pages, ok := pagebreak.Paginate(x, rules, 1000, nil)
	require.True(t, ok)
	var numbers [][]int
	for _, page := range pages {
		numbers = append(numbers, printed(page.Text))
	}
	return numbers
}

func lengths(pages [][]int) []int {
	var counts []int
	for _, page := range pages {
		counts = append(counts, len(page))
	}
	return counts
}
