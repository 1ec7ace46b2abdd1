package fonts

import (
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// Word is shaped text. It is shared, so neither it nor its slices may be changed.
type Word struct {
	Text string
	// Runs go from left to right as they are drawn. Text that is all invisible has none.
	Runs    []Run
	Advance Em

	// flaws is nil for the usual word.
	flaws *flaws
	// onlyRun backs Runs for the usual word, to keep it close in memory.
	onlyRun [1]Run
}

type flaws struct {
	missing  []Missing
	mismatch string
}

// Missing lists the characters that no font has. Glyph 0 holds the place of each.
func (w *Word) Missing() []Missing {
	if w.flaws == nil {
		return nil
	}
	return w.flaws.missing
}

// Mismatch is a warning for the user if characters do not have the forms that the language or the text asks for.
func (w *Word) Mismatch() string {
	if w.flaws == nil {
		return ""
	}
	return w.flaws.mismatch
}

func (w *Word) addMissing(offset int, char rune) {
	w.flaws = &flaws{append(w.Missing(), Missing{offset, char}), w.Mismatch()}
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
		fault := diag.Errorf(pos, "the control character %U cannot be printed", m.Char)
		// Old web pages write &#150; for a dash, and text that was decoded as Latin-1 has the same fault.
		if meant := charmap.Windows1252.DecodeByte(byte(m.Char)); unicode.IsGraphic(meant) && meant != utf8.RuneError {
			hint := fmt.Sprintf("in Windows-1252 that number is %q, so write that character or &#%d;", meant, meant)
			return fault.WithHint(hint)
		}
		return fault.WithHint("remove it")
	}
	if unicode.Is(unicode.Co, m.Char) {
		return diag.Errorf(pos, "no font has the character %U, which is for private use", m.Char).
			WithHint("name the font that it was meant for")
	}
	return diag.Errorf(pos, "no font has the character %#U", m.Char).
		WithHint("install a font that has it, or name that font's folder with --font-path")
}
