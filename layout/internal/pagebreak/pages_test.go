package pagebreak_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

func TestPenaltiesAreWeighedAgainstEmptyLines(t *testing.T) {
	const widow, hyphen = pagebreak.WidowPenalty, pagebreak.HyphenPenalty
	tests := []struct {
		name string
		// penalties are for a break after so many lines, of 14 on pages of 10.
		penalties map[int]int32
		want      []int
	}{
		{"pages are filled, and the last is short for free", nil, []int{10, 4}},
		{"one empty line is better than a hyphen", map[int]int32{10: hyphen}, []int{9, 5}},
		{"a hyphen is better than two empty lines", map[int]int32{10: hyphen, 9: widow}, []int{10, 4}},
		{"any short page is better than a widow", map[int]int32{10: widow, 9: widow, 8: widow, 7: widow}, []int{6, 8}},
		{"a forced break is taken", map[int]int32{4: pagebreak.ForcedPenalty}, []int{4, 10}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			x := linesFrom(t, 0, 14)
			for index, penalty := range test.penalties {
				x.items[index].Penalty = penalty
			}
			assert.Equal(t, test.want, lengths(paginate(t, x, pagesOf(10))))
		})
	}
}

func TestEarlierPageRunsShortToSpareALaterOne(t *testing.T) {
	x := linesFrom(t, 0, 25)
	for index := 17; index <= 20; index++ {
		x.items[index].Penalty = pagebreak.KeepPenalty
	}
	// Two pages that are two lines short cost 800. A full one, and one that is four short, would cost 1600.
	assert.Equal(t, []int{8, 8, 9}, lengths(paginate(t, x, pagesOf(10))))
}

func TestNoteStartsOnThePageOfItsMark(t *testing.T) {
	x := linesFrom(t, 0, 7)
	x.call(4, &pagebreak.Note{Flow: linesFrom(t, 100, 2)})
	assert.Equal(t, [][]int{{0, 1, 2, 3}, {4, 5, 6, 100, 101}}, paginate(t, x, pagesOf(6)))
}

func TestLongNoteGoesOnOnTheNextPage(t *testing.T) {
	x := linesFrom(t, 0, 1)
	x.call(0, &pagebreak.Note{Flow: linesFrom(t, 100, 6)})
	assert.Equal(t, [][]int{{0, 100, 101, 102, 103}, {104, 105}}, paginate(t, x, pagesOf(6)))
}

func TestFloatWithNoRoomWaitsWhileTheTextGoesOn(t *testing.T) {
	x := linesFrom(t, 0, 8)
	x.call(4, &pagebreak.Float{Node: &content.Float{Side: content.PageTop}, Flow: linesFrom(t, 100, 3)})
	pages := paginate(t, x, pagesOf(7))
	assert.Equal(t, [][]int{{0, 1, 2, 3, 4, 5, 6}, {100, 101, 102, 7}}, pages)
}

func TestItemTallerThanAPageIsPrintedAndReported(t *testing.T) {
	x := linesFrom(t, 0, 3)
	x.items[1].Height = 20 * line
	pages, ok := pagebreak.Paginate(x, pagesOf(10), 10, nil)
	require.True(t, ok)
	require.Len(t, pages, 3)
	for i, page := range pages {
		assert.Equal(t, []int{i}, printed(page.Text))
		assert.Equal(t, i == 1, isTooTall(page.Text))
	}
}

func TestPaginateGivesUpAtTheLimit(t *testing.T) {
	x := linesFrom(t, 0, 30)
	_, ok := pagebreak.Paginate(x, pagesOf(10), 3, nil)
	assert.True(t, ok)
	_, ok = pagebreak.Paginate(x, pagesOf(10), 2, nil)
	assert.False(t, ok)
}

func TestBreaksOfAnEarlierPassAreDroppedIfTheyCostMoreNow(t *testing.T) {
	x := linesFrom(t, 0, 14)
	before, _ := pagebreak.Paginate(x, pagesOf(10), 10, nil)
	x.items[10].Penalty = pagebreak.WidowPenalty
	pages, ok := pagebreak.Paginate(x, pagesOf(10), 10, before)
	require.True(t, ok)
	assert.Len(t, printed(pages[0].Text), 9)
}

func TestPaginateStopsWhenTheJobIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	x := linesFrom(t, 0, 30)
	err := flow.Run(ctx, nil, func(job *flow.Job) {
		x.job = job
		cancel()
		pagebreak.Paginate(x, pagesOf(10), 10, nil)
	})
	assert.ErrorIs(t, err, context.Canceled)
}
