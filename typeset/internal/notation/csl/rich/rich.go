// Package rich holds the text of citations: words with marks for italics, quotations, links and the like.
// It changes their case and mends their punctuation, and knows nothing of styles or of pages.
//
// A text is a flat list, in which a mark is a pair of pieces that open and close it. That way whatever looks at
// neighbouring characters needs no walk through a tree.
package rich

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Kind says what a piece is.
type Kind uint8

const (
	// Words are ordinary text.
	Words Kind = iota
	// Term is words from a locale, which get a capital where they begin a sentence.
	Term
	// Verbatim is an address or the like, of which no character may change.
	Verbatim
	// Math is a formula in TeX.
	Math
	// Element is a node of the document, which its own rules will set. Its text is only for comparing.
	Element
	// Unknown is a command of TeX that could not be read. It is a fault only if it comes to be printed.
	Unknown
	// Open begins a mark.
	Open
	// Close ends the innermost mark.
	Close
)

// Mark says how some pieces are set.
type Mark uint8

// The marks from Italic to Baseline are formats, each of which has one that undoes it.
const (
	Italic Mark = iota
	Oblique
	Upright
	Bold
	Light
	Regular
	SmallCaps
	NormalCaps
	Underline
	NoUnderline
	Superscript
	Subscript
	Baseline
	Code
	Quoted
	// KeepCase protects words from changes of case.
	KeepCase
	// Plain also undoes the formats around it.
	Plain
	// Link leads to the address that is its piece's text.
	Link
	// Cited leads to the entry whose key is its piece's text.
	Cited
	// FirstNote is the number of the note that first cites the key that is its piece's text.
	FirstNote
	Block
	LeftMargin
	RightInline
	Indent
)

// Piece is some characters, or either end of a mark.
type Piece struct {
	Kind Kind
	Mark Mark
	Text string
	// Pos is where Math or Unknown was written.
	Pos diag.Pos
	// Node is that of an Element.
	Node *xmlsrc.Node
}

// IsMark reports whether the piece opens or closes a mark, and so has no characters.
func (p Piece) IsMark() bool { return p.Kind == Open || p.Kind == Close }

// IsWords reports whether the piece's characters may be changed.
func (p Piece) IsWords() bool { return p.Kind == Words || p.Kind == Term }

// Text is a list of pieces whose marks nest. No function changes one in place, so texts can share pieces.
type Text []Piece

// Of returns some characters as they are, or no text for none.
func Of(words string) Text { return OfKind(Words, words) }

// OfKind is Of for any kind that has characters.
func OfKind(kind Kind, text string) Text {
	if text == "" {
		return nil
	}
	return Text{{Kind: kind, Text: text}}
}

// Marked returns the text within a mark. No text stays none.
func (t Text) Marked(mark Mark) Text { return t.Linked(mark, "") }

// Linked is Marked for a mark that leads somewhere.
func (t Text) Linked(mark Mark, target string) Text {
	if len(t) == 0 {
		return nil
	}
	return slices.Concat(Text{{Kind: Open, Mark: mark, Text: target}}, t, Text{{Kind: Close, Mark: mark}})
}

// AsLink makes the text lead to an address of the web. With any other address it stays as it is.
func (t Text) AsLink(address string) Text {
	if strings.HasPrefix(address, "www.") {
		address = "https://" + address
	}
	if scheme, _, _ := strings.Cut(address, "://"); scheme != "http" && scheme != "https" && scheme != "ftp" {
		return t
	}
	return t.Linked(Link, address)
}

// Between returns the text with a prefix and a suffix. No text stays none.
func (t Text) Between(prefix, suffix string) Text {
	if len(t) == 0 || prefix == "" && suffix == "" {
		return t
	}
	return slices.Concat(Of(prefix), t, Of(suffix))
}

// Join puts a delimiter between those texts that are not empty.
func Join(delimiter string, texts ...Text) Text {
	var last Text
	count, size := 0, 0
	for _, text := range texts {
		if len(text) > 0 {
			last = text
			count++
			size += len(text)
		}
	}
	if count <= 1 {
		return slices.Clip(last)
	}
	if delimiter != "" {
		size += count - 1
	}
	joined := make(Text, 0, size)
	for _, text := range texts {
		if len(text) > 0 && len(joined) > 0 && delimiter != "" {
			joined = append(joined, Piece{Text: delimiter})
		}
		joined = append(joined, text...)
	}
	return joined
}

// String returns the characters without their marks.
func (t Text) String() string {
	if len(t) == 1 {
		return t[0].Text
	}
	var all strings.Builder
	for _, piece := range t {
		if !piece.IsMark() {
			all.WriteString(piece.Text)
		}
	}
	return all.String()
}

// IsPlain reports whether the text is words without marks.
func (t Text) IsPlain() bool {
	return !slices.ContainsFunc(t, func(p Piece) bool { return !p.IsWords() })
}

// Replace returns the text with each run of words changed.
func (t Text) Replace(change func(string) string) Text {
	changed := slices.Clone(t)
	for i, piece := range changed {
		if piece.IsWords() {
			changed[i].Text = change(piece.Text)
		}
	}
	return changed
}

// TrimSpace returns the text without the spaces at its ends, outside any mark.
func (t Text) TrimSpace() Text {
	if len(t) == 0 {
		return nil
	}
	trimmed := slices.Clone(t)
	if first := &trimmed[0]; first.IsWords() {
		first.Text = strings.TrimLeft(first.Text, " ")
	}
	if last := &trimmed[len(t)-1]; last.IsWords() {
		last.Text = strings.TrimRight(last.Text, " ")
	}
	return trimmed.withoutEmptyWords()
}

func (t Text) withoutEmptyWords() Text {
	return slices.DeleteFunc(t, func(p Piece) bool { return p.IsWords() && p.Text == "" })
}

// End returns the index of the piece that closes the mark which opens at an index.
func (t Text) End(open int) int {
	depth := 0
	for i := open; i < len(t); i++ {
		switch t[i].Kind {
		case Open:
			depth++
		case Close:
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(t) - 1
}
