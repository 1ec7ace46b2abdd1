package paging

import (
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
)

// settleBackgrounds lets background pictures go on from page to page, and gives each page its canvas.
func (b *book) settleBackgrounds() {
	var joiner decor.Joiner
	for i := range b.pages {
		page := &b.pages[i]
		// The content of an HTML page may go on after the box of its root has ended.
		if i > 0 && b.composer.Root().CSSModel {
			page.canvas = b.pages[i-1].canvas.Continued(b.area(i))
		}
		if page.Text == nil {
			continue
		}
		origin, _ := b.origins(i)
		for _, event := range page.Text.Events {
			fragment, ok := event.Insert.(decor.Fragment)
			if !ok {
				continue
			}
			joiner.Add(fragment)
			at := display.Point{X: origin.X + event.X, Y: origin.Y + event.Y}
			if canvas, isCanvas := fragment.Canvas(at, b.area(i)); isCanvas {
				page.canvas = canvas
			}
		}
	}
}
