package mathset

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// lookUp returns nil if the math font lacks the character.
func (s *Setter) lookUp(form fonts.MathForm) *fonts.MathGlyph {
	known := &s.recent[(int(form.Char)*3+int(form.Level))%len(s.recent)]
	if known.form != form || known.font != s.font {
		g, err := s.font.Char(form)
		s.abortOn(err)
		*known = recentGlyph{s.font, form, g}
	}
	return known.glyph
}

// recentGlyph saves asking the font, which takes a lock.
type recentGlyph struct {
	font  *fonts.Math
	form  fonts.MathForm
	glyph *fonts.MathGlyph
}

// glyph returns a box whose width includes the overhang of a slanted letter.
func (s *Setter) glyph(g *fonts.MathGlyph, text string, c context) *box {
	b := s.newBox()
	b.extent = extent{c.em(g.Advance), max(c.em(g.Ink.Top), 0), max(-c.em(g.Ink.Bottom), 0)}
	b.mark = mark{kind: glyphMark, glyph: g.ID, size: float32(c.size), color: c.color, text: text}
	b.italic = c.em(g.Italic)
	if !g.Extended {
		b.width += b.italic
		b.core, b.coreSize = g, c.size
	}
	return b
}

func (s *Setter) symbol(n *formula.Symbol, c context) (b *box) {
	first, size := utf8.DecodeRuneInString(n.Text)
	switch {
	case size < len(n.Text) && n.Alphabet == formula.Italic && unicode.IsLetter(first) &&
		!strings.ContainsFunc(n.Text, unicode.IsMark):
		// The math font's italic letters are spaced as a product, not as a word.
		b = s.words(n.Text, lookOf(n.Alphabet), c)
	case size == 0 || size < len(n.Text):
		b = s.operatorName(n, c)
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
		form.Selector = fonts.RoundhandSelector
	}
	g := s.lookUp(form)
	if alphabet != formula.Italic && form.Char != plain {
		text = string(form.Char)
	}
	if g == nil {
		return s.words(string(plain), lookOf(alphabet), c)
	}
	// Some fonts mark even a plain bracket as tall.
	b := s.glyph(g, text, c)
	b.core, b.coreSize = g, c.size
	return b
}

// lookOf returns the text font that is nearest to an alphabet.
func lookOf(alphabet formula.Alphabet) formula.Look {
	l := formula.Look{Italic: formula.Off}
	if alphabet == formula.Italic || alphabet == formula.BoldItalic {
		l.Italic = formula.On
	}
	if alphabet == formula.Bold || alphabet == formula.BoldItalic {
		l.Bold = formula.On
	}
	return l
}

// operatorName sets characters closely, as in sin or 3.14. A combining mark is centred on the character before.
func (s *Setter) operatorName(n *formula.Symbol, c context) *box {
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
		b.width = x + letter.width
		b.italic = letter.italic
		previous = x
		x = x + letter.width - letter.italic
	}
	return b
}

// large sets an operator such as a sum.
func (s *Setter) large(char rune, c context) *box {
	g := s.lookUp(fonts.MathForm{Char: char})
	if g == nil {
		return s.words(string(char), formula.Look{}, c)
	}
	if sizes := g.Taller.Sizes; c.isDisplay() && len(sizes) > 1 {
		// Some fonts ask for less than their text size.
		g = s.sized(atLeast(sizes[1:], s.font.DisplayOperatorMinHeight))
	}
	b := s.glyph(g, string(char), c)
	b.width = c.em(g.Advance)
	return s.onAxis(b, c)
}

func (s *Setter) styleFor(l formula.Look) (computed *style.Computed) {
	if !s.isHelper {
		return s.deriveStyle(l)
	}
	s.composer.Job().Alone(func() { computed = s.deriveStyle(l) })
	return computed
}

func (s *Setter) deriveStyle(l formula.Look) *style.Computed {
	own := s.faces[l]
	if own == nil {
		own = &content.Style{
			Font:     content.Opt[string]{Value: l.Family, IsSet: l.Family != ""},
			Weight:   switched(l.Bold, int(fonts.Bold), int(fonts.Regular)),
			Slant:    switched(l.Italic, content.Italic, content.Upright),
			Features: content.Opt[string]{Value: "smcp", IsSet: l.IsSmallCaps},
		}
		s.faces[l] = own
	}
	return s.composer.Style(s.text, own, s.pos)
}

func switched[T any](position formula.Switch, on, off T) content.Opt[T] {
	if position == formula.On {
		return content.Set(on)
	}
	return content.Opt[T]{Value: off, IsSet: position == formula.Off}
}

// inset sets other content, such as a reference, at the size of its place.
func (s *Setter) inset(n *formula.Inset, c context) *box {
	b := s.newBox()
	if n.Index >= len(s.insets) {
		return b
	}
	own := &content.Style{
		Size: content.Set(content.Length{Pt: c.size}), Leading: content.Set(content.Em(1)), Color: content.Set(c.color),
	}
	inner := s.composer.Flow(s.composer.Style(s.text, own, s.pos), s.insets[n.Index:n.Index+1])
	set := inner.Whole(frame.Room{Width: inner.Widths().Max + frame.Slack, Full: frame.Unlimited})
	b.extent = extent{inner.Widths().Max, set.Baseline, set.Height - set.Baseline}
	b.mark = mark{kind: insetMark, word: &word{inset: set}}
	return b
}

// words sets text in a text font.
func (s *Setter) words(text string, l formula.Look, c context) *box {
	own := s.styleFor(l)
	shaped, err := own.Shaper.Shape(text)
	s.abortOn(err)
	b := s.newBox()
	b.width = c.em(shaped.Advance)
	b.mark = mark{kind: wordMark, size: float32(c.size), color: c.color, word: &word{shaped: shaped, style: own}}
	for _, run := range shaped.Runs {
		for _, g := range run.Glyphs {
			ink, err := run.Face.Ink(g.ID)
			s.abortOn(err)
			b.height = max(b.height, c.em(ink.Top+g.YOffset))
			b.depth = max(b.depth, -c.em(ink.Bottom+g.YOffset))
		}
	}
	for _, missing := range shaped.Missing() {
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
