package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/geometry"
)

// checkGeometry finds the text that is off the paper or over other text. A fault that shows on many pages, as a
// header's does, is reported at the first, and the others are its repeats.
func (b *book) checkGeometry(pages []display.Page) (faults diag.List) {
	found := make([][]geometry.Fault, len(pages))
	b.job.Each(len(pages), func(i int) {
		// What overflows has an error of its own, which says more.
		if !b.pages[i].overflows {
			found[i] = geometry.Check(&pages[i], i+1, b.job.Check)
		}
	})

	const mostFaults = 20
	reported := map[geometry.Key]*diag.Tally{}
	for _, onPage := range found {
		for _, fault := range onPage {
			if tally := reported[fault.Key]; tally != nil {
				tally.Add(diag.Repeat{Pos: fault.Pos, Page: fault.Page})
			} else if len(faults) < mostFaults {
				tally = diag.NewTally(fault.Diagnostic)
				reported[fault.Key] = tally
				faults = append(faults, tally.First)
			}
		}
	}
	return faults
}
