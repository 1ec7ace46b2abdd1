package mathset

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// TeX's \delimiterfactor, and in ems its \delimitershortfall and \nulldelimiterspace.
const (
	delimiterFactor    = 0.901
	delimiterShortfall = 0.5
	nullDelimiter      = 0.12
)

// delimiterPadding is the most space, in ems, that is added on each side of a tall delimiter.
const delimiterPadding = 0.045

// atLeast returns the first size that reaches a length, or else the last.
func atLeast(sizes []fonts.Size, length fonts.Em) fonts.Size {
	if i := slices.IndexFunc(sizes, func(size fonts.Size) bool { return size.Length >= length }); i >= 0 {
		return sizes[i]
	}
	return sizes[len(sizes)-1]
}

func (s *Setter) sized(size fonts.Size) *fonts.MathGlyph {
	g, err := s.font.Glyph(size.ID)
	s.abortOn(err)
	return g
}

// delimiterFor returns a delimiter for things that reach so far above and below the baseline.
func (s *Setter) delimiterFor(n *formula.Delimiter, inside extent, c context) *box {
	height := c.length(n.Size)
	if height == 0 {
		axis := c.get(fonts.AxisHeight)
		full := 2 * max(inside.height-axis, inside.depth+axis)
		height = max(full*delimiterFactor, full-c.em(delimiterShortfall))
	}
	b := s.newBox()
	b.width = c.em(nullDelimiter)
	if n.Text != "" {
		b = s.taller(n.Text, height, c)
		if b.core == nil {
			// Tall delimiters need more space than their small forms, which fonts seldom give them.
			tall, padding := s.onAxis(b, c), min(max(height-c.size, 0), c.size)*delimiterPadding
			b = s.newBox()
			b.add(tall, padding, 0)
			b.width += padding
		}
	}
	b.left, b.right = n.Class, n.Class
	return b
}

// taller returns the smallest form of a character that has a height. Only the plain form has a core.
func (s *Setter) taller(text string, height Pt, c context) *box {
	char, _ := utf8.DecodeRuneInString(text)
	g, length := s.lookUp(fonts.MathForm{Char: char}), fonts.Em(height/c.size)
	if g == nil {
		return s.words(text, formula.Look{}, c)
	}
	if g.Ink.Top-g.Ink.Bottom >= length || len(g.Taller.Sizes)+len(g.Taller.Parts) == 0 {
		b := s.glyph(g, text, c)
		b.core, b.coreSize = g, c.size
		return b
	}
	if larger := s.readyMade(g.Taller, length); larger != nil {
		b := s.glyph(larger, text, c)
		b.core = nil
		return b
	}
	b := s.newBox()
	assemble(g.Taller.Parts, length, s.font.MinConnectorOverlap, func(size fonts.Size, at fonts.Em) {
		part := s.sized(size)
		b.add(s.glyph(part, text, c), 0, c.em(at-part.Ink.Bottom))
		text = ""
	})
	return b
}

// wider returns the smallest form of a glyph that has a width, with its ink starting at the left edge.
func (s *Setter) wider(g *fonts.MathGlyph, text string, width Pt, c context) (b *box, ink fonts.Bounds) {
	b = s.newBox()
	add := func(part *fonts.MathGlyph, at fonts.Em) {
		if b.first == nil {
			ink = part.Ink
		}
		b.add(s.glyph(part, text, c), c.em(at-part.Ink.Left), 0)
		ink = fonts.Bounds{
			Bottom: min(ink.Bottom, part.Ink.Bottom),
			Top:    max(ink.Top, part.Ink.Top),
			Right:  at + part.Ink.Right - part.Ink.Left,
		}
		b.width = c.em(ink.Right)
		text = ""
	}
	length := fonts.Em(width / c.size)
	if g.Ink.Right-g.Ink.Left >= length || len(g.Wider.Sizes)+len(g.Wider.Parts) == 0 {
		add(g, 0)
	} else if larger := s.readyMade(g.Wider, length); larger != nil {
		add(larger, 0)
	} else {
		assemble(g.Wider.Parts, length, s.font.MinConnectorOverlap, func(size fonts.Size, at fonts.Em) {
			add(s.sized(size), at)
		})
	}
	return b, ink
}

// readyMade returns the ready-made size for a length, or nil if the glyph has to be built from parts.
func (s *Setter) readyMade(from fonts.Construction, length fonts.Em) *fonts.MathGlyph {
	if len(from.Sizes) > 0 {
		if size := atLeast(from.Sizes, length); size.Length >= length || len(from.Parts) == 0 {
			return s.sized(size)
		}
	}
	return nil
}

// assemble places parts so that they come to a length, with as few repeats as will do.
func assemble(parts []fonts.Part, length, leastOverlap fonts.Em, place func(part fonts.Size, at fonts.Em)) {
	// A page is shorter than this many.
	const mostRepeats = 500
	fixed, perRepeat := leastOverlap, fonts.Em(0)
	for _, part := range parts {
		if part.Repeats {
			perRepeat += part.Length - leastOverlap
		} else {
			fixed += part.Length - leastOverlap
		}
	}
	repeats := 0
	if perRepeat > 0 && length > fixed {
		repeats = int(min(math.Ceil(float64((length-fixed)/perRepeat)), mostRepeats))
	}
	var used []fonts.Part
	for _, part := range parts {
		for i := 0; i < repeats && part.Repeats || i == 0 && !part.Repeats; i++ {
			used = append(used, part)
		}
	}
	// give is how much more than the least two parts may overlap. The excess length is shared in proportion to it.
	give := func(joint int) fonts.Em { return max(min(used[joint-1].End, used[joint].Start)-leastOverlap, 0) }
	var allGive, share, at fonts.Em
	for joint := 1; joint < len(used); joint++ {
		allGive += give(joint)
	}
	if allGive > 0 {
		share = min(max(fixed+fonts.Em(repeats)*perRepeat-length, 0)/allGive, 1)
	}
	for i, part := range used {
		if i > 0 {
			at -= leastOverlap + share*give(i)
		}
		place(part.Size, at)
		at += part.Length
	}
}
