package cascade

import (
	"github.com/kitty-typeset/kitty/layout/content"
)

// blockProperties are those of a box's size and position, of columns and of breaks, in the order of the manual.
var blockProperties = []Property{
	{
		Name:        "minWidth",
		Description: "The least width: a length, `min-content`, `max-content`, `fit-content` or `auto`.",
		setBox:      func(b *content.Box, v *Value) { sizing(b, v).MinWidth = dimension(v, "auto") },
	},
	{
		Name:        "maxWidth",
		Description: "The greatest width, or `none`.",
		setBox:      func(b *content.Box, v *Value) { sizing(b, v).MaxWidth = dimension(v, "none") },
	},
	{
		Name:        "minHeight",
		Description: "The least height. Unlike `height`, it lets the box split across pages.",
		setBox:      func(b *content.Box, v *Value) { sizing(b, v).MinHeight = dimension(v, "auto") },
	},
	{
		Name:        "maxHeight",
		Description: "The greatest height, or `none`. Taller content overflows.",
		setBox:      func(b *content.Box, v *Value) { sizing(b, v).MaxHeight = dimension(v, "none") },
	},
	{
		Name:        "boxSizing",
		CSSNames:    []string{"box-sizing", "-webkit-box-sizing"},
		Description: "Whether those four measure the `border-box`, as by default, or the `content-box`.",
		setBox: func(b *content.Box, v *Value) {
			sizing(b, v).BorderBox = Choice[int](v, "content-box", "border-box") == 1
		},
	},
	{
		Name:        "aspectRatio",
		Description: "The proportion of the width to the height, such as `16 / 9`, or `auto`.",
		setBox:      setAspectRatio,
	},
	{
		Name: "position",
		Description: "`static`, `relative`, `absolute`, or `fixed` for the same place on every page. " +
			"See [placing boxes](arranging.md#placing-boxes).",
		setBox: setScheme,
	},
	{
		Name:        "inset",
		Description: "One to four distances of a positioned box from the top, clockwise. Each may be `auto`.",
		setBox: func(b *content.Box, v *Value) {
			read := func(t *terms) content.Opt[content.Length] { return convertTerm(t, inset) }
			readFour := func(t *terms) [4]content.Opt[content.Length] { return fourOf(t, read) }
			position(b).Inset = sidesOf(readAll(v.terms(), readFour))
		},
	},
	{
		Name:        "top",
		Initial:     "auto",
		Shorthand:   "inset",
		Description: "The inset at the top alone.",
		setBox:      func(b *content.Box, v *Value) { position(b).Inset.Top = inset(v) },
	},
	{
		Name:        "right",
		Initial:     "auto",
		Shorthand:   "inset",
		Description: "The inset at the right alone.",
		setBox:      func(b *content.Box, v *Value) { position(b).Inset.Right = inset(v) },
	},
	{
		Name:        "bottom",
		Initial:     "auto",
		Shorthand:   "inset",
		Description: "The inset at the bottom alone.",
		setBox:      func(b *content.Box, v *Value) { position(b).Inset.Bottom = inset(v) },
	},
	{
		Name:        "left",
		Initial:     "auto",
		Shorthand:   "inset",
		Description: "The inset at the left alone.",
		setBox:      func(b *content.Box, v *Value) { position(b).Inset.Left = inset(v) },
	},
	{
		Name:        "zIndex",
		Description: "A whole number that orders positioned boxes from back to front, or `auto`.",
		setBox: func(b *content.Box, v *Value) {
			var level content.Opt[int]
			if !v.isKeyword("auto") {
				level = content.Set(v.wholeNumber())
			}
			position(b).ZIndex = level
		},
	},
	{
		Name:        "floatTo",
		CSSNames:    []string{"float"},
		Description: "The side that the box floats to, beside other such boxes: `left`, `right` or `none`.",
		setBox: func(b *content.Box, v *Value) {
			if leavesFlow(v) {
				position(b).Float = content.NoFlank
				return
			}
			position(b).Float = flanks[Choice[int](v, "none", "left", "right", "inline-start", "inline-end")]
		},
	},
	{
		Name:        "columnSet",
		CSSNames:    []string{"columns", "-webkit-columns"},
		Description: "`columnCount` and `columnWidth`, in either order.",
		setBox:      setColumnSet,
	},
	{
		Name:        "columnCount",
		CSSNames:    []string{"column-count", "-webkit-column-count"},
		Initial:     "auto",
		Shorthand:   "columnSet",
		Description: "How many columns the box's content is set in, or `auto`.",
		setBox:      func(b *content.Box, v *Value) { columns(b, v).Count = columnCount(v) },
	},
	{
		Name:        "columnWidth",
		CSSNames:    []string{"column-width", "-webkit-column-width"},
		Initial:     "auto",
		Shorthand:   "columnSet",
		Description: "The least width of a column, or `auto`. There are as many as fit, up to `columnCount`.",
		setBox:      func(b *content.Box, v *Value) { columns(b, v).Width = columnWidth(v) },
	},
	{
		Name:        "columnRule",
		CSSNames:    []string{"column-rule", "-webkit-column-rule"},
		Description: "The line between columns, written as a border is.",
		setBox:      func(b *content.Box, v *Value) { columns(b, v).Rule = columnRule(v) },
	},
	{
		Name:        "columnRuleWidth",
		Initial:     "medium",
		Shorthand:   "columnRule",
		Description: "Its width alone.",
		setBox:      func(b *content.Box, v *Value) { columns(b, v).Rule.Width = readAll(v.terms(), lineWidth) },
	},
	{
		Name:        "columnRuleStyle",
		Initial:     "none",
		Shorthand:   "columnRule",
		Description: "Its style alone.",
		setBox:      func(b *content.Box, v *Value) { columns(b, v).Rule.Style = readAll(v.terms(), lineStyle) },
	},
	{
		Name:        "columnRuleColor",
		Initial:     "currentcolor",
		Shorthand:   "columnRule",
		Description: "Its colour alone.",
		setBox:      func(b *content.Box, v *Value) { columns(b, v).Rule.Color = v.Color() },
	},
	{
		Name:        "columnFill",
		Description: "`balance` makes the last columns equally long, and `auto` fills each in turn.",
		setBox: func(b *content.Box, v *Value) {
			columns(b, v).Unbalanced = Choice[int](v, "auto", "balance", "balance-all") == 0
		},
	},
	{
		Name:        "columnSpan",
		Description: "`all` is the same as `spanColumns`, and `none` is its opposite.",
		setBox:      func(b *content.Box, v *Value) { b.SpanColumns = Choice[int](v, "none", "all") == 1 },
	},
	{
		Name:        "breakBefore",
		CSSNames:    []string{"break-before", "page-break-before"},
		Description: "A break before the box: `page`, `column`, `recto`, `verso`, `avoid` or `auto`.",
		setBox:      func(b *content.Box, v *Value) { b.BreakBefore, b.KeepWithPrevious = breakRule(v) },
	},
	{
		Name:        "breakAfter",
		CSSNames:    []string{"break-after", "page-break-after"},
		Description: "The same after the box.",
		setBox:      func(b *content.Box, v *Value) { b.BreakAfter, b.KeepWithNext = breakRule(v) },
	},
	{
		Name:        "breakInside",
		CSSNames:    []string{"break-inside", "page-break-inside", "-webkit-column-break-inside"},
		Description: "`avoid` is the same as `keepTogether`, and `auto` is its opposite.",
		setBox: func(b *content.Box, v *Value) {
			b.KeepTogether = Choice[int](v, "auto", "avoid", "avoid-page", "avoid-column") > 0
		},
	},
	{
		Name:        "cssModel",
		IsOwn:       true,
		Initial:     "yes",
		Description: "Whether margins, lines and tables follow the rules of CSS, as they do on a styled page.",
		setText:     func(s *content.Style, v *Value) { s.CSSModel = content.Set(v.Bool()) },
	},
}

