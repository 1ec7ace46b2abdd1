package pagebreak

// How far a flush page may stretch. One that would need more is left short.
const (
	// mostGapStretch is the share by which the space between blocks may grow.
	mostGapStretch = 1.0
	// mostKeptGapStretch is that between things that belong together, such as a heading and its text.
	mostKeptGapStretch = 0.25
	// mostGapGrowth, in lines, keeps a space that is large already, as above a heading, from becoming a gulf.
	mostGapGrowth = 0.75
	// mostFeathering is the share by which the leading may then grow, which is too little to notice.
	mostFeathering = 0.045
)

// spreadOut returns the top of each item once spare height has gone to fills or to a flush bottom.
func (c *candidate) spreadOut(top, spare Pt) []Pt {
	items := c.items()
	var fills, gaps, lines Pt
	for i := 1; i < len(items) && spare > 0; i++ {
		fills += Pt(items[i].Fill)
		gaps += c.gapStretch(items, i)
		lines += featherable(items, i)
	}
	var perFill, perGap, perLine Pt
	switch {
	case fills > 0:
		perFill = spare / fills
	case spare == 0 || !c.Flush || c.isLast || c.Grid > 0:
		// The spare height stays at the foot.
	case spare <= gaps:
		perGap = spare / gaps
	case spare <= gaps+lines*mostFeathering:
		perGap = 1
		perLine = (spare - gaps) / lines
	}
	stretches := perFill+perGap+perLine > 0
	tops := make([]Pt, len(items))
	for i := range items {
		if i > 0 && stretches {
			top += Pt(items[i].Fill)*perFill + c.gapStretch(items, i)*perGap + featherable(items, i)*perLine
		}
		tops[i] = top + c.taken[i].top
	}
	return tops
}

// gapStretch is how much the space above an item may grow.
func (c *candidate) gapStretch(items []Item, i int) Pt {
	share := Pt(mostGapStretch)
	if items[i].Penalty >= KeepPenalty {
		share = mostKeptGapStretch
	}
	return min(max(c.taken[i].gap, 0)*share, mostGapGrowth*c.leading())
}

// featherable is the height of the line above an item, if the leading there may grow.
func featherable(items []Item, i int) Pt {
	if items[i].Penalty >= InseparablePenalty || items[i-1].Leading == 0 {
		return 0
	}
	return items[i-1].Height
}
