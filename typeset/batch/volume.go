package batch

import (
	"context"
	"fmt"
	"io"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
)

// volume is one merged PDF while it is written. It decides on which of its pages each record goes.
type volume struct {
	merger   *pdfout.Merger
	isDuplex bool
	pages    int
	// followsTwoSided says that the rectos and versos of the last record differ.
	followsTwoSided bool
	// labels is nil unless records share sheets. The next of them goes in nextPlace, which counts through all sheets.
	labels    *labelSheet
	nextPlace int
}

// newVolume starts a PDF. Only the first of a run is printed on a sheet that is partly used.
func (m *merging) newVolume(w io.Writer, isFirst bool) (*volume, error) {
	merger, err := pdfout.NewMerger(w, m.job.mergedTitle(), m.job.Options.PDF.Options)
	if err != nil {
		return nil, err
	}
	if err := m.job.sign(merger); err != nil {
		return nil, err
	}
	merger.Suggest(pdfout.Printing{Duplex: m.Duplex, ActualSize: m.labels != nil})
	v := &volume{merger: merger, isDuplex: m.Duplex, labels: m.labels}
	if m.labels != nil && isFirst {
		v.nextPlace = m.labels.used
	}
	return v, nil
}

// sign gives a new merged file its signature, if the batch signs.
func (j *Job) sign(merged *pdfout.Merger) error {
	if j.Options.Signer == nil {
		return nil
	}
	signature, err := j.Options.Signer.Signature()
	if err != nil {
		return fmt.Errorf("cannot sign: %w", err)
	}
	merged.Sign(signature)
	return nil
}

// add appends a record, and notes in its outcome where it is.
func (v *volume) add(ctx context.Context, record *display.Document, outcome *Outcome) error {
	if v.labels != nil {
		return v.addLabels(ctx, record, outcome)
	}
	// A record whose rectos and versos differ has its sheets to itself.
	if v.isDuplex || record.IsTwoSided || v.followsTwoSided {
		v.completeSheet()
	}
	v.followsTwoSided = record.IsTwoSided
	outcome.FirstPage = v.pages + 1
	v.pages += len(record.Pages)
	return v.merger.Add(ctx, record)
}

func (v *volume) completeSheet() {
	if v.pages%2 == 1 {
		v.merger.AddBlankPage()
		v.pages++
	}
}

// addLabels gives each page the next free place. In a duplex run every second page is the back of the one before.
func (v *volume) addLabels(ctx context.Context, record *display.Document, outcome *Outcome) error {
	sides := 1
	if v.isDuplex {
		sides = 2
	}
	if len(record.Pages)%sides != 0 {
		record.Pages = append(record.Pages, display.Page{})
	}
	places := v.labels.places()
	spots := make([]pdfout.Spot, len(record.Pages))
	for i, page := range record.Pages {
		place, side := v.nextPlace+i/sides, i%sides
		spots[i] = v.labels.spot(place%places, side == 1, page.Bleed)
		spots[i].Page = place/places*sides + side
	}
	outcome.FirstPage = spots[0].Page + 1
	outcome.FirstLabel = v.nextPlace%places + 1
	v.nextPlace += len(spots) / sides
	v.pages = spots[len(spots)-1].Page + 1
	return v.merger.Place(ctx, record, v.labels.across.paper, v.labels.down.paper, spots)
}

// close ends a duplex run on a back, so that another file can follow it through the printer.
func (v *volume) close(ctx context.Context) error {
	if v.isDuplex {
		v.completeSheet()
	}
	return v.merger.Close(ctx)
}
