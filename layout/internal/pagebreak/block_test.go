package pagebreak_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
)

// randomText has lines of several heights, with gaps and penalties between them.
func randomText(t *testing.T, random *rand.Rand) *text {
	t.Helper()
	penalties := []int32{0, 0, 0, pagebreak.HyphenPenalty, pagebreak.WidowPenalty, pagebreak.KeepPenalty}
	x := linesFrom(t, 0, 1+random.IntN(60))
	for i := range x.items {
		x.items[i].Height = line * Pt(1+random.IntN(3))
		x.items[i].Gap = Pt(random.IntN(8))
		x.items[i].Penalty = penalties[random.IntN(len(penalties))]
	}
	return x
}

func TestBlocksKeepTheContract(t *testing.T) {
	kinds := map[string]func(*text) flow.Block{
		"galley":    func(x *text) flow.Block { return x },
		"own notes": func(x *text) flow.Block { return pagebreak.WithOwnNotes(x) },
		"columns": func(x *text) flow.Block {
			return &pagebreak.Columns{Node: &content.Columns{Count: 2}, Em: line, Flow: x}
		},
	}
	for name, blockOf := range kinds {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(200) {
				random := rand.New(rand.NewPCG(seed, 0))
				x := randomText(t, random)
				checkContract(t, blockOf(x), x.Whole(region(0).Room), random)
			}
		})
	}
}

// checkContract cuts a block into random regions, some of them too short for a line.
func checkContract(t *testing.T, block flow.Block, whole *frame.Frame, random *rand.Rand) {
	t.Helper()
	var all []int
	for block != nil {
		r := region(Pt(random.IntN(12)))
		r.Force = random.IntN(2) == 0
		fragment, rest := block.Next(r)

		block.Next(region(Pt(random.IntN(12))))
		again, _ := block.Next(r)
		require.Equal(t, fragment, again, "Next is pure")

		if fragment == nil {
			require.False(t, r.Force, "a forced region gets a fragment")
			continue
		}
		require.NotEmpty(t, printed(fragment), "a fragment makes progress")
		overflows := fragment.Height > r.Height+frame.Slack
		require.False(t, overflows && !r.Force, "only a forced fragment may overflow")
		require.Equal(t, overflows, isTooTall(fragment), "a fragment has a fault just when it overflows")
		all = append(all, printed(fragment)...)
		block = rest
	}
	require.Equal(t, printed(whole), all, "each line is printed once, in order")
}

func TestOnlyForceTakesABreakThatIsToBeAvoided(t *testing.T) {
	x := linesFrom(t, 0, 3)
	x.items[1].Penalty = pagebreak.WidowPenalty
	x.items[2].Penalty = pagebreak.KeepPenalty
	r := region(2)
	fragment, _ := x.Next(r)
	assert.Nil(t, fragment)

	r.Force = true
	fragment, _ = x.Next(r)
	assert.Equal(t, []int{0}, printed(fragment), "an orphan is the lesser evil")
}

func TestGapDisappearsAtABreak(t *testing.T) {
	x := linesFrom(t, 0, 2)
	x.items[1].Gap = 5
	first, rest := x.Next(region(2))
	second, _ := rest.Next(region(2))
	assert.InDelta(t, float64(line), float64(first.Height), 0)
	assert.InDelta(t, float64(line), float64(second.Height), 0)
}

func TestLastRowOfColumnsIsBalanced(t *testing.T) {
	columns := &pagebreak.Columns{Node: &content.Columns{Count: 2}, Em: line, Flow: linesFrom(t, 0, 8)}
	fragment, rest := columns.Next(region(20))
	assert.Nil(t, rest)
	assert.InDelta(t, float64(4*line), float64(fragment.Height), 0)
}
