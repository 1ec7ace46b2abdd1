package cascade

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Translucent returns a colour that may have an opacity.
func (v *Value) Translucent() display.Paint {
	paint, ok := css.ParseColor(v.Literal.asText())
	if !ok {
		v.Expected(`a colour such as "#a01c1c" or "navy"`, css.ColorHint(v.Literal.asText()))
	}
	return paint
}

// Color returns an opaque colour.
func (v *Value) Color() display.Color {
	paint := v.Translucent()
	if paint.Opacity < 1 {
		v.Expected("an opaque colour", "only the shapes of a drawing can be translucent")
	}
	return paint.Color
}

// Fill returns a colour, or nothing for "none".
func (v *Value) Fill() content.Opt[display.Color] {
	if v.Literal.asText() == "none" {
		return content.Opt[display.Color]{}
	}
	return content.Set(v.Color())
}

// Stroke returns a line written as "none", or as a width and a colour, either of which may be left out.
func (v *Value) Stroke() content.Stroke {
	if v.Literal.asText() == "none" {
		return content.Stroke{}
	}
	stroke := content.Stroke{Width: content.Pt(0.5)}
	v.eachPart(func(part *Value) {
		text := part.Literal.asText()
		switch {
		case text == "solid":
		case text == "" || css.LooksLikeLength(text):
			stroke.Width = part.Length()
		default:
			stroke.Color = part.Color()
		}
	})
	return stroke
}
