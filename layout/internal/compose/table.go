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
func (k *stack) table(inherited *style.Computed, n *content.Table) {
	defer k.enclose(n.Pos)()
	s := k.Style(inherited, n.Style, n.Pos)
	k.Open(table.Surround(n), s, nil, n.Pos)
	role := display.RoleTable
	if n.Role == display.RoleArtifact || n.Role == display.RoleDivision {
		role = n.Role
	}
	element, outer := k.Enter(role, &n.Meta, s)
	if n.Caption != nil {
		k.Enter(display.RoleCaption, n.Caption.Info(), s)
		k.Open(&content.Box{KeepWithNext: true}, s, nil, n.Pos)
		k.within(blockRules{style: s}, []content.Node{n.Caption})
		k.Close()
		k.Leave(element)
	}
	rows, leftover := table.Compose(k.Composer, n, s)
	if k.Leave(outer); rows != nil {
		k.Add(&galley.Nested{Content: rows, Pos: n.Pos})
	}
	k.within(blockRules{style: s}, leftover)
	k.Close()
	k.afterParagraph = false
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
func (k *stack) tablePart(s *style.Computed, n content.Node) {
	meta := content.Meta{Pos: n.Info().Pos}
	k.Report(diag.Warningf(meta.Pos, "this row or cell is not directly in a table, so it is set by itself"))
	padding := content.Sides[content.Length]{Left: content.Em(0.5), Right: content.Em(0.5)}
	k.table(s, &content.Table{Meta: meta, CellPadding: padding, Children: []content.Node{n}})
}
