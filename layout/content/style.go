package content

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Style holds the inherited properties. What is unset comes from the enclosing node. Ems are those
// of the node that uses a length, except in Size, where they are the enclosing node's.
type Style struct {
	// Font is family names separated by commas, in order of preference. The default is "serif".
	Font Opt[string]
	// Faces, unless it is nil, has those that the document has declared for itself.
	Faces *fonts.Declared
	// MathFont is the family for formulas, which needs an OpenType MATH table. The default is "math".
	MathFont Opt[string]
	// Size defaults to 10pt. A percentage is of the inherited size.
	Size Opt[Length]
	// Weight runs from 100 to 900; 400 is regular and 700 bold.
	Weight Opt[int]
	Slant  Opt[Slant]
	// Stretch chooses among the widths of a family, from -4 for the most condensed to 4.
	Stretch Opt[int]
	// Features is OpenType features separated by commas, such as "smcp, onum, -liga".
	Features Opt[string]
	// Variants are more features, in groups that are inherited each by itself. Each feature has a space
	// before it. Features overrides them.
	Variants      [VariantCount]Opt[string]
	LetterSpacing Opt[Length]
	Color         Opt[display.Color]
	// Highlight is painted behind the text.
	Highlight Opt[display.Color]
	Underline Opt[bool]
	Strike    Opt[bool]
	// Script makes text smaller and raises or lowers it, and leaves the line's height alone.
	Script Opt[Script]
	// Overlap says that the text is meant to lie over or under other text, or off the paper, as a watermark may.
	Overlap Opt[bool]
	// Invisible content keeps its room and shows nothing, except for what is made visible again within it.
	Invisible Opt[bool]
	// Raise moves the baseline up, on top of any enclosing Raise.
	Raise Opt[Length]
	// Lang is a BCP 47 tag, by default "en". A language without patterns is not hyphenated.
	Lang Opt[string]
	// AssumedLang stands in for Lang where that is not set. A block whose text is clearly in another script overrules it.
	AssumedLang Opt[string]
	// Hyphenate is off by default. Soft hyphens work either way.
	Hyphenate Opt[bool]
	// Hyphenation is exceptions to the patterns, between spaces, each with a hyphen wherever it may break.
	Hyphenation Opt[string]
	// RightToLeft follows Lang unless the same Style sets it. It mirrors layout: Left is then the side where lines start.
	RightToLeft Opt[bool]
	// Stance matters in vertical text only.
	Stance   Opt[Stance]
	Emphasis Opt[Emphasis]
	// LooseBreaks lets a line start with a small kana, a long vowel mark or an iteration mark.
	LooseBreaks Opt[bool]
	WhiteSpace  Opt[WhiteSpace]
	// TabSize is the distance between tab stops of preformatted text, in spaces; 8 by default.
	TabSize Opt[int]

	// Leading is the distance between baselines, by default 1.2em. A percentage is of the size.
	// An absolute leading grows and shrinks in proportion when a descendant changes the size.
	// Under the CSS model only one in ems does, and the default is the font's.
	Leading Opt[Length]
	Align   Opt[Align]
	// AlignLast places the last line, and one before a LineBreak. Setting Align alone unsets it.
	AlignLast Opt[Align]
	// Protrude lets the light edges of justified lines stand a little into the margins, so that those look straight.
	Protrude Opt[bool]
	// HangPunctuation lets an ideographic comma or full stop stand wholly beyond the end of a line.
	HangPunctuation Opt[bool]
	// Expand is the share by which justification may widen or narrow letters, or ExpandLoose.
	Expand Opt[float32]
	// Indent moves the first line of a Block with display.RoleParagraph that directly follows another,
	// or of every such block if IndentFirst is set.
	Indent      Opt[Length]
	IndentFirst Opt[bool]
	// Hang moves every line but the first.
	Hang Opt[Length]
	// WrapMark draws an arrow, in the room that Hang leaves, before each line that continues one that was too long.
	WrapMark Opt[bool]
	// IsUnnumbered leaves lines out of the count of Master.LineNumber.
	IsUnnumbered Opt[bool]
	// Orphans and Widows are the fewest lines of a paragraph at the foot and at the head of a
	// page. Both default to 2.
	Orphans, Widows Opt[int]

	// CSSModel lays blocks, lines and tables out by the rules of CSS, where those differ from the engine's own.
	CSSModel Opt[bool]

	// HasNormalLeading takes the place of Leading, and under the CSS model lets each font choose.
	HasNormalLeading bool
	// HasUsualAlignLast unsets AlignLast.
	HasUsualAlignLast bool
	// AlignsBlocks makes Align place narrow blocks and tables too, as HTML's center element does.
	AlignsBlocks bool
	Quirks       Opt[Quirks]
	WordBreak    Opt[WordBreak]
	LongWords    Opt[LongWords]
	Wrapping     Opt[Wrapping]
	// IgnoresSoftHyphens keeps lines from breaking at them.
	IgnoresSoftHyphens Opt[bool]
	Case               Opt[Case]
	// WordSpacing is added to each space.
	WordSpacing Opt[Length]
	// Rule is not inherited, but runs along all the text in the node, besides any rules of the nodes around it.
	Rule TextRule
	// UnderlineOffset is the distance of a Rule from the baseline. Its own value is unset for the usual one.
	UnderlineOffset Opt[Opt[Length]]
	// Shadows is nil for none.
	Shadows Opt[*TextShadows]
	// MarkerInside starts the first line of a Block with its Marker, under the CSS model.
	MarkerInside Opt[bool]

	// These are for tables under the CSS model. BorderSpacing and HidesEmptyCells count unless borders collapse.
	CollapsesBorders, HidesEmptyCells, CaptionBelow Opt[bool]
	BorderSpacing                                   Opt[Offset]
}

