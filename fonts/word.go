package fonts

import (
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Word is shaped text. It is shared, so neither it nor its slices may be changed.
type Word struct {
	Text    string
	Advance Em
	// Runs go from left to right as they are drawn. Text that is all invisible has none.
	Runs []Run
	// Missing lists the characters that no font has. Glyph 0 holds the place of each.
	Missing []Missing
	// Mismatch is a warning for the user if characters do not have the forms that the language or the text asks for.
	Mismatch string

	// onlyRun backs Runs for the usual word, to keep it beside Advance in memory.
	onlyRun [1]Run
}

// Run is glyphs of one face and direction, from left to right.
type Run struct {
	Face   *Face
	Glyphs []Glyph
	// Start and End are the bytes of the word's text that the run stands for.
	Start, End  int
	Advance     Em
	RightToLeft bool
	// Small glyphs are drawn at the size SmallCapital, which their positions allow for already.
	Small bool
	// Joins is true of scripts whose letters are linked, and so cannot be spaced.
	Joins bool
	Form
}

// Glyph is a glyph with its position.
type Glyph struct {
	ID GlyphID
	// UnsafeToBreak says that the text on either side of this cluster's start would shape differently alone.
	UnsafeToBreak bool
	// Cluster is the offset in the word's text of the characters that the glyph stands for. Neighbours with the same
	// offset stand for them together, and they end where the next greater offset, or the run, does.
	Cluster uint32
	// Advance moves the pen, with kerning. XOffset and YOffset move only the glyph.
	Advance, XOffset, YOffset Em
}

// Missing is a character that no font has, at a byte offset in the word's text.
type Missing struct {
	Offset int
	Char   rune
}

// Diagnostic returns the error for the user, given where the character is in the source.
func (m Missing) Diagnostic(pos diag.Pos) *diag.Diagnostic {
	if unicode.IsControl(m.Char) {
		return diag.Errorf(pos, "the control character %U cannot be printed", m.Char).WithHint("remove it")
	}
	return diag.Errorf(pos, "no font has the character %#U", m.Char).
		WithHint("install a font that has it, or name that font's folder with --font-path")
}
