package compose

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// withMarkerInside returns a block whose text starts with what was its marker.
func withMarkerInside(n *content.Block) *content.Block {
	inside := *n
	inside.Marker = nil
	inside.Children = slices.Concat([]content.Node{n.Marker}, n.Children)
	return &inside
}

var unindented = content.Style{Indent: content.Set(content.Length{})}

// styleOfMarker returns that of a block without what CSS keeps from a marker that hangs outside it.
func (c *Composer) styleOfMarker(s *style.Computed, n *content.Block) *style.Computed {
	if !s.CSSModel {
		return s
	}
	return c.Style(c.sheet.Unruled(s), &unindented, n.Pos)
}
