package mathset

import (
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// arrow sets a wide symbol so that it reaches past labels of some width. It returns nil for any other node.
func (s *Setter) arrow(node formula.Node, labels Pt, c context) *box {
	const overhang, bearing = 0.35, 0.05 // ems
	n, ok := node.(*formula.Symbol)
	if !ok || !n.Wide {
		return nil
	}
	char, _ := utf8.DecodeRuneInString(n.Text)
	g := s.lookUp(fonts.MathForm{Char: char})
	if g == nil {
		return nil
	}
	width, b := max(labels+2*c.em(overhang), Pt(n.Least)*c.size), s.newBox()
	text := n.Text
	add := func(g *fonts.MathGlyph, x, y, width Pt) {
		shaft, _ := s.wider(g, text, width, c)
		b.add(shaft, c.em(bearing)+x, y)
		text = ""
	}
	switch parts := s.partsOf(char, g); {
	case parts != nil:
		for _, part := range parts {
			add(s.lookUp(fonts.MathForm{Char: part.char}), c.em(part.left), c.em(part.raise),
				width-c.em(part.left+part.right))
		}
	case char == '=' && len(g.Wider.Parts) == 0:
		ink, long := g.Ink.Right-g.Ink.Left, *g
		long.Wider = fonts.Construction{
			Parts: []fonts.Part{{Size: fonts.Size{ID: g.ID, Length: ink}, Start: ink, End: ink, Repeats: true}},
		}
		add(&long, 0, 0, width)
	default:
		add(g, 0, 0, width)
	}
	b.width += c.em(bearing)
	b.left, b.right = n.Class, n.Class
	return b
}

// arrowPart is a simple arrow within a compound one: how far it is raised, and how short of each end it stops.
type arrowPart struct {
	char               rune
	raise, left, right fonts.Em
}

// partsOf returns the simple arrows that make one which the font cannot lengthen, or else nil.
func (s *Setter) partsOf(char rune, g *fonts.MathGlyph) (parts []arrowPart) {
	const near, apart, head = 0.09, 0.17, 0.2 // ems
	switch char {
	case '⇌':
		parts = []arrowPart{{char: '⇀', raise: near}, {char: '↽', raise: -near}}
	case '⇋':
		parts = []arrowPart{{char: '↼', raise: near}, {char: '⇁', raise: -near}}
	case '⇄':
		parts = []arrowPart{{char: '→', raise: apart}, {char: '←', raise: -apart}}
	case '⇆':
		parts = []arrowPart{{char: '←', raise: apart}, {char: '→', raise: -apart}}
	case '↠':
		parts = []arrowPart{{char: '→'}, {char: '→', right: head}}
	case '↞':
		parts = []arrowPart{{char: '←'}, {char: '←', left: head}}
	}
	for _, part := range parts {
		if len(g.Wider.Parts) > 0 || s.lookUp(fonts.MathForm{Char: part.char}) == nil {
			return nil
		}
	}
	return parts
}
