package display

import (
	"errors"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// ErrMisplaced is the cause of every fault of text that lies over other text or runs off the paper.
var ErrMisplaced = errors.New("misplaced text")

// Detail is how much of the content a list asks its painters for.
type Detail uint8

const (
	// Everything is what an output shows.
	Everything Detail = iota
	// PassagesOnly asks for a Passage in place of each piece of text. That is many times quicker than placing glyphs.
	PassagesOnly
	// OwnGlyphs asks the Text of a passage for its glyphs. It leaves out what is allowed to overlap, and the boxes and
	// drawings within it, which have passages of their own.
	OwnGlyphs
	// WordsOnly asks for a Word in place of each word, picture and formula.
	WordsOnly
)

// Passage is text that was set in one piece: a line, a line of a formula, or the lettering of an SVG.
// Its glyphs may overlap each other by design.
type Passage struct {
	// Bounds holds the em squares of its glyphs, and may be larger.
	Bounds Rect
	// Text is to be drawn at At.
	Text Text
	At   Point
	// Whole is nil, or else is shared by the passages that are parts of one thing, and so may overlap each other.
	Whole *diag.Pos
	// PlacedBy is the line of the layout that put it at a position of its own choosing, if one did.
	PlacedBy diag.Pos
	// IsStyled says that CSS has placed it, which may lay text over other text on purpose.
	IsStyled bool
	// OpsBefore counts the operations that came before it, which tells the groups that it lies in.
	OpsBefore int
}

// Text is what a passage stands for.
type Text interface {
	Draw(list *List, x, y Pt)
	// Pos returns where it comes from in the document or the layout.
	Pos() diag.Pos
}

// AddPassage records where some text is.
func (l *List) AddPassage(p Passage) {
	p.OpsBefore = len(l.Ops)
	l.Passages = append(l.Passages, p)
}

// Attribute says which line of the layout placed the passages that paint adds, except those that have a nearer one.
func (l *List) Attribute(placedBy diag.Pos, paint func()) {
	first := len(l.Passages)
	paint()
	for i := first; i < len(l.Passages); i++ {
		if p := &l.Passages[i]; !p.PlacedBy.IsValid() {
			p.PlacedBy = placedBy
		}
	}
}
