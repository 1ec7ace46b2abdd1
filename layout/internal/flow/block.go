// Package flow is what all vertical layout shares: the contract of a [Block], which is anything that can be laid out a
// fragment at a time, and the [Job] that it is laid out in. It knows no kind of content.
//
// The work is done by two packages above it. Package galley stacks paragraphs and blocks into an endless column, and
// package pagebreak cuts that into pages, columns or the fragments of a cell. The body, a note, a float, a column and
// a table cell are all a galley.Flow, which is itself a Block, so anything nests in anything and anything can split.
//
// # Adding a kind of block
//
// What cannot be a list of lines, such as a table or columns, implements Content, is added
// to a flow as a galley.Nested, and is asked for one fragment at a time. Its contract:
//
//   - Next is pure. The same Block is asked many times, with different regions, and most answers
//     are thrown away. So the rest that it returns is a new immutable value, a call costs in
//     proportion to the fragment rather than to the whole block, and what depends only on the
//     width is cached. A Block is used by one goroutine at a time.
//   - The width is the same from one fragment to the next, except after an opening page with
//     margins of its own. A flow's rest copes with that by itself.
//   - Without Region.Force, it returns a fragment no taller than Region.Height that ends at an
//     acceptable break, or else a nil frame, and is then asked again on the next page. What is
//     taller than Region.Full has to split anyway, so it might as well start here.
//   - With Region.Force, it must make progress. It gives up its preferences (rows kept whole,
//     repeated headers) before it returns a fragment that is too tall, and such a fragment
//     carries a fault. A flow adds that fault by itself.
//   - Inner flows go into the fragment with Frame.Place, which passes their notes, anchors and
//     faults up. Whoever fills the page makes room for the notes by asking again with less
//     height. Material that is shown again goes through Frame.Repeat.
//   - Faults found while laying out go through Frame.Report, so that only those of the fragments
//     that are used count.
//   - It is built afresh, through a galley.Composer, for each pass over the document, so nothing that it
//     caches can go stale when page numbers change.
package flow

import (
	"github.com/kitty-typeset/kitty/layout/internal/frame"
)

// Pt is a length in points.
type Pt = frame.Pt

// Region is the room for one fragment.
type Region struct {
	frame.Room
	// Height is what is left of the page or column. It is frame.Unlimited to ask for everything.
	Height Pt
	// Force says that waiting for the next page would not help.
	Force bool
	// FirstColumnOnly asks to leave the columns after the first empty, because their notes have no room.
	FirstColumnOnly bool
	// Flush asks pages and columns that are full to end exactly at Height.
	Flush bool
	// Grid is the pitch of the baseline grid that starts at the region's top, or 0.
	Grid Pt
}

// IsUnlimited reports whether the region asks for everything, even if some margins have been taken off its height.
func (r *Region) IsUnlimited() bool { return r.Height > frame.Unlimited/2 }

// Block is content, or what is left of it, that can be laid out a fragment at a time.
type Block interface {
	// Next returns the fragment for a region and the rest, which is nil after the last fragment.
	// If the fragment is nil, nothing fits and the rest means nothing.
	Next(Region) (fragment *frame.Frame, rest Block)
}

// Content is a Block at its start.
type Content interface {
	Block
	Widths() frame.Widths
}
