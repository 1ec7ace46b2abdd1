package tex

import (
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// length reads a length, with or without braces.
func (p *parser) length(of token) formula.Length {
	t := p.nextNonSpace()
	if t.char == '{' {
		return p.lengthOf(p.textOf(p.tokensUntil('}', t), of), of)
	}
	var text strings.Builder
	for ; t.char > 0 && strings.ContainsRune("+-.,0123456789", t.char); t = p.nextNonSpace() {
		text.WriteRune(t.char)
	}
	text.WriteString(t.String() + p.next().String()) // A unit has two letters.
	p.accept(' ')
	return p.lengthOf(text.String(), of)
}

// lengthOf ignores the stretch and shrink of glue.
func (p *parser) lengthOf(text string, of token) formula.Length {
	natural, _, _ := strings.Cut(text, "plus")
	natural, _, _ = strings.Cut(natural, "minus")
	natural = strings.ReplaceAll(strings.ReplaceAll(natural, " ", ""), ",", ".")
	length, ok := formula.ParseLength(natural)
	if !ok {
		p.fail(of, "write a number and a unit, such as 0.5em or 3pt", "%s needs a length, not %.30q", of, text)
	}
	return length
}

// color reads a colour, which xcolor's [model] may precede.
func (p *parser) color(of token) *display.Color {
	model := p.optionalWord(of)
	return p.colorIn(model, p.word(of), of)
}

// colorIn reads a colour in one of xcolor's models by writing it as CSS would.
func (p *parser) colorIn(model, text string, of token) *display.Color {
	if color, isDefined := p.macros.colors[text]; isDefined && model == "" {
		return &color
	}
	written := text
	switch model {
	case "", "HTML", "named":
		if _, err := strconv.ParseUint(text, 16, 32); err == nil && len(text) == 6 {
			written = "#" + text
		}
	case "RGB":
		written = "rgb(" + text + ")"
	case "rgb", "gray", "cmyk":
		parts := strings.Split(text, ",")
		for i, part := range parts {
			if share, err := strconv.ParseFloat(strings.TrimSpace(part), 64); err == nil {
				parts[i] = strconv.FormatFloat(100*share, 'f', 2, 64) + "%"
			}
		}
		written = model + "(" + strings.Join(parts, ",") + ")"
	default:
		p.fail(of, "the models are rgb, RGB, HTML, gray and cmyk", "unknown colour model %.30q", model)
	}
	paint, ok := css.ParseColor(written)
	if !ok {
		p.fail(of, css.ColorHint(written), "%.40q is not a colour", text)
	}
	return &paint.Color
}

// defineColor names a colour for the rest of the document.
func (p *parser) defineColor(t token) {
	name := p.word(t)
	model := p.word(t)
	if p.macros.colors == nil {
		p.macros.colors = map[string]display.Color{}
	}
	p.macros.revision++
	p.macros.colors[name] = *p.colorIn(model, p.word(t), t)
}