// Variant is a group of OpenType features.
type Variant uint8

const (
	Capitals Variant = iota
	Figures
	Ligatures
	EastAsianForms
	Positions
	Kerning
	VariantCount
)

// Slant chooses between upright and italic.
type Slant uint8

const (
	Upright Slant = iota
	Italic
	// Contrasting is italic within upright text and upright within italic, as emphasis is.
	Contrasting
)

// ExpandLoose widens letters a trifle, and only in lines whose spaces would otherwise be too wide.
const ExpandLoose = -1

// Stance is how characters stand in a vertical line.
type Stance uint8

const (
	// Usual stands East Asian characters upright, and lone capitals and numbers of one or two digits among them.
	Usual Stance = iota
	Standing
	Sideways
	// Together sets text across the line in the room of one character: tate-chu-yoko.
	Together
)

// Emphasis is the mark that stands beside each character of stressed East Asian text.
type Emphasis uint8

const (
	NoEmphasis Emphasis = iota
	// UsualEmphasis is a dot, or in vertical Japanese a sesame, and leaves Western words unmarked.
	UsualEmphasis
	Dot
	Sesame
	Circle
)

// Script is a position relative to the baseline.
type Script uint8

const (
	OnBaseline Script = iota
	Superscript
	Subscript
)

// WhiteSpace says what spaces and line ends in a Text mean.
type WhiteSpace uint8

const (
	// Collapse makes one space of each stretch of white space, and none at a line's ends.
	Collapse WhiteSpace = iota
	// Preserve keeps spaces, tabs and line ends. A line that is too long still wraps.
	Preserve
	// PreserveLines keeps line ends and collapses the rest, as verse and addresses need.
	PreserveLines
	// NoWrap collapses, and breaks only where the text would otherwise leave the measure.
	// Under the CSS model it does not break there either.
	NoWrap
	// Unwrapped is to Preserve what NoWrap is to Collapse.
	Unwrapped
)

// Align places lines in their measure, or a narrow box in its container.
type Align uint8

const (
	Left Align = iota
	Center
	Right
	// Justify stretches every line but the last to the full measure.
	Justify
	// PageLeft and PageRight are for Style alone. Unlike Left and Right, they are the same in either direction.
	PageLeft
	PageRight
	// CenterUnlessAligned is Center where Left would be inherited, as the heading of a column has it.
	CenterUnlessAligned
)

// Mirrored exchanges Left and Right.
func (a Align) Mirrored() Align { return [...]Align{Right, Center, Left, Justify}[a] }

// VAlign places something in a height greater than its own.
type VAlign uint8

const (
	// Baseline lines up first baselines. Where there is none to match, it is Top.
	Baseline VAlign = iota
	Top
	Middle
	Bottom
	// The rest are for lines under the CSS model, and are Baseline elsewhere. The first two line an edge up with that
	// of the text around.
	TextTop
	TextBottom
	Raised
	Lowered
)
