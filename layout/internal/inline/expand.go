package inline

import (
	"math"

	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
)

func (s *Setting) isElastic(w *word) bool {
	return s.justified && !w.first.class.isWide() && !s.Style.Vertical
}

// addWord adds a word of some width to running totals, with what its letters can give to justify a line.
func (s *Setting) addWord(t *linebreak.Totals, w *word, width Pt) {
	t.Width += width
	if s.Style.Expand > 0 && s.isElastic(w) {
		t.Stretch += width * Pt(s.Style.Expand)
		t.Shrink += width * Pt(s.Style.Expand)
	}
}

// elastic returns the width of the words whose letters may be widened.
func (s *Setting) elastic(items []item) (width Pt) {
	for i := range items {
		if it := &items[i]; it.kind == wordToken && s.isElastic(it.word) {
			width += it.Width
		}
	}
	return width
}

// widen makes those words wider by a share and rigid, and returns what they gain.
func (s *Setting) widen(items []item, share Pt) (gain Pt) {
	// A viewer keeps its glyphs for each width, so there are few.
	const steps = 1000
	share = Pt(math.Round(float64(share)*steps) / steps)
	for i := range items {
		if it := &items[i]; it.kind == wordToken && s.isElastic(it.word) {
			gain += it.Width * share
			it.widening = float32(share)
			it.Totals = linebreak.Totals{Width: it.Width * (1 + share)}
		}
	}
	return gain
}
