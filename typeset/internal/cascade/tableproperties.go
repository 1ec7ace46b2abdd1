package cascade

import "github.com/kitty-typeset/kitty/layout/content"

// tableProperties are those of tables, most of them in the CSS model.
var tableProperties = []Property{
	{
		Name:        "borderCollapse",
		Initial:     "separate",
		Description: "In the CSS model, whether cells have `separate` borders, or they `collapse` into one.",
		setText: func(s *content.Style, v *Value) {
			s.CollapsesBorders = content.Set(Choice[int](v, "separate", "collapse") == 1)
		},
	},
	{
		Name:        "borderSpacing",
		Initial:     "0",
		Description: "The room between separate borders: one length, or one across and one down.",
		setText: func(s *content.Style, v *Value) {
			s.BorderSpacing = content.Set(readAll(v.terms(), borderSpacing))
		},
	},
	{
		Name:        "emptyCells",
		Initial:     "show",
		Description: "Whether to `show` or `hide` the separate border and the background of an empty cell.",
		setText: func(s *content.Style, v *Value) {
			s.HidesEmptyCells = content.Set(Choice[int](v, "show", "hide") == 1)
		},
	},
	{
		Name:        "captionSide",
		Initial:     "top",
		Description: "In the CSS model, whether a table's caption is at its `top` or its `bottom`.",
		setText: func(s *content.Style, v *Value) {
			s.CaptionBelow = content.Set(Choice[int](v, "top", "bottom") == 1)
		},
	},
	{
		Name:        "repeat",
		IsOwn:       true,
		Description: "Whether a table's header, footer, group heading or spanning cell is shown again after a break.",
		setBox:      func(b *content.Box, v *Value) { b.Repeat = content.Set(v.Bool()) },
	},
	{
		Name:        "tableLayout",
		Description: "In the CSS model, `fixed` takes the widths of the columns from the first row. Or `auto`.",
		setBox:      func(b *content.Box, v *Value) { b.FixedColumns = Choice[int](v, "auto", "fixed") == 1 },
	},
}

func borderSpacing(t *terms) content.Offset {
	across := t.length()
	down := across
	if !t.isDone() {
		down = t.length()
	}
	if across.Percent != 0 || down.Percent != 0 {
		t.whole.Expected("lengths that are no percentages", "")
	}
	return content.Offset{X: across, Y: down}
}
