package content

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/display"
)

// Limits of a table. Layout refuses one that passes them.
const (
	MaxTableColumns = 1000
	// MaxTableSlots bounds the rows times the columns.
	MaxTableSlots = 10_000_000
)

// Table sets rows of cells in columns, on as many pages as they need.
type Table struct {
	Meta
	Style *Style
	// Box.Border replaces the outer rules. Without Box.Width the table is as wide as its content,
	// unless a column takes a fraction.
	Box *Box

	// Columns may be empty. Those that the rows need beyond it are like OtherColumns.
	Columns      []Column
	OtherColumns Column
	// DecimalSign is "." or ",". If it is empty each column's numbers decide, or else the language.
	DecimalSign string
	// Stub, if set, is how many columns are repeated at the left of each part of a table that is
	// too wide for the page. Setting it says that such parts are expected.
	Stub Opt[int]

	// CellPadding is left out at the sides of a table that has no fill and no rule there.
	CellPadding Sides[Length]
	Rules       TableRules
	// Stripes are the fills that the body's rows take in turn. Rows joined by a span count as one.
	Stripes []Opt[display.Color]

	// Caption stands above the table, and Continued above each later part of it.
	Caption, Continued Node
	// HeaderOnce and FooterOnce stop those rows from being repeated on each page.
	HeaderOnce, FooterOnce bool
	Carry                  *Carry

	// Children are Rows, PlainRows, RowGroups and PageBreaks. A Group or a Block round rows acts as a RowGroup
	// without rules, and any other content makes a row across the whole table.
	Children []Node
}

// Restyled leaves the styling on the table even within an inline box, since its borders are its outer rules.
func (t *Table) Restyled(s Styling) Node {
	restyled := *t
	restyled.Meta = s.Meta
	restyled.Style = s.Style
	restyled.Box = s.Box
	if s.AsInlineBox {
		inLine := &InlineBox{Meta: Meta{Pos: s.Pos}, Children: []Node{&restyled}}
		if s.Box != nil {
			inLine.VAlign = s.Box.VAlign
		}
		return inLine
	}
	return &restyled
}

// Column is the design of a column. With neither Width nor Fraction it fits its content.
type Column struct {
	// Width includes the cells' padding. A percentage is of the table's width, or of the measure.
	Width Length
	// Fraction is a share of what the other columns leave.
	Fraction float64
	// Decimal lines the numbers up on their decimal signs, and sets other text flush right.
	Decimal bool
	Style   *Style
	Fill    Opt[display.Color]
	VAlign  VAlign
}

// TableRules are the lines of a table. The borders of cells, rows and groups replace them.
type TableRules struct {
	Outer Sides[Stroke]
	// Header lies below the header and Footer above the footer.
	Header, Footer Stroke
	// Groups, Rows and Columns lie between those.
	Groups, Rows, Columns Stroke
	// Gap is extra space above and below a rule across the table.
	Gap Length
}

// TablePart says where rows belong.
type TablePart uint8

const (
	TableBody TablePart = iota
	TableHeader
	TableFooter
)

// RowGroup holds rows that no span leaves. Of its Box, the fill, the top and bottom borders, VAlign
// and the keeps apply.
type RowGroup struct {
	Meta
	Style *Style
	Box   *Box
	Part  TablePart
	// Carry, if it is set, gives a group of the body totals of its own.
	Carry    *Carry
	Children []Node
}

// Restyled implements Stylable.
func (g *RowGroup) Restyled(s Styling) Node {
	return &RowGroup{Meta: s.Meta, Style: s.Style, Box: s.Box, Part: g.Part, Carry: g.Carry, Children: g.Children}
}

// Row holds Cells, and Groups of them. Any other stretch of content makes a cell. Of its Box, Height
// applies as well as what does for a RowGroup. A row splits between pages if it is taller than a
// third of one, unless it is kept together.
type Row struct {
	Meta
	Style    *Style
	Box      *Box
	Children []Node
}

// Restyled implements Stylable.
func (r *Row) Restyled(s Styling) Node {
	return &Row{Meta: s.Meta, Style: s.Style, Box: s.Box, Children: r.Children}
}

// SpanToEnd is a span over all the columns that are left, or all the rows left in the group.
const SpanToEnd = -1

// Cell holds any content. Of its Box, the padding, border, fill, Height and VAlign apply. The first
// Width in a column that would fit its content is that column's.
type Cell struct {
	Meta
	Style *Style
	Box   *Box
	// Padded says on which sides Box.Padding replaces Table.CellPadding.
	Padded Sides[bool]
	// A span of 0 is 1.
	ColumnSpan, RowSpan int32
	// Amount, in the form -1234.56, is carried instead of the number that the cell shows.
	Amount   string
	Children []Node
}

// Restyled implements Stylable.
func (c *Cell) Restyled(s Styling) Node {
	restyled := *c
	restyled.Meta = s.Meta
	restyled.Style = s.Style
	restyled.Box = s.Box
	restyled.Padded = s.Padded
	return &restyled
}

// Unwrap returns the parts of a node that may be there only to style rows or cells.
func Unwrap(n Node) (*Style, *Box, []Node) {
	switch n := n.(type) {
	case *Group:
		return n.Style, nil, n.Children
	case *Block:
		if n.Marker == nil {
			return n.Style, n.Box, n.Children
		}
	}
	return nil, nil, nil
}

// HoldsRows reports whether a table takes a node for rows.
func HoldsRows(n Node) bool {
	switch n.(type) {
	case *Row, *PlainRows, *RowGroup:
		return true
	}
	_, _, children := Unwrap(n)
	return slices.ContainsFunc(children, HoldsRows)
}

// IsAmongRows reports whether a table takes a node for rows or for a break between them.
func IsAmongRows(n Node) bool {
	_, isBreak := n.(*PageBreak)
	return isBreak || HoldsRows(n)
}

// HoldsCells reports whether a row takes a node for cells.
func HoldsCells(n Node) bool {
	if _, ok := n.(*Cell); ok {
		return true
	}
	_, _, children := Unwrap(n)
	return slices.ContainsFunc(children, HoldsCells)
}

// Carry adds up columns of the body, and shows the sums so far wherever the table breaks.
type Carry struct {
	// Columns count from 0. They are Decimal unless their style aligns them. A group without any has its table's.
	Columns []int
	// Forward makes what ends a page, and Brought what begins the next.
	Forward, Brought CarryRow
	// Subtotal, unless it is nil, is the label of a row that ends a group with its totals.
	Subtotal Node
}

// CarryRow is given a total for each of Carry.Columns. It returns rows, or else a label for the
// table to put beside the totals. It is called by one goroutine at a time, and also for breaks
// that are only tried.
type CarryRow func([]Total) (Node, error)

// Total is an exact sum.
type Total struct {
	// Exact has the form -1234.56, and Text that of the column's cells.
	Exact, Text string
	// These are for a label. Lang is the table's, and Group is the text of a group's heading or subtotal.
	Lang, Group string
}
