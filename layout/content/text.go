package content

import "github.com/kitty-typeset/kitty/layout/display"

// WordBreak says where a line may end within a word, under the CSS model.
type WordBreak uint8

const (
	// UsualWordBreak breaks after a hyphen, and between East Asian characters.
	UsualWordBreak WordBreak = iota
	// BreakAll breaks between any two letters, and KeepAll between none.
	BreakAll
	KeepAll
	// BreakLongWords is the usual, with CutAndShrink whatever the LongWords are.
	BreakLongWords
)

// LongWords says what becomes of a word that is wider than its line, under the CSS model.
type LongWords uint8

const (
	// LetOverflow leaves it whole.
	LetOverflow LongWords = iota
	// Cut cuts it, though a box that fits its content is still made wide enough for it.
	Cut
	// CutAndShrink also lets such a box be as narrow as a letter.
	CutAndShrink
)

// Wrapping is how the breaks of a paragraph are chosen, under the CSS model.
type Wrapping uint8

const (
	// UsualWrapping fills each line of a short paragraph in turn, and weighs those of a longer one together.
	UsualWrapping Wrapping = iota
	// StableWrapping always does the first, and PrettyWrapping the second.
	StableWrapping
	PrettyWrapping
	// BalancedWrapping makes the last line as long as the others.
	BalancedWrapping
)

// Case is a change to the letters of a text.
type Case uint8

const (
	AsTyped Case = iota
	UpperCase
	LowerCase
	// Capitalized makes a capital of the first letter of each word, and leaves the others.
	Capitalized
	// FullWidth gives Western characters the square forms that they have in East Asian fonts.
	FullWidth
)

// TextRule is lines drawn along text.
type TextRule struct {
	Under, Over, Through bool
	Pattern              RulePattern
	// Color is that of the node's text by default, and Thickness follows from its size.
	Color     Opt[display.Color]
	Thickness Opt[Length]
}

// RulePattern is the look of a TextRule.
type RulePattern uint8

const (
	SolidRule RulePattern = iota
	DoubleRule
	DottedRule
	DashedRule
	WavyRule
)

// TextShadows are cast by letters, the one on top first. They have no spread, and none is inset.
type TextShadows struct{ List []TextShadow }

// TextShadow is in the colour of the text unless it has one.
type TextShadow struct {
	Offset
	Blur  Length
	Color Opt[display.Color]
}

// Bidi says how the text of a box takes part in ordering the two directions, under the CSS model.
// The values are those of CSS's unicode-bidi.
type Bidi uint8

const (
	// UsualBidi orders the text of a Group with that around it, whatever its direction.
	UsualBidi Bidi = iota
	Embedded
	Isolated
	// Overridden sets every character in the box's direction.
	Overridden
	IsolatedAndOverridden
	// PlainText takes the direction from the first letter.
	PlainText
)

// ShowsEllipsis reports whether the lines that are too long for the box end with one.
func (b *Box) ShowsEllipsis() bool {
	return b.Ellipsis && b.Effects != nil && b.Effects.OverflowX != OverflowShown
}

// Quirks is how far the CSS model departs from the standard, as browsers do for pages without a modern doctype.
type Quirks uint8

const (
	NoQuirks Quirks = iota
	// LimitedQuirks lets a line be no taller than the text and the pictures in it.
	LimitedQuirks
	// FullQuirks also has the height of a cell include its padding and borders.
	FullQuirks
)
