package styled

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// passToCanvas changes the boxes of the root and the body. The background of the root, or else that of the body,
// covers each page's text area. The overflow of either belongs to the window in the same way, and so clips nothing
// on paper.
func (p *Page) passToCanvas(n *xmlsrc.Node, node content.Node) {
	root := p.config.Top.Document().Element()
	if n != root && n.Parent() != root {
		return
	}
	body, field := bodyOf(root), boxField(node)
	if n != root && n != body || field == nil {
		return
	}
	dropWritingMode(field)
	if p.IsOverLayout() {
		return
	}
	var box content.Box
	if *field != nil {
		box = **field
	}
	*field = &box
	// The root keeps the margins and floats within it, so that its background starts at the top.
	box.IsFlowRoot = box.IsFlowRoot || n == root

	_, rootBox := p.element(root).Look.Parts()
	if n == root || rootBox == nil || !rootBox.Effects.Clips() {
		showOverflow(&box)
	}
	switch {
	case n == body && !hasBackground(rootBox):
		setBackground(&box, new(content.Box))
	case n == root && !hasBackground(rootBox) && body != nil && !p.element(body).Look.IsHidden():
		if _, bodyBox := p.element(body).Look.Illustrated(p.config.Assets.Illustrate).Parts(); hasBackground(bodyBox) {
			setBackground(&box, bodyBox)
		}
	}
	if n == root && hasBackground(&box) {
		ownDecoration(&box).CoversCanvas = true
	}
}

// dropWritingMode takes that from the root or the body, where it is for the pages. A box that is turned cannot split.
func dropWritingMode(field **content.Box) {
	if *field == nil || !(*field).Vertical.IsSet {
		return
	}
	box := **field
	box.Vertical = content.Opt[bool]{}
	*field = &box
}

// bodyOf returns nil unless the root is HTML's, and has one.
func bodyOf(root *xmlsrc.Node) *xmlsrc.Node {
	if !isHTML(root) || root.LocalName() != "html" {
		return nil
	}
	return root.FirstChild().SeekElement("body", false)
}

// boxField returns where a node keeps its box, or nil.
func boxField(node content.Node) **content.Box {
	switch node := node.(type) {
	case *content.Block:
		return &node.Box
	case *content.InlineBox:
		return &node.Box
	case *content.Table:
		return &node.Box
	case *content.Group:
		return &node.Box
	default:
		return nil
	}
}

func hasBackground(box *content.Box) bool {
	return box != nil && (box.Fill.IsSet || box.Decoration != nil && len(box.Decoration.Background.Images) > 0)
}

func ownDecoration(box *content.Box) *content.Decoration {
	own := new(content.Decoration)
	if box.Decoration != nil {
		*own = *box.Decoration
	}
	box.Decoration = own
	return own
}

func setBackground(box, from *content.Box) {
	box.Fill = from.Fill
	switch {
	case from.Decoration != nil:
		ownDecoration(box).Background = from.Decoration.Background
	case box.Decoration != nil:
		ownDecoration(box).Background = content.Background{}
	}
}

func showOverflow(box *content.Box) {
	if box.Effects != nil {
		box.Effects = new(*box.Effects)
		box.Effects.OverflowX = content.OverflowShown
		box.Effects.OverflowY = content.OverflowShown
	}
}
