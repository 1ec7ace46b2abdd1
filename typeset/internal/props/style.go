package props

import (
	"strings"

	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// styleFields are the inherited properties.
var styleFields = Fields[content.Style]{
	{"font", func(s *content.Style, v *Value) { s.Font = content.Set(v.Text()) }},
	{"mathFont", func(s *content.Style, v *Value) { s.MathFont = content.Set(v.Text()) }},
	{"size", func(s *content.Style, v *Value) { s.Size = content.Set(v.Size()) }},
	{"weight", func(s *content.Style, v *Value) { s.Weight = content.Set(weight(v)) }},
	{"slant", func(s *content.Style, v *Value) {
		s.Slant = content.Set(Choice[content.Slant](v, "upright", "italic", "contrasting"))
	}},
	{"features", func(s *content.Style, v *Value) { s.Features = content.Set(v.Text()) }},
	{"letterSpacing", func(s *content.Style, v *Value) { s.LetterSpacing = content.Set(v.Offset()) }},
	{"color", func(s *content.Style, v *Value) { s.Color = content.Set(v.Color()) }},
	{"highlight", func(s *content.Style, v *Value) { s.Highlight = content.Set(v.Color()) }},
	{"underline", func(s *content.Style, v *Value) { s.Underline = content.Set(v.Bool()) }},
	{"strike", func(s *content.Style, v *Value) { s.Strike = content.Set(v.Bool()) }},
	{"overlap", func(s *content.Style, v *Value) { s.Overlap = content.Set(v.Bool()) }},
	{"script", func(s *content.Style, v *Value) {
		s.Script = content.Set(Choice[content.Script](v, "none", "super", "sub"))
	}},
	{"raise", func(s *content.Style, v *Value) { s.Raise = content.Set(v.Offset()) }},
	{"lang", func(s *content.Style, v *Value) { s.Lang = content.Set(languageTag(v)) }},
	{"assumedLang", func(s *content.Style, v *Value) { s.AssumedLang = content.Set(languageTag(v)) }},
	{"hyphenate", func(s *content.Style, v *Value) { s.Hyphenate = content.Set(v.Bool()) }},
	{"hyphenation", func(s *content.Style, v *Value) { s.Hyphenation = content.Set(v.Text()) }},
	{"dir", func(s *content.Style, v *Value) { s.RightToLeft = content.Set(Choice[int](v, "ltr", "rtl") == 1) }},
	{"stance", func(s *content.Style, v *Value) {
		s.Stance = content.Set(Choice[content.Stance](v, "auto", "upright", "sideways", "together"))
	}},
	{"emphasis", func(s *content.Style, v *Value) {
		s.Emphasis = content.Set(Choice[content.Emphasis](v, "none", "auto", "dot", "sesame", "circle"))
	}},
	{"kinsoku", func(s *content.Style, v *Value) { s.LooseBreaks = content.Set(Choice[int](v, "strict", "loose") == 1) }},
	{"hangPunctuation", func(s *content.Style, v *Value) { s.HangPunctuation = content.Set(v.Bool()) }},
	{"protrude", func(s *content.Style, v *Value) { s.Protrude = content.Set(v.Bool()) }},
	{"expand", func(s *content.Style, v *Value) { s.Expand = content.Set(expansion(v)) }},
	{"whiteSpace", func(s *content.Style, v *Value) {
		s.WhiteSpace = content.Set(Choice[content.WhiteSpace](v, "collapse", "preserve", "lines", "nowrap"))
	}},
	{"tabSize", func(s *content.Style, v *Value) { s.TabSize = content.Set(v.Int(1, 64)) }},
	{"leading", func(s *content.Style, v *Value) { s.Leading = content.Set(leading(v)) }},
	{"align", func(s *content.Style, v *Value) { s.Align = content.Set(v.Align()) }},
	{"alignLast", func(s *content.Style, v *Value) { s.AlignLast = content.Set(v.Align()) }},
	{"indent", func(s *content.Style, v *Value) { s.Indent = content.Set(v.Offset()) }},
	{"indentFirst", func(s *content.Style, v *Value) { s.IndentFirst = content.Set(v.Bool()) }},
	{"wrapMark", func(s *content.Style, v *Value) { s.WrapMark = content.Set(v.Bool()) }},
	{"hang", func(s *content.Style, v *Value) { s.Hang = content.Set(v.Offset()) }},
	{"orphans", func(s *content.Style, v *Value) { s.Orphans = content.Set(v.Int(1, 100)) }},
	{"widows", func(s *content.Style, v *Value) { s.Widows = content.Set(v.Int(1, 100)) }},
}

// boxFields are the properties of a block, which are not inherited.
var boxFields = Fields[content.Box]{
	{"margin", func(b *content.Box, v *Value) { b.Margin = v.Sides((*Value).Offset) }},
	{"marginTop", func(b *content.Box, v *Value) { b.Margin.Top = v.Offset() }},
	{"marginRight", func(b *content.Box, v *Value) { b.Margin.Right = v.Offset() }},
	{"marginBottom", func(b *content.Box, v *Value) { b.Margin.Bottom = v.Offset() }},
	{"marginLeft", func(b *content.Box, v *Value) { b.Margin.Left = v.Offset() }},
	{"padding", func(b *content.Box, v *Value) { b.Padding = v.Sides((*Value).Length) }},
	{"paddingTop", func(b *content.Box, v *Value) { b.Padding.Top = v.Length() }},
	{"paddingRight", func(b *content.Box, v *Value) { b.Padding.Right = v.Length() }},
	{"paddingBottom", func(b *content.Box, v *Value) { b.Padding.Bottom = v.Length() }},
	{"paddingLeft", func(b *content.Box, v *Value) { b.Padding.Left = v.Length() }},
	{"border", func(b *content.Box, v *Value) { b.Border = content.All(v.Stroke()) }},
	{"borderTop", func(b *content.Box, v *Value) { b.Border.Top = v.Stroke() }},
	{"borderRight", func(b *content.Box, v *Value) { b.Border.Right = v.Stroke() }},
	{"borderBottom", func(b *content.Box, v *Value) { b.Border.Bottom = v.Stroke() }},
	{"borderLeft", func(b *content.Box, v *Value) { b.Border.Left = v.Stroke() }},
	{"fill", func(b *content.Box, v *Value) { b.Fill = v.Fill() }},
	{"width", func(b *content.Box, v *Value) {
		if b.Width, b.FitContent = (content.Length{}), v.Raw.Str() == "fit"; !b.FitContent {
			b.Width = v.Length()
		}
	}},
	{"place", func(b *content.Box, v *Value) { b.Place = Choice[content.Align](v, "left", "center", "right") }},
	{"height", func(b *content.Box, v *Value) { b.Height = v.Length() }},
	{"valign", func(b *content.Box, v *Value) { b.VAlign = v.VAlign() }},
	{"markerWidth", func(b *content.Box, v *Value) { b.MarkerWidth = v.Length() }},
	{"markerGap", func(b *content.Box, v *Value) { b.MarkerGap = v.Length() }},
	{"markerAlign", func(b *content.Box, v *Value) { b.MarkerAlign = Choice[content.Align](v, "left", "center", "right") }},
	{"keepTogether", func(b *content.Box, v *Value) { b.KeepTogether = v.Bool() }},
	{"keepWithNext", func(b *content.Box, v *Value) { b.KeepWithNext = v.Bool() }},
	{"keepWithPrevious", func(b *content.Box, v *Value) { b.KeepWithPrevious = v.Bool() }},
	{"clear", func(b *content.Box, v *Value) { b.Clear = v.Bool() }},
	{"spanColumns", func(b *content.Box, v *Value) { b.SpanColumns = v.Bool() }},
	{"writing", func(b *content.Box, v *Value) { b.Vertical = content.Set(v.IsVertical()) }},
	{"aboveFloats", func(b *content.Box, v *Value) { b.AboveFloats = v.Bool() }},
}

// natureFields say what sort of thing the content is.
var natureFields = Fields[Look]{
	{"display", func(l *Look, v *Value) {
		l.Display = Choice[Display](v, "auto", "block", "paragraph", "inlineBox", "none")
	}},
	{"role", func(l *Look, v *Value) { l.Role = content.Set(role(v)) }},
}

func weight(v *Value) int {
	if text := v.Raw.Str(); text == "" || strings.ContainsAny(text[:1], "0123456789") {
		return v.Int(1, 1000)
	}
	return [...]int{300, 400, 400, 500, 600, 700, 900}[Choice[int](v, "light", "regular", "normal", "medium", "semibold", "bold", "black")]
}

// leading refuses CSS's plain multiple, which as points would print every line over the last.
func leading(v *Value) content.Length {
	const leastPoints = 3
	length := v.Size()
	if v.Raw.IsNumber() && length.Pt < leastPoints {
		v.Fail(`for a multiple of the size write it as "1.4em"`, "a plain number is in points, and %g is too few", v.Raw.Double())
	}
	return length
}

func expansion(v *Value) float32 {
	const mostPercent = 10
	if v.Raw.Str() == "auto" {
		return content.ExpandLoose
	}
	length := v.Length()
	if length.Pt != 0 || length.Em != 0 || length.Percent > mostPercent {
		v.expected(`"auto", or a percentage up to "10%"`, "")
	}
	return length.Percent / 100
}

func languageTag(v *Value) string {
	tag := strings.ReplaceAll(strings.TrimSpace(v.Text()), "_", "-")
	if tag == "" {
		return "und"
	}
	// A well-formed tag of a language that nobody knows still prints; layout warns if it cannot hyphenate.
	if _, err := language.Parse(tag); err != nil {
		if _, wellFormed := err.(language.ValueError); !wellFormed { //nolint:errorlint // Parse wraps nothing
			v.expected(`a language tag such as "en" or "de-CH"`, "")
		}
	}
	return tag
}

func role(v *Value) display.Role {
	return Choice[display.Role](v, "none", "paragraph", "section", "title", "heading", "list", "listItem", "quote", "code",
		"emphasis", "strong", "figure", "caption", "formula", "note", "link", "contents", "contentsEntry", "index",
		"bibliographyEntry", "table", "tableRow", "tableHeader", "tableCell", "artifact", "term", "division")
}
