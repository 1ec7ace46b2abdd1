// Package snapshot describes finished pages as text, one line for each thing that is painted, so that a test can keep
// the description and a reviewer can read a change to the pages as a diff. It knows no file format and no test.
//
// A line starts with what is painted and where, in points from the top left corner of the page:
//
//	text   X BASELINE WIDTH  FONT SIZE [COLOUR] [FORM]  |the words|
//	fill   X Y WIDTH HEIGHT  COLOUR
//	image  X Y WIDTH HEIGHT  of NATURAL-WIDTH NATURAL-HEIGHT
//	shape  X Y WIDTH HEIGHT  STEPS about MEAN-X MEAN-Y [fill PAINT] [stroke PAINT PEN]
//	link   X Y WIDTH HEIGHT  TARGET
//
// What a group holds is indented below it, and is in the group's own coordinates.
package snapshot

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Of describes all the pages of a document, and its bookmarks.
func Of(document *display.Document) string {
	var w writer
	if document.RightToLeft {
		w.line("bound on the right")
	}
	w.bookmarks(document.Outline)
	for i, page := range document.Pages {
		w.page(i+1, page)
	}
	return w.out.String()
}

type writer struct {
	out strings.Builder
	// depth counts the groups or bookmarks that enclose the next line.
	depth int
	// open is text that the next run may still continue, or nil.
	open *phrase
}

// phrase is runs that look alike and follow each other closely on one baseline. Joining them keeps a snapshot
// the same when only the division of a line into runs changes.
type phrase struct {
	look                  string
	left, right, baseline display.Pt
	text                  string
}

func (w *writer) line(parts ...string) {
	w.closePhrase()
	w.out.WriteString(strings.Repeat("  ", w.depth))
	w.out.WriteString(strings.Join(parts, " "))
	w.out.WriteByte('\n')
}

func (w *writer) closePhrase() {
	p := w.open
	if p == nil {
		return
	}
	w.open = nil
	w.line("text", lengths(p.left, p.baseline, p.right-p.left), p.look, "|"+visible(p.text)+"|")
}

func (w *writer) bookmarks(all []display.Bookmark) {
	for _, bookmark := range all {
		w.line(fmt.Sprintf("bookmark to page %d |%s|", bookmark.Destination.Page+1, visible(bookmark.Title)))
		w.depth++
		w.bookmarks(bookmark.Children)
		w.depth--
	}
}

func (w *writer) page(number int, page display.Page) {
	heading := fmt.Sprintf("\n== page %d, labelled %s, %s", number, page.Label, lengths(page.Width, page.Height))
	if page.Bleed > 0 || page.Slug > 0 {
		heading += ", bleed and slug " + lengths(page.Bleed, page.Slug)
	}
	w.line(heading)

	var list display.List
	page.Content.Paint(&list)
	for _, op := range list.Ops {
		w.operation(&list, op)
	}
	for _, link := range list.Links {
		target := link.URL
		if target == "" {
			target = "#" + link.Destination
		}
		w.line("link", rectangle(link.Rect), visible(target))
	}
	w.closePhrase()
}

func (w *writer) operation(list *display.List, op display.Op) {
	switch op.Kind {
	case display.OpRun:
		w.run(list, &list.Runs[op.Index])
	case display.OpFill:
		fill := list.Fills[op.Index]
		w.line("fill", rectangle(fill.Rect), color(fill.Color))
	case display.OpPicture:
		picture := list.Pictures[op.Index]
		w.line("image", rectangle(picture.Rect), "of", lengths(picture.Image.Size()))
	case display.OpShape:
		w.line("shape", shape(list.Shapes[op.Index]))
	case display.OpBegin:
		w.line(group(&list.Groups[op.Index]))
		if widget := list.Groups[op.Index].Widget; widget != nil {
			w.line("field", visible(widget.Name), "|"+visible(widget.Label)+"|")
		}
		w.depth++
	case display.OpEnd:
		w.closePhrase()
		w.depth--
	}
}

func (w *writer) run(list *display.List, run *display.Run) {
	glyphs := list.GlyphsOf(run)
	if len(glyphs) == 0 {
		return
	}
	last := glyphs[len(glyphs)-1]
	lastWidth := display.Pt(run.Face.Advance(fonts.GlyphID(last.ID))) * run.Size
	next := &phrase{
		look:     look(run),
		left:     run.Origin.X + display.Pt(glyphs[0].X),
		right:    run.Origin.X + display.Pt(last.X) + lastWidth,
		baseline: run.Origin.Y + display.Pt(glyphs[0].Y),
		text:     string(list.TextOf(run)),
	}
	if w.open != nil && w.open.continuesWith(next) {
		w.open.text += next.text
		w.open.right = next.right
		return
	}
	w.closePhrase()
	w.open = next
}

func (p *phrase) continuesWith(next *phrase) bool {
	sameLine := lengths(p.baseline) == lengths(next.baseline)
	touches := lengths(next.left-p.right) == "0"
	return p.look == next.look && sameLine && touches
}
