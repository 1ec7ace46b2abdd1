package cascade

import "github.com/kitty-typeset/kitty/layout/content"

// textProperties are the inherited properties, in the order of the manual.
var textProperties = []Property{
	{
		Name:        "font",
		CSSNames:    []string{"font-family"},
		Initial:     "serif",
		Description: "A [family](fonts.md), or `serif`, `sans-serif` or `monospace`.",
		setText:     func(s *content.Style, v *Value) { s.Font = content.Set(families(v)) },
	},
	{
		Name:        "mathFont",
		IsOwn:       true,
		Description: "The family for [mathematics](math.md).",
		setText:     func(s *content.Style, v *Value) { s.MathFont = content.Set(v.Text()) },
	},
	{
		Name:        "size",
		CSSNames:    []string{"font-size"},
		Initial:     "medium",
		Description: "The size of the type, as a length.",
		setText:     func(s *content.Style, v *Value) { s.Size = content.Set(typeSize(v)) },
	},
	{
		Name:        "weight",
		CSSNames:    []string{"font-weight"},
		Initial:     "normal",
		Description: "`regular`, `bold` or a number from 1 to 1000.",
		setText:     func(s *content.Style, v *Value) { s.Weight = content.Set(weight(v)) },
	},
	{
		Name:        "slant",
		CSSNames:    []string{"font-style"},
		Description: "`upright`, `italic`, or `contrasting` for the opposite of the text around.",
		Initial:     "normal",
		setText:     func(s *content.Style, v *Value) { s.Slant = content.Set(slant(v)) },
	},
	{
		Name:        "stretch",
		CSSNames:    []string{"font-stretch", "font-width"},
		Initial:     "normal",
		Description: "Which of a family's widths to use, such as `condensed`, `normal` or `125%`.",
		setText:     func(s *content.Style, v *Value) { s.Stretch = content.Set(v.Stretch()) },
	},
	{
		Name:        "features",
		CSSNames:    []string{"font-feature-settings", "-webkit-font-feature-settings"},
		Initial:     "normal",
		Description: "OpenType features, such as `smcp, onum`.",
		setText:     func(s *content.Style, v *Value) { s.Features = content.Set(features(v)) },
	},
	{
		Name:        "letterSpacing",
		Initial:     "normal",
		Description: "A length that is added between letters.",
		setText:     func(s *content.Style, v *Value) { s.LetterSpacing = content.Set(spacing(v)) },
	},
	{
		Name:        "color",
		Initial:     "black",
		Description: "The colour of the text.",
		setText:     func(s *content.Style, v *Value) { s.Color = content.Set(v.Color()) },
	},
	{
		Name:        "highlight",
		IsOwn:       true,
		Description: "A colour that is painted behind the text.",
		setText:     func(s *content.Style, v *Value) { s.Highlight = content.Set(v.Color()) },
	},
	{
		Name:        "underline",
		IsOwn:       true,
		Description: "Whether the text is underlined.",
		setText:     func(s *content.Style, v *Value) { s.Underline = content.Set(v.Bool()) },
	},
	{
		Name:        "strike",
		IsOwn:       true,
		Description: "Whether the text is struck through.",
		setText:     func(s *content.Style, v *Value) { s.Strike = content.Set(v.Bool()) },
	},
	{
		Name:        "overlap",
		IsOwn:       true,
		Description: "Whether the text is [meant to lie over other text](layouts.md#the-check-of-the-pages), or off the paper.",
		setText:     func(s *content.Style, v *Value) { s.Overlap = content.Set(v.Bool()) },
	},
	{
		Name:        "script",
		IsOwn:       true,
		Description: "`super`, `sub` or `none`.",
		setText: func(s *content.Style, v *Value) {
			s.Script = content.Set(Choice[content.Script](v, "none", "super", "sub"))
		},
	},
	{
		Name:        "raise",
		IsOwn:       true,
		Description: "A length by which the baseline moves up.",
		setText:     func(s *content.Style, v *Value) { s.Raise = content.Set(v.Offset()) },
	},
	{
		Name:        "lang",
		IsOwn:       true,
		Description: "The [language](languages.md), as a tag such as `en-GB`.",
		setText:     func(s *content.Style, v *Value) { s.Lang = content.Set(languageTag(v)) },
	},
	{
		Name:        "assumedLang",
		IsOwn:       true,
		Description: "The [language](languages.md) of text that has no `lang`.",
		setText:     func(s *content.Style, v *Value) { s.AssumedLang = content.Set(languageTag(v)) },
	},
	{
		Name:        "hyphenate",
		IsOwn:       true,
		Description: "Whether words may be hyphenated.",
		setText:     func(s *content.Style, v *Value) { s.Hyphenate = content.Set(v.Bool()) },
	},
	{
		Name:        "hyphenation",
		IsOwn:       true,
		Description: "Words with a hyphen wherever they may break, as [exceptions](languages.md).",
		setText:     func(s *content.Style, v *Value) { s.Hyphenation = content.Set(v.Text()) },
	},
	{
		Name:        "dir",
		CSSNames:    []string{"direction"},
		Initial:     "ltr",
		Description: "The direction of the text: `ltr` or `rtl`.",
		setText: func(s *content.Style, v *Value) {
			s.RightToLeft = content.Set(Choice[int](v, "ltr", "rtl") == 1)
		},
	},
	{
		Name: "stance",
		CSSNames: []string{
			"text-orientation", "-epub-text-orientation",
			"text-combine-upright", "-webkit-text-combine", "-epub-text-combine",
		},
		Initial:     "mixed",
		Description: "How characters stand in vertical text: `auto`, `upright`, `sideways` or `together`.",
		setText:     setStance,
	},
	{
		Name:        "emphasis",
		CSSNames:    []string{"text-emphasis-style", "text-emphasis", "-epub-text-emphasis-style"},
		Initial:     "none",
		Description: "The mark beside stressed East Asian text: `none`, `auto`, `dot`, `sesame` or `circle`.",
		setText:     setEmphasis,
	},
	{
		Name:        "kinsoku",
		IsOwn:       true,
		Description: "`strict`, or `loose` to let a small kana start a line.",
		setText: func(s *content.Style, v *Value) {
			s.LooseBreaks = content.Set(Choice[int](v, "strict", "loose") == 1)
		},
	},
	{
		Name:        "hangPunctuation",
		IsOwn:       true,
		Description: "Whether an ideographic comma or full stop may stand beyond the end of a line.",
		setText:     func(s *content.Style, v *Value) { s.HangPunctuation = content.Set(v.Bool()) },
	},
	{
		Name:        "protrude",
		IsOwn:       true,
		Description: "Whether the light edges of justified lines stand a little into the margins.",
		setText:     func(s *content.Style, v *Value) { s.Protrude = content.Set(v.Bool()) },
	},
	{
		Name:        "expand",
		IsOwn:       true,
		Description: "How far justification may widen or narrow letters: `auto`, or up to `10%`.",
		setText:     func(s *content.Style, v *Value) { s.Expand = content.Set(expansion(v)) },
	},
	{
		Name:        "whiteSpace",
		Initial:     "normal",
		Description: "`collapse`, `preserve`, `lines`, `nowrap`, or `unwrapped` for both `preserve` and `nowrap`.",
		setText:     func(s *content.Style, v *Value) { s.WhiteSpace = content.Set(whiteSpace(v)) },
	},
	{
		Name:        "tabSize",
		Initial:     "8",
		Description: "The number of spaces between tab stops.",
		setText:     func(s *content.Style, v *Value) { s.TabSize = content.Set(v.Int(1, 64)) },
	},
	{
		Name:        "leading",
		Initial:     "normal",
		CSSNames:    []string{"line-height"},
		Description: "The distance between baselines, as a length, or `normal`.",
		setText:     lineHeight,
	},
	{
		Name:        "align",
		Initial:     "start",
		CSSNames:    []string{"text-align"},
		Description: "`left`, `center`, `right` or `justify`.",
		setText:     textAlign,
	},
	{
		Name:        "alignLast",
		CSSNames:    []string{"text-align-last"},
		Initial:     "auto",
		Description: "The same as `align`, for the last line of a paragraph.",
		setText:     textAlignLast,
	},
	{
		Name:        "indent",
		Initial:     "0",
		CSSNames:    []string{"text-indent"},
		Description: "The indent of a paragraph's first line.",
		setText:     func(s *content.Style, v *Value) { s.Indent = content.Set(v.Offset()) },
	},
	{
		Name:        "indentFirst",
		IsOwn:       true,
		Description: "Whether a paragraph that follows no other has that indent too.",
		setText:     func(s *content.Style, v *Value) { s.IndentFirst = content.Set(v.Bool()) },
	},
	{
		Name:        "wrapMark",
		IsOwn:       true,
		Description: "Whether an arrow marks a line of [code](code.md) that continues the one before.",
		setText:     func(s *content.Style, v *Value) { s.WrapMark = content.Set(v.Bool()) },
	},
	{
		Name:        "numberLines",
		IsOwn:       true,
		Description: "Whether the lines are counted where pages have [line numbers](scholarly.md#line-numbers).",
		setText:     func(s *content.Style, v *Value) { s.IsUnnumbered = content.Set(!v.Bool()) },
	},
	{
		Name:        "hang",
		IsOwn:       true,
		Description: "The indent of every line but the first.",
		setText:     func(s *content.Style, v *Value) { s.Hang = content.Set(v.Offset()) },
	},
	{
		Name:        "orphans",
		Initial:     "2",
		Description: "The fewest lines of a paragraph before a page break.",
		setText:     func(s *content.Style, v *Value) { s.Orphans = content.Set(v.Int(1, 100)) },
	},
	{
		Name:        "widows",
		Initial:     "2",
		Description: "The fewest lines of a paragraph after a page break.",
		setText:     func(s *content.Style, v *Value) { s.Widows = content.Set(v.Int(1, 100)) },
	},
}
