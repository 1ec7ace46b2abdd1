package content

// Container says how a box arranges its children, if it does not simply stack them. Each child that is a box becomes
// an item, and so does each stretch of text between those. The zero value has CSS's initial values.
type Container struct {
	Layout ContainerLayout
	// RowGap and ColumnGap separate items. Percentages are of the container's own height and width.
	RowGap    Length
	ColumnGap Opt[Length]
	// JustifyContent shares out the spare room along a flex container's direction, or across a grid.
	// AlignContent does so the other way.
	JustifyContent, AlignContent Alignment
	// JustifyItems and AlignItems are for items that have no JustifySelf and AlignSelf.
	JustifyItems, AlignItems Alignment

	// Direction and Wrap are for a flex container.
	Direction FlexDirection
	Wrap      FlexWrap

	// The rest are for a grid.
	Rows, Columns Template
	Areas         *Areas
	// AutoRows and AutoColumns are the sizes, in turn, of the tracks that the templates do not have.
	AutoRows, AutoColumns []Track
	// FillsColumns places items down each column in turn, rather than along each row.
	FillsColumns bool
	// IsDense lets an item go back to a hole that earlier ones have left.
	IsDense bool
}

// ContainerLayout is a way to arrange children.
type ContainerLayout uint8

const (
	// Stacked is the ordinary flow of blocks and lines, in which the rest of a Container means nothing.
	Stacked ContainerLayout = iota
	// Flex sets items in a row or a column, where they grow and shrink to fill it.
	Flex
	// Grid sets items in rows and columns.
	Grid
)

// IsContainer reports whether a box, which may be nil, is a flex container or a grid.
func (b *Box) IsContainer() bool {
	return b != nil && b.Container != nil && b.Container.Layout != Stacked
}

// FlexDirection is the way in which a flex container's items follow each other.
type FlexDirection uint8

// A row runs the way that the text does, and a column downwards.
const (
	FlexRow FlexDirection = iota
	FlexRowReverse
	FlexColumn
	FlexColumnReverse
)

// FlexWrap says whether items that do not fit start another line, and on which side.
type FlexWrap uint8

// The values of FlexWrap.
const (
	SingleLine FlexWrap = iota
	WrapLines
	WrapLinesReverse
)

// Alignment places something in more room than it needs.
type Alignment struct {
	Mode AlignMode
	// IsSafe keeps what is too large from sticking out at the start.
	IsSafe bool
}

// AlignMode is one of the keywords of CSS Box Alignment.
type AlignMode uint8

// AlignAuto gives an item the alignment that its container has for all, and is otherwise AlignNormal.
const (
	AlignAuto AlignMode = iota
	AlignNormal
	AlignStretch
	AlignStart
	AlignEnd
	AlignCenter
	AlignFlexStart
	AlignFlexEnd
	AlignSelfStart
	AlignSelfEnd
	AlignLeft
	AlignRight
	AlignBaseline
	AlignLastBaseline
	AlignSpaceBetween
	AlignSpaceAround
	AlignSpaceEvenly
)

// Item says how a box behaves within a Container. The zero value has CSS's initial values.
type Item struct {
	// Order moves the item before those with a higher one. It is still read aloud in the order of the document.
	Order                  int
	JustifySelf, AlignSelf Alignment

	// Grow and Shrink are the item's shares of a flex line's spare room and of its lack. Shrink is 1 unless it is set.
	Grow   float64
	Shrink Opt[float64]
	// Basis is the size before that. If it is automatic, it is the box's width or height.
	Basis Dimension
	// BasisIsShare marks a percentage, even of nothing. Where the container's size is unknown, that is the content's size.
	BasisIsShare bool

	// Row and Column are its place in a grid.
	Row, Column GridRange
}
