package svg

import (
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// span is a text element or one inside it, with what it has from those around it.
type span struct {
	*element
	style   *style
	link    *content.Link
	along   *textPath
	rise    display.Pt
	opacity float64
}

// character is one that is left after white space has collapsed, with the places that attributes give it.
type character struct {
	char                 rune
	level                uint8
	span                 *span
	from                 *xmlsrc.Node
	offset               int
	x, y, dx, dy, rotate content.Opt[display.Pt]
}

// fitting is a range of characters that has a textLength.
type fitting struct {
	start, end      int
	length          display.Pt
	stretchesGlyphs bool
}

// passage is all that a text element holds.
type passage struct {
	characters []character
	fittings   []fitting
	controls   []bidiControls
}

func (p *painter) text(e *element, s *style) []content.Mark {
	var t passage
	p.collect(&t, &span{element: e, style: s, rise: s.baselineShift.of(s.fontSize), opacity: 1})
	if n := len(t.characters); n > 0 && t.endsInLooseSpace() {
		t.characters = t.characters[:n-1]
	}
	if len(t.characters) == 0 {
		return nil
	}
	t.resolveDirections(s.isRightToLeft)
	pieces := p.shapeText(&t)
	for _, f := range t.fittings {
		f.apply(pieces)
	}
	place(pieces, s)
	return p.paintText(pieces)
}

func (t *passage) endsInLooseSpace() bool {
	n := len(t.characters)
	return n == 0 || t.characters[n-1].char == ' ' && !t.characters[n-1].span.style.keepsSpaces
}

func (p *painter) collect(t *passage, own *span) {
	start := len(t.characters)
	opening, closing := own.style.directionControls()
	t.addControls(opening)
	defer t.addControls(closing)
	if own.name == "tref" {
		p.addTextOf(t, own, p.target(own.element))
	}
	for n := range own.Children() {
		if !p.spend(1, n) {
			return
		}
		if n.Kind() == xmlsrc.TextNode {
			p.addText(t, own, n)
		} else if n.Kind() == xmlsrc.ElementNode {
			p.collectChild(t, own, p.element(n))
		}
	}
	inside := t.characters[start:]
	// Inner elements have been first, and their positions stand.
	give := func(name string, field func(*character) *content.Opt[display.Pt]) {
		d := own.get(name)
		values, ok := parseLengths(d.Value, own.style.fontSize)
		p.spend(len(values), own.Node)
		if !ok {
			p.invalid(d)
		}
		for i := 0; i < len(inside) && len(values) > 0 && (i < len(values) || name == "rotate"); i++ {
			if f := field(&inside[i]); !f.IsSet {
				*f = content.Set(values[min(i, len(values)-1)].of(extent(own.style.viewport, name)))
			}
		}
	}
	if own.name != "textPath" {
		give("x", func(c *character) *content.Opt[display.Pt] { return &c.x })
		give("y", func(c *character) *content.Opt[display.Pt] { return &c.y })
		give("dx", func(c *character) *content.Opt[display.Pt] { return &c.dx })
		give("dy", func(c *character) *content.Opt[display.Pt] { return &c.dy })
		give("rotate", func(c *character) *content.Opt[display.Pt] { return &c.rotate })
	}
	if length := p.measure(own.element, own.style, "textLength", 0); length > 0 {
		t.fittings = append(t.fittings, fitting{start, len(t.characters), length,
			own.get("lengthAdjust").Value == "spacingAndGlyphs"})
	}
}

func (p *painter) collectChild(t *passage, parent *span, e *element) {
	if e.name != "tspan" && e.name != "a" && e.name != "textPath" && e.name != "tref" {
		p.isGraphic(e, false)
		return
	}
	if !p.applies(e) || !p.enter(e) {
		return
	}
	defer p.leave(e)
	own := *parent
	own.element = e
	own.style = p.styleOf(e, parent.style)
	if own.style.isAbsent {
		return
	}
	own.style.isVertical = parent.style.isVertical
	own.rise += own.style.baselineShift.of(parent.style.fontSize)
	own.opacity *= own.style.opacity
	switch e.name {
	case "a":
		own.link = p.link(e)
	case "textPath":
		own.along = p.textPath(e, own.style)
	}
	p.collect(t, &own)
}

func (p *painter) addTextOf(t *passage, own *span, target *element) {
	if target == nil {
		return
	}
	for n := range target.Descendants() {
		if p.spend(1, n) && n.Kind() == xmlsrc.TextNode {
			p.addText(t, own, n)
		}
	}
}

// addText makes a space of a line end, as browsers do.
func (p *painter) addText(t *passage, own *span, n *xmlsrc.Node) {
	const characterWork = 16
	text := n.Text()
	if !p.spend(characterWork*len(text), n) {
		return
	}
	for offset, char := range text {
		if strings.ContainsRune(spaces, char) {
			char = ' '
			if !own.style.keepsSpaces && t.endsInLooseSpace() {
				continue
			}
		}
		switch letterCase := own.style.letterCase; {
		case letterCase == "uppercase" || letterCase == "capitalize" && t.endsInLooseSpace():
			char = unicode.ToUpper(char)
		case letterCase == "lowercase":
			char = unicode.ToLower(char)
		}
		t.characters = append(t.characters, character{char: char, span: own, from: n, offset: offset})
	}
}
