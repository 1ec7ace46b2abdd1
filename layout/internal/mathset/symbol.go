package mathset

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// roundhandSelector is Unicode's variation selector for the roundhand form of a script capital.
const roundhandSelector = '\ufe01'

// lookUp returns nil if the math font lacks the character.
func (s *Setter) lookUp(form fonts.MathForm) *fonts.MathGlyph {
	g, err := s.font.Char(form)
	s.must(err)
	return g
}

// glyph returns a box whose width includes the overhang of a slanted letter.
func (s *Setter) glyph(g *fonts.MathGlyph, text string, c context) *box {
	b := s.newBox()
	b.extent = extent{c.em(g.Advance), max(c.em(g.Ink.Top), 0), max(-c.em(g.Ink.Bottom), 0)}
	b.mark = mark{kind: glyphMark, glyph: g.ID, size: float32(c.size), color: c.color, text: text}
	if b.italic = c.em(g.Italic); !g.Extended {
		b.width += b.italic
		b.core, b.coreSize = g, c.size
	}
	return b
}

func (s *Setter) symbol(n *formula.Symbol, c context) (b *box) {
	first, size := utf8.DecodeRuneInString(n.Text)
	switch {
	case size == 0 || size < len(n.Text):
		b = s.name(n, c)
	case n.Large:
		b = s.large(first, c)
	default:
		b = s.char(n.Text, n.Alphabet, c)
	}
	b.left, b.right = n.Class, n.Class
	return b
}

// char sets one character. An italic letter is extracted as the plain one, which is what people search for.
func (s *Setter) char(text string, alphabet formula.Alphabet, c context) *box {
	plain, _ := utf8.DecodeRuneInString(text)
	form := fonts.MathForm{Char: alphabet.Letter(plain), Level: c.level(), Dotless: c.dotless}
	if alphabet == formula.Roundhand {
		form.Selector = roundhandSelector
	}
	g := s.lookUp(form)
	if alphabet != formula.Italic && form.Char != plain {
		text = string(form.Char)
	}
	if g == nil {
		return s.words(text, look{italic: alphabet == formula.Italic}, c)
	}
	return s.glyph(g, text, c)
}

// name sets characters closely, as in sin or 3.14. A combining mark is centred on the character before.
func (s *Setter) name(n *formula.Symbol, c context) *box {
	b := s.newBox()
	var x, previous Pt
	for i, char := range n.Text {
		_, size := utf8.DecodeRuneInString(n.Text[i:])
		letter := s.char(n.Text[i:i+size], n.Alphabet, c)
		if g := letter.core; g != nil && g.Advance == 0 && unicode.IsMark(char) {
			b.add(letter, (previous+x-c.em(g.Ink.Left+g.Ink.Right))/2, 0)
			continue
		}
		b.add(letter, x, 0)
		b.width, b.italic = x+letter.width, letter.italic
		previous, x = x, x+letter.width-letter.italic
	}
	return b
}

// large sets an operator such as a sum.
func (s *Setter) large(char rune, c context) *box {
	g := s.lookUp(fonts.MathForm{Char: char})
	if g == nil {
		return s.words(string(char), look{}, c)
	}
	if sizes := g.Taller.Sizes; c.isDisplay() && len(sizes) > 1 {
		// Some fonts ask for less than their text size.
		g = s.sized(atLeast(sizes[1:], s.font.DisplayOperatorMinHeight))
	}
	b := s.glyph(g, string(char), c)
	b.width = c.em(g.Advance)
	return s.onAxis(b, c)
}

// look is how words differ from the text round the formula.
type look struct {
	family       string
	bold, italic bool
}

func (s *Setter) styleFor(l look) *style.Computed {
	own := s.faces[l]
	if own == nil {
		own = &content.Style{
			Font:   content.Opt[string]{Value: l.family, IsSet: l.family != ""},
			Weight: content.Opt[int]{Value: int(fonts.Bold), IsSet: l.bold},
			Slant:  content.Opt[content.Slant]{Value: content.Italic, IsSet: l.italic},
		}
		s.faces[l] = own
	}
	return s.composer.Style(s.text, own, s.pos)
}

// words sets text in a text font.
func (s *Setter) words(text string, l look, c context) *box {
	own := s.styleFor(l)
	shaped, err := own.Shaper.Shape(text)
	s.must(err)
	b := s.newBox()
	b.width = c.em(shaped.Advance)
	b.mark = mark{kind: wordMark, size: float32(c.size), color: c.color, word: &word{shaped, own}}
	for _, run := range shaped.Runs {
		for _, g := range run.Glyphs {
			ink, err := run.Face.Ink(g.ID)
			s.must(err)
			b.height, b.depth = max(b.height, c.em(ink.Top+g.YOffset)), max(b.depth, -c.em(ink.Bottom+g.YOffset))
		}
	}
	for _, missing := range shaped.Missing {
		s.report(frame.Fault{Diagnostic: missing.Diagnostic(s.pos), Once: true})
	}
	return b
}

func (s *Setter) report(fault frame.Fault) {
	const mostFaults = 20
	same := func(e frame.Event) bool { return e.Insert.(frame.Fault).Message == fault.Message }
	if len(s.faults) < mostFaults && !slices.ContainsFunc(s.faults, same) {
		s.faults = append(s.faults, frame.Event{Insert: fault})
	}
}
