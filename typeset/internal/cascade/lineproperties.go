package cascade

import (
	"github.com/kitty-typeset/kitty/layout/content"
)

// lineProperties are those that CSS has for text and its lines, besides the ones among textProperties.
var lineProperties = []Property{
	{
		Name:        "wordSpacing",
		Initial:     "normal",
		Description: "A length that is added to each space.",
		setText:     func(s *content.Style, v *Value) { s.WordSpacing = content.Set(spacing(v)) },
	},
	{
		Name:        "textTransform",
		Initial:     "none",
		Description: "`uppercase`, `lowercase`, `capitalize`, `full-width` or `none`.",
		setText: func(s *content.Style, v *Value) {
			s.Case = content.Set(Choice[content.Case](v, "none", "uppercase", "lowercase", "capitalize", "full-width"))
		},
	},
	{
		Name:        "hyphens",
		CSSNames:    []string{"hyphens", "-webkit-hyphens", "-moz-hyphens", "-ms-hyphens"},
		Initial:     "manual",
		Description: "`auto` hyphenates, `manual` does so only at soft hyphens, and `none` not even there.",
		setText: func(s *content.Style, v *Value) {
			const none, auto = 0, 2
			choice := Choice[int](v, "none", "manual", "auto")
			s.Hyphenate = content.Set(choice == auto)
			s.IgnoresSoftHyphens = content.Set(choice == none)
		},
	},
	{
		Name:        "wordBreak",
		Initial:     "normal",
		Description: "In the CSS model, `break-all` lets a line end between any letters, and `keep-all` between none.",
		setText: func(s *content.Style, v *Value) {
			s.WordBreak = content.Set(Choice[content.WordBreak](v, "normal", "break-all", "keep-all", "break-word"))
		},
	},
	{
		Name:        "overflowWrap",
		CSSNames:    []string{"overflow-wrap", "word-wrap"},
		Initial:     "normal",
		Description: "In the CSS model, `break-word` or `anywhere` cuts a word that is too long. Or `normal`.",
		setText: func(s *content.Style, v *Value) {
			s.LongWords = content.Set(Choice[content.LongWords](v, "normal", "break-word", "anywhere"))
		},
	},
	{
		Name:        "textWrap",
		CSSNames:    []string{"text-wrap", "text-wrap-style"},
		Initial:     "auto",
		Description: "[How breaks are chosen](css.md#lines) in the CSS model: `auto`, `stable`, `pretty` or `balance`.",
		setText:     textWrap,
	},
	{
		Name:        "textShadow",
		Initial:     "none",
		Description: "Shadows of the letters, between commas: two offsets, a blur and a colour. Or `none`.",
		setText:     func(s *content.Style, v *Value) { s.Shadows = content.Set(textShadows(v)) },
	},
	{
		Name:        "textUnderlineOffset",
		Initial:     "auto",
		Description: "How far below the baseline `textDecoration` underlines, or `auto`.",
		setText: func(s *content.Style, v *Value) {
			s.UnderlineOffset = content.Set(readAll(v.terms(), lengthOrAuto))
		},
	},
	{
		Name:        "listStylePosition",
		Initial:     "outside",
		Description: "In the CSS model, whether a marker hangs `outside` its box or starts the first line `inside`.",
		setText: func(s *content.Style, v *Value) {
			s.MarkerInside = content.Set(Choice[int](v, "outside", "inside") == 1)
		},
	},
	{
		Name:        "quirks",
		IsOwn:       true,
		Initial:     "none",
		Description: "In the CSS model, the rules that browsers keep for old pages: `none`, `limited` or `full`.",
		setText: func(s *content.Style, v *Value) {
			s.Quirks = content.Set(Choice[content.Quirks](v, "none", "limited", "full"))
		},
	},
	{
		Name:        "textDecoration",
		CSSNames:    []string{"text-decoration", "-webkit-text-decoration"},
		Description: "Lines along all the text within: any of the next four, as in `underline wavy red`.",
		setLook:     func(l *Look, v *Value) { *ruleOf(l) = readAll(v.terms(), textRule) },
	},
	{
		Name:        "textDecorationLine",
		Shorthand:   "textDecoration",
		Initial:     "none",
		Description: "Any of `underline`, `overline` and `line-through`, or `none`.",
		setLook:     func(l *Look, v *Value) { setLines(ruleOf(l), readAll(v.terms(), ruleLines)) },
	},
	{
		Name:        "textDecorationStyle",
		Shorthand:   "textDecoration",
		Initial:     "solid",
		Description: "`solid`, `double`, `dotted`, `dashed` or `wavy`.",
		setLook:     func(l *Look, v *Value) { ruleOf(l).Pattern = Choice[content.RulePattern](v, rulePatterns...) },
	},
	{
		Name:        "textDecorationColor",
		Shorthand:   "textDecoration",
		Initial:     "currentcolor",
		Description: "The colour of those lines.",
		setLook:     func(l *Look, v *Value) { ruleOf(l).Color = content.Set(v.Color()) },
	},
	{
		Name:        "textDecorationThickness",
		Shorthand:   "textDecoration",
		Initial:     "auto",
		Description: "Their thickness, or `auto`.",
		setLook:     func(l *Look, v *Value) { ruleOf(l).Thickness = readAll(v.terms(), lengthOrAuto) },
	},
	{
		Name:        "textOverflow",
		Description: "In the CSS model, `ellipsis` ends a line with one where `overflow` would cut it off. Or `clip`.",
		setBox:      func(b *content.Box, v *Value) { b.Ellipsis = Choice[int](v, "clip", "ellipsis") == 1 },
	},
	{
		Name:        "unicodeBidi",
		Description: "In the CSS model, how the text of a box is ordered with that around it, in CSS's words.",
		setBox: func(b *content.Box, v *Value) {
			b.Bidi = Choice[content.Bidi](v,
				"normal", "embed", "isolate", "bidi-override", "isolate-override", "plaintext")
		},
	},
}

