package content

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Block stacks its children in a box that may split across pages: a paragraph, a heading, a list
// item, a quotation, a framed panel. A rule is an empty Block with a border or a height and fill.
type Block struct {
	Meta
	Style *Style
	Box   *Box
	// Marker hangs to the left of the children, on their first baseline: a bullet or a number.
	Marker Node
	// Shape gives each line of the block's own paragraphs its place. The last entry repeats.
	Shape    []LineShape
	Children []Node
}

// Restyled gives the styling to an inline box around the block, if one is asked for.
func (b *Block) Restyled(s Styling) Node {
	if s.AsInlineBox && s.Box.IsContainer() {
		return (&InlineBox{Children: b.Children}).Restyled(s)
	}
	if s.AsInlineBox {
		bare := b.Restyled(Styling{Meta: Meta{Pos: s.Pos, Role: s.Role}})
		return (&InlineBox{Children: []Node{bare}}).Restyled(s)
	}
	restyled := *b
	restyled.Meta = s.Meta
	restyled.Style = s.Style
	restyled.Box = s.Box
	return &restyled
}

// LineShape is the place of one line. A zero Width reaches to the right edge.
type LineShape struct{ Indent, Width Length }

// Box holds the properties of a block that are not inherited. Nil is the zero Box.
type Box struct {
	// Margin above and below collapses with its neighbours to the largest, and disappears at a
	// break between pages.
	Margin  Sides[Length]
	Padding Sides[Length]
	// Border is left open where the box splits.
	Border Sides[Stroke]
	Fill   Opt[display.Color]
	// Decoration and Effects are nil in most boxes.
	Decoration *Decoration
	Effects    *Effects

	// Width includes padding and border. Zero takes all the room, or with FitContent what the
	// content needs. Place says where a narrower box goes.
	Width      Length
	FitContent bool
	Place      Align
	// Height is the least height, and makes the box unbreakable; a percentage is of the page's
	// text area. VAlign places the content in it.
	Height Length
	VAlign VAlign

	// MarkerWidth is the room for Block.Marker, including MarkerGap, which separates it from the
	// children. It grows if the marker needs more.
	MarkerWidth, MarkerGap Length
	MarkerAlign            Align

	// KeepTogether and KeepWithNext forbid breaks between pages, as far as the page allows.
	KeepTogether, KeepWithNext, KeepWithPrevious bool
	// Repeat says whether a part of a table is shown again after a break.
	Repeat Opt[bool]
	// BreakBefore and BreakAfter force a break at one end of the box.
	BreakBefore, BreakAfter Opt[BreakTo]
	// Clear starts the block below any figure that text is wrapping round.
	Clear bool
	// SpanColumns sets the block across all of the enclosing Columns.
	SpanColumns bool
	// AboveFloats keeps top floats off the block's page, as a title needs.
	AboveFloats bool
	// Vertical, if it differs from the text around, turns the children, which then cannot split.
	// Their lines are then as long as Height if they are vertical, and as Width if not.
	Vertical Opt[bool]

	// Under the CSS model, VAlign places a Group or an InlineBox in its line, and Shift raises it from there.
	// A percentage is of its leading.
	Shift Length
	Bidi  Bidi
	// Ellipsis ends a line with one where the box's overflow would cut it off.
	Ellipsis bool
	// FixedColumns takes the widths of a Table's columns from its first row alone, under the CSS model.
	FixedColumns bool

	// IsFlowRoot keeps the margins and floats of the children within the box, and the box clear of other floats.
	IsFlowRoot bool
	// Sizing, Position and Columns are nil in most boxes. The children and the gap of the Columns are the box's.
	Columns  *Columns
	Sizing   *Sizing
	Position *Position

	// Container makes the box a flex container or a grid, and Item is for a box within one. Either may be nil.
	Container *Container
	Item      *Item
}

// HasColumns reports whether the box, which may be nil, sets its children in columns.
func (b *Box) HasColumns() bool {
	return b != nil && b.Columns != nil && (b.Columns.Count > 0 || b.Columns.Width.IsSet)
}

// Mirrored returns the box with left and right exchanged.
func (b Box) Mirrored() *Box {
	b.Margin.Left, b.Margin.Right = b.Margin.Right, b.Margin.Left
	b.Padding.Left, b.Padding.Right = b.Padding.Right, b.Padding.Left
	b.Border.Left, b.Border.Right = b.Border.Right, b.Border.Left
	b.Place = b.Place.Mirrored()
	b.MarkerAlign = b.MarkerAlign.Mirrored()
	return &b
}

// BorderWidths returns those of the four sides in points, given the font size.
func (b *Box) BorderWidths(em display.Pt) Sides[display.Pt] {
	border := &b.Border
	widths := Sides[Length]{border.Top.Width, border.Right.Width, border.Bottom.Width, border.Left.Width}
	return ResolveSides(widths, em, 0)
}

// Stroke is a line. A zero Width is no line.
type Stroke struct {
	Width Length
	Color display.Color
	Style LineStyle
}

// Space is vertical space that does not collapse with margins. It disappears at a break between
// pages that layout chose, but not after a PageBreak.
type Space struct {
	Meta
	// A percentage in Height is of the page's text area.
	Height Length
	// Fill takes the room left on the page, shared in proportion with other fills.
	Fill float64
}

// Columns flows its children down one column after another, and balances the last of them.
type Columns struct {
	Meta
	// Count is the number of columns. With a Width, which is the least for each, it is the most, or 0 for any number.
	Count int
	Width Opt[Length]
	Gap   Length
	Rule  Stroke
	// Unbalanced fills each column to the foot of the page before it starts the next.
	Unbalanced bool
	Children   []Node
}

// FirstFit is a block that shows the first alternative that fits the measure without wrapping,
// or else the last.
type FirstFit struct {
	Meta
	Alternatives []Node
}

// Side is where a float goes.
type Side uint8

const (
	// TopOrBottom takes the nearer edge of the page.
	TopOrBottom Side = iota
	PageTop
	PageBottom
	// LeftSide and RightSide let the following text wrap round the float.
	LeftSide
	RightSide
	// Here keeps its place and its margins if it fits there, and otherwise goes to the top of the next page.
	Here
)

// Float takes its children out of the flow. Top and bottom floats keep their order, and go on the
// page of their place in the text or a later one, but never past a PageBreak that opens. Inside a
// cell, a note or another float they stay where they are.
type Float struct {
	Meta
	Side Side
	// Width is for side floats; zero fits the content, up to half the measure.
	Width Length
	// Gap separates the float from the text.
	Gap Length
	// SpanColumns floats to the page's edge rather than the column's.
	SpanColumns bool
	Children    []Node
}

// Note attaches its children to what precedes it in the line, which is usually its mark. They
// start on that page, at the foot or in the outer margin, and may continue on the next. They
// inherit the document's style, not the mark's.
type Note struct {
	Meta
	InMargin bool
	Children []Node
}

// Fixed puts its children at a position on whichever page it falls, and takes no room in the
// flow. X and Y are from the top left corner of the paper, and percentages are of its size.
type Fixed struct {
	Meta
	// A zero Width reaches to the paper's right edge.
	X, Y, Width Length
	Behind      bool
	// ReplacesFooter leaves its page without a footer, as a payment slip must.
	ReplacesFooter bool
	// PlacedBy is the line of the layout that chose the position, if one did.
	PlacedBy diag.Pos
	Children []Node
}
