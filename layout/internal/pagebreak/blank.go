package pagebreak

import (
	"github.com/kitty-typeset/kitty/layout/internal/flow"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Blank is the height that a box has beyond its content. It is a block that can be split anywhere.
type Blank struct {
	Height Pt
	// Edge is the height of the padding and border that follow, and must share a region with the last of it.
	Edge Pt
}

// Next returns as much of the blank as the region holds.
func (b Blank) Next(r flow.Region) (*frame.Frame, flow.Block) {
	// sliver is too little to be worth another page. It comes of rounding, in a box as tall as the paper.
	const sliver = 0.75
	room := r.Height - b.Edge
	if b.Height <= room+sliver || r.Force && r.Height < sliver {
		return &frame.Frame{Width: r.Width, Height: max(min(b.Height, room), 0)}, nil
	}
	taken := min(b.Height, r.Height)
	if taken < sliver {
		if r.Force {
			return &frame.Frame{Width: r.Width}, nil
		}
		return nil, nil
	}
	return &frame.Frame{Width: r.Width, Height: taken}, Blank{b.Height - taken, b.Edge}
}
