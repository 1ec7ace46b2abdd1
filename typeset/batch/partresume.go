package batch

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

var errDataChanged = errors.New("the data has changed while it was being read")

// followedBy returns the digest of some records and one more.
func followedBy(records, next digest) digest {
	return sha256.Sum256(slices.Concat(records[:], next[:]))
}

// inPart identifies a record of a merged run, whose bookmark may show the name of its file.
func (r *recordDigests) inPart(record *xmlsrc.Node, input string) digest {
	return followedBy(r.of(record), sha256.Sum256([]byte(bareName(input))))
}

// digestsOf reads all the records ahead, since whether a part is kept must be known at its first.
func (ps *parts) digestsOf(ctx context.Context, sources []*source) (digests []digest) {
	var records recordDigests
	number := 0
	for _, s := range sources {
		for record, fault := range s.records(ctx, new(atomic.Int64)) {
			number++
			part, _ := ps.locate(number)
			if part == len(digests) {
				digests = append(digests, digest{})
			}
			var own digest
			if fault == nil {
				own = records.inPart(record, s.input.Name)
			}
			digests[part] = followedBy(digests[part], own)
		}
	}
	return digests
}

// admit gives a record its part, and keeps the record if that is up to date.
func (ps *parts) admit(ctx context.Context, t *Task) {
	number, index := ps.locate(t.outcome.Number)
	if index == 0 {
		next := ps.newPart(number)
		next.earlier = ps.noteIfUpToDate(ctx, next, ps.admitting)
		ps.admitting = next
	}
	t.part = ps.admitting
	earlier := t.part.earlier
	switch {
	case t.outcome.Status == Failed:
	case earlier == nil:
		t.start = t.Record.Pos()
		t.digest = ps.folder.records.inPart(t.Record, t.outcome.Input)
		t.sheetsKept = ps.sheetsKept
		ps.sheetsKept = 0
	case index >= len(earlier.Records):
		t.fatal = errDataChanged
		t.outcome.Status = Failed
	default:
		earlier.Records[index].keep(t)
		ps.sheetsKept += t.outcome.Sheets
	}
}

// noteIfUpToDate returns the journal's note on a part, or nil if the part must be set. Before the first there is nil.
func (ps *parts) noteIfUpToDate(ctx context.Context, p, before *part) *note {
	if p.index >= len(ps.digests) {
		return nil
	}
	expected := *p.file
	expected.record = ps.digests[p.index]
	n, isUpToDate := ps.folder.journal.vouchesFor(&expected)
	if !isUpToDate {
		return nil
	}
	if !n.ShowsRunSheet || before == nil {
		return &n
	}
	// The numbers on its sheets are right only if the parts before it are as long as they were.
	select {
	case <-before.done:
	case <-ctx.Done():
		return nil
	}
	if n.FirstSheet != before.sheetsAfter+1 {
		return nil
	}
	return &n
}

// noteOnMerged returns what is needed to report a record again without setting it.
func noteOnMerged(t *Task) note {
	n := noteOn(t.result, t.start)
	n.Pages = t.outcome.Pages
	n.Sheets = t.outcome.Sheets
	n.FirstPage = t.outcome.FirstPage
	n.FirstLabel = t.outcome.FirstLabel
	return n
}

// keep gives a record the outcome that it had when its part was set.
func (n *note) keep(t *Task) {
	t.outcome.Status = Kept
	t.outcome.Warnings = append(t.outcome.Warnings, n.warningsAt(t.Record.Pos())...)
	t.outcome.Pages = n.Pages
	t.outcome.Sheets = n.Sheets
	t.outcome.FirstPage = n.FirstPage
	t.outcome.FirstLabel = n.FirstLabel
}
