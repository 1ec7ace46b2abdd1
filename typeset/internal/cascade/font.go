package cascade

import "github.com/kitty-typeset/kitty/typeset/internal/fontface"

// Stretch returns one of a family's widths.
func (v *Value) Stretch() int {
	stretch, ok := fontface.Stretch(v.Text())
	if !ok {
		v.Expected("a width such as condensed, normal, expanded or 75%", "")
	}
	return stretch
}
