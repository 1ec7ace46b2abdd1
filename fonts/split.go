package fonts

import "slices"

// Split divides a word that was shaped from left to right, and shapes nothing again: its parts keep the joins and the
// kerning that they had in the whole. The ends are rising offsets in its text, and the last is its length.
// An end that lies within a cluster is passed over, so there may be fewer parts.
//
// The parts take over the word's glyphs, so it must come from [Shaper.ShapeInto], and is of no use afterwards.
// newPart is called for each in turn, and returns an empty word that stays where it is.
func (w *Word) Split(ends []int, newPart func() *Word) {
	start := 0
	var part *Word
	beginPart := func() {
		part = newPart()
		part.Runs = part.onlyRun[:0]
	}
	missing := w.Missing()
	finishPart := func(end int) {
		part.Text = w.Text[start:end]
		for ; len(missing) > 0 && missing[0].Offset < end; missing = missing[1:] {
			part.addMissing(missing[0].Offset-start, missing[0].Char)
		}
		if mismatch := w.Mismatch(); mismatch != "" {
			part.flaws = &flaws{part.Missing(), mismatch}
		}
		start = end
	}
	beginPart()
	for _, rest := range w.Runs {
		for len(ends) > 1 && ends[0] < rest.End {
			end := ends[0]
			ends = ends[1:]
			if head, tail, ok := rest.splitAt(end); ok && end > start {
				part.add(head.movedBack(start))
				finishPart(end)
				beginPart()
				rest = tail
			}
		}
		part.add(rest.movedBack(start))
	}
	finishPart(len(w.Text))
}

// splitAt reports false unless a cluster starts at the offset. The advances of the two runs are left as they were.
func (r Run) splitAt(offset int) (head, tail Run, ok bool) {
	byCluster := func(g Glyph, offset int) int { return int(g.Cluster) - offset }
	count, ok := slices.BinarySearchFunc(r.Glyphs, offset, byCluster)
	head, tail = r, r
	head.Glyphs = r.Glyphs[:count:count]
	head.End = offset
	tail.Glyphs = r.Glyphs[count:]
	tail.Start = offset
	return head, tail, ok
}

// movedBack returns the run for a word that starts some bytes later, with the advance of its glyphs, which it changes.
func (r Run) movedBack(bytes int) Run {
	r.Start -= bytes
	r.End -= bytes
	r.Advance = 0
	for i := range r.Glyphs {
		r.Glyphs[i].Cluster -= uint32(bytes)
		r.Advance += r.Glyphs[i].Advance
	}
	return r
}
