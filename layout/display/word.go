package display

import "github.com/kitty-typeset/kitty/internal/diag"

// Word is a word on a page, or the part of one that a line holds. Without Text it is a picture or a formula.
type Word struct {
	Bounds Rect
	Text   string
	// From is where the whole text begins that the word is a part of. IsFirst says that no part comes before it.
	From    diag.Pos
	IsFirst bool
	// IsVertical says that its line runs down the page.
	IsVertical bool
	// OpsBefore is as in a Passage.
	OpsBefore int
}

// AddWord records where a word is, if the list asks for that. The words of one text must come in its order.
func (l *List) AddWord(w Word) {
	if l.Detail == WordsOnly {
		w.OpsBefore = len(l.Ops)
		l.Words = append(l.Words, w)
	}
}
