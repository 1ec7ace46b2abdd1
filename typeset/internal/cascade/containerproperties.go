package cascade

import (
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
)

// containerProperties are those of flex containers, grids and their items, in the order of the manual.
var containerProperties = []Property{
	{
		Name:        "gap",
		CSSNames:    []string{"gap", "grid-gap"},
		Initial:     "normal",
		Description: "The space between the rows, and then the columns, of a [flex container or a grid](arranging.md).",
		setBox: inContainer(func(c *content.Container, v *Value) {
			rows, columns := v.pair()
			c.RowGap = gap(rows).Value
			c.ColumnGap = gap(columns)
			v.adoptAll(rows, columns)
		}),
	},
	{
		Name:        "rowGap",
		CSSNames:    []string{"row-gap", "grid-row-gap"},
		Initial:     "normal",
		Shorthand:   "gap",
		Description: "The space between rows alone.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.RowGap = gap(v).Value }),
	},
	{
		Name:        "columnGap",
		CSSNames:    []string{"column-gap", "grid-column-gap", "-webkit-column-gap"},
		Initial:     "normal",
		Shorthand:   "gap",
		Description: "The space between columns alone.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.ColumnGap = gap(v) }),
	},
	{
		Name:        "placeContent",
		Initial:     "normal",
		Description: "`alignContent`, and then `justifyContent`.",
		setBox: inContainer(func(c *content.Container, v *Value) {
			c.AlignContent, c.JustifyContent = alignmentPair(v, alignContentModes, justifyContentModes)
		}),
	},
	{
		Name:      "justifyContent",
		CSSNames:  []string{"justify-content", "-webkit-justify-content"},
		Initial:   "normal",
		Shorthand: "placeContent",
		Description: "Where spare room goes along a flex line, or across a grid: `start`, `center`, `end`, " +
			"`space-between`, `space-around` or `space-evenly`.",
		setBox: inContainer(func(c *content.Container, v *Value) { c.JustifyContent = justifyContentModes.read(v) }),
	},
	{
		Name:        "alignContent",
		CSSNames:    []string{"align-content", "-webkit-align-content"},
		Initial:     "normal",
		Shorthand:   "placeContent",
		Description: "The same between flex lines, or down a grid.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.AlignContent = alignContentModes.read(v) }),
	},
	{
		Name:        "placeItems",
		Initial:     "normal legacy",
		Description: "`alignItems`, and then `justifyItems`.",
		setBox: inContainer(func(c *content.Container, v *Value) {
			c.AlignItems, c.JustifyItems = alignmentPair(v, alignItemsModes, justifyItemsModes)
		}),
	},
	{
		Name:      "alignItems",
		CSSNames:  []string{"align-items", "-webkit-align-items"},
		Initial:   "normal",
		Shorthand: "placeItems",
		Description: "Where items go across their flex line, or in the height of their cells: `stretch`, `start`, " +
			"`center`, `end`, `baseline` or `last baseline`.",
		setBox: inContainer(func(c *content.Container, v *Value) { c.AlignItems = alignItemsModes.read(v) }),
	},
	{
		Name:        "justifyItems",
		Initial:     "legacy",
		Shorthand:   "placeItems",
		Description: "The same in the width of their cells.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.JustifyItems = justifyItemsModes.read(v) }),
	},
	{
		Name:        "placeSelf",
		Initial:     "auto",
		Description: "`alignSelf`, and then `justifySelf`.",
		setBox: inItem(func(it *content.Item, v *Value) {
			it.AlignSelf, it.JustifySelf = alignmentPair(v, alignSelfModes, justifySelfModes)
		}),
	},
	{
		Name:        "alignSelf",
		CSSNames:    []string{"align-self", "-webkit-align-self"},
		Initial:     "auto",
		Shorthand:   "placeSelf",
		Description: "An item's exception to `alignItems`.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.AlignSelf = alignSelfModes.read(v) }),
	},
	{
		Name:        "justifySelf",
		Initial:     "auto",
		Shorthand:   "placeSelf",
		Description: "An item's exception to `justifyItems`.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.JustifySelf = justifySelfModes.read(v) }),
	},
	{
		Name:        "order",
		CSSNames:    []string{"order", "-webkit-order"},
		Initial:     "0",
		Description: "A whole number. Items are set from the lowest to the highest, but read in their own order.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.Order = v.wholeNumber() }),
	},
	{
		Name:        "flexFlow",
		CSSNames:    []string{"flex-flow", "-webkit-flex-flow"},
		Initial:     "row nowrap",
		Description: "`flexDirection` and `flexWrap`.",
		setBox:      inContainer(setFlexFlow),
	},
	{
		Name:        "flexDirection",
		CSSNames:    []string{"flex-direction", "-webkit-flex-direction"},
		Initial:     "row",
		Shorthand:   "flexFlow",
		Description: "`row`, `row-reverse`, `column` or `column-reverse`.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.Direction = flexDirection(v) }),
	},
	{
		Name:        "flexWrap",
		CSSNames:    []string{"flex-wrap", "-webkit-flex-wrap"},
		Initial:     "nowrap",
		Shorthand:   "flexFlow",
		Description: "`nowrap`, `wrap` or `wrap-reverse`.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.Wrap = flexWrap(v) }),
	},
	{
		Name:        "flex",
		CSSNames:    []string{"flex", "-webkit-flex"},
		Initial:     "0 1 auto",
		Description: "An item's `flexGrow`, `flexShrink` and `flexBasis`. A number alone is its share of the whole line.",
		setBox:      inItem(setFlex),
	},
	{
		Name:        "flexGrow",
		CSSNames:    []string{"flex-grow", "-webkit-flex-grow"},
		Initial:     "0",
		Shorthand:   "flex",
		Description: "An item's share of the room that its line has to spare; 0 by default.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.Grow = flexFactor(v) }),
	},
	{
		Name:        "flexShrink",
		CSSNames:    []string{"flex-shrink", "-webkit-flex-shrink"},
		Initial:     "1",
		Shorthand:   "flex",
		Description: "An item's share of the room that its line lacks; 1 by default.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.Shrink = content.Set(flexFactor(v)) }),
	},
	{
		Name:        "flexBasis",
		CSSNames:    []string{"flex-basis", "-webkit-flex-basis"},
		Initial:     "auto",
		Shorthand:   "flex",
		Description: "An item's size before it grows or shrinks: a length, `content`, or `auto` for its own size.",
		setBox:      inItem(setFlexBasis),
	},
	{
		Name:        "grid",
		Initial:     "none",
		Description: "`gridTemplate`, or one template and `auto-flow` with the sizes of the other tracks.",
		setBox:      inContainer(setGrid),
	},
	{
		Name:        "gridTemplate",
		Initial:     "none",
		Shorthand:   "grid",
		Description: "The rows, which may be given with their areas, then `/` and the columns.",
		setBox:      inContainer(setGridTemplate),
	},
	{
		Name:        "gridTemplateColumns",
		Initial:     "none",
		Shorthand:   "gridTemplate",
		Description: "The [widths of a grid's columns](arranging.md#tracks), such as `30mm 1fr 1fr`.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.Columns = template(v) }),
	},
	{
		Name:        "gridTemplateRows",
		Initial:     "none",
		Shorthand:   "gridTemplate",
		Description: "The heights of its first rows.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.Rows = template(v) }),
	},
	{
		Name:        "gridTemplateAreas",
		Initial:     "none",
		Shorthand:   "gridTemplate",
		Description: "Names for its cells, in quotation marks for each row: `'head head' 'side main'`.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.Areas = templateAreas(v) }),
	},
	{
		Name:        "gridAutoColumns",
		Initial:     "auto",
		Shorthand:   "grid",
		Description: "The widths, in turn, of any further columns.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.AutoColumns = autoTracks(v) }),
	},
	{
		Name:        "gridAutoRows",
		Initial:     "auto",
		Shorthand:   "grid",
		Description: "The heights, in turn, of any further rows.",
		setBox:      inContainer(func(c *content.Container, v *Value) { c.AutoRows = autoTracks(v) }),
	},
	{
		Name:        "gridAutoFlow",
		Initial:     "row",
		Shorthand:   "grid",
		Description: "Whether items fill each `row` or each `column` in turn. With `dense` they go back to fill holes.",
		setBox:      inContainer(setAutoFlow),
	},
	{
		Name:        "gridArea",
		Initial:     "auto",
		Description: "An item's area by name, or its lines: `row / column / end row / end column`.",
		setBox: inItem(func(it *content.Item, v *Value) {
			setGridLines(v, &it.Row.Start, &it.Column.Start, &it.Row.End, &it.Column.End)
		}),
	},
	{
		Name:        "gridColumn",
		Initial:     "auto",
		Shorthand:   "gridArea",
		Description: "An item's columns: `2`, `span 2`, `1 / -1`, or the names of lines.",
		setBox:      inItem(func(it *content.Item, v *Value) { setGridLines(v, &it.Column.Start, &it.Column.End) }),
	},
	{
		Name:        "gridColumnStart",
		Initial:     "auto",
		Shorthand:   "gridColumn",
		Description: "The line before its columns alone.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.Column.Start = gridLine(v) }),
	},
	{
		Name:        "gridColumnEnd",
		Initial:     "auto",
		Shorthand:   "gridColumn",
		Description: "The line after its columns alone.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.Column.End = gridLine(v) }),
	},
	{
		Name:        "gridRow",
		Initial:     "auto",
		Shorthand:   "gridArea",
		Description: "An item's rows, in the same way.",
		setBox:      inItem(func(it *content.Item, v *Value) { setGridLines(v, &it.Row.Start, &it.Row.End) }),
	},
	{
		Name:        "gridRowStart",
		Initial:     "auto",
		Shorthand:   "gridRow",
		Description: "The line above its rows alone.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.Row.Start = gridLine(v) }),
	},
	{
		Name:        "gridRowEnd",
		Initial:     "auto",
		Shorthand:   "gridRow",
		Description: "The line below its rows alone.",
		setBox:      inItem(func(it *content.Item, v *Value) { it.Row.End = gridLine(v) }),
	},
}

