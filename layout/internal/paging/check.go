package paging

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/geometry"
)

// checkGeometry finds the text that is off the paper or over other text. A fault that shows on many pages, as a
// header's does, is reported at the first.
func (b *book) checkGeometry(pages []display.Page) (faults diag.List) {
	found := make([][]geometry.Fault, len(pages))
	b.job.Each(len(pages), func(i int) {
		// What overflows has an error of its own, which says more.
		if !b.pages[i].overflows {
			found[i] = geometry.Check(&pages[i], i+1, b.job.Check)
		}
	})

	const mostFaults = 20
	reported := map[geometry.Key]bool{}
	for _, onPage := range found {
		for _, fault := range onPage {
			if !reported[fault.Key] && len(faults) < mostFaults {
				reported[fault.Key] = true
				faults = append(faults, fault.Diagnostic)
			}
		}
	}
	return faults
}
