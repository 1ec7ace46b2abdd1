package linebreak

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
)

func randomBreaks(random *rand.Rand, count int) []Break {
	breaks := make([]Break, count)
	var sum Totals
	for i := range breaks {
		sum.Width += display.Pt(5 + 20*random.Float64())
		b := Break{End: sum}
		if b.Hyphen = i < count-1 && random.IntN(4) == 0; b.Hyphen {
			b.End.Width, b.Penalty = b.End.Width+3, 50
		} else {
			sum = Totals{Width: sum.Width + 6, Stretch: sum.Stretch + 6, Shrink: sum.Shrink + 2}
		}
		b.Start = sum
		breaks[i] = b
	}
	breaks[count-1].Penalty = Forced
	return breaks
}

// leastDemerits tries every series of lines that keep within the tolerance.
func leastDemerits(breaks []Break, measures []display.Pt, from node) float64 {
	least := math.Inf(1)
	for i := range breaks {
		at, last := &breaks[i], i == len(breaks)-1
		spare, ratio := float64(measures[0]-at.End.Width+from.start.Width), 0.0
		if spare < 0 {
			ratio = spare / float64(at.End.Shrink-from.start.Shrink)
		} else if !last {
			ratio = spare / float64(at.End.Stretch-from.start.Stretch)
		}
		if ratio < -1 || ratio > tolerance {
			continue
		}
		total := demerits(&from, at, ratio, classify(ratio), last)
		total += (&Params{Measures: measures, Em: 10}).demeritsOf(at)
		if !last {
			total += leastDemerits(breaks[i+1:], measures[min(1, len(measures)-1):], node{start: at.Start, fitness: classify(ratio), hyphen: at.Hyphen})
		}
		least = min(least, total)
	}
	return least
}

func TestNoOtherBreaksHaveFewerDemerits(t *testing.T) {
	var breaker Breaker
	compared := 0
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		breaks, params := randomBreaks(random, 2+random.IntN(30)), Params{Em: 10}
		for range 1 + random.IntN(4) {
			params.Measures = append(params.Measures, display.Pt(80+40*random.Float64()))
		}
		chosen, got := breaker.Choose(breaks, &params)
		require.EqualValues(t, len(breaks)-1, chosen[len(chosen)-1], "seed %d", seed)
		if want := leastDemerits(breaks, params.Measures, node{fitness: decent}); !math.IsInf(want, 1) {
			require.InEpsilon(t, want, got, 1e-9, "seed %d", seed)
			compared++
		}
	}
	require.Greater(t, compared, 300)
}

func TestBreaksThatAreTooEarlyMayBeLeftOut(t *testing.T) {
	var whole, pruned Breaker
	leftOut := 0
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 1))
		breaks := randomBreaks(random, 2+random.IntN(100))
		params := Params{Em: 10, Rag: display.Pt(30 * random.IntN(2))}
		for range 1 + random.IntN(4) {
			params.Measures = append(params.Measures, display.Pt(150+100*random.Float64()))
		}
		var kept []Break
		pruned.Begin(&params)
		for _, at := range breaks {
			pruned.Advance(kept)
			if at.Penalty == Forced || !pruned.IsTooEarly(at.End) {
				kept = append(kept, at)
			}
		}
		leftOut += len(breaks) - len(kept)
		whole.Begin(&params)
		isFeasible := whole.Finish(breaks)
		require.Equal(t, isFeasible, pruned.Finish(kept), "seed %d", seed)
		if isFeasible {
			_, want := whole.Chosen()
			_, got := pruned.Chosen()
			require.InEpsilon(t, want, got, 1e-9, "seed %d", seed)
		}
	}
	require.Greater(t, leftOut, 1000, "the test must leave some out to mean anything")
}
