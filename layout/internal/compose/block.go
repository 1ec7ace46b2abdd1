package compose

import (
	"slices"
	"strconv"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// blockNode adds a node that stands between paragraphs.
func (k *stack) blockNode(s *style.Computed, node content.Node) {
	k.job.Check()
	k.endParagraph()
	follows := k.afterParagraph
	k.afterParagraph, k.block.indented = false, false
	switch n := node.(type) {
	case *content.PageBreak:
		k.pageBreak(&galley.Break{PageBreak: *n})
		k.anchor(&n.Meta)
		return
	case *content.Pages:
		k.pages(s, n)
		return
	case *content.RowGroup, *content.Row, *content.Cell:
		k.tablePart(s, n)
		return
	}
	k.anchor(node.Info())
	k.endParagraph()
	switch n := node.(type) {
	case *content.Block:
		k.box(s, n, follows)
	case *content.Space:
		k.Add(galley.Space{Node: n, Em: s.Size})
	case *content.Columns:
		k.columns(s, n)
	case *content.Table:
		k.table(s, n)
	case *content.FirstFit:
		k.firstFit(s, n)
	case *content.Formula:
		k.display(s, n)
	default:
		k.job.Abort(diag.Errorf(node.Info().Pos, "content of type %T cannot be laid out", node))
	}
}

// isBlock reports whether a node ends the paragraph before it.
func isBlock(node content.Node) bool {
	switch n := node.(type) {
	case *content.Block, *content.Space, *content.Columns, *content.FirstFit, *content.PageBreak, *content.Pages,
		*content.Table, *content.RowGroup, *content.Row, *content.Cell:
		return true
	case *content.Formula:
		return n.Display
	case *content.Group:
		return slices.ContainsFunc(n.Children, isBlock)
	default:
		return false
	}
}

// within composes children as the content of a block of their own.
func (k *stack) within(rules blockRules, children []content.Node) {
	outer := k.block
	k.block = rules
	k.children(rules.style, children)
	k.endParagraph()
	k.block, k.block.indented = outer, false
}

func (k *stack) box(inherited *style.Computed, n *content.Block, followsParagraph bool) {
	s := k.styleOfBlock(inherited, n)
	box := n.Box
	element, outer := k.Enter(roleOfBlock(n.Role), &n.Meta, s)
	defer k.Leave(outer)
	var marker *galley.Flow
	if n.Marker != nil {
		k.Enter(display.RoleMarker, &n.Meta, s)
		marker = k.Composer.Flow(s, []content.Node{n.Marker})
		k.Leave(element)
		if box == nil {
			box = &content.Box{}
		}
	}
	if element != outer && element != nil && element.Role == display.RoleListItem {
		k.Enter(display.RoleItemBody, &n.Meta, s)
	}
	if box != nil {
		if box.Vertical.Or(s.Vertical) != s.Vertical {
			k.turn(s, n, marker)
			return
		}
		k.Open(box, s, marker, n.Pos)
	}
	isParagraph := n.Role == display.RoleParagraph
	k.within(blockRules{style: s, shape: n.Shape, indented: isParagraph && (followsParagraph || s.IndentFirst)}, n.Children)
	if box != nil {
		k.Close()
	}
	k.afterParagraph = isParagraph
}

// turn adds the children of a block as one object that runs across the text around it.
func (k *stack) turn(s *style.Computed, n *content.Block, marker *galley.Flow) {
	inner := &galley.InlineBox{Flow: k.Composer.Flow(k.sheet.Turn(s, !s.Vertical), n.Children), Em: s.Size}
	box := *n.Box
	if inner.Width = box.Height; s.Vertical {
		inner.Width, box.Width = box.Width, content.Length{}
	}
	k.Open(&box, s, marker, n.Pos)
	defer k.Close()
	span := inline.Span{Kind: inline.Embedded, Style: s, Node: n, Object: inline.Turned{Inner: inner, Around: s, Pos: n.Pos}, Tag: k.tagFor(n)}
	k.open.element = nil
	k.Add(&galley.Paragraph{Text: k.paragraphOf(s, []inline.Span{span})})
}

func (k *stack) columns(s *style.Computed, n *content.Columns) {
	add := func() { k.within(blockRules{style: s}, n.Children) }
	if n.Count <= 1 {
		add()
		return
	}
	k.Columns(k.job, n, s, add)
	k.afterParagraph = false
}

// firstFit numbers every alternative alike, and lets the first speak for them all.
func (k *stack) firstFit(s *style.Computed, n *content.FirstFit) {
	if len(n.Alternatives) == 0 {
		return
	}
	outer, before := k.in, k.counters.snapshot()
	k.in.paged = false
	anchors := len(k.index.anchors)
	if outer.standIn == "" {
		k.in.standIn = " alternatives " + strconv.Itoa(anchors)
	}
	flows := galley.FirstFit{k.compose(s, n.Alternatives[:1])}
	after := k.counters
	k.in.purpose = max(k.in.purpose, echoing)
	for i := 1; i < len(n.Alternatives); i++ {
		k.counters = before
		flows = append(flows, k.compose(s, n.Alternatives[i:i+1]))
	}
	if outer.standIn == "" && len(k.index.anchors) > anchors {
		k.Add(galley.Mark{Insert: &Anchor{ID: k.in.standIn, pos: n.Pos}})
	}
	k.in, k.counters = outer, after
	k.Add(&galley.Nested{Content: flows, Pos: n.Pos})
}

func (k *stack) pageBreak(b *galley.Break) {
	switch {
	case k.in.quote != nil:
	case k.in.paged:
		if b.Master != nil {
			k.master = b.Master
		}
		k.Add(b)
	case b.To == content.NextColumn && k.InColumns():
		k.Add(&galley.Break{PageBreak: content.PageBreak{To: content.NextColumn}})
	}
}

func (k *stack) pages(s *style.Computed, n *content.Pages) {
	outer := Master(k.master)
	k.pageBreak(&galley.Break{PageBreak: content.PageBreak{Meta: n.Meta, To: n.To, Opens: true, Master: n.Master, Restart: n.Restart}})
	k.anchor(&n.Meta)
	k.within(blockRules{style: s}, n.Children)
	k.pageBreak(&galley.Break{PageBreak: content.PageBreak{Meta: n.Meta, Master: outer}, Resumes: true})
	k.afterParagraph = false
}

// Master returns m, or plain A4 if that is nil.
func Master(m *content.Master) *content.Master {
	if m != nil {
		return m
	}
	return &content.Master{Width: content.Mm(210), Height: content.Mm(297), Margin: content.All(content.Mm(25))}
}
