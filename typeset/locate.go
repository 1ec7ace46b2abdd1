package typeset

import (
	"context"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/sourcemap"
)

// SourceMap leads from a place on a page to its source, and back.
type SourceMap = sourcemap.Map

// Locating says how much a job finds out about the pages that its sources come to be on.
type Locating uint8

const (
	// LocateNothing gives a page only to the faults that layout itself finds on one.
	LocateNothing Locating = iota
	// LocateFaults gives one to each fault in a file that the pages show. It costs nothing if there is no fault.
	LocateFaults
	// LocateAll also puts a SourceMap in the report.
	LocateAll
)

// locate does what the job's Locate asks.
func (r *rendering) locate(ctx context.Context, pages *display.Document) error {
	if r.job.Locate == LocateNothing || r.job.Locate == LocateFaults && len(r.found) == 0 {
		return nil
	}
	sources, err := sourcemap.New(ctx, pages, r.memory)
	if err != nil {
		return err
	}
	if r.job.Locate == LocateAll {
		r.report.SourceMap = sources
	}
	pageOf := func(pos diag.Pos, known int) int {
		if known > 0 {
			return known
		}
		spot, _ := sources.Find(pos)
		return spot.Page.Number
	}
	for i, found := range r.found {
		d := *found // Other documents may share the original.
		d.Page = pageOf(d.Pos, d.Page)
		d.Repeats = slices.Clone(d.Repeats)
		for j, repeat := range d.Repeats {
			d.Repeats[j].Page = pageOf(repeat.Pos, repeat.Page)
		}
		r.found[i] = &d
	}
	return nil
}
