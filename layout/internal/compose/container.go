package compose

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/flexgrid"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// container adds the children of a flex container or a grid, whose box is open. They are composed in the order of
// the document wherever they will stand, so that they are counted and read aloud in that order.
func (fm *flowMaker) container(s *style.Computed, n *content.Block) {
	defer fm.enclose(n.Pos)()
	outer := fm.in
	fm.in.paged, fm.in.floating = false, false
	list := galley.ItemList{Style: s, Pos: n.Pos}
	if s.CSSModel {
		list.AddEach(fm.items(s, n.Children))
	} else {
		// Whatever a script gives as one child is one item, be it a text, a picture or several blocks.
		for i := range n.Children {
			list.AddOne(fm.items(s, n.Children[i:i+1]))
		}
	}
	fm.in = outer

	container := &flexgrid.Container{
		Container: n.Box.Container, Job: fm.job, Pos: n.Pos, Em: s.Size,
		RightToLeft: s.RightToLeft, CSSModel: s.CSSModel,
	}
	container.SetItems(list.Items)
	fm.Add(&galley.Nested{Content: container, Pos: n.Pos})
	for _, mark := range list.Leftover() {
		fm.Add(mark)
	}
}

// items composes some of a container's children, of which every block gets a box.
func (c *Composer) items(s *style.Computed, children []content.Node) *galley.Flow {
	fm := c.newFlowMaker(s)
	fm.block.holdsItems = true
	fm.children(s, children)
	return fm.finish()
}
