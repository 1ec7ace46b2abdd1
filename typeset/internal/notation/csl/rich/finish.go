package rich

import (
	"slices"
	"strings"
)

// Quotes says how a language quotes.
type Quotes struct {
	Open, Close, InnerOpen, InnerClose string
	// TakePunctuation moves a comma or a stop that follows a quotation into it.
	TakePunctuation bool
}

// Finish makes a text ready to print. It mends the punctuation where pieces meet, writes the quotation marks,
// and turns italics within italics upright. The result has no Quoted, KeepCase or Plain.
func (t Text) Finish(quotes Quotes) Text {
	mended := slices.Grow(Text(nil), len(t))
	for _, piece := range t {
		if piece.IsWords() {
			mended, piece.Text = meet(mended, piece.Text, quotes.TakePunctuation)
		}
		if piece.IsMark() || piece.Text != "" || piece.Kind == Element {
			mended = append(mended, piece)
		}
	}
	return mended.resolveMarks(quotes)
}

// absorbers has, for each mark of punctuation, the characters after which it is left out.
func absorbers(c byte) string {
	switch c {
	case '.':
		return ".:;!?"
	case ':':
		return ":;!?"
	case ';', ',', '!', '?':
		return string(c)
	case ' ':
		return " "
	}
	return ""
}

// meet mends the place where some words follow a text. It returns the text, and what is left of the words.
func meet(text Text, words string, quotesTakePunctuation bool) (Text, string) {
	if words == "" || absorbers(words[0]) == "" || strings.HasPrefix(words, "...") {
		return text, words
	}
	last := len(text) - 1
	// closing is where the innermost of the quotations that have just ended closes.
	closing := -1
	for ; last >= 0 && text[last].IsMark(); last-- {
		if text[last].Mark == Quoted && text[last].Kind == Open {
			return text, words
		}
		if text[last].Mark == Quoted {
			closing = last
		}
	}
	c := words[0]
	if last < 0 || text[last].Text == "" || c == ' ' && closing >= 0 {
		return text, words
	}
	before := &text[last]
	// A delimiter such as ". " has met the comma of a part that was meant to follow something else.
	if (c == ',' || c == '.') && before.IsWords() && strings.HasSuffix(before.Text, ". ") {
		before.Text = strings.TrimSuffix(before.Text, " ")
	}
	final := before.Text[len(before.Text)-1]
	if strings.HasSuffix(before.Text, "\u00a0") {
		final = ' '
	}
	switch {
	case before.Kind != Math && strings.IndexByte(absorbers(c), final) >= 0:
		words = words[1:]
	case (c == '!' || c == '?') && (final == ':' || final == ';') && before.IsWords():
		before.Text = before.Text[:len(before.Text)-1]
	}
	rest := strings.TrimLeft(words, ".,!?")
	if closing < 0 || !quotesTakePunctuation || rest == words {
		return text, words
	}
	return slices.Insert(text, closing, Piece{Text: words[:len(words)-len(rest)]}), rest
}

// format has the mark that is in force for each of the ways in which type can vary.
type format [5]Mark

var normal = format{Upright, Regular, NormalCaps, NoUnderline, Baseline}

// axis returns the index in a format of a mark that is one.
func (m Mark) axis() int {
	return slices.IndexFunc(normal[:], func(undoing Mark) bool { return m <= undoing })
}

// resolveMarks leaves only those formats that change something.
func (t Text) resolveMarks(quotes Quotes) Text {
	type level struct {
		format format
		quoted int
		ending Text
	}
	resolved := slices.Grow(Text(nil), len(t))
	levels := []level{{format: normal}}
	for _, piece := range t {
		outer := levels[len(levels)-1]
		switch piece.Kind {
		case Close:
			resolved = append(resolved, outer.ending...)
			levels = levels[:len(levels)-1]
		case Open:
			inner := level{format: outer.format.with(piece.Mark), quoted: outer.quoted}
			for axis, mark := range inner.format {
				if mark != outer.format[axis] {
					resolved = append(resolved, Piece{Kind: Open, Mark: mark})
					inner.ending = slices.Insert(inner.ending, 0, Piece{Kind: Close, Mark: mark})
				}
			}
			switch {
			case piece.Mark == Quoted:
				opening, closing := quotes.at(outer.quoted)
				resolved = append(resolved, Of(opening)...)
				inner.ending = Of(closing)
				inner.quoted++
			case piece.Mark == Code || piece.Mark >= Link:
				resolved = append(resolved, piece)
				inner.ending = Text{{Kind: Close, Mark: piece.Mark}}
			}
			levels = append(levels, inner)
		default:
			resolved = append(resolved, piece)
		}
	}
	return resolved
}

func (f format) with(mark Mark) format {
	if mark == Plain {
		return normal
	}
	if mark > Baseline {
		return f
	}
	axis := mark.axis()
	alternates := mark == Italic || mark == Bold || mark == SmallCaps
	if alternates && f[axis] == mark {
		mark = normal[axis]
	}
	f[axis] = mark
	return f
}

func (q Quotes) at(depth int) (opening, closing string) {
	if depth%2 == 1 {
		return q.InnerOpen, q.InnerClose
	}
	return q.Open, q.Close
}
