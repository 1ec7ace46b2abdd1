package pdfout

import (
	"context"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Spot is where a page of a document goes on a page of the file, which it shares with others.
type Spot struct {
	// Page counts the file's pages from 0, and At is where the top left corner goes.
	Page int
	At   display.Point
	// Shown is the part that is not cut off, in the coordinates of the document's page.
	Shown display.Rect
}

// collageStep is how many small pages are gathered before the pages that they fill are written.
const collageStep = 4 * mergeStep

// Place is Add for a document whose pages are put on larger ones of some size, as labels are. It takes a spot for each
// page. The file's pages before the first spot's are then complete, and no later spot may lie on them.
// A file is made either by Add or by Place.
func (m *Merger) Place(ctx context.Context, document *display.Document, width, height display.Pt, spots []Spot) error {
	whole := m.w.document
	m.closePages(spots[0].Page)
	if m.placed >= collageStep {
		m.placed = 0
		if err := m.flush(ctx); err != nil {
			return err
		}
	}
	scope := scopeOfDocument(m.documents + 1)
	for i, spot := range spots {
		for len(whole.Pages)+len(m.open) <= spot.Page {
			m.open = append(m.open, &collage{width: width, height: height})
		}
		if content := document.Pages[i].Content; content != nil {
			page := m.open[spot.Page-len(whole.Pages)]
			page.pieces = append(page.pieces, collagePiece{spot, content, scope})
		}
	}
	m.placed += len(spots)
	if m.documents == 0 {
		m.w.tagging.byTop = map[*display.Element]*tree{}
	}
	return m.enter(document, len(whole.Pages)+len(m.open), func(to display.Destination) display.Destination {
		spot := spots[to.Page]
		return display.Destination{Page: spot.Page, At: display.Point{X: spot.At.X + to.At.X, Y: spot.At.Y + to.At.Y}}
	})
}

// closePages adds the open pages before an index to the file's.
func (m *Merger) closePages(end int) {
	whole := m.w.document
	for len(m.open) > 0 && len(whole.Pages) < end {
		page := m.open[0]
		m.open[0] = nil
		m.open = m.open[1:]
		whole.Pages = append(whole.Pages, display.Page{Width: page.width, Height: page.height, Content: page})
	}
}

// collage is a page that shows pages of several documents.
type collage struct {
	width, height display.Pt
	pieces        []collagePiece
}

type collagePiece struct {
	Spot
	content display.Painter
	// scope precedes the names that the piece's document has given.
	scope string
}

func (c *collage) Paint(list *display.List) {
	for _, piece := range c.pieces {
		// Each piece starts as it would on a list of its own.
		list.Mark(display.Tag{})
		list.SnapsBoxes = false
		list.Window = display.Rect{}

		group := display.Group{Transform: display.Translate(piece.At.X, piece.At.Y)}
		group.Clip.Rect(piece.Shown)
		firstLink, firstGroup := len(list.Links), len(list.Groups)
		list.AddGroup(group, func() { piece.content.Paint(list) })
		for i := firstLink; i < len(list.Links); i++ {
			if link := &list.Links[i]; link.URL == "" {
				link.Destination = piece.scope + link.Destination
			}
		}
		for i := firstGroup; i < len(list.Groups); i++ {
			if inner := &list.Groups[i]; inner.Widget != nil {
				inner.Widget = scopedWidget(*inner.Widget, piece.scope)
			}
		}
	}
}

// scopedWidget returns a widget whose field has the name that it would have in any merged file.
func scopedWidget(widget display.Widget, scope string) *display.Widget {
	widget.Field = new(*widget.Field)
	widget.Name = fieldPrefix(scope) + widget.Name
	return &widget
}
