package compose

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
	"github.com/kitty-typeset/kitty/layout/internal/table"
)

// table adds a box that holds the caption and the rows.
func (fm *flowMaker) table(inherited *style.Computed, n *content.Table) {
	defer fm.enclose(n.Pos)()
	s := fm.Style(inherited, n.Style, n.Pos)
	fm.Open(table.Surround(n), s, nil, n.Pos)
	role := display.RoleTable
	if n.Role == display.RoleArtifact || n.Role == display.RoleDivision {
		role = n.Role
	}
	element, outer := fm.Enter(role, &n.Meta, s)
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

// Phrase returns children as a phrase, if they are only text with nothing attached to it.
func (c *Composer) Phrase(s *style.Computed, children []content.Node) (inline.Phrase, bool) {
	if len(children) == 1 && c.in.link == nil && c.in.quote == nil {
		if text, ok := children[0].(*content.Text); ok && text.ID == "" {
			return c.factory.NewPhrase(s, text, c.in.element)
		}
	}
	return inline.Phrase{}, false
}

// tablePart gives a row or a cell that has strayed a table of its own.
func (fm *flowMaker) tablePart(s *style.Computed, n content.Node) {
	meta := content.Meta{Pos: n.Info().Pos}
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
		} else if i == 0 || !table.IsBlank(node) {
			break
		}
	}
	if count == 0 {
		return nil, 1
	}
	return &content.Table{Meta: content.Meta{Pos: nodes[0].Info().Pos}, Children: nodes[:count]}, count
}