// spacing reads the room between letters or words.
func spacing(v *Value) content.Length {
	if v.isKeyword("normal") {
		return content.Length{}
	}
	return v.Offset()
}

func lineHeight(s *content.Style, v *Value) {
	s.Leading = content.Opt[content.Length]{}
	s.HasNormalLeading = v.isKeyword("normal")
	switch {
	case s.HasNormalLeading:
	case !v.IsCSS():
		s.Leading = content.Set(leading(v))
	case v.isNumber():
		const mostTimes = 1e6
		s.Leading = content.Set(content.Em(v.Number(0, mostTimes)))
	default:
		s.Leading = content.Set(v.Length())
	}
}

func textAlign(s *content.Style, v *Value) {
	s.AlignsBlocks = false
	if !v.IsCSS() {
		s.Align = content.Set(v.Align())
		return
	}
	switch {
	case v.isKeyword("-webkit-left"):
		s.Align = content.Set(content.PageLeft)
		s.AlignsBlocks = true
	case v.isKeyword("-webkit-center", "-moz-center"):
		s.Align = content.Set(content.Center)
		s.AlignsBlocks = true
	case v.isKeyword("-webkit-right"):
		s.Align = content.Set(content.PageRight)
		s.AlignsBlocks = true
	case v.isKeyword("-internal-center"):
		s.Align = content.Set(content.CenterUnlessAligned)
	case v.isKeyword("match-parent", "-webkit-match-parent"):
		s.Align = content.Opt[content.Align]{}
	default:
		s.Align = content.Set(cssAlign(v))
	}
}

func cssAlign(v *Value) content.Align {
	return Choice[content.Align](v, "start", "center", "end", "justify", "left", "right")
}

func textAlignLast(s *content.Style, v *Value) {
	s.AlignLast = content.Opt[content.Align]{}
	s.HasUsualAlignLast = v.IsCSS() && v.isKeyword("auto")
	switch {
	case s.HasUsualAlignLast:
	case v.IsCSS():
		s.AlignLast = content.Set(cssAlign(v))
	default:
		s.AlignLast = content.Set(v.Align())
	}
}