// inContainer makes a setter that changes a copy of a box's Container, which other boxes may share.
func inContainer(set func(*content.Container, *Value)) func(*content.Box, *Value) {
	return func(b *content.Box, v *Value) {
		b.Container = copyOrNew(b.Container)
		set(b.Container, v)
	}
}

// inItem is inContainer for a box's Item.
func inItem(set func(*content.Item, *Value)) func(*content.Box, *Value) {
	return func(b *content.Box, v *Value) {
		b.Item = copyOrNew(b.Item)
		set(b.Item, v)
	}
}

func copyOrNew[T any](shared *T) *T {
	if shared == nil {
		return new(T)
	}
	return new(*shared)
}

// setContainerLayout is the part of display that says how a box arranges its children.
func (l *Look) setContainerLayout(layout content.ContainerLayout) {
	if layout == content.Stacked && !l.Box.IsContainer() {
		return
	}
	if l.Box == nil {
		l.Box = new(content.Box)
	}
	l.Box.Container = copyOrNew(l.Box.Container)
	l.Box.Container.Layout = layout
}

func gap(v *Value) content.Opt[content.Length] {
	if v.isKeyword("normal") {
		return content.Opt[content.Length]{}
	}
	return content.Set(v.Length())
}

func flexDirection(v *Value) content.FlexDirection {
	return Choice[content.FlexDirection](v, "row", "row-reverse", "column", "column-reverse")
}

