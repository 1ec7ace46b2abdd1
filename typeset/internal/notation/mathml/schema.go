package mathml

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// inStyle reads an element that will be set in another style.
func (r *reader) inStyle(style formula.Style, n *xmlsrc.Node) formula.Node {
	outer := r.style
	r.style = min(style, formula.ScriptScriptStyle)
	node := r.node(n)
	r.style = outer
	return node
}

func (r *reader) script(n *xmlsrc.Node) formula.Node {
	return r.inStyle(max(r.style+1, formula.ScriptStyle), n)
}

func (r *reader) fraction(n *xmlsrc.Node) formula.Node {
	return r.withParts(n, 2, func(parts []*xmlsrc.Node) formula.Node {
		if r.flag(n, "bevelled", false) {
			return &formula.Fenced{Row: formula.Row{r.node(parts[0]), &formula.Delimiter{Text: "/"}, r.node(parts[1])}}
		}
		fraction := &formula.Fraction{
			Numerator:   r.inStyle(r.style+1, parts[0]),
			Denominator: r.inStyle(r.style+1, parts[1]),
		}
		usual := formula.Length{Em: 0.06}
		switch attribute(n, "linethickness") {
		case "", "medium":
		case "thin":
			fraction.Bar = new(usual.Times(0.5))
		case "thick":
			fraction.Bar = new(usual.Times(2))
		default:
			if bar, ok := r.lengthIn(n, "linethickness", usual); ok {
				fraction.Bar = &bar
			}
		}
		return fraction
	})
}

// scripts reads a base with one or two scripts, beside it or over and under it.
func (r *reader) scripts(n *xmlsrc.Node, parts []*xmlsrc.Node) formula.Node {
	name := n.LocalName()
	var below, above *xmlsrc.Node
	if name != "msup" && name != "mover" {
		below = parts[1]
	}
	if name != "msub" && name != "munder" {
		above = parts[len(parts)-1]
	}
	s := &formula.Scripts{Base: r.node(parts[0])}
	if isStacked := !strings.HasPrefix(name, "msu"); isStacked {
		if accent := r.accent(n, below, "accentunder", s.Base); accent != nil {
			accent.Under = true
			s.Base = accent
			below = nil
		}
		if accent := r.accent(n, above, "accent", s.Base); accent != nil {
			s.Base = accent
			above = nil
		}
		if below == nil && above == nil {
			return s.Base
		}
		s.Limits = r.limits(parts[0], s.Base)
	}
	if below != nil {
		s.Sub = r.script(below)
	}
	if above != nil {
		s.Sup = r.script(above)
	}
	return s
}

// limits returns the place of what is over and under a base, and lets an arrow grow to its width.
func (r *reader) limits(n *xmlsrc.Node, base formula.Node) formula.Limits {
	symbol, ok := base.(*formula.Symbol)
	if !ok {
		return formula.Stacked
	}
	c, _ := utf8.DecodeRuneInString(symbol.Text)
	symbol.Wide = r.flag(n, "stretchy", strings.ContainsRune("←→↔⇐⇒⇔↦⇌⇋⇄⇆", c))
	if r.flag(n, "movablelimits", symbol.Class == formula.Operator && !formula.IsIntegral(c)) {
		return formula.StackedInDisplay
	}
	return formula.Stacked
}

// accentFor returns the character that is set over a base for one that a document writes, or 0 if it is no accent.
func accentFor(c rune) rune {
	switch c {
	case '`':
		return '\u0300'
	case '´':
		return '\u0301'
	case '^', 'ˆ':
		return '\u0302'
	case '~', '˜', '∼':
		return '\u0303'
	case '˘':
		return '\u0306'
	case '˙', '.':
		return '\u0307'
	case '¨':
		return '\u0308'
	case '˚':
		return '\u030a'
	case 'ˇ':
		return '\u030c'
	case '↼':
		return '\u20d0'
	case '⇀':
		return '\u20d1'
	case '←':
		return '\u20d6'
	case '→':
		return '\u20d7'
	case '↔':
		return '\u20e1'
	case '¯', 'ˉ', '‾', '_', '−', '-', '―', '—', '\u0305', '\u0332':
		return formula.Overline
	case '︷', '⏞':
		return '⏞'
	case '︸', '⏟':
		return '⏟'
	case '︵', '⏜':
		return '⏜'
	case '︶', '⏝':
		return '⏝'
	case '⎴', '⎵':
		return c
	}
	if unicode.IsMark(c) {
		return c
	}
	return 0
}

// accentUnderFor is accentFor under a base, where arrows and tildes are other characters.
func accentUnderFor(c rune) rune {
	switch c {
	case '←':
		return '\u20ee'
	case '→':
		return '\u20ef'
	case '↔':
		return c
	case '~', '˜':
		return '\u0330'
	}
	return accentFor(c)
}

