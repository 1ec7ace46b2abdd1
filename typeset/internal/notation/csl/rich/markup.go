package rich

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxDepth is how deep the marks of a field may nest.
const MaxDepth = 100

// tags are the HTML that CSL-JSON allows in a field.
var tags = [...]struct {
	open, close string
	mark        Mark
}{
	{"<i>", "</i>", Italic},
	{"<b>", "</b>", Bold},
	{"<sup>", "</sup>", Superscript},
	{"<sub>", "</sub>", Subscript},
	{"<sc>", "</sc>", SmallCaps},
	{`<span style="font-variant:small-caps;">`, "</span>", SmallCaps},
	{`<span style="font-variant: small-caps;">`, "</span>", SmallCaps},
	{`<span class="nocase">`, "</span>", KeepCase},
	{`<span class="nodecor">`, "</span>", Plain},
}

// Parse reads a field of CSL-JSON, with its tags and quotation marks. What does not pair up stays text.
func Parse(field string) Text {
	if !strings.ContainsAny(field, `<"'“‘«`) {
		return Of(field)
	}
	field = frenchSpaces.Replace(field)
	var b Builder
	for at := 0; at < len(field); {
		at += b.readMarkup(field, at)
	}
	return b.Text()
}

var frenchSpaces = strings.NewReplacer("« ", "«\u202f", " »", "\u202f»")

// readMarkup takes a tag or a character, and returns its length.
func (b *Builder) readMarkup(field string, at int) int {
	rest := field[at:]
	if rest[0] == '<' {
		for _, tag := range tags {
			if strings.HasPrefix(rest, tag.open) {
				b.Begin(tag.mark, tag.open, tag.close)
				return len(tag.open)
			}
			if strings.HasPrefix(rest, tag.close) && b.Finish(tag.close) {
				return len(tag.close)
			}
		}
	}
	c, size := utf8.DecodeRuneInString(rest)
	next, _ := utf8.DecodeRuneInString(rest[size:])
	b.WriteQuoting(c, next)
	return size
}

// Builder makes a text of characters and marks, some of which may never be closed. The zero Builder is empty.
type Builder struct {
	pieces Text
	words  strings.Builder
	open   []openMark
	// last is the latest character, or 0 at the start and after an opening quotation mark.
	last rune
}

type openMark struct {
	index int
	// written is printed in the mark's place if it is never closed, and closer is what would close it.
	written, closer string
}

// Write adds characters as they are.
func (b *Builder) Write(words string) {
	if words != "" {
		b.words.WriteString(words)
		b.last, _ = utf8.DecodeLastRuneInString(words)
	}
}

// Last returns the latest character, or 0 for none.
func (b *Builder) Last() rune { return b.last }

// Add adds a finished text.
func (b *Builder) Add(text Text) {
	for _, piece := range text {
		if piece.Kind == Words {
			b.Write(piece.Text)
			continue
		}
		b.flush()
		b.pieces = append(b.pieces, piece)
		if !piece.IsMark() {
			b.last, _ = utf8.DecodeLastRuneInString(piece.Text)
		}
	}
}

// WriteQuoting adds a character, which may open or close a quotation. The next is utf8.RuneError at the end.
func (b *Builder) WriteQuoting(c, next rune) {
	if !strings.ContainsRune(`"'“”‘’`, c) {
		b.words.WriteRune(c)
		b.last = c
		return
	}
	startsWord := b.last == 0 || unicode.IsSpace(b.last) || strings.ContainsRune("([{/-–—", b.last)
	mayOpen := startsWord && next != utf8.RuneError && !unicode.IsSpace(next)
	mayClose := b.last != 0 && !unicode.IsSpace(b.last) && !unicode.IsLetter(next) && !unicode.IsDigit(next)
	closer := `"`
	unpaired := string(c)
	if c == '\'' || c == '‘' || c == '’' {
		closer = "'"
	}
	if c == '\'' {
		unpaired = "’"
	}
	switch {
	case mayClose && c != '“' && c != '‘' && b.Finish(closer):
	case mayOpen && c != '”' && c != '’':
		b.Begin(Quoted, unpaired, closer)
		b.last = 0
	default:
		b.Write(unpaired)
	}
}

// Begin opens a mark. If Finish is never called with its closer, what was written is printed in its place.
func (b *Builder) Begin(mark Mark, written, closer string) {
	if len(b.open) == MaxDepth {
		b.Write(written)
		return
	}
	b.flush()
	b.open = append(b.open, openMark{index: len(b.pieces), written: written, closer: closer})
	b.pieces = append(b.pieces, Piece{Kind: Open, Mark: mark})
}

// Finish closes the innermost mark that has a closer, and reports whether there was one.
// A tag gives up the quotations that are open within it, but nothing closes across a tag.
func (b *Builder) Finish(closer string) bool {
	for depth := len(b.open) - 1; depth >= 0; depth-- {
		mark := b.pieces[b.open[depth].index].Mark
		if b.open[depth].closer == closer {
			b.abandonFrom(depth + 1)
			b.open = b.open[:depth]
			b.flush()
			b.pieces = append(b.pieces, Piece{Kind: Close, Mark: mark})
			return true
		}
		if mark != Quoted {
			break
		}
	}
	return false
}

func (b *Builder) abandonFrom(depth int) {
	for _, open := range b.open[depth:] {
		b.pieces[open.index] = Piece{Text: open.written}
	}
	b.open = b.open[:depth]
}

func (b *Builder) flush() {
	if b.words.Len() > 0 {
		b.pieces = append(b.pieces, Piece{Text: b.words.String()})
		b.words.Reset()
	}
}

// Text returns all that has been added, or no text if that has no characters.
func (b *Builder) Text() Text {
	b.abandonFrom(0)
	b.flush()
	text := b.pieces.withoutEmptyWords()
	if !slices.ContainsFunc(text, func(p Piece) bool { return !p.IsMark() }) {
		return nil
	}
	return text
}
