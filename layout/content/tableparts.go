package content

import "strings"

// Caption stands among the children of a Table under the CSS model, and is set above or below the rows.
type Caption struct {
	Meta
	Style    *Style
	Box      *Box
	Children []Node
}

// Restyled implements Stylable.
func (c *Caption) Restyled(s Styling) Node {
	return &Caption{Meta: s.Meta, Style: s.Style, Box: s.Box, Children: c.Children}
}

// ColumnBox stands among the children of a Table under the CSS model, and gives the next columns a width, a
// background and borders. It shows no content.
type ColumnBox struct {
	Meta
	Style *Style
	Box   *Box
	// Span is how many columns it stands for, where 0 is 1.
	Span int32
	// A group has the columns of the ColumnBoxes among its children, if there are any.
	IsGroup  bool
	Children []Node
}

// Restyled implements Stylable.
func (c *ColumnBox) Restyled(s Styling) Node {
	restyled := *c
	restyled.Meta = s.Meta
	restyled.Style = s.Style
	restyled.Box = s.Box
	return &restyled
}

// IsTablePart reports whether a node belongs in a table. Under the CSS model, such nodes that stand together anywhere
// else get one around them.
func IsTablePart(n Node) bool {
	switch n.(type) {
	case *Cell, *Row, *PlainRows, *RowGroup, *Caption, *ColumnBox:
		return true
	default:
		return false
	}
}

// IsBlank reports whether a node is nil or only white space, which means nothing among the parts of a table.
func IsBlank(n Node) bool {
	text, ok := n.(*Text)
	return n == nil || ok && strings.Trim(text.Text, " \t\r\n") == ""
}
