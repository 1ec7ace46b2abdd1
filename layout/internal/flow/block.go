// Package flow stacks paragraphs and blocks, and cuts the stack into pages, columns or the
// fragments of a cell. The body, a note, a float, a column and a table cell are all a Flow, so
// anything nests in anything and anything can split. It knows nothing of counters or references.
//
// A Flow is laid out once for its width as a galley: a flat list of strips (lines, mostly) with
// the space and the cost of breaking between them. Filling a region only scans the galley, which
// is cheap enough to compare many ways of paging a chapter.
//
// # Adding a kind of block
//
// What cannot be a list of strips, such as a table or columns, implements Content, and is asked
// for one fragment at a time. Its contract:
//
//   - Next is pure. The same Block is asked many times, with different regions, and most answers
//     are thrown away. So the rest that it returns is a new immutable value, a call costs in
//     proportion to the fragment rather than to the whole block, and what depends only on the
//     width is cached. A Block is used by one goroutine at a time.
//   - The width is the same from one fragment to the next, except after an opening page with
//     margins of its own. A Flow's rest copes with that by itself.
//   - Without Region.Force, it returns a fragment no taller than Region.Height that ends at an
//     acceptable break, or else a nil frame, and is then asked again on the next page. What is
//     taller than Region.Full has to split anyway, so it might as well start here.
//   - With Region.Force, it must make progress. It gives up its preferences (rows kept whole,
//     repeated headers) before it returns a fragment that is too tall, and such a fragment
//     carries a fault. A Flow adds that fault by itself.
//   - Inner flows go into the fragment with Frame.Place, which passes their notes, anchors and
//     faults up. Whoever fills the page makes room for the notes by asking again with less
//     height. Material that is shown again goes through Frame.Repeat.
//   - Faults found while laying out go through Frame.Report, so that only those of the fragments
//     that are used count.
//   - It is built afresh, through a Composer, for each pass over the document, so nothing that it
//     caches can go stale when page numbers change.
package flow

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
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
	// Sparing asks to leave the columns after the first empty, because their notes have no room.
	Sparing bool
	// Flush asks pages and columns that are full to end exactly at Height.
	Flush bool
	// Grid is the pitch of the baseline grid that starts at the region's top, or 0.
	Grid Pt
}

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

// Composer turns content into flows, for a block that holds other content. It is used on the
// document's goroutine only. A fault that stops the document does not return: see Job.Abort.
type Composer interface {
	Job() *Job
	// Style applies own, which may be nil, to an inherited style.
	Style(inherited *style.Computed, own *content.Style, pos diag.Pos) *style.Computed
	// Flow composes children, whose counters, labels and notes take effect in the order of the
	// calls. Each ID among owners becomes an anchor at the start of the flow.
	Flow(s *style.Computed, children []content.Node, owners ...*content.Meta) *Flow
	// Phrase returns children in a form that is much smaller than a flow, if they are plain text.
	Phrase(s *style.Computed, children []content.Node) (inline.Phrase, bool)
	// Detached composes content that is made while pages are filled, such as a carried total. It
	// leaves no trace in counters or labels. Unlike Flow, it may be called from Next, within Job.Alone.
	Detached(s *style.Computed, children []content.Node) *Flow
	// Enter makes a new element of the structure the one that content is added to, and returns it with the
	// one before, which Leave restores. Both are nil where there is no structure.
	Enter(role display.Role, m *content.Meta, s *style.Computed) (inner, outer *display.Element)
	Leave(outer *display.Element)
	// CountNode charges the job for a node that a block takes apart by itself, such as a cell.
	CountNode(content.Node)
	// Report records a fault in the content itself, whatever becomes of its layout.
	Report(*diag.Diagnostic)
}
