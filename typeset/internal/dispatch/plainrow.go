package dispatch

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// The nodes of a long table's plain rows are packed as soon as they are made. Where the rules are only row and cell,
// no script ever sees those nodes, so they are drafted in memory that the next row uses again. Every rule and
// style still applies, and a row goes the usual way if another rule has a say in it.

// mostDraftedCells is for one row.
const mostDraftedCells = 64

// rowDraft has the nodes of one row.
type rowDraft struct {
	row content.Row
	// cells has those that any row has needed so far.
	cells []*cellDraft
	// sample is nil until there is one.
	sample *sampleCell
}

// sampleCell is a cell whose rule and style hold for all that are like it.
type sampleCell struct {
	Place
	style elementStyle
	// revision is that of its document, which a script may have loaded and may change.
	revision uint64
}

type cellDraft struct {
	cell     content.Cell
	text     content.Text
	children [1]content.Node
}

// nextCell returns memory for one more cell of the row.
func (r *rowDraft) nextCell() *cellDraft {
	index := len(r.row.Children)
	if index == len(r.cells) {
		r.cells = append(r.cells, new(cellDraft))
	}
	return r.cells[index]
}

// appendPlainRow appends the current node, whose rule is a RowWrapper. It reports false if it has left that undone.
func (d *Dispatcher) appendPlainRow(to *fragment.Fragment) (isDone bool, err error) {
	at := &d.Cursor.at
	isObserved := d.tracer != nil || d.styler.sheets != nil
	if !to.IsLong() || isObserved || at.style.id != "" || !holdsOnlyTextCells(at.node) {
		return false, nil
	}
	if err := d.config.Script.Poll(); err != nil {
		return false, err
	}
	row := &d.draft.row
	*row = content.Row{Meta: d.Cursor.Meta(display.RoleTableRow), Children: row.Children[:0]}
	for n := range at.node.Children() {
		if !d.draftChild(n) {
			return false, nil
		}
	}
	isDone, err = d.config.Builder.AppendPacked(to, d.withLook(row, at.style).(*content.Row))
	for _, draft := range d.draft.cells[:len(row.Children)] {
		d.config.Words.Add(draft.text.Text, d.Cursor.inherited, d.likelyStyle)
	}
	return isDone, err
}

// holdsOnlyTextCells reports whether a node has a few elements with at most a text in each, and white space.
func holdsOnlyTextCells(row *xmlsrc.Node) bool {
	cells := 0
	for n := range row.Children() {
		if n.Kind() != xmlsrc.ElementNode {
			if n.Kind() != xmlsrc.TextNode || !content.IsBlank(&content.Text{Text: n.Text()}) {
				return false
			}
			continue
		}
		text := n.FirstChild()
		hasOnlyText := text == nil || text.Kind() == xmlsrc.TextNode && text.NextSibling() == nil
		cells++
		if !hasOnlyText || cells > mostDraftedCells || !n.Pos().IsValid() || n.WithholdsChild("") {
			return false
		}
	}
	return !row.WithholdsChild("")
}

// draftChild adds a cell to the draft, or passes over white space. It reports false if the node must go the usual
// way, where any error will show again.
func (d *Dispatcher) draftChild(n *xmlsrc.Node) bool {
	if n.Kind() == xmlsrc.TextNode {
		return d.isBareText(n)
	}
	style, isPlain := d.matchCell(Place{n, d.Cursor.Mode()})
	if !isPlain {
		return false
	}
	draft := d.draft.nextCell()
	*draft = cellDraft{}
	draft.cell.Pos = n.Pos()
	draft.cell.Role = display.RoleTableCell
	if text := n.FirstChild(); text != nil {
		if !d.isBareText(text) {
			return false
		}
		draft.text.Pos = text.Pos()
		draft.text.Text = text.Text()
		draft.children[0] = &draft.text
		draft.cell.Children = draft.children[:]
	}
	d.draft.row.Children = append(d.draft.row.Children, d.withLook(&draft.cell, style))
	return true
}

// matchCell returns an element's style, and whether its rule makes a cell that can be packed.
func (d *Dispatcher) matchCell(place Place) (style elementStyle, isPlain bool) {
	n, book := place.node, d.Rulebook
	if sample := d.draft.sample; sample != nil && sample.isLike(place) {
		return sample.style, true
	}
	var rest rules.Matches
	rule, style, err := d.match(place, &rest)
	if err != nil || !book.hasForm(rule, CellWrapper) || style.id != "" || style.look.IsHidden() {
		return style, false
	}
	if !n.HasAttributes() && book.table.AsksOnlyNames(n) && book.styles.Table().AsksOnlyNames(n) {
		d.draft.sample = &sampleCell{Place: place, style: style, revision: n.Document().Revision()}
	}
	return style, true
}

// isLike reports whether a cell has no attributes, and has the sample's names from itself up to the root.
func (s *sampleCell) isLike(cell Place) bool {
	if cell.mode != s.mode || cell.node.HasAttributes() || s.node.Document().Revision() != s.revision {
		return false
	}
	row, sampleRow := cell.node.Parent(), s.node.Parent()
	return row.Parent() == sampleRow.Parent() && haveSameName(row, sampleRow) && haveSameName(cell.node, s.node)
}

func haveSameName(a, b *xmlsrc.Node) bool {
	return a.Name() == b.Name() && a.NamespaceURI() == b.NamespaceURI()
}

// isBareText reports whether no rule or style matches a text.
func (d *Dispatcher) isBareText(n *xmlsrc.Node) bool {
	if book := d.Rulebook; !book.table.HasTextSelectors() && !book.styles.Table().HasTextSelectors() {
		return true
	}
	var rest rules.Matches
	rule, style, err := d.match(Place{n, d.Cursor.Mode()}, &rest)
	return err == nil && rule == noRule && style.look == nil
}

// withLook returns a drafted node with a style's look.
func (d *Dispatcher) withLook(node content.Node, style elementStyle) content.Node {
	if style.look == nil {
		return node
	}
	return style.look.Illustrated(d.styler.illustrate).Apply(node)
}
