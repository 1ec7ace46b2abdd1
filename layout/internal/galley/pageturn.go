package galley

import (
	"github.com/kitty-typeset/kitty/layout/internal/inline"
)

// Unhyphenate implements pagebreak.Source. It sets the rest of the paragraph again, from its first line on the page.
func (g *galley) Unhyphenate(pageStart, index int) {
	last, ok := g.Items[index].Draw.(*inline.Line)
	if !ok || !last.Hyphenated {
		return
	}
	lineAt := func(i int) *inline.Line {
		line, isLine := g.Items[i].Draw.(*inline.Line)
		if !isLine || g.Items[i].Entry != g.Items[index].Entry {
			return nil
		}
		return line
	}
	first := index
	for first > pageStart && lineAt(first-1) != nil {
		first--
	}
	var lines []*inline.Line
	for i := first; i < len(g.Items) && lineAt(i) != nil; i++ {
		lines = append(lines, lineAt(i))
	}
	others := inline.EndInWholeWord(lines, index-first)
	for i := range others {
		g.Items[first+i].Draw = &others[i]
	}
}
