package compose

import (
	"cmp"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/formfield"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// fieldOf returns the field that fills a block's box, or nil if it is not such a block.
func fieldOf(n *content.Block) *content.Field {
	if n.Box == nil {
		return nil
	}
	return content.FieldAmong(n.Children)
}

// fieldAsItem makes a block of a field's inline box, so that a flex container or a grid gives the field its size.
func fieldAsItem(node content.Node) content.Node {
	if n, isBox := node.(*content.InlineBox); isBox && content.FieldAmong(n.Children) != nil {
		return &content.Block{Meta: n.Meta, Style: n.Style, Box: n.Box, Children: n.Children}
	}
	return node
}

// takeMargins turns the margins above and below a field's box into the padding of one to go around it. At the ends of
// an inline box they would vanish, and the fields of successive lines would touch.
func takeMargins(box *content.Box) (around *content.Box) {
	around = &content.Box{Padding: content.Sides[content.Length]{Top: box.Margin.Top, Bottom: box.Margin.Bottom}}
	box.Margin.Top = content.Length{}
	box.Margin.Bottom = content.Length{}
	return around
}

// fieldInLine gives a box to a field that has none.
func (fm *flowMaker) fieldInLine(s *style.Computed, n *content.Field) {
	fm.inlineBox(s, &content.InlineBox{Meta: content.Meta{Pos: n.Pos}, Box: &plainBox, Children: []content.Node{n}})
}

// field makes one the content of the open box.
func (fm *flowMaker) field(inherited *style.Computed, n *content.Field, box *content.Box) {
	fm.anchor(&n.Meta)
	fm.endParagraph()
	// An element of its own keeps its place in the order of reading.
	role := display.RoleSpan
	if around := fm.in.element; around != nil && holdsBlocks(around.Role) {
		role = display.RoleDivision
	}
	element, outer := fm.Enter(role, &n.Meta, inherited)
	fm.Leave(outer)

	s := fm.styleOfField(inherited, n)
	control := &formfield.Control{Node: n, Style: s, Tag: display.Tag{Element: element}, Divider: box.Border.Bottom}
	for _, text := range formfield.Texts(n) {
		// A line with nothing in it would have no height.
		text = cmp.Or(strings.TrimRight(text, "\n"), "\u200b")
		node := &content.Text{Meta: content.Meta{Pos: n.Pos}, Text: text}
		control.Texts = append(control.Texts, fm.Detached(s, []content.Node{node}))
	}
	fm.AddField(&galley.Field{Natural: control.Widths(), Set: control.Set})
}

// styleOfField takes away what no viewer would do to the text that a reader enters.
func (fm *flowMaker) styleOfField(inherited *style.Computed, n *content.Field) *style.Computed {
	variant := fieldVariant{
		isMultiline:  n.IsMultiline,
		isComb:       n.IsComb,
		isJustified:  inherited.Align == content.Justify,
		isRestricted: inherited.Font.Face.Restriction != "",
	}
	if fm.fieldStyles == nil {
		fm.fieldStyles = map[fieldVariant]*content.Style{}
	}
	if fm.fieldStyles[variant] == nil {
		fm.fieldStyles[variant] = variant.style()
	}
	return fm.Style(fm.sheet.Turn(inherited, false), fm.fieldStyles[variant], n.Pos)
}

// fieldVariant is all that the own style of a field depends on.
type fieldVariant struct{ isMultiline, isComb, isJustified, isRestricted bool }

func (v fieldVariant) style() *content.Style {
	none := content.Set(content.Length{})
	plain := &content.Style{
		WhiteSpace: content.Set(content.Unwrapped), LongWords: content.Set(content.Cut),
		Case: content.Set(content.AsTyped), Hyphenate: content.Set(false), WrapMark: content.Set(false),
		Protrude: content.Set(false), HangPunctuation: content.Set(false), Indent: none, Hang: none,
	}
	if v.isMultiline {
		plain.WhiteSpace = content.Set(content.Preserve)
	}
	switch {
	case v.isComb:
		plain.Align = content.Set(content.Center)
	case v.isJustified:
		plain.Align = content.Set(content.Left)
	}
	if v.isRestricted {
		// A file would carry the font even for an empty field, where nothing warns of its licence.
		plain.Font = content.Set("sans-serif")
	}
	return plain
}
