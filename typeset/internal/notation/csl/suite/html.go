package main

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// tags are how the suite writes each mark.
var tags = map[rich.Mark][2]string{
	rich.Italic:      {"<i>", "</i>"},
	rich.Oblique:     {"<em>", "</em>"},
	rich.Upright:     {`<span style="font-style:normal;">`, "</span>"},
	rich.Bold:        {"<b>", "</b>"},
	rich.Regular:     {`<span style="font-weight:normal;">`, "</span>"},
	rich.SmallCaps:   {`<span style="font-variant:small-caps;">`, "</span>"},
	rich.NormalCaps:  {`<span style="font-variant:normal;">`, "</span>"},
	rich.Underline:   {`<span style="text-decoration:underline;">`, "</span>"},
	rich.NoUnderline: {`<span style="text-decoration:none;">`, "</span>"},
	rich.Superscript: {"<sup>", "</sup>"},
	rich.Subscript:   {"<sub>", "</sub>"},
	rich.Baseline:    {`<span style="baseline">`, "</span>"},
	rich.Block:       {"\n\n    <div class=\"csl-block\">", "</div>\n"},
	rich.LeftMargin:  {"\n    <div class=\"csl-left-margin\">", "</div>"},
	rich.RightInline: {`<div class="csl-right-inline">`, "</div>\n  "},
	rich.Indent:      {`<div class="csl-indent">`, "</div>\n  "},
}

var escapes = strings.NewReplacer("&", "&#38;", "<", "&#60;", ">", "&#62;")

// superscripts are the characters such as ª and ᵉ, which the suite writes as raised ordinary ones.
var superscripts = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0xaa, Hi: 0xaa, Stride: 1}, {Lo: 0xb2, Hi: 0xb3, Stride: 1}, {Lo: 0xb9, Hi: 0xba, Stride: 1},
	{Lo: 0x2b0, Hi: 0x2b8, Stride: 1}, {Lo: 0x2e0, Hi: 0x2e4, Stride: 1}, {Lo: 0x1d2c, Hi: 0x1d61, Stride: 1},
	{Lo: 0x2070, Hi: 0x207f, Stride: 1},
}}

func html(text rich.Text) string {
	var out strings.Builder
	for _, piece := range text {
		switch piece.Kind {
		case rich.Open:
			out.WriteString(tags[piece.Mark][0])
		case rich.Close:
			out.WriteString(tags[piece.Mark][1])
		default:
			for _, c := range escapes.Replace(piece.Text) {
				if unicode.Is(superscripts, c) {
					out.WriteString("<sup>" + norm.NFKC.String(string(c)) + "</sup>")
				} else {
					out.WriteRune(c)
				}
			}
		}
	}
	return out.String()
}

func bibliographyHTML(entries []csl.Entry) string {
	var out strings.Builder
	out.WriteString("<div class=\"csl-bib-body\">\n")
	for _, entry := range entries {
		text := entry.Text
		if len(entry.Label) > 0 {
			text = slices.Concat(entry.Label.Marked(rich.LeftMargin), text.Marked(rich.RightInline))
		}
		if len(text) > 0 {
			out.WriteString(`  <div class="csl-entry">` + html(text) + "</div>\n")
		}
	}
	out.WriteString("</div>")
	return out.String()
}
