// Package mathset sets formulas. It follows Appendix G of The TeXbook, with the measurements of an
// OpenType MATH table in place of TeX's font parameters. It knows nothing of notations or pages.
//
// A formula is first built as a tree of boxes (box.go). Setter.node hands each kind of node to the file of its name,
// and a row of them is spaced as a list of atoms (row.go). The outermost row is then divided into segments, at the
// points where it may break, and each is flattened into a picture. In a line of text the segments become pieces
// (inline.go); in a display they are gathered into lines (display.go).
package mathset

import (
	"errors"
	"sync"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Pt is a length in points.
type Pt = frame.Pt

// Setter sets the formulas of one document, on its goroutine.
type Setter struct {
	composer galley.Composer
	// faces has the style for each look of text, and inlines and displays what has been set already.
	faces    map[formula.Look]*content.Style
	inlines  map[occurrence][]Piece
	displays map[occurrence]*displayLayout

	// helpers has the idle setters for displays that have waited. isHelper is true of those.
	helpers  sync.Pool
	isHelper bool

	// recent is a hash table of glyphs, in which a later one displaces an earlier. Its size is a prime.
	recent [509]recentGlyph

	// The formula in hand.
	text   *style.Computed
	font   *fonts.Math
	pos    diag.Pos
	insets []content.Node
	faults []frame.Event
	// depth is how deep the node in hand is, and boxCount how many boxes have been made.
	depth, boxCount int

	// Scratch memory. atoms holds those of the open rows, the innermost last.
	atoms []atom
	boxes []box
	marks []mark
}

// occurrence is a formula in a style. It is set once, however often the document is composed.
type occurrence struct {
	node  *content.Formula
	style *style.Computed
}

// NewSetter returns a setter that takes its styles from composer.
func NewSetter(composer galley.Composer) *Setter {
	return &Setter{
		composer: composer, faces: map[formula.Look]*content.Style{},
		inlines: map[occurrence][]Piece{}, displays: map[occurrence]*displayLayout{},
	}
}

// begin prepares for a formula, and returns the context of its root.
func (s *Setter) begin(n *content.Formula, text *style.Computed, root formula.Style) context {
	s.composer.Job().Check()
	isNewStyle := text != s.text
	s.text = text
	s.pos = n.Pos
	s.insets = n.Insets
	s.faults = nil
	s.boxes = s.boxes[:0]
	s.depth, s.boxCount = 0, 0
	if isNewStyle {
		upright := formula.Look{Family: text.MathFamily, Bold: formula.Off, Italic: formula.Off}
		var err error
		s.font, err = s.styleFor(upright).Font.Face.Math()
		s.abortOn(err)
	}
	return context{font: s.font, color: text.Color, textSize: text.Size, outerSize: text.Size}.in(root)
}

// abortOn ends the document if a font cannot be used.
func (s *Setter) abortOn(err error) {
	if err == nil {
		return
	}
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		err = diag.Errorf(s.pos, "%s", d.Message).WithHint(d.Hint)
	}
	s.composer.Job().Abort(err)
}

// context is what a part of a formula inherits.
type context struct {
	font *fonts.Math
	// outerSize is that of the text round the formula. textSize is the same unless a Styled has scaled
	// it, and size is textSize as the style scales it.
	size, textSize, outerSize Pt
	color                     display.Color
	style                     formula.Style
	// cramped keeps superscripts low, under a bar.
	cramped bool
	// dotless is for the letter under an accent.
	dotless bool
}

// in returns the context in another style, at the size of that.
func (c context) in(style formula.Style) context {
	c.style = min(style, formula.ScriptScriptStyle)
	c.size = c.textSize
	switch c.style {
	case formula.ScriptStyle:
		c.size *= Pt(c.font.ScriptScale)
	case formula.ScriptScriptStyle:
		c.size *= Pt(c.font.ScriptScriptScale)
	}
	return c
}

func (c context) styled(n *formula.Styled) context {
	if n.Color != nil {
		c.color = *n.Color
	}
	if n.Scale != 0 {
		c.textSize = Pt(n.Scale) * c.outerSize
	}
	if n.Style != formula.Inherited {
		c.cramped = false
		return c.in(n.Style)
	}
	return c.in(c.style)
}

// script returns the context of a subscript or a superscript.
func (c context) script() context { return c.in(max(c.style+1, formula.ScriptStyle)) }

func (c context) cramp() context {
	c.cramped = true
	return c
}

func (c context) isDisplay() bool { return c.style == formula.DisplayStyle }

// level counts how many scripts deep the style is.
func (c context) level() uint8 { return uint8(max(c.style, formula.TextStyle) - formula.TextStyle) }

func (c context) em(length fonts.Em) Pt { return Pt(length) * c.size }

// get returns one of the font's constants in points.
func (c context) get(name fonts.MathConstant) Pt { return c.em(c.font.Constants[name]) }

// either returns the second constant in a display, and otherwise the first.
func (c context) either(inText, inDisplay fonts.MathConstant) Pt {
	if c.isDisplay() {
		return c.get(inDisplay)
	}
	return c.get(inText)
}

func (c context) length(l formula.Length) Pt { return Pt(l.Pt) + Pt(l.Em)*c.size }

// deepestFormula is beyond what the parsers make, and stops a formula that contains itself.
const deepestFormula = 4000

func (s *Setter) descend() {
	s.depth++
	if s.depth > deepestFormula {
		s.abortOn(diag.Errorf(s.pos, "the formula is nested more than %d deep", deepestFormula))
	}
}

// node sets any node as one box.
func (s *Setter) node(node formula.Node, c context) (b *box) {
	s.descend()
	switch n := node.(type) {
	case *formula.Symbol:
		b = s.symbol(n, c)
	case *formula.Text:
		b = s.words(n.Text, n.Look, c)
	case *formula.Inset:
		b = s.inset(n, c)
	case *formula.Atom:
		b = s.node(n.Body, c)
		b.left, b.right = n.Class, n.Class
	case *formula.Scripts:
		b = s.scripts(n, c)
	case *formula.Fraction:
		b = s.fraction(n, c)
	case *formula.Radical:
		b = s.radical(n, c)
	case *formula.Accent:
		b = s.accent(n, c)
	case *formula.Padded:
		b = s.padded(n, c)
	case *formula.Enclosed:
		b = s.enclosed(n, c)
	case *formula.Rule:
		b = s.rule(c.length(n.Width), c.length(n.Height), c.color)
	case *formula.Table:
		b = s.stackRows(s.rows(n, c), c)
	default:
		b = s.row(node, c)
	}
	s.depth--
	return b
}