func flexWrap(v *Value) content.FlexWrap {
	if v.Literal.kind == boolKind {
		return content.FlexWrap(v.Literal.number)
	}
	return Choice[content.FlexWrap](v, "nowrap", "wrap", "wrap-reverse")
}

func setFlexFlow(c *content.Container, v *Value) {
	c.Direction, c.Wrap = content.FlexRow, content.SingleLine
	var directions, wraps int
	for _, part := range v.components() {
		if strings.Contains(strings.ToLower(part.Literal.asText()), "wrap") {
			c.Wrap = flexWrap(part)
			wraps++
		} else {
			c.Direction = flexDirection(part)
			directions++
		}
		v.Adopt(part)
	}
	if directions > 1 || wraps > 1 {
		v.Expected("a direction, a way to wrap, or one of each", "")
	}
}

func flexFactor(v *Value) float64 {
	const largestFactor = 1e12
	return v.Number(0, largestFactor)
}

func setFlexBasis(it *content.Item, v *Value) {
	it.BasisIsShare = strings.Contains(v.Literal.asText(), "%")
	switch {
	case v.isKeyword("content"):
		it.Basis = content.Dimension{Kind: content.MaxContent}
	case v.isKeyword("fit-content"):
		it.Basis = content.Dimension{Kind: content.FitContent}
	default:
		it.Basis = intrinsicOrLength(v)
	}
}

// intrinsicOrLength reads auto, min-content, max-content or a length.
func intrinsicOrLength(v *Value) content.Dimension {
	switch {
	case v.isKeyword("auto"):
		return content.Dimension{}
	case v.isKeyword("min-content"):
		return content.Dimension{Kind: content.MinContent}
	case v.isKeyword("max-content"):
		return content.Dimension{Kind: content.MaxContent}
	default:
		return content.Exactly(v.Length())
	}
}

// setFlex reads one or two factors, and a basis before or after them.
func setFlex(it *content.Item, v *Value) {
	it.Grow = 1
	it.Shrink = content.Set(1.0)
	if v.isKeyword("none") {
		it.Grow = 0
		it.Shrink = content.Set(0.0)
		setFlexBasis(it, v.withText("auto"))
		return
	}
	setFlexBasis(it, v.withText("0%"))
	parts := v.components()
	factors, bases := 0, 0
	for i, part := range parts {
		switch {
		case factors == 0 && part.isNumber():
			it.Grow = flexFactor(part)
			factors++
		case factors == 1 && part.isNumber() && parts[i-1].isNumber():
			it.Shrink = content.Set(flexFactor(part))
			factors++
		default:
			setFlexBasis(it, part)
			bases++
		}
		v.Adopt(part)
	}
	if bases > 1 {
		v.Expected("one or two numbers, a length, or both", "")
	}
}
