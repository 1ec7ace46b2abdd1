package batch

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
)

func TestWhereALabelLies(t *testing.T) {
	const paper, bleed = "100pt 200pt", 3
	whole := display.Rect{Width: 30, Height: 50}
	for name, c := range map[string]struct {
		labels Labels
		place  int
		isBack bool
		bleed  display.Pt
		want   pdfout.Spot
	}{
		"as many as fit, centred": {
			labels: Labels{Paper: paper}, place: 4, want: pdfout.Spot{At: display.Point{X: 35, Y: 50}, Shown: whole},
		},
		"a grid with gaps": {
			labels: Labels{Paper: paper, Grid: "2×2", Gap: "20pt 10pt"}, place: 3,
			want: pdfout.Spot{At: display.Point{X: 55, Y: 110}, Shown: whole},
		},
		"by columns, between equal margins": {
			labels: Labels{Paper: paper, Margin: "10pt 2pt", ByColumns: true}, place: 4,
			want: pdfout.Spot{At: display.Point{X: 32, Y: 60}, Shown: whole},
		},
		"on the back, with a bleed that shares the gap": {
			labels: Labels{Paper: paper, Grid: "2x1", Margin: "5pt", Gap: "4pt"}, isBack: true, bleed: bleed,
			want: pdfout.Spot{At: display.Point{X: 65, Y: 5}, Shown: display.Rect{X: -2, Y: -3, Width: 35, Height: 56}},
		},
	} {
		sheet, err := c.labels.sheet()
		require.NoError(t, err, name)
		require.NoError(t, sheet.fit(&display.Page{Width: whole.Width, Height: whole.Height}), name)
		assert.Equal(t, c.want, sheet.spot(c.place, c.isBack, c.bleed), name)
	}
}
