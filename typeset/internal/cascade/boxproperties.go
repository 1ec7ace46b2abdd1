package cascade

import "github.com/kitty-typeset/kitty/layout/content"

// boxProperties are those that are not inherited, in the order of the manual.
var boxProperties = []Property{
	{
		Name:        "margin",
		Description: "The space outside the border, as one to four lengths from the top, clockwise.",
		setBox:      func(b *content.Box, v *Value) { b.Margin = v.Sides((*Value).Offset) },
	},
	{
		Name:        "marginTop",
		Initial:     "0",
		Shorthand:   "margin",
		Description: "The margin at the top alone.",
		setBox: func(b *content.Box, v *Value) {
			b.Margin.Top = margin(b, v, func(auto *content.Sides[bool]) *bool { return &auto.Top })
		},
	},
	{
		Name:        "marginRight",
		Initial:     "0",
		Shorthand:   "margin",
		Description: "The margin at the right alone.",
		setBox: func(b *content.Box, v *Value) {
			b.Margin.Right = margin(b, v, func(auto *content.Sides[bool]) *bool { return &auto.Right })
		},
	},
	{
		Name:        "marginBottom",
		Initial:     "0",
		Shorthand:   "margin",
		Description: "The margin at the bottom alone.",
		setBox: func(b *content.Box, v *Value) {
			b.Margin.Bottom = margin(b, v, func(auto *content.Sides[bool]) *bool { return &auto.Bottom })
		},
	},
	{
		Name:        "marginLeft",
		Initial:     "0",
		Shorthand:   "margin",
		Description: "The margin at the left alone.",
		setBox: func(b *content.Box, v *Value) {
			b.Margin.Left = margin(b, v, func(auto *content.Sides[bool]) *bool { return &auto.Left })
		},
	},
	{
		Name:        "padding",
		Description: "The space inside the border, as one to four lengths from the top, clockwise.",
		setBox:      func(b *content.Box, v *Value) { b.Padding = v.Sides((*Value).Length) },
	},
	{
		Name:        "paddingTop",
		Initial:     "0",
		Shorthand:   "padding",
		Description: "The padding at the top alone.",
		setBox:      func(b *content.Box, v *Value) { b.Padding.Top = v.Length() },
	},
	{
		Name:        "paddingRight",
		Initial:     "0",
		Shorthand:   "padding",
		Description: "The padding at the right alone.",
		setBox:      func(b *content.Box, v *Value) { b.Padding.Right = v.Length() },
	},
	{
		Name:        "paddingBottom",
		Initial:     "0",
		Shorthand:   "padding",
		Description: "The padding at the bottom alone.",
		setBox:      func(b *content.Box, v *Value) { b.Padding.Bottom = v.Length() },
	},
	{
		Name:        "paddingLeft",
		Initial:     "0",
		Shorthand:   "padding",
		Description: "The padding at the left alone.",
		setBox:      func(b *content.Box, v *Value) { b.Padding.Left = v.Length() },
	},
	{
		Name:        "border",
		Description: "A width, a [style](decoration.md#borders) and a colour for all four sides, or `none`.",
		setBox:      func(b *content.Box, v *Value) { b.Border = content.All(v.Stroke()) },
	},
	{
		Name:        "borderTop",
		Shorthand:   "border",
		Description: "The border at the top alone.",
		setBox:      func(b *content.Box, v *Value) { b.Border.Top = v.Stroke() },
	},
	{
		Name:        "borderRight",
		Shorthand:   "border",
		Description: "The border at the right alone.",
		setBox:      func(b *content.Box, v *Value) { b.Border.Right = v.Stroke() },
	},
	{
		Name:        "borderBottom",
		Shorthand:   "border",
		Description: "The border at the bottom alone.",
		setBox:      func(b *content.Box, v *Value) { b.Border.Bottom = v.Stroke() },
	},
	{
		Name:        "borderLeft",
		Shorthand:   "border",
		Description: "The border at the left alone.",
		setBox:      func(b *content.Box, v *Value) { b.Border.Left = v.Stroke() },
	},
	{
		Name:        "fill",
		CSSNames:    []string{"background-color"},
		Shorthand:   "background",
		Initial:     "transparent",
		Description: "The colour of the background, or `none`.",
		setBox:      func(b *content.Box, v *Value) { b.Fill = v.Fill() },
	},
	{
		Name:        "width",
		Description: "A length, or `fit` for as much as the content needs.",
		setBox:      setWidth,
	},
	{
		Name:        "place",
		IsOwn:       true,
		Description: "Where a narrow box goes: `left`, `center` or `right`.",
		setBox:      func(b *content.Box, v *Value) { b.Place = Choice[content.Align](v, "left", "center", "right") },
	},
	{
		Name:        "height",
		Description: "The least height.",
		setBox:      setHeight,
	},
	{
		Name:     "valign",
		CSSNames: []string{"vertical-align"},
		Description: "Where the content goes in that height: `baseline`, `top`, `middle` or `bottom`. " +
			"In the CSS model, a box in a line also takes `text-top`, `text-bottom`, `super`, `sub` or a length.",
		setBox: verticalAlign,
	},
	{
		Name:        "markerWidth",
		IsOwn:       true,
		Description: "The room for the box's `marker`, such as a bullet.",
		setBox:      func(b *content.Box, v *Value) { b.MarkerWidth = v.Length() },
	},
	{
		Name:        "markerGap",
		IsOwn:       true,
		Description: "The part of that room that separates the marker from the content.",
		setBox:      func(b *content.Box, v *Value) { b.MarkerGap = v.Length() },
	},
	{
		Name:        "markerAlign",
		IsOwn:       true,
		Description: "Where the marker goes in its room: `left`, `center` or `right`.",
		setBox: func(b *content.Box, v *Value) {
			b.MarkerAlign = Choice[content.Align](v, "left", "center", "right")
		},
	},
	{
		Name:        "keepTogether",
		IsOwn:       true,
		Description: "Whether a page break within the box is forbidden.",
		setBox:      func(b *content.Box, v *Value) { b.KeepTogether = v.Bool() },
	},
	{
		Name:        "keepWithNext",
		IsOwn:       true,
		Description: "Whether a page break after the box is forbidden.",
		setBox:      func(b *content.Box, v *Value) { b.KeepWithNext = v.Bool() },
	},
	{
		Name:        "keepWithPrevious",
		IsOwn:       true,
		Description: "Whether a page break before the box is forbidden.",
		setBox:      func(b *content.Box, v *Value) { b.KeepWithPrevious = v.Bool() },
	},
	{
		Name:        "clear",
		Description: "Whether the box starts below the floats at its sides.",
		setBox:      setClear,
	},
	{
		Name:        "spanColumns",
		IsOwn:       true,
		Description: "Whether the box crosses all the columns.",
		setBox:      func(b *content.Box, v *Value) { b.SpanColumns = v.Bool() },
	},
	{
		Name:        "writing",
		CSSNames:    []string{"writing-mode", "-webkit-writing-mode", "-epub-writing-mode"},
		Description: "`horizontal` or [`vertical`](languages.md#vertical-text).",
		setBox: func(b *content.Box, v *Value) {
			if v.IsCSS() {
				b.Vertical = content.Set(Choice[int](v, "horizontal-tb", "vertical-rl", "vertical-lr", "tb-rl") > 0)
			} else {
				b.Vertical = content.Set(v.IsVertical())
			}
		},
	},
	{
		Name:        "aboveFloats",
		IsOwn:       true,
		Description: "Whether the box stays above the floats at the top of a page.",
		setBox:      func(b *content.Box, v *Value) { b.AboveFloats = v.Bool() },
	},
	{
		Name: "display",
		Description: "`block`, `paragraph`, `inline`, `inlineBox`, `flex`, `grid`, `inlineFlex`, `inlineGrid` or `none`. " +
			"A style with any box property makes a block, unless it is `inline`, whose box splits between lines.",
		setLook: setDisplay,
	},
	{
		Name:        "role",
		IsOwn:       true,
		Description: "[What the content is](pdf.md#tags), such as `heading`, `quote` or `artifact`.",
		setLook:     func(l *Look, v *Value) { l.Role = content.Set(role(v)) },
	},
}

// margin reads that of one side. The word auto lets it share the spare room.
func margin(b *content.Box, v *Value, side func(*content.Sides[bool]) *bool) content.Length {
	isAuto := v.isKeyword("auto")
	if isAuto || *side(&b.Sizes().AutoMargin) {
		*side(&sizing(b, v).AutoMargin) = isAuto
	}
	if isAuto {
		return content.Length{}
	}
	return v.Offset()
}
