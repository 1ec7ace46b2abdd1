package cascade

import (
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Translucent returns a colour that may have an opacity.
func (v *Value) Translucent() display.Paint {
	text := v.Literal.asText()
	paint, ok := css.ParseColor(text)
	// The cascade has turned each of CSS's own functions into digits, unless it was wrong.
	if v.IsCSS() && (strings.HasPrefix(text, "rgb") || strings.HasPrefix(text, "hsl")) {
		ok = false
	}
	if !ok {
		v.Expected(`a colour such as "#a01c1c" or "navy"`, css.ColorHint(v.Literal.asText()))
	}
	return paint
}

// Color returns a colour, which may be faded.
func (v *Value) Color() display.Color {
	paint := v.Translucent()
	return paint.Color.Faded(paint.Opacity)
}

// currentColor returns that of a line or a shadow which names none.
func (v *Value) currentColor() display.Color {
	if !v.IsCSS() {
		return display.Color{}
	}
	return v.withText(v.CSS.Color).Color()
}

// Fill returns a colour, or nothing for "none".
func (v *Value) Fill() content.Opt[display.Color] {
	if v.Literal.asText() == "none" && !v.IsCSS() {
		return content.Opt[display.Color]{}
	}
	return unlessTransparent(v.Color())
}

// unlessTransparent spares layout the boxes whose fill would not show.
func unlessTransparent(color display.Color) content.Opt[display.Color] {
	if color.Opacity() == 0 {
		return content.Opt[display.Color]{}
	}
	return content.Set(color)
}

// Stroke returns a line written as "none", or as a width, a style and a colour, any of which may be left out.
func (v *Value) Stroke() content.Stroke {
	if v.Literal.asText() == "none" {
		return content.Stroke{}
	}
	stroke := content.Stroke{Width: content.Pt(0.5)}
	v.eachPart(func(part *Value) {
		switch t := part.terms(); {
		case t.skip("solid"): // The default, which meets its neighbours without a mitre.
		case part.Literal.kind == numberKind || css.LooksLikeLength(t.peek()):
			stroke.Width = part.Length()
		default:
			stroke = readAll(t, func(t *terms) content.Stroke { return readStroke(t, stroke) })
		}
	})
	return stroke
}
