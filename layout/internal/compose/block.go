package compose

import (
	"cmp"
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
func (fm *flowMaker) blockNode(s *style.Computed, node content.Node) {
	fm.job.Check()
	fm.endParagraph()
	follows := fm.afterParagraph
	fm.afterParagraph, fm.block.indented = false, false
	switch n := node.(type) {
	case *content.PageBreak:
		fm.pageBreak(&galley.Break{PageBreak: *n})
		fm.anchor(&n.Meta)
		return
	case *content.Pages:
		fm.pages(s, n)
		return
	case *content.RowGroup, *content.Row, *content.Cell, *content.Caption, *content.ColumnBox:
		fm.tablePart(s, n)
		return
	case *content.PlainRows:
		for row := range n.All() {
			fm.tablePart(s, row.Row())
		}
		return
	}
	if box := boxOf(node); box != nil && !box.IsOutOfFlow() {
		fm.forcedBreak(box.BreakBefore, node.Info().Pos)
		defer fm.forcedBreak(box.BreakAfter, node.Info().Pos)
	}
	if fm.usesNames() {
		defer fm.enterNamedPages(node)()
	}
	fm.anchor(node.Info())
	fm.endParagraph()
	defer fm.moveWithGroups()()
	switch n := node.(type) {
	case *content.Block:
		fm.box(s, n, follows)
	case *content.Space:
		fm.Add(galley.Space{Node: n, Em: s.Size})
	case *content.Columns:
		fm.columns(s, n)
	case *content.Table:
		fm.table(s, n)
	case *content.FirstFit:
		fm.firstFit(s, n)
	case *content.Formula:
		fm.display(s, n)
	default:
		fm.job.Abort(diag.Errorf(node.Info().Pos, "content of type %T cannot be laid out", node))
	}
}

// isBlock reports whether a node ends the paragraph before it.
func isBlock(node content.Node) bool {
	switch n := node.(type) {
	case *content.Block, *content.Space, *content.Columns, *content.FirstFit, *content.PageBreak, *content.Pages,
		*content.Table, *content.RowGroup, *content.Row, *content.PlainRows, *content.Cell, *content.Caption,
		*content.ColumnBox:
		return !boxOf(node).IsOutOfFlow()
	case *content.Formula:
		return n.Display
	case *content.Group:
		return slices.ContainsFunc(n.Children, isBlock)
	default:
		return false
	}
}

// within composes children as the content of a block of their own.
func (fm *flowMaker) within(rules blockRules, children []content.Node) {
	outer := fm.block
	fm.block = rules
	fm.children(rules.style, children)
	fm.endParagraph()
	fm.block = outer
	fm.block.indented = false
}

// box adds a block, with its marker and the box around it if it has them.
func (fm *flowMaker) box(inherited *style.Computed, n *content.Block, followsParagraph bool) {
	s := fm.styleOfBlock(inherited, n)
	box := n.Box
	element, outer := fm.Enter(fm.roleOfBox(n), &n.Meta, s)
	defer fm.Leave(outer)
	if n.Marker != nil && s.CSSModel && s.MarkerInside {
		n = withMarkerInside(n)
	}
	var marker *galley.Flow
	if n.Marker != nil {
		fm.Enter(display.RoleMarker, &n.Meta, s)
		marker = fm.Composer.Flow(fm.styleOfMarker(s, n), []content.Node{n.Marker})
		fm.Leave(element)
	}
	if box == nil && (marker != nil || fm.block.holdsItems || s.CSSModel) {
		box = &plainBox
	}
	if element != outer && element != nil && element.Role == display.RoleListItem {
		fm.Enter(display.RoleItemBody, &n.Meta, s)
	}
	if box != nil {
		if box.Vertical.Or(s.Vertical) != s.Vertical {
			fm.turn(s, n, marker)
			return
		}
		fm.Open(box, s, marker, n.Pos)
	}
	isParagraph := n.Role == display.RoleParagraph
	indented := s.CSSModel || isParagraph && (followsParagraph || s.IndentFirst)
	switch image := pictureOf(n); {
	case image != nil:
		fm.picture(s, image, box)
	case fieldOf(n) != nil:
		fm.field(s, fieldOf(n), box)
	case box.IsContainer():
		fm.container(s, n)
	case box.HasColumns():
		fm.columns(s, columnsOf(n))
	default:
		fm.within(blockRules{style: s, shape: n.Shape, indented: indented, node: n}, n.Children)
	}
	if box != nil {
		fm.Close()
	}
	fm.afterParagraph = isParagraph
}

// turn adds the children of a block as one object that runs across the text around it.
func (fm *flowMaker) turn(s *style.Computed, n *content.Block, marker *galley.Flow) {
	inner := &galley.InlineBox{Flow: fm.Composer.Flow(fm.sheet.Turn(s, !s.Vertical), n.Children), Em: s.Size}
	box := *n.Box
	inner.Width = cmp.Or(box.Height, box.Sizes().Height.Length)
	if s.Vertical {
		inner.Width = box.Width
		box.Width = content.Length{}
	}
	fm.Open(&box, s, marker, n.Pos)
	defer fm.Close()
	turned := inline.Turned{Inner: inner, Around: s, Pos: n.Pos}
	span := inline.Span{Kind: inline.Embedded, Style: s, Node: n, Object: turned, Tag: fm.tagFor(n)}
	fm.open.element = nil
	fm.Add(&galley.Paragraph{Text: fm.paragraphOf(s, []inline.Span{span})})
}

// columnsOf returns the children of a block in the columns that its box asks for.
func columnsOf(n *content.Block) *content.Columns {
	columns := *n.Box.Columns
	columns.Pos = n.Pos
	columns.Children = n.Children
	columns.Gap = content.Em(1)
	// A rule is painted as a collapsed border is.
	switch columns.Rule.Style {
	case content.NoLine, content.HiddenLine:
		columns.Rule = content.Stroke{}
	case content.InsetLine:
		columns.Rule.Style = content.RidgeLine
	case content.OutsetLine:
		columns.Rule.Style = content.GrooveLine
	default:
	}
	if n.Box.Container != nil {
		columns.Gap = n.Box.Container.ColumnGap.Or(columns.Gap)
	}
	return &columns
}

// deepestColumns is how far columns within columns are divided. Balancing tries each level at a dozen heights for
// every height of the one around it, so deeper ones are set as one column.
const deepestColumns = 4

func (fm *flowMaker) columns(s *style.Computed, n *content.Columns) {
	add := func() { fm.within(blockRules{style: s}, n.Children) }
	if n.Count <= 1 && !n.Width.IsSet || fm.in.columnDepth == deepestColumns {
		add()
		return
	}
	fm.in.columnDepth++
	fm.Columns(fm.job, n, s, add)
	fm.in.columnDepth--
	fm.afterParagraph = false
}

// firstFit numbers every alternative alike, and lets the first speak for them all.
func (fm *flowMaker) firstFit(s *style.Computed, n *content.FirstFit) {
	if len(n.Alternatives) == 0 {
		return
	}
	outer, before := fm.in, fm.counters.snapshot()
	fm.in.paged = false
	anchors := len(fm.index.anchors)
	if outer.standIn == "" {
		// No id of a source begins with a space.
		fm.in.standIn = " alternatives " + strconv.Itoa(anchors)
	}
	flows := galley.FirstFit{fm.compose(s, n.Alternatives[:1])}
	after := fm.counters
	fm.in.purpose = max(fm.in.purpose, alternative)
	for i := 1; i < len(n.Alternatives); i++ {
		fm.counters = before
		flows = append(flows, fm.compose(s, n.Alternatives[i:i+1]))
	}
	if outer.standIn == "" && len(fm.index.anchors) > anchors {
		fm.Add(galley.Mark{Insert: &Anchor{ID: fm.in.standIn, pos: n.Pos}})
	}
	fm.in, fm.counters = outer, after
	fm.Add(&galley.Nested{Content: flows, Pos: n.Pos})
}

// pageBreak adds a break where it can have an effect. In a cell or a note it has none, unless it ends a column there.
func (fm *flowMaker) pageBreak(b *galley.Break) {
	switch {
	case fm.in.quote != nil:
	case fm.in.paged:
		if b.Master != nil {
			fm.master = b.Master
		}
		fm.AddBreak(b)
	case fm.endsPages && b.To != content.NextColumn:
		fm.AddBreak(&galley.Break{})
	case b.To == content.NextColumn && fm.InColumns():
		fm.AddBreak(&galley.Break{PageBreak: content.PageBreak{To: content.NextColumn}})
	}
}

// pages adds content on pages of its own, and then returns to the master from before.
func (fm *flowMaker) pages(s *style.Computed, n *content.Pages) {
	outer := Master(fm.master)
	opening := content.PageBreak{Meta: n.Meta, To: n.To, Opens: true, Master: n.Master, Restart: n.Restart}
	fm.pageBreak(&galley.Break{PageBreak: opening})
	fm.anchor(&n.Meta)
	fm.within(blockRules{style: s}, n.Children)
	fm.pageBreak(&galley.Break{PageBreak: content.PageBreak{Meta: n.Meta, Master: outer}, Resumes: true})
	fm.afterParagraph = false
}

// numbersLines reports whether lines of a style get numbers here. Only those of the pages' own flow do.
func (fm *flowMaker) numbersLines(s *style.Computed) bool {
	return fm.in.paged && fm.master != nil && fm.master.LineNumber != nil && !s.IsUnnumbered
}

// Master returns m, or plain A4 if that is nil.
func Master(m *content.Master) *content.Master {
	if m != nil {
		return m
	}
	return &content.Master{Width: content.Mm(210), Height: content.Mm(297), Margin: content.All(content.Mm(25))}
}
