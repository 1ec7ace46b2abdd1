package pagebreak

// A side float stays on one page with the lines beside it, so one that just misses the foot of a page would leave a
// hole there. A variant is a short galley in which the float comes a few paragraphs later instead. It starts at the top
// of that page, and ends with a copy of the main galley's next pageful, so that no scan has to cross from one to the
// other. This file decides when to try one; the galley's Source makes it.

// Rejoin says where a variant leads back to the main galley.
type Rejoin struct {
	Main *Galley
	// The variant's items from Index on are those of Main from MainIndex on.
	Index, MainIndex int
}

// onMain returns the same position in the main galley, if the cursor has passed the part of a variant that differs.
func (c cursor) onMain() cursor {
	if rejoin := c.galley.Rejoin; rejoin != nil && c.index >= rejoin.Index {
		c.galley = rejoin.Main
		c.index += rejoin.MainIndex - rejoin.Index
	}
	return c
}

// variant returns another start for the scan, if a side float kept its candidates from filling the region.
func (s *scan) variant(candidates []candidate) (cursor, bool) {
	fitted := 0
	for i := range candidates {
		if c := &candidates[i]; c.cost < avoidCost {
			if c.isLast || c.cost <= variantCost {
				return cursor{}, false // No variant could be cheaper.
			}
			fitted = c.itemCount
		}
	}
	items := s.from.galley.Items[s.from.index:]
	for i := max(fitted, 1); i < len(s.taken); i++ {
		item := &items[i]
		if !item.IsSideFloat {
			continue
		}
		float := s.from
		float.index += i
		float = float.onMain()
		isInVariant := float.galley.Rejoin != nil
		if isInVariant || item.Penalty >= InseparablePenalty || item.Box.KeepTogether {
			break
		}
		hole := s.Height - s.placedHeight - s.taken[i].top
		start := s.from
		start.galley = float.galley.Source.Postpone(float.index, items[:i], hole)
		start.index = 0
		return start, start.galley != nil
	}
	return cursor{}, false
}