// accent returns nil unless mark, which may be nil, is one. The flag is the attribute of n that may deny it.
func (r *reader) accent(n, mark *xmlsrc.Node, flag string, base formula.Node) *formula.Accent {
	if mark == nil || mark.LocalName() != "mo" {
		return nil
	}
	text := []rune(strings.TrimLeft(collapsed(mark.Text()), "\u00a0"))
	if len(text) != 1 {
		return nil
	}
	accent := &formula.Accent{Base: base, Char: accentFor(text[0])}
	isBrace := !unicode.IsMark(accent.Char)
	isDenied := !isBrace && attribute(n, flag) == "false" && formula.ClassOfNode(base) != formula.Ordinary
	if accent.Char == 0 || isDenied {
		return nil
	}
	symbol, isSymbol := base.(*formula.Symbol)
	isLetter := isSymbol && utf8.RuneCountInString(symbol.Text) == 1
	accent.Wide = r.flag(mark, "stretchy", true) && (!isLetter || isBrace)
	if flag == "accentunder" {
		accent.Char = accentUnderFor(text[0])
	} else if accent.Char == formula.Overline && (isLetter && text[0] != formula.Overline || !accent.Wide) {
		const macron = '\u0304'
		accent.Char = macron
		accent.Wide = false
	}
	return accent
}

func (r *reader) multiscripts(n *xmlsrc.Node) formula.Node {
	parts := elementsOf(n)
	if len(parts) == 0 || hasOwnText(n) {
		return r.withParts(n, 1, nil)
	}
	// Each side has its subscripts and its superscripts. Hidden copies keep the indices of a tensor in their columns.
	var sides [2][2]formula.Row
	side, level := 0, 0
	for _, part := range parts[1:] {
		if part.LocalName() == "mprescripts" {
			side, level = 1, 0
			continue
		}
		sides[side][level] = append(sides[side][level], r.script(part))
		level = 1 - level
	}
	var scripts [2][2]formula.Node
	for side, levels := range sides {
		for level, row := range levels {
			var printed formula.Row
			isEmpty := true
			for i, node := range row {
				if other := levels[1-level]; node == nil && i < len(other) {
					node = &formula.Padded{Body: other[i], Hidden: true}
				} else {
					isEmpty = isEmpty && node == nil
				}
				printed = append(printed, node)
			}
			if !isEmpty {
				scripts[side][level] = printed
			}
		}
	}
	return &formula.Scripts{
		Base: r.node(parts[0]),
		Sub:  scripts[0][0], Sup: scripts[0][1],
		PreSub: scripts[1][0], PreSup: scripts[1][1],
	}
}

func (r *reader) padded(n *xmlsrc.Node) formula.Node {
	padded := &formula.Padded{
		Body: r.row(n), Width: r.extent(n, "width"), Height: r.extent(n, "height"), Depth: r.extent(n, "depth"),
	}
	// An offset is nothing by itself, so a sign adds to nothing.
	offset := func(name string) (e formula.Extent) {
		if given := r.extent(n, name); given != nil {
			e = *given
			if strings.IndexAny(attribute(n, name), "+-") == 0 {
				e.Times--
			}
		}
		return e
	}
	padded.Shift = offset("lspace")
	padded.Raise = offset("voffset").Plus
	return padded
}

// notationLines has the lines that are drawn for each notation of menclose.
var notationLines = sync.OnceValue(func() map[string]formula.Lines {
	return map[string]formula.Lines{
		"box":                formula.Frame,
		"roundedbox":         formula.Frame,
		"circle":             formula.Circle,
		"phasorangle":        formula.Phasor,
		"left":               formula.LeftLine,
		"right":              formula.RightLine,
		"top":                formula.TopLine,
		"bottom":             formula.BottomLine,
		"longdiv":            formula.LeftLine | formula.TopLine,
		"actuarial":          formula.TopLine | formula.RightLine,
		"madruwb":            formula.RightLine | formula.BottomLine,
		"horizontalstrike":   formula.LevelStrike,
		"verticalstrike":     formula.UprightStrike,
		"downdiagonalstrike": formula.FallingStrike,
		"updiagonalstrike":   formula.RisingStrike,
		"updiagonalarrow":    formula.RisingStrike,
		"northeastarrow":     formula.RisingStrike,
	}
})

func (r *reader) enclosed(n *xmlsrc.Node) formula.Node {
	enclosed := &formula.Enclosed{Body: r.row(n)}
	notations, isGiven := attributeText(n, "notation")
	if !isGiven {
		notations = "longdiv"
	}
	for notation := range strings.FieldsSeq(notations) {
		lines, isKnown := notationLines()[notation]
		enclosed.Lines |= lines
		if notation == "radical" {
			enclosed.Body = &formula.Radical{Body: enclosed.Body}
		} else if !isKnown {
			r.warn(findAttribute(n, "notation"), "the notation %.40q is not drawn", notation)
		}
	}
	return enclosed
}
