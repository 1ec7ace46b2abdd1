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
	list := fm.itemsOf(s, n)
	if len(list.Items) > 0 && list.Items[0].OpensPage {
		fm.pageBreak(&galley.Break{})
		list.Items[0].OpensPage = false
	}
	container := &flexgrid.Container{
		Container: n.Box.Container, Job: fm.job, Pos: n.Pos, Em: s.Size,
		RightToLeft: s.RightToLeft, CSSModel: s.CSSModel, OwnHeights: fm.OwnHeights(), Absolutes: list.Absolutes,
	}
	container.SetItems(list.Items)
	fm.Add(&galley.Nested{Content: container, Pos: n.Pos})
	for _, mark := range list.Leftover() {
		fm.Add(mark)
	}
	if list.EndsPage {
		fm.pageBreak(&galley.Break{})
	}
}

func (fm *flowMaker) itemsOf(s *style.Computed, n *content.Block) *galley.ItemList {
	outer := fm.in
	fm.in.paged, fm.in.floating = false, false
	compose := func(children []content.Node) *galley.Flow {
		inner := fm.newFlowMaker(s)
		inner.block.holdsItems = true
		inner.block.indented = s.CSSModel
		inner.endsPages = outer.paged || fm.endsPages
		inner.children(s, children)
		return inner.finish()
	}
	list := &galley.ItemList{Box: n.Box, Style: s, Pos: n.Pos}
	if s.CSSModel {
		list.AddEach(compose(n.Children))
	} else {
		// Whatever a script gives as one child is one item, be it a text, a picture or several blocks.
		for i := range n.Children {
			list.AddOne(compose(n.Children[i : i+1]))
		}
	}
	fm.in = outer
	return list
}