// sizing gives a box a sizing of its own, to be changed. A script's sizes include the border, as its width does.
func sizing(b *content.Box, v *Value) *content.Sizing {
	isNew := b.Sizing == nil
	b.Sizing = copyOrNew(b.Sizing)
	if isNew {
		b.Sizing.BorderBox = !v.IsCSS()
	}
	return b.Sizing
}

// position gives a box a position of its own, to be changed.
func position(b *content.Box) *content.Position {
	b.Position = copyOrNew(b.Position)
	return b.Position
}

// columns gives a box columns of its own, to be changed.
func columns(b *content.Box, v *Value) *content.Columns {
	isNew := b.Columns == nil
	b.Columns = copyOrNew(b.Columns)
	if isNew {
		b.Columns.Rule = initialOutline(v)
	}
	return b.Columns
}

// dimension reads a size or a bound on one, given the word that leaves it automatic.
func dimension(v *Value, automatic string) content.Dimension {
	switch {
	case v.isKeyword(automatic):
		return content.Dimension{}
	case v.isKeyword("min-content", "-webkit-min-content"):
		return content.Dimension{Kind: content.MinContent}
	case v.isKeyword("max-content", "-webkit-max-content"):
		return content.Dimension{Kind: content.MaxContent}
	case v.isKeyword("fit-content", "-webkit-fit-content"):
		return content.Dimension{Kind: content.FitContent}
	case v.isKeyword("stretch", "-webkit-fill-available"):
		return content.Dimension{}
	}
	// A sum may have a negative part, and is brought up to zero once its percentage is known.
	if length := v.Offset(); length.Pt != 0 && length.Percent != 0 {
		return content.Exactly(length)
	}
	return content.Exactly(v.Length())
}

func setWidth(b *content.Box, v *Value) {
	if v.IsCSS() {
		sizing(b, v).Width = dimension(v, "auto")
		return
	}
	b.Width = content.Length{}
	b.FitContent = v.Literal.asText() == "fit"
	if !b.FitContent {
		b.Width = v.Length()
	}
}

