package galley

import (
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// FirstFit is the first of several flows that needs no wrapping, or else the last.
type FirstFit []*Flow

// Next returns the first fragment of the flow that suits the region's width.
func (f FirstFit) Next(r flow.Region) (*frame.Frame, flow.Block) {
	for _, alternative := range f[:len(f)-1] {
		if alternative.Widths().Max <= r.Width+frame.Slack {
			return alternative.Next(r)
		}
	}
	return f[len(f)-1].Next(r)
}

// Widths runs from the least that the last flow needs to the most that the first can use.
func (f FirstFit) Widths() frame.Widths {
	widths := f[len(f)-1].Widths()
	widths.Max = max(widths.Min, f[0].Widths().Max)
	return widths
}
