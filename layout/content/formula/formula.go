// Package formula is the tree of a mathematical formula, whatever notation it was written in.
// It follows TeX's model: a list of atoms, whose classes decide the space between them.
// It knows nothing of fonts. A nil Node is empty.
package formula

import "github.com/kitty-typeset/kitty/layout/display"

// Node is one of this package's node types.
type Node interface{ isNode() }

// Length is the sum of an absolute part and a multiple of the size at its place in the formula.
type Length struct{ Pt, Em float32 }

// Mu returns a length in TeX's math units, of which an em has 18.
func Mu(units float32) Length { return Length{Em: units / 18} }

// Times returns a multiple of the length.
func (l Length) Times(factor float32) Length { return Length{l.Pt * factor, l.Em * factor} }

// Row is nodes side by side. Within another row it is as if they stood there themselves.
type Row []Node

// Symbol is a letter, a number, a sign or a name such as sin, in the math font.
type Symbol struct {
	Text     string
	Class    Class
	Alphabet Alphabet
	// Large is centred on the axis and grows in a display, as a sum does.
	Large bool
	// Wide grows to the width of its limits, as a labelled arrow does, and to Least ems.
	Wide  bool
	Least float32
}

// Text is words in the font of the surrounding text. Its spaces count.
type Text struct {
	Text string
	Look
}

// Look is how a Text differs from the text round the formula.
type Look struct {
	// Family is empty, or else a family to use instead.
	Family       string
	Bold, Italic Switch
	IsSmallCaps  bool
}

// Switch turns something on or off, or leaves it.
type Switch uint8

// The positions of a Switch.
const (
	Unchanged Switch = iota
	On
	Off
)

// Inset is the place of other content, such as a reference, by its index among the formula's insets.
type Inset struct{ Index int }

// Atom makes its body one unbreakable thing of a class.
type Atom struct {
	Class Class
	Body  Node
}

// Space is a gap, which may be negative. It does not change how its neighbours are spaced.
type Space struct{ Width Length }

// Break is a place where the line may end at a cost, on TeX's scale.
type Break struct{ Cost int }

// Costs of a Break that are taken as absolute.
const (
	Never  = 10000
	Always = -10000
)

// Limits says whether scripts stand over and under their base, rather than beside it.
type Limits uint8

// The places of scripts.
const (
	Beside Limits = iota
	StackedInDisplay
	Stacked
)

// Scripts is a base with subscripts and superscripts. It has the class of its base.
type Scripts struct {
	Base, Sub, Sup Node
	// PreSub and PreSup stand before the base.
	PreSub, PreSup Node
	Limits         Limits
}

// Fraction is one thing over another.
type Fraction struct {
	Numerator, Denominator Node
	// Bar is the thickness of the line, or nil for the font's.
	Bar *Length
	// Left and Right are delimiters, as of a binomial, or empty.
	Left, Right string
}

// Radical is a root. Degree is nil for a square root.
type Radical struct{ Body, Degree Node }

// Delimiter is a bracket or a bar that grows to cover the rest of the Fenced that it is in.
// With an empty Text it is a small space.
type Delimiter struct {
	Text  string
	Class Class
	// Size, if not zero, is its height instead.
	Size Length
}

// Fenced is a row that its delimiters cover.
type Fenced struct {
	Row Row
	// IsInner spaces it as one atom of the class Inner, as TeX does \left and \right.
	IsInner bool
}

// Accent is a mark over or under a base: a hat, an arrow, a brace or a line.
type Accent struct {
	Base Node
	// Char is a combining character where Unicode has one, or Overline.
	Char        rune
	Under, Wide bool
}

// Overline, as an accent, is a rule as wide as the base.
const Overline = '‾'

// Style is the size and spacing of a part of a formula.
type Style uint8

// TeX's styles.
const (
	Inherited Style = iota
	DisplayStyle
	TextStyle
	ScriptStyle
	ScriptScriptStyle
)

// Styled changes the look of its body, which is spaced as if it stood in its place.
type Styled struct {
	Style Style
	// Scale, if not zero, is the size as a multiple of the text's.
	Scale float32
	Color *display.Color
	Body  Node
}

// Choice is one node for each style from DisplayStyle on.
type Choice [4]Node

// Extent is a dimension of a Padded: a multiple of the natural one, plus a length.
type Extent struct {
	Times float32
	Plus  Length
}

// Padded changes the room that its body takes. A nil extent is left as it is.
type Padded struct {
	Body                 Node
	Width, Height, Depth *Extent
	// Shift moves the body right, with Times a multiple of its width.
	Shift  Extent
	Raise  Length
	Hidden bool
}

// Lines is a set of strokes round or through something.
type Lines uint16

// The strokes of an Enclosed.
const (
	LeftLine Lines = 1 << iota
	RightLine
	TopLine
	BottomLine
	LevelStrike
	RisingStrike
	FallingStrike
	UprightStrike
	Circle
	// Phasor is the sign for an angle, whose foot runs under the body.
	Phasor
	Frame = LeftLine | RightLine | TopLine | BottomLine
)

// Enclosed is a body that is boxed, struck out or on a coloured ground.
type Enclosed struct {
	Body  Node
	Lines Lines
	// Stroke is nil for lines in the colour of the text.
	Fill, Stroke *display.Color
}

// Rule is a filled rectangle on the baseline.
type Rule struct{ Width, Height Length }

// Align places a cell in its column.
type Align uint8

// The alignments of a cell.
const (
	Center Align = iota
	Left
	Right
)

// Table is a matrix or an alignment, centred on the axis.
type Table struct {
	Rows []TableRow
	// Edges has one entry before each column and one after the last. Those that it lacks are empty.
	Edges []Edge
	// RulesBelow are under the last row.
	RulesBelow Rules
	// Strut is the least distance between baselines, in ems.
	Strut float32
	// IsLines makes the rows the lines of a display, if the table is all of it.
	IsLines bool
	// Staggered puts the first of those lines at the left and the last at the right.
	Staggered bool
	// IsAlignment says that each row reads as one formula, which may be broken if it is too wide.
	IsAlignment bool
}

// MostColumns is how many a notation should let a table have, since each row takes time for them all.
const MostColumns = 1000

// Rules is some parallel lines in a table.
type Rules struct {
	Count    int
	IsDashed bool
}

// TableRow is a row of a table, with the space and the lines above it.
type TableRow struct {
	Cells []Cell
	Gap   Length
	Rules Rules
}

// Cell is one entry of a table.
type Cell struct {
	Body  Node
	Align Align
	// Extra is how many columns it covers after its first.
	Extra int
}

// Edge is the space between two columns, with some vertical lines in the middle.
type Edge struct {
	Gap   Length
	Rules Rules
	// Between, if not nil, stands there in each row.
	Between Node
}

func (Row) isNode()        {}
func (*Symbol) isNode()    {}
func (*Text) isNode()      {}
func (*Inset) isNode()     {}
func (*Atom) isNode()      {}
func (*Space) isNode()     {}
func (*Break) isNode()     {}
func (*Scripts) isNode()   {}
func (*Fraction) isNode()  {}
func (*Radical) isNode()   {}
func (*Delimiter) isNode() {}
func (*Fenced) isNode()    {}
func (*Accent) isNode()    {}
func (*Styled) isNode()    {}
func (*Choice) isNode()    {}
func (*Padded) isNode()    {}
func (*Enclosed) isNode()  {}
func (*Rule) isNode()      {}
func (*Table) isNode()     {}
