package compose

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
	"github.com/kitty-typeset/kitty/layout/internal/table"
)

// table adds a box that holds the caption and the rows.
func (fm *flowMaker) table(inherited *style.Computed, n *content.Table) {
	defer fm.enclose(n.Pos)()
	s := fm.Style(inherited, n.Style, n.Pos)
	if table.FollowsCSS(n, s) {
		fm.tableByCSS(fm.sheet.ForTable(s), n)
		return
	}
	fm.Open(table.Surround(n), s, nil, n.Pos)
	element, outer := fm.Enter(roleOfTable(n), &n.Meta, s)
	if n.Caption != nil {
		fm.Enter(display.RoleCaption, n.Caption.Info(), s)
		fm.Open(&content.Box{KeepWithNext: true}, s, nil, n.Pos)
		fm.within(blockRules{style: s}, []content.Node{n.Caption})
		fm.Close()
		fm.Leave(element)
	}
	rows, leftover := table.Compose(fm.Composer, n, s)
	fm.Leave(outer)
	if rows != nil {
		fm.Add(&galley.Nested{Content: rows, Pos: n.Pos})
	}
	fm.within(blockRules{style: s}, leftover)
	fm.Close()
	fm.afterParagraph = false
}

func roleOfTable(n *content.Table) display.Role {
	if n.Role == display.RoleArtifact || n.Role == display.RoleDivision {
		return n.Role
	}
	return display.RoleTable
}

// tableByCSS is table under the CSS model, where captions are among the children and may go below the rows.
func (fm *flowMaker) tableByCSS(s *style.Computed, n *content.Table) {
	wrapper := table.Wrapper(n, s)
	fm.Open(wrapper, s, nil, n.Pos)
	_, outer := fm.Enter(roleOfTable(n), &n.Meta, s)
	var below []*galley.Nested
	addCaption := func(c *content.Caption) {
		meta := c.Meta
		meta.Role = display.RoleCaption
		block := &content.Block{Meta: meta, Style: c.Style, Box: c.Box, Children: c.Children}
		caption := &galley.Nested{Content: narrowCaption{fm.Composer.Flow(s, []content.Node{block})}, Pos: c.Pos}
		if fm.Style(s, c.Style, c.Pos).CaptionBelow {
			below = append(below, caption)
			return
		}
		fm.Open(&content.Box{KeepWithNext: true}, s, nil, c.Pos)
		fm.Add(caption)
		fm.Close()
	}
	if n.Caption != nil {
		addCaption(&content.Caption{Meta: content.Meta{Pos: n.Pos}, Children: []content.Node{n.Caption}})
	}
	table.Parts(n.Children, func(part content.Node) {
		if c, ok := part.(*content.Caption); ok {
			addCaption(c)
		}
	})
	rows, leftover := table.Compose(fm.Composer, n, s)
	fm.Leave(outer)
	rows.AddEdgesTo(wrapper)
	if isNested := fm.in.enclosures > 1; isNested && !wrapper.IsOutOfFlow() {
		rows.FitWithinParent(wrapper)
	}
	fm.Add(&galley.Nested{Content: rows, Pos: n.Pos})
	for _, caption := range below {
		fm.Add(caption)
	}
	fm.within(blockRules{style: s}, leftover)
	fm.Close()
	fm.afterParagraph = false
}

// narrowCaption is a caption that wraps rather than widen its table.
type narrowCaption struct{ *galley.Flow }

func (c narrowCaption) Widths() frame.Widths {
	widths := c.Flow.Widths()
	widths.Max = widths.Min
	return widths
}

// MayBePhrase implements galley.Composer.
func (c *Composer) MayBePhrase(s *style.Computed, text string) bool {
	return c.in.link == nil && c.in.quote == nil && c.factory.MayBePhrase(s, text)
}

// Factory implements galley.Composer.
func (c *Composer) Factory() *inline.Factory { return c.factory }

// tablePart gives a row or a cell that has strayed a table of its own.
func (fm *flowMaker) tablePart(s *style.Computed, n content.Node) {
	meta := content.Meta{Pos: n.Info().Pos}
	if s.CSSModel {
		fm.table(s, &content.Table{Meta: meta, Children: []content.Node{n}})
		return
	}
	fm.Report(diag.Warningf(meta.Pos, "this row or cell is not directly in a table, so it is set by itself"))
	padding := content.Sides[content.Length]{Left: content.Em(0.5), Right: content.Em(0.5)}
	fm.table(s, &content.Table{Meta: meta, CellPadding: padding, Children: []content.Node{n}})
}

// strayTable returns a table for the parts of one that some nodes begin with, and how many nodes it takes in.
// If they begin with anything else, it returns nil and 1.
func strayTable(nodes []content.Node) (_ *content.Table, count int) {
	for i, node := range nodes {
		if content.IsTablePart(node) {
			count = i + 1
		} else if i == 0 || !content.IsBlank(node) {
			break
		}
	}
	if count == 0 {
		return nil, 1
	}
	return &content.Table{Meta: content.Meta{Pos: nodes[0].Info().Pos}, Children: nodes[:count]}, count
}
