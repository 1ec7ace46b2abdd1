// Package galley stacks paragraphs and blocks into a galley: an endless column of one width, as a flat list of items
// (lines, mostly) with the space and the penalty for breaking between them. It decides where a break would be bad.
// Package pagebreak decides where to break, by only scanning the list, which is cheap enough to compare many ways of
// paging a chapter. Neither knows anything of counters or references.
//
// # From content to a galley
//
//  1. Build (builder.go). A [Builder] collects a [Flow] as a list of entries, each a [Part] and the box that it lies
//     in. Nested boxes are flattened into a start, their content and an end. Nothing depends on a width yet.
//  2. Divide (chapter.go). The body is divided into chapters, at the breaks after which paging can start afresh.
//  3. Prepare (prepare.go). Other processors break paragraphs into lines ahead of stage 5. This only fills caches.
//  4. Resolve (box.go). As each box is entered, its lengths are worked out in points, which gives the measure within.
//  5. Stack (stacker.go). Each part adds its items, while the stacker collapses margins and carries penalties, marks
//     and list markers over to the next item. The parts are lines of text, with their widow and hyphen penalties
//     (paragraph.go); the edges of boxes, with their keep penalties (boxedge.go); side floats and drop capitals
//     (wrap.go); displayed formulas (linegroup.go); and marks, space, floats and nested blocks (parts.go).
//  6. Break. The galley goes to package pagebreak, through the methods of Flow (flow.go) or pagebreak.Paginate. That
//     may come back for the rest at another width (galley.go), or for a variant with a side float later (postpone.go).
//     A long chapter is stacked only some pages ahead of that (window.go).
//
// # Boxes of CSS's
//
// A box that has a Sizing, or is under the CSS model, goes through the same stages. Its size is worked out by a sizer
// (sizing.go), also for pictures (picture.go), and its margins collapse through edges that have no border
// (collapse.go). A box that floats, is absolute or stands in a line is a flow of its own, which is given a size from
// outside (sized.go). Floats are placed as the stacker meets them (float.go), and lines are broken round them
// (beside.go). An absolute box only leaves an event where it would have stood (absolute.go).
//
// Columns are gathered by the builder (columns.go), and the least and greatest width of a flow are found without any
// galley (widths.go). To add a kind of block that splits by its own rules, see the contract in package flow.
package galley
