package tex

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// delimiter reads a character that can grow. It is empty for a full stop.
func (p *parser) delimiter(of token) string {
	t := p.nextNonSpace()
	if t.char == '{' {
		tokens := p.tokensUntil('}', t)
		if len(tokens) == 0 {
			return ""
		}
		p.putBack(tokens...)
		t = p.nextNonSpace()
	}
	char := formula.Sign(t.char)
	if c := t.command; c != nil && c.symbol != nil {
		char = firstRune(c.symbol.Text)
	}
	class := formula.ClassOf(char)
	canGrow := class == formula.Opening || class == formula.Closing || strings.ContainsRune(`|‖/\↑↓↕⇑⇓⇕`, char)
	switch {
	case char == '.':
		return ""
	case char == '<':
		char = '⟨'
	case char == '>':
		char = '⟩'
	case char == '∣':
		char = '|'
	case char == '∥':
		char = '‖'
	case t.char == '}', !canGrow:
		p.fail(of, `write a bracket or a bar after it, or a full stop for none`, "%s needs a delimiter, not %s", of, t)
	}
	return string(char)
}

func (p *parser) left(t token) formula.Node {
	row := formula.Row{&formula.Delimiter{Text: p.delimiter(t), Class: formula.Opening}}
	outer := p.enter(t)
	for {
		body, end := p.list()
		row = append(row, body)
		switch end.name {
		case "middle":
			row = append(row, &formula.Delimiter{Text: p.delimiter(end)})
		case "right":
			p.leave(outer)
			row = append(row, &formula.Delimiter{Text: p.delimiter(end), Class: formula.Closing})
			return &formula.Fenced{Row: row, IsInner: true}
		default:
			p.fail(t, `\right. makes an invisible delimiter`, `this \left has no \right before %s`, end)
		}
	}
}

// sized reads a delimiter of a fixed height, in ems.
func (p *parser) sized(t token, height float32, class formula.Class) formula.Node {
	return &formula.Atom{Class: class, Body: &formula.Delimiter{Text: p.delimiter(t), Size: formula.Length{Em: height}}}
}

// fenced puts delimiters round a body, unless both are empty.
func fenced(left string, body formula.Node, right string) formula.Node {
	if left == "" && right == "" {
		return body
	}
	return &formula.Fenced{IsInner: true, Row: formula.Row{
		&formula.Delimiter{Text: left, Class: formula.Opening},
		body,
		&formula.Delimiter{Text: right, Class: formula.Closing},
	}}
}

// everyBar has barred change all the bars.
const everyBar = -1

// barred expands a macro such as \Set, which puts its argument between before and after. In the argument it
// replaces | with bar, and \| or || with double, but at most so many of them.
func (p *parser) barred(t token, before, bar, double, after string, most int) {
	tokens := p.rawArgument(t)
	var parts [][]token
	var bars []string
	start, depth := 0, 0
	for i := 0; i < len(tokens) && len(bars) != most; i++ {
		switch next := tokens[i]; {
		case next.char == '{':
			depth++
		case next.char == '}':
			depth--
		case depth == 0 && (next.char == '|' || next.name == "|"):
			parts = append(parts, tokens[start:i])
			bars = append(bars, double)
			if next.char == '|' && i+1 < len(tokens) && tokens[i+1].char == '|' {
				i++
			} else if next.char == '|' {
				bars[len(bars)-1] = bar
			}
			start = i + 1
		}
	}
	// What is put back last is read first.
	p.supply(after, t)
	p.putBack(tokens[start:]...)
	for i, part := range slices.Backward(parts) {
		p.supply(bars[i], t)
		p.putBack(part...)
	}
	p.supply(before, t)
}

// fractionForm is what distinguishes a fraction from a binomial and the like.
type fractionForm struct {
	left, right string
	bar         *formula.Length
	style       formula.Style
}

func (f fractionForm) of(numerator, denominator formula.Node) (node formula.Node) {
	node = &formula.Fraction{
		Numerator: numerator, Denominator: denominator, Bar: f.bar, Left: f.left, Right: f.right,
	}
	if f.style != formula.Inherited {
		node = &formula.Atom{Body: &formula.Styled{Style: f.style, Body: node}}
	}
	return node
}

func (f fractionForm) parse(p *parser, t token) formula.Node {
	numerator := p.argument(t)
	return f.of(numerator, p.argument(t))
}

// infix returns the form of a fraction such as {a \over b}. All but \over and \above have a bar of no thickness.
func (p *parser) infix(t token) fractionForm {
	form := fractionForm{bar: new(formula.Length)}
	switch t.name {
	case "over":
		form.bar = nil
	case "above":
		*form.bar = p.length(t)
	case "choose":
		form.left, form.right = "(", ")"
	case "brace":
		form.left, form.right = "{", "}"
	case "brack":
		form.left, form.right = "[", "]"
	}
	return form
}

func (p *parser) genfrac(t token) formula.Node {
	form := fractionForm{left: p.delimiter(t), right: p.delimiter(t)}
	if bar := p.word(t); bar != "" {
		form.bar = new(p.lengthOf(bar, t))
	}
	if style := p.word(t); len(style) == 1 && '0' <= style[0] && style[0] <= '3' {
		form.style = formula.DisplayStyle + formula.Style(style[0]-'0')
	} else if style != "" {
		p.fail(t, "", `the style of \genfrac is from 0 to 3, not %.20q`, style)
	}
	return form.parse(p, t)
}
