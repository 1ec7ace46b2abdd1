package compose

import (
	"cmp"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/pagebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Open starts a box within the present block, and numbers it in the order of the document.
func (fm *flowMaker) Open(box *content.Box, s *style.Computed, marker *galley.Flow, pos diag.Pos) {
	fm.boxCount++
	fm.Builder.Open(box, s, marker, pos)
	fm.Relate(fm.block.style, fm.boxCount)
}

// boxOf returns the box of a node that can float or be positioned. It may be nil.
func boxOf(node content.Node) *content.Box {
	switch n := node.(type) {
	case *content.Block:
		return n.Box
	case *content.InlineBox:
		return n.Box
	case *content.Table:
		return n.Box
	default:
		return nil
	}
}

// outOfFlow adds a node whose box floats or is absolute. It stays within the open paragraph, if there is one.
func (fm *flowMaker) outOfFlow(s *style.Computed, node content.Node) {
	defer fm.enclose(node.Info().Pos)()
	if n, ok := node.(*content.InlineBox); ok {
		node = &content.Block{Meta: n.Meta, Style: n.Style, Box: n.Box, Children: n.Children}
	}
	var box interface {
		galley.Part
		frame.Insert
	}
	var within *content.Group
	if boxOf(node).IsFloat() {
		box = &galley.FloatBox{Flow: fm.boxAlone(s, node, fm.in.paged || fm.endsPages)}
	} else {
		if groups := fm.positionedGroups(); len(groups) > 0 && boxOf(node).Position.Scheme == content.Absolute {
			within = groups[len(groups)-1]
		}
		latesBefore := fm.lateCount
		absolute := &galley.AbsoluteBox{Flow: fm.absolute(s, node), Within: within}
		if boxOf(node).Position.Scheme == content.OnEveryPage && fm.lateCount > latesBefore {
			absolute.ForPage = fm.recomposer(fm.block.style, s, node)
		}
		box = absolute
	}
	fm.open.element = nil
	if fm.open.shows && !fm.block.holdsItems || within != nil {
		// Only a box that would have been a word of the line can move to the next line with the word after it.
		kind := inline.Trail
		if boxOf(node).IsAbsolute() && boxOf(node).Position.IsInline {
			kind = inline.Mark
		}
		fm.markAs(kind, box, node)
		return
	}
	fm.endParagraph()
	fm.addAlone(box)
}

// recomposer returns a function that composes an absolute box as furniture, given the style of its block and that
// which it inherits.
func (c *Composer) recomposer(block, s *style.Computed, node content.Node) func(*content.Page) *galley.AbsoluteBox {
	countersHere := c.counters.snapshot()
	return func(page *content.Page) *galley.AbsoluteBox {
		outer, counters := c.in, c.counters
		c.in = surroundings{purpose: detached, page: page}
		c.counters = countersHere
		fm := c.newFlowMaker(block)
		box := &galley.AbsoluteBox{Flow: fm.absolute(s, node)}
		c.in, c.counters = outer, counters
		return box
	}
}

// addAlone adds a floating or an absolute box between blocks.
func (fm *flowMaker) addAlone(box galley.Part) {
	defer fm.moveWithGroups()()
	fm.Add(box)
}

// positionedGroups returns those of the open groups of the line that have a position, the outermost first.
func (fm *flowMaker) positionedGroups() (groups []*content.Group) {
	for _, edge := range fm.block.groups {
		if group := edge.Node.(*content.Group); group.Box.Positioning().Scheme != content.Static {
			groups = append(groups, group)
		}
	}
	return groups
}

// moveWithGroups opens a box for each positioned group that a block splits, so that the block is shifted with it.
func (fm *flowMaker) moveWithGroups() (closeAll func()) {
	groups := fm.positionedGroups()
	if len(groups) == 0 {
		return func() {}
	}
	for _, group := range groups {
		position := group.Box.Position
		shifted := &content.Position{Scheme: position.Scheme, Inset: position.Inset, ZIndex: position.ZIndex}
		fm.Open(&content.Box{Position: shifted}, fm.block.style, nil, group.Pos)
	}
	return func() {
		for range groups {
			fm.Close()
		}
	}
}

// absolute composes an absolute box. Its notes are called from its place in the text, since it is itself placed only
// once the page is full.
func (fm *flowMaker) absolute(s *style.Computed, node content.Node) *galley.Flow {
	var notes []*pagebreak.Note
	outer := fm.in.notes
	if outer == nil {
		fm.in.notes = &notes
	}
	box := fm.boxAlone(s, node, false)
	fm.in.notes = outer
	for _, note := range notes {
		fm.mark(note, node)
	}
	return box
}

// boxAlone composes a flow that consists of the box of one block or table.
func (fm *flowMaker) boxAlone(s *style.Computed, node content.Node, endsPages bool) *galley.Flow {
	outer := fm.in
	fm.in.paged, fm.in.floating = false, false
	inner := fm.newFlowMaker(fm.block.style)
	inner.endsPages = endsPages
	inner.blockNode(fm.sheet.Unruled(s), node)
	fm.in = outer
	return inner.finish()
}

// sizedInlineBox adds an inline box that gets its size as CSS has it.
func (fm *flowMaker) sizedInlineBox(inherited *style.Computed, n *content.InlineBox) {
	block := &content.Block{
		Meta: content.Meta{Pos: n.Pos, Role: n.Role}, Style: n.Style, Box: cmp.Or(n.Box, &plainBox), Children: n.Children,
	}
	link := fm.in.link
	if n.Box.Sizes().IsPicture {
		fm.in.link = nil // The line makes the link.
	}
	object := &galley.InlineBlock{Flow: fm.boxAlone(inherited, block, false), Align: n.VAlign}
	fm.in.link = link
	fm.open.element = nil
	fm.addSpan(inline.Span{Kind: inline.Embedded, Style: inherited, Node: n, Object: object})
}

// roleOfBox returns the role of a block. One that is painted out of its turn needs an element of its own even among
// the words of a paragraph, since what shares an element is read in the order of painting.
func (fm *flowMaker) roleOfBox(n *content.Block) display.Role {
	isOutOfTurn := n.Box.IsFloat() || n.Box.Positioning().Scheme != content.Static ||
		n.Box != nil && n.Box.Effects.Stacks() && fm.block.style.CSSModel
	if around := fm.in.element; n.Role == display.RoleNone && isOutOfTurn && around != nil && !holdsBlocks(around.Role) {
		return display.RoleSpan
	}
	return roleOfBlock(n.Role)
}

// plainBox is that of a block which needs one, and has none.
var plainBox content.Box

// pictureOf returns the image that fills a block's box, or nil if it is not such a block.
func pictureOf(n *content.Block) *content.Image {
	if !n.Box.Sizes().IsPicture || len(n.Children) != 1 {
		return nil
	}
	image, _ := n.Children[0].(*content.Image)
	return image
}

// picture makes an image the content of the open box.
func (fm *flowMaker) picture(s *style.Computed, n *content.Image, box *content.Box) {
	fm.anchor(&n.Meta)
	fm.endParagraph()
	element, outer := fm.Enter(cmp.Or(roleInLine(n.Role), display.RoleFigure), &n.Meta, s)
	defer fm.Leave(outer)
	fm.describe(n.Alt)
	image, link := fm.image(s, n), fm.in.link
	picture := &galley.Picture{Tag: display.Tag{Element: element}}
	width, height := image.Size()
	picture.SetNaturalSize(cmp.Or(n.Natural, &content.Scalable{Width: width, Height: height}))
	if n.Natural == nil || n.Natural.Width > 0 && n.Natural.Height > 0 && n.Fitting.Fit == content.Stretch {
		width, height = picture.Width, picture.Height
	}
	fitting := n.Fitting
	if box.Decoration != nil && box.Decoration.Fitting.Fit != content.Stretch {
		fitting = box.Decoration.Fitting
	}
	picture.Fill = func(f *frame.Frame) {
		if s.Invisible {
			return
		}
		decor.Fit(f, width, height, fitting, s.Size, image.Cover)
		if link != nil {
			f.Add(0, 0, linkArea{link, f.Width, f.Height})
		}
	}
	if s.Vertical {
		picture.StandUpright()
	}
	fm.AddPicture(picture)
}

// linkArea makes a rectangle lead where a link does.
type linkArea struct {
	link          *content.Link
	width, height Pt
}

func (a linkArea) Draw(list *display.List, x, y Pt) {
	area := display.Link{Rect: display.Rect{X: x, Y: y, Width: a.width, Height: a.height}, URL: a.link.URL}
	if area.URL == "" {
		area.Destination = a.link.To
	}
	list.AddLink(area)
}

// forcedBreak adds the break that a box asks for at one of its ends.
func (fm *flowMaker) forcedBreak(to content.Opt[content.BreakTo], pos diag.Pos) {
	if to.Value == content.NextLeft || to.Value == content.NextRight {
		isBoundOnRight := fm.root.RightToLeft || fm.master != nil && fm.master.Vertical
		isRecto := (to.Value == content.NextLeft) == isBoundOnRight
		to.Value = content.NextVerso
		if isRecto {
			to.Value = content.NextRecto
		}
	}
	if to.IsSet && (to.Value != content.NextColumn || fm.InColumns()) {
		fm.pageBreak(&galley.Break{PageBreak: content.PageBreak{Meta: content.Meta{Pos: pos}, To: to.Value}})
	}
}
