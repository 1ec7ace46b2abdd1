package content

import "github.com/kitty-typeset/kitty/layout/display"

// Text is plain characters. U+00AD is a soft hyphen, U+200B a place to break, U+00A0 a space that
// does not break and U+2060 forbids a break.
type Text struct {
	Meta
	Text string
}

// Link makes its children lead to a URL or, if that is empty, to the node whose ID is To.
type Link struct {
	Meta
	URL, To  string
	Children []Node
}

// LineBreak ends the line, which is not stretched.
type LineBreak struct{ Meta }

// Glue is horizontal space. A line may break at it, unless it is Fixed or has Fill, and it then
// disappears. Collapsible spaces beside it are dropped.
type Glue struct {
	Meta
	Width, Stretch, Shrink Length
	// Fill takes all the room that the line has left, shared in proportion with other fills.
	Fill float64
	// Leader is text repeated across the glue, aligned from line to line, such as " .".
	Leader string
	Fixed  bool
}

// Costs of a Penalty that are taken as absolute.
const (
	NeverBreak  = 10000
	AlwaysBreak = -10000
)

// Penalty is a place where a line may break at a cost, on TeX's scale: a hyphen costs 50.
// Directly before a space or a Glue it decides the cost of breaking there.
type Penalty struct {
	Meta
	Cost int
	// Hyphen is printed at the end of the line if the break is taken.
	Hyphen string
}

// Image is a picture in a line; put it alone in a Block to display it. With one of Width and
// Height it keeps its proportions, and with neither it has its natural size. It is scaled down if
// it would not fit the measure or the page.
type Image struct {
	Meta
	Source display.Image
	// A percentage in Height is of the page's text area.
	Width, Height Length
	// VAlign Baseline and Bottom stand the image on the baseline and on the line's foot.
	VAlign VAlign
	Alt    string
	// Fitting says how the picture fills a Width and a Height that are not in its proportions.
	Fitting Fitting
	// Natural, unless it is nil, has the size that a picture's box starts from, in place of that of Source.
	Natural *Scalable
}

// InlineBox is a block set within a line, as one unbreakable piece. Without Box.Width it is as
// wide as its content, up to the measure. Side by side, such boxes make a row.
type InlineBox struct {
	Meta
	Style    *Style
	Box      *Box
	VAlign   VAlign
	Children []Node
}

// IsTable reports whether the box only sets a table in the line.
func (b *InlineBox) IsTable() bool {
	if b.Box != nil || len(b.Children) != 1 {
		return false
	}
	_, isTable := b.Children[0].(*Table)
	return isTable
}

// Restyled also takes the box's place in the line from the styling. The box of a field can become a block.
func (b *InlineBox) Restyled(s Styling) Node {
	if s.AsBlock && !s.AsInlineBox && FieldAmong(b.Children) != nil {
		return &Block{Meta: s.Meta, Style: s.Style, Box: s.Box, Children: b.Children}
	}
	restyled := &InlineBox{Meta: s.Meta, Style: s.Style, Box: s.Box, Children: b.Children}
	if s.Box != nil {
		restyled.VAlign = s.Box.VAlign
	}
	return restyled
}

// Ruby gives the reading of a word in small type beside it, within the leading. With several pairs the word is a
// compound: a line may break between them, unless a reading is so long that they must share their room.
type Ruby struct {
	Meta
	Pairs []RubyPair
}

// RubyPair holds inline content only. Either may be nil.
type RubyPair struct{ Base, Reading Node }

// DropCap sinks Text into the first lines of the paragraph that it begins, at the size that makes
// its capitals reach from the first line's to the last line's baseline.
type DropCap struct {
	Meta
	Style *Style
	Text  string
	Lines int
	// Gap is in ems of the paragraph.
	Gap Length
}