func whiteSpace(v *Value) content.WhiteSpace {
	switch {
	case !v.IsCSS():
		return Choice[content.WhiteSpace](v, "collapse", "preserve", "lines", "nowrap", "unwrapped")
	case v.isKeyword("break-spaces"):
		return content.Preserve
	default:
		return Choice[content.WhiteSpace](v, "normal", "pre-wrap", "pre-line", "nowrap", "pre")
	}
}

func textWrap(s *content.Style, v *Value) {
	switch {
	case v.isKeyword("nowrap"):
		s.WhiteSpace = content.Set(content.NoWrap)
	case v.isKeyword("wrap"):
		s.Wrapping = content.Set(content.UsualWrapping)
	default:
		s.Wrapping = content.Set(Choice[content.Wrapping](v, "auto", "stable", "pretty", "balance"))
	}
}

// verticalAlign takes a length as a shift from the baseline.
func verticalAlign(b *content.Box, v *Value) {
	b.VAlign = content.Baseline
	b.Shift = content.Length{}
	if v.terms().isAtQuantity() {
		b.Shift = v.Offset()
		return
	}
	b.VAlign = Choice[content.VAlign](v,
		"baseline", "top", "middle", "bottom", "text-top", "text-bottom", "super", "sub")
}

func lengthOrAuto(t *terms) content.Opt[content.Length] {
	if t.skip("auto", "from-font") {
		return content.Opt[content.Length]{}
	}
	return content.Set(t.offset())
}

// ruleOf returns the rule of a look that is being made. It is part of the style, so that it makes no block of a word.
func ruleOf(l *Look) *content.TextRule {
	if l.Style == nil {
		l.Style = new(content.Style)
	}
	return &l.Style.Rule
}

var (
	rulePatterns = []string{"solid", "double", "dotted", "dashed", "wavy"}
	ruleWords    = []string{"underline", "overline", "line-through", "blink", "none"}
)

func ruleLines(t *terms) (rule content.TextRule) {
	var blinks bool
	lines := [...]*bool{&rule.Under, &rule.Over, &rule.Through, &blinks}
	if t.skip("none") {
		return rule
	}
	for {
		i := t.indexIn(ruleWords[:len(lines)]...)
		if i < 0 || *lines[i] {
			return rule
		}
		*lines[i] = true
		t.take()
	}
}

func setLines(rule *content.TextRule, lines content.TextRule) {
	rule.Under = lines.Under
	rule.Over = lines.Over
	rule.Through = lines.Through
}

func textRule(t *terms) (rule content.TextRule) {
	var hasLines, hasPattern, hasThickness bool
	for !t.isDone() {
		switch {
		case !hasLines && t.isAt(ruleWords...):
			hasLines = true
			setLines(&rule, ruleLines(t))
		case !hasPattern && t.isAt(rulePatterns...):
			hasPattern = true
			rule.Pattern = chooseTerm[content.RulePattern](t, rulePatterns...)
		case !hasThickness && (t.isAtQuantity() || t.isAt("auto", "from-font")):
			hasThickness = true
			rule.Thickness = lengthOrAuto(t)
		case !rule.Color.IsSet:
			rule.Color = content.Set(t.color())
		default:
			return rule
		}
	}
	return rule
}

func textShadows(v *Value) *content.TextShadows {
	if v.isKeyword("none") {
		return nil
	}
	return &content.TextShadows{List: commaList(v, v.Text(), textShadow)}
}

func textShadow(t *terms) (shadow content.TextShadow) {
	if !t.isAtQuantity() {
		shadow.Color = content.Set(t.color())
	}
	shadow.X = t.offset()
	shadow.Y = t.offset()
	if t.isAtQuantity() {
		shadow.Blur = t.length()
	}
	if !t.isDone() && !shadow.Color.IsSet {
		shadow.Color = content.Set(t.color())
	}
	return shadow
}