func setHeight(b *content.Box, v *Value) {
	if v.IsCSS() {
		sizing(b, v).Height = dimension(v, "auto")
	} else {
		b.Height = v.Length()
	}
}

// setAspectRatio reads a number or two with a slash between them, and auto before or after those.
func setAspectRatio(b *content.Box, v *Value) {
	sizes := sizing(b, v)
	sizes.Ratio = 0
	sizes.PrefersNaturalRatio = false
	parts := v.components()
	if parts[0].isKeyword("auto") {
		sizes.PrefersNaturalRatio = true
		parts = parts[1:]
	} else if last := len(parts) - 1; parts[last].isKeyword("auto") {
		sizes.PrefersNaturalRatio = true
		parts = parts[:last]
	}
	if len(parts) == 0 {
		return
	}
	numbers := parts[:1]
	if v.Literal.kind == textKind {
		numbers = v.joined(parts).sections("/")
	}
	if len(numbers) > 2 {
		v.Expected("a proportion such as 16 / 9", "")
	}
	const largest = 1e9
	width, height := numbers[0].Number(0, largest), 1.0
	if len(numbers) == 2 {
		height = numbers[1].Number(0, largest)
	}
	v.adoptAll(numbers...)
	if width > 0 && height > 0 {
		sizes.Ratio = min(max(width/height, 1/largest), largest)
	}
}

func setScheme(b *content.Box, v *Value) {
	if leavesFlow(v) {
		position(b).Scheme = content.Static
		return
	}
	// Paper does not scroll, so a sticky box stays in its place. It still contains absolute boxes.
	schemes := [...]content.Scheme{content.Static, content.Relative, content.Absolute, content.OnEveryPage, content.Sticky}
	position(b).Scheme = schemes[Choice[int](v, "static", "relative", "absolute", "fixed", "sticky")]
}

func inset(v *Value) content.Opt[content.Length] {
	if v.isKeyword("auto") {
		return content.Opt[content.Length]{}
	}
	return content.Set(v.Offset())
}

// flanks has the meanings of the words none, left, right, inline-start, inline-end and both.
var flanks = [...]content.Flank{
	content.NoFlank, content.LeftFlank, content.RightFlank, content.LeftFlank, content.RightFlank, content.BothFlanks,
}

// setClear takes a boolean from a script, which stands for every kind of float, or else the names of sides.
func setClear(b *content.Box, v *Value) {
	if v.IsCSS() || v.isKeyword("none", "left", "right", "both") {
		position(b).Clear = flanks[Choice[int](v, "none", "left", "right", "inline-start", "inline-end", "both")]
		b.Clear = b.Position.Clear != content.NoFlank && !v.IsCSS()
		return
	}
	b.Clear = v.Bool()
}

func setColumnSet(b *content.Box, v *Value) {
	set := columns(b, v)
	set.Count = 0
	set.Width = content.Opt[content.Length]{}
	parts := v.components()
	if len(parts) > 2 {
		v.Expected("a count and a width", "")
	}
	for _, part := range parts {
		switch {
		case part.isKeyword("auto"):
		case part.isNumber() && set.Count == 0:
			set.Count = columnCount(part)
		case !part.isNumber() && !set.Width.IsSet:
			set.Width = columnWidth(part)
		default:
			v.Expected("a count and a width", "")
		}
	}
	v.adoptAll(parts...)
}

func columnCount(v *Value) int {
	if v.isKeyword("auto") {
		return 0
	}
	count := v.wholeNumber()
	if count < 1 {
		v.Expected("a whole number above zero", "")
	}
	return count
}

func columnWidth(v *Value) content.Opt[content.Length] {
	if v.isKeyword("auto") {
		return content.Opt[content.Length]{}
	}
	width := v.Length()
	if width.Percent != 0 {
		v.Expected("a length that is not a percentage", "")
	}
	return content.Set(width)
}

func columnRule(v *Value) content.Stroke {
	if !v.IsCSS() {
		return v.Stroke()
	}
	return readAll(v.terms(), func(t *terms) content.Stroke { return readStroke(t, initialOutline(v)) })
}

// breakRule returns the break that a value forces, or else whether it asks to avoid one.
func breakRule(v *Value) (forced content.Opt[content.BreakTo], avoids bool) {
	Choice[int](v, "auto", "page", "column", "recto", "verso", "avoid",
		"always", "left", "right", "avoid-page", "avoid-column")
	switch {
	case v.isKeyword("page", "always"):
		forced = content.Set(content.NextPage)
	case v.isKeyword("column"):
		forced = content.Set(content.NextColumn)
	case v.isKeyword("recto"):
		forced = content.Set(content.NextRecto)
	case v.isKeyword("verso"):
		forced = content.Set(content.NextVerso)
	case v.isKeyword("left"):
		forced = content.Set(content.NextLeft)
	case v.isKeyword("right"):
		forced = content.Set(content.NextRight)
	}
	return forced, v.isKeyword("avoid", "avoid-page", "avoid-column")
}
