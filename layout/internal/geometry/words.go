package geometry

import "github.com/kitty-typeset/kitty/layout/display"

// Words returns the words that are seen on a page, with their bounds in its coordinates. They last until the list is
// used again.
func Words(page *display.Page, list *display.List) []display.Word {
	list.Reset()
	list.Detail = display.WordsOnly
	page.Content.Paint(list)

	groups := groupWalker{list: list, current: &onPage}
	seen := list.Words[:0]
	for _, word := range list.Words {
		if e, isSeen := groups.advanceTo(word.OpsBefore).show(word.Bounds); isSeen {
			word.Bounds = display.Rect{X: e.left, Y: e.top, Width: e.right - e.left, Height: e.bottom - e.top}
			seen = append(seen, word)
		}
	}
	return seen
}
