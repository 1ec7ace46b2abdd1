// Package pagebreak cuts a galley into pages, columns, or the fragments of a table cell. It does for pages what
// linebreak does for lines: it knows heights and penalties, and nothing of text, styles or counters.
//
// Its input is a [Galley] (galley.go), which package galley makes: a list of items, mostly lines, each with the space
// above it and the penalty for breaking there. A region is the room to be filled: a page, a column, or what is left
// of one. A cursor (cursor.go) says where the next region starts, and which floats and notes are held over for it.
//
// # How a page break is chosen
//
//  1. Scan (scan.go). A page starts with the footnotes and floats that earlier pages held over. Then items are taken
//     one by one, until one does not fit or a break is forced. The notes (note.go, innernote.go) and the floats
//     (float.go) that an item calls take their room from the same page. An item that is a flow.Block, such as a table,
//     is asked for as much as fits, and so chooses its own break. A figure that does not fit may leave its place, and
//     wait as a float (movable.go).
//  2. Price (cost.go). Each point after an item where everything so far fits is a candidate. Its cost is the penalty
//     there (a widow, a heading left behind), plus 100 times the square of the lines left empty, plus a charge for a
//     split note and for each float that still waits. The last page, and one before a forced break, may be short for
//     free. If not even the first item fits, it is taken all the same, and reported.
//  3. Vary (variant.go). If a side float that did not fit leaves a hole, the page is scanned once more, in a variant
//     of the galley where that float comes a few paragraphs later.
//  4. Choose (pages.go). The cheapest candidate for one page may spoil the next, so [Paginate] looks for the least sum
//     over all the pages of a chapter. It is a beam search: after each page it keeps at most the six cheapest ways of
//     getting there, and scans the next page from each of them. Ways that meet at the same place become one, and a
//     way that is hopelessly dearer than the best is dropped. The pages that all the ways share are settled (settle.go).
//  5. Assemble (assemble.go). Only the candidates that won become frames. Floats go to the top or the foot, and notes
//     below them. Spare height is shared out (stretch.go), and the fills and borders of boxes are painted (paint.go).
//     A page that ends in a hyphen has its last paragraph set again.
//
// Any other region is filled by stages 1, 2 and 5 alone, and takes its cheapest candidate at once (cursor.go).
// Columns (columns.go) are a block that fills several such regions side by side.
//
// # Boxes outside the flow
//
// A box that floats to one side is split by itself, and the scan carries its rest beside the text (side.go). An
// absolute box is an event that passes up to its containing block, which paints it (positioned.go). Those that reach
// the page are added once all the pages are there (overlay.go).
package pagebreak
